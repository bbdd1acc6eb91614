from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships.design import Design, Fitting
from fleetdesk.rules.ships.price_list import Part, price_list
from fleetdesk.rules.ships.pricing import add_fitting, price
from tests.support import EXPECTED, stock

RULES = HouseRules()


def bill(*fittings, mass=40, thrust=4, rules=RULES, **hull):
    listed = (Fitting(key, **({"type": each} if isinstance(each, str) else each)) for key, each in enumerate(fittings))
    return price(Design("Test", mass, thrust, fittings=tuple(listed), **hull), rules)


def mass_by_part(priced):
    return {part: total for part in Part if (total := sum(line.mass for line in priced.lines if line.part is part))}


@pytest.mark.parametrize(("name", "expected"), EXPECTED["designs"].items())
def test_stock_design(name, expected):
    priced = price(stock()[name], RULES)
    assert priced.points == expected["points"]
    assert priced.mass_used == expected["mass_used"]
    assert priced.fuel.capacity_fp == expected["fuel_capacity"]
    assert float(priced.fuel.burn_fp_per_ly) == pytest.approx(expected["fuel_per_ly"], abs=1e-5)
    assert priced.problems == priced.advice == ()


@pytest.mark.parametrize(
    ("mass", "name", "drive_points", "fire_controls", "rows"),
    [
        (2, "Escort", 2, 1, (1,)),
        (18, "Escort", 14, 1, (4, 5)),
        (19, "Cruiser", 29, 2, (3, 3, 4)),
        (32, "Cruiser", 48, 2, (5, 5, 6)),
        (37, "Capital", 111, 3, (4, 5, 5, 5)),
        (100, "Capital", 300, 3, (12, 12, 13, 13)),
        (101, "Supership", 606, 3, (10, 10, 10, 10, 11)),
        (150, "Supership", 900, 4, (15,) * 5),
        (151, "Supership", 906, 4, (12, 12, 13, 13, 13, 13)),
    ],
)
def test_class_table(mass, name, drive_points, fire_controls, rows):
    priced = bill(mass=mass, thrust=3)
    assert (priced.ship_class, priced.free_fire_controls, priced.hull_rows) == (name, fire_controls, rows)
    assert priced.points == 3 * mass + drive_points


def test_a_hull_rounds_up_once_and_ftl_to_the_nearest():
    assert bill(mass=11, thrust=0, hull="merchant", streamlining="partial", jump_range_ly=0).points == 21
    assert [bill(mass=2, thrust=0, jump_range_ly=ly).points - 4 for ly in (12, 13, 16)] == [2, 3, 3]
    assert bill(mass=5, thrust=0, jump_range_ly=13).points == 10 + 7


@pytest.mark.parametrize(
    ("fitting", "mass", "points"),
    [
        ({"type": "a-battery", "arcs": ("F",)}, 3, 7),
        ({"type": "fighter-group", "options": (("variant", "torpedo"),)}, 6, 38),
        ({"type": "fighter-group", "options": (("variant", "interceptor"),)}, 6, 20),
        ({"type": "cloak"}, 5, 82),
        ({"type": "hangar-bay", "mass": 7}, 7, 3),
        ({"type": "nova-cannon", "arcs": ("F",)}, 16, 50),
        ({"type": "fire-control", "count": 2}, 6, 20),
    ],
)
def test_fitting_price(fitting, mass, points):
    priced = bill(fitting, mass=41)
    assert (priced.mass_used, priced.points - bill(mass=41).points, priced.problems) == (mass, points, ())


