from fractions import Fraction

import pytest
from msgspec.structs import replace

from fleetdesk.rules.aerotech import control, hookup
from fleetdesk.rules.aerotech.control import Outcome
from fleetdesk.rules.aerotech.craft import Craft, price_craft
from fleetdesk.rules.aerotech.hookup import RECEIVER, Flier, Hookup, Phase
from fleetdesk.rules.dice import ListedDice, Scorer, SeededDice


def pair(*piloting, phase=Phase.READY):
    return Hookup(
        1,
        (Flier("A", Fraction(9), Fraction(9), piloting[0]), Flier("B", Fraction(0), Fraction(3, 2), piloting[1])),
        phase=phase,
    )


@pytest.mark.parametrize(
    ("targets", "first", "bump", "mean"),
    [((5, 5), Fraction(25, 36), Fraction(71, 1296), 1.425921), ((7, 6), Fraction(91, 216), Fraction(17, 72), 2.404906)],
)
def test_the_quoted_odds(command, targets, first, bump, mean):
    assert (control.try_odds(targets)[Outcome.HOOKED], control.try_odds(targets)[Outcome.BUMP]) == (first, bump)
    answer = command("odds", "hookup", *targets, "--json")
    assert (answer["first_try"], answer["mean_turns"]) == (pytest.approx(first), pytest.approx(mean, abs=1e-6))


def test_a_hopeless_pair_must_line_up_first():
    choices = control.prospects((15, 5))
    assert choices[0].mean_turns is None
    assert control.quickest(choices).lining_up > 4


@pytest.mark.parametrize("lining_up", [0, 2])
def test_seeded_rolling_agrees_with_the_mean_turns(lining_up):
    turns, tries = 0, 1500
    for seed in range(tries):
        state, scorer = pair(9, 7), Scorer(SeededDice(seed), 0)
        while state.phase is not Phase.FLOWING:
            if state.phase is Phase.READY and state.turns_spent >= lining_up:
                state = hookup.try_hook_up(state, scorer)
            state = hookup.end_turn(state, scorer)
        turns += state.turn - 1
    assert turns / tries == pytest.approx(control.prospect((9, 7), lining_up).mean_turns, rel=0.05)


def test_fuel_flows_from_the_next_turn_and_then_they_disengage():
    state, scorer, seen = pair(5, 5, phase=Phase.HOOKED), Scorer(ListedDice([]), 0), []
    while not state.is_over:
        state = hookup.end_turn(state, scorer)
        seen.append((state.phase, state.fliers[RECEIVER].fuel_tons))
    assert seen == [(Phase.FLOWING, 0), (Phase.FLOWING, 1), (Phase.DISENGAGING, 1.5), (Phase.DONE, 1.5)]


@pytest.mark.parametrize(("faces", "damage"), [([4, 4], [5, 7]), ([4, 5], [25, 27])])
def test_a_hit_on_the_nose_breaks_off_and_may_explode(faces, damage):
    state = hookup.take_hit(
        pair(5, 5, phase=Phase.DISENGAGING), RECEIVER, 7, Scorer(ListedDice(faces), 0), on_coupling=True
    )
    assert ([each.coupling_damage for each in state.fliers], state.fliers[0].fuel_tons, state.phase) == (
        damage,
        8,
        Phase.BROKEN,
    )
    assert control.chance_of_at_least(hookup.EXPLODES_FROM) == Fraction(5, 18)


def test_the_target_number():
    flier = Flier(
        "A",
        0,
        0,
        4,
        crew_hits=1,
        avionics_hits=3,
        life_support_out=True,
        over_thrust=True,
        in_atmosphere=True,
        modifier=-1,
    )
    assert (flier.target, replace(flier, avionics_hits=2).target) == (13, 10)


def test_a_craft_worked_by_hand():
    bill = price_craft(Craft(0, "A", 150, "spheroid", 3, 5, Fraction(40), Fraction(4), 1))
    assert [line.tons for line in bill.lines] == [29.5, 1.5, 1.5, 41, 4, 1, 24, 5]
    assert [line.c_bills for line in bill.lines] == [31_750, 500_000, 608_000, 8200, 40_000, 14_000, 15_000, 50_000]
    assert (bill.tons_left, bill.c_bills, bill.armour_points, bill.battle_value, bill.problems) == (
        42.5,
        5_067_800,
        84,
        220,
        [],
    )


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"tons": 198}, "in fives"),
        ({"integrity": 5}, "from 6 to 180"),
        ({"armour_tons": Fraction(28)}, "27 tons"),
        ({"crew": 1}, "at least 3"),
        ({"cargo_tons": Fraction(99)}, "overweight"),
    ],
)
def test_a_broken_rule_is_named(changes, words):
    [problem] = price_craft(Craft(0, "A", **changes)).problems
    assert words in problem
