"""Moving visits so that the fleet is strongest when it is needed."""

from msgspec import Struct

from fleetdesk.planning.progress import Progress
from fleetdesk.planning.yard.diagnosis import NoYardPlan, diagnose, impossible_pins
from fleetdesk.planning.yard.problem import Problem
from fleetdesk.planning.yard.search import Best, search
from fleetdesk.rules.dockyard.yard_plan import Goal, Moves, YardRequest, replay, worth
from fleetdesk.rules.errors import IllegalPlan
from fleetdesk.rules.figures import counted
from fleetdesk.rules.ship import Ship

__all__ = ["NoYardPlan", "YardPlan", "plan_yards"]

# The part of the time that is kept back for moving visits as little as possible.
_TIDYING_SHARE = 0.15


class YardPlan(Struct, frozen=True):
    request: YardRequest
    moves: Moves
    ships: tuple[Ship, ...]  # Those that change, as proposed.
    before: int
    after: int
    bound: int  # No plan is worth more.
    weeks_moved: int

    @property
    def proven(self) -> bool:
        return self.after >= self.bound

    @property
    def explanation(self) -> str:
        measure = "active throughout" if self.request.goal is Goal.PEAK else "in the worst week"
        if not self.moves:
            change = f"The present plan has {self.before:,} points {measure}, and none better was found."
        else:
            change = (
                f"{self.before:,} → {self.after:,} points {measure}, by moving"
                f" {counted(len(self.moves), 'visit')} {counted(self.weeks_moved, 'week')} in all."
            )
        if self.after < self.before:
            change += " The present plan is worth more only because it breaks the berth limit or a pin."
        gap = (self.bound - self.after) / max(self.bound, 1)
        return f"{change} " + (
            "Proven best." if self.proven else f"At most {gap:.2%} below the bound of {self.bound:,}."
        )


def plan_yards(request: YardRequest, progress: Progress) -> YardPlan | NoYardPlan:
    problem, berths = Problem(request), request.berths
    if pins := impossible_pins(problem):
        return NoYardPlan(impossible_pins=pins)
    try:
        replay(request, {})
        present = problem.present
    except IllegalPlan:
        present = None

    def report(best: Best) -> None:
        progress.report(f"Best so far: {-int(best.cost):,} points. No plan can pass {-int(best.bound):,}.")

    spare_seconds = progress.seconds_left * _TIDYING_SHARE
    best = search(problem, berths, "goal", progress, present, spare_seconds=spare_seconds, improved=report)
    if best.starts is None:
        return diagnose(problem, berths, progress) if best.proven and berths is not None else NoYardPlan(certain=False)
    progress.report(f"Found {-int(best.cost):,} points. Looking for the fewest weeks to move.")
    tidy = search(problem, berths, "moves", progress, best.starts)
    assert tidy.starts is not None
    moves = problem.moves(tidy.starts)
    ships = replay(request, moves)
    return YardPlan(
        request=request,
        moves=moves,
        ships=tuple(new for new, old in zip(ships, request.ships, strict=True) if new is not old),
        before=worth(request, request.ships),
        after=worth(request, ships),
        bound=int(min(-best.bound, _most_conceivable(request))),
        weeks_moved=int(tidy.cost),
    )


def _most_conceivable(request: YardRequest) -> int:
    """A bound for when there was no time to find a better one."""
    return sum(max(map(request.points_by_design.__getitem__, ship.design_ids)) for ship in request.ships)
