"""The roster: every ship, to sort, filter, select and change."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import groupby

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QComboBox, QHeaderView, QMenu, QWidget

from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.operations.condition import send_for_repair, send_for_training
from fleetdesk.campaign.operations.ships import ShipChanges, edit_ships, remove_ships
from fleetdesk.campaign.snapshot import Change
from fleetdesk.campaign.status import MIXED_EDITIONS
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.dialogs.add_ships import AddShipsDialog
from fleetdesk.gui.dialogs.group import GroupDialog
from fleetdesk.gui.dialogs.ship import ShipDialog
from fleetdesk.gui.roster.columns import COLUMNS, cells, fuel_share, natural
from fleetdesk.gui.roster.listing import Listing, Test
from fleetdesk.gui.theme import caution_colour
from fleetdesk.gui.widgets.controls import action, button, column, offer, popup, row, search_field
from fleetdesk.gui.widgets.notice import Notice, muted_colour
from fleetdesk.gui.widgets.table import Table
from fleetdesk.rules.dockyard.states import BERTHED_STATES, State
from fleetdesk.rules.figures import counted

_FILTERS: dict[str, Test | None] = {
    "All ships": None,
    "Active": lambda snapshot, ship: ship.state_at(snapshot.week) is State.ACTIVE,
    "Not active": lambda snapshot, ship: ship.state_at(snapshot.week) is not State.ACTIVE,
    "In dock": lambda snapshot, ship: ship.state_at(snapshot.week) in BERTHED_STATES,
    "Short of fuel": lambda snapshot, ship: fuel_share(snapshot, ship) < 1,
    "With faults": lambda _, ship: bool(ship.faults or ship.hull_damage or ship.armour_damage),
}
_HEADINGS = [each.heading for each in COLUMNS]


class RosterPanel(QWidget):
    refuelling_wanted = Signal()
    column_added = Signal(int)  # The pixels that the roster lacks to show it.

    def __init__(self, desk: Desk, listing: Listing) -> None:
        super().__init__()
        self._desk, self._listing = desk, listing
        self._following = False
        self.search = search_field("Search ships")
        self.kinds = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.kinds.setMinimumContentsLength(13)
        self.kinds.setAccessibleName("Ships to list")
        self.table = Table(lines=2)
        self.columns_menu = QMenu("Roster &Columns", self)
        self.notice = Notice()
        self.summary = Notice(keeps_place=True)
        self.add_action = action(self, "Add ships…", lambda: AddShipsDialog(desk, self).open(), "Ctrl+Shift+A", "add")
        self.edit_action = action(self, "Edit…", self._edit, "F2", "edit")
        self.group_action = action(self, "Group…", lambda: GroupDialog(desk, self).open(), "Ctrl+G", "group")
        self.refuel_action = action(self, "Plan refuelling", self.refuelling_wanted.emit)
        self.fill_action = action(self, "Fill tanks", self._fill)
        self.repair_action = action(self, "Send for repair", lambda: self._act(send_for_repair))
        self.train_action = action(self, "Send for training", lambda: self._act(send_for_training))
        self.remove_action = action(
            self.table, "Remove", lambda: self._act(remove_ships), QKeySequence.StandardKey.Delete, "delete", local=True
        )
        self.ship_actions = [
            self.edit_action,
            self.group_action,
            self.refuel_action,
            self.fill_action,
            self.repair_action,
            self.train_action,
            self.remove_action,
        ]
        tools = map(button, (self.add_action, self.edit_action, self.group_action, self.remove_action))
        self.setLayout(
            column(
                row((self.search, 1), self.kinds), (self.table, 1), self.notice, self.summary, row(*tools, 1), margin=8
            )
        )

        self._offer_filters()
        self._show_all()
        self._set_up_table()
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._take_first_match)
        self.kinds.currentIndexChanged.connect(self._filter)
        listing.reordered.connect(self._show_all)
        listing.ships_changed.connect(self._show_changed)
        desk.changed.connect(self._follow)
        desk.side_changed.connect(self._offer_filters)
        desk.opened.connect(self._clear_filters)
        desk.selection_changed.connect(self._follow_selection)

    def sizeHint(self) -> QSize:
        return QSize(sum(self.table.columnWidth(place) for place in range(1, 5)) + 205, 600)

    def extra_columns(self) -> list[str]:
        return [entry.text() for entry in self.columns_menu.actions() if entry.isChecked()]

    def show_extra_columns(self, headings: Collection[str]) -> None:
        for entry in self.columns_menu.actions():
            entry.setChecked(entry.text() in headings)

    def _set_up_table(self) -> None:
        table, header = self.table, self.table.horizontalHeader()
        table.size_columns(*(each.sample for each in COLUMNS))
        table.setAlternatingRowColors(True)
        for place, each in enumerate(COLUMNS):
            table.setColumnHidden(place, each.optional)
            if each.optional:
                entry = self.columns_menu.addAction(each.heading.removeprefix(">"))
                entry.setCheckable(True)
                entry.toggled.connect(partial(self._show_column, place))
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._sort)
        header.setToolTip("Click to sort. Right-click for more columns.")
        for widget, show_menu in ((header, self._column_menu), (table, self._ship_menu)):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            widget.customContextMenuRequested.connect(show_menu)
        table.doubleClicked.connect(self._edit)
        table.selectionModel().selectionChanged.connect(self._share_selection)

    def _follow(self, change: Change) -> None:
        self.notice.say("")
        if change.groups:
            self._offer_filters()

    def _offer_filters(self) -> None:
        chosen, side_id = self.kinds.currentData(), self._desk.side_id
        groups = [each for each in self._desk.snapshot.groups.values() if side_id in (None, each.side_id)]
        groups.sort(key=lambda group: natural(group.name))
        offer(self.kinds, [*((name, name) for name in _FILTERS), *((each.name, each.id) for each in groups)], chosen)
        if chosen not in (None, self.kinds.currentData()):
            self._filter()

    def _clear_filters(self) -> None:
        self.search.clear()
        self.kinds.setCurrentIndex(0)

    def _filter(self) -> None:
        kind = self.kinds.currentData()
        self._listing.filter(self.search.text(), _FILTERS.get(kind, lambda _, ship: ship.group_id == kind))

    def _take_first_match(self) -> None:
        if len(self._listing):
            self.table.selectRow(0)
            self.table.setFocus()

    def _sort(self, place: int, order: Qt.SortOrder) -> None:
        key = COLUMNS[place].sort_key if place >= 0 else None
        self._listing.sort(key, descending=key is not None and order == Qt.SortOrder.DescendingOrder)

    def _show_all(self) -> None:
        desk, listing = self._desk, self._listing
        self.table.when_empty = (
            "No ship matches." if desk.snapshot.ships else "No ships yet.\nChoose Add ships to commission some."
        )
        self._following = True
        self.table.show_lazily(
            _HEADINGS, len(listing), lambda place: cells(desk.snapshot, desk.snapshot.ships[listing.ship_id_at(place)])
        )
        self._following = False
        # An action must never reach a ship that the filter has hidden.
        desk.select(ship_id for ship_id in desk.selection if listing.row_of(ship_id) is not None)
        self._show_selection()

    def _show_changed(self, ship_ids: Collection[int]) -> None:
        for place in map(self._listing.row_of, ship_ids):
            if place is not None:
                self.table.refresh_row(place)
        self._show_summary()

    def _show_summary(self) -> None:
        listing, selected = self._listing, len(self._desk.selection)
        text = (
            f"{counted(len(listing), 'ship')}, {listing.active_ships:,} active, worth {listing.active_points:,} points"
        )
        remarks = ("editions mixed" if listing.mixes_editions else "", f"{selected:,} selected" if selected > 1 else "")
        self.summary.say(
            " · ".join(filter(None, (text, *remarks))), caution_colour if listing.mixes_editions else muted_colour
        )
        self.summary.setToolTip(MIXED_EDITIONS if listing.mixes_editions else "")
        for each in self.ship_actions:
            each.setEnabled(selected > 0)

    def _share_selection(self) -> None:
        if not self._following:
            self._following = True
            self._desk.select(map(self._listing.ship_id_at, self.table.selected_rows()))
            self._following = False
            self._show_summary()

    def _follow_selection(self) -> None:
        if not self._following and (rows := self._show_selection()):
            first = self.table.cell_model.index(rows[0], 0)
            self.table.selectionModel().setCurrentIndex(first, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.table.scrollTo(first)

    def _show_selection(self) -> list[int]:
        rows = sorted(place for place in map(self._listing.row_of, self._desk.selection) if place is not None)
        if rows != self.table.selected_rows():
            model, selection = self.table.cell_model, QItemSelection()
            for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
                places = [place for _, place in run]
                selection.select(model.index(places[0], 0), model.index(places[-1], len(COLUMNS) - 1))
            self._following = True
            self.table.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            self._following = False
        self._show_summary()
        return rows

    def _column_menu(self, position: QPoint) -> None:
        self.columns_menu.popup(self.table.horizontalHeader().mapToGlobal(position))

    def _show_column(self, place: int, shown: bool) -> None:
        self.table.setColumnHidden(place, not shown)
        # With extra columns the table scrolls sideways, rather than squeezing out the names.
        widened = bool(self.extra_columns())
        mode = QHeaderView.ResizeMode.Interactive if widened else QHeaderView.ResizeMode.Stretch
        self.table.horizontalHeader().setSectionResizeMode(0, mode)
        if widened:
            self.table.setColumnWidth(0, max(self.table.columnWidth(0), 160))
        if shown and self.isVisible():
            self.column_added.emit(self.table.horizontalHeader().length() - self.table.viewport().width())

    def _ship_menu(self, position: QPoint) -> None:
        menu = popup(self)
        menu.addActions([self.add_action, *self.ship_actions])
        menu.addSeparator()
        menu.addActions(self.table.copy_actions(menu))
        menu.popup(self.table.viewport().mapToGlobal(position))

    def _edit(self) -> None:
        if self._desk.selection:
            ShipDialog(self._desk, self).open()

    def _fill(self) -> None:
        with self.notice.catching():
            self._desk.apply(edit_ships, self._desk.selection, ShipChanges(fuel_percent=100))

    def _act(self, operation: Callable[[Edit, Collection[int]], object]) -> None:
        with self.notice.catching():
            self._desk.apply(operation, self._desk.selection)
