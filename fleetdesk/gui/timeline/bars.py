"""Painting the Gantt chart. One item paints only the rows that need it, so the fleet's size costs nothing."""

from collections import defaultdict

import pyqtgraph as pg
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QGuiApplication, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem

from fleetdesk.gui.theme import STATE_COLOURS, VOYAGE_COLOUR, alarm_colour, faded, icon, ink_on
from fleetdesk.gui.timeline.date_axis import ticks, week_step
from fleetdesk.gui.timeline.scene import ROW_HEIGHT, Scene, drawn_between, visit_id
from fleetdesk.rules.dockyard.absence import Absence, Status
from fleetdesk.rules.dockyard.missed import missed_from
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import WEEKS_A_YEAR

_INSET = 2
_BAR_HEIGHT = ROW_HEIGHT - 2 * _INSET
_CENTRE = Qt.AlignmentFlag.AlignCenter


def small_font() -> QFont:
    font = QGuiApplication.font()
    font.setPointSizeF(font.pointSizeF() * 0.85)
    return font


def paint_badge(painter: QPainter, bounds: QRect, state: State) -> None:
    colour = QColor(STATE_COLOURS[state])
    painter.fillRect(bounds, colour)
    painter.setPen(ink_on(colour))
    painter.drawText(bounds, _CENTRE, state.letters)


