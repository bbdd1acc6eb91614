from contextlib import closing
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fleetdesk.campaign import mobilisation
from fleetdesk.campaign.accounts import Accounts
from fleetdesk.campaign.founding import new_campaign
from fleetdesk.campaign.operations import condition, visits
from fleetdesk.campaign.operations.readiness import Method, call_up, set_by_percentage
from fleetdesk.campaign.operations.settings import SideEntry, set_house_rules, set_sides
from fleetdesk.campaign.operations.ships import ShipChanges, edit_ships
from fleetdesk.campaign.operations.time import advance_to, set_war
from fleetdesk.campaign.status import ship_status
from fleetdesk.rules.dockyard.costs import UNIT
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships.condition import UNTRAINED_CREW, weapon_ranges
from tests.support import NOW, absence, commission, design, every_row, ship, status, visit, with_dice

YEAR = 52


def recall_option(campaign, name):
    return next(mobilisation.options(campaign.snapshot, ship(campaign, name), campaign.snapshot.week))


def check_weeks(campaign):
    """For each check rolled, its week from the start and its kind. Every check rolls once for the drive."""
    rolls = (each for each in campaign.log() if " check" in each.rule and each.result.startswith("Main drive"))
    return [(each.week - NOW, each.rule.split()[0]) for each in rolls]


class Ones:
    def roll(self, throw):
        return [1] * len(throw.dice)


def test_worked_example_of_a_recall_from_refit(empty):
    corvette = commission(empty, "Test", "Corvette", None)
    with_dice(empty, [3], set_by_percentage, [corvette], Method.ROLL, stacked=False)
    with_dice(empty, [], call_up, [recall_option(empty, "Test").order])
    with_dice(empty, [], advance_to, NOW + 7)
    assert status(empty, "Test").state is State.REFIT
    refit, maintenance, training = [5, 2, 4, 6, 1, 3], [1, 6, 1, 1], [6, 6]
    with_dice(empty, refit + maintenance + training, advance_to, NOW + 8)
    after = status(empty, "Test")
    assert (after.state, after.thrust) == (State.ACTIVE, 6)
    assert after.faults[:2] == ["FTL drive out", "Fire control out"]
    assert weapon_ranges(design(empty, "Corvette").design, ship(empty, "Test").faults)["C battery"] == (8,)


def test_worked_example_of_a_cancelled_major_maintenance(empty):
    empty.apply(set_house_rules, HouseRules(maintenance_checks_everything=True, missed_major_checks=1))
    commission(empty, "Test", "Corvette", 4 * YEAR + 12)
    with_dice(empty, [2, 6, 3, 2, 5, 1], visits.cancel_visits, [visit(empty, "Test", 5)])
    assert status(empty, "Test").faults == ["Thrust 7 of 8"]
    with_dice(empty, [4, 3, 6, 3, 1, 4], advance_to, NOW + 4)
    assert status(empty, "Test").faults == ["PDAF out", "Thrust 7 of 8"]


@pytest.mark.parametrize(
    ("age", "state", "delay", "chance"),
    [
        (9 * YEAR + 1, State.REFIT, 10, Fraction(34375, 1062882)),
        (9 * YEAR + 59, State.REFIT, 3, Fraction(34375, 1062882)),
        (4 * YEAR + 13, State.MAJOR_MAINTENANCE, 6, Fraction(107421875, 1088391168)),
        (4 * YEAR + 29, State.MAJOR_MAINTENANCE, 2, Fraction(107421875, 1088391168)),
        (39, State.MAINTENANCE, 1, Fraction(34375, 93312)),
        (43, State.MAINTENANCE, 1, Fraction(34375, 93312)),
        (4 * YEAR + 33, State.TRIALS, 1, Fraction(34375, 93312)),
        (44, State.TRAINING, 0, Fraction(25, 36)),
        (49, State.LEAVE, 1, 1),
    ],
)
def test_a_corvettes_delay_and_chance_of_no_fault(empty, age, state, delay, chance):
    commission(empty, "Test", "Corvette", age)
    option = recall_option(empty, "Test")
    assert (status(empty, "Test").state, option.back_in - NOW) == (state, delay)
    assert mobilisation.order_odds(empty.snapshot, option.order, NOW).no_fault == chance


def test_rolled_recalls_agree_with_the_exact_odds(empty):
    ids = [commission(empty, f"Ship {number}", "Heavy Cruiser", 39) for number in range(400)]
    orders = [recall_option(empty, f"Ship {number}").order for number in range(len(ids))]
    odds = mobilisation.order_odds(empty.snapshot, orders[0], NOW)
    empty.apply(call_up, orders)
    empty.apply(advance_to, NOW + 1)
    ships = empty.snapshot.ships.values()
    assert sum(not each.faults for each in ships) / len(ids) == pytest.approx(odds.no_fault, abs=0.06)
    slowed = sum(any(fault.system == "drive" for fault in each.faults) for each in ships)
    assert slowed / len(ids) == pytest.approx(odds.thrust_lost, abs=0.06)


