"""Four quadrants to click, one for each arc."""

from math import atan2, degrees

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from fleetdesk.gui.theme import alarm_colour
from fleetdesk.rules.ships.design import ARC_NAMES, in_arc_order
from fleetdesk.sheets.symbols import ARC_BEARINGS

SIDE = 32
_ARROW_KEYS: dict[int, str] = {Qt.Key.Key_Up: "F", Qt.Key.Key_Right: "S", Qt.Key.Key_Down: "A", Qt.Key.Key_Left: "P"}


class ArcPicker(QWidget):
    changed = Signal(object)  # The new arcs.

    def __init__(self, *, only_one: bool) -> None:
        super().__init__()
        self.arcs: tuple[str, ...] = ()
        self._only_one = only_one
        self.setFixedSize(SIDE, SIDE)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Arcs")

    def show_arcs(self, arcs: tuple[str, ...]) -> None:
        self.arcs = arcs
        covered = ", ".join(ARC_NAMES[arc] for arc in arcs) or "none"
        self.setToolTip(f"Arcs: {covered}.\nClick a quadrant, or press an arrow key, to turn it on or off.")
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            offset = event.position() - QPointF(SIDE / 2, SIDE / 2)
            bearing = round(degrees(atan2(offset.x(), -offset.y())) / 90) * 90 % 360
            self._toggle(next(arc for arc, middle in ARC_BEARINGS.items() if middle == bearing))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        arc = _ARROW_KEYS.get(event.key(), event.text().upper())
        if arc in ARC_BEARINGS:
            self._toggle(arc)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, bounds = self.palette(), QRectF(2, 2, SIDE - 4, SIDE - 4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(palette.base().color(), 1.6))
            for arc, bearing in ARC_BEARINGS.items():
                lit = alarm_colour() if arc == "A" else palette.highlight().color()
                painter.setBrush(lit if arc in self.arcs else palette.mid().color())
                painter.drawPie(bounds, (45 - bearing) * 16, 90 * 16)
            if self.hasFocus():
                painter.setPen(QPen(palette.text().color(), 1, Qt.PenStyle.DotLine))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(bounds.adjusted(-1, -1, 1, 1))

    def _toggle(self, arc: str) -> None:
        self.changed.emit((arc,) if self._only_one else in_arc_order(set(self.arcs) ^ {arc}))
