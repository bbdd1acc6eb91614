"""The game's rules as pure functions over frozen values."""