@pytest.mark.parametrize(
    ("fittings", "hull", "words"),
    [
        ([{"type": "pdaf", "count": 21}], {}, "1 more than"),
        ([], {"thrust": 9}, "8 at most"),
        ([], {"jump_range_ly": 21}, "from 10 to 20 LY"),
        ([], {"jump_range_ly": 9}, "from 10 to 20 LY"),
        ([], {"tug": True}, "Only a merchant"),
        ([{"type": "screen", "count": 4}], {}, "3 levels"),
        (["fighter-group"], {"mass": 36}, "capital ship"),
        ([{"type": "b-battery", "arcs": ("F", "A")}], {}, "aft"),
        (["b-battery"], {}, "needs an arc"),
        ([{"type": "needle-beam", "arcs": ("P", "F")}], {}, "only one arc"),
        ([{"type": "wave-gun", "arcs": ("P",)}], {}, "fore arc"),
        ([{"type": "hangar-bay", "mass": 5}], {}, "smallest is mass 6"),
        ([{"type": "dropship", "mass": 5}], {}, "need 5 mass of hangar bay"),
        ([{"type": "hangar-bay", "mass": 8, "count": 2}, {"type": "dropship", "mass": 5, "count": 3}], {}, "split"),
        ([], {"hull": "merchant", "mass": 101}, "from 2 to 100"),
        (["missile"], {"hull": "merchant"}, "cannot carry"),
        ([{"type": "screen", "count": 2}], {"hull": "merchant", "mass": 100}, "only one level"),
        ([{"type": "pdaf", "count": 5}], {"hull": "merchant"}, "may give them 4"),
    ],
)
def test_a_broken_rule_is_named_and_the_design_still_priced(fittings, hull, words):
    priced = bill(*fittings, **hull)
    [problem] = priced.problems
    assert words in problem
    assert priced.points > 0


def test_breakdown_keeps_structure_fuel_stores_tanks_and_pumps_apart():
    assert mass_by_part(price(stock()["Fleet Tanker"], RULES)) == {
        Part.STRUCTURE: 25,
        Part.FUEL: 20,
        Part.STORES: 5,
        Part.WEAPONS: 3,
        Part.DEFENCES: 7,
        Part.TANKS: 36,
        Part.PUMPS: 4,
    }
    assert Part.STRUCTURE not in mass_by_part(price(stock()["System Defence Cruiser"], RULES))


@given(st.integers(1, 300), st.sampled_from(["warship", "merchant"]), st.sampled_from([0, None]), st.integers(5, 45))
def test_breakdown_totals_the_ships_mass(mass, hull, jump_range_ly, tank_percent):
    priced = bill(mass=mass, hull=hull, jump_range_ly=jump_range_ly, rules=HouseRules(tank_percent=tank_percent))
    assert sum(line.mass for line in priced.lines) == mass
    assert min(line.mass for line in priced.lines) >= 0


def test_fuel_figures():
    fuel = {name: price(design, RULES).fuel for name, design in stock().items()}
    assert fuel["Fleet Tanker"].transfer_fp_per_turn == 80
    assert fuel["Shuttle Tanker"].shuttle_slush_fp == 2 * 25
    assert fuel["Extended Range Courier"].full_jumps == Fraction(7, 2)
    assert fuel["Commerce Raider"].burn_fp_per_ly == Fraction(22, 7)
    assert (fuel["System Defence Cruiser"].range_ly, fuel["System Defence Cruiser"].full_jumps) == (0, 0)


def test_fuel_house_rules():
    cruiser, courier = stock()["Heavy Cruiser"], stock()["Long Range Courier"]
    assert price(courier, HouseRules(flat_burn=True)).fuel.burn_fp_per_ly == Fraction(2, 5)
    assert price(cruiser, HouseRules(jumps_per_tank=4)).fuel.full_jumps == 4
    short = HouseRules(standard_range_ly=6)
    assert (price(cruiser, short).points, price(cruiser, short).fuel.range_ly) == (238, 6)
    assert price(replace(cruiser, jump_range_ly=12), short).points == 238 + 32
    assert price(courier, short).problems == ("An FTL drive’s range must be from 6 to 12 LY.",)


@pytest.mark.parametrize("fitting_type", price_list("ft2"))
def test_a_new_fitting_arrives_legal(fitting_type):
    carrier, _ = add_fitting(Design("Test", 100, 2), "hangar-bay")
    assert price(add_fitting(carrier, fitting_type)[0], RULES).problems == ()


def test_like_fittings_share_a_line_unless_they_have_arcs():
    design = Design("Test", 40, 2)
    for fitting_type in ("pdaf", "a-battery", "pdaf", "a-battery"):
        design, _ = add_fitting(design, fitting_type)
    assert [(each.type, each.count) for each in design.fittings] == [("pdaf", 2), ("a-battery", 1), ("a-battery", 1)]
