"""The star map, and task groups travelling across it."""
