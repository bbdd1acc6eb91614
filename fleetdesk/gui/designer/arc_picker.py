"""A dial of arcs to click: four quadrants, or Continuum's six."""

from collections.abc import Sequence
from math import atan2, degrees

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from fleetdesk.gui.theme import alarm_colour
from fleetdesk.rules.ships import arcs as arc_rules
from fleetdesk.rules.ships.arcs import ARC_NAMES, BEARINGS, QUADRANTS, SEXTANTS

SIDE = 32
_ARROW_KEYS: dict[int, str] = {Qt.Key.Key_Up: "F", Qt.Key.Key_Right: "S", Qt.Key.Key_Down: "A", Qt.Key.Key_Left: "P"}
_QUADRANT_HELP = "Click a quadrant, or press an arrow key, to turn it on or off."
_FAN_HELP = (
    "Click a dark arc to widen or turn the fan, and a lit one to change its width.\nLeft and Right turn it;"
    " Up and Down widen and narrow it."
)


class ArcPicker(QWidget):
    changed = Signal(object)  # The new arcs.

    def __init__(self, *, only_one: bool) -> None:
        super().__init__()
        self.arcs: tuple[str, ...] = ()
        self._only_one = only_one
        self._widths: Sequence[int] = ()
        self.setFixedSize(SIDE, SIDE)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Arcs")

    def show_arcs(self, arcs: tuple[str, ...], widths: Sequence[int] = ()) -> None:
        """`widths` are those that a fan may have. With none, the dial has quadrants."""
        self.arcs, self._widths = arcs, widths
        covered = ", ".join(ARC_NAMES[arc] for arc in arcs) or "none"
        self.setToolTip(f"Arcs: {covered}.\n{_FAN_HELP if widths else _QUADRANT_HELP}")
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            offset, step = event.position() - QPointF(SIDE / 2, SIDE / 2), 360 // len(self._dial)
            bearing = round(degrees(atan2(offset.x(), -offset.y())) / step) * step % 360
            arc = next(each for each in self._dial if BEARINGS[each] == bearing)
            self.changed.emit(arc_rules.clicked(self.arcs, arc, self._widths) if self._widths else self._toggled(arc))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        arc = _ARROW_KEYS.get(event.key(), event.text().upper())
        if arc not in QUADRANTS:
            super().keyPressEvent(event)
        elif not self._widths:
            self.changed.emit(self._toggled(arc))
        elif arc in ("P", "S"):
            self.changed.emit(arc_rules.fan(arc_rules.turned(self.arcs[0], 1 if arc == "S" else -1), len(self.arcs)))
        else:
            way = 1 if arc == "F" else -1
            if others := [width for width in self._widths[::way] if (width - len(self.arcs)) * way > 0]:
                self.changed.emit(arc_rules.fan_about(arc_rules.middle_of(self.arcs), others[0]))

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, bounds, step = self.palette(), QRectF(2, 2, SIDE - 4, SIDE - 4), 360 // len(self._dial)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(palette.base().color(), 1.6))
            for arc in self._dial:
                lit = alarm_colour() if arc == "A" and not self._widths else palette.highlight().color()
                painter.setBrush(lit if arc in self.arcs else palette.mid().color())
                painter.drawPie(bounds, (90 - step // 2 - BEARINGS[arc]) * 16, step * 16)
            if self.hasFocus():
                painter.setPen(QPen(palette.text().color(), 1, Qt.PenStyle.DotLine))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(bounds.adjusted(-1, -1, 1, 1))

    @property
    def _dial(self) -> tuple[str, ...]:
        return SEXTANTS if self._widths else QUADRANTS

    def _toggled(self, arc: str) -> tuple[str, ...]:
        return (arc,) if self._only_one else arc_rules.in_quadrant_order(set(self.arcs) ^ {arc})
