"""Dialogs, each of which ends in one operation."""
