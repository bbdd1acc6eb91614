import json
from fractions import Fraction

import pytest
from msgspec.structs import replace

from fleetdesk.exchange.builder.reading import read_ship
from fleetdesk.rules.dockyard.checks import Check, hazards
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships.arcs import clicked, fan
from fleetdesk.rules.ships.bill import PricedDesign
from fleetdesk.rules.ships.condition import Effect, Fault, screen_level, weapon_ranges
from fleetdesk.rules.ships.design import Design, Fitting, Frame
from fleetdesk.rules.ships.notation import parse_designs, write_designs
from fleetdesk.rules.ships.pricing import change_fitting, price, remove_fitting
from tests.support import CASES, stock

RULES = HouseRules()
TRIAL = json.loads((CASES / "builder-trial-fleet.json").read_text())["ships"]


def built(systems="", mass=100, **fields):
    extra = "".join(
        f"{key} = {json.dumps(value)}\n"
        for key, value in {"thrust": 0, "jump_range": 0, "hull_boxes": 30, **fields}.items()
    )
    [design] = parse_designs(
        f'[[design]]\nname = "X"\nedition = "continuum"\nmass = {mass}\n{extra}systems = [{systems}]'
    )
    return design


@pytest.mark.parametrize("ship", TRIAL, ids=lambda ship: ship["name"])
def test_the_trial_fleet_has_its_totals_and_survives_toml(ship):
    design = read_ship(ship).design
    bill = price(design, RULES)
    assert (bill.points, bill.cpv, bill.problems) == (ship["points"], ship["cpv"], ())
    assert parse_designs(write_designs([design])) == [design]


def test_every_stock_design_is_legal():
    assert [name for name, design in stock().items() if design.frame and price(design, RULES).problems] == []


@pytest.mark.parametrize(
    ("systems", "mass", "points", "cpv"),
    [
        ('{type="beam", class=2, arcs="AP FP"}', 1, 3, 3),
        ('{type="gatling", arcs="FS AS"}', Fraction(5, 2), 10, 10),
        ('{type="kgun", class=1, modifier="short"}', Fraction(3, 2), 6, 6),
        ('{type="kgun", class=4, modifier="long"}', 16, 64, 64),
        ('{type="spinalSingularity", range="long"}', 32, 160, 160),
        ('{type="spinalNova"}', 20, 60, 60),
        ('{type="decoy", kind="capital"}', 4, 16, 16),
        ('{type="phaser", class=2, arcs="FP F FS"}', 4, 14, 14),
        ('{type="phaser", class=2, arcs="FP F FS"}, {type="fireControl", advanced=true}', 5, 29, 29),
        ('{type="screen", area=true, level=2}', 40, 140, 140),
        ('{type="turret", arcs="FP F FS"}, {type="beam", class=3, arcs="F", count=2, turret=1}', 10, 30, 30),
        ('{type="boardingTorpedoLauncher"}, {type="boardingTorpedoMagazine", capacity=5}', 7, 21, 21),
        ('{type="gunboatRack"}, {type="gunboats", boat1="mkp", boat2="kGun", protection="heavy", ecm=2}', 18, 45, 0),
        ('{type="gunboats", ftl=true}', 0, 15, 0),
        ('{type="hangar", critRules=true}', 9, 18, 9 - 17),
        ('{type="hangar"}, {type="launchTube", catapult=true}', 9, 28, 9 - 17),
        ('{type="hangar"}, {type="fighters", kind="multiRole", longRange=true}', 9, 63, 9 - 17 + 78),
        ('{type="bay", kind="troop", capacity=10}', 4, 0, -8),
        ('{type="bay", kind="cargo", capacity=3, ratio=0.5}', 2, 0, -4),
        ('{type="tank", mass=7}, {type="pump"}, {type="refinery"}', 8, 20, 20),
    ],
)
def test_what_a_fitting_adds_to_a_mass_100_hull(systems, mass, points, cpv):
    bare, bill = price(built(), RULES), price(built(systems), RULES)
    assert (bill.mass_used - bare.mass_used, bill.points - bare.points, bill.cpv - bare.cpv, bill.problems) == (
        mass,
        points,
        cpv,
        (),
    )


