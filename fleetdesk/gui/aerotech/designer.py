"""The small-craft designer."""

from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QLineEdit, QSpinBox

from fleetdesk.campaign.operations.aerotech import remove_craft, save_craft
from fleetdesk.campaign.snapshot import Change
from fleetdesk.gui.desk import Desk, Panel
from fleetdesk.gui.theme import alarm_colour, good_colour
from fleetdesk.gui.widgets.controls import action, button, column, offer, row
from fleetdesk.gui.widgets.fields import Fields
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.readings import Readings
from fleetdesk.gui.widgets.table import Cell, Table
from fleetdesk.rules.aerotech.craft import Craft, Shape, price_craft, price_factor
from fleetdesk.rules.figures import Reading, figure

BLANK = Craft(0, "Refuelling shuttle")


class CraftFields(Fields[Craft]):
    name: QLineEdit
    tons: QSpinBox
    shape: QComboBox
    safe_thrust: QSpinBox
    integrity: QSpinBox
    fuel_tons: QDoubleSpinBox
    armour_tons: QDoubleSpinBox
    extra_heat_sinks: QSpinBox
    officers: QSpinBox
    crew: QSpinBox
    steerage: QSpinBox
    cargo_tons: QDoubleSpinBox
    other_tons: QDoubleSpinBox
    other_c_bills: QSpinBox
    refuels: QCheckBox


class CraftDesigner(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.craft = BLANK  # As last saved. The first change to the blank one saves it.
        self._saving = False
        self.library = QComboBox(placeholderText="No craft saved yet")
        self.library.setAccessibleName("Craft")
        self.fields = CraftFields("craft")
        offer(self.fields.shape, ((shape.capitalize(), shape) for shape in get_args(Shape)))
        self.fields.show_value(BLANK)
        self.delete_action = action(self, "Delete", self._delete, icon_name="delete")
        self.readings, self.table, self.remarks, self.notice = (
            Readings(columns=4, scale=1.2),
            Table(),
            Notice(),
            Notice(),
        )
        tools = row(
            (self.library, 1),
            button(action(self, "New", lambda: self._save(BLANK), icon_name="add")),
            button(self.delete_action),
        )
        left, right = column(tools, self.fields, self.notice, 1), column(self.readings, (self.table, 1), self.remarks)
        self.setLayout(row((left, 4), (right, 5), margin=10, spacing=14))
        self.library.activated.connect(lambda: self._open(self.library.currentData()))
        self.fields.typed.connect(self._show_bill)
        self.fields.chosen.connect(self._save_entries)
        desk.settling.connect(self._save_entries)
        desk.opened.connect(lambda: self._open(0))

    def refresh(self, change: Change) -> None:
        if change.documents:
            self._open(self.craft.id)

    def _open(self, craft_id: int) -> None:
        crafts = {each.id: each for each in self.desk.snapshot.documents.values() if isinstance(each, Craft)}
        self.craft = crafts.get(craft_id) or next(reversed(crafts.values()), BLANK)
        offer(self.library, ((each.name, each.id) for each in crafts.values()), self.craft.id)
        self.delete_action.setEnabled(self.craft.id != 0)
        self.fields.show_value(self.craft)
        self._show_bill()

    def _save_entries(self) -> None:
        if self.isVisible() and (entered := self.fields.entered(self.craft)) != self.craft:
            self._save(entered)

    def _save(self, craft: Craft) -> None:
        if self._saving:
            return
        self._saving = True
        with self.notice.catching():
            self._open(self.desk.apply(save_craft, craft))
        self._saving = False
        if self.notice.text() and craft.name != self.craft.name:  # Only the name can be refused, so keep the rest.
            trouble = self.notice.text()
            self._save(replace(craft, name=self.craft.name))
            self.notice.complain(trouble)

    def _delete(self) -> None:
        with self.notice.catching():
            self.desk.apply(remove_craft, self.craft)

    def _show_bill(self) -> None:
        craft = self.fields.entered(self.craft)
        bill, factor = price_craft(craft), figure(price_factor(craft), 2)
        self.readings.show_readings(
            (
                Reading("Tons left", figure(bill.tons_left), "Each weight rounds up to the half ton."),
                Reading("C-bills", f"{bill.c_bills:,}", f"The sum of the parts × (1 + {craft.tons} ÷ 50)"),
                Reading(
                    "Battle Value",
                    f"{bill.battle_value:,}",
                    f"2.5 × {bill.armour_points} + 2 × {craft.integrity}, for an unarmed craft",
                ),
                Reading("Armour", f"{bill.armour_points:,}", "Points"),
            ),
            ("Tons left",) if bill.tons_left < 0 else (),
        )
        rows = [
            [Cell(text, line.working) for text in (line.label, figure(line.tons), figure(line.c_bills))]
            for line in bill.lines
        ]
        total = [
            Cell(text, bold=True)
            for text in (f"Total, at {factor} × the price", figure(craft.tons - bill.tons_left), f"{bill.c_bills:,}")
        ]
        self.table.show_rows(("Part", ">Tons", ">C-bills"), [*rows, total])
        self.table.size_columns(None, "0,000.0", "000,000,000")
        self.remarks.say("\n".join(bill.problems) or "No rules broken.", alarm_colour if bill.problems else good_colour)