@pytest.mark.parametrize(
    ("age", "year", "checks"),
    [
        (36, 1, [(2, "Maintenance"), (6, "Maintenance"), (10, "Maintenance")]),
        (4 * YEAR + 10, 5, [(2, "Maintenance"), (2, "Maintenance"), (6, "Maintenance"), (10, "Maintenance")]),
        (9 * YEAR - 8, 10, [(8, "Major"), (9, "Maintenance"), (10, "Maintenance")]),
    ],
)
def test_the_checks_for_a_missed_visit(empty, age, year, checks):
    commission(empty, "Test", "Corvette", age)
    empty.apply(visits.cancel_visits, [visit(empty, "Test", year)])
    empty.apply_with(Ones(), advance_to, NOW + 10)
    assert check_weeks(empty) == checks


def test_a_late_visit_is_missed_from_the_end_of_the_slip_until_it_is_done(empty):
    commission(empty, "Test", "Corvette", 38)
    empty.apply(visits.shift_visits, [visit(empty, "Test", 1)], 19)
    empty.apply_with(Ones(), advance_to, NOW + 45)
    assert check_weeks(empty) == [(13, "Maintenance"), (17, "Maintenance")]
    assert status(empty, "Test").remark == ""


def test_in_war_a_visit_is_due_where_it_stands(empty):
    commission(empty, "Test", "Corvette", 30)
    empty.apply(visits.shift_visits, [visit(empty, "Test", 1)], 3)
    empty.apply(set_war, True)
    empty.apply(visits.shift_visits, [visit(empty, "Test", 1)], 1)
    empty.apply_with(Ones(), advance_to, NOW + 30)
    assert check_weeks(empty) == [(11, "Maintenance")]


@pytest.mark.parametrize(("yard_weeks", "converted"), [(64, True), (63, False)])
def test_only_a_full_refit_mends_and_converts(empty, yard_weeks, converted):
    corvette = commission(empty, "Test", "Corvette", 9 * YEAR)
    refit = visit(empty, "Test", 10)
    empty.apply(condition.mark_system, corvette, "ftl")
    empty.apply(visits.convert_in_refit, refit, design(empty, "Frigate").id)
    empty.apply(visits.reshape_visit, refit, NOW, (yard_weeks, 20, 20, 0))
    empty.apply_with(Ones(), advance_to, NOW + 104)
    after = status(empty, "Test")
    assert (after.design, after.faults) == (("Frigate", []) if converted else ("Corvette", ["FTL drive out"]))
    assert empty.snapshot.design_of(ship(empty, "Test"), NOW).name == "Corvette"
    assert len(check_weeks(empty)) == (0 if converted else 3)


def test_repair_takes_two_successes_for_a_stopped_drive_and_ends_early(empty):
    cruiser = commission(empty, "Test", "Heavy Cruiser")
    for system in ("drive", "drive", "ftl"):
        empty.apply(condition.mark_system, cruiser, system)
    empty.apply(condition.set_hull_damage, cruiser, 7)
    empty.apply(condition.send_for_repair, [cruiser], 9)
    with_dice(empty, [4, 3, 2], advance_to, NOW + 1)
    assert status(empty, "Test").faults == ["FTL drive out", "Thrust 0 of 4", "3 of 16 hull boxes lost"]
    with_dice(empty, [6, 3, 3], advance_to, NOW + 5)
    assert (status(empty, "Test").faults, ship(empty, "Test").next_active(NOW)) == ([], NOW + 2)


def test_four_weeks_of_training_restore_the_crew(empty):
    corvette = commission(empty, "Test", "Corvette")
    empty.apply(condition.set_fault, corvette, UNTRAINED_CREW, True)
    empty.apply(condition.send_for_training, [corvette])
    empty.apply(advance_to, NOW + 3)
    assert ship(empty, "Test").faults
    empty.apply(advance_to, NOW + 4)
    assert not ship(empty, "Test").faults


def test_undo_buys_no_second_try_and_an_override_is_logged(empty):
    commission(empty, "Test", "Superdreadnought", 9 * YEAR + 62)
    empty.apply(call_up, [recall_option(empty, "Test").order])
    empty.apply(advance_to, NOW + 1)
    first = empty.log()
    empty.undo()
    empty.apply(advance_to, NOW + 1)
    assert empty.log() == first
    failure = next(entry for entry in first if entry.faulty)
    empty.apply(condition.override_roll, failure)
    assert failure.at_stake not in ship(empty, "Test").faults
    assert empty.log()[-1].result.startswith(f"Overrides “{failure.result}”")


@pytest.mark.parametrize(
    ("stacked", "counts"),
    [
        (
            False,
            {
                "refit": 2,
                "maintenance": 4,
                "major-maintenance": 2,
                "trials": 2,
                "training": 4,
                "leave": 2,
                "active": 24,
            },
        ),
        (True, {"refit": 1, "maintenance": 2, "major-maintenance": 1, "trials": 1, "training": 2, "active": 33}),
    ],
)
def test_a_large_class_is_shared_out(empty, stacked, counts):
    ids = [commission(empty, f"Ship {number}", "Corvette", None) for number in range(40)]
    with_dice(empty, [], set_by_percentage, ids, Method.USUAL, stacked=stacked)
    states = [each.state_at(NOW) for each in empty.snapshot.ships.values()]
    assert {state: states.count(state) for state in states} == counts


