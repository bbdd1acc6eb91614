"""Ships and points available, and berths in use, for every week at once."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fleetdesk.campaign.snapshot import Change, Snapshot
from fleetdesk.rules.dockyard.absence import Absence
from fleetdesk.rules.ship import Ship

Counts = NDArray[np.int64]
# From this week on, add this many ships, points and berths.
Step = tuple[int, int, int, int]


class Curves(NamedTuple):
    """Ships, points and berths in rows, with a column a week. All are zero outside the columns."""

    first_week: int
    counts: Counts

    @classmethod
    def from_steps(cls, steps: Iterable[Step]) -> Self:
        table = np.array(list(steps), dtype=np.int64).reshape(-1, 4)
        first_week = int(table[:, 0].min()) if len(table) else 0
        weeks = table[:, 0] - first_week
        totals = [np.bincount(weeks, weights=table[:, column]) for column in (1, 2, 3)]
        return cls(first_week, np.cumsum(totals, axis=1).astype(np.int64))

    @property
    def end_week(self) -> int:
        return self.first_week + int(self.counts.shape[1])

    def between(self, first_week: int, end_week: int) -> Counts:
        counts = np.zeros((3, end_week - first_week), dtype=np.int64)
        start, end = max(first_week, self.first_week), min(end_week, self.end_week)
        if start < end:
            counts[:, start - first_week : end - first_week] = self.counts[
                :, start - self.first_week : end - self.first_week
            ]
        return counts

    def plus(self, other: "Curves", times: int = 1) -> "Curves":
        spans = [each for each in (self, other) if each.counts.size] or [self]
        first, end = min(each.first_week for each in spans), max(each.end_week for each in spans)
        return Curves(first, self.between(first, end) + times * other.between(first, end))

    def shifted(self, weeks: int) -> "Curves":
        return Curves(self.first_week + weeks, self.counts)


def absence_steps(snapshot: Snapshot, ship: Ship, absences: Iterable[Absence]) -> Iterator[Step]:
    """What these absences take from the fleet. A ship changes design only in one, so that is counted here too."""
    gone, converts = ship.service_end, len(ship.design_dates) > 1
    leaving = returning = snapshot.designs[ship.designs[0].design_id].bill.points
    for absence in absences:
        start, end = absence.start, min(absence.end, gone)
        if converts:
            leaving, returning = (snapshot.design_of(ship, week).bill.points for week in (start, end))
        yield start, -1, -leaving, 1
        yield min(absence.yard_end, gone), 0, 0, -1
        yield end, 1, returning, 0


def ship_steps(snapshot: Snapshot, ship: Ship) -> Iterator[Step]:
    first, gone = ship.commissioned, ship.service_end
    if first < gone:
        yield first, 1, snapshot.design_of(ship, first).bill.points, 0
        yield from absence_steps(snapshot, ship, ship.booked())
        yield gone, -1, -snapshot.design_of(ship, gone).bill.points, 0


class Totals(NamedTuple):
    """A column a week, for one side or for all."""

    ships: Counts
    points: Counts
    berths: Counts
    over_limit: Counts
    berth_limit: int | None


class Availability(NamedTuple):
    """Curves by side. They add up, so a change to a few ships costs the same in any size of fleet."""

    by_side: Mapping[int, Curves]

    @classmethod
    def of_steps(cls, steps: Iterable[tuple[int, Iterable[Step]]]) -> Self:
        """From pairs of a side's id and some steps."""
        by_side: dict[int, list[Step]] = defaultdict(list)
        for side_id, own in steps:
            by_side[side_id] += own
        return cls({side_id: Curves.from_steps(own) for side_id, own in by_side.items()})

    @classmethod
    def of(cls, snapshot: Snapshot, ships: Iterable[Ship]) -> Self:
        return cls.of_steps((ship.side_id, ship_steps(snapshot, ship)) for ship in ships)

    def plus(self, other: "Availability", times: int = 1) -> "Availability":
        by_side = dict(self.by_side)
        for side_id, curves in other.by_side.items():
            by_side[side_id] = (by_side.get(side_id) or Curves.from_steps(())).plus(curves, times)
        return Availability(by_side)

    def shifted(self, weeks: int) -> "Availability":
        return Availability({side_id: curves.shifted(weeks) for side_id, curves in self.by_side.items()})

    def updated(self, old: Snapshot, new: Snapshot, ship_ids: frozenset[int]) -> "Availability":
        before = Availability.of(old, (old.ships[each] for each in ship_ids if each in old.ships))
        after = Availability.of(new, (new.ships[each] for each in ship_ids if each in new.ships))
        return self.plus(before, -1).plus(after)

    def totals(self, snapshot: Snapshot, side_id: int | None, first_week: int, end_week: int) -> Totals:
        counts = np.zeros((3, end_week - first_week), dtype=np.int64)
        over_limit = np.zeros(end_week - first_week, dtype=np.int64)
        sides = [only] if (only := snapshot.only_side(side_id)) else snapshot.sides_with_ships()
        for side in sides:
            if side.id in self.by_side:
                own = self.by_side[side.id].between(first_week, end_week)
                counts += own
                if side.berths is not None:
                    over_limit += np.maximum(own[2] - side.berths, 0)
        limits = [side.berths for side in sides if side.berths is not None]
        return Totals(counts[0], counts[1], counts[2], over_limit, sum(limits) if len(limits) == len(sides) else None)


class Tally:
    """Keeps a campaign's availability, counting again only the ships that change, and only when asked."""

    def __init__(self) -> None:
        self._counted: Snapshot | None = None
        self._availability = Availability({})
        self._stale = Change()

    def note(self, change: Change) -> None:
        self._stale |= change

    def of(self, snapshot: Snapshot) -> Availability:
        old, stale = self._counted, self._stale
        if old is None or stale.reloaded:
            self._availability = Availability.of(snapshot, snapshot.ships.values())
        elif stale.ships:
            self._availability = self._availability.updated(old, snapshot, stale.ships)
        self._counted, self._stale = snapshot, Change()
        return self._availability


def difference(snapshot: Snapshot, tried: Collection[Ship]) -> Availability:
    """What the curves would gain if these ships took the place of the campaign's own."""
    present = Availability.of(snapshot, (snapshot.ships[ship.id] for ship in tried))
    return Availability.of(snapshot, tried).plus(present, -1)
