from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from fleetdesk.campaign import commissioning
from fleetdesk.campaign.availability import Availability
from fleetdesk.campaign.operations import designs, fuel, settings, ships, visits
from fleetdesk.campaign.operations.settings import SideEntry
from fleetdesk.campaign.operations.ships import NewShip, ShipChanges
from fleetdesk.campaign.refuelling import Choice, left_out, replenishment, suggestion
from fleetdesk.planning.progress import Progress
from fleetdesk.planning.transfer import plan_transfers
from fleetdesk.rules.dockyard.states import BERTHED_STATES, State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.house import HouseRules
from tests.support import NOW, design, ship, stock, visit


@pytest.mark.parametrize(
    ("kind", "states"),
    [
        ("Carrier", {"active": 1, "refit": 1}),
        ("Cruiser", {"active": 4, "refit": 3, "training": 4, "maintenance": 4, "repair": 1}),
        ("Destroyer", {"active": 7, "refit": 4, "training": 4, "maintenance": 3, "repair": 2}),
        ("Tanker", {"active": 3}),
        ("Courier", {"active": 3}),
    ],
)
def test_the_sample_fleet_on_day_one(campaign, kind, states):
    fleet = [each for each in campaign.snapshot.ships.values() if campaign.snapshot.design_of(each).name.endswith(kind)]
    assert Counter(each.state_at(NOW).value for each in fleet) == states
    for each in fleet:
        assert bool(each.faults) == (each.state_at(NOW) is State.REPAIR)
        assert each.state_at(NOW) is not State.TRAINING or each.absence_at(NOW).kind is State.REFIT


def test_editing_a_design_in_service_makes_a_new_mark_and_later_edits_stay_on_it(campaign):
    old = design(campaign, "Destroyer")
    mark_id = campaign.apply(designs.edit_design, old.id, replace(old.design, thrust=8))
    mark = campaign.snapshot.design(mark_id)
    assert (mark.name, mark.earlier_mark_id) == ("Destroyer Mk 2", old.id)
    assert campaign.snapshot.design_of(ship(campaign, "Kestrel")) == old
    assert campaign.apply(designs.edit_design, mark_id, replace(mark.design, thrust=7)) == mark_id
    campaign.apply(ships.add_ships, [NewShip("New", mark_id, 1, NOW)])
    third = campaign.apply(designs.edit_design, mark_id, replace(mark.design, thrust=5))
    assert campaign.snapshot.design(third).name == "Destroyer Mk 3"


def test_editing_stock_makes_a_variant(campaign):
    frigate = design(campaign, "Frigate")
    campaign.apply(designs.edit_design, frigate.id, replace(frigate.design, thrust=8))
    assert design(campaign, "Frigate") == frigate
    assert design(campaign, "Frigate variant").design.thrust == 8


def test_correcting_ships_is_logged_and_keeps_the_faults_that_still_apply(campaign):
    old = design(campaign, "Destroyer")
    one_gun = old.design.with_fitting(replace(old.design.fittings[0], count=1))
    campaign.apply(ships.correct_ships, campaign.apply(designs.edit_design, old.id, one_gun))
    bittern = ship(campaign, "Bittern")
    assert campaign.snapshot.design_of(bittern).name == "Destroyer Mk 2"
    assert [fault.system for fault in bittern.faults] == ["b-battery:1:1"]
    assert campaign.log()[-1].result == "Destroyer (92 points) corrected to Destroyer Mk 2 (83 points)"


def test_importing_never_overwrites_and_twice_adds_nothing(campaign):
    incoming = [replace(stock()["Frigate"], jump_range_ly=10), replace(stock()["Frigate"], thrust=2)]
    outcomes = [
        [(each.design.name, each.outcome) for each in campaign.apply(designs.import_designs, incoming)] for _ in "12"
    ]
    assert outcomes[0] == [("Frigate", "already here"), ("Frigate 2", "renamed")]
    assert outcomes[1] == [("Frigate", "already here"), ("Frigate 2", "already here")]


def test_a_design_or_side_with_ships_cannot_go(campaign):
    variant = campaign.apply(designs.add_variant, 1)
    campaign.apply(ships.add_ships, [NewShip("New", variant, 1, NOW)])
    with pytest.raises(UserError, match="record of 1 ship"):
        campaign.apply(designs.remove_design, variant)
    with pytest.raises(UserError, match="still has 45 ships"):
        campaign.apply(settings.set_sides, [SideEntry("Other")])


