from fractions import Fraction
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from fleetdesk.planning.progress import Progress
from fleetdesk.planning.transfer import plan_transfers
from fleetdesk.rules.alongside import Recipient, Replenishment, Tanker, Transfer, replay
from fleetdesk.rules.errors import IllegalPlan
from fleetdesk.rules.house import HouseRules
from tests.support import EXPECTED

PLENTY = 10_000
WORKED = [(4, [64], 3), (4, [64] * 4, 6), (4, [196, 64, 44, 28, 28, 28], 10)]


def request(tankers, needs, **rules):
    """Each tanker is its pumps, its fuel and perhaps its reserve."""
    return Replenishment(
        tuple(Tanker(-number, "T", pumps, *map(Fraction, fuel)) for number, (pumps, *fuel) in enumerate(tankers, 1)),
        tuple(Recipient(number, "R", Fraction(0), Fraction(need)) for number, need in enumerate(needs)),
        HouseRules(**rules),
    )


def plan(tankers, needs, seconds=60, **rules):
    return plan_transfers(request(tankers, needs, **rules), Progress(seconds))


def brute_force(pumps, needs, places):
    """Every order and every share of pumps, each transfer starting as soon as it can."""
    scores = []
    for order, shares in product(set(permutations(needs)), product(range(1, pumps + 1), repeat=len(needs))):
        placed, start = [], 0
        for need, share in zip(order, shares, strict=True):
            while len(busy := [k for end, k, _ in placed if end > start]) >= places or sum(busy) + share > pumps:
                start += 1
            turns = 2 - (-need // (20 * share))
            placed.append((start + turns, share, turns))
        scores.append((max(end for end, _, _ in placed), sum(turns for _, _, turns in placed)))
    return min(scores)


@pytest.mark.parametrize(("pumps", "needs", "turns"), [*WORKED, *(case.values() for case in EXPECTED["transfers"])])
def test_known_answers(pumps, needs, turns):
    found = plan([(pumps, PLENTY)], needs)
    assert (found.replay.turns, found.proven) == (turns, True)


@settings(max_examples=40)
@given(st.integers(1, 5), st.lists(st.integers(1, 260), min_size=1, max_size=4), st.integers(1, 4))
def test_no_plan_has_fewer_turns_or_then_fewer_ship_turns(pumps, needs, places):
    found = plan([(pumps, PLENTY)], needs, ships_alongside=places).replay
    assert (found.turns, found.ship_turns) == brute_force(pumps, needs, places)


def test_only_four_ships_are_alongside_however_many_pumps():
    assert plan([(12, PLENTY)], [20] * 5).replay.turns == 6


def test_fuel_after_each_turn():
    found = plan([(2, 100)], [50]).replay
    [tanker], [recipient] = found.request.tankers, found.request.recipients
    assert [found.fuel_after_fp(recipient, turn) for turn in range(5)] == [0, 0, 40, 50, 50]
    assert (found.fuel_after_fp(tanker, 4), found.screens_down_turns(tanker.id)) == (50, 4)


def test_the_reserve_is_kept_and_the_shortfall_falls_on_the_last():
    found = plan([(4, 200, 120)], [50, 50, 10]).replay
    assert [(recipient.id, gap) for recipient, gap in found.shortfalls_fp()] == [(1, 20), (2, 10)]
    assert found.fuel_after_fp(found.request.tankers[0], found.turns) == 120


def test_tankers_share_the_work_and_make_no_claim_of_proof():
    found = plan([(4, 560), (4, 560)], [64, 64])
    assert (found.replay.turns, found.proven) == (3, False)


def test_a_second_tanker_is_used_only_when_no_one_has_enough():
    assert len(plan([(4, 100), (4, 100)], [60, 100, 40]).replay.transfers) == 3
    assert len(plan([(4, 100), (4, 100)], [150]).replay.transfers) == 2


def test_a_planner_with_no_time_still_gives_a_legal_plan():
    found = plan([(4, PLENTY)], [196, 64, 44, 28, 28, 28], seconds=0)
    assert (len(found.replay.transfers), found.proven) == (6, False)


@given(
    st.lists(st.tuples(st.integers(1, 6), st.integers(0, 300), st.integers(0, 60)), min_size=2, max_size=4),
    st.lists(st.fractions(0, 200, max_denominator=7), min_size=1, max_size=8),
)
def test_fuel_is_conserved_among_several_tankers(tankers, needs):
    found = plan(tankers, needs, seconds=0.02).replay
    parties = (*found.request.tankers, *found.request.recipients)
    for turn in range(found.turns + 1):
        assert sum(found.fuel_after_fp(party, turn) for party in parties) == sum(fuel for _, fuel, _ in tankers)
    spare = sum(max(fuel - reserve, 0) for _, fuel, reserve in tankers)
    assert sum(transfer.fuel_fp for transfer in found.transfers) == min(spare, sum(needs))


@pytest.mark.parametrize(
    ("change", "words"),
    [({"start": 3, "end": 5}, "more pumps"), ({"end": 5}, "wrong length"), ({"fuel_fp": Fraction(30)}, "wrong amount")],
)
def test_the_rules_refuse_a_bad_plan(change, words):
    first, second = Transfer(-1, 0, Fraction(40), 2, 1, 3), Transfer(-1, 1, Fraction(40), 2, 4, 6)
    with pytest.raises(IllegalPlan, match=words):
        replay(request([(2, 100)], [40, 40]), [first, replace(second, **change)])
