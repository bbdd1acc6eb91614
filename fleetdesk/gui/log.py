"""The Log panel: what has happened to each ship, newest first."""

from fleetdesk.campaign.snapshot import Change, LogEntry
from fleetdesk.gui.desk import Desk, Panel
from fleetdesk.gui.widgets.controls import column, search_field
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.table import Row, Table
from fleetdesk.rules.weeks import week_text

_HEADINGS = ("Week", "Ship", "Rule", "Result")


class LogPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._entries: list[LogEntry] = []
        self.search = search_field("Search the log")
        self.notice = Notice()
        self.table = Table(
            "Nothing here yet. Refuelling, corrections and a referee’s rulings are noted as they happen."
        )
        self.setLayout(column(self.search, self.notice, self.table, margin=8))
        self._show()
        self.table.size_columns("2183-W00", "A long name for a ship", "Maintenance check", None)
        self.search.textChanged.connect(self._show)
        desk.side_changed.connect(self._show)

    def refresh(self, change: Change) -> None:
        if change.everything or change.log:
            with self.notice.catching():
                self._entries = self.desk.campaign.log()[::-1]
            self._show()

    def _show(self) -> None:
        entries = [entry for entry in self._entries if self.desk.side_id in (None, entry.side_id)]
        for word in self.search.text().casefold().split():
            entries = [entry for entry in entries if word in " ".join(map(str, _row(entry))).casefold()]
        self.table.show_lazily(_HEADINGS, len(entries), lambda place: _row(entries[place]))


def _row(entry: LogEntry) -> Row:
    return week_text(entry.week), entry.ship_name, entry.rule, entry.result
