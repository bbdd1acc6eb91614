"""Choosing a backup to restore."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from fleetdesk.campaign import restoring
from fleetdesk.gui.text import label
from fleetdesk.gui.widgets.controls import column, holder
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.gui.widgets.table import Table


class RestoreDialog(Dialog):
    restored = Signal(object)  # A Campaign.

    def __init__(self, parent: QWidget, campaign: Path, trouble: str = "") -> None:
        self._campaign, self._backups = campaign, restoring.listed(campaign)
        self.table = Table("There are no backups yet.")
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        rows = [
            (f"{each.saved.astimezone():%a %d %b %Y, %H:%M:%S}", each.reason.capitalize()) for each in self._backups
        ]
        self.table.show_rows(("As it was saved on", "Kept because"), rows)
        self.table.size_columns(None, "Replaced while open")
        self.table.selectRow(0)
        about = f"The backup opens as a new file beside {campaign.name}, which stays as it is."
        super().__init__(
            parent, holder(column(label(f"{trouble} {about}".strip(), wrap=True), (self.table, 1))), "Restore"
        )
        self.setWindowTitle("Restore a Backup")
        self.resize(480, 400)
        self.ok_button.setEnabled(bool(rows))
        self.table.doubleClicked.connect(self.accept)

    def submit(self) -> None:
        self.restored.emit(restoring.restore(self._campaign, self._backups[self.table.currentIndex().row()]))
