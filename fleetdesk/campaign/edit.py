"""What an operation is handed: the campaign to read, and the only means of writing to it."""

from collections.abc import Collection, Iterable, Iterator
from itertools import count
from typing import get_args

from sqlalchemy import Connection

from fleetdesk.campaign import loading, saving
from fleetdesk.campaign.documents import Document
from fleetdesk.campaign.snapshot import Change, Group, Settings, Side, Snapshot, StoredDesign
from fleetdesk.rules.dice import Dice, Scorer, SeededDice
from fleetdesk.rules.dockyard.clock import Clock
from fleetdesk.rules.routes.star_map import StarSystem
from fleetdesk.rules.ship import Ship
from fleetdesk.store import models, rows
from fleetdesk.store.journal import Touched

_MODELS: dict[type, type[models.Base]] = {
    Side: models.SideRow,
    Group: models.GroupRow,
    StoredDesign: models.DesignRow,
    Ship: models.ShipRow,
    StarSystem: models.SystemRow,
    **dict.fromkeys(get_args(Document), models.DocumentRow),
}


class Edit:
    """One undo step in the making. `snapshot` always shows what has been saved so far."""

    def __init__(self, connection: Connection, snapshot: Snapshot, dice: Dice | None = None) -> None:
        self.label = ""  # Completes "Undo …". Where operations call others, the last to set it wins.
        self.scorer = Scorer(dice or SeededDice(snapshot.settings.seed), snapshot.week)
        self._connection = connection
        self._snapshot = snapshot
        self._change = Change()
        self._unread: Touched = {}
        self._ids: dict[type, Iterator[int]] = {}

    @property
    def snapshot(self) -> Snapshot:
        if self._unread:
            self._snapshot, change = loading.refreshed(self._connection, self._snapshot, self._unread)
            self._change |= change
            self._unread = {}
        return self._snapshot

    def clock(self) -> Clock:
        return Clock(self.snapshot.calendar, self.snapshot.designs, self.scorer)

    def finish(self) -> tuple[Snapshot, Change]:
        saving.save_log(self._connection, self.scorer.entries)
        snapshot = self.snapshot
        return snapshot, self._change | Change(log=bool(self.scorer.entries))

    def new_id(self, kind: type[Side | Group | StoredDesign | Ship | StarSystem | Document]) -> int:
        if (model := _MODELS[kind]) not in self._ids:
            self._ids[model] = count(rows.highest_id_ever(self._connection, model) + 1)
        return next(self._ids[model])

    def save_settings(self, settings: Settings) -> None:
        if settings != self.snapshot.settings:
            saving.save_settings(self._connection, settings)
            self._mark("campaign", [1])

    def save_sides(self, sides: Iterable[Side]) -> None:
        old = self.snapshot.sides
        changed = [side for side in sides if side != old.get(side.id)]
        saving.save_sides(self._connection, old, changed)
        self._mark("side", (side.id for side in changed))

    def save_groups(self, groups: Iterable[Group]) -> None:
        old = self.snapshot.groups
        changed = [group for group in groups if group != old.get(group.id)]
        saving.save_groups(self._connection, old, changed)
        self._mark("group", (group.id for group in changed))

    def save_designs(self, designs: Iterable[StoredDesign]) -> None:
        old = self.snapshot.designs
        changed = [design for design in designs if design != old.get(design.id)]
        saving.save_designs(self._connection, old, changed)
        self._mark("design", (design.id for design in changed))

    def save_ships(self, ships: Iterable[Ship]) -> None:
        old = self.snapshot.ships
        changed = [ship for ship in ships if ship != old.get(ship.id)]
        saving.save_ships(self._connection, old, changed)
        self._mark("ship", (ship.id for ship in changed))

    def save_systems(self, systems: Iterable[StarSystem]) -> None:
        old = self.snapshot.star_map.systems
        changed = [system for system in systems if system != old.get(system.id)]
        saving.save_systems(self._connection, old, changed)
        self._mark("system", (system.id for system in changed))

    def save_documents(self, documents: Iterable[Document]) -> None:
        old = self.snapshot.documents
        changed = [document for document in documents if document != old.get(document.id)]
        saving.save_documents(self._connection, old, changed)
        self._mark("document", (document.id for document in changed))

    def remove_systems(self, ids: Collection[int]) -> None:
        rows.remove(self._connection, models.SystemRow, ids)
        self._mark("system", ids)

    def remove_documents(self, ids: Collection[int]) -> None:
        rows.remove(self._connection, models.DocumentRow, ids)
        self._mark("document", ids)

    def remove_sides(self, ids: Collection[int]) -> None:
        rows.remove(self._connection, models.SideRow, ids)
        self._mark("side", ids)

    def remove_groups(self, ids: Collection[int]) -> None:
        rows.remove(self._connection, models.GroupRow, ids)
        self._mark("group", ids)

    def remove_designs(self, ids: Collection[int]) -> None:
        saving.remove_designs(self._connection, ids)
        self._mark("design", ids)

    def remove_ships(self, ids: Collection[int]) -> None:
        saving.remove_ships(self._connection, ids)
        self._mark("ship", ids)

    def _mark(self, subject: str, ids: Iterable[int]) -> None:
        if marked := set(ids):
            self._unread.setdefault(subject, set()).update(marked)