def test_a_class_is_named_and_staggered_and_all_of_it_serves(campaign):
    snapshot = campaign.snapshot
    names = commissioning.ship_names(snapshot, design(campaign, "Destroyer").id, 300)
    assert len({*names, *(each.name for each in snapshot.ships.values())}) == 344
    weeks = commissioning.staggered_weeks(snapshot, NOW, 300, commissioning.STAGGER_WEEKS)
    assert len({week % 52 for week in weeks[:20]}) == 20
    assert all(0 <= NOW - week < 1040 for week in weeks)


def test_the_limit_on_ships(campaign):
    with pytest.raises(UserError, match="10,000"):
        campaign.apply(ships.add_ships, [NewShip(str(number), 1, 1, NOW) for number in range(9_957)])


def test_a_ship_that_changes_sides_takes_its_group_name_along(campaign):
    campaign.apply(settings.set_sides, [SideEntry("Blue", None, 1), SideEntry("Red")])
    campaign.apply(ships.edit_ships, [ship(campaign, "Skua").id], ShipChanges(side_id=2))
    group = campaign.snapshot.groups[ship(campaign, "Skua").group_id]
    assert (group.name, group.side_id) == ("Picket", 2)


def test_smaller_tanks_by_house_rule_lose_no_fuel_when_the_rule_is_reset(campaign):
    def fuel_of(*names):
        return [campaign.snapshot.fuel_fp(ship(campaign, name)) for name in names]

    campaign.apply(settings.set_house_rules, HouseRules(tank_percent=10))
    assert fuel_of("Orinoco", "Volga") == [32, 32]
    campaign.apply(settings.set_house_rules, HouseRules())
    assert fuel_of("Orinoco", "Volga") == [36, 64]


def test_curves_kept_up_ship_by_ship_match_a_count_of_every_week(campaign):
    availability = Availability.of(campaign.snapshot, campaign.snapshot.ships.values())
    for operation, *arguments in (
        (visits.shift_visits, [visit(campaign, "Aconcagua", 10)], 9),
        (visits.cancel_visits, [visit(campaign, "Danube", 3)]),
        (ships.edit_ships, [2], ShipChanges(state=State.CAPTURED)),
        (ships.add_ships, [NewShip("Ordered", 1, 1, NOW + 30)]),
        (ships.remove_ships, [5]),
    ):
        old = campaign.snapshot
        campaign.apply(operation, *arguments)
        changed = {
            key
            for key in {*old.ships, *campaign.snapshot.ships}
            if old.ships.get(key) != campaign.snapshot.ships.get(key)
        }
        availability = availability.updated(old, campaign.snapshot, frozenset(changed))
    snapshot = campaign.snapshot
    totals = availability.totals(snapshot, None, NOW - 60, NOW + 200)
    for place, week in enumerate(range(NOW - 60, NOW + 200)):
        active = [
            snapshot.design_of(each, week).bill.points
            for each in snapshot.ships.values()
            if each.state_at(week) == "active"
        ]
        berthed = sum(each.state_at(week) in BERTHED_STATES for each in snapshot.ships.values())
        assert (totals.ships[place], totals.points[place], totals.berths[place]) == (len(active), sum(active), berthed)


def test_ships_that_cannot_take_part_in_refuelling_are_named(campaign):
    ids = {name: ship(campaign, name).id for name in ("Sycamore", "Danube", "Erebus", "Kestrel")}
    choice = Choice(
        {ids["Sycamore"]: Fraction(0), ids["Kestrel"]: Fraction(0)}, {ids["Danube"]: 100, ids["Erebus"]: 100}
    )
    assert list(left_out(campaign.snapshot, choice).values()) == [
        "Kestrel has no working pump.",
        "Erebus is not active (refit).",
    ]
    campaign.apply(ships.edit_ships, [ids["Sycamore"]], ShipChanges(location="Sol"))
    campaign.apply(ships.edit_ships, [ids["Danube"]], ShipChanges(location="Vega"))
    with pytest.raises(UserError, match="Sycamore is at Sol and Danube is at Vega"):
        replenishment(campaign.snapshot, choice)


def test_a_stale_refuelling_plan_is_refused(campaign):
    [tanker], recipients = suggestion(campaign.snapshot, None)
    choice = Choice({tanker: Fraction(0)}, dict.fromkeys(recipients, 100))
    plan = plan_transfers(replenishment(campaign.snapshot, choice), Progress(10)).replay
    campaign.apply(fuel.apply_transfers, choice, plan)
    with pytest.raises(UserError, match="have changed"):
        campaign.apply(fuel.apply_transfers, choice, plan)
