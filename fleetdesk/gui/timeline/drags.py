"""A change to visits that is still being made: how far it may go, how it looks, and how to save it."""

from collections.abc import Collection

from fleetdesk.campaign.availability import Availability, absence_steps, difference
from fleetdesk.campaign.operations.visits import VisitId, by_ship, reshape_visit, shift_visits
from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.gui.desk import Desk
from fleetdesk.rules.dockyard import booking
from fleetdesk.rules.dockyard.absence import Absence
from fleetdesk.rules.dockyard.booking import Leeway
from fleetdesk.rules.ship import Ship


class Drag:
    """Making one raises `UserError` if the visit cannot be changed at all."""

    def __init__(self, snapshot: Snapshot, held: VisitId, visits: Collection[VisitId], leeway: Leeway) -> None:
        self.held, self.visits = held, visits
        self.ship_ids = {visit.ship_id for visit in visits}
        self.weeks, self.obstacle = 0, ""
        self._snapshot, self._leeway = snapshot, leeway

    def pull(self, weeks: int) -> bool:
        """Go as near to this many weeks as is allowed. Returns whether that made any difference."""
        before = self.weeks, self.obstacle
        self.weeks, self.obstacle = self._leeway.clamp(weeks)
        return (self.weeks, self.obstacle) != before

    def applied_to(self, ship: Ship) -> Ship:
        raise NotImplementedError

    def effect(self) -> Availability:
        """What the change adds to the fleet's curves."""
        raise NotImplementedError

    def commit(self, desk: Desk) -> None:
        raise NotImplementedError


class Move(Drag):
    def __init__(self, snapshot: Snapshot, held: VisitId, selected: Collection[VisitId]) -> None:
        """Selected visits that are locked or have begun stay where they are, unless one is the visit in hand."""
        ships, calendar = snapshot.ships, snapshot.calendar
        booking.check_movable(ships[held.ship_id], ships[held.ship_id].absence(held.absence_id), snapshot.week)
        visits = [
            each for each in selected if booking.is_movable(ships[each.ship_id].absence(each.absence_id), snapshot.week)
        ]
        self._moving = by_ship(visits)
        leeways = [booking.shift_leeway(ships[ship_id], ids, calendar) for ship_id, ids in self._moving.items()]
        super().__init__(snapshot, held, visits, Leeway.within(*zip(*leeways, strict=True)))
        # Worked out once and slid along, so that a frame costs the same however many visits move.
        self._taken = Availability.of_steps(
            (ships[ship_id].side_id, absence_steps(snapshot, ships[ship_id], map(ships[ship_id].absence, ids)))
            for ship_id, ids in self._moving.items()
        )

    def applied_to(self, ship: Ship) -> Ship:
        return booking.shifted(ship, self._moving[ship.id], self.weeks)

    def effect(self) -> Availability:
        return self._taken.shifted(self.weeks).plus(self._taken, -1)

    def commit(self, desk: Desk) -> None:
        desk.apply(shift_visits, self.visits, self.weeks)


class Resize(Drag):
    def __init__(self, snapshot: Snapshot, held: VisitId, place: int | None) -> None:
        """`place` is the period whose end moves, or None for the visit's start."""
        self._ship, self._place = snapshot.ship(held.ship_id), place
        self._absence = self._ship.absence(held.absence_id)
        if place is None:
            leeway = booking.start_leeway(self._ship, self._absence, snapshot.calendar)
        else:
            leeway = booking.end_leeway(self._ship, self._absence, place, snapshot.calendar)
        super().__init__(snapshot, held, [held], leeway)

    def applied_to(self, ship: Ship) -> Ship:
        return ship.with_changed(self._resized())

    def effect(self) -> Availability:
        return difference(self._snapshot, [self.applied_to(self._ship)])

    def commit(self, desk: Desk) -> None:
        resized = self._resized()
        desk.apply(reshape_visit, self.held, resized.start, resized.lengths)

    def _resized(self) -> Absence:
        if self._place is None:
            return booking.with_start_moved(self._absence, self.weeks)
        return booking.with_end_moved(self._absence, self._place, self.weeks)
