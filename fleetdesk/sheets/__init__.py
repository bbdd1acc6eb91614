"""Drawings made with QtGui alone, for any paint device."""
