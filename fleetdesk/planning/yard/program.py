"""The integer program for some of a fleet's ships, with the rest held where a known plan has them.

There is a column for each visit and start, and a row for each week's berths and strength. Carrying the
weekly totals from row to row would be sparser, but the solver then finds good plans many times more slowly.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import Literal

import numpy as np
from msgspec.structs import replace

from fleetdesk.planning.progress import Progress
from fleetdesk.planning.solver import Model, Solution
from fleetdesk.planning.yard.problem import Hull, Problem, Visit, Weeks
from fleetdesk.rules.dockyard.yard_plan import Goal

# What to make best: the goal; weeks moved; berths over the limit; or nothing, to learn whether any plan fits.
Aim = Literal["goal", "moves", "overflow", "any"]


class Program:
    def __init__(
        self, problem: Problem, hulls: Sequence[Hull], known: Weeks, berths: int | None, aim: Aim, worth: int = 0
    ) -> None:
        """With the aim "moves", the whole plan must still be `worth` this much."""
        self._problem, self._known, self._aim = problem, known, aim
        self._model = Model()
        self._choices: dict[int, tuple[int, int]] = {}  # A column's visit and start.
        held = np.ones(len(known), dtype=np.bool_)
        held[[place for hull in hulls for place in hull.visits]] = False
        self._berth_rows: list[int] = []
        self._strength_rows: list[int] = []
        self._peak_row: int | None = None
        self._held_cost = 0
        if berths is not None:
            self._add_berths(problem.free_berths(berths, known, held))
        if aim in ("goal", "moves"):
            if problem.request.goal is Goal.STEADY:
                self._add_strength(problem.strength(known, held), worth)
            else:
                held_points = problem.worth(known) - problem.serving_points(known, hulls)
                self._peak_row = self._model.add_row(least=worth - held_points if aim == "moves" else -inf)
                self._held_cost = -held_points
        if aim == "moves":
            self._held_cost = int(np.abs(known - problem.present)[held].sum())
        for hull in hulls:
            self._add_hull(hull)

    def solve(self, progress: Progress, seconds: float, *, warm: bool = False, relaxed: bool = False) -> Solution:
        """A warm solve starts from the known plan. A relaxed one lets visits be split between starts."""
        start = {column: float(self._known[place] == week) for column, (place, week) in self._choices.items()}
        solution = self._model.solve(progress, seconds, start if warm else None, relaxed=relaxed)
        return replace(solution, bound=solution.bound + self._held_cost)

    def plan(self, values: Sequence[float]) -> tuple[Weeks, set[int]]:
        """Each visit's likeliest start, and the visits that a relaxed solution has split."""
        starts = self._known.copy()
        shares: dict[int, float] = {}
        for column, (place, week) in self._choices.items():
            if values[column] > shares.get(place, 0.0):
                starts[place], shares[place] = week, values[column]
        return starts, {place for place, share in shares.items() if share < 1 - 1e-6}

    def _add_berths(self, free: Weeks) -> None:
        self._berth_rows = [self._model.add_row(most=berths) for berths in free.tolist()]
        if self._aim == "overflow":
            for row in self._berth_rows:
                self._model.add_column(1, inf, {row: -1})

    def _add_strength(self, levels: Weeks, worth: int) -> None:
        self._strength_rows = [self._model.add_row(most=points - worth) for points in levels.tolist()]
        if self._aim == "goal":
            self._model.add_column(-1, inf, dict.fromkeys(self._strength_rows, 1))

    def _add_hull(self, hull: Hull) -> None:
        model, problem = self._model, self._problem
        visits = [problem.visits[place] for place in hull.visits]
        weights: list[dict[int, dict[int, float]]] = [{start: {} for start in visit.starts} for visit in visits]
        for (one, of_one), (two, of_two) in pairwise(zip(visits, weights, strict=True)):
            # If the first has not ended by some week, the second cannot have started by then.
            for week in (week for week in two.starts if week < one.starts[-1] + one.weeks):
                row = model.add_row(most=1)
                _weigh(of_one, row, [start for start in one.starts if start + one.weeks > week], 1)
                _weigh(of_two, row, [start for start in two.starts if start <= week], 1)
        if self._peak_row is not None and hull.can_serve_throughout:
            self._add_service(hull, visits, weights, self._peak_row)
        first = problem.window.start
        for place, visit, own in zip(hull.visits, visits, weights, strict=True):
            somewhere = model.add_row(1, 1)
            for start, column in own.items():
                column[somewhere] = 1
                column |= _from_to(self._berth_rows, start, 1, start + visit.yard_weeks, 1)
                end = start + visit.weeks - first
                column |= _from_to(
                    self._strength_rows, start - first, visit.points_leaving, end, visit.points_returning
                )
                cost = abs(start - visit.present) if self._aim == "moves" else 0
                self._choices[model.add_column(cost, 1, column)] = place, start

    def _add_service(
        self, hull: Hull, visits: list[Visit], weights: list[dict[int, dict[int, float]]], total: int
    ) -> None:
        """A column for each gap between visits that could hold the window. Conversions give them different points."""
        model, window = self._model, self._problem.window
        for gap in range(len(visits) + 1):
            before = (
                [start for start in visits[gap - 1].starts if start + visits[gap - 1].weeks <= window.start]
                if gap
                else None
            )
            after = [start for start in visits[gap].starts if start >= window.stop] if gap < len(visits) else None
            if before == [] or after == []:
                continue
            points = hull.points + sum(visit.points_returning - visit.points_leaving for visit in visits[:gap])
            column: dict[int, float] = {total: points}
            for place, clear in ((gap - 1, before), (gap, after)):
                if clear and len(clear) < len(visits[place].starts):
                    row = model.add_row(most=0)
                    column[row] = 1
                    _weigh(weights[place], row, clear, -1)
            model.add_column(-points if self._aim == "goal" else 0, 1, column)


def _weigh(weights: dict[int, dict[int, float]], row: int, starts: list[int], weight: int) -> None:
    for start in starts:
        weights[start][row] = weight


def _from_to(rows: list[int], start: int, taken: int, end: int, returned: int) -> dict[int, float]:
    """Take an amount from one week on, and give one back from another."""
    weights: dict[int, float] = dict.fromkeys(rows[max(start, 0) : max(end, 0)], taken)
    if taken != returned:
        weights |= dict.fromkeys(rows[max(end, 0) :], taken - returned)
    return weights
