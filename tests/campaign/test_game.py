from contextlib import closing
from fractions import Fraction

import pytest
from pypdf import PdfReader

from fleetdesk.campaign.campaign import Campaign
from fleetdesk.campaign.founding import new_campaign
from fleetdesk.campaign.game import current_game, piece, piece_in_play
from fleetdesk.campaign.operations import condition, game_play, game_setup, table
from fleetdesk.campaign.operations.game_setup import Entry, Force, Terms, write_back
from fleetdesk.campaign.operations.settings import SideEntry, set_sides
from fleetdesk.campaign.operations.ships import ShipChanges, edit_ships
from fleetdesk.campaign.operations.time import advance_to
from fleetdesk.campaign.orders import orders_for
from fleetdesk.campaign.refuelling import Choice, replenishment
from fleetdesk.campaign.routing import members
from fleetdesk.campaign.scenarios import scenarios, start_scenario
from fleetdesk.planning.progress import Progress
from fleetdesk.planning.transfer import plan_transfers
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.game.boarding import Approach, Cargo
from fleetdesk.rules.game.fire import threshold_face
from fleetdesk.rules.game.state import Party, Team
from fleetdesk.rules.ships.condition import Effect, Fault
from tests.campaign.operation_cases import two_forces
from tests.support import ship, status, with_dice

MATCHED = Approach(1, 0, 1, 0, 1)


@pytest.fixture
def play(tmp_path, request):
    def begun(key):
        campaign = new_campaign(tmp_path / f"{key}.fleetdesk", seed=1, scenario=key)
        request.addfinalizer(campaign.close)
        campaign.apply(game_play.next_game_turn)
        return campaign

    return begun


def seize(campaign, name):
    target = ship(campaign, name)
    campaign.apply(
        game_play.rule_on_unit, target.id, (Party(1), Party()), Team.DEFENDER, campaign.snapshot.fuel_fp(target), 0
    )
    return target.id


@pytest.mark.parametrize("key", scenarios())
def test_each_scenario_is_legal_and_brings_on_six_groups_one_of_them_empty(command, tmp_path, key):
    command("new", tmp_path / "a.fleetdesk", "--scenario", key)
    with closing(Campaign.open(tmp_path / "a.fleetdesk")) as campaign:
        for _ in range(7):
            campaign.apply(game_play.next_game_turn)
        game = current_game(campaign.snapshot)
        assert not any(each.bill.problems for each in campaign.snapshot.designs.values() if each.design.frame)
    assert sorted(each.group for each in game.arrivals) == [1, 2, 3, 4, 5, 6]
    assert len({unit.group for unit in game.units if unit.group}) <= 5


def test_a_group_that_has_come_is_rolled_again(play):
    campaign = play("raid")
    used = current_game(campaign.snapshot).arrivals[0].group
    with_dice(campaign, [used, used % 6 + 1, 2], game_play.next_game_turn)
    arrival = current_game(campaign.snapshot).arrivals[1]
    assert (arrival.group, arrival.edge) == (used % 6 + 1, "far")


def test_loot_needs_a_capture_and_a_whole_system(play):
    campaign = play("raid")
    base, transport = ship(campaign, "Tarn Station").id, ship(campaign, "Longhouse").id
    with pytest.raises(UserError, match="captured first"):
        campaign.apply(game_play.cross, Team.ATTACKER, base, transport, Cargo.LOOT, 1, MATCHED)
    seize(campaign, "Tarn Station")
    campaign.apply(game_play.mark_hit, base, "reflex:2:1")
    with pytest.raises(UserError, match="has 6 loads"):
        campaign.apply(game_play.cross, Team.ATTACKER, base, transport, Cargo.LOOT, 7, MATCHED)
    campaign.apply(game_play.cross, Team.ATTACKER, base, transport, Cargo.LOOT, 6, MATCHED)
    assert current_game(campaign.snapshot).score == 0
    campaign.apply(game_play.escape, transport)
    assert current_game(campaign.snapshot).score == 6


def test_ships_in_refit_neither_move_nor_fire(play):
    campaign = play("dockyard")
    game = current_game(campaign.snapshot)
    target = piece(campaign.snapshot, game, game.unit(ship(campaign, "Majestic").id))
    assert (status(campaign, "Majestic").state, target.thrust, target.defence) == (State.REFIT, 0, (0, 0))


def test_a_stranded_ship_cannot_escape(play):
    campaign = play("fuel-run")
    with pytest.raises(UserError, match="needs 176 FP to jump 8 LY, and has 0"):
        campaign.apply(game_play.escape, ship(campaign, "Steadfast").id)


