"""Type that keeps its size and spacing on any paint device."""

from functools import cache

from PySide6.QtGui import QFont, QGuiApplication, QPainter


@cache
def typeface(size: int, bold: bool = False) -> QFont:
    """`size` is in the painter's own units."""
    font = QFont(QGuiApplication.font())
    font.setPixelSize(size)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # Hinted text spaces badly when scaled.
    return font


def set_type(painter: QPainter, size: int, *, bold: bool = False) -> None:
    painter.setFont(typeface(size, bold))
