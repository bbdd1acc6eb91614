"""Keeping the books for a game: reinforcements and boarding."""
