"""A look at what an import would do, before it does it."""

from fractions import Fraction

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from fleetdesk.campaign.operations.designs import Arrival
from fleetdesk.campaign.operations.imports import Imported, Incoming, import_all
from fleetdesk.campaign.snapshot import Snapshot, named
from fleetdesk.campaign.status import ship_status
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.dialogs.choices import side_choices
from fleetdesk.gui.text import label
from fleetdesk.gui.widgets.controls import column, holder, offer, row
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.gui.widgets.table import Cell, Row, Table
from fleetdesk.rules.figures import counted, figure
from fleetdesk.rules.routes.star_map import GRAINS_A_LY, StarSystem
from fleetdesk.rules.weeks import week_text

_SHIP_COLUMNS = {
    "Ship": None,
    "Design": "Torpedo Destroyer",
    "Side": "Frontier Fleet",
    "Group": "Second Squadron",
    "Location": "Tau Ceti",
    "Commissioned": "",
    "State": "Maintenance",
    ">Fuel": "000.0",
}


class ImportDialog(Dialog):
    """Making one raises `UserError` if the files cannot be imported."""

    def __init__(self, desk: Desk, parent: QWidget, incoming: Incoming) -> None:
        self._desk, self._incoming = desk, incoming
        self.summary, self.notes = label(bold=True), Table()
        self.designs, self.ships, self.systems = Table(), Table(), Table()
        self.side = QComboBox()
        offer(self.side, side_choices(desk.snapshot), desk.side_id)
        self.roll_ages = QCheckBox("Roll an age for each ship that has none")
        self.designs_only = QCheckBox("Designs only, with no ships")
        rehearsal = self._rehearse()
        sides = holder(row(label("Ships that name no side join"), self.side))
        options = row(sides, self.roll_ages, self.designs_only, 1, spacing=16)
        body = column(self.summary, (self.designs, 2), (self.ships, 2), (self.systems, 2), (self.notes, 1), options)
        super().__init__(parent, holder(body), "Import")
        self.setWindowTitle("Import")
        sides.setVisible(self.side.count() > 1 and not all(each.side for each in incoming.roster))
        self.roll_ages.setVisible(not all(each.has_age for each in incoming.roster))
        self.designs.setVisible(bool(incoming.designs))
        self.ships.setVisible(bool(incoming.roster))
        self.systems.setVisible(bool(incoming.systems))
        self._show(*rehearsal)
        self.designs_only.setVisible(bool(incoming.designs and incoming.roster))
        self.designs_only.toggled.connect(self._preview)
        self.side.activated.connect(self._preview)
        self.roll_ages.toggled.connect(self._preview)
        self.resize(900, 560)

    def submit(self) -> None:
        self._desk.apply(import_all, self._chosen(), self.side.currentData(), roll_ages=self.roll_ages.isChecked())

    def _chosen(self) -> Incoming:
        return replace(self._incoming, roster=()) if self.designs_only.isChecked() else self._incoming

    def _rehearse(self) -> tuple[Imported, Snapshot]:
        side_id, roll_ages = self.side.currentData(), self.roll_ages.isChecked()
        return self._desk.campaign.rehearse(import_all, self._chosen(), side_id, roll_ages=roll_ages)

    def _preview(self) -> None:
        with self.notice.catching():
            self._show(*self._rehearse())

    def _show(self, imported: Imported, after: Snapshot) -> None:
        arrivals, ship_ids = imported.arrivals, imported.ship_ids
        known = sum(arrival.outcome == "already here" for arrival in arrivals)
        self.summary.setText(
            f"To import: {imported.additions or 'nothing'}."
            + (f" Already here: {counted(known, 'design')}." if known else "")
        )
        self.ok_button.setEnabled(bool(imported.additions))
        self.notes.show_rows(("Notes",), [[note] for note in imported.notes])
        self.notes.size_columns(None)
        self.notes.setVisible(bool(imported.notes))
        self.designs.show_lazily(
            ("Design", ">Points", "Outcome"), len(arrivals), lambda at: _design(after, arrivals[at])
        )
        self.designs.size_columns("System Defence Cruiser Mk 2", "0,000", None)
        self.ships.show_lazily(list(_SHIP_COLUMNS), len(ship_ids), lambda at: _ship(after, ship_ids[at]))
        self.ships.size_columns(*_SHIP_COLUMNS.values())
        self.systems.show_lazily(
            ("System", "Place", "Fuel", "Outcome"), len(imported.systems), lambda at: _system(*imported.systems[at])
        )
        self.systems.size_columns(None, "−000.00, −000.00, −000.00", "gas giant, ocean, depot", "already here")


def _design(snapshot: Snapshot, arrival: Arrival) -> Row:
    bill = named(snapshot.designs.values(), arrival.design.name, "design").bill
    broken = f"; breaks {counted(len(bill.problems), 'rule')}" if bill.problems else ""
    outcome = Cell(arrival.description + broken, "\n".join(bill.problems), alarm=bool(broken))
    return arrival.given_name, f"{bill.points:,}", outcome


def _ship(snapshot: Snapshot, ship_id: int) -> Row:
    ship = snapshot.ships[ship_id]
    status, week = (
        ship_status(snapshot, ship, snapshot.week),
        "" if ship.by_percentage else week_text(ship.commissioned),
    )
    return (
        ship.name,
        status.design,
        status.side,
        status.group,
        status.location,
        week,
        status.state.label,
        figure(status.fuel_fp),
    )


def _system(system: StarSystem, outcome: str) -> Row:
    coordinates = ", ".join(figure(Fraction(each, GRAINS_A_LY), 3) for each in (system.x, system.y, system.z))
    place = f"hex {system.hex_number}" if system.is_hex else coordinates
    return system.name + (" (avoid)" if system.avoid else ""), place, system.sources.label, outcome
