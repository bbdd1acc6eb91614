"""Making one aim as good as time allows.

The relaxed program gives a bound, and a plan with only a few visits split between starts. Solving exactly
for a handful of ships at a time, those first, then usually meets the bound. The handful grows when it
stops helping, and once it is the whole fleet the solver's own proof counts.
"""

from collections.abc import Callable
from math import ceil, inf
from random import Random
from typing import NamedTuple

import numpy as np

from fleetdesk.planning.progress import Progress
from fleetdesk.planning.yard.problem import Problem, Weeks
from fleetdesk.planning.yard.program import Aim, Program

_FEWEST_HULLS = 24
_ROUND_SECONDS = 0.8


class Best(NamedTuple):
    starts: Weeks | None
    cost: float  # Less is better.
    bound: float  # Infinite if no plan exists.

    @property
    def proven(self) -> bool:
        return self.cost <= self.bound


def search(
    problem: Problem,
    berths: int | None,
    aim: Aim,
    progress: Progress,
    known: Weeks | None = None,
    *,
    spare_seconds: float = 0,
    improved: Callable[[Best], None] = lambda _: None,
) -> Best:
    """`known` is a legal plan, if there is one; the aim "moves" keeps its worth. Leaves `spare_seconds` unused."""
    worth = problem.worth(known) if aim == "moves" and known is not None else 0
    hulls = [hull for hull in problem.hulls if hull.visits]

    def cost(starts: Weeks) -> int:
        if aim == "overflow" and berths is not None:
            return int(-problem.free_berths(berths, starts).clip(max=0).sum())
        if aim == "moves":
            return int(np.abs(starts - problem.present).sum())
        return -problem.worth(starts) if aim == "goal" else 0

    def seconds_left() -> float:
        return progress.seconds_left - (0 if best.starts is None else spare_seconds)

    best = Best(known, inf if known is None else cost(known), -inf if aim == "goal" else 0)
    if not hulls:
        return Best(problem.present, cost(problem.present), cost(problem.present))
    if best.proven or not progress.seconds_left:
        return best
    program = Program(problem, hulls, problem.present, berths, aim, worth)
    relaxed = program.solve(progress, inf, relaxed=True)
    best = _bounded(best, relaxed.bound)
    if relaxed.values is None:
        return best

    base, split = program.plan(relaxed.values)
    needed = [hull for hull in hulls if not split.isdisjoint(hull.visits)]
    size, random = _FEWEST_HULLS, Random(0)
    while not best.proven and seconds_left() > 0:
        everyone = size >= len(hulls)
        some = {hull.visits: hull for hull in (*needed, *random.sample(hulls, min(size, len(hulls))))}
        program = Program(problem, list(some.values()), base, berths, aim, worth)
        patient = everyone or (best.starts is None and size > _FEWEST_HULLS)
        seconds = seconds_left() if everyone else min(_ROUND_SECONDS * (4 if patient else 1), seconds_left())
        solution = program.solve(progress, max(seconds, 0), warm=base is best.starts)
        if everyone:
            best = _bounded(best, solution.bound)
        starts = None if solution.values is None else program.plan(solution.values)[0]
        better = starts is not None and cost(starts) < best.cost
        if starts is not None and better:
            best = best._replace(starts=starts, cost=cost(starts))
            improved(best)
        elif solution.proven or best.starts is None:
            size *= 2
        elif size > _FEWEST_HULLS:
            size = size * 3 // 4
        if best.starts is not None:
            base, needed = best.starts, []
    return best


def _bounded(best: Best, bound: float) -> Best:
    """Costs are whole numbers, so a bound rounds up, after allowing for the solver's own tolerance."""
    return best._replace(bound=max(best.bound, ceil(bound - 1e-3) if abs(bound) < inf else bound))
