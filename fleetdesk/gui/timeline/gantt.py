"""The Gantt chart: what is under the pointer, and what pressing and dragging there do."""

from collections.abc import Iterable
from enum import Enum, auto
from math import floor
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QScrollBar, QToolTip

from fleetdesk.campaign.operations.visits import VisitId
from fleetdesk.gui.text import tooltip
from fleetdesk.gui.timeline import wording
from fleetdesk.gui.timeline.bars import Bars, Names
from fleetdesk.gui.timeline.date_axis import DateAxis
from fleetdesk.gui.timeline.drags import Move, Resize
from fleetdesk.gui.timeline.scene import ROW_HEIGHT, Scene, drawn_between, visit_id
from fleetdesk.gui.timeline.week_plot import WeekPlot
from fleetdesk.rules.dockyard.absence import Absence
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import week_text

_GRIP_PIXELS = 4
# An edge can be held only where its period is wide enough to leave a middle to hold as well.
_LEAST_GRIPPABLE_PIXELS = 14
_SLOP_PIXELS = 3
_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class Hit(NamedTuple):
    ship: Ship
    absence: Absence
    on_edge: bool = False
    place: int | None = None  # The period whose end is held. None on an edge is the visit's start.

    @property
    def visit(self) -> VisitId:
        return visit_id(self.ship, self.absence)


class _Gesture(Enum):
    CURSOR = auto()
    VISIT = auto()
    SWEEP = auto()


class _Press(NamedTuple):
    gesture: _Gesture
    point: QPointF
    week: float
    row: float
    hit: Hit | None
    kept: frozenset[VisitId]  # What was selected before, if this press adds to it.


