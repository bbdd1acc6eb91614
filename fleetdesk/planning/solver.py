"""A small integer-programming model over HiGHS, which loads only when one is solved."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any

from msgspec import Struct

from fleetdesk.planning.progress import Progress


class Solution(Struct, frozen=True):
    values: Sequence[float] | None  # None if nothing that fits was found.
    bound: float  # No answer costs less.
    proven: bool  # The values are the best, or none exist.


class Model:
    """Minimises the cost of columns, subject to rows that bound weighted sums of them."""

    def __init__(self) -> None:
        self._row_least: list[float] = []
        self._row_most: list[float] = []
        self._costs: list[float] = []
        self._column_most: list[float] = []
        self._whole: list[bool] = []
        self._starts = [0]
        self._rows: list[int] = []
        self._weights: list[float] = []

    def add_row(self, least: float = -inf, most: float = inf) -> int:
        self._row_least.append(least)
        self._row_most.append(most)
        return len(self._row_least) - 1

    def add_column(self, cost: float, most: float, weights: Mapping[int, float], *, whole: bool = True) -> int:
        """Add a variable from 0 to `most`, with its weight in each row that it appears in."""
        self._costs.append(cost)
        self._column_most.append(most)
        self._whole.append(whole)
        self._rows += weights.keys()
        self._weights += weights.values()
        self._starts.append(len(self._rows))
        return len(self._costs) - 1

    def solve(
        self,
        progress: Progress,
        seconds: float = inf,
        start: Mapping[int, float] | None = None,
        *,
        relaxed: bool = False,
    ) -> Solution:
        """`start` gives some columns of a known answer. A relaxed solve lets whole columns take fractions."""
        import highspy

        highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        highs.silent()
        highs.setOptionValue("time_limit", min(seconds, progress.seconds_left))
        highs.setOptionValue("mip_rel_gap", 0.0)
        problem = highspy.HighsLp()
        problem.num_col_, problem.num_row_ = len(self._costs), len(self._row_least)
        problem.col_cost_ = self._costs
        problem.col_lower_, problem.col_upper_ = [0.0] * len(self._costs), self._column_most
        problem.row_lower_, problem.row_upper_ = self._row_least, self._row_most
        matrix = problem.a_matrix_
        matrix.start_, matrix.index_, matrix.value_ = self._starts, self._rows, self._weights
        kinds = highspy.HighsVarType
        if relaxed:
            highs.setOptionValue("presolve", "off")  # It takes longer than the solve itself.
        else:
            problem.integrality_ = [kinds.kInteger if whole else kinds.kContinuous for whole in self._whole]
        highs.passModel(problem)
        if start:
            highs.setSolution(len(start), list(start), list(start.values()))
        for callback in (highs.cbMipInterrupt, highs.cbSimplexInterrupt, highs.cbIpmInterrupt):
            callback.subscribe(lambda event: event.interrupt(progress.cancelled))
        highs.run()

        status, info = highs.getModelStatus(), highs.getInfo()
        optimal = status == highspy.HighsModelStatus.kOptimal
        if status == highspy.HighsModelStatus.kInfeasible:
            return Solution(None, inf, proven=True)
        found = info.primal_solution_status == highspy.SolutionStatus.kSolutionStatusFeasible
        bound = info.objective_function_value if optimal else -inf if relaxed else info.mip_dual_bound
        return Solution(highs.getSolution().col_value if found else None, bound, proven=optimal)
