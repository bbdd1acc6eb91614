"""A use of every operation on the sample campaign."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from fleetdesk.campaign.mobilisation import options
from fleetdesk.campaign.operations import (
    aerotech,
    condition,
    designs,
    fuel,
    game_play,
    game_setup,
    imports,
    readiness,
    routes,
    settings,
    ships,
    star_map,
    table,
    time,
    visits,
)
from fleetdesk.campaign.operations.game_setup import Entry, Force, Terms
from fleetdesk.campaign.operations.settings import SideEntry
from fleetdesk.campaign.operations.ships import NewShip, ShipChanges
from fleetdesk.campaign.refuelling import Choice, replenishment
from fleetdesk.campaign.scenarios import start_scenario
from fleetdesk.campaign.yards import yard_request
from fleetdesk.exchange.incoming import read_incoming
from fleetdesk.planning.progress import Progress
from fleetdesk.planning.transfer import plan_transfers
from fleetdesk.planning.yard import plan_yards
from fleetdesk.rules.aerotech.craft import Craft
from fleetdesk.rules.aerotech.hookup import Flier, end_turn
from fleetdesk.rules.dockyard.life_plan import STANDARD_LIFE_PLAN, LifePlan
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.dockyard.yard_plan import Goal
from fleetdesk.rules.game.boarding import Approach, Cargo, Defence
from fleetdesk.rules.game.state import Game, Party, Team
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.routes.route import Orders
from fleetdesk.rules.routes.star_map import Source
from fleetdesk.rules.ships.condition import UNTRAINED_CREW
from fleetdesk.rules.table_run import Station
from tests.support import CASES as CASES_FOLDER
from tests.support import NOW, commission, design, ship, stock, visit

PICKET = ("Shannon", "Harrier", "Shrike", "Skua")


def new_mark(c):
    destroyer = design(c, "Destroyer")
    return c.apply(designs.edit_design, destroyer.id, destroyer.design.without_fitting(1))


def own_design(c):
    return c.apply(designs.add_variant, design(c, "Frigate").id)


def cancelled(c):
    c.apply(visits.cancel_visits, [visit(c, "Danube", 3)])
    return [visit(c, "Danube", 3)]


def transfer(c):
    choice = Choice({ship(c, "Sycamore").id: Fraction(0)}, {ship(c, "Danube").id: 100, ship(c, "Swift").id: 50})
    return choice, plan_transfers(replenishment(c.snapshot, choice), Progress(10)).replay


def yard_plan(c):
    request = yard_request(c.snapshot, 1, Goal.PEAK, (NOW + 26, NOW + 29), None, 13)
    return request, plan_yards(request, Progress(10)).moves


def a_roll(c):
    c.apply(time.advance_to, NOW + 1)
    return [next(entry for entry in c.log() if entry.at_stake)]


def orders(c):
    return [[option.order for each in c.snapshot.ships.values() for option in options(c.snapshot, each, NOW + 9)]]


def a_route(c):
    return [
        ship(c, "Shannon").group_id,
        Orders(c.snapshot.star_map.named("Ilium").id, safe=False),
        tuple(c.snapshot.star_map.named(name).id for name in ("Redoubt", "Ilium")),
    ]


def under_way(c):
    c.apply(routes.apply_route, *a_route(c))
    return [NOW + 2]


def connected(c, *arguments):
    c.apply(table.start_transfer, *transfer(c))
    c.apply(table.next_turn)
    return arguments


def at_an_ice_cap(c):
    c.apply(ships.edit_ships, list(c.snapshot.ships), ShipChanges(location="Lantern"))
    return [ship(c, "Kestrel").id, Source.ICE]


def raiding(c, *arguments):
    """Turn 1 of the raid, with marines aboard the station. A name among the arguments becomes that ship's id."""
    c.apply(start_scenario, "raid")
    c.apply(game_play.next_game_turn)
    c.apply(
        game_play.cross,
        Team.ATTACKER,
        ship(c, "Longhouse").id,
        ship(c, "Tarn Station").id,
        Cargo.MARINES,
        3,
        Approach(1, 0, 1, 0, 1),
    )
    return [ship(c, each).id if each in ("Longhouse", "Tarn Station", "Thorn") else each for each in arguments]


def a_damaged_raider(c):
    raiding(c)
    return [replace(ship(c, "Thorn"), hull_damage=2)]


def after_a_fight(c, *arguments):
    c.apply(game_play.fight_round, *raiding(c, "Tarn Station"))
    return [ship(c, each).id if isinstance(each, str) else each for each in arguments]


def first_blip(c, *arguments):
    raiding(c)
    return [c.snapshot.only(Game).arrivals[0].group, *arguments]


def two_forces(c):
    c.apply(settings.set_sides, [SideEntry("Blue", None, 1), SideEntry("Red")])
    return Terms("Skirmish"), (Force(1, [Entry(1)]), Force(2, [Entry(design_id=1, loot=2)]))


FLIERS = (Flier("A", Fraction(5), Fraction(5)), Flier("B", Fraction(0), Fraction(5)))


