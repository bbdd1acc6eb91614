"""A plot against weeks, with the lines for now and the cursor, and the wheel and mouse that move them."""

from math import floor
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication, QMouseEvent, QWheelEvent

from fleetdesk.gui.theme import alarm_colour, faded
from fleetdesk.gui.timeline.view import WeekView
from fleetdesk.gui.widgets.plot import Plot

NAMES_WIDTH = 150
_WHEEL_NOTCH = 120


class WeekPlot(Plot):
    def __init__(self, view: WeekView, **axes: Any) -> None:
        super().__init__(**axes)
        self.view = view
        self._panning_from: float | None = None
        self.hideAxis("bottom")
        self.getAxis("left").setWidth(NAMES_WIDTH)
        self._now_line, self._cursor_line = pg.InfiniteLine(), pg.InfiniteLine()
        for line in (self._now_line, self._cursor_line):
            line.setZValue(10)
            self.addItem(line, ignoreBounds=True)
        self._shade = pg.LinearRegionItem(movable=False, pen=pg.mkPen(None))
        self.addItem(self._shade, ignoreBounds=True)
        view.moved.connect(self.follow_view)
        view.marks_moved.connect(self.follow_marks)

    def restyle(self) -> None:
        super().restyle()
        self._now_line.setPen(pg.mkPen(alarm_colour(), width=1))
        highlight = QGuiApplication.palette().link().color()
        self._shade.setBrush(faded(highlight, 38))
        self._cursor_line.setPen(pg.mkPen(highlight, width=1, style=Qt.PenStyle.DashLine))

    def follow_view(self) -> None:
        self.box.setXRange(self.view.first, self.view.last, padding=0)

    def follow_marks(self) -> None:
        # Now is the edge between the past and what can still change. The cursor stands in the middle of its week.
        self._now_line.setValue(self.view.now)
        self._cursor_line.setValue(self.view.cursor + 0.5)
        self._shade.setRegion((self.view.window.start, self.view.window.stop))
        self._shade.setVisible(bool(self.view.window))

    @property
    def pixels_a_week(self) -> float:
        return max(float(self.box.width()), 1.0) / self.view.weeks

    def week_at(self, point: QPointF) -> float:
        return self.view.first + (point.x() - float(self.box.x())) / self.pixels_a_week

    def x_of(self, week: float) -> float:
        return float(self.box.x()) + (week - self.view.first) * self.pixels_a_week

    def scroll_rows(self, notches: float) -> None:
        self.view.pan(notches * self.view.weeks / 10)

    def wheelEvent(self, event: QWheelEvent) -> None:
        across, down = -event.angleDelta().x() / _WHEEL_NOTCH, -event.angleDelta().y() / _WHEEL_NOTCH
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.view.zoom(self.view.weeks * 1.25**down, self.week_at(event.position()))
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier or abs(across) > abs(down):
            self.view.pan((across or down) * self.view.weeks / 10)
        else:
            self.scroll_rows(down)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.MiddleButton:
            self._panning_from = self.week_at(event.position())
        elif event.button() == Qt.MouseButton.LeftButton and event.position().x() >= self.box.x():
            self.view.set_cursor(floor(self.week_at(event.position())))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        week = self.week_at(event.position())
        if event.buttons() & Qt.MouseButton.MiddleButton and self._panning_from is not None:
            self.view.pan(self._panning_from - week)
        elif event.buttons() & Qt.MouseButton.LeftButton and self.view.first <= week < self.view.last:
            self.view.set_cursor(floor(week))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._panning_from = None
