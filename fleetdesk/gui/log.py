"""The Log panel: every roll and ruling, newest first."""

from PySide6.QtCore import Signal

from fleetdesk.campaign.operations.condition import override_roll
from fleetdesk.campaign.snapshot import Change
from fleetdesk.exchange.log import HEADINGS, log_row
from fleetdesk.gui.desk import Desk, Panel
from fleetdesk.gui.dialogs.ship import ShipDialog
from fleetdesk.gui.widgets.controls import action, button, column, row, search_field
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.table import Cell, Row, Table
from fleetdesk.rules.dice import LogEntry
from fleetdesk.rules.dockyard import repair
from fleetdesk.rules.names import searchable

_HEADINGS = [heading.capitalize() for heading in HEADINGS]
_OVERRIDE_ADVICE = "Select a roll, to reverse its fault or to set the ship as you rule. The ruling is logged."


class LogPanel(Panel):
    condition_wanted = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._entries: list[LogEntry] = []
        self._texts: list[str] = []  # Of the first so many entries, made when a search needs them.
        self._shown: list[LogEntry] = []
        self.search = search_field("Search the log")
        self.notice = Notice()
        self.table = Table()
        self.override_action = action(self, "Override", self._override)
        self.override_action.setToolTip(_OVERRIDE_ADVICE)
        tools = row((self.search, 1), button(self.override_action))
        self.setLayout(column(tools, self.notice, self.table, margin=8))
        self._show()
        self.table.size_columns(
            "2183-W00", "A long name for a ship", "Maintenance check, visit cut short", "0 0 0 0 0 0", None
        )
        self.search.textChanged.connect(self._show)
        self.table.selectionModel().selectionChanged.connect(self._enable)

    def refresh(self, change: Change) -> None:
        if change.reloaded or change.log:
            with self.notice.catching():
                self._entries, self._texts = self.desk.campaign.log(), []
        if change.everything or change.log:
            self._show()

    def _show(self) -> None:
        entries, words = self._entries, searchable(self.search.text()).split()
        if words:
            self._texts += (searchable(" ".join(log_row(entry))) for entry in entries[len(self._texts) :])
            found = list(enumerate(self._texts))
            for word in words:
                found = [pair for pair in found if word in pair[1]]
            entries = [entries[place] for place, _ in found]
        if (side_id := self.desk.side_id) is not None:
            entries = [entry for entry in entries if entry.concerns(side_id)]
        shown = self._shown = entries[::-1]
        self.table.when_empty = "Nothing matches." if words else "Rolls and rulings are noted here as they happen."
        self.table.clearSelection()
        self.table.show_lazily(_HEADINGS, len(shown), lambda place: _row(shown[place]))
        self._enable()

    def _selected(self) -> LogEntry | None:
        rows = self.table.selected_rows()
        entry = self._shown[rows[0]] if len(rows) == 1 else None
        return entry if entry and entry.ship_id in self.desk.snapshot.ships else None

    def _enable(self) -> None:
        entry = self._selected()
        self.override_action.setEnabled(entry is not None)
        outcome = "…" if entry is None or not entry.at_stake else ": no fault" if entry.faulty else ": give the fault"
        self.override_action.setText(f"Override{outcome}")

    def _override(self) -> None:
        if (entry := self._selected()) is None or entry.ship_id is None:
            return
        if entry.at_stake:
            with self.notice.catching():
                self.desk.apply(override_roll, entry)
            return
        self.desk.select([entry.ship_id])
        if entry.rule == repair.RULE or " check" in entry.rule:
            self.condition_wanted.emit()
        else:
            ShipDialog(self.desk, self).open()


def _row(entry: LogEntry) -> Row:
    *start, result = log_row(entry)
    return *start, Cell(result, alarm=entry.faulty)
