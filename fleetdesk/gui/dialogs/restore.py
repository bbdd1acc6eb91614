"""Choosing a backup to restore."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialogButtonBox, QWidget

from fleetdesk.campaign import restoring
from fleetdesk.gui.text import label
from fleetdesk.gui.widgets.controls import column, holder
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.gui.widgets.table import Row, Table
from fleetdesk.rules.figures import capitalised
from fleetdesk.rules.weeks import week_text

_COLUMNS = {
    "Saved on": "Wed 00 May 0000, 00:00:00",
    "Week": "2183-W00",
    "Last action": None,
    "Kept because": "Replaced while open",
}


class RestoreDialog(Dialog):
    restored = Signal(object)  # A Campaign.

    def __init__(self, parent: QWidget, campaign: Path, trouble: str = "") -> None:
        self._campaign, self._backups = campaign, restoring.listed(campaign)
        self.table = Table("There are no backups yet.")
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.table.show_lazily(list(_COLUMNS), len(self._backups), lambda place: _row(self._backups[place]))
        self.table.size_columns(*_COLUMNS.values())
        self.table.selectRow(0)
        about = "A backup opens as a new file, so nothing is overwritten."
        super().__init__(
            parent, holder(column(label(f"{trouble} {about}".strip(), wrap=True), (self.table, 1))), "Restore"
        )
        self.setWindowTitle("Restore a Backup")
        self.resize(760, 400)
        self.ok_button.setEnabled(bool(self._backups))
        self.find_button = self.buttons.addButton("Find the file…", QDialogButtonBox.ButtonRole.RejectRole)
        self.find_button.setVisible(not campaign.exists())
        self.table.doubleClicked.connect(self.accept)

    def submit(self) -> None:
        self.restored.emit(restoring.restore(self._campaign, self._backups[self.table.currentIndex().row()]))


def _row(backup: restoring.Backup) -> Row:
    seen = restoring.glance(backup)
    week, action = (week_text(seen[0]), capitalised(seen[1])) if seen else ("", "It cannot be read")
    return f"{backup.saved.astimezone():%a %d %b %Y, %H:%M:%S}", week, action, backup.reason.capitalize()
