"""Commissioning one ship, or a whole class."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QLineEdit, QSpinBox, QWidget

from fleetdesk.campaign import commissioning
from fleetdesk.campaign.operations.ships import NewShip, add_ships, check_room_for
from fleetdesk.campaign.snapshot import Group
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.dialogs.choices import design_choices, group_choices, side_choices
from fleetdesk.gui.widgets.controls import offer
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.gui.widgets.week_edit import WeekEdit
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import first_few
from fleetdesk.rules.weeks import week_text


class AddShipsDialog(Dialog):
    design: QComboBox
    count: QSpinBox
    name: QLineEdit
    side: QComboBox
    group: QComboBox
    commissioned: WeekEdit
    stagger: QSpinBox
    roll_ages: QCheckBox
    preview: QLabel

    def __init__(self, desk: Desk, parent: QWidget, design_id: int | None = None) -> None:
        super().__init__(parent, "add_ships", "Add")
        self._desk = desk
        snapshot = desk.snapshot
        if design_id is None and desk.selection:
            design_id = snapshot.design_of(snapshot.ship(desk.selection[0])).id
        offer(self.design, design_choices(snapshot), design_id)
        offer(self.side, side_choices(snapshot), desk.side_id)
        self.commissioned.set_week(snapshot.week)
        self.stagger.setValue(commissioning.STAGGER_WEEKS)
        self.preview.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self._offer_groups()
        self._preview()
        self.side.currentIndexChanged.connect(self._offer_groups)
        for changed in (
            self.design.currentIndexChanged,
            self.count.valueChanged,
            self.name.textChanged,
            self.commissioned.textChanged,
            self.stagger.valueChanged,
            self.roll_ages.toggled,
        ):
            changed.connect(self._preview)

    def reinforce(self, group: Group, count: int) -> None:
        """New ships, as an older one might be in dock."""
        self.side.setCurrentIndex(self.side.findData(group.side_id))
        self.group.setCurrentText(group.name)
        self.count.setValue(count)
        self.stagger.setValue(0)

    def submit(self) -> None:
        self._desk.select(self._desk.apply(add_ships, self._new_ships()))

    def _offer_groups(self) -> None:
        offer(self.group, group_choices(self._desk.snapshot, self.side.currentData()))

    def _new_ships(self) -> list[NewShip]:
        snapshot, count, design_id = self._desk.snapshot, self.count.value(), self.design.currentData()
        check_room_for(snapshot, count)
        names = commissioning.ship_names(snapshot, design_id, count, self.name.text())
        if self.roll_ages.isChecked():
            weeks = [commissioning.rolled_week(snapshot, name) for name in names]
        else:
            weeks = commissioning.staggered_weeks(snapshot, self.commissioned.week(), count, self.stagger.value())
        side_id, group = self.side.currentData(), self.group.currentText()
        return [NewShip(name, design_id, side_id, week, group) for name, week in zip(names, weeks, strict=True)]

    def _preview(self) -> None:
        rolled = self.roll_ages.isChecked()
        self.commissioned.setEnabled(not rolled)
        self.stagger.setEnabled(not rolled and self.count.value() > 1)
        try:
            ships = self._new_ships()
        except UserError as error:
            self.preview.setText(str(error))
            return
        weeks = sorted(filter(None, (ship.commissioned for ship in ships)))
        span = " to ".join(dict.fromkeys(map(week_text, (weeks[0], weeks[-1]))))
        points = self._desk.snapshot.design(ships[0].design_id).bill.points * len(ships)
        dates = "of any age" if rolled else f"commissioned {span}"
        self.preview.setText(f"{first_few([ship.name for ship in ships], 4)}, {dates}. {points:,} points in all.")