@pytest.mark.parametrize(("faces", "state"), [([16, 3], "major-maintenance"), ([16, 4], "active"), ([36], "active")])
def test_rolling_with_the_deck_stacked(empty, faces, state):
    with_dice(empty, faces, set_by_percentage, [commission(empty, "Test", "Corvette", None)], Method.ROLL, stacked=True)
    assert status(empty, "Test").state == state


def test_running_costs_follow_the_service_year_and_stop_with_the_ship(empty):
    commission(empty, "Test", "Corvette", 15 * YEAR)
    empty.apply(edit_ships, [1], ShipChanges(service_years=22))
    empty.apply(advance_to, NOW + 26)
    account = Accounts(empty.snapshot).of_ship(empty.snapshot, ship(empty, "Test"))
    assert account.spent * UNIT == Fraction("4.3")
    assert [float(units * UNIT) for units in account.by_year[4:8]] == [8.6, 10.75, 12.9, 0]


def test_a_readiness_report_names_only_its_own_side(campaign):
    campaign.apply(set_sides, [SideEntry("Blue", None, 1), SideEntry("Red")])
    campaign.apply(edit_ships, [ship(campaign, "Danube").id], ShipChanges(side_id=2))
    report = mobilisation.readiness_report(campaign.snapshot, 1, NOW + 4)
    assert "Erebus" in report
    assert "Danube" not in report


def test_the_clock_goes_only_forward(empty):
    with pytest.raises(UserError, match="only forward"):
        empty.apply(advance_to, NOW)


def meddle(campaign, random):
    """Cancel, delay, cut, damage and recall at random, skipping what the rules refuse."""
    for each in list(campaign.snapshot.ships.values()):
        ahead = next(
            visits.VisitId(each.id, one.id) for one in each.absences if one.end > NOW or one is each.absences[-1]
        )
        orders = [option.order for option in mobilisation.options(campaign.snapshot, each, NOW)][:1]
        operation, *arguments = random.choice(
            [
                (visits.cancel_visits, [ahead]),
                (visits.shift_visits, [ahead], random.randrange(25)),
                (visits.reshape_visit, ahead, absence(campaign, ahead).start, (3, 1, 2, 0)),
                (condition.set_hull_damage, each.id, 1),
                (call_up, orders),
            ]
        )
        try:
            campaign.apply(operation, *arguments)
            campaign.apply(condition.send_for_repair, [each.id])
        except UserError:
            continue


@settings(max_examples=4)
@given(seed=st.integers(0, 999), war=st.booleans())
def test_a_year_at_once_is_the_same_as_week_by_week(tmp_path_factory, seed, war):
    outcomes = []
    for step in (YEAR, 1):
        with closing(new_campaign(tmp_path_factory.mktemp("year") / "a.fleetdesk", seed=seed, sample=True)) as campaign:
            campaign.apply(set_war, war)
            meddle(campaign, Random(seed))
            for week in range(NOW + step, NOW + YEAR + 1, step):
                campaign.apply(advance_to, week)
            outcomes.append((campaign.snapshot, campaign.log(), every_row(campaign.path)["absence"]))
    assert outcomes[0] == outcomes[1]
    assert any(entry.faulty for entry in outcomes[0][1])


def test_status_in_a_later_week_has_that_weeks_design_and_repairs(empty):
    commission(empty, "Test", "Heavy Cruiser", 9 * YEAR)
    empty.apply(condition.mark_system, 1, "drive")
    empty.apply(visits.convert_in_refit, visit(empty, "Test", 10), design(empty, "Courier").id)
    later = ship_status(empty.snapshot, ship(empty, "Test"), NOW + 110)
    assert (later.design, later.fuel_fp, later.capacity_fp, later.thrust, later.faults) == ("Courier", 4, 4, 8, [])


def test_a_ship_costs_nothing_before_it_is_entered(empty):
    empty.apply(advance_to, NOW + 10)
    commission(empty, "Test", "Corvette", 100)
    empty.apply(set_by_percentage, [commission(empty, "Ageless", "Corvette", None)], Method.ROLL, stacked=False)
    assert [Accounts(empty.snapshot).of_ship(empty.snapshot, each).spent for each in empty.snapshot.ships.values()] == [
        0,
        0,
    ]


def test_a_wreck_that_is_brought_back_has_a_hull_box(empty):
    empty.apply(condition.set_hull_damage, commission(empty, "Test", "Corvette"), 99)
    empty.apply(edit_ships, [1], ShipChanges(state=State.ACTIVE))
    assert status(empty, "Test").faults == ["2 of 3 hull boxes lost"]


def test_no_recall_is_offered_for_a_ship_that_retires_first(empty):
    commission(empty, "Test", "Corvette", 20 * YEAR - 1)
    assert recall_option(empty, "Test").bar == "it leaves service first"
