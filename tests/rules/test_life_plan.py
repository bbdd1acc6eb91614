from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from fleetdesk.rules.dockyard.life_plan import STANDARD_LIFE_PLAN as PLAN
from fleetdesk.rules.dockyard.life_plan import LifePlan, Stage
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from tests.support import NOW, hull


def weeks_by_state(first_year, last_year, years=20):
    ship = hull(years=years)
    return Counter(ship.state_at(NOW + week).value for week in range((first_year - 1) * 52, last_year * 52))


def test_twenty_years_lose_424_of_1040_weeks():
    assert weeks_by_state(1, 20)["active"] == 1040 - 424


@pytest.mark.parametrize(
    ("years", "expected"),
    [
        ((1, 2, 3, 4, 6, 7, 8, 9, 12, 13, 14, 15), {"active": 38, "maintenance": 6, "training": 4, "leave": 4}),
        ((5, 16), {"active": 12, "major-maintenance": 20, "trials": 8, "training": 8, "leave": 4}),
        (range(17, 24), {"active": 34, "maintenance": 10, "training": 4, "leave": 4}),
    ],
)
def test_each_year_runs_in_order(years, expected):
    for year in years:
        assert list(weeks_by_state(year, year, 23).items()) == list(expected.items())


def test_the_refit_takes_years_10_and_11():
    assert list(weeks_by_state(10, 11).items()) == [("refit", 64), ("trials", 20), ("training", 20)]


def test_before_and_after_service():
    assert [hull().state_at(NOW + week) for week in (-1, 0, 1039, 1040)] == ["ordered", "active", "leave", "scrapped"]


def test_a_corvettes_running_cost():
    costs = {year: PLAN.running_cost(43, year, 5) for year in range(1, 23)}
    expected = ["4.3"] * 9 + ["6.45"] * 6 + ["8.6"] * 5 + ["10.75", "12.9"]
    assert list(costs.values()) == [Fraction(cost) for cost in expected]


def test_back_in_week_looks_past_visits_that_follow_at_once():
    assert hull().next_active(NOW + 8 * 52 + 40) == NOW + 11 * 52
    assert hull().next_active(NOW + 1039) is None


def test_a_lost_ship_has_no_later_periods():
    lost = replace(hull(), fate=State.DESTROYED, fate_week=NOW + 40)
    assert [(period.state, period.end - NOW) for period in lost.periods()] == [("maintenance", 40)]
    assert lost.state_at(NOW + 40) is State.DESTROYED


def test_a_visit_must_fit_its_year():
    with pytest.raises(UserError, match="53 weeks"):
        LifePlan((Stage(4, State.MAINTENANCE, (45, 0, 4, 4), 10),)).check()
