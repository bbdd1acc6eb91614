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

    def solve(self, progress: Progress) -> Solution:
        import highspy

        highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        highs.silent()
        highs.setOptionValue("time_limit", progress.seconds_left)
        highs.setOptionValue("mip_rel_gap", 0.0)
        problem = highspy.HighsLp()
        problem.num_col_, problem.num_row_ = len(self._costs), len(self._row_least)
        problem.col_cost_ = self._costs
        problem.col_lower_, problem.col_upper_ = [0.0] * len(self._costs), self._column_most
        problem.row_lower_, problem.row_upper_ = self._row_least, self._row_most
        matrix = problem.a_matrix_
        matrix.start_, matrix.index_, matrix.value_ = self._starts, self._rows, self._weights
        kinds = highspy.HighsVarType
        problem.integrality_ = [kinds.kInteger if whole else kinds.kContinuous for whole in self._whole]
        highs.passModel(problem)
        highs.cbMipInterrupt.subscribe(lambda event: event.interrupt(progress.cancelled))
        highs.run()

        status, info = highs.getModelStatus(), highs.getInfo()
        found = info.primal_solution_status == highspy.SolutionStatus.kSolutionStatusFeasible
        return Solution(
            values=highs.getSolution().col_value if found else None,
            bound=info.mip_dual_bound,
            proven=status in (highspy.HighsModelStatus.kOptimal, highspy.HighsModelStatus.kInfeasible),
        )
