"""The print pack."""
