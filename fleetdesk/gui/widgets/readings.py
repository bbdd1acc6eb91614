"""A grid of headline figures, each of which shows its working on hover."""

from collections.abc import Collection, Sequence
from math import ceil

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QFont, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from fleetdesk.gui.text import tooltip
from fleetdesk.gui.theme import alarm_colour
from fleetdesk.rules.figures import Reading


class Readings(QWidget):
    def __init__(self, columns: int, scale: float = 1.1) -> None:
        super().__init__()
        self.readings: Sequence[Reading] = ()
        self._alarming: Collection[str] = ()
        self._columns = columns
        self._large = QFont(self.font())
        self._large.setPointSizeF(self._large.pointSizeF() * scale)
        self._large.setBold(True)
        self._line = self.fontMetrics().height()
        self._tile_height = round(self._line * (1 + scale)) + 12

    def show_readings(self, readings: Sequence[Reading], alarming: Collection[str] = ()) -> None:
        if (readings, alarming) != (self.readings, self._alarming):
            self.readings, self._alarming = readings, alarming
            self.setFixedHeight(ceil(len(readings) / self._columns) * self._tile_height - 4)
            self.setAccessibleName(", ".join(f"{reading.label} {reading.value}" for reading in readings))
            self.update()

    def value(self, label: str) -> str:
        return next(reading.value for reading in self.readings if reading.label == label)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, centre = self.palette(), Qt.AlignmentFlag.AlignCenter
        with QPainter(self) as painter:
            for place, reading in enumerate(self.readings):
                tile = self._tile(place)
                painter.fillRect(tile, palette.base())
                painter.setFont(self.font())
                painter.setPen(palette.placeholderText().color())
                painter.drawText(QRectF(tile.x(), tile.y() + 3, tile.width(), self._line), centre, reading.label)
                painter.setFont(self._large)
                if painter.fontMetrics().horizontalAdvance(reading.value) > tile.width():
                    painter.setFont(self.font())
                painter.setPen(alarm_colour() if reading.label in self._alarming else palette.text().color())
                painter.drawText(tile.adjusted(0, self._line + 2, 0, -2), centre, reading.value)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            under = (
                each.working for place, each in enumerate(self.readings) if self._tile(place).contains(event.pos())
            )
            QToolTip.showText(event.globalPos(), tooltip(next(under, "")), self)
            return True
        return super().event(event)

    def _tile(self, place: int) -> QRectF:
        row, column = divmod(place, self._columns)
        width = (self.width() + 4) / self._columns
        return QRectF(round(column * width), row * self._tile_height, round(width - 4), self._tile_height - 4)