def test_results_reach_the_campaign_in_one_step(play):
    campaign = play("tanker-hunt")
    before = campaign.snapshot.ships
    campaign.apply(game_play.mark_boxes, ship(campaign, "Beadle").id, 99, 0)
    campaign.apply(game_play.mark_boxes, ship(campaign, "Bailiff").id, 2, 0)
    campaign.apply(game_play.escape, ship(campaign, "Bailiff").id)
    tanker = seize(campaign, "Milk Cow")
    assert campaign.snapshot.ships == before
    campaign.apply(write_back, [tanker])
    assert [status(campaign, name).state for name in ("Beadle", "Milk Cow")] == [State.DESTROYED, State.CAPTURED]
    assert (status(campaign, "Bailiff").fuel_fp, status(campaign, "Bailiff").faults) == (
        50,
        ["2 of 14 hull boxes lost"],
    )
    assert (status(campaign, "Milk Cow (prize)").side, status(campaign, "Milk Cow (prize)").fuel_fp) == (
        "Convoy Command",
        60,
    )
    campaign.undo()
    assert campaign.snapshot.ships == before


def test_the_attackers_handout_and_log_name_no_cloaked_ship(play, command, qapp, tmp_path):
    campaign = play("raid")
    hidden = [
        campaign.snapshot.ships[unit.ship_id].name for unit in current_game(campaign.snapshot).units if unit.group
    ]
    texts = {}
    for side in ("Free Marches", "Lumen Concord"):
        command("print", campaign.path, "-o", tmp_path / "a.pdf", "--side", side)
        command("export", campaign.path, "log", "-o", tmp_path / "a.csv", "--side", side)
        pages = " ".join(page.extract_text() for page in PdfReader(tmp_path / "a.pdf").pages)
        texts[side] = " ".join(pages.split()) + (tmp_path / "a.csv").read_text(encoding="utf-8")
    assert "Blips" in texts["Free Marches"]
    assert [[name in text for name in hidden] for text in texts.values()] == [[False] * 5, [True] * 5]


def begun(campaign, scenario):
    campaign.apply(start_scenario, scenario)
    campaign.apply(game_play.next_game_turn)


def in_game(campaign, name):
    return piece_in_play(campaign.snapshot, ship(campaign, name).id)


def put_aboard(campaign, name, attackers, defenders, fuel_fp=None):
    played = in_game(campaign, name)
    parties = Party(attackers), Party(defenders)
    campaign.apply(game_play.rule_on_unit, played.ship.id, parties, played.unit.team, fuel_fp or played.fuel_fp, 0)


def test_a_prize_that_escapes_scores_the_loot_in_its_holds(empty):
    begun(empty, "tanker-hunt")
    put_aboard(empty, "Milk Cow", 2, 0, Fraction(150))
    assert "3 loads" in empty.apply(game_play.escape, ship(empty, "Milk Cow").id)[0]
    assert current_game(empty.snapshot).score == 3


def test_the_fight_goes_on_aboard_a_ship_that_jumps(empty):
    begun(empty, "raid")
    put_aboard(empty, "Evening Star", 12, 2)
    empty.apply(game_play.escape, ship(empty, "Evening Star").id)
    with pytest.raises(UserError, match="yet to fight"):
        empty.apply(game_play.next_game_turn)
    empty.apply(game_play.fight_round, ship(empty, "Evening Star").id)
    assert empty.log()[-1].concerns(ship(empty, "Longhouse").side_id)


def test_boarders_owe_no_checks_for_rows_lost_before_they_came(empty):
    begun(empty, "raid")
    station = ship(empty, "Tarn Station").id
    empty.apply(game_play.mark_boxes, station, 20, 0)
    put_aboard(empty, "Tarn Station", 3, 4)
    assert in_game(empty, "Tarn Station").checks_due == 0
    empty.apply(game_play.mark_boxes, station, 30, 0)
    played = in_game(empty, "Tarn Station")
    assert (played.checks_due, threshold_face(played.unit.checks_taken)) == (1, 4)


def test_a_transfer_at_the_table_is_part_of_the_game(empty):
    begun(empty, "fuel-run")
    tanker, cruiser = ship(empty, "Good Samaritan"), ship(empty, "Steadfast")
    choice = Choice({tanker.id: Fraction(0)}, {cruiser.id: 100})
    empty.apply(table.start_transfer, choice, plan_transfers(replenishment(empty.snapshot, choice), Progress(9)).replay)
    for _ in range(3):
        empty.apply(table.next_turn)
    empty.apply(table.take_hits, tanker.id, 2)
    assert (in_game(empty, "Steadfast").fuel_fp, in_game(empty, "Good Samaritan").ship.hull_damage) == (80, 4)
    assert (ship(empty, "Good Samaritan"), ship(empty, "Steadfast")) == (tanker, cruiser)
    empty.apply(game_play.mark_boxes, tanker.id, 99, 0)
    empty.apply(table.next_turn)
    with pytest.raises(UserError, match="Finish or abandon"):
        empty.apply(advance_to, empty.snapshot.week + 1)
    empty.apply(game_setup.write_back, [])
    assert ship(empty, "Steadfast").fuel_fp == 80


def test_ships_made_for_a_game_go_with_it(campaign):
    before = campaign.snapshot.ships
    campaign.apply(game_setup.start_game, *two_forces(campaign))
    campaign.apply(game_setup.put_game_away)
    assert campaign.snapshot.ships == before


