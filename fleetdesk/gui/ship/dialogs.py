"""Booking a repair or a conversion, and ruling on a fault."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLabel, QListWidget, QListWidgetItem, QSpinBox, QWidget

from fleetdesk.campaign.operations.condition import send_for_repair, set_fault
from fleetdesk.campaign.operations.visits import VisitId, convert_in_refit
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.dialogs.choices import design_choices
from fleetdesk.gui.widgets.controls import action, offer
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.rules.dockyard import repair
from fleetdesk.rules.dockyard.absence import Absence
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.figures import counted, figure
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.ships.condition import possible_faults
from fleetdesk.rules.weeks import span_text, week_text


def refits_ahead(ship: Ship, now: int) -> list[Absence]:
    return [each for each in ship.booked() if each.kind is State.REFIT and each.yard_end > now]


class RepairDialog(Dialog):
    about: QLabel
    weeks: QSpinBox
    order_about: QLabel
    order: QListWidget

    def __init__(self, desk: Desk, parent: QWidget, ship: Ship) -> None:
        super().__init__(parent, "repair", "Send for repair")
        self._desk, self._ship = desk, ship
        stored, current = desk.snapshot.design_of(ship), ship.absence_at(desk.snapshot.week)
        expected = repair.expected_weeks(ship, stored)
        self.about.setText(
            f"{ship.name} should need about {counted(expected, 'week')}. It docks as soon as it is free,"
            " and leaves early if all is mended or a visit falls due."
        )
        self.weeks.setValue(expected)
        for system in repair.queue(ship, stored, current.repair_first if current else ()):
            QListWidgetItem(system.name, self.order).setData(Qt.ItemDataRole.UserRole, system.id)
        for widget in (self.order, self.order_about):
            widget.setVisible(self.order.count() > repair.SYSTEMS_A_WEEK)
        action(self.order, "Earlier", lambda: self._shift(-1), "Ctrl+Up", local=True)
        action(self.order, "Later", lambda: self._shift(1), "Ctrl+Down", local=True)

    def submit(self) -> None:
        first = [self.order.item(place).data(Qt.ItemDataRole.UserRole) for place in range(self.order.count())]
        self._desk.apply(send_for_repair, [self._ship.id], self.weeks.value(), first)

    def _shift(self, way: int) -> None:
        place = self.order.currentRow()
        if place >= 0 and 0 <= place + way < self.order.count():
            self.order.insertItem(place + way, self.order.takeItem(place))
            self.order.setCurrentRow(place + way)


class ConvertDialog(Dialog):
    about: QLabel
    refit: QComboBox
    design: QComboBox
    difference: QLabel

    def __init__(self, desk: Desk, parent: QWidget, ship: Ship, refit_id: int | None = None) -> None:
        super().__init__(parent, "convert")
        self._desk, self._ship = desk, ship
        self.about.setText(f"{ship.name} takes the new design when the yard period ends, if it runs its full length.")
        refits = refits_ahead(ship, desk.snapshot.week)
        offer(self.refit, ((span_text(each.start, each.yard_end), each.id) for each in refits), refit_id)
        self.difference.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self._offer_designs()
        self.refit.currentIndexChanged.connect(self._offer_designs)
        self.design.currentIndexChanged.connect(self._compare)
        self.design.setFocus()

    def submit(self) -> None:
        visit = VisitId(self._ship.id, self.refit.currentData())
        self._desk.apply(convert_in_refit, visit, self.design.currentData())

    def _offer_designs(self) -> None:
        refit = self._ship.absence(self.refit.currentData())
        offer(self.design, design_choices(self._desk.snapshot), refit.convert_to or self._ship.design_at(refit.start))
        self._compare()

    def _compare(self) -> None:
        snapshot, refit = self._desk.snapshot, self._ship.absence(self.refit.currentData())
        old, new = snapshot.design_of(self._ship, refit.start), snapshot.design(self.design.currentData())
        if new is old:
            self.difference.setText("No conversion: it stays as it is.")
            return
        gain = new.bill.points - old.bill.points
        self.difference.setText(
            f"{'+' if gain >= 0 else ''}{figure(gain)} points from {week_text(refit.yard_end)}:"
            f" {old.bill.points:,} → {new.bill.points:,}.\n"
            f"Mass {old.design.mass:,} → {new.design.mass:,}, thrust {old.design.thrust} → {new.design.thrust},"
            f" reach {figure(old.bill.fuel.reach_ly)} → {figure(new.bill.fuel.reach_ly)} LY."
            + (
                ""
                if old.design.edition == new.design.edition
                else "\nThis changes its edition, and what its points mean."
            )
            + (
                ""
                if refit.has_full_yard
                else "\nThis refit is cut short, so as it stands it will not convert the ship."
            )
        )


class FaultDialog(Dialog):
    fault: QComboBox

    def __init__(self, desk: Desk, parent: QWidget, ship: Ship) -> None:
        super().__init__(parent, "fault", "Add")
        self._desk, self._ship = desk, ship
        texts = possible_faults(desk.snapshot.design_of(ship))
        self._faults = [fault for fault in texts if fault.stacks or fault not in ship.faults]
        self.fault.addItems([texts[fault] for fault in self._faults])
        self.ok_button.setEnabled(bool(self._faults))

    def submit(self) -> None:
        self._desk.apply(set_fault, self._ship.id, self._faults[self.fault.currentIndex()], True)
