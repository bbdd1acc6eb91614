"""Alongside: choose who gives and who takes, and the quickest plan follows."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QPushButton, QScrollArea, QSpinBox

from fleetdesk.campaign import refuelling
from fleetdesk.campaign.game import as_played
from fleetdesk.campaign.operations.fuel import apply_transfers
from fleetdesk.campaign.operations.table import start_transfer
from fleetdesk.campaign.refuelling import Choice, need_fp, working_pumps
from fleetdesk.campaign.snapshot import Change
from fleetdesk.gui.desk import Desk, Panel
from fleetdesk.gui.jobs import Job
from fleetdesk.gui.refuelling.parties import Figure, Parties
from fleetdesk.gui.refuelling.plan_views import PlanChart, PlanTable
from fleetdesk.gui.text import label, tooltip
from fleetdesk.gui.theme import caution_colour
from fleetdesk.gui.widgets.controls import action, button, column, holder, row, splitter
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.table import Cell, Row
from fleetdesk.planning.transfer import PROOF_SECONDS, TransferPlan, plan_transfers
from fleetdesk.rules.alongside import Replenishment
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import counted, figure
from fleetdesk.rules.limits import MOST_FUEL_FP, MOST_RECIPIENTS

_SETTLE_MS = 120
_MOST_NAMED = 3


class TransferPanel(Panel):
    run_started = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.plan: TransferPlan | None = None
        self._request: Replenishment | None = None
        self._left_out: dict[int, str] = {}
        self.job = Job(self)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self.tankers = Parties(
            "Tankers",
            {"Ship": None, ">Fuel": "000.0", "Reserve": "0000 FP000", ">Pumps": "0", ">To give": "000.0"},
            Figure(
                "Reserve", " FP", MOST_FUEL_FP, 10, lambda ship_id: refuelling.usual_reserve_fp(desk.snapshot, ship_id)
            ),
            self._tanker_row,
        )
        self.recipients = Parties(
            "Recipients",
            {"Ship": None, ">Fuel": "000/000", "Fill to": "100%0000", ">Needs": "000.0"},
            Figure("Fill to", "%", 100, 5, lambda _: self.fill_all.value()),
            self._recipient_row,
        )
        self.suggest_action = action(self, "Suggest", self._suggest)
        self.suggest_action.setToolTip("List the active ships that are short of fuel, and tankers to fill them")
        self.clear_action = action(self, "Clear", self._clear)
        self.fill_all = QSpinBox(maximum=100, singleStep=5, suffix="%")
        self.fill_all.setValue(100)
        self.fill_all.setAccessibleName("Fill all to")
        self.headline = label(bold=True, wrap=True)
        self.notice = Notice()
        self.stop_button = QPushButton("Stop and keep the best")
        self.apply_button = QPushButton("Apply plan")
        self.play_button = QPushButton("Play at the table")
        self.play_button.setToolTip("Step through it turn by turn, with damage and breakaways")
        self.chart = PlanChart()
        self.table = PlanTable("The plan appears here.")
        self._lay_out()

        for parties, other in ((self.tankers, self.recipients), (self.recipients, self.tankers)):
            parties.changed.connect(self._replan)
            parties.add_wanted.connect(partial(self._add_selected, parties, other))
        self.fill_all.valueChanged.connect(self.recipients.set_all)
        self._settle.timeout.connect(self._start_planning)
        self.job.progressed.connect(self.headline.setText)
        self.job.done.connect(self._show_plan)
        self.job.failed.connect(partial(self._show_no_plan, "No plan."))
        self.stop_button.clicked.connect(self.job.stop)
        self.apply_button.clicked.connect(self._apply)
        self.play_button.clicked.connect(self._play)
        desk.opened.connect(self._clear)
        desk.closing.connect(self._settle.stop)
        desk.closing.connect(self.job.shut_down)

    def refresh(self, change: Change) -> None:
        if change.everything:
            self._drop_strangers()
        if change.everything or not change.ships.isdisjoint((*self.tankers.figures, *self.recipients.figures)):
            self._replan()

    def refresh_selection(self) -> None:
        for parties in (self.tankers, self.recipients):
            parties.add_action.setEnabled(bool(self.desk.selection))

    def plan_for_selection(self) -> None:
        """The selected ships with pumps give, and the others take. Tankers are found if none is selected."""
        self._choose(*refuelling.suggestion(self.desk.snapshot, self.desk.side_id, self.desk.selection))

    def current_plan(self) -> TransferPlan | None:
        """The plan, unless the ships have changed while this panel was out of sight."""
        with suppress(UserError):
            if self.plan and refuelling.replenishment(self.desk.snapshot, self._choice()) == self.plan.replay.request:
                return self.plan
        return None

    def _lay_out(self) -> None:
        tools = row(button(self.suggest_action), button(self.clear_action), 1, label("Fill all to"), self.fill_all)
        self._chart_area = QScrollArea(widgetResizable=True)
        self._chart_area.setWidget(holder(column((self.chart, 1), 0)))
        self._chart_area.setBackgroundRole(QPalette.ColorRole.Base)
        self._chart_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        lists = holder(column(tools, (self.tankers, 2), (self.recipients, 4)))
        buttons = row(1, self.stop_button, self.play_button, self.apply_button)
        results = holder(column(buttons, self.headline, self.notice, (self._chart_area, 1)))
        top = splitter(Qt.Orientation.Horizontal, (lists, 45), (results, 55))
        self.setLayout(column(splitter(Qt.Orientation.Vertical, (top, 64), (self.table, 36)), margin=8))

    def _name(self, ship_id: int) -> Cell:
        name, reason = self.desk.snapshot.ships[ship_id].name, self._left_out.get(ship_id, "")
        return Cell(f"{name} (left out)" if reason else name, reason, alarm=bool(reason))

    def _tanker_row(self, ship_id: int, reserve_fp: int) -> Row:
        snapshot = self.desk.snapshot
        ship = as_played(snapshot, ship_id)
        fuel_fp, fuel = snapshot.fuel_fp(ship), snapshot.design_of(ship).bill.fuel
        jump = (
            f" A jump of {fuel.range_ly} LY burns {figure(fuel.burn_fp_per_ly * fuel.range_ly)} FP."
            if fuel.range_ly
            else ""
        )
        spare = Cell(
            figure(max(fuel_fp - reserve_fp, Fraction(0))),
            f"{figure(fuel_fp)} FP, less a reserve of {reserve_fp:,}.{jump}",
        )
        return self._name(ship_id), figure(fuel_fp), str(reserve_fp), str(working_pumps(snapshot, ship)), spare

    def _recipient_row(self, ship_id: int, percent: int) -> Row:
        snapshot = self.desk.snapshot
        ship = as_played(snapshot, ship_id)
        fuel, capacity = figure(snapshot.fuel_fp(ship)), figure(snapshot.capacity_fp(ship))
        need = Cell(figure(need_fp(snapshot, ship, percent)), f"{percent}% of {capacity} FP, less the {fuel} aboard")
        return self._name(ship_id), f"{fuel}/{capacity}", f"{percent}%", need

    def _add_selected(self, parties: Parties, other: Parties) -> None:
        snapshot, chosen = self.desk.snapshot, self.desk.selection
        with self.notice.catching():
            if parties is self.tankers:
                chosen = tuple(ship_id for ship_id in chosen if working_pumps(snapshot, as_played(snapshot, ship_id)))
                if not chosen:
                    raise UserError(
                        "Only a ship with a working pump can give fuel, and none of those selected has one."
                    )
            elif len(chosen) > 1:  # Selecting a whole group should not turn its tankers into recipients.
                chosen = tuple(ship_id for ship_id in chosen if ship_id not in other.figures)
            if len(parties.figures.keys() | set(chosen)) > MOST_RECIPIENTS:
                raise UserError(f"Each list can hold at most {MOST_RECIPIENTS} ships.")
            other.keep_only(lambda ship_id: ship_id not in chosen)
            parties.add(chosen)

    def _suggest(self) -> None:
        self._choose(*refuelling.suggestion(self.desk.snapshot, self.desk.side_id, list(self.tankers.figures)))
        if not self.recipients.figures:
            self.notice.say("No active ship is short of fuel. To set a ship’s fuel, select it and choose Edit.")

    def _choose(self, tanker_ids: Iterable[int], recipient_ids: Iterable[int]) -> None:
        self._clear()
        self.tankers.add(tanker_ids)
        self.recipients.add(recipient_ids)

    def _clear(self) -> None:
        self.tankers.figures, self.recipients.figures = {}, {}
        self._replan()

    def _drop_strangers(self) -> None:
        ships, side_id = self.desk.snapshot.ships, self.desk.side_id
        for parties in (self.tankers, self.recipients):
            parties.keep_only(lambda each: each in ships and side_id in (None, ships[each].side_id))

    def _choice(self) -> Choice:
        return Choice(
            {each: Fraction(reserve) for each, reserve in self.tankers.figures.items()}, self.recipients.figures
        )

    def _replan(self) -> None:
        snapshot = self.desk.snapshot
        for parties in (self.tankers, self.recipients):
            parties.figures = {each: value for each, value in parties.figures.items() if each in snapshot.ships}
        self._left_out = refuelling.left_out(snapshot, self._choice())
        self.tankers.refresh()
        self.recipients.refresh()
        try:
            request = refuelling.replenishment(snapshot, self._choice())
        except UserError as error:
            self._show_no_plan("No plan.", str(error))
            return
        if not request.tankers or not request.recipients:
            wanted = " and ".join(
                name for name, some in (("tankers", request.tankers), ("recipients", request.recipients)) if not some
            )
            self._show_no_plan(f"Add {wanted} from the roster, or choose Suggest.")
        elif request != self._request:
            self._request, self.plan = request, None
            self.job.drop()
            self._allow_use(False)
            self.headline.setText("Planning…")
            self._settle.start()
        elif self.plan:
            self._show_plan(self.plan)

    def _start_planning(self) -> None:
        if self._request:
            self.job.start(partial(plan_transfers, self._request), PROOF_SECONDS)
            self.stop_button.show()

    def _show_no_plan(self, headline: str, trouble: str = "") -> None:
        self._settle.stop()
        self.job.drop()
        self._request = self.plan = None
        self.headline.setText(headline)
        if trouble:
            self.notice.complain(trouble)
        else:
            self.notice.say(_first_few(self._left_out.values(), " "), caution_colour)
        self.stop_button.hide()
        self._allow_use(False)
        self.chart.hide()
        self.table.show_rows((), ())

    def _show_plan(self, plan: TransferPlan) -> None:
        self.plan, replay = plan, plan.replay
        self.stop_button.hide()
        self._allow_use(bool(replay.transfers))
        shortfalls = [f"{recipient.name} by {figure(gap_fp)} FP" for recipient, gap_fp in replay.shortfalls_fp()]
        if replay.transfers:
            passed = figure(sum(transfer.fuel_fp for transfer in replay.transfers))
            verdict = "Proven best." if plan.proven else "The best found in the time allowed, not proven best."
            self.headline.setText(
                f"{passed} FP in {counted(replay.turns, 'turn')},"
                f" with {counted(replay.ship_turns, 'ship-turn')} alongside. {verdict}"
            )
        else:
            self.headline.setText(
                "The tankers have nothing to spare." if shortfalls else "Every recipient has the fuel that it needs."
            )
        short = f"Left short: {_first_few(shortfalls, ', ')}." if shortfalls else ""
        remarks = (short, _first_few(self._left_out.values(), " "), self._sides_warning())
        self.notice.say(" ".join(filter(None, remarks)), caution_colour)
        self.notice.setToolTip(tooltip("\n".join([*shortfalls, *self._left_out.values()])))
        self.chart.setVisible(bool(replay.transfers))
        self.chart.show_plan(replay)
        self.table.show_plan(replay)

    def _allow_use(self, allowed: bool) -> None:
        self.apply_button.setEnabled(allowed)
        self.play_button.setEnabled(allowed)

    def _sides_warning(self) -> str:
        ships = self.desk.snapshot.ships
        sides = {ships[ship_id].side_id for ship_id in (*self.tankers.figures, *self.recipients.figures)}
        return "These ships are not all on one side." if len(sides) > 1 else ""

    def _apply(self) -> None:
        if self.plan:
            with self.notice.catching():
                self.desk.apply(apply_transfers, self._choice(), self.plan.replay)

    def _play(self) -> None:
        if self.plan:
            with self.notice.catching():
                self.desk.apply(start_transfer, self._choice(), self.plan.replay)
                self.run_started.emit()


def _first_few(texts: Iterable[str], separator: str) -> str:
    listed = list(texts)
    more = f" (point here for {len(listed) - _MOST_NAMED} more)" if len(listed) > _MOST_NAMED else ""
    return separator.join(listed[:_MOST_NAMED]) + more
