"""The `fleetdesk` command."""
