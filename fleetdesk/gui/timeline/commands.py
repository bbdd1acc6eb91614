"""What the buttons, the context menu and the keys do to the selected visits."""

from collections.abc import Callable
from functools import partial
from math import floor

from PySide6.QtCore import QObject, QPoint, QPointF, Qt

from fleetdesk.campaign.operations import visits
from fleetdesk.campaign.operations.visits import VisitId
from fleetdesk.gui.dialogs.visit import VisitDialog
from fleetdesk.gui.ship.dialogs import ConvertDialog, refits_ahead
from fleetdesk.gui.timeline.drags import Drag, Move, Resize
from fleetdesk.gui.timeline.gantt import Gantt
from fleetdesk.gui.timeline.scene import drawn_between, visit_id
from fleetdesk.gui.widgets.controls import action, popup
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.rules.dockyard import booking
from fleetdesk.rules.dockyard.absence import Absence, Status, main_place
from fleetdesk.rules.errors import UserError

_LONG_NUDGE_WEEKS = 4


class VisitCommands(QObject):
    def __init__(self, gantt: Gantt, notice: Notice) -> None:
        super().__init__(gantt)
        self._gantt, self._notice, self._chart, self._desk = gantt, notice, gantt.chart, gantt.chart.desk
        local = partial(action, gantt, local=True)
        self.add = local("Add visit…", lambda: self._add(self._chart.view.cursor), "Ins", "add")
        self.edit = local("Edit…", self._edit, "Return", "edit")
        self.cancel = local("Cancel visit", self._cancel, "Del", "remove")
        self.rebook = local("Book again", self._rebook, "B", "rebook")
        self.lock = local("Lock", self._lock, "L", "lock")
        self.lock.setCheckable(True)
        self.convert = local("Convert in this refit…", self._convert, "C")
        keys: dict[str, Callable[[], object]] = {
            "Esc": self._escape,
            "Up": partial(self._step_row, -1),
            "Down": partial(self._step_row, 1),
            "Home": self._chart.view.go_to_now,
        }
        for key, way in (("Left", -1), ("Right", 1)):
            keys[key] = partial(self._nudge, way)
            keys[f"Shift+{key}"] = partial(self._nudge, way * _LONG_NUDGE_WEEKS)
            keys[f"Alt+{key}"] = partial(self._stretch, way)
            keys[f"Ctrl+{key}"] = partial(self._step_visit, way)
        for key, command in keys.items():
            local(key, command, key)
        gantt.activated.connect(self._activate)
        gantt.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        gantt.customContextMenuRequested.connect(self._show_menu)

    def enable(self) -> None:
        absences, now = list(self._selected().values()), self._desk.snapshot.week
        self.add.setEnabled(bool(self._desk.selection))
        self.edit.setEnabled(len(absences) == 1 and absences[0].happens and absences[0].end > now)
        self.cancel.setEnabled(any(each.happens and each.start >= now for each in absences))
        ship = self._desk.selected_ship
        self.convert.setEnabled(len(absences) == 1 and ship is not None and absences[0] in refits_ahead(ship, now))
        self.rebook.setEnabled(any(each.status is Status.CANCELLED for each in absences))
        open_to_change = [each for each in absences if each.happens and each.end > now]
        self.lock.setEnabled(bool(open_to_change))
        self.lock.setChecked(bool(open_to_change) and all(each.locked for each in open_to_change))

    def _selected(self) -> dict[VisitId, Absence]:
        ships = self._desk.snapshot.ships
        return {each: ships[each.ship_id].absence(each.absence_id) for each in self._chart.selected_visits}

    def _those(self, test: Callable[[Absence], bool]) -> list[VisitId]:
        """The selected visits that pass. If none does, all of them, so that the operation says why not."""
        selected = self._selected()
        return [visit for visit, absence in selected.items() if test(absence)] or list(selected)

    def _movable(self) -> list[VisitId]:
        return self._those(lambda absence: booking.is_movable(absence, self._desk.snapshot.week))

    def _escape(self) -> None:
        if not self._gantt.abandon():
            self._gantt.select_visits(())

    def _add(self, week: int) -> None:
        dialog = VisitDialog(self._desk, self._gantt, self._desk.selection, week)
        dialog.added.connect(self._go_to)
        dialog.open()

    def _edit(self) -> None:
        [(visit, absence)] = self._selected().items()
        with self._notice.catching():
            booking.check_changeable(self._desk.snapshot.ship(visit.ship_id), absence, self._desk.snapshot.week)
            VisitDialog(self._desk, self._gantt, visit).open()

    def _convert(self) -> None:
        [visit] = self._chart.selected_visits
        ConvertDialog(self._desk, self._gantt, self._desk.snapshot.ship(visit.ship_id), visit.absence_id).open()

    def _activate(self, target: VisitId | int, week: int) -> None:
        if isinstance(target, VisitId):
            self._gantt.select_visits([target])
            self._edit()
        else:
            self._desk.select([target])
            self._add(week)

    def _cancel(self) -> None:
        with self._notice.catching():
            self._desk.apply(visits.cancel_visits, self._movable())

    def _rebook(self) -> None:
        with self._notice.catching():
            self._desk.apply(visits.rebook_visits, self._those(lambda absence: absence.status is Status.CANCELLED))

    def _lock(self) -> None:
        now = self._desk.snapshot.week
        with self._notice.catching():
            chosen = self._those(lambda absence: absence.happens and absence.end > now)
            self._desk.apply(visits.lock_visits, chosen, self.lock.isChecked())
        self.enable()

    def _nudge(self, weeks: int) -> None:
        if self._chart.selected_visits:
            movable = self._movable()
            self._push(lambda: Move(self._desk.snapshot, movable[0], movable), weeks)
        else:
            self._chart.view.set_cursor(self._chart.view.cursor + weeks)
            self._chart.view.reveal(self._chart.view.cursor)

    def _stretch(self, weeks: int) -> None:
        if len(self._chart.selected_visits) == 1:
            [(visit, absence)] = self._selected().items()
            self._push(lambda: Resize(self._desk.snapshot, visit, main_place(absence.kind)), weeks)

    def _push(self, begin: Callable[[], Drag], weeks: int) -> None:
        """A whole drag in one keystroke."""
        self._gantt.abandon()
        with self._notice.catching():
            drag = begin()
            drag.pull(weeks)
            drag.commit(self._desk)
            if drag.obstacle:
                raise UserError(drag.obstacle)

    def _step_row(self, way: int) -> None:
        """Go to the next ship, and to its visit nearest the one that was selected."""
        chart, selection = self._chart, self._desk.selection
        row = chart.listing.row_of(selection[0]) if selection else None
        if ship := chart.ship_at(chart.top_row if row is None else row + way):
            week = next((absence.start for absence in self._selected().values()), chart.view.cursor)
            in_view = drawn_between(ship, chart.view.first, chart.view.last)
            nearest = sorted(in_view, key=lambda absence: abs(absence.start - week))[:1]
            self._gantt.select_visits(visit_id(ship, absence) for absence in nearest)
            self._desk.select([ship.id])

    def _step_visit(self, way: int) -> None:
        if self._desk.selection:
            ship = self._desk.snapshot.ship(self._desk.selection[0])
            week = next((absence.start for absence in self._selected().values()), self._chart.view.cursor)
            beyond = [each for each in drawn_between(ship, 0, ship.service_end) if (each.start - week) * way > 0]
            if beyond:
                self._go_to([visit_id(ship, beyond[0 if way > 0 else -1])])

    def _go_to(self, chosen: list[VisitId]) -> None:
        self._gantt.select_visits(chosen)
        self._chart.view.reveal(min(absence.start for absence in self._selected().values()))

    def _show_menu(self, position: QPoint) -> None:
        gantt, point = self._gantt, QPointF(position)
        hit, ship = gantt.hit(point), gantt.ship_under(point)
        menu = popup(gantt)
        if hit and hit.visit not in self._chart.selected_visits:
            gantt.select_visits([hit.visit])
        elif not hit and ship:
            gantt.select_visits(())
            if ship.id not in self._desk.selection:
                self._desk.select([ship.id])
            menu.addAction("Add visit here…").triggered.connect(lambda: self._add(floor(gantt.week_at(point))))
        if self._chart.selected_visits:
            menu.addActions([self.edit, self.lock, self.cancel, self.rebook, self.convert])
        if not menu.isEmpty():
            menu.popup(gantt.mapToGlobal(position))
