"""The campaign's sides, and each one's berths."""

from itertools import pairwise
from typing import NamedTuple

from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from fleetdesk.campaign.operations.settings import SideEntry, set_sides
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.widgets.controls import action, button, column, holder, keep_unit_in_number, row
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.rules.limits import MOST_NAME_LETTERS, MOST_SHIPS

_UNLIMITED = -1


class BerthsSpinBox(QSpinBox):
    def __init__(self, berths: int | None) -> None:
        super().__init__(minimum=_UNLIMITED, maximum=MOST_SHIPS, suffix=" berths")
        self.setSpecialValueText("Unlimited berths")
        self.setAccessibleName("Berths")
        self.set_berths(berths)
        keep_unit_in_number(self)

    def berths(self) -> int | None:
        return None if self.value() == _UNLIMITED else self.value()

    def set_berths(self, berths: int | None) -> None:
        self.setValue(_UNLIMITED if berths is None else berths)


class _Line(NamedTuple):
    widget: QWidget
    name: QLineEdit
    berths: BerthsSpinBox
    side_id: int | None


class SidesTable(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.lines: list[_Line] = []
        self._stack = column(spacing=4)
        self.add_button = button(action(self, "Add a side", self._add_blank, icon_name="add"))
        self.setLayout(column(self._stack, row(self.add_button, 1), 1))

    def add(self, entry: SideEntry) -> None:
        name = QLineEdit(entry.name, maxLength=MOST_NAME_LETTERS, placeholderText="The side’s name")
        berths = BerthsSpinBox(entry.berths)
        remove = button(action(name, "Remove", lambda: self._remove(line), icon_name="remove"), text=False, flat=True)
        line = _Line(holder(row((name, 1), berths, remove)), name, berths, entry.id)
        self.lines.append(line)
        self._stack.addWidget(line.widget)
        # The new line takes the button's place in the Tab order, and the button follows it.
        for before, after in pairwise((self.add_button, name, berths, remove, self.add_button)):
            QWidget.setTabOrder(before, after)

    def entries(self) -> list[SideEntry]:
        return [SideEntry(line.name.text(), line.berths.berths(), line.side_id) for line in self.lines]

    def _add_blank(self) -> None:
        self.add(SideEntry(""))
        self.lines[-1].name.setFocus()

    def _remove(self, line: _Line) -> None:
        self.lines.remove(line)
        line.widget.deleteLater()


class SidesDialog(Dialog):
    sides: SidesTable

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, "sides")
        self._desk = desk
        for side in desk.snapshot.sides.values():
            self.sides.add(SideEntry(side.name, side.berths, side.id))

    def submit(self) -> None:
        self._desk.apply(set_sides, self.sides.entries())
