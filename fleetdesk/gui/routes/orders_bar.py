"""The fields that say who is to go where, and how they must arrive."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from fleetdesk.gui.desk import Desk
from fleetdesk.gui.roster.columns import natural
from fleetdesk.gui.routes.dialogs import ShipsDialog
from fleetdesk.gui.text import label, menu_text
from fleetdesk.gui.widgets.controls import action, button, column, offer, row, spin_box
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.picker import Option, Picker
from fleetdesk.rules.figures import first_few
from fleetdesk.rules.routes.route import Orders, Waypoint
from fleetdesk.rules.routes.star_map import StarMap, StarSystem

NOWHERE = 0
_ADVICE = "Click a destination on the map. Shift+click adds a waypoint; right-click for more."


class OrdersBar(QWidget):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.orders = Orders(NOWHERE)
        self._options: tuple[StarMap | None, list[Option]] = (None, [])
        self.group = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.group.setMinimumContentsLength(12)
        self.group.setAccessibleName("Task group")
        self.destination, self.via, self.avoid = (
            Picker(text, {"System": None, "Fuel": "gas giant, ocean"}, self._systems)
            for text in ("Destination", "Via", "Avoid")
        )
        self.arrive = QComboBox()
        offer(self.arrive, (("Able to get back to fuel", True), ("Arrive at all", False)))
        self.arrive.setAccessibleName("How it must arrive")
        self.reserve = spin_box("Reserve", 0, 100, 0, "% reserve")
        self.reserve.setSpecialValueText("No reserve")
        self.reserve.setSingleStep(5)
        self.reserve.setToolTip("The share of its own tanks that each ship must arrive with")
        self.ships_action = action(self, "Who goes…", self._choose_ships)
        self.clear_action = action(self, "Clear", lambda: self.set_orders(Orders(NOWHERE)))
        self.summary = Notice(keeps_place=True)
        first = row(
            self.group,
            label("to"),
            (self.destination, 3),
            (self.via, 2),
            (self.avoid, 2),
            self.arrive,
            self.reserve,
            spacing=4,
        )
        self.setLayout(
            column(
                first,
                row((self.summary, 1), button(self.ships_action), button(self.clear_action), spacing=4),
                spacing=3,
            )
        )
        self.group.activated.connect(lambda: self.show_group(self.group.currentData()))
        self.destination.picked.connect(partial(self.go_to, as_waypoint=False))
        self.via.picked.connect(partial(self.go_to, as_waypoint=True))
        self.avoid.picked.connect(self._toggle_avoiding)
        self.arrive.activated.connect(lambda: self.set_orders(replace(self.orders, safe=self.arrive.currentData())))
        self.reserve.valueChanged.connect(
            lambda percent: self.set_orders(replace(self.orders, reserve_percent=percent))
        )

    @property
    def group_id(self) -> int | None:
        group_id: int | None = self.group.currentData()
        return group_id

    def refresh(self, *, regroup: bool) -> None:
        """Follow the campaign without announcing a change."""
        snapshot, chosen = self._desk.snapshot, self.group_id
        if regroup:
            groups = [each for each in snapshot.groups.values() if self._desk.side_id in (None, each.side_id)]
            sides = len({each.side_id for each in groups}) > 1
            groups.sort(key=lambda group: natural(group.name))
            choices = (
                (each.name + (f" ({snapshot.sides[each.side_id].name})" if sides else ""), each.id) for each in groups
            )
            offer(self.group, choices, chosen or next(iter(snapshot.groups), None))
        with QSignalBlocker(self):
            if self.group_id != chosen:
                self.orders = Orders(NOWHERE)
                self.show_group(self.group_id)
            self.set_orders(self.orders)

    def show_group(self, group_id: int | None, orders: Orders | None = None) -> None:
        """A group that is under way brings its own orders."""
        self.group.setCurrentIndex(self.group.findData(group_id))
        following = (
            each.orders for each in self._desk.snapshot.routes.values() if each.group_id == group_id and each.under_way
        )
        self.set_orders(orders or next(following, None) or replace(self.orders, waypoints=(), left_behind=()))

    def set_orders(self, orders: Orders) -> None:
        systems = self._desk.snapshot.star_map.systems
        self.orders = orders = replace(
            orders,
            destination_id=orders.destination_id if orders.destination_id in systems else NOWHERE,
            waypoints=tuple(each for each in orders.waypoints if each.system_id in systems),
            avoid=tuple(filter(systems.__contains__, orders.avoid)),
        )
        self.arrive.setCurrentIndex(self.arrive.findData(orders.safe))
        if self.reserve.value() != orders.reserve_percent:
            with QSignalBlocker(self.reserve):
                self.reserve.setValue(orders.reserve_percent)
        self.destination.show_choice(systems[orders.destination_id].name if orders.destination_id else "")
        self.ships_action.setEnabled(self.group_id is not None)
        self.summary.say(self._in_words() or _ADVICE)
        self.changed.emit()

    def go_to(self, system: StarSystem, as_waypoint: bool) -> None:
        """Choosing a waypoint again takes it off."""
        others = tuple(each for each in self.orders.waypoints if each.system_id != system.id)
        if not as_waypoint:
            self.set_orders(replace(self.orders, destination_id=system.id))
        else:
            added = (Waypoint(system.id),) if others == self.orders.waypoints else ()
            self.set_orders(replace(self.orders, waypoints=others + added))

    def add_to_menu(self, system: StarSystem, menu: QMenu) -> None:
        is_waypoint = any(each.system_id == system.id for each in self.orders.waypoints)
        entries = {
            f"Go to {system.name}": partial(self.go_to, system, False),
            "Drop this waypoint" if is_waypoint else "Go by way of it": partial(self.go_to, system, True),
            "Stop avoiding it" if system.id in self.orders.avoid else "Avoid it on this route": partial(
                self._toggle_avoiding, system
            ),
        }
        menu.addActions([action(menu, menu_text(text), command) for text, command in entries.items()])

    def _toggle_avoiding(self, system: StarSystem) -> None:
        self.set_orders(replace(self.orders, avoid=tuple(sorted(set(self.orders.avoid) ^ {system.id}))))

    def _systems(self) -> list[Option]:
        star_map = self._desk.snapshot.star_map
        if self._options[0] is not star_map:
            labels = {sources: sources.label for sources in {each.sources for each in star_map.systems.values()}}
            self._options = (
                star_map,
                [Option(each, each.name, "", (each.name, labels[each.sources])) for each in star_map.systems.values()],
            )
        return self._options[1]

    def _choose_ships(self) -> None:
        if self.group_id is not None:
            dialog = ShipsDialog(self._desk, self, self.group_id, self.orders.left_behind, self.orders.waypoints)
            dialog.chosen.connect(
                lambda left, waypoints: self.set_orders(replace(self.orders, left_behind=left, waypoints=waypoints))
            )
            dialog.open()

    def _in_words(self) -> str:
        snapshot, orders = self._desk.snapshot, self.orders
        systems = snapshot.star_map.systems

        def waypoint(each: Waypoint) -> str:
            staying = [snapshot.ships[ship_id].name for ship_id in each.detach if ship_id in snapshot.ships]
            return systems[each.system_id].name + (f" (detaching {first_few(staying, 3)})" if staying else "")

        parts = {
            "To": [systems[orders.destination_id].name] if orders.destination_id else [],
            "via": list(map(waypoint, orders.waypoints)),
            "avoiding": [systems[each].name for each in orders.avoid],
        }
        return " ".join(f"{word} {first_few(names, 8)}" for word, names in parts.items() if names)
