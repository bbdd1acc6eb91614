"""The Costs panel."""
