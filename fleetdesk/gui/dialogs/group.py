"""Putting the selected ships in a task group."""

from PySide6.QtWidgets import QComboBox, QLabel, QWidget

from fleetdesk.campaign.operations.ships import ShipChanges, describe, edit_ships
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.dialogs.choices import group_choices
from fleetdesk.gui.widgets.controls import offer
from fleetdesk.gui.widgets.forms import Dialog


class GroupDialog(Dialog):
    about: QLabel
    group: QComboBox

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, "group")
        self._desk, self._ship_ids = desk, desk.selection
        ships = [desk.snapshot.ship(ship_id) for ship_id in self._ship_ids]
        self.about.setText(f"Choose a group for {describe(ships)}, or type a new one. Leave it empty for none.")
        offer(self.group, group_choices(desk.snapshot, ships[0].side_id), desk.snapshot.group_name(ships[0]))
        if field := self.group.lineEdit():
            field.selectAll()

    def submit(self) -> None:
        self._desk.apply(edit_ships, self._ship_ids, ShipChanges(group=self.group.currentText()))
