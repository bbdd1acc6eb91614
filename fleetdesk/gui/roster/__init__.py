"""The roster, docked beside the panels."""