# Each case is an operation, and a function that readies the campaign and returns its arguments.
CASES = [
    (designs.add_design, lambda c: [stock()["Frigate"]]),
    (designs.add_variant, lambda c: [design(c, "Frigate").id]),
    (designs.edit_design, lambda c: [design(c, "Destroyer").id, replace(stock()["Destroyer"], thrust=8)]),
    (designs.edit_design, lambda c: [own_design(c), replace(stock()["Corvette"], name="Reworked")]),
    (designs.remove_design, lambda c: [own_design(c)]),
    (
        designs.import_designs,
        lambda c: [[replace(stock()["Frigate"], thrust=2), replace(stock()["Lancer"], name="Pike")]],
    ),
    (
        ships.add_ships,
        lambda c: [[NewShip(f"N{n}", 3, 1, NOW - n, "New group", "Sol", Fraction(22, 7)) for n in range(3)]],
    ),
    (ships.edit_ships, lambda c: [[1], ShipChanges(name="Renamed", location="Sol", fuel_fp=Fraction(1, 3))]),
    (ships.edit_ships, lambda c: [[ship(c, name).id for name in PICKET], ShipChanges(group="Screen")]),
    (ships.edit_ships, lambda c: [[1, 2], ShipChanges(commissioned=NOW - 70, service_years=23)]),
    (ships.edit_ships, lambda c: [[2], ShipChanges(state=State.LEAVE, state_weeks=2)]),
    (ships.edit_ships, lambda c: [[2], ShipChanges(state=State.DESTROYED)]),
    (ships.correct_ships, lambda c: [new_mark(c)]),
    (ships.remove_ships, lambda c: [[ship(c, name).id for name in (*PICKET, "Bittern")]]),
    (settings.set_sides, lambda c: [[SideEntry("Blue", None, 1), SideEntry("Red", 4)]]),
    (settings.set_house_rules, lambda c: [HouseRules(standard_range_ly=6, tank_percent=10)]),
    (settings.set_house_rules, lambda c: [HouseRules(life_plan=LifePlan(STANDARD_LIFE_PLAN.stages[1:]))]),
    (visits.shift_visits, lambda c: [[visit(c, "Danube", 3), visit(c, "Aconcagua", 10)], 5]),
    (visits.reshape_visit, lambda c: [visit(c, "Danube", 3), NOW + 28, (9, 1, 4, 0)]),
    (visits.add_visits, lambda c: [[1, 3], State.REPAIR, NOW + 2, (3, 0, 0, 0)]),
    (visits.cancel_visits, lambda c: [[visit(c, "Danube", 3)]]),
    (visits.rebook_visits, lambda c: [cancelled(c)]),
    (visits.lock_visits, lambda c: [[visit(c, "Danube", 3)], True]),
    (visits.convert_in_refit, lambda c: [visit(c, "Erebus", 10), design(c, "Battleship").id]),
    (visits.accept_yard_plan, yard_plan),
    (fuel.apply_transfers, transfer),
    (time.advance_to, lambda c: [NOW + 60]),
    (time.advance_to, under_way),
    (routes.save_route, a_route),
    (routes.apply_route, a_route),
    (routes.remove_route, lambda c: [c.apply(routes.apply_route, *a_route(c))]),
    (ships.remove_ships, lambda c: under_way(c) and [[ship(c, name).id for name in PICKET]]),
    (star_map.save_system, lambda c: [replace(c.snapshot.star_map.named("Waypost"), name="Renamed", x=5)]),
    (star_map.remove_system, lambda c: [1]),
    (star_map.clear_map, lambda c: []),
    (table.start_transfer, transfer),
    (table.start_skimming, at_an_ice_cap),
    (table.set_station, lambda c: connected(c, 3, Station(4, 6, 0.5))),
    (table.next_turn, connected),
    (table.break_away, lambda c: connected(c, ship(c, "Sycamore").id)),
    (table.put_away, connected),
    (start_scenario, lambda c: ["dockyard"]),
    (game_setup.start_game, two_forces),
    (game_setup.write_back, lambda c: after_a_fight(c, [])),
    (game_setup.put_game_away, raiding),
    (game_play.next_game_turn, after_a_fight),
    (game_play.plot_cloaked_run, lambda c: first_blip(c, 3, "Ahead 6")),
    (game_play.uncloak, first_blip),
    (
        game_play.cross,
        lambda c: raiding(c, Team.ATTACKER, "Longhouse", "Tarn Station", Cargo.MARINES, 5, Defence(4, 4)),
    ),
    (game_play.fight_round, lambda c: raiding(c, "Tarn Station")),
    (game_play.threshold_check, lambda c: after_a_fight(c, "Tarn Station")),
    (game_play.escape, lambda c: raiding(c, "Thorn")),
    (game_play.mark_hit, lambda c: raiding(c, "Thorn", "ftl")),
    (game_play.set_damage, a_damaged_raider),
    (game_play.mark_boxes, lambda c: raiding(c, "Thorn", 99, 0)),
    (game_play.rule_on_unit, lambda c: raiding(c, "Thorn", (Party(), Party(2)), Team.ATTACKER, Fraction(1, 3), 0)),
    (aerotech.save_craft, lambda c: [Craft(0, "Camel")]),
    (aerotech.remove_craft, lambda c: [Craft(c.apply(aerotech.save_craft, Craft(0, "Camel")), "Camel")]),
    (aerotech.start_hookup, lambda c: [FLIERS]),
    (aerotech.step_hookup, lambda c: [FLIERS, end_turn]),
    (time.set_war, lambda c: [True]),
    (readiness.call_up, orders),
    (partial(readiness.set_by_percentage, stacked=False), lambda c: [range(1, 30), readiness.Method.USUAL]),
    (condition.mark_system, lambda c: [1, "drive"]),
    (condition.set_hull_damage, lambda c: [1, 999]),
    (condition.set_armour_damage, lambda c: [commission(c, "Armoured", "Paladin"), 3]),
    (condition.set_fault, lambda c: [1, UNTRAINED_CREW, True]),
    (condition.override_roll, a_roll),
    (condition.send_for_repair, lambda c: [[ship(c, "Bittern").id], 5]),
    (condition.send_for_training, lambda c: [[1, 2]]),
    (imports.import_all, lambda c: [read_incoming([CASES_FOLDER / "roster-40.csv"])]),
]