@pytest.mark.parametrize(
    ("design", "words"),
    [
        (built(mass=301, hull_boxes=31), "from 5 to 300"),
        (built(mass=101, hull_boxes=10), "at least 11 hull boxes"),
        (built(hull_boxes=101), "1 more than the ship has"),
        (built(mass=59, flawed=True), "flawed"),
        (built('{type="beam", class=2, arcs="F FS"}'), "2 as a broadside or 3 or 6"),
        (built('{type="spinalBeam", range="long"}', mass=50, hull_boxes=5), "may have 16"),
        (built('{type="turret", arcs="F", count=3}'), "may have 2"),
        (built('{type="beam", class=1, turret=1}'), "no such turret"),
        (built('{type="marines", count=6}'), "crew and berths for 5"),
        (built('{type="fighters"}'), "0 hangars"),
        (built('{type="hangar"}, {type="fighters", kind="light", heavy=true}'), "robot or fast"),
        (built('{type="gunboats"}'), "0 gunboat racks"),
        (built('{type="fuel-shuttle", mass=5}'), "boat bay"),
        (built('{type="graser", class=4, heavy=true, arcs="F"}'), "stop at class 3"),
    ],
)
def test_a_broken_rule_is_named(design, words):
    [problem] = price(design, RULES).problems
    assert words in problem


def test_house_rules_for_screens_and_streamlining():
    design = built('{type="screen"}', mass=20, hull_boxes=6, streamlining="full")
    usual, changed = price(design, RULES), price(design, HouseRules(least_screen_mass=1, streamlining_points=2))
    assert (changed.mass_used - usual.mass_used, changed.points - usual.points) == (-2, -6 + 4)


def test_a_longer_drive_and_towing():
    assert price(built(jump_range=15, transfer_mass=20), RULES).points - price(built(), RULES).points == 42


def test_spare_boxes_go_to_the_upper_rows_and_crew_stars_are_spread():
    bill = price(stock()["Paladin"], RULES)
    assert (bill.hull_rows, bill.crew_stars) == ((7, 6, 6, 6), {5, 10, 15, 20, 25})


def test_checks_go_by_name_and_class_and_leave_hangars_out():
    design = stock()["Aerie"]
    draws = hazards(Check.MAINTENANCE, PricedDesign(design, price(design, RULES)), (), RULES)
    assert {name: len(dice) for name, dice in draws.items()} == {"Beam 2": 5, "PDS": 11}
    assert weapon_ranges(design, ()) == {"Beam 2": (12, 24)}


def test_a_spare_screen_generator_stands_in():
    design = built('{type="screen", level=2}, {type="screen"}')
    assert [
        screen_level(design, [Fault(f"screen:1:{n + 1}", Effect.FAILED) for n in range(lost)]) for lost in range(3)
    ] == [2, 2, 1]


@pytest.mark.parametrize(
    ("arc", "widths", "after"),
    [
        ("AS", range(1, 7), fan("FP", 4)),
        ("FP", range(1, 7), fan("F", 2)),
        ("AS", (3, 6), fan("FS", 3)),
        ("F", (3, 6), fan("AP", 6)),
    ],
)
def test_a_click_on_a_forward_fan(arc, widths, after):
    assert clicked(fan("FP", 3), arc, widths) == after


def test_weapons_keep_their_turrets_when_another_goes():
    turrets = (Fitting(1, "turret", 2, ("F",)), Fitting(2, "turret", 1, ("A",)))
    guns = (Fitting(10 + number, "beam", 1, ("F",), options=(("turret", number),)) for number in (1, 2, 3))
    design = Design("Test", 150, 4, Frame(30), fittings=(*turrets, *guns))

    def places(changed):
        return [dict(each.options).get("turret") for each in changed.fittings if each.type == "beam"]

    assert places(remove_fitting(design, 1)) == [None, None, 1]
    assert places(change_fitting(design, replace(turrets[0], count=1))) == [1, None, 2]
    assert places(change_fitting(design, replace(turrets[0], count=3))) == [1, 2, 4]
