from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from fleetdesk.planning.progress import Progress
from fleetdesk.planning.route import Chart, NoRoute, RouteRequest, plan_route
from fleetdesk.planning.route.reach import reach
from fleetdesk.planning.route.remedies import remedies
from fleetdesk.planning.route.stops import lay_out_calls
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.routes.route import Orders, Waypoint
from fleetdesk.rules.routes.star_map import GRAINS_A_LY, NO_SOURCE, Source, StarMap, StarSystem, grains
from fleetdesk.rules.routes.stop import Filling
from fleetdesk.rules.routes.traveller import common_sources, fresh_traveller
from fleetdesk.rules.routes.voyage import sail
from fleetdesk.rules.ships.bill import PricedDesign
from fleetdesk.rules.ships.pricing import price
from tests.support import stock

RULES = HouseRules()
KINDS = ("Frigate", "Commerce Raider", "Fleet Tanker", "Shuttle Tanker", "Extended Range Courier", "Heavy Cruiser")
MOST_JUMPS = 4


def group(*names, shares=None):
    ships = [
        fresh_traveller(n, PricedDesign(stock()[name], price(stock()[name], RULES)), RULES)
        for n, name in enumerate(names, 1)
    ]
    return tuple(
        replace(each, fuel_fp=each.fuel_fp * share)
        for each, share in zip(ships, shares or [1] * len(ships), strict=True)
    )


def line(*places):
    """Systems A, B, C… at these distances along a line, each a number or a number and its sources."""
    pairs = [each if isinstance(each, tuple) else (each, NO_SOURCE) for each in places]
    return StarMap(
        {n: StarSystem(n, chr(64 + n), grains(Fraction(str(x))), 0, sources=s) for n, (x, s) in enumerate(pairs, 1)}
    )


def planned(star_map, ships, destination, **orders):
    return plan_route(
        Chart(star_map), RouteRequest(ships, 1, Orders(destination, **{"safe": False, **orders}), RULES), Progress(30)
    )


def paths_from(star_map, start, most_jumps):
    for jumps in range(most_jumps + 1):
        for rest in product(star_map.systems, repeat=jumps):
            if all(one != two for one, two in zip((start, *rest), rest, strict=False)):
                yield start, *rest


def can_leave(star_map, voyage):
    end = voyage.last_call
    ships = [replace(ship, fuel_fp=end.leaving_fp[ship.id]) for ship in end.going]
    return any(
        star_map.systems[path[-1]].sources & common_sources(ships)
        and not sail(star_map, ships, path, Orders(0), RULES).trouble
        for path in paths_from(star_map, end.system.id, MOST_JUMPS)
    )


def best_by_trying_everything(star_map, ships, orders):
    voyages = []
    for path in paths_from(star_map, 1, MOST_JUMPS):
        onward = iter(path)
        if path[-1] == orders.destination_id and all(each.system_id in onward for each in orders.waypoints):
            voyages.append(sail(star_map, ships, path, orders, RULES))
    ranked = sorted((each for each in voyages if not each.trouble), key=lambda each: (len(each.legs), each.distance_ly))
    return next(
        ((len(each.legs), each.distance_ly) for each in ranked if not orders.safe or can_leave(star_map, each)), None
    )


def assert_obeys_the_rules(voyage):
    ships = {ship.id: ship for ship in voyage.ships}
    for call in voyage.calls:
        fuel = dict(call.arriving_fp)
        for step in call.steps:
            if isinstance(step, Filling):
                assert call.system.sources
                assert step.skim is None or all(ships[each].refines for each in step.gains_fp)
                fuel |= {each: fuel[each] + gain for each, gain in step.gains_fp.items()}
            else:
                for tanker_id, recipient_id, amount in step.deliveries:
                    assert ships[tanker_id].pumps
                    fuel[tanker_id] -= amount
                    fuel[recipient_id] += amount
            assert all(0 <= amount <= ships[each].capacity_fp for each, amount in fuel.items())
        assert fuel == call.leaving_fp
    for leg in voyage.legs:
        for ship in leg.start.going:
            assert leg.distance_ly <= ship.range_ly
            assert (
                0 <= leg.arriving_fp[ship.id] == leg.start.leaving_fp[ship.id] - ship.burn_fp_per_ly * leg.distance_ly
            )


def small_problem(seed):
    random = Random(seed)
    sources = [NO_SOURCE, NO_SOURCE, NO_SOURCE, *Source]
    systems = [
        StarSystem(
            n,
            str(n),
            (n * 45 + random.randrange(40)) * GRAINS_A_LY // 10,
            random.randrange(70) * GRAINS_A_LY // 10,
            sources=random.choice(sources),
        )
        for n in range(1, 6)
    ]
    names = random.choices(KINDS, k=random.randint(1, 4))
    ships = group(*names, shares=[random.choice([1, 1, Fraction(2, 3), Fraction(1, 7)]) for _ in names])
    waypoints = [Waypoint(random.randint(1, 3), (1,) if len(ships) > 1 and random.random() < 0.7 else ())] * (
        random.random() < 0.4
    )
    orders = Orders(
        random.choice([4, 5]), tuple(waypoints), safe=random.random() < 0.4, reserve_percent=random.choice([0, 0, 20])
    )
    return StarMap({each.id: each for each in systems}), ships, orders


