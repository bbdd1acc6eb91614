"""What ships cost to run. A week costs a 52nd of its year's rate."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.ships.bill import PricedDesign
from fleetdesk.rules.weeks import WEEKS_A_YEAR

# Costs are summed as whole numbers of this, which is exact and far quicker than fractions.
UNIT = Fraction(1, 100 * WEEKS_A_YEAR)


def units_between(
    ship: Ship, edges: Sequence[int], designs: Mapping[int, PricedDesign], rules: HouseRules
) -> list[int]:
    """The cost from each of the rising weeks in `edges` up to the next."""
    first, end = max(edges[0], ship.commissioned, ship.entered), min(edges[-1], ship.service_end)
    anniversary = first + (ship.commissioned - first) % WEEKS_A_YEAR
    changes = {*edges, first, end, *range(anniversary, end, WEEKS_A_YEAR), *(week for week, _ in ship.design_dates)}
    units, place = [0] * (len(edges) - 1), 0
    for start, stop in pairwise(sorted(week for week in changes if first <= week <= end)):
        while edges[place + 1] <= start:
            place += 1
        percent = rules.life_plan.cost_percent(ship.service_year(start), rules.run_on_cost_percent)
        units[place] += designs[ship.design_at(start)].bill.points * percent * (stop - start)
    return units


class Outlay(NamedTuple):
    """Totals from the week in which the old ship would leave service."""

    running_on: Fraction
    replacing: Fraction
    old_active_weeks: int
    new_active_weeks: int


def run_on_or_replace(ship: Ship, points: int, new_points: int, years: int, rules: HouseRules) -> Iterator[Outlay]:
    """One for each year. A replacement is bought at the start of the first."""
    plan, extra = rules.life_plan, rules.run_on_cost_percent
    running_on, replacing = Fraction(0), Fraction(new_points)
    old_visits = list(plan.visits(-ship.service_years * WEEKS_A_YEAR, ship.service_years + years + plan.years))
    new_visits = list(plan.visits(0, years + plan.years))
    for year in range(1, years + 1):
        running_on += plan.running_cost(points, ship.service_years + year, extra)
        replacing += plan.running_cost(new_points, year, extra)
        weeks = year * WEEKS_A_YEAR
        old_active, new_active = (
            weeks - sum(max(min(visit.end, weeks) - max(visit.start, 0), 0) for visit in visits)
            for visits in (old_visits, new_visits)
        )
        yield Outlay(running_on, replacing, old_active, new_active)
