"""The star map under the mouse: panning, zooming, choosing a system and dragging it."""

from PySide6.QtCore import QEvent, QPointF, QSizeF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from fleetdesk.gui.routes.map_scene import SAFE, TRAP, MapScene
from fleetdesk.gui.routes.star_field import StarField
from fleetdesk.gui.text import tooltip
from fleetdesk.gui.widgets.plot import Plot
from fleetdesk.rules.figures import figure, first_few
from fleetdesk.rules.routes.star_map import StarSystem

_PANS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_ZOOMS = {"+": 1.4, "=": 1.4, "-": 1 / 1.4}
_STANDINGS = {SAFE: "In reach, with a way back to fuel", TRAP: "In reach, but with no way back to fuel"}


class MapView(Plot):
    clicked = Signal(object, bool)  # The system, and whether Shift was held.
    activated = Signal(QPointF)
    dropped = Signal(object, QPointF)

    def __init__(self) -> None:
        super().__init__()
        self.stars = MapScene()
        self.editing = False  # Otherwise a drag that starts on a system only pans.
        self.field = StarField(self.stars, self.box)
        self._press: tuple[QPointF, StarSystem | None] | None = None
        self._last: QPointF | None = None
        self._keeps_fitting = True  # Until the user moves the view.
        self.hideAxis("left")
        self.hideAxis("bottom")
        self.setAccessibleName("Star map")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(260, 180)
        self.box.sigResized.connect(self._follow_size)
        self.restyle()

    def fit(self) -> None:
        self._keeps_fitting = True
        self._follow_size()

    def reveal(self, system_ids: list[int]) -> None:
        """Make sure that these are in view, and not lost among thousands."""
        points, bounds = self.stars.points(system_ids), self.field.rect()
        span = max((point - points[0]).manhattanLength() for point in points)
        if not all(map(bounds.contains, points)) or span < 24 * (len(set(system_ids)) - 1):
            self._keeps_fitting = False
            self.stars.fit(system_ids)
        self.field.update()

    def pan(self, pixels: QPointF) -> None:
        self._keeps_fitting = False
        self.stars.centre = self.stars.centre + [each / self.stars.pixels_a_ly for each in (pixels.x(), pixels.y())]
        self.field.update()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        self._keeps_fitting = False
        self.stars.zoom(factor, self.field.rect().center() if about is None else about)
        self.field.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.25 ** (event.angleDelta().y() / 120), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _PANS:
            self.pan(QPointF(*_PANS[event.key()]) * 40)
        elif event.text() in _ZOOMS:
            self.zoom(_ZOOMS[event.text()])
        elif event.key() == Qt.Key.Key_Escape and self._press:
            self._let_go()
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            is_left = event.button() == Qt.MouseButton.LeftButton
            self._press = event.position(), self.stars.system_at(event.position()) if is_left else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._press is None:
            hand = Qt.CursorShape.SizeAllCursor if self.editing else Qt.CursorShape.PointingHandCursor
            self.viewport().setCursor(hand if self.stars.system_at(point) else Qt.CursorShape.ArrowCursor)
            return
        start, system = self._press
        if self._last is None and (point - start).manhattanLength() < QApplication.startDragDistance():
            return
        if system and self.editing:
            self.stars.places[:, self.stars.chart.numbers[system.id]] = self.stars.place_at(point)
            self.field.update()
        else:
            self.pan((start if self._last is None else self._last) - point)
        self._last = point

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        system, moved = self._press and self._press[1], self._last is not None
        self._let_go()
        if system and not moved:
            self.clicked.emit(system, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif system and self.editing:
            self.dropped.emit(system, event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.activated.emit(event.position())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            system = self.stars.system_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(self._about(system) if system else ""), self)
            return True
        return bool(super().viewportEvent(event))

    def _let_go(self) -> None:
        if self._press and self._press[1] and self._last is not None and self.editing:
            self.stars.place_systems()
            self.field.update()
        self._press = self._last = None

    def _follow_size(self) -> None:
        self.stars.size = QSizeF(self.box.size())
        if self._keeps_fitting:
            self.stars.fit()
        self.field.update()

    def _about(self, system: StarSystem) -> str:
        scene, star_map = self.stars, self.stars.chart.star_map
        start = star_map.systems.get(scene.start_id or 0)
        lines = (
            system.name + (f", hex {system.hex_number}" if system.is_hex else ""),
            f"Fuel: {system.sources.label}",
            f"{figure(star_map.distance_ly(start, system), 2)} LY from {start.name}"
            if start and start != system
            else "",
            _STANDINGS.get(int(scene.standing[scene.chart.numbers[system.id]]), ""),
            "Routes avoid it" if system.avoid else "",
            first_few(scene.groups.get(system.id, [])),
        )
        return "\n".join(filter(None, lines))
