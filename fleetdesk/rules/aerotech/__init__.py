"""Refuelling shuttles for AeroTech, which is another game with its own units."""
