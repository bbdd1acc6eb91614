from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from fleetdesk.planning.progress import Progress
from fleetdesk.planning.yard import NoYardPlan, plan_yards
from fleetdesk.rules.dockyard.calendar import Calendar
from fleetdesk.rules.dockyard.yard_plan import Goal, YardRequest, replay, worth
from fleetdesk.rules.errors import IllegalPlan
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ship import DatedDesign
from tests.support import NOW, hull


def fleet(ages, locked=()):
    ships = []
    for number, age in enumerate(ages, 1):
        ship = hull(NOW - age)
        visits = (replace(each, id=100 * number + each.id, locked=number in locked) for each in ship.absences)
        designs = (DatedDesign(NOW - age, number),)
        ships.append(replace(ship, id=number, name=f"Ship {number}", designs=designs, absences=tuple(visits)))
    return tuple(ships)


def request(ships, goal=Goal.PEAK, window=(20, 23), berths=None, slip=13, pinned=(), war=False):
    points = {ship.id: 10 + 7 * ship.id for ship in ships}
    calendar = Calendar(NOW, HouseRules(), war)
    return YardRequest(ships, points, calendar, goal, NOW + window[0], NOW + window[1], berths, slip, frozenset(pinned))


def best_by_trying_everything(asked):
    """The greatest worth, and the fewest weeks moved for it; None if nothing is legal."""
    movable = [(ship, each) for ship in asked.ships for each in ship.booked() if asked.may_move(each)]
    outcomes = []
    for starts in product(*(asked.starts_for(*pair) for pair in movable)):
        pairs = [(each, start) for (_, each), start in zip(movable, starts, strict=True) if start != each.start]
        try:
            ships = replay(asked, {each.id: start for each, start in pairs})
        except IllegalPlan:
            continue
        outcomes.append((worth(asked, ships), -sum(abs(start - each.start) for each, start in pairs)))
    return max(outcomes, default=None)


@settings(max_examples=80)
@given(
    ages=st.lists(st.integers(10, 40) | st.integers(0, 1039), min_size=1, max_size=3),
    goal=st.sampled_from(Goal),
    first=st.integers(0, 40),
    weeks=st.integers(0, 12),
    berths=st.none() | st.integers(0, 2),
    slip=st.integers(0, 3),
    pinned=st.sets(st.integers(1, 4), max_size=1),
    locked=st.sets(st.integers(1, 4), max_size=1),
    war=st.booleans(),
)
def test_the_plan_is_legal_and_as_good_as_any(ages, goal, first, weeks, berths, slip, pinned, locked, war):
    asked = request(fleet(ages, locked), goal, (first, first + weeks), berths, slip, pinned, war)
    plan, best = plan_yards(asked, Progress(20)), best_by_trying_everything(asked)
    if best is None:
        assert isinstance(plan, NoYardPlan)
        assert plan.certain
    else:
        assert (worth(asked, replay(asked, plan.moves)), -plan.weeks_moved) == best
        assert (plan.after, plan.proven) == (best[0], True)


@settings(max_examples=10)
@given(ages=st.lists(st.integers(0, 1039), min_size=20, max_size=30), berths=st.integers(8, 12))
def test_a_larger_plan_replays_and_keeps_every_visit_whole(ages, berths):
    asked = request(fleet(ages), berths=berths)
    plan = plan_yards(asked, Progress(20))
    if isinstance(plan, NoYardPlan):
        asked = replace(asked, berths=plan.berths_needed)
        plan = plan_yards(asked, Progress(20))
    for before, after in zip(asked.ships, replay(asked, plan.moves), strict=True):
        assert [each.lengths for each in before.absences] == [each.lengths for each in after.absences]


def test_no_plan_names_the_weeks_and_the_berths_that_would_do():
    plan = plan_yards(request(fleet([30, 30, 30]), berths=1, slip=3), Progress(20))
    assert plan.berths_needed == 2
    assert "overflow in 2183-W" in plan.explanation


def test_no_plan_names_a_pin_that_cannot_be_met():
    assert plan_yards(request(fleet([9 * 52, 0]), pinned=[1, 2]), Progress(20)).impossible_pins == ("Ship 1",)


def test_stopping_keeps_a_legal_plan_and_does_not_call_it_proven():
    asked = request(fleet(range(0, 1000, 13)), Goal.STEADY, (8, 51))
    progress = Progress(60, lambda _: progress.cancel())
    plan = plan_yards(asked, progress)
    assert plan.before < worth(asked, replay(asked, plan.moves)) <= plan.bound
    assert ("Proven" in plan.explanation) == (plan.after == plan.bound)


@pytest.mark.parametrize("moves", [{101: NOW + 60}, {101: NOW - 1}, {105: NOW + 200}])
def test_the_rules_refuse_an_illegal_plan(moves):
    with pytest.raises(IllegalPlan):
        replay(request(fleet([30])), moves)
