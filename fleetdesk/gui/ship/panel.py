"""One ship as it stands: its diagram to mark damage on, its faults, and the ways to put them right."""

from collections.abc import Sequence
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedLayout

from fleetdesk.campaign.game import as_played, piece_in_play
from fleetdesk.campaign.operations import condition
from fleetdesk.campaign.snapshot import Change, Snapshot
from fleetdesk.campaign.status import ship_status
from fleetdesk.gui.desk import Desk, Panel
from fleetdesk.gui.ship.dialogs import ConvertDialog, FaultDialog, RepairDialog, refits_ahead
from fleetdesk.gui.text import label
from fleetdesk.gui.theme import STATE_COLOURS, caution_colour
from fleetdesk.gui.timeline import wording
from fleetdesk.gui.widgets.controls import action, button, column, holder, row, spin_box
from fleetdesk.gui.widgets.diagram_view import DiagramView
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.readings import Readings
from fleetdesk.gui.widgets.table import Cell, Row, Table
from fleetdesk.rules.dockyard import repair
from fleetdesk.rules.dockyard.clock import TRAINING_WEEKS
from fleetdesk.rules.dockyard.missed import missed_from
from fleetdesk.rules.figures import Reading, figure
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.ships import condition as state_of
from fleetdesk.rules.ships.condition import System
from fleetdesk.rules.weeks import week_text
from fleetdesk.sheets.diagram import Condition, Diagram, next_to_mark

_MOST_VISITS = 12
_IN_A_GAME = "It is in a game, which holds new damage until it is finished under Game night."


class ShipPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.title = label(bold=True)
        self.standing, self.notice = Notice(keeps_place=True), Notice()
        self.diagram = DiagramView(markable=True)
        self.diagram.setCursor(Qt.CursorShape.PointingHandCursor)
        self.readings = Readings(columns=4)
        self.faults = Table("Every system works.")
        self.ranges = Table("No weapons with range bands.")
        self.visits = Table("No visits ahead.")
        self.hull_damage = spin_box("Hull boxes lost", 0, 0, 0)
        self.hull_damage.setKeyboardTracking(False)
        self.repair_action = action(self, "Repair…", lambda: RepairDialog(desk, self, self._on_the_books).open())
        self.train_action = action(self, "Train", self._train)
        self.train_action.setToolTip(f"{TRAINING_WEEKS} weeks, from when it is next free. They cure an untrained crew.")
        self.convert_action = action(self, "Convert…", lambda: ConvertDialog(desk, self, self._ship).open())
        self.add_fault_action = action(self, "Add fault…", lambda: FaultDialog(desk, self, self._ship).open())
        self.clear_fault_action = action(self.faults, "Clear fault", self._clear_fault, "Del", local=True)
        self._lay_out()
        self.diagram.symbol_clicked.connect(self._mark_system)
        self.diagram.hull_clicked.connect(lambda box: self._set_hull_damage(box + (box >= self._ship.hull_damage)))
        self.diagram.armour_clicked.connect(self._mark_armour)
        self.hull_damage.valueChanged.connect(self._set_hull_damage)
        self.faults.selectionModel().selectionChanged.connect(self._enable_clearing)

    def refresh(self, change: Change) -> None:
        if change.everything or change.designs or change.groups or not change.ships.isdisjoint(self.desk.selection):
            self.refresh_selection()

    def refresh_selection(self) -> None:
        ship, snapshot = self.desk.selected_ship, self.desk.snapshot
        self._pages.setCurrentIndex(0 if ship is None else 1)
        if ship is None:
            return
        ship = self._ship
        stored, status = snapshot.design_of(ship), ship_status(snapshot, ship, snapshot.week)
        back = f"back in {week_text(status.back_in_week)}" if status.back_in_week else ""
        place = f"at {status.location}" if status.location else ""
        self.title.setText(f"{ship.name}, {stored.name}")
        self.standing.say(", ".join(filter(None, (status.state.label, status.remark, back, status.group, place))))
        self.notice.say(_IN_A_GAME if piece_in_play(snapshot, ship.id) else "", caution_colour)
        self.diagram.show_diagram(Diagram(stored, Condition.of(ship, status.fuel_fp)))
        self.readings.show_readings(*_readings(snapshot, ship))
        self._show_tables(snapshot, ship)
        in_service = ship.commissioned <= snapshot.week < ship.service_end
        self.hull_damage.blockSignals(True)
        self.hull_damage.setMaximum(stored.bill.hull_boxes)
        self.hull_damage.setValue(ship.hull_damage)
        self.hull_damage.blockSignals(False)
        for control in (self.hull_damage, self.train_action, self.add_fault_action):
            control.setEnabled(in_service)
        self.repair_action.setEnabled(in_service and repair.needs_repair(self._on_the_books))
        self.convert_action.setEnabled(convertible := bool(refits_ahead(ship, snapshot.week)))
        self.convert_action.setToolTip(
            "Have a refit turn it into another design"
            if convertible
            else "It has no refit ahead. Add one in the Timeline."
        )

    @property
    def _ship(self) -> Ship:
        return as_played(self.desk.snapshot, self.desk.selection[0])

    @property
    def _on_the_books(self) -> Ship:
        return self.desk.snapshot.ship(self.desk.selection[0])

    def _lay_out(self) -> None:
        advice, nothing = Notice(keeps_place=True), Notice(keeps_place=True)
        advice.say("Click a system or a box to mark or clear battle damage.")
        nothing.say("Select one ship in the roster to see its condition.")
        nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        tools = map(
            button,
            (
                self.repair_action,
                self.train_action,
                self.convert_action,
                action(self, "Save diagram…", self.diagram.save_picture),
            ),
        )
        rulings = map(button, (self.add_fault_action, self.clear_fault_action))
        details = column(
            self.readings,
            (self.faults, 3),
            row(*rulings, 1, label("Hull boxes lost"), self.hull_damage),
            (self.ranges, 2),
            (self.visits, 3),
        )
        body = column(
            row(column(self.title, self.standing, spacing=0), *tools),
            self.notice,
            (row((column((self.diagram, 1), advice), 1), (details, 1), spacing=10), 1),
            margin=8,
        )
        self._pages = QStackedLayout(self)
        for page in (nothing, holder(body)):
            self._pages.addWidget(page)

    def _show_tables(self, snapshot: Snapshot, ship: Ship) -> None:
        stored = snapshot.design_of(ship)
        texts = state_of.possible_faults(stored) | {repair.PART_MENDED: "Main drive needs one more repair"}
        self.faults.show_rows(("Fault",), [[Cell(texts[fault], alarm=True)] for fault in ship.faults])
        self.faults.size_columns(None)
        self._enable_clearing()
        whole = state_of.weapon_ranges(stored.design, ())
        bands = [
            (name, Cell(" / ".join(f"{figure(end)}″" for end in ends), alarm=ends != whole[name]))
            for name, ends in state_of.weapon_ranges(stored.design, ship.faults).items()
        ]
        self.ranges.show_rows(("Weapon", ">Range bands"), bands)
        self.ranges.fit_columns()
        self.visits.show_rows(("Ahead", "From", "Note"), _visits(snapshot, ship))
        self.visits.size_columns("MaintenanceMMM", "2183-W00 ", None)

    def _enable_clearing(self) -> None:
        self.clear_fault_action.setEnabled(len(self.faults.selected_rows()) == 1)

    def _mark_system(self, systems: Sequence[System]) -> None:
        with self.notice.catching():
            self.desk.apply(condition.mark_system, self._ship.id, next_to_mark(systems, self._ship.faults).id)

    def _set_hull_damage(self, boxes: int) -> None:
        with self.notice.catching():
            self.desk.apply(condition.set_hull_damage, self._ship.id, boxes)

    def _mark_armour(self, box: int) -> None:
        with self.notice.catching():
            self.desk.apply(condition.set_armour_damage, self._ship.id, box + (box >= self._ship.armour_damage))

    def _clear_fault(self) -> None:
        [place] = self.faults.selected_rows()
        with self.notice.catching():
            self.desk.apply(condition.set_fault, self._ship.id, self._ship.faults[place], False)

    def _train(self) -> None:
        with self.notice.catching():
            self.desk.apply(condition.send_for_training, [self._ship.id])