class Bars(pg.GraphicsWidget):
    """A child of the view box itself, so it works in pixels and its edges and letters stay sharp."""

    def __init__(self, scene: Scene, box: pg.ViewBox) -> None:
        super().__init__()
        self._scene = scene
        self._font = small_font()
        self._lock = icon("lock")
        self.setParentItem(box)
        self.setZValue(-1)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        box.sigResized.connect(lambda: self.setGeometry(box.rect()))

    def boundingRect(self) -> QRectF:
        return QRectF(self.rect())

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, *rest: object) -> None:
        scene, exposed, palette = self._scene, option.exposedRect, QGuiApplication.palette()
        self._first, self._scale, self._beyond = (
            scene.view.first,
            self.width() / scene.view.weeks,
            int(self.width()) + 4,
        )
        if not self._scale:
            return
        first, last = (scene.view.first + x / self._scale for x in (exposed.left() - 14, exposed.right() + 14))
        rows = [
            (top, ship, drawn_between(ship, first, last))
            for top, ship in scene.rows_between(exposed.top(), exposed.bottom() - 1)
        ]
        painter.setFont(self._font)
        self._paint_ground(painter, exposed, rows)
        self._paint_periods(painter, rows)
        for top, ship, _ in rows if scene.voyages else ():
            if ship.id in scene.voyages:
                self._paint_voyage(painter, top, *scene.voyages[ship.id])
        if scene.proposed:
            for top, ship, _ in rows:
                self._paint_ghosts(painter, top, ship)
        # The past is veiled, as it cannot be changed.
        painter.fillRect(
            QRectF(0, exposed.top(), self._x(scene.view.now), exposed.height()), faded(palette.base().color(), 105)
        )
        for top, ship, absences in rows:
            for absence in absences:
                if absence.touched or absence.locked or visit_id(ship, absence) in scene.selected_visits:
                    self._paint_marks(painter, top, ship, absence)
        if band := scene.band:
            y = (band.top() - scene.top_row) * ROW_HEIGHT
            painter.setPen(palette.highlight().color())
            painter.setBrush(faded(palette.highlight().color(), 40))
            painter.drawRect(
                QRectF(
                    (band.left() - scene.view.first) * self._scale,
                    y,
                    band.width() * self._scale,
                    band.height() * ROW_HEIGHT,
                )
            )
        if not len(scene.listing):
            painter.setFont(QGuiApplication.font())
            painter.setPen(palette.placeholderText().color())
            painter.drawText(self.rect(), _CENTRE, "Ships in the roster have their life plans drawn here.")

    def _x(self, week: float) -> int:
        # Far beyond either side is as good as just beyond it, and keeps labels in view.
        x = int((week - self._first) * self._scale + 0.5)
        return -4 if x < -4 else self._beyond if x > self._beyond else x

    def _bar(self, top: int, start: int, end: int) -> QRect:
        left = self._x(start)
        return QRect(left, top + _INSET, self._x(end) - left or 1, _BAR_HEIGHT)

    def _paint_ground(self, painter: QPainter, exposed: QRectF, rows: list[tuple[int, Ship, list[Absence]]]) -> None:
        palette, view = QGuiApplication.palette(), self._scene.view
        for step, alpha in ((week_step(self._scale), 90), (WEEKS_A_YEAR, 255)):
            line = faded(palette.mid().color(), alpha)
            for week in ticks(view, step) if step else ():
                painter.fillRect(QRectF(self._x(week), exposed.top(), 1, exposed.height()), line)
        in_service = faded(STATE_COLOURS[State.ACTIVE], 150)
        for top, ship, _ in rows:
            if ship.id in self._scene.selected_ships:
                painter.fillRect(QRectF(0, top, self.width(), ROW_HEIGHT), faded(palette.highlight().color(), 40))
            left, right = self._x(ship.commissioned), self._x(ship.service_end)
            painter.fillRect(left, top + ROW_HEIGHT // 2 - 1, right - left, 2, in_service)

    def _paint_periods(self, painter: QPainter, rows: list[tuple[int, Ship, list[Absence]]]) -> None:
        bars: dict[State, list[QRect]] = defaultdict(list)
        for top, ship, absences in rows:
            gone = ship.service_end
            for absence in absences:
                if absence.status is not Status.CANCELLED:
                    for state, start, end, _ in absence.periods():
                        if start < gone:
                            bars[state].append(self._bar(top, start, min(end, gone)))
        for state, own in bars.items():
            colour = QColor(STATE_COLOURS[state])
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawRects(own)
            painter.setPen(ink_on(colour))
            name_width, letters_width = map(painter.fontMetrics().horizontalAdvance, (state.label, state.letters))
            for bar in own:
                if (width := bar.width()) > letters_width + 1:
                    painter.drawText(bar, _CENTRE, state.label if width > name_width + 10 else state.letters)

    def _paint_voyage(self, painter: QPainter, top: int, arrival: int, destination: str) -> None:
        bar, colour = self._bar(top, self._scene.view.now, arrival).adjusted(0, 2, 0, -2), QColor(VOYAGE_COLOUR)
        painter.fillRect(bar, colour)
        painter.setPen(ink_on(colour))
        fits = painter.fontMetrics().horizontalAdvance(text := f"→ {destination}") + 6 < bar.width()
        painter.drawText(bar.adjusted(0, -2, 0, 2), _CENTRE, text if fits else "→")

    def _paint_ghosts(self, painter: QPainter, top: int, ship: Ship) -> None:
        """A visit that the planner would move fades, and is drawn again, hatched, where it would go."""
        palette, proposed = QGuiApplication.palette(), self._scene.proposed
        moving = [absence for absence in ship.absences if absence.id in proposed]
        for absence in moving:
            painter.fillRect(self._bar(top, absence.start, absence.end), faded(palette.base().color(), 175))
        for absence in moving:
            weeks = proposed[absence.id] - absence.start
            for state, start, end, _ in absence.periods():
                ghost = self._bar(top, start + weeks, end + weeks).adjusted(0, 3, 0, -3)
                painter.fillRect(ghost, QColor(STATE_COLOURS[state]))
                painter.fillRect(ghost, QBrush(palette.base().color(), Qt.BrushStyle.BDiagPattern))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(palette.text().color(), 1, Qt.PenStyle.DashLine))
            painter.drawRect(self._bar(top, absence.start + weeks, absence.end + weeks).adjusted(0, 2, -1, -3))

    def _paint_marks(self, painter: QPainter, top: int, ship: Ship, absence: Absence) -> None:
        scene, palette = self._scene, QGuiApplication.palette()
        bar = self._bar(top, absence.start, min(absence.end, ship.service_end))
        selected = visit_id(ship, absence) in scene.selected_visits
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if absence.status is Status.CANCELLED:
            painter.setPen(QPen(alarm_colour(), 1, Qt.PenStyle.DashLine))
            painter.fillRect(bar, palette.base())
            painter.drawRect(bar.adjusted(0, 0, -1, -1))
            wide = bar.width() > painter.fontMetrics().horizontalAdvance("Cancelled") + 6
            painter.drawText(bar, _CENTRE, "Cancelled" if wide else "×")
        elif absence.cut_short or missed_from(absence, scene.desk.snapshot.calendar) is not None:
            flag = QRect(bar.right() + 1, bar.top(), 7, bar.height())
            painter.fillRect(QRect(bar.left(), bar.bottom() + 1, bar.width() + 7, 2), alarm_colour())
            painter.fillRect(flag.adjusted(0, 0, 0, 1), alarm_colour())
            painter.setPen(ink_on(alarm_colour()))
            painter.drawText(flag, _CENTRE, "!")
        if absence.locked:
            plate = QRect(bar.left() + 1, bar.top() + 2, 12, 12)
            painter.fillRect(plate, palette.base())
            self._lock.paint(painter, plate)
        if absence.convert_to and bar.width() > 40:
            painter.setPen(ink_on(QColor(STATE_COLOURS[absence.kind])))
            painter.drawText(QRect(bar.left() + 14, bar.top(), 14, bar.height()), _CENTRE, "→")
        if selected:
            painter.setPen(QPen(palette.text().color(), 2, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(bar)
            if absence.due not in (None, absence.start) and absence.due is not None:
                painter.fillRect(self._x(absence.due) - 1, top + 1, 2, ROW_HEIGHT - 2, palette.placeholderText())


class Names(pg.AxisItem):
    """Each ship's name, and its state in the cursor's week."""

    def __init__(self, scene: Scene) -> None:
        super().__init__("left")
        self._scene = scene
        self._small = small_font()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)

    def boundingRect(self) -> QRectF:
        return QRectF(self.rect())

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, *_: object) -> None:
        scene, palette, width = self._scene, QGuiApplication.palette(), int(self.width())
        painter.setClipRect(self.boundingRect())
        for top, ship in scene.rows_between(option.exposedRect.top(), option.exposedRect.bottom() - 1):
            if ship.id in scene.selected_ships:
                painter.fillRect(0, top, width, ROW_HEIGHT, faded(palette.highlight().color(), 64))
            painter.setFont(QGuiApplication.font())
            painter.setPen(palette.text().color())
            pin = "● " if ship.id in scene.pinned else ""
            name = painter.fontMetrics().elidedText(pin + ship.name, Qt.TextElideMode.ElideMiddle, width - 38)
            painter.drawText(QRect(6, top, width - 36, ROW_HEIGHT), Qt.AlignmentFlag.AlignVCenter, name)
            painter.setFont(self._small)
            paint_badge(painter, QRect(width - 29, top + 3, 23, ROW_HEIGHT - 6), ship.state_at(scene.view.cursor))
        painter.fillRect(width - 1, 0, 1, int(self.height()), palette.mid())
