from fractions import Fraction

import pytest
from msgspec.structs import replace

from fleetdesk.campaign import routing
from fleetdesk.campaign.operations import condition, table, visits
from fleetdesk.campaign.operations.routes import apply_route, save_route
from fleetdesk.campaign.operations.ships import ShipChanges, edit_ships
from fleetdesk.campaign.operations.star_map import save_system
from fleetdesk.campaign.operations.time import advance_to, set_war
from fleetdesk.campaign.refuelling import Choice, replenishment
from fleetdesk.planning.progress import Progress
from fleetdesk.planning.route import Chart, plan_route
from fleetdesk.planning.transfer import plan_transfers
from fleetdesk.rules.breakaway import breakaway_odds
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.routes.route import Orders, Waypoint
from fleetdesk.rules.routes.star_map import Source
from fleetdesk.rules.table_run import Station, TableRun
from tests.support import NOW, absence, commission, ship, status, visit, with_dice


def route_for(campaign, destination, member="Danube", **orders):
    snapshot, group_id = campaign.snapshot, ship(campaign, member).group_id
    orders = Orders(snapshot.star_map.named(destination).id, **orders)
    request = routing.route_request(snapshot, routing.muster(snapshot, group_id), orders)
    return group_id, orders, plan_route(Chart(snapshot.star_map), request, Progress(30)).path


def verdict(campaign):
    [route] = campaign.snapshot.routes.values()
    return routing.check_route(campaign.snapshot, route, Chart(campaign.snapshot.star_map))


def test_a_saved_route_fails_while_its_tanker_is_docked(campaign):
    campaign.apply(save_route, *route_for(campaign, "Redoubt"))
    assert verdict(campaign).trouble == ""
    campaign.apply(edit_ships, [ship(campaign, "Sycamore").id], ShipChanges(state=State.REFIT))
    assert "the tankers have no more to give" in verdict(campaign).trouble
    assert "Sycamore stays behind: it is not active (refit)." in verdict(campaign).remarks


def test_faults_are_reported_on_the_plan(campaign):
    campaign.apply(condition.mark_system, ship(campaign, "Kestrel").id, "ftl")
    campaign.apply(condition.mark_system, ship(campaign, "Sycamore").id, "pump:4:1")
    assert routing.muster(campaign.snapshot, ship(campaign, "Danube").group_id).remarks == (
        "Kestrel stays behind: its FTL drive is out.",
        "Sycamore has 3 of its 4 pumps working.",
    )


@pytest.mark.parametrize("war", [False, True])
def test_a_visit_waits_for_the_end_of_the_voyage(campaign, war):
    due = visit(campaign, "Orinoco", 9)
    campaign.apply(visits.shift_visits, [due], -13)
    campaign.apply(set_war, war)
    campaign.apply(apply_route, *(route := route_for(campaign, "Redoubt")))
    arrival = NOW + len(route[2]) - 1
    assert ("and so missed" in verdict(campaign).remarks[0]) == war
    campaign.apply(advance_to, arrival)
    assert (absence(campaign, due).start, absence(campaign, due).missed) == (arrival, NOW + 2 if war else None)
    assert (ship(campaign, "Orinoco").location, campaign.snapshot.routes) == ("Redoubt", {})


def test_an_impossible_leg_halts_the_group_and_the_clock(campaign):
    campaign.apply(apply_route, *route_for(campaign, "Redoubt"))
    campaign.apply(advance_to, NOW + 1)
    campaign.apply(condition.mark_system, ship(campaign, "Kestrel").id, "ftl")
    report = campaign.apply(advance_to, NOW + 9)
    assert report.to_week == NOW + 1
    assert "Kestrel has no working FTL drive" in report.halt_texts(campaign.snapshot, None)[0]
    assert campaign.apply(advance_to, NOW + 9).to_week == NOW + 9


def test_a_voyage_at_once_is_the_same_as_week_by_week(campaign):
    tanker, meridian = ship(campaign, "Sycamore").id, campaign.snapshot.star_map.named("Meridian").id
    campaign.apply(apply_route, *route_for(campaign, "Halcyon", waypoints=(Waypoint(meridian, (tanker,)),), safe=False))
    campaign.apply(advance_to, NOW + 4)
    at_once = campaign.snapshot, campaign.log()
    campaign.undo()
    for week in range(1, 5):
        campaign.apply(advance_to, NOW + week)
    assert (campaign.snapshot, campaign.log()) == at_once
    assert [ship(campaign, name).location for name in ("Sycamore", "Danube")] == ["Meridian", "Halcyon"]


def test_ships_stay_in_a_system_that_is_renamed(campaign):
    campaign.apply(save_system, replace(campaign.snapshot.star_map.named("Waypost"), name="Halfway"))
    assert ship(campaign, "Danube").location == "Halfway"