def _readings(snapshot: Snapshot, ship: Ship) -> tuple[list[Reading], list[str]]:
    """The readings, and the labels of those that are below the design's."""
    stored = snapshot.design_of(ship)
    design, boxes = stored.design, stored.bill.hull_boxes
    figures = {
        "Thrust": (state_of.thrust_left(design, ship.faults), design.thrust),
        "Hull": (boxes - ship.hull_damage, boxes),
        "Screens": (state_of.screen_level(design, ship.faults), state_of.screen_level(design, ())),
    }
    readings = [
        Reading(name, f"{left:,} of {whole:,}", "As it stands, and as built") for name, (left, whole) in figures.items()
    ]
    fuel = Reading("Fuel", f"{figure(snapshot.fuel_fp(ship))} FP", f"It holds {figure(snapshot.capacity_fp(ship))} FP.")
    return [*readings, fuel], [name for name, (left, whole) in figures.items() if left < whole]


def _visits(snapshot: Snapshot, ship: Ship) -> list[Row]:
    rows: list[Row] = []
    ahead = (
        each
        for each in ship.absences
        if each.start < ship.service_end and (each.end > snapshot.week or missed_from(each, snapshot.calendar))
    )
    for absence in islice(ahead, _MOST_VISITS):
        tip, warnings = wording.details(snapshot, ship, absence), wording.warnings(snapshot, ship, absence)
        note = Cell(" ".join(warnings or wording.conversion(snapshot, ship, absence)), tip, alarm=bool(warnings))
        weeks = week_text(absence.start) if absence.happens else "Cancelled"
        rows.append((Cell(absence.kind.label, tip, swatch=STATE_COLOURS[absence.kind]), Cell(weeks, tip), note))
    return rows
