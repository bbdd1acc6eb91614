"""The campaign file: its tables, versions and undo journal."""