@settings(max_examples=150)
@given(st.integers(0, 10**6))
def test_the_route_obeys_the_rules_and_trying_everything_finds_none_better(seed):
    star_map, ships, orders = small_problem(seed)
    plan = plan_route(Chart(star_map), RouteRequest(ships, 1, orders, RULES), Progress(30))
    best = best_by_trying_everything(star_map, ships, orders)
    if isinstance(plan, NoRoute):
        assert best is None
        assert plan.explanation
        return
    assert_obeys_the_rules(plan.voyage)
    found = len(plan.voyage.legs), plan.voyage.distance_ly
    assert found == best or (best is None and found[0] > MOST_JUMPS)
    assert all(
        plan.voyage.legs[-1].arriving_fp[each.id] >= each.capacity_fp * orders.reserve_percent / 100
        for each in plan.voyage.last_call.going
    )


@given(st.integers(0, 10**6))
def test_the_shading_agrees_with_the_planner(seed):
    star_map, ships, _ = small_problem(seed)
    found = reach(Chart(star_map), ships, 1, (), Progress(30))
    for safe, shaded in ((True, found.safe), (False, found.safe | found.traps)):
        assert shaded == {
            each for each in star_map.systems if not isinstance(planned(star_map, ships, each, safe=safe), NoRoute)
        }


@given(st.lists(st.tuples(*[st.integers(0, 12)] * 3), min_size=2, max_size=9), st.booleans())
def test_the_charts_neighbours_are_the_maps(places, is_hex):
    unit = 1 if is_hex else 300_000
    star_map = StarMap(
        {
            n: StarSystem(n, "", x * unit, y * unit, 0 if is_hex else z * unit, is_hex)
            for n, (x, y, z) in enumerate(places)
        },
        70,
    )
    distances = sorted(
        (star_map.distance_ly(star_map.systems[0], each) * 100, each.id) for each in star_map.systems.values()
    )
    assert Chart(star_map).neighbours(210)[0] == [each for each in distances if each[0] <= 210 and each[1]]


@pytest.mark.parametrize(
    ("one", "two", "hexes"),
    [((1, 1), (2, 1), 1), ((2, 1), (3, 2), 1), ((1, 2), (2, 1), 1), ((1, 1), (2, 2), 2), ((1, 1), (5, 1), 4)],
)
def test_even_hex_columns_sit_lower(one, two, hexes):
    assert (
        StarMap({}, 326).distance_ly(*(StarSystem(0, "", *each, is_hex=True) for each in (one, two)))
        == Fraction("3.26") * hexes
    )


@pytest.mark.parametrize(("x", "y", "distance"), [("0.3", "0.4", "0.5"), ("6", "8", "10"), ("6", "8.000001", "10.1")])
def test_distances_round_up_exactly(x, y, distance):
    far = StarSystem(0, "", grains(Fraction(x)), grains(Fraction(y)))
    assert StarMap({}).distance_ly(StarSystem(0, "", 0, 0), far) == Fraction(distance)


def test_the_tanker_keeps_what_a_skimmer_will_not_need():
    """Topping up the raider before the gas giant would leave the tanker short after it."""
    ships = group("Fleet Tanker", "Commerce Raider", shares=[Fraction(431, 560), 0])
    plan = planned(line(0, (9.5, Source.GAS_GIANT), 19.5), ships, 3)
    assert plan.path == (1, 2, 3)


def test_a_detached_tanker_gives_all_it_can():
    ships, star_map = group("Heavy Cruiser", "Fleet Tanker", shares=[1, Fraction(1, 2)]), line(0, 10, 20)
    assert isinstance(planned(star_map, ships, 3), NoRoute)
    plan = planned(star_map, ships, 3, waypoints=(Waypoint(2, (2,)),))
    assert plan.voyage.legs[1].start.leaving_fp == {1: 64, 2: 16}
    assert [task.turns for task in lay_out_calls(plan.voyage, RULES, Progress(9))[1]] == ["1–3", ""]


def test_a_gap_too_wide_names_the_ship_and_leaving_it_is_the_remedy():
    star_map, ships = line(0, (5, Source.DEPOT), 17), group("Commerce Raider", "Frigate")
    failure = planned(star_map, ships, 3)
    assert failure.explanation.startswith("Frigate can jump only 10 LY, not the 12 LY from B to C.")
    assert [each.text for each in remedies(Chart(star_map), failure, group("Fleet Tanker"), Progress(30))] == [
        "Leave Frigate behind: 2 jumps, 17 LY."
    ]


def test_too_little_fuel_says_how_many_tankers_would_do():
    star_map = line(0, 10, 20)
    failure = planned(star_map, group(*["Fleet Carrier"] * 2), 3)
    assert "Fleet Carrier needs 196 FP for the 10 LY from B to C, but has 0" in failure.explanation
    [remedy] = remedies(Chart(star_map), failure, group("Fleet Tanker"), Progress(30))
    assert remedy.text == "Add 3 × Fleet Tanker, with full tanks: 2 jumps, 20 LY."


def test_a_trap_is_refused_unless_any_arrival_will_do():
    star_map, ships = line((0, Source.DEPOT), 6), group("Frigate")
    assert "could not get back to fuel" in planned(star_map, ships, 2, safe=True).explanation
    assert planned(star_map, ships, 2).path == (1, 2)


def test_an_avoided_system_is_not_passed_through_but_can_be_chosen():
    star_map, ships = line(0, (8, Source.DEPOT), (9, Source.DEPOT), 16), group("Frigate")
    assert planned(star_map, ships, 4, avoid=(2,)).path == (1, 3, 4)
    assert planned(star_map, ships, 2, avoid=(2,)).path == (1, 2)
