"""The visits and running costs that each year of a ship's service brings."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from msgspec import Struct

from fleetdesk.rules.dockyard.absence import Absence, Lengths, only
from fleetdesk.rules.dockyard.states import YARD_STATES, State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.limits import MOST_SERVICE_YEARS
from fleetdesk.rules.weeks import WEEKS_A_YEAR

EXTRA_ABSENCE_WEEKS = 4


class Stage(Struct, frozen=True):
    """A run of like years. Each ends in a visit, except that a refit takes its years together."""

    years: int
    kind: State
    lengths: Lengths
    cost_percent: int

    @property
    def years_a_visit(self) -> int:
        return self.years if self.kind is State.REFIT else 1

    @property
    def active_weeks(self) -> int:
        return self.years_a_visit * WEEKS_A_YEAR - sum(self.lengths)


class LifePlan(Struct, frozen=True, dict=True):
    stages: tuple[Stage, ...]

    @cached_property
    def years(self) -> int:
        return sum(stage.years for stage in self.stages)

    def check(self) -> None:
        if not 1 <= self.years <= MOST_SERVICE_YEARS:
            raise UserError(f"A life plan must last from 1 to {MOST_SERVICE_YEARS} years.")
        for number, stage in enumerate(self.stages, 1):
            if stage.kind not in YARD_STATES or min(stage.years, stage.lengths[0]) < 1 or min(stage.lengths) < 0:
                raise UserError(f"Stage {number} of the life plan needs at least a year and a week in the yard.")
            if stage.active_weeks < 0:
                raise UserError(
                    f"Stage {number} of the life plan has a visit of {sum(stage.lengths)} weeks,"
                    f" and only {stage.years_a_visit * WEEKS_A_YEAR} to fit it in."
                )

    def stage_of(self, service_year: int) -> Stage:
        """Years past the end of the plan repeat its last stage."""
        for stage in self.stages:
            service_year -= stage.years
            if service_year <= 0:
                break
        return stage

    def visits(self, commissioned: int, service_years: int) -> Iterator[Absence]:
        year = 1
        while year + (stage := self.stage_of(year)).years_a_visit - 1 <= service_years:
            due = commissioned + (year - 1) * WEEKS_A_YEAR + stage.active_weeks
            yield Absence(stage.kind, due, stage.lengths, stage.lengths, due, year)
            year += stage.years_a_visit

    def usual_lengths(self, kind: State) -> Lengths:
        """What to offer for an absence that a player adds."""
        stages = (*self.stages, *STANDARD_LIFE_PLAN.stages)
        return next((stage.lengths for stage in stages if stage.kind is kind), only(kind, EXTRA_ABSENCE_WEEKS))

    def cost_percent(self, service_year: int, run_on_percent: int) -> int:
        return self.stage_of(service_year).cost_percent + run_on_percent * max(service_year - self.years, 0)

    def running_cost(self, points: int, service_year: int, run_on_percent: int) -> Fraction:
        return Fraction(points * self.cost_percent(service_year, run_on_percent), 100)


STANDARD_LIFE_PLAN = LifePlan(
    (
        Stage(4, State.MAINTENANCE, (6, 0, 4, 4), 10),
        Stage(1, State.MAJOR_MAINTENANCE, (20, 8, 8, 4), 10),
        Stage(4, State.MAINTENANCE, (6, 0, 4, 4), 10),
        Stage(2, State.REFIT, (64, 20, 20, 0), 15),
        Stage(4, State.MAINTENANCE, (6, 0, 4, 4), 15),
        Stage(1, State.MAJOR_MAINTENANCE, (20, 8, 8, 4), 20),
        Stage(4, State.MAINTENANCE, (10, 0, 4, 4), 20),
    )
)
