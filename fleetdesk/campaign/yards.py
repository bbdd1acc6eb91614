"""Putting one side's fleet before the yard planner."""

from collections.abc import Collection

from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.rules.dockyard.yard_plan import Goal, YardRequest


def yard_request(
    snapshot: Snapshot,
    side_id: int,
    goal: Goal,
    window: tuple[int, int],
    berths: int | None,
    slip_weeks: int,
    pinned: Collection[int] = (),
) -> YardRequest:
    points = {stored.id: stored.bill.points for stored in snapshot.designs.values()}
    ships = tuple(snapshot.ships_of(side_id))
    return YardRequest(ships, points, snapshot.calendar, goal, *window, berths, slip_weeks, frozenset(pinned))