def start_transfer(campaign, *names):
    choice = Choice({ship(campaign, "Sycamore").id: Fraction(0)}, {ship(campaign, name).id: 100 for name in names})
    plan = plan_transfers(replenishment(campaign.snapshot, choice), Progress(30)).replay
    campaign.apply(table.start_transfer, choice, plan)
    campaign.apply(table.next_turn)
    return plan


def test_a_transfer_at_the_table_ends_as_planned(campaign):
    plan = start_transfer(campaign, "Aconcagua", "Danube", "Orinoco", "Mekong", "Kestrel", "Merlin")
    for _ in range(plan.turns):
        campaign.apply(table.next_turn)
    assert campaign.snapshot.only(TableRun).is_over
    for party in (*plan.request.tankers, *plan.request.recipients):
        assert status(campaign, party.name).fuel_fp == plan.fuel_after_fp(party, plan.turns)


def test_a_connected_ship_takes_double_damage_and_must_keep_station(campaign):
    danube = ship(campaign, "Danube").id
    start_transfer(campaign, "Danube")
    campaign.apply(table.take_hits, danube, 3)
    assert ship(campaign, "Danube").hull_damage == 6
    campaign.apply(table.set_station, danube, Station(12, 2, 1.5))
    with pytest.raises(UserError, match="another speed, more than 1″ away"):
        campaign.apply(table.next_turn)


def test_a_breakaway_from_typed_dice(campaign):
    start_transfer(campaign, "Goshawk")
    with_dice(campaign, [5, 6, 6, 3, 6, 2, 4], table.break_away, ship(campaign, "Goshawk").id)
    assert (status(campaign, "Goshawk").fuel_fp, status(campaign, "Sycamore").fuel_fp) == (0, 553)
    assert status(campaign, "Sycamore").faults == ["Fuel pump 4 out"]


def test_the_odds_of_a_breakaway():
    assert breakaway_odds(1) == (1, Fraction(1, 3), Fraction(1, 18), Fraction(7, 9), Fraction(7, 9))


@pytest.mark.parametrize(
    ("design", "empty_by", "source", "fuel_by_turn"),
    [
        ("Commerce Raider", 50, Source.GAS_GIANT, [0, 10, 20, 30, 40, 50]),
        ("Commerce Raider", 50, Source.OCEAN, [0, 0, 10, 20, 30, 40, 50]),
        ("Commerce Raider", 50, Source.ICE, [0] * 5 + [10, 20, 30, 40, 50]),
        ("Shuttle Tanker", 60, Source.GAS_GIANT, [0] * 5 + [10, 20, 30, 40, 50, 52, 54, 56, 58, 60]),
    ],
)
def test_skimming_turn_by_turn(empty, design, empty_by, source, fuel_by_turn):
    commission(empty, "Test", design)
    low = status(empty, "Test").capacity_fp - empty_by
    empty.apply(edit_ships, [1], ShipChanges(fuel_fp=low))
    empty.apply(table.start_skimming, 1, source)
    gains = []
    while not empty.snapshot.only(TableRun).is_over:
        empty.apply(table.next_turn)
        gains.append(status(empty, "Test").fuel_fp - low)
    assert gains == fuel_by_turn


def test_an_unstreamlined_ship_cannot_skim_alone(empty):
    commission(empty, "Test", "Frigate", fuel_fp=Fraction(0))
    with pytest.raises(UserError, match="lacks streamlining"):
        empty.apply(table.start_skimming, 1, Source.GAS_GIANT)


def test_a_destroyed_ship_is_no_longer_connected(campaign):
    start_transfer(campaign, "Danube")
    campaign.apply(table.take_hits, ship(campaign, "Danube").id, 9)
    with pytest.raises(UserError, match="not connected"):
        campaign.apply(table.break_away, ship(campaign, "Sycamore").id)


def test_ending_a_run_is_no_way_round_a_breakaway(campaign):
    start_transfer(campaign, "Danube")
    campaign.apply(table.set_station, ship(campaign, "Danube").id, Station(range_inches=3))
    with pytest.raises(UserError, match="break away"):
        campaign.apply(table.put_away)


def test_a_run_ends_with_the_week(campaign):
    start_transfer(campaign, "Danube")
    campaign.apply(advance_to, NOW + 1)
    assert table.current_run(campaign.snapshot) is None


def test_a_ship_skims_only_what_its_system_has(campaign):
    with pytest.raises(UserError, match="Waypost, which has no gas giant"):
        campaign.apply(table.start_skimming, ship(campaign, "Aconcagua").id, Source.GAS_GIANT)
