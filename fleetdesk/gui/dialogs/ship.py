"""Changing one ship, or several at once."""

from collections.abc import Iterable
from typing import Any, TypeVar

from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QSpinBox, QWidget

from fleetdesk.campaign.game import as_played
from fleetdesk.campaign.operations.ships import ShipChanges, describe, edit_ships
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.dialogs.choices import Choices, design_choices, group_choices, side_choices
from fleetdesk.gui.widgets.controls import offer
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.gui.widgets.week_edit import WeekEdit
from fleetdesk.rules.dockyard.states import ABSENT_STATES, State
from fleetdesk.rules.figures import figure, parse_amount
from fleetdesk.rules.weeks import week_text

T = TypeVar("T")
MIXED = "(various)"


def _shared(values: Iterable[T]) -> T | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


class ShipDialog(Dialog):
    name: QLineEdit
    design: QComboBox
    side: QComboBox
    group: QComboBox
    location: QLineEdit
    state: QComboBox
    state_weeks: QSpinBox
    fuel: QLineEdit
    capacity: QLabel
    commissioned: WeekEdit
    service_years: QSpinBox

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, "ship")
        self._desk, self._ship_ids = desk, desk.selection
        snapshot = desk.snapshot
        ships = [as_played(snapshot, ship_id) for ship_id in self._ship_ids]
        self.setWindowTitle(f"Edit {describe(ships)}")
        self.name.setEnabled(len(ships) == 1)
        side_id, state = (
            _shared(ship.side_id for ship in ships),
            _shared(ship.state_at(snapshot.week) for ship in ships),
        )
        states: Choices = [(each.label, each.value) for each in State if each is not State.ORDERED or each is state]
        _offer(self.design, design_choices(snapshot), _shared(snapshot.design_of(ship).id for ship in ships))
        _offer(self.side, side_choices(snapshot), side_id)
        _offer(self.group, group_choices(snapshot, side_id), _shared(map(snapshot.group_name, ships)))
        _offer(self.state, states, state)
        for field, text in (
            (self.name, _shared(ship.name for ship in ships)),
            (self.location, _shared(ship.location or "" for ship in ships)),
            (self.fuel, _shared(figure(snapshot.fuel_fp(ship)).replace(",", "") for ship in ships)),
            (self.commissioned, _shared("" if ship.by_percentage else week_text(ship.commissioned) for ship in ships)),
        ):
            field.setText(text or "")
            field.setPlaceholderText(MIXED if text is None else "")
        self._show_capacity()
        self.design.currentIndexChanged.connect(self._show_capacity)
        if (years := _shared(ship.service_years for ship in ships)) is None:
            self.service_years.setMinimum(0)
            self.service_years.setSpecialValueText(MIXED)
        self.service_years.setValue(years or 0)
        self._opened_with = self._entries()
        self.state.currentIndexChanged.connect(self._enable_weeks)
        self._enable_weeks()
        self.name.selectAll()

    def submit(self) -> None:
        changed = {field: value for field, value in self._entries().items() if value != self._opened_with[field]}
        if "commissioned" in changed:
            changed["commissioned"] = self.commissioned.week()
        if "state" in changed:
            changed |= {"state": State(changed["state"]), "state_weeks": self.state_weeks.value()}
        if (fuel := changed.pop("fuel", None)) is not None:
            changed["fuel_percent" if fuel.endswith("%") else "fuel_fp"] = parse_amount(fuel.removesuffix("%"))
        self._desk.apply(edit_ships, self._ship_ids, ShipChanges(**changed))

    def _entries(self) -> dict[str, Any]:
        return {
            "name": self.name.text(),
            "design_id": self.design.currentData(),
            "side_id": self.side.currentData(),
            "group": self.group.currentText(),
            "location": self.location.text(),
            "state": self.state.currentData(),
            "fuel": self.fuel.text().strip(),
            "commissioned": self.commissioned.text(),
            "service_years": self.service_years.value(),
        }

    def _show_capacity(self) -> None:
        stored = self._desk.snapshot.designs.get(self.design.currentData())
        self.capacity.setText(
            f"of {figure(stored.bill.fuel.capacity_fp)} FP" if stored else "FP, or a share such as 50%"
        )

    def _enable_weeks(self) -> None:
        state = self.state.currentData()
        self.state_weeks.setVisible(state != self._opened_with["state"] and state in ABSENT_STATES)


def _offer(combo: QComboBox, choices: Choices, chosen: object) -> None:
    offer(combo, [(MIXED, None), *choices] if chosen is None else choices, chosen)
