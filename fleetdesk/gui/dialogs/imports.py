"""A look at what an import would do, before it does it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from fleetdesk.campaign.operations.designs import import_designs, plan_import
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.text import label
from fleetdesk.gui.widgets.controls import column, holder
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.gui.widgets.table import Cell, Row, Table
from fleetdesk.rules.figures import counted
from fleetdesk.rules.ships.design import Design
from fleetdesk.rules.ships.ft2 import price


class ImportDialog(Dialog):
    def __init__(self, desk: Desk, parent: QWidget, designs: Sequence[Design]) -> None:
        self._desk, self._designs = desk, designs
        self._arrivals = plan_import(desk.snapshot, designs)
        new = sum(arrival.outcome != "already here" for arrival in self._arrivals)
        self.summary = label(f"{counted(new, 'design')} to add, and {len(designs) - new:,} already here.")
        self.table = Table()
        self.table.show_lazily(("Design", ">Points", "Outcome"), len(designs), self._row)
        self.table.size_columns("System Defence Cruiser Mk 2", "0,000", None)
        super().__init__(parent, holder(column(self.summary, self.table)), "Import")
        self.setWindowTitle("Import")
        self.ok_button.setEnabled(new > 0)
        self.resize(700, 380)

    def submit(self) -> None:
        self._desk.apply(import_designs, self._designs)

    def _row(self, place: int) -> Row:
        arrival = self._arrivals[place]
        bill = price(arrival.design, self._desk.snapshot.rules)
        broken = f"; breaks {counted(len(bill.problems), 'rule')}" if bill.problems else ""
        outcome = Cell(arrival.description + broken, "\n".join(bill.problems), alarm=bool(broken))
        return arrival.given_name, f"{bill.points:,}", outcome
