"""Saved and applied routes, each checked again whenever the campaign changes under it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from fleetdesk.campaign.operations.routes import remove_route
from fleetdesk.campaign.routing import Verdict, check_route
from fleetdesk.campaign.snapshot import Change, Snapshot
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.widgets.controls import action, button, column, row
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.table import Cell, Row, Table
from fleetdesk.planning.route import Chart
from fleetdesk.rules.routes.route import Route
from fleetdesk.rules.weeks import week_text

_COLUMNS = {"Group": "Task Force 10", "To": "A system’s name", "Status": "Under way, due 2183-W00", "Check": None}


class SavedRoutes(QWidget):
    opened = Signal(object)  # A Route.

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._checked = desk, desk.snapshot
        self.verdicts: dict[Route, Verdict] = {}
        self.table, self.notice = Table("Routes that you save or apply are listed here."), Notice()
        self.open_action = action(self.table, "Open", self._open, "Return", local=True)
        self.remove_action = action(self.table, "Remove", self._remove, "Del", local=True)
        self.remove_action.setToolTip("A group that is under way stops where it is.")
        tools = column(button(self.open_action), button(self.remove_action), 1)
        self.setLayout(row((column(self.notice, self.table), 1), tools))
        self.table.doubleClicked.connect(self._open)
        self.table.selectionModel().selectionChanged.connect(self._enable)

    @property
    def title(self) -> str:
        failing = sum(bool(verdict.trouble) for verdict in self.verdicts.values())
        return f"Saved routes ({len(self.verdicts)}{f', {failing} failing' if failing else ''})"

    def refresh(self, change: Change, chart: Chart) -> None:
        snapshot, side_id = self._desk.snapshot, self._desk.side_id
        known = {} if change.everything or change.star_map or change.designs else self.verdicts
        changed = [
            each.ships[ship_id]
            for each in (self._checked, snapshot)
            for ship_id in change.ships
            if ship_id in each.ships
        ]
        groups, self._checked = {ship.group_id for ship in changed}, snapshot
        self.verdicts = {
            route: known[route]
            if route in known and route.group_id not in groups and change.ships.isdisjoint(route.under_way)
            else check_route(snapshot, route, chart)
            for route in snapshot.routes.values()
            if side_id in (None, snapshot.groups[route.group_id].side_id)
        }
        self.table.show_rows(list(_COLUMNS), [_row(snapshot, *pair) for pair in self.verdicts.items()])
        self.table.size_columns(*_COLUMNS.values())
        self._enable()

    def _enable(self) -> None:
        for each in (self.open_action, self.remove_action):
            each.setEnabled(len(self.table.selected_rows()) == 1)

    def _open(self) -> None:
        self.opened.emit(list(self.verdicts)[self.table.selected_rows()[0]])

    def _remove(self) -> None:
        with self.notice.catching():
            self._desk.apply(remove_route, list(self.verdicts)[self.table.selected_rows()[0]].id)


def _row(snapshot: Snapshot, route: Route, verdict: Verdict) -> Row:
    destination, jumps = snapshot.star_map.systems.get(route.orders.destination_id), len(route.path) - 1
    status = f"Under way, due {week_text(snapshot.week + jumps)}" if route.under_way else "Saved"
    texts = [verdict.trouble or "It holds.", *verdict.remarks]
    check = Cell(" ".join(texts), "\n".join(texts), alarm=bool(verdict.trouble))
    return snapshot.groups[route.group_id].name, destination.name if destination else "?", status, check
