"""Which ships are listed, and in what order. The roster and the timeline both follow it."""

from bisect import bisect_left, insort
from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from fleetdesk.campaign.game import as_played
from fleetdesk.campaign.snapshot import Change, Snapshot
from fleetdesk.gui.desk import Desk
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.names import searchable
from fleetdesk.rules.ship import Ship

Test = Callable[[Snapshot, Ship], bool]
SortKey = Callable[[Snapshot, Ship], Any]


_Entry = tuple[Any, int]  # A sort key and a ship's id.


class _Facts(NamedTuple):
    ship: Ship  # As played, which is what filters and sorting see.
    known_by: str
    active_points: int | None
    is_continuum: bool


class Listing(QObject):
    """A change to one ship moves one entry, so it costs the same in any size of fleet."""

    reordered = Signal()
    ships_changed = Signal(object)  # The ids of ships that have changed in place.

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._words: list[str] = []
        self._test: Test | None = None
        self._sort_key: SortKey | None = None
        self._descending = False
        self._order: list[_Entry] = []
        self._entries: dict[int, _Entry] = {}
        self._facts: dict[int, _Facts] = {}  # Kept between searches, which would otherwise work them out each key.
        self._active_points: dict[int, int] = {}
        self._continuum: set[int] = set()
        self.active_points = 0
        self._list_all()
        desk.changed.connect(self._follow)
        desk.side_changed.connect(self._list_all)

    def __len__(self) -> int:
        return len(self._order)

    @property
    def active_ships(self) -> int:
        return len(self._active_points)

    @property
    def mixes_editions(self) -> bool:
        return 0 < len(self._continuum) < len(self._entries)

    def ship_id_at(self, row: int) -> int:
        return self._order[-1 - row if self._descending else row][1]

    def row_of(self, ship_id: int) -> int | None:
        if ship_id not in self._entries:
            return None
        place = bisect_left(self._order, self._entries[ship_id])
        return len(self._order) - 1 - place if self._descending else place

    def filter(self, text: str, test: Test | None) -> None:
        self._words, self._test = searchable(text).split(), test
        self._list_all()

    def sort(self, key: SortKey | None, *, descending: bool) -> None:
        """With no key, ships stand in the order in which they were added."""
        self._sort_key, self._descending = key, descending
        self._list_all()

    def _list_all(self) -> None:
        self._entries, self._active_points, self.active_points, self._continuum = {}, {}, 0, set()
        snapshot = self._desk.snapshot
        for ship in snapshot.ships.values():
            self._enter(snapshot, ship)
        self._order = sorted(self._entries.values())
        self.reordered.emit()

    def _follow(self, change: Change) -> None:
        snapshot = self._desk.snapshot
        renamed = change.sides or change.groups or any(map(snapshot.hulls_by_design.get, change.designs))
        if change.everything or renamed:
            self._facts = {}
        for ship_id in change.ships:
            self._facts.pop(ship_id, None)
        if change.everything or (renamed and (self._words or self._sort_key)):
            self._list_all()
            return
        moved = False
        for ship_id in change.ships:
            old = self._entries.pop(ship_id, None)
            self._continuum.discard(ship_id)
            self.active_points -= self._active_points.pop(ship_id, 0)
            new = self._enter(snapshot, snapshot.ships[ship_id]) if ship_id in snapshot.ships else None
            if old != new:
                moved = True
                if old:
                    del self._order[bisect_left(self._order, old)]
                if new:
                    insort(self._order, new)
        if moved or renamed:
            self.reordered.emit()
        elif change.ships:
            self.ships_changed.emit(change.ships)

    def _enter(self, snapshot: Snapshot, ship: Ship) -> _Entry | None:
        if self._desk.side_id not in (None, ship.side_id):
            return None
        ship, known_by, active_points, is_continuum = self._facts.get(ship.id) or self._facts.setdefault(
            ship.id, _facts(snapshot, as_played(snapshot, ship.id))
        )
        if self._test and not self._test(snapshot, ship):
            return None
        for word in self._words:
            if word not in known_by:
                return None
        if is_continuum:
            self._continuum.add(ship.id)
        if active_points is not None:
            self._active_points[ship.id] = active_points
            self.active_points += active_points
        self._entries[ship.id] = (self._sort_key(snapshot, ship) if self._sort_key else 0, ship.id)
        return self._entries[ship.id]


def _facts(snapshot: Snapshot, ship: Ship) -> _Facts:
    stored, state = snapshot.design_of(ship), ship.state_at(snapshot.week)
    known_by = " ".join((ship.name, stored.name, snapshot.group_name(ship), ship.location or "", state.label))
    return _Facts(
        ship,
        searchable(known_by),
        stored.bill.points if state is State.ACTIVE else None,
        stored.design.frame is not None,
    )
