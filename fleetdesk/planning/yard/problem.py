"""A yard request boiled down: what is fixed, and where each visit that is not may go."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fleetdesk.rules.dockyard.yard_plan import Goal, Moves, YardRequest, active_points, is_active_throughout
from fleetdesk.rules.ship import Ship

Weeks = NDArray[np.int64]


class Visit(NamedTuple):
    """Weeks count from now."""

    absence_id: int
    present: int
    starts: list[int]
    weeks: int
    yard_weeks: int
    points_leaving: int
    points_returning: int  # Another figure only if the visit converts the ship.


class Hull(NamedTuple):
    ship: Ship
    visits: range  # Places in the problem's list, in order of time.
    can_serve_throughout: bool  # Nothing fixed keeps it from the window.
    points: int  # In the window, if none of its visits comes first.


class Problem:
    def __init__(self, request: YardRequest) -> None:
        now = request.calendar.now
        self.request = request
        self.window = range(request.first_week - now, request.last_week - now + 1)
        self.weeks = request.horizon - now + 1
        self.visits: list[Visit] = []
        self.hulls: list[Hull] = []
        unvisited = []
        for ship in request.ships:
            visits = list(self._visits_of(ship))
            moving = {visit.absence_id for visit in visits}
            bare = ship.with_absences(each for each in ship.absences if each.id not in moving)
            unvisited.append(bare)
            places = range(len(self.visits), len(self.visits) + len(visits))
            serves = is_active_throughout(bare, request.window)
            self.hulls.append(Hull(ship, places, serves, request.points(bare, request.first_week)))
            self.visits += visits
        self.present = np.array([visit.present for visit in self.visits], dtype=np.int64)
        self._full_strength = np.array(active_points(request, unvisited), dtype=np.int64)
        held = request.berths_held(request.ships, movable=False)
        self._fixed_berths = np.array([held[now + week] for week in range(self.weeks)], dtype=np.int64)
        self._figures = np.array([visit[3:] for visit in self.visits], dtype=np.int64).reshape(-1, 4).T

    def moves(self, starts: Weeks) -> Moves:
        pairs = zip(self.visits, starts.tolist(), strict=True)
        return {visit.absence_id: self.request.calendar.now + start for visit, start in pairs if start != visit.present}

    def worth(self, starts: Weeks) -> int:
        if self.request.goal is Goal.STEADY:
            return int(self.strength(starts).min())
        return self.serving_points(starts, self.hulls)

    def serving_points(self, starts: Weeks, hulls: Sequence[Hull]) -> int:
        """The points of those hulls that are active throughout the window."""
        weeks, _, leaving, returning = self._figures
        over = starts + weeks <= self.window.start
        in_window, gains = (~over & (starts < self.window.stop)).tolist(), ((returning - leaving) * over).tolist()
        own = ((hull, slice(hull.visits.start, hull.visits.stop)) for hull in hulls if hull.can_serve_throughout)
        return sum(hull.points + sum(gains[places]) for hull, places in own if not any(in_window[places]))

    def can_be_placed(self, hull: Hull) -> bool:
        """Whether its visits fit at all, given berths enough."""
        free_from = 0
        for visit in (self.visits[place] for place in hull.visits):
            if (start := next((each for each in visit.starts if each >= free_from), None)) is None:
                return False
            free_from = start + visit.weeks
        return True

    def strength(self, starts: Weeks, placed: NDArray[np.bool_] | slice = slice(None)) -> Weeks:
        """Active points in each week of the window, counting only the visits that are `placed`."""
        weeks, _, leaving, returning = self._figures[:, placed]
        lost = self._running_total(starts[placed], leaving) - self._running_total(starts[placed] + weeks, returning)
        return self._full_strength - lost[self.window.start : self.window.stop]

    def free_berths(self, berths: int, starts: Weeks, placed: NDArray[np.bool_] | slice = slice(None)) -> Weeks:
        """In each week up to the horizon. Negative where the placed visits take too many."""
        yard_weeks = self._figures[1, placed]
        held = self._running_total(starts[placed], None) - self._running_total(starts[placed] + yard_weeks, None)
        return np.asarray(np.maximum(berths - self._fixed_berths, 0) - held)

    def _running_total(self, weeks: Weeks, amounts: Weeks | None) -> Weeks:
        return np.bincount(weeks, amounts, self.weeks)[: self.weeks].cumsum().astype(np.int64)

    def _visits_of(self, ship: Ship) -> Iterator[Visit]:
        request, booked = self.request, ship.booked()
        now = request.calendar.now
        starts = {place: request.starts_for(ship, each) for place, each in enumerate(booked) if request.may_move(each)}

        def reach(place: int) -> list[int]:
            return starts.get(place) or [booked[place].start]

        # Keep only the starts that leave the neighbours somewhere to be.
        for place in starts:
            if place:
                free_from = reach(place - 1)[0] + sum(booked[place - 1].lengths)
                starts[place] = [start for start in starts[place] if start >= free_from]
        for place in reversed(starts):
            if place + 1 < len(booked):
                latest = reach(place + 1)[-1] - sum(booked[place].lengths)
                starts[place] = [start for start in starts[place] if start <= latest]
        for place, own in starts.items():
            absence = booked[place]
            assert absence.id is not None
            if ship.id in request.pinned:
                own = [
                    each
                    for each in own
                    if each > request.last_week or each + sum(absence.lengths) <= request.first_week
                ]
            yield Visit(
                absence.id,
                absence.start - now,
                [start - now for start in own],
                sum(absence.lengths),
                absence.lengths[0],
                request.points(ship, absence.start),
                request.points(ship, absence.end),
            )
