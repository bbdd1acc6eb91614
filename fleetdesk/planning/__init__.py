"""Planners: a request goes in, and a proposal that the rules have replayed comes out."""
