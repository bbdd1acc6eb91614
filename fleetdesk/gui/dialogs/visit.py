"""Adding a visit, or changing one by its numbers."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QLabel, QPushButton, QSpinBox, QWidget

from fleetdesk.campaign.operations.ships import describe
from fleetdesk.campaign.operations.visits import VisitId, add_visits, reshape_visit
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.widgets.controls import offer
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.gui.widgets.week_edit import WeekEdit
from fleetdesk.rules.dockyard.absence import Lengths, main_place
from fleetdesk.rules.dockyard.booking import first_gap
from fleetdesk.rules.dockyard.states import ABSENT_STATES, YARD_STATES, State
from fleetdesk.rules.weeks import week_text


class VisitDialog(Dialog):
    added = Signal(object)  # The new visits' ids.

    about: QLabel
    kind: QComboBox
    start: WeekEdit
    yard: QSpinBox
    trials: QSpinBox
    training: QSpinBox
    leave: QSpinBox
    as_planned: QPushButton

    def __init__(self, desk: Desk, parent: QWidget, target: VisitId | Sequence[int], week: int = 0) -> None:
        """`target` is the visit to change, or the ships to add one to, from `week` on."""
        super().__init__(parent, "visit")
        self._desk, self._target, self._week = desk, target, week
        self._spins = (self.yard, self.trials, self.training, self.leave)
        offer(self.kind, ((state.label, state.value) for state in ABSENT_STATES))
        if isinstance(target, VisitId):
            self._show_visit(target)
        else:
            self.setWindowTitle("Add Visit")
            self.about.setText(f"An extra spell out of service for {describe([*map(desk.snapshot.ship, target)])}.")
            self.as_planned.hide()
            self.kind.currentIndexChanged.connect(self._suggest)
            self._suggest()

    def submit(self) -> None:
        yard, trials, training, leave = (spin.value() for spin in self._spins)
        start, lengths = self.start.week(), (yard, trials, training, leave)
        if isinstance(self._target, VisitId):
            self._desk.apply(reshape_visit, self._target, start, lengths)
        else:
            self.added.emit(self._desk.apply(add_visits, self._target, State(self.kind.currentData()), start, lengths))

    def _show_visit(self, visit: VisitId) -> None:
        snapshot = self._desk.snapshot
        ship = snapshot.ship(visit.ship_id)
        absence = ship.absence(visit.absence_id)
        self.setWindowTitle("Edit Visit")
        due = "" if absence.due is None else f", due in {week_text(absence.due)}"
        self.about.setText(f"{ship.name}’s {absence.kind.label.lower()}{due}.")
        self.kind.setCurrentIndex(ABSENT_STATES.index(absence.kind))
        self.kind.setEnabled(False)
        self.start.setEnabled(absence.start >= snapshot.week)
        self._show(absence.start, absence.lengths)
        on_plan = absence.due if absence.due is not None and self.start.isEnabled() else absence.start
        self.as_planned.clicked.connect(lambda: self._show(on_plan, absence.planned))

    def _suggest(self) -> None:
        """The kind's usual lengths, at the first week from which every ship has room for them."""
        snapshot = self._desk.snapshot
        lengths = snapshot.rules.life_plan.usual_lengths(State(self.kind.currentData()))
        ships = [snapshot.ship(ship_id) for ship_id in self._target]
        earliest = start = max(self._week, snapshot.week, *(ship.commissioned for ship in ships))
        while (later := max(first_gap(ship.booked(), start, sum(lengths)) for ship in ships)) > start:
            start = later
        self._show(start if all(start + sum(lengths) <= ship.service_end for ship in ships) else earliest, lengths)

    def _show(self, start: int, lengths: Lengths) -> None:
        kind, form = State(self.kind.currentData()), self.body.layout()
        assert isinstance(form, QFormLayout)
        self.start.set_week(start)
        for place, (spin, weeks) in enumerate(zip(self._spins, lengths, strict=True)):
            spin.setValue(weeks)
            form.setRowVisible(spin, kind in YARD_STATES or place == main_place(kind))
