from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fleetdesk.rules.dice import Bystander, ListedDice, Scorer, SeededDice
from fleetdesk.rules.game import boarding, fire, odds
from fleetdesk.rules.game.boarding import Approach, Defence
from fleetdesk.rules.game.fire import Grade
from fleetdesk.rules.game.reinforcements import chances_of_reaching, deal
from fleetdesk.rules.game.state import Party, Team, Unit

SHIP = Bystander("Target")


def boarded(attackers, defenders, attacker_grade=Grade.MARINES, defender_grade=Grade.MARINES):
    return Unit(1, Team.DEFENDER, Team.DEFENDER, (Party(), Party(defenders, defender_grade))).with_party(
        Team.ATTACKER, Party(attackers, attacker_grade)
    )


@pytest.mark.parametrize(
    ("attackers", "defenders", "capture"),
    [(1, 1, 0.4), (2, 1, 0.7), (4, 4, 0.434725), (6, 4, 0.766757), (12, 6, 0.968644), (1, 0, 1), (0, 0, 0)],
)
def test_the_chance_of_capture(command, attackers, defenders, capture):
    assert command("odds", "boarding", attackers, defenders, "--json")["capture"] == pytest.approx(capture, abs=1e-6)


def test_the_figures_for_one_die():
    assert [grade.row.mean for grade in Grade] == [Fraction(4, 5), Fraction(3, 5), Fraction(2, 5)]
    assert Grade.MARINES.row.mean_scoring_extra_dice == Fraction(1, 15)
    assert [fire.landing_loss(thrust) for thrust in (0, 2, 5, 8)] == [Fraction(1, 6), Fraction(1, 2), 1, 1]


def test_the_chance_of_parity():
    assert chances_of_reaching(800, 0, [360, 290, 220, 165, 165, 0])[3:6] == [Fraction(3, 20), Fraction(8, 15), 1]


@given(st.lists(st.integers(1, 400), max_size=7))
def test_no_deal_is_more_even(points):
    def unevenness(hands):
        return sum(
            sum(each for each, hand in zip(points, hands, strict=True) if hand == group) ** 2 for group in range(5)
        )

    first_in_place = ((0, *rest) for rest in product(range(5), repeat=max(len(points) - 1, 0)))
    assert not points or unevenness(deal(points)) == min(map(unevenness, first_in_place))


def test_a_large_force_is_dealt_nearly_evenly():
    points = [37 + 53 * number % 400 for number in range(199)]
    totals = [
        sum(each for each, hand in zip(points, hands, strict=True) if hand == group)
        for hands in [deal(points)]
        for group in range(5)
    ]
    assert max(totals) - min(totals) <= min(points)


@pytest.mark.parametrize(("approach", "faults"), [(Approach(6, 4, 12, 5, 1), 0), (Approach(6.5, 4, 11, 6, 1), 3)])
def test_the_approach(approach, faults):
    assert len(approach.faults) == faults


def test_extra_dice_are_rolled_with_no_enemy_left_and_damage_the_hull():
    after = boarding.roll_round(boarded(2, 1), SHIP, 1, Scorer(ListedDice([6, 1, 6, 5, 5]), 0))
    assert ([party.marines for party in after.parties], after.hull_lost, after.is_captured) == ([1, 0], 2, True)


def test_nobody_captures_a_ship_where_all_fall_together():
    assert not boarding.roll_round(boarded(1, 1), SHIP, 1, Scorer(ListedDice([5, 5]), 0)).is_captured


def test_each_threshold_check_is_harder():
    unit, left = boarded(9, 1), []
    for _ in range(3):
        faces = [6, 5, 4, 3, 1, 1, 1, 1, 1][: unit.parties[0].marines]
        unit = boarding.roll_threshold(unit, SHIP, 1, Scorer(ListedDice(faces), 0))
        left.append(unit.parties[0].marines)
    assert left == [8, 6, 3]


@pytest.mark.parametrize(("attacker", "defender"), [(Grade.MARINES, Grade.MARINES), (Grade.ARMOURED, Grade.LIGHT)])
def test_seeded_rolling_agrees_with_the_odds_through_the_whole_chain(attacker, defender):
    assault, tries = odds.Assault(4, attacker, defender, 0, 2, 2, 1), 3000
    ends = []
    for seed in range(tries):
        scorer = Scorer(SeededDice(seed), 0)
        unit, turns = boarded(boarding.roll_flight(9, Defence(2, 2), 1, SHIP, 1, scorer), 4, attacker, defender), 0
        landed = unit.parties[0].marines
        while unit.is_contested:
            unit, turns = boarding.roll_round(unit, SHIP, 1, scorer), turns + 1
        ends.append(
            (unit.is_captured, landed - unit.parties[0].marines, 4 - unit.parties[1].marines, turns, unit.hull_lost)
        )
    means = [sum(column) / tries for column in zip(*ends, strict=True)]
    exact = odds.fight(odds.flight(9, assault).landed, assault)
    assert means[0] == pytest.approx(exact.capture, abs=0.025)
    assert means[1:] == pytest.approx(exact[1:], rel=0.06)


def test_the_fewest_shuttles_for_a_chance():
    assault = odds.Assault(4, point_defence=4, light_beams=4)
    needed = odds.shuttles_for(0.9, assault)
    assert [odds.fight(odds.flight(each, assault).landed, assault).capture >= 0.9 for each in (needed - 1, needed)] == [
        False,
        True,
    ]
    assert odds.shuttles_for(0.1, odds.Assault(1, thrust=5)) is None


def test_the_landing_and_breakaway_commands(command):
    assert command("odds", "landing", 2, "--thrust", 2, "--json")["all_land"] == 0.25
    assert command("odds", "breakaway", "--json")["pump_damaged"] == pytest.approx(1 / 18)
