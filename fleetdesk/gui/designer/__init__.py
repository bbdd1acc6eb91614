"""The Designer panel."""
