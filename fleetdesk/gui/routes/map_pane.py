"""The star map with its tools: everything that changes the map itself."""

from collections import defaultdict
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from fleetdesk.campaign.operations.star_map import NEW, clear_map, remove_system, save_system
from fleetdesk.exchange.kinds import Export
from fleetdesk.gui.campaign_files import CampaignFiles
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.routes.dialogs import SystemDialog
from fleetdesk.gui.routes.map_view import MapView
from fleetdesk.gui.routes.star_field import MapLegend
from fleetdesk.gui.text import menu_text
from fleetdesk.gui.widgets.controls import action, button, column, popup, row
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.planning.route import Chart
from fleetdesk.rules.routes.star_map import StarSystem


class MapPane(QWidget):
    chosen = Signal(object, bool)  # A system that was clicked, and whether it is to be a waypoint.
    menu_wanted = Signal(object, object)  # A system and its context menu, for others to add to.

    def __init__(self, desk: Desk, files: CampaignFiles) -> None:
        super().__init__()
        self._desk = desk
        self.view, self.notice = MapView(), Notice()
        self.stars = self.view.stars
        self.edit_action = action(self, "Edit map", self._toggle_editing, icon_name="edit")
        self.edit_action.setCheckable(True)
        self.edit_action.setToolTip("While this is on, systems can be dragged, and a double click adds or edits one.")
        self.map_menu = QMenu(self)
        self.map_menu.addActions(
            [
                action(self, "Add a system…", lambda: self._open(self.view.field.rect().center(), new=True)),
                action(self, "Import…", files.choose_and_import),
                action(self, "Export…", partial(files.export, Export.MAP)),
                action(self, "Remove every system", self._clear),
            ]
        )
        more = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        more.setText("Map  ")
        more.setMenu(self.map_menu)
        zoom_out = action(self, "Zoom out", lambda: self.view.zoom(1 / 1.5), icon_name="zoom-out")
        zoom_in = action(self, "Zoom in", lambda: self.view.zoom(1.5), icon_name="zoom-in")
        views = (button(zoom_out, text=False), button(action(self, "Fit", self.view.fit)), button(zoom_in, text=False))
        tools = row(button(self.edit_action), more, 1, *views, spacing=3)
        self.setLayout(column(tools, self.notice, (self.view, 1), MapLegend(), spacing=3))
        self.view.clicked.connect(self._click)
        self.view.activated.connect(self._activate)
        self.view.dropped.connect(self._move)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._show_menu)

    @property
    def chart(self) -> Chart:
        return self.stars.chart

    def refresh(self) -> None:
        snapshot, old = self._desk.snapshot, self.chart.star_map
        self.notice.say("")
        if snapshot.star_map is not old:
            self.stars.show_chart(Chart(snapshot.star_map))
            if abs(len(snapshot.star_map.systems) - len(old.systems)) > 1 or not old.systems:
                self.view.fit()
        ships, groups = snapshot.ships_of(self._desk.side_id), defaultdict(list)
        placed = {
            (ship.group_id, ship.location): None for ship in ships if ship.location and ship.service_end > snapshot.week
        }
        for group_id, location in placed:
            if group_id and (system := snapshot.star_map.find(location)):
                groups[system.id].append(snapshot.groups[group_id].name)
        self.stars.groups = groups
        self.view.field.update()

    def _toggle_editing(self) -> None:
        self.view.editing = self.edit_action.isChecked()

    def _click(self, system: StarSystem, shift: bool) -> None:
        if not self.view.editing:
            self.chosen.emit(system, shift)

    def _activate(self, point: QPointF) -> None:
        if self.view.editing or not self.chart.systems:
            self._open(point)

    def _open(self, point: QPointF, *, new: bool = False) -> None:
        system = None if new else self.stars.system_at(point)
        blank = StarSystem(NEW, "", *self.stars.position_at(point), is_hex=self.chart.star_map.is_hex)
        SystemDialog(self._desk, self, system or blank).open()

    def _move(self, system: StarSystem, point: QPointF) -> None:
        x, y = self.stars.position_at(point)
        with self.notice.catching():
            self._desk.apply(save_system, replace(system, x=x, y=y))

    def _remove(self, system: StarSystem) -> None:
        with self.notice.catching():
            self._desk.apply(remove_system, system.id)

    def _clear(self) -> None:
        with self.notice.catching():
            had_routes = bool(self._desk.snapshot.routes)
            self._desk.apply(clear_map)
            self.notice.say("Its routes have gone with the map. Undo brings both back." if had_routes else "")

    def _show_menu(self, position: QPoint) -> None:
        point, menu = QPointF(position), popup(self)
        if system := self.stars.system_at(point):
            self.menu_wanted.emit(system, menu)
            menu.addSeparator()
            menu.addAction(action(menu, menu_text(f"Edit {system.name}…"), partial(self._open, point)))
            menu.addAction(action(menu, menu_text(f"Remove {system.name}"), partial(self._remove, system)))
        else:
            menu.addAction(action(menu, "Add a system here…", partial(self._open, point)))
        menu.popup(self.view.mapToGlobal(position))
