"""The star map and the route planner."""
