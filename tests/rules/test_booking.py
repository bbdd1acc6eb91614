from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fleetdesk.rules.dockyard import booking, service
from fleetdesk.rules.dockyard.calendar import Calendar
from fleetdesk.rules.dockyard.life_plan import STANDARD_LIFE_PLAN, LifePlan
from fleetdesk.rules.dockyard.missed import missed_from
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.house import HouseRules
from tests.support import NOW, hull


def at(week):
    return Calendar(NOW + week, HouseRules())


def span(leeway):
    return leeway.earliest.weeks, leeway.latest.weeks


def test_a_visit_moves_between_its_slip_and_the_next_visit():
    assert span(booking.shift_leeway(hull(), {1}, at(0))) == (-13, 38)


def test_a_visit_cannot_move_into_the_past_or_past_the_end_of_service():
    assert span(booking.shift_leeway(hull(), {1}, at(35))) == (-3, 38)
    assert span(booking.shift_leeway(hull(), {1}, at(38))) == (0, 38)
    assert span(booking.shift_leeway(hull(), {20}, at(0))) == (-13, 0)


def test_visits_that_touch_can_move_together():
    assert booking.shift_leeway(hull(), {10}, at(0)).clamp(-1).reason.endswith("is in the way.")
    assert span(booking.shift_leeway(hull(), {9, 10}, at(0))) == (-13, 38)


def test_a_visit_that_has_begun_or_is_locked_stays():
    with pytest.raises(UserError, match="has begun"):
        booking.shift_leeway(hull(), {1}, at(39))
    with pytest.raises(UserError, match="locked"):
        booking.shift_leeway(hull().with_changed(replace(hull().absence(1), locked=True)), {1}, at(0))


def test_a_late_visit_is_missed_from_the_end_of_the_slip_and_a_cancelled_one_when_due():
    missed = [missed_from(booking.shifted(hull(), {1}, late).absence(1), at(0)) for late in (13, 14)]
    assert missed == [None, NOW + 38 + 13]
    assert missed_from(booking.cancelled(hull(), 1, NOW).absence(1), at(0)) == NOW + 38


@pytest.mark.parametrize(
    ("visit", "week", "soonest_end"),
    [(10, 9 * 52 + 1, 10), (10, 9 * 52 + 59, 3), (5, 4 * 52 + 13, 6), (5, 4 * 52 + 31, 1), (1, 39, 1)],
)
def test_a_period_under_way_ends_no_sooner_than_a_recall(visit, week, soonest_end):
    absence = hull().absence(visit)
    cut = booking.end_leeway(hull(), absence, 0, at(week)).earliest.weeks
    assert absence.start + absence.lengths[0] + cut == NOW + week + soonest_end


def test_a_period_that_is_over_keeps_its_length():
    with pytest.raises(UserError, match="is over"):
        booking.reshaped(hull(), 1, NOW + 38, (7, 0, 4, 4), at(45))
    assert booking.reshaped(hull(), 1, NOW + 38, (6, 0, 6, 0), at(45)).absence(1).end == NOW + 50


def test_a_cancelled_visit_frees_its_weeks_and_is_rebooked_in_the_first_gap():
    ship = booking.with_extra(booking.cancelled(hull(), 1, NOW), State.REPAIR, NOW + 40, (3, 0, 0, 0), at(0))
    assert [ship.state_at(NOW + week) for week in (39, 40, 43)] == ["active", "repair", "active"]
    assert booking.rebooked(ship, 1, NOW).absence(1).start == NOW + 43


def test_a_new_life_plan_redraws_only_untouched_future_visits():
    longer = LifePlan(tuple(replace(stage, lengths=(8, *stage.lengths[1:])) for stage in STANDARD_LIFE_PLAN.stages))
    redrawn = service.redrawn(booking.shifted(hull(), {3}, 2), longer, NOW + 40)
    assert [redrawn.absence(year).lengths[0] for year in (1, 2, 3, 4)] == [6, 8, 6, 8]


def test_running_a_ship_on_adds_visits():
    ship = service.with_service_years(hull(), 22, STANDARD_LIFE_PLAN, NOW)
    assert [visit.service_year for visit in ship.absences[-3:]] == [20, 21, 22]


def test_a_referee_can_set_any_state_from_this_week():
    ship = service.put_in_state(hull(), State.LEAVE, 3, at(40))
    assert [ship.state_at(NOW + week) for week in (39, 40, 42, 43)] == ["maintenance", "leave", "leave", "active"]
    assert service.put_in_state(hull(), State.ACTIVE, 1, at(38)).state_at(NOW + 38) is State.ACTIVE


CHANGES = st.tuples(st.sampled_from("msexc"), st.integers(1, 9), st.integers(0, 3), st.integers(-60, 60))


@given(st.integers(0, 200), st.lists(CHANGES, max_size=25))
def test_whatever_is_dragged_the_past_stands_and_nothing_overlaps(week, changes):
    ship, calendar = hull(), at(week)
    for kind, year, place, weeks in changes:
        absence = ship.absence(year)
        leeway = None
        with suppress(UserError):
            if kind == "m":
                ship = booking.shifted(ship, {year}, booking.shift_leeway(ship, {year}, calendar).clamp(weeks).weeks)
            elif kind == "s":
                leeway = booking.start_leeway(ship, absence, calendar)
                absence = booking.with_start_moved(absence, leeway.clamp(weeks).weeks)
            elif kind == "e":
                leeway = booking.end_leeway(ship, absence, place, calendar)
                absence = booking.with_end_moved(absence, place, leeway.clamp(weeks).weeks)
            elif kind == "x":
                ship = booking.with_extra(ship, State.REPAIR, calendar.now + weeks, (place + 1, 0, 0, 0), calendar)
            else:
                ship = (booking.cancelled if absence.happens else booking.rebooked)(ship, year, calendar.now)
        if leeway:  # Wherever a drag may go, the drop is accepted.
            ship = booking.reshaped(ship, year, absence.start, absence.lengths, calendar)
        ship = ship.with_absences(replace(each, id=each.id or 100 + each.start) for each in ship.absences)
    assert all(one.end <= two.start for one, two in pairwise(ship.booked()))
    assert [ship.state_at(NOW + past) for past in range(week)] == [hull().state_at(NOW + past) for past in range(week)]