def test_damage_marked_in_any_panel_is_one_figure_and_is_counted_once(play):
    campaign = play("raid")
    warden = ship(campaign, "Reaver's Due").id
    campaign.apply(game_play.mark_boxes, warden, 7, 0)
    campaign.apply(game_play.mark_hit, warden, "ftl")
    campaign.apply(condition.set_hull_damage, warden, 30)
    campaign.apply(condition.mark_system, warden, "ftl")
    assert status(campaign, "Reaver's Due").faults == ["30 of 33 hull boxes lost"]
    assert campaign.snapshot.ship(warden).hull_damage == 0
    campaign.apply(write_back, [])
    assert status(campaign, "Reaver's Due").faults == ["30 of 33 hull boxes lost"]


def test_damage_from_before_a_game_can_be_cleared_during_it(campaign):
    campaign.apply(condition.set_hull_damage, danube := ship(campaign, "Danube").id, 5)
    campaign.apply(condition.mark_system, danube, "ftl")
    campaign.apply(set_sides, [SideEntry("Blue", None, 1), SideEntry("Red")])
    forces = Force(1, [Entry(danube)]), Force(2, [Entry(design_id=1)])
    campaign.apply(game_setup.start_game, Terms("Skirmish"), forces)
    campaign.apply(condition.set_hull_damage, danube, 2)
    campaign.apply(condition.mark_system, danube, "ftl")
    campaign.apply(condition.mark_system, danube, "drive")
    campaign.apply(condition.set_fault, danube, Fault("drive", Effect.CRIPPLED), False)
    assert status(campaign, "Danube").faults == ["2 of 16 hull boxes lost"]


def test_fuel_that_is_set_or_planned_during_a_game_is_the_games(play):
    campaign = play("raid")
    thorn = ship(campaign, "Thorn").id
    campaign.apply(game_play.set_fuel, thorn, Fraction(3))
    [recipient] = replenishment(campaign.snapshot, Choice({}, {thorn: 100})).recipients
    assert (recipient.fuel_fp, status(campaign, "Thorn").fuel_fp) == (3, 3)
    campaign.apply(edit_ships, [thorn], ShipChanges(fuel_fp=Fraction(10)))
    campaign.apply(write_back, [])
    assert status(campaign, "Thorn").fuel_fp == 10


def test_a_pack_printed_during_a_game_has_its_damage(play, command, qapp, tmp_path):
    campaign = play("raid")
    campaign.apply(game_play.mark_hit, ship(campaign, "Thorn").id, "drive")
    command("print", campaign.path, "-o", tmp_path / "a.pdf", "--part", "sheets")
    assert "Thrust down from" in " ".join(
        " ".join(each.extract_text() for each in PdfReader(tmp_path / "a.pdf").pages).split()
    )


def test_fuel_passes_neither_out_of_a_game_nor_to_the_enemy(campaign):
    tanker = ship(campaign, "Sycamore").id
    begun(campaign, "fuel-run")
    inside, stranded = ship(campaign, "Good Samaritan").id, ship(campaign, "Steadfast").id
    campaign.apply(edit_ships, [tanker, inside, stranded], ShipChanges(location=""))
    with pytest.raises(UserError, match="Steadfast is in the game and Sycamore is not"):
        replenishment(campaign.snapshot, Choice({tanker: Fraction(0)}, {stranded: 100}))
    holder = in_game(campaign, "Steadfast").unit.holder.other
    campaign.apply(game_play.rule_on_unit, stranded, (Party(), Party()), holder, Fraction(0), 0)
    assert not replenishment(campaign.snapshot, Choice({inside: Fraction(0)}, {stranded: 100})).recipients
    assert status(campaign, "Steadfast").remark == "captured"


def test_a_group_that_is_partly_in_a_game_is_topped_up_apart(campaign):
    campaign.apply(set_sides, [SideEntry("Blue", None, 1), SideEntry("Red")])
    danube = ship(campaign, "Danube").id
    campaign.apply(
        game_setup.start_game, Terms("Skirmish"), (Force(1, [Entry(danube)]), Force(2, [Entry(design_id=1)]))
    )
    orders = orders_for(campaign.snapshot, campaign.snapshot.ships_of(1))
    assert "Orinoco" in repr(orders)
    assert "Danube" not in repr(orders)


def test_a_wreck_is_a_wreck_everywhere_until_the_game_is_abandoned(play):
    campaign = play("raid")
    thorn = ship(campaign, "Thorn")
    campaign.apply(condition.set_hull_damage, thorn.id, 99)
    assert status(campaign, "Thorn").state is State.DESTROYED
    assert thorn.id not in [each.id for each in members(campaign.snapshot, thorn.group_id)]
    with pytest.raises(UserError, match="Thorn is in a game"):
        campaign.apply(edit_ships, [thorn.id], ShipChanges(design_id=1))
    campaign.apply(game_setup.put_game_away)
    assert (ship(campaign, "Thorn"), "abandoned" in campaign.log()[-1].result) == (thorn, True)
