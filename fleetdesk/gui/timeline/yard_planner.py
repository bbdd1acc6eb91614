"""The yard planner's controls, above the timeline that shows its proposal."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QFrame, QPushButton

from fleetdesk.campaign.availability import Availability, difference
from fleetdesk.campaign.operations.visits import accept_yard_plan
from fleetdesk.campaign.snapshot import Change, Snapshot
from fleetdesk.campaign.yards import yard_request
from fleetdesk.gui.dialogs.sides import BerthsSpinBox
from fleetdesk.gui.jobs import Job
from fleetdesk.gui.text import label
from fleetdesk.gui.theme import caution_colour, good_colour
from fleetdesk.gui.timeline.scene import Scene
from fleetdesk.gui.widgets.controls import action, button, column, offer, row, spin_box
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.week_edit import WeekEdit
from fleetdesk.planning.progress import Progress
from fleetdesk.planning.yard import NoYardPlan, YardPlan, plan_yards
from fleetdesk.rules.dockyard.yard_plan import Goal, YardRequest
from fleetdesk.rules.errors import UserError

_GOALS = {"Peak: most points throughout": Goal.PEAK, "Steady: best worst week": Goal.STEADY}
_WHOSE_YARDS = "Each side has its own yards. Choose one in the toolbar first."
_ADVICE = "The planner moves whole, unlocked visits within their slip. Pin a ship that must be active throughout."
_USUAL_LEAD_WEEKS, _USUAL_WINDOW_WEEKS = 26, 4


class YardPlanner(QFrame):
    proposal_changed = Signal()

    def __init__(self, scene: Scene) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self._scene, self._desk = scene, scene.desk
        self.plan: YardPlan | None = None
        self.effect: Availability | None = None
        self._pins: set[int] = set()
        self._limits: tuple[int | None, int] | None = None
        self.job = Job(self)
        self.goal = QComboBox()
        offer(self.goal, ((text, goal.value) for text, goal in _GOALS.items()))
        self.first, self.last = WeekEdit(), WeekEdit()
        self.berths = BerthsSpinBox(None)
        self.slip = spin_box("Slip", 0, 0, 0, " weeks")
        self.seconds = spin_box("Time allowed", 1, 600, 10, " s")
        self.pin_action = action(self, "Pin selected", self._pin)
        self.plan_button, self.stop_button = QPushButton("Plan"), QPushButton("Stop and keep the best")
        self.accept_button, self.discard_button = QPushButton("Accept"), QPushButton("Discard")
        self.notice = Notice(keeps_place=True)
        self._lay_out()
        self.plan_button.clicked.connect(self._start)
        self.stop_button.clicked.connect(self.job.stop)
        self.accept_button.clicked.connect(self._accept)
        self.discard_button.clicked.connect(self.discard)
        for field in (self.first, self.last):
            field.returnPressed.connect(self._start)
            field.textChanged.connect(self._shade)
        for changed in (self.goal.activated, self.berths.valueChanged, self.slip.valueChanged):
            changed.connect(self.discard)
        self.job.progressed.connect(self.notice.say)
        self.job.done.connect(self._show_outcome)
        self.job.failed.connect(self._show_failure)
        self._desk.closing.connect(self.job.shut_down)
        self._desk.opened.connect(self._pins.clear)

    def follow(self, change: Change) -> None:
        """A proposal holds only for the campaign that it was made from."""
        snapshot = self._desk.snapshot
        side = snapshot.only_side(self._desk.side_id)
        if (limits := (side.berths if side else None, snapshot.rules.slip_weeks)) != self._limits:
            self._limits = limits
            self.berths.set_berths(limits[0])
            self.slip.setMaximum(limits[1])
            self.slip.setValue(limits[1])
        if change.everything and not 0 <= self._window().start - snapshot.week <= 2 * _USUAL_LEAD_WEEKS + 52:
            self.first.set_week(snapshot.week + _USUAL_LEAD_WEEKS)
            self.last.set_week(snapshot.week + _USUAL_LEAD_WEEKS + _USUAL_WINDOW_WEEKS - 1)
        if change.everything or change.ships:
            self.discard()

    def follow_selection(self) -> None:
        selection = self._desk.selection
        self.pin_action.setEnabled(bool(selection))
        self.pin_action.setText("Unpin selected" if selection and self._pins.issuperset(selection) else "Pin selected")

    def discard(self) -> None:
        self.job.drop()
        self._propose(None, None)
        self.notice.say(_ADVICE if self._desk.snapshot.only_side(self._desk.side_id) else _WHOSE_YARDS)

    def showEvent(self, event: QShowEvent) -> None:
        self._scene.pinned = self._pins
        self._scene.view.shade(self._window())
        self.proposal_changed.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.isHidden():  # Put away, not merely behind another panel.
            self._scene.pinned = set()
            self._scene.view.shade(range(0))
            self.discard()
            self.proposal_changed.emit()

    def _lay_out(self) -> None:
        for field, name in ((self.first, "First week"), (self.last, "Last week")):
            field.fit_to_week()
            field.setAccessibleName(name)
        self.goal.setAccessibleName("Goal")
        self.notice.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        settings = row(
            self.goal,
            self.first,
            label("to"),
            self.last,
            self.berths,
            label("Slip"),
            self.slip,
            1,
            button(self.pin_action),
            spacing=4,
        )
        buttons = (self.plan_button, self.stop_button, self.accept_button, self.discard_button)
        self.setLayout(column(settings, row((self.notice, 1), self.seconds, *buttons, spacing=4), margin=6, spacing=4))

    def _window(self) -> range:
        with suppress(UserError):
            return range(self.first.week(), self.last.week() + 1)
        return range(0)

    def _shade(self) -> None:
        self.discard()
        if self.isVisible():
            self._scene.view.shade(self._window())

    def _pin(self) -> None:
        selection = self._desk.selection
        (self._pins.difference_update if self._pins.issuperset(selection) else self._pins.update)(selection)
        self.discard()
        self.follow_selection()
        self.proposal_changed.emit()

    def _start(self) -> None:
        self.discard()
        snapshot = self._desk.snapshot
        with self.notice.catching():
            if (side := snapshot.only_side(self._desk.side_id)) is None:
                raise UserError(_WHOSE_YARDS)
            goal, window = Goal(self.goal.currentData()), (self.first.week(), self.last.week())
            request = yard_request(snapshot, side.id, goal, window, self.berths.berths(), self.slip.value(), self._pins)
            self._scene.view.reveal(request.first_week)
            self.job.start(partial(_planned, snapshot, request), self.seconds.value())
            self.notice.say("Planning…")
            self.last.setFocus()  # Plan is about to be hidden, which would send the focus out of the planner.
            self._show_buttons()

    def _show_outcome(self, outcome: tuple[YardPlan | NoYardPlan, Availability | None]) -> None:
        plan, effect = outcome
        if isinstance(plan, NoYardPlan):
            self._show_failure(plan.explanation)
        else:
            self._propose(*((plan, effect) if plan.moves else (None, None)))
            self._scene.view.set_cursor(plan.request.first_week)
            if plan.moves and self.isAncestorOf(self.window().focusWidget()):
                self.accept_button.setFocus()
            self.notice.say(plan.explanation, good_colour if plan.proven else caution_colour)

    def _show_failure(self, text: str) -> None:
        self._show_buttons()
        self.notice.complain(text)

    def _propose(self, plan: YardPlan | None, effect: Availability | None) -> None:
        changed, self.plan, self.effect = plan is not self.plan, plan, effect
        self._scene.proposed = plan.moves if plan else {}
        self._show_buttons()
        if changed:
            self.proposal_changed.emit()

    def _show_buttons(self) -> None:
        self.plan_button.setVisible(not self.job.running and self.plan is None)
        self.seconds.setVisible(not self.job.running and self.plan is None)
        self.stop_button.setVisible(self.job.running)
        for each in (self.accept_button, self.discard_button):
            each.setVisible(self.plan is not None)

    def _accept(self) -> None:
        if plan := self.plan:
            with self.notice.catching():
                self._desk.apply(accept_yard_plan, plan.request, plan.moves)
                self.notice.say(f"Accepted. {plan.explanation}", good_colour)


def _planned(
    snapshot: Snapshot, request: YardRequest, progress: Progress
) -> tuple[YardPlan | NoYardPlan, Availability | None]:
    plan = plan_yards(request, progress)
    return plan, difference(snapshot, plan.ships) if isinstance(plan, YardPlan) else None
