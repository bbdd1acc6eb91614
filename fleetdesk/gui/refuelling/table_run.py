"""At the table: a transfer or a skimming run, one turn at a time."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLabel, QPushButton, QWidget

from fleetdesk.campaign.game import as_played
from fleetdesk.campaign.operations import table
from fleetdesk.campaign.snapshot import Change, Snapshot
from fleetdesk.gui.desk import Desk, Panel
from fleetdesk.gui.text import label
from fleetdesk.gui.theme import FUEL_COLOUR, good_colour
from fleetdesk.gui.widgets.controls import action, button, column, holder, offer, row, spin_box
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.table import Cell, Row, Table
from fleetdesk.rules.breakaway import breakaway_odds
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import counted, figure
from fleetdesk.rules.routes.star_map import WILD, Source
from fleetdesk.rules.skimming import Skim
from fleetdesk.rules.table_run import Phase, Station, TableRun

_COLUMNS = {
    "Ship": None,
    "This turn": "Waiting: another course, another",
    ">Fuel": "000.0/000",
    ">Slush": "000.0",
    ">Hull": "00/00",
    "Screens": "Down",
    ">Course": "",
    ">Speed": "",
    ">Range": "",
}
_EMPTY = (
    "Nothing is being played.\nPlan a transfer under Alongside and choose Play at the table, or start a skimming run."
)


class TableRunPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._ship_ids: list[int] = []
        self.headline, self.notice = label(bold=True), Notice()
        self.next_button = QPushButton("Next turn")
        self.skim_action = action(self, "Start a skimming run…", lambda: SkimDialog(desk, self).open())
        self.end_action = action(self, "End the run", partial(self._do, table.put_away))
        self.table = Table(_EMPTY, lines=2)
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.chosen = label(bold=True)
        self.course, self.speed = spin_box("Course", 1, 12, 12), spin_box("Speed", 0, 99, 0)
        self.course.setWrapping(True)
        self.range = QDoubleSpinBox(maximum=999, decimals=1, singleStep=0.5, suffix="″")
        self.range.setAccessibleName("Range to the tanker")
        self.hits = spin_box("Damage rolled", 1, 999, 1)
        self.hits_button, self.breakaway_button = QPushButton("Take hull damage"), QPushButton("Emergency breakaway")
        self.hits_note, self.odds = Notice(keeps_place=True), Notice(keeps_place=True)
        self._lay_out()
        self.next_button.clicked.connect(lambda: self._do(table.next_turn))
        self.hits_button.clicked.connect(lambda: self._do(table.take_hits, self._ship_id, self.hits.value()))
        self.breakaway_button.clicked.connect(self._break_away)
        for field in (self.course, self.speed, self.range):
            field.setKeyboardTracking(False)
            field.valueChanged.connect(self._move)
        self.table.selectionModel().selectionChanged.connect(self._show_controls)

    @property
    def run(self) -> TableRun | None:
        return table.current_run(self.desk.snapshot)

    def refresh(self, change: Change) -> None:
        snapshot, run = self.desk.snapshot, self.run
        self.notice.say("")
        self._ship_ids = [each for each in run.ship_ids if each in snapshot.ships] if run else []
        self.table.show_rows(list(_COLUMNS), [_row(snapshot, run, each) for each in self._ship_ids] if run else [])
        self.table.size_columns(*_COLUMNS.values())
        if self._ship_ids and not self.table.selected_rows():
            self.table.selectRow(0)
        self.headline.setText(_headline(run))
        self.next_button.setText("Begin" if run and not run.turn else "Next turn")
        self.next_button.setEnabled(run is not None and not run.is_over)
        self.end_action.setEnabled(run is not None)
        self.skim_action.setEnabled(run is None or run.is_over)
        self._show_controls()

    @property
    def _ship_id(self) -> int:
        return self._ship_ids[self.table.selected_rows()[0]]

    def _lay_out(self) -> None:
        self._station = holder(
            row(label("Course"), self.course, label("Speed"), self.speed, label("Range"), self.range)
        )
        self._breakaway = holder(row(self.breakaway_button, (self.odds, 1)))
        hits = row(self.hits, self.hits_button, (self.hits_note, 1))
        self._controls = holder(column(row(self.chosen, 1, self._station), hits, self._breakaway))
        top = row(self.headline, 1, button(self.skim_action), button(self.end_action), self.next_button)
        self.setLayout(column(top, self.notice, (self.table, 1), self._controls, margin=8))

    def _show_controls(self) -> None:
        run = self.run
        self._controls.setVisible(run is not None and bool(self.table.selected_rows()))
        if run is None or not self.table.selected_rows():
            return
        ship_id = self._ship_id
        station, pumps = (
            run.station(ship_id),
            sum(each.pumps for each in run.hoses if each.is_connected and each.involves(ship_id)),
        )
        self.chosen.setText(self.desk.snapshot.ships[ship_id].name)
        with QSignalBlocker(self.course), QSignalBlocker(self.speed), QSignalBlocker(self.range):
            self.course.setValue(station.course)
            self.speed.setValue(station.speed)
            self.range.setValue(station.range_inches)
        self.range.setEnabled(ship_id not in run.reserves_fp)
        for widget in (self._station, self._breakaway):
            widget.setVisible(run.skim is None)
        self.breakaway_button.setEnabled(pumps > 0)
        self.odds.say(breakaway_odds(pumps).summary if pumps else "It is not connected.")
        self.hits_note.say("Enter it as rolled. It is doubled, as the ship is connected." if pumps else "")

    def _move(self) -> None:
        self._do(table.set_station, self._ship_id, Station(self.course.value(), self.speed.value(), self.range.value()))

    def _break_away(self) -> None:
        with self.notice.catching():
            self.notice.say(" ".join(self.desk.apply(table.break_away, self._ship_id)), good_colour)

    def _do(self, operation: Callable[..., object], *arguments: object) -> None:
        with self.notice.catching():
            self.desk.apply(operation, *arguments)


def _headline(run: TableRun | None) -> str:
    if run is None:
        return ""
    if run.is_over:
        return "The run is over."
    if run.skim:
        return f"Turn {run.turn} of {run.skim.turns}"
    return f"Turn {run.turn}" if run.turn else "Set each ship’s course, speed and range, then begin."


def _row(snapshot: Snapshot, run: TableRun, ship_id: int) -> Row:
    ship, station = as_played(snapshot, ship_id), run.station(ship_id)
    stored, fuel_fp, capacity_fp = snapshot.design_of(ship), snapshot.fuel_fp(ship), snapshot.capacity_fp(ship)
    doing = _skimming(run.skim, run.turn) if run.skim else _alongside(snapshot, run, ship_id)
    if (state := ship.state_at(snapshot.week)) is not State.ACTIVE:
        doing = Cell(state.label, alarm=True)
    boxes, connected, gives = stored.bill.hull_boxes, run.is_connected(ship_id), ship_id in run.reserves_fp
    place = (str(station.course), str(station.speed), "" if gives else f"{station.range_inches:g}″")
    return (
        Cell(ship.name, note=stored.name, bold=gives),
        doing,
        Cell(f"{figure(fuel_fp)}/{figure(capacity_fp)}", gauge=float(fuel_fp / capacity_fp)),
        figure(run.skim.slush_fp(run.turn - 1)) if run.skim else "",
        Cell(f"{boxes - ship.hull_damage}/{boxes}", alarm=ship.hull_damage > 0),
        Cell("Down", "And hull damage is doubled.", alarm=True) if connected else "",
        *(("", "", "") if run.skim else place),
    )


def _alongside(snapshot: Snapshot, run: TableRun, ship_id: int) -> Cell:
    own = [hose for hose in run.hoses if hose.involves(ship_id)]
    if ship_id in run.reserves_fp:
        connected = [hose for hose in own if hose.is_connected]
        note = f"{figure(sum((hose.passed_fp for hose in own), Fraction(0)))} FP given"
        return Cell(
            f"{len(connected)} alongside, on {counted(sum(each.pumps for each in connected), 'pump')}", note=note
        )
    hose = next((each for each in own if each.is_connected), None) or next(
        (each for each in own if not each.is_over), own[-1]
    )
    fault = "" if hose.is_over else run.mismatch(hose)
    tanker = snapshot.ships[hose.tanker_id].name if hose.tanker_id in snapshot.ships else "its tanker"
    share = f"{figure(hose.passed_fp)} of {figure(hose.passed_fp + hose.left_fp)} FP"
    note = f"{share} from {tanker}, {counted(hose.pumps, 'pump')}"
    text = hose.phase.capitalize() + (f": {fault}" if fault else "")
    return Cell(
        text, note=note, alarm=bool(fault) or hose.phase is Phase.BROKEN, shade=FUEL_COLOUR if hose.is_connected else ""
    )


def _skimming(skim: Skim, turn: int) -> Cell:
    if turn > skim.turns:
        return Cell("Done", note=f"{figure(skim.total_fp)} FP refined")
    gain_fp = skim.refined_fp(turn) - skim.refined_fp(turn - 1)
    refining = f"Refining {figure(gain_fp)} FP" if gain_fp else ""
    trips, into_trip = divmod(turn - 1, skim.trip_turns)
    if trips >= skim.loads:
        return Cell(refining)
    task = f"Shuttle trip {trips + 1} of {skim.loads}" if skim.by_shuttle else f"Skimming the {skim.source.label}"
    return Cell(f"{task}, turn {into_trip + 1} of {skim.trip_turns}", note=refining)


class SkimDialog(Dialog):
    ship: QComboBox
    source: QComboBox
    about: QLabel

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, "skim", "Start")
        self._desk, snapshot = desk, desk.snapshot
        low = (each for each in snapshot.ships_of(desk.side_id) if each.fuel_fp is not None)
        ships = [each for each in low if each.state_at(snapshot.week) is State.ACTIVE]
        offer(self.ship, ((each.name, each.id) for each in ships), next(iter(desk.selection), None))
        self.about.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.ship.currentIndexChanged.connect(self._offer_sources)
        self.source.currentIndexChanged.connect(self._describe)
        self._offer_sources()

    def _offer_sources(self) -> None:
        snapshot = self._desk.snapshot
        here = self.ship.count() and snapshot.star_map.find(snapshot.ship(self.ship.currentData()).location)
        nearest = next((each.value for each in WILD if here and each in here.sources), None)
        offer(self.source, ((each.label.capitalize(), each.value) for each in WILD), nearest)
        self._describe()

    def submit(self) -> None:
        self._desk.apply(table.start_skimming, self.ship.currentData(), Source(self.source.currentData()))

    def _describe(self) -> None:
        try:
            if not self.ship.count():
                raise UserError("No active ship is short of fuel.")
            skim = table.planned_skim(self._desk.snapshot, self.ship.currentData(), Source(self.source.currentData()))
        except UserError as error:
            self.about.setText(str(error))
            self.ok_button.setEnabled(False)
            return
        how = f"in {counted(skim.loads, 'shuttle trip')}" if skim.by_shuttle else "skimming for itself"
        self.about.setText(f"{figure(skim.total_fp)} FP {how}: {counted(skim.turns, 'turn')} with refining.")
        self.ok_button.setEnabled(True)
