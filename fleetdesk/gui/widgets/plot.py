"""A pyqtgraph plot that follows the theme and leaves the mouse to its subclasses."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent
from PySide6.QtGui import QGuiApplication


class Plot(pg.PlotWidget):
    def __init__(self, **axes: Any) -> None:
        super().__init__(axisItems=axes, enableMenu=False)
        self.box = self.getPlotItem().getViewBox()
        self.box.setMouseEnabled(x=False, y=False)
        self.box.disableAutoRange()
        self.getPlotItem().hideButtons()
        self.getPlotItem().layout.setContentsMargins(0, 0, 0, 0)

    def restyle(self) -> None:
        """Take colours from the palette. A subclass calls this once it has made its items."""
        palette = QGuiApplication.palette()
        self.setBackground(palette.base().color())
        for side in ("left", "top", "bottom"):
            self.getAxis(side).setPen(palette.mid().color())
            self.getAxis(side).setTextPen(palette.placeholderText().color())

    def changeEvent(self, event: QEvent) -> None:
        # The first of these arrives while pyqtgraph is still building the widget.
        if event.type() == QEvent.Type.PaletteChange and "box" in vars(self):
            self.restyle()
        super().changeEvent(event)
