"""The date axis, with flags for now and the cursor."""

from math import ceil, floor

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter

from fleetdesk.gui.theme import alarm_colour, ink_on
from fleetdesk.gui.timeline.view import WeekView
from fleetdesk.rules.weeks import WEEKS_A_YEAR, week_text

BAND_HEIGHT = 17
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def ticks(view: WeekView, step: int) -> range:
    return range(floor(view.first / step) * step, ceil(view.last), step)


def week_step(pixels_a_week: float) -> int | None:
    """The finest division of the year that has room for its labels."""
    return next((step for step in (1, 2, 4, 13, 26) if step * pixels_a_week >= 34), None)


class DateAxis(pg.AxisItem):
    """Three bands: the flags, years, and weeks."""

    def __init__(self, view: WeekView) -> None:
        super().__init__("top")
        self._view = view
        self.setHeight(3 * BAND_HEIGHT)

    def boundingRect(self) -> QRectF:
        return QRectF(self.rect())

    def paint(self, painter: QPainter, *_: object) -> None:
        view, palette, width = self._view, QGuiApplication.palette(), self.width()
        scale = width / view.weeks
        painter.setClipRect(self.boundingRect())
        painter.fillRect(QRectF(0, BAND_HEIGHT, width, 2 * BAND_HEIGHT), palette.window())
        years = next(step for step in (1, 2, 5, 10, 1000) if step * WEEKS_A_YEAR * scale >= 36 or step == 1000)
        for band, step in ((1, years * WEEKS_A_YEAR), (2, week_step(scale))):
            for week in ticks(view, step) if step else ():
                left, right = (week - view.first) * scale, (week + (step or 0) - view.first) * scale
                year, number = week_text(week).split("-")
                painter.setPen(palette.mid().color())
                painter.drawLine(QLineF(int(left), band * BAND_HEIGHT, int(left), 3 * BAND_HEIGHT))
                painter.setPen((palette.text() if band == 1 else palette.placeholderText()).color())
                # A year's name stays in view for as long as any of the year does.
                left = min(max(left, 0), right - 36) if band == 1 else left
                painter.drawText(
                    QRectF(left + 3, band * BAND_HEIGHT, 60, BAND_HEIGHT), _LEFT, year if band == 1 else number
                )

        now_x, cursor_x = (view.now - view.first) * scale, (view.cursor + 0.5 - view.first) * scale
        cursor_is_later = view.cursor >= view.now
        _flag(painter, now_x, "Now", alarm_colour(), leftward=cursor_is_later)
        leftward = not cursor_is_later or cursor_x > width - 70
        _flag(painter, cursor_x, week_text(view.cursor), palette.link().color(), leftward=leftward)


def _flag(painter: QPainter, x: float, text: str, colour: QColor, *, leftward: bool) -> None:
    width = painter.fontMetrics().horizontalAdvance(text) + 8
    flag = QRectF(int(x) - (width - 1 if leftward else 0), 1, width, BAND_HEIGHT - 1)
    painter.fillRect(flag, colour)
    painter.fillRect(QRectF(int(x), BAND_HEIGHT, 1, 2 * BAND_HEIGHT), colour)
    painter.setPen(ink_on(colour))
    painter.drawText(flag, Qt.AlignmentFlag.AlignCenter, text)
