"""Why no plan fits, and what would make one."""

from bisect import bisect_left
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.planning.progress import Progress
from fleetdesk.planning.yard.problem import Problem
from fleetdesk.planning.yard.search import search
from fleetdesk.rules.dockyard.yard_plan import Goal, YardRequest, is_active_throughout, moved
from fleetdesk.rules.figures import counted, first_few
from fleetdesk.rules.ship import DatedDesign
from fleetdesk.rules.weeks import span_text


class NoYardPlan(Struct, frozen=True):
    certain: bool = True  # False if the search only ran out of time.
    impossible_pins: tuple[str, ...] = ()  # Ships that no number of berths would free for the window.
    costly_pins: tuple[str, ...] = ()  # As few ships as need unpinning for the berths to do.
    crowded_weeks: tuple[int, ...] = ()
    berths_needed: int | None = None

    @property
    def explanation(self) -> str:
        if not self.certain:
            return "No plan was found in the time, though one may exist. Allow longer, or more berths."
        reasons = ["No plan fits."]
        if self.impossible_pins:
            reasons.append(
                f"{first_few(self.impossible_pins)} cannot be active throughout, however many berths there are."
            )
        if self.crowded_weeks:
            runs = (
                [week for _, week in run] for _, run in groupby(enumerate(self.crowded_weeks), lambda p: p[1] - p[0])
            )
            reasons.append(
                f"At best the yards overflow in {first_few([span_text(run[0], run[-1] + 1) for run in runs])}."
            )
        if self.berths_needed is not None:
            unpinning = f", and so would unpinning {first_few(self.costly_pins)}" if self.costly_pins else ""
            reasons.append(f"{counted(self.berths_needed, 'berth')} would do{unpinning}.")
        return " ".join(reasons)


def impossible_pins(problem: Problem) -> tuple[str, ...]:
    pinned = (hull for hull in problem.hulls if hull.ship.id in problem.request.pinned)
    return tuple(hull.ship.name for hull in pinned if not (hull.can_serve_throughout and problem.can_be_placed(hull)))


def diagnose(problem: Problem, berths: int, progress: Progress) -> NoYardPlan:
    """For a problem that only its berths make impossible."""
    progress.report("No plan fits. Finding out what would.")
    closest = search(problem, berths, "overflow", progress, spare_seconds=progress.seconds_left * 2 / 3).starts
    if closest is None:
        return NoYardPlan()
    now, free = problem.request.calendar.now, problem.free_berths(berths, closest)
    counts = range(berths + 1, berths + len(problem.hulls) + 2)
    enough = bisect_left(counts, True, key=lambda count: problem.free_berths(count, closest).min() >= 0)
    fewest = bisect_left(counts[:enough], True, key=lambda count: search(problem, count, "any", progress).cost == 0)
    return NoYardPlan(
        costly_pins=_costly_pins(problem.request, progress),
        crowded_weeks=tuple(now + week for week, spare in enumerate(free.tolist()) if spare < 0),
        berths_needed=counts[fewest],
    )


def _costly_pins(request: YardRequest, progress: Progress) -> tuple[str, ...]:
    """Keeping the most pins is the peak goal, for a fleet in which a pinned ship is worth 1 and any other 0."""
    if not request.pinned:
        return ()
    scored = (
        replace(ship, designs=(DatedDesign(0, int(ship.id in request.pinned)),)).with_absences(
            replace(absence, convert_to=None) for absence in ship.absences
        )
        for ship in request.ships
    )
    problem = Problem(
        replace(request, ships=tuple(scored), points_by_design={0: 0, 1: 1}, goal=Goal.PEAK, pinned=frozenset())
    )
    if (starts := search(problem, request.berths, "goal", progress).starts) is None:
        return ()
    moves = problem.moves(starts)
    ships = (moved(ship, moves) for ship in request.ships if ship.id in request.pinned)
    return tuple(ship.name for ship in ships if not is_active_throughout(ship, request.window))