class Gantt(WeekPlot):
    dragged = Signal()  # The scene's drag has begun, moved or been abandoned.
    dropped = Signal(object)  # The finished Drag.
    refused = Signal(str)
    visits_selected = Signal()
    activated = Signal(object, int)  # A double click: the VisitId or else the ship's id, and the week.

    def __init__(self, chart: Scene) -> None:
        super().__init__(chart.view, left=Names(chart), top=DateAxis(chart.view))
        self.chart = chart
        self.showAxis("top")
        self.rows_bar = QScrollBar(Qt.Orientation.Vertical)
        self._bars = Bars(chart, self.box)
        self._press: _Press | None = None
        self._pointer = QPointF()
        self._part_rows = 0.0  # A touchpad scrolls by less than a row at a time.
        self._edge_scroll = QTimer(self, interval=30)
        self._edge_scroll.timeout.connect(self._scroll_at_edge)
        self.rows_bar.valueChanged.connect(self._scroll_to)
        self.box.sigResized.connect(self.show_rows)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Timeline")
        self.restyle()

    @property
    def is_pressed(self) -> bool:
        """While it is, the rows must not scroll away from under the pointer."""
        return QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton and bool(self.underMouse())

    def follow_view(self) -> None:
        super().follow_view()
        self.viewport().update()
        if self.chart.drag:
            self._follow_pointer()

    def follow_marks(self) -> None:
        super().follow_marks()
        self.getAxis("left").update()
        self.getAxis("top").update()

    def show_rows(self) -> None:
        whole_rows = max(int(self.box.height() // ROW_HEIGHT), 1)
        self.rows_bar.setRange(0, max(len(self.chart.listing) - whole_rows, 0))
        self.rows_bar.setPageStep(whole_rows)
        self.viewport().update()

    def show_ships(self, ship_ids: set[int] | frozenset[int]) -> None:
        """Repaint these ships' rows, where they are in view."""
        for place in range(min(self.rows_bar.pageStep() + 1, len(self.chart.listing) - self.chart.top_row)):
            if self.chart.listing.ship_id_at(self.chart.top_row + place) in ship_ids:
                self.viewport().update(0, int(self.box.y()) + place * ROW_HEIGHT, self.width(), ROW_HEIGHT)

    def shows_any(self, ship_ids: set[int]) -> bool:
        return any(ship.id in ship_ids for _, ship in self.chart.rows_between(0, self.box.height() - ROW_HEIGHT))

    def reveal_ship(self, ship_id: int) -> None:
        if (row := self.chart.listing.row_of(ship_id)) is not None:
            self.rows_bar.setValue(min(max(self.rows_bar.value(), row - self.rows_bar.pageStep() + 1), row))

    def scroll_rows(self, notches: float) -> None:
        self._part_rows += 3 * notches
        self.rows_bar.setValue(self.rows_bar.value() + int(self._part_rows))
        self._part_rows -= int(self._part_rows)

    def row_at(self, point: QPointF) -> float:
        return self.chart.top_row + (point.y() - float(self.box.y())) / ROW_HEIGHT

    def ship_under(self, point: QPointF) -> Ship | None:
        return self.chart.ship_at(floor(self.row_at(point))) if point.y() >= self.box.y() else None

    def hit(self, point: QPointF) -> Hit | None:
        if point.x() < self.box.x() or (ship := self.ship_under(point)) is None:
            return None
        week, scale = self.week_at(point), self.pixels_a_week
        near = drawn_between(ship, week - _GRIP_PIXELS / scale, week + _GRIP_PIXELS / scale)
        if not near:
            return None
        absence = min(near, key=lambda each: (max(each.start - week, week - each.end, 0), not each.happens))
        for period in absence.periods():
            if (period.end - period.start) * scale >= _LEAST_GRIPPABLE_PIXELS:
                if abs(week - period.end) * scale <= _GRIP_PIXELS:
                    return Hit(ship, absence, True, period.place)
                if period.start == absence.start and abs(week - period.start) * scale <= _GRIP_PIXELS:
                    return Hit(ship, absence, True)
        return Hit(ship, absence)

    def select_visits(self, visits: Iterable[VisitId]) -> None:
        """Their ships become the window's selection."""
        old, new = self.chart.selected_visits, set(visits)
        self.chart.selected_visits = new
        self.show_ships({visit.ship_id for visit in old ^ new})
        if new:
            self.chart.desk.select(sorted({visit.ship_id for visit in new}))
        self.visits_selected.emit()

    def abandon(self) -> bool:
        """Drop whatever the mouse is in the middle of. Returns whether there was anything."""
        busy = bool(self.chart.drag or self.chart.band)
        self._press = self.chart.drag = self.chart.band = None
        self._edge_scroll.stop()
        if busy:
            self.viewport().update()
            self.dragged.emit()
        return busy

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._press:  # Another button during a drag gives it up.
            self.abandon()
        elif event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
        elif point.x() < self.box.x():
            self._select_ship(point, event.modifiers())
        else:
            self._press = self._begin(point, adding=bool(event.modifiers() & _ADDING))
            if self._press.gesture is _Gesture.CURSOR:
                super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer, press = event.position(), self._press
        if (press and press.gesture is _Gesture.CURSOR) or event.buttons() & Qt.MouseButton.MiddleButton:
            super().mouseMoveEvent(event)
        elif press is None:
            self.viewport().setCursor(self._pointer_shape(self._pointer))
        elif self.chart.drag or self.chart.band or (self._pointer - press.point).manhattanLength() > _SLOP_PIXELS:
            self._follow_pointer()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        press, drag, band = self._press, self.chart.drag, self.chart.band
        if press is None or event.button() != Qt.MouseButton.LeftButton:
            return
        self._press = self.chart.drag = self.chart.band = None
        self._edge_scroll.stop()
        if drag:
            self.show_ships(drag.ship_ids)
            self.dropped.emit(drag)
        elif band:
            self.viewport().update()
            self.select_visits(press.kept | set(self._visits_in(band)))
        elif press.hit and not event.modifiers() & _ADDING:
            self.select_visits([press.hit.visit])
        elif press.gesture is _Gesture.SWEEP and not press.kept:
            self._select_ship(press.point, event.modifiers())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if (
            event.button() == Qt.MouseButton.LeftButton
            and point.x() >= self.box.x()
            and (ship := self.ship_under(point))
        ):
            hit = self.hit(point)
            self.activated.emit(hit.visit if hit else ship.id, floor(self.week_at(point)))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            snapshot, point = self.chart.desk.snapshot, QPointF(event.pos())
            text = ""
            if hit := self.hit(point):
                text = wording.details(snapshot, hit.ship, hit.absence)
            elif (ship := self.ship_under(point)) and (voyage := self.chart.voyages.get(ship.id)):
                text = f"{ship.name} is under way to {voyage[1]}, and arrives in {week_text(voyage[0])}."
            elif point.x() < self.box.x() and (ship := self.ship_under(point)):
                state = ship.state_at(self.view.cursor).label
                text = f"{ship.name}, {snapshot.design_of(ship).name}\n{state} in the cursor’s week"
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return bool(super().viewportEvent(event))

    def _scroll_to(self, row: int) -> None:
        self.chart.top_row = row
        self.viewport().update()

    def _is_on_cursor(self, point: QPointF) -> bool:
        return point.y() < self.box.y() or abs(point.x() - self.x_of(self.view.cursor + 0.5)) <= _GRIP_PIXELS

    def _pointer_shape(self, point: QPointF) -> Qt.CursorShape:
        if (hit := self.hit(point)) is None:
            on_cursor = point.x() >= self.box.x() and self._is_on_cursor(point)
            return Qt.CursorShape.SplitHCursor if on_cursor else Qt.CursorShape.ArrowCursor
        try:
            if hit.on_edge:
                Resize(self.chart.desk.snapshot, hit.visit, hit.place)
                return Qt.CursorShape.SizeHorCursor
            Move(self.chart.desk.snapshot, hit.visit, [hit.visit])
        except UserError:
            return Qt.CursorShape.ArrowCursor
        return Qt.CursorShape.OpenHandCursor

    def _begin(self, point: QPointF, *, adding: bool) -> _Press:
        selected, hit = self.chart.selected_visits, self.hit(point)
        if hit:
            gesture = _Gesture.VISIT
            if adding:
                self.select_visits(selected ^ {hit.visit})
            elif hit.visit not in selected:
                self.select_visits([hit.visit])
        else:
            gesture = _Gesture.CURSOR if self._is_on_cursor(point) else _Gesture.SWEEP
        return _Press(
            gesture, point, self.week_at(point), self.row_at(point), hit, frozenset(selected if adding else ())
        )

    def _select_ship(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        desk, listing, ship = self.chart.desk, self.chart.listing, self.ship_under(point)
        self.select_visits(())
        if ship is None:
            desk.select(())
        elif modifiers & Qt.KeyboardModifier.ShiftModifier and desk.selection:
            first, last = sorted(listing.row_of(ship_id) or 0 for ship_id in (desk.selection[0], ship.id))
            desk.select((desk.selection[0], *map(listing.ship_id_at, range(first, last + 1))))
        elif modifiers & Qt.KeyboardModifier.ControlModifier:
            desk.select(each for each in (*desk.selection, ship.id) if each != ship.id or ship.id not in desk.selection)
        else:
            desk.select([ship.id])

    def _follow_pointer(self) -> None:
        if (press := self._press) is None:
            return
        chart, week = self.chart, self.week_at(self._pointer)
        if not self._edge_scroll.isActive():
            self._edge_scroll.start()
        if press.hit is None:
            chart.band = QRectF(QPointF(press.week, press.row), QPointF(week, self.row_at(self._pointer))).normalized()
            self._bars.update()
            return
        if began := chart.drag is None:
            try:
                if press.hit.on_edge:
                    chart.drag = Resize(chart.desk.snapshot, press.hit.visit, press.hit.place)
                else:
                    chart.drag = Move(chart.desk.snapshot, press.hit.visit, chart.selected_visits | {press.hit.visit})
            except UserError as error:
                self.abandon()
                self.refused.emit(str(error))
                return
        # Measured in weeks from where it was taken hold of, so the bar keeps its place under the pointer at any zoom.
        if chart.drag and (chart.drag.pull(round(week - press.week)) or began):
            self.show_ships(chart.drag.ship_ids)
            self.dragged.emit()

    def _scroll_at_edge(self) -> None:
        bounds, pointer = self.box.geometry(), self._pointer
        across = min(pointer.x() - bounds.left(), 0) + max(pointer.x() - bounds.right(), 0)
        down = min(pointer.y() - bounds.top(), 0) + max(pointer.y() - bounds.bottom(), 0)
        if across and not (self.chart.drag and self.chart.drag.obstacle):
            self.view.pan(max(min(across, 40), -40) / 3 / self.pixels_a_week)
        if self.chart.band and (across or down):
            self.scroll_rows(down / 60)
            self._follow_pointer()

    def _visits_in(self, band: QRectF) -> Iterable[VisitId]:
        for row in range(floor(band.top()), floor(band.bottom()) + 1):
            if ship := self.chart.ship_at(row):
                yield from (visit_id(ship, each) for each in drawn_between(ship, band.left(), band.right()))
