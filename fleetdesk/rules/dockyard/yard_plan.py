"""What a plan for the yards may do, and what it is worth."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from itertools import accumulate, pairwise

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.rules.dockyard.absence import Absence
from fleetdesk.rules.dockyard.booking import is_movable
from fleetdesk.rules.dockyard.calendar import Calendar
from fleetdesk.rules.dockyard.states import YARD_STATES
from fleetdesk.rules.errors import IllegalPlan, UserError
from fleetdesk.rules.limits import MOST_PLANNING_YEARS
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import WEEKS_A_YEAR, week_text

# New starts, by absence's id.
Moves = Mapping[int | None, int]


class Goal(StrEnum):
    PEAK = "peak"  # The most points of ships that are active in every week of the window.
    STEADY = "steady"  # The most active points in the window's worst week.


class YardRequest(Struct, frozen=True):
    ships: tuple[Ship, ...]
    points_by_design: Mapping[int, int]
    calendar: Calendar
    goal: Goal
    first_week: int
    last_week: int
    berths: int | None
    slip_weeks: int
    pinned: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        if self.first_week < self.calendar.now:
            raise UserError(f"The window cannot start before this week, {week_text(self.calendar.now)}.")
        if self.last_week < self.first_week:
            raise UserError("The window ends before it starts.")
        if self.last_week >= self.calendar.now + MOST_PLANNING_YEARS * WEEKS_A_YEAR:
            raise UserError(f"The planner looks at most {MOST_PLANNING_YEARS} years ahead.")

    @property
    def window(self) -> range:
        return range(self.first_week, self.last_week + 1)

    @property
    def horizon(self) -> int:
        return max(self.calendar.now + WEEKS_A_YEAR - 1, self.last_week)

    def points(self, ship: Ship, week: int) -> int:
        return self.points_by_design[ship.design_at(week)]

    def may_move(self, absence: Absence) -> bool:
        return absence.start <= self.horizon and absence.kind in YARD_STATES and is_movable(absence, self.calendar.now)

    def starts_for(self, ship: Ship, absence: Absence) -> list[int]:
        """Where a visit may start if no other is in the way. It may always stay where it is."""
        due = absence.start if absence.due is None else absence.due
        earliest = max(due - self.slip_weeks, self.calendar.now, ship.commissioned)
        latest = min(due + self.slip_weeks, ship.service_end - sum(absence.lengths))
        if self.calendar.at_war:
            latest = min(latest, absence.start)
        return sorted({*range(earliest, latest + 1), absence.start})

    def berths_held(self, ships: Iterable[Ship], *, movable: bool) -> Counter[int]:
        """By week, for the visits that the planner may move or for all the others. `ships` are as proposed."""
        held: Counter[int] = Counter()
        for ship, as_it_was in zip(ships, self.ships, strict=True):
            free = {absence.id for absence in as_it_was.booked() if self.may_move(absence)}
            for absence in ship.booked():
                if (absence.id in free) == movable and absence.start <= self.horizon:
                    end = min(absence.yard_end, ship.service_end, self.horizon + 1)
                    held.update(range(max(absence.start, self.calendar.now), end))
        return held


def moved(ship: Ship, moves: Moves) -> Ship:
    changed = [replace(each, start=moves[each.id], touched=True) for each in ship.absences if each.id in moves]
    return ship.with_changed(*changed) if changed else ship


def replay(request: YardRequest, moves: Moves) -> list[Ship]:
    """The ships as the moves leave them, checked against every rule without trusting the planner."""
    ships = [moved(ship, moves) for ship in request.ships]
    for ship, as_it_was in zip(ships, request.ships, strict=True):
        if ship is not as_it_was:
            _check_moves(request, as_it_was, ship)
        if ship.id in request.pinned and not is_active_throughout(ship, request.window):
            raise IllegalPlan("a pinned ship away")
    if request.berths is not None:
        fixed = request.berths_held(ships, movable=False)
        for week, held in request.berths_held(ships, movable=True).items():
            if held + fixed[week] > request.berths:
                raise IllegalPlan("too many ships in the yard")
    return ships


def _check_moves(request: YardRequest, before: Ship, after: Ship) -> None:
    for old, new in zip(before.booked(), after.booked(), strict=True):
        if old.id != new.id:
            raise IllegalPlan("visits out of order")
        if old != new and not (request.may_move(old) and new.start in request.starts_for(before, old)):
            raise IllegalPlan("a visit where it may not go")
    if any(one.end > two.start for one, two in pairwise(after.booked())):
        raise IllegalPlan("visits that overlap")


def is_active_throughout(ship: Ship, window: range) -> bool:
    in_service = ship.commissioned <= window.start and window.stop <= ship.service_end
    return in_service and not any(each.start < window.stop and each.end > window.start for each in ship.booked())


def active_points(request: YardRequest, ships: Iterable[Ship]) -> list[int]:
    """For each week of the window."""
    window = request.window
    changes = [0] * (len(window) + 1)
    for ship in ships:
        start = ship.commissioned
        for end, restart in (*((each.start, each.end) for each in ship.booked()), (ship.service_end, 0)):
            first, stop = max(start, window.start), min(end, window.stop)
            if first < stop:
                points = request.points(ship, first)
                changes[first - window.start] += points
                changes[stop - window.start] -= points
            start = restart
    return list(accumulate(changes[:-1]))


def worth(request: YardRequest, ships: Iterable[Ship]) -> int:
    if request.goal is Goal.STEADY:
        return min(active_points(request, ships))
    return sum(request.points(ship, request.first_week) for ship in ships if is_active_throughout(ship, request.window))
