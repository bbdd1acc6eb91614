from fractions import Fraction

from PySide6.QtCore import QPoint

from fleetdesk.campaign.operations.game_play import mark_boxes, rule_on_unit
from fleetdesk.campaign.operations.settings import SideEntry, set_sides
from fleetdesk.campaign.scenarios import start_scenario
from fleetdesk.rules.aerotech.craft import Craft
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.game.state import Party, Team
from tests.gui import hands
from tests.gui.hands import choose, click, confirm, dialog_of, keys, press_button, row_of, rows, type_into, typing_dice
from tests.support import ship, status


def show_tab(tabs, page):
    click(tabs.tabBar(), tabs.tabBar().tabRect(tabs.indexOf(page)).center())
    return page


def test_the_raid_from_set_up_to_score(window, reopen):
    panel = hands.go_to(window, "Game night")
    click(panel.lobby.scenario_buttons["raid"])
    press_button(window, "Real dice")
    with typing_dice("3", "Down"):
        click(panel.next_button)
    assert panel.results.text().startswith("Blip 3 enters at the middle of the far edge")
    blips = show_tab(panel.tabs, panel.reinforcements)
    hands.click_cell(blips.table, 2)
    type_into(blips.turns, "1")
    keys("Return")
    choose(panel.view, "Attacker")
    assert ([each[1] for each in rows(blips.table)], len(rows(panel.table))) == (["?"] * 6, 6)

    boarding = show_tab(panel.tabs, panel.boarding)
    assert [spin.value() for spin in (boarding.count, boarding.point_defence, boarding.beams)] == [12, 4, 4]
    type_into(boarding.count, "9")
    type_into(boarding.beams, "0")
    assert (boarding.readings.value("Shot down"), boarding.needed.text()[:5]) == ("3.17", "takes")
    with typing_dice("4 1 1 1", "1 2 2 3 4 5 6 6"):
        click(boarding.go_button)
    click(panel.next_button)
    assert "Tarn Station have yet to fight" in panel.results.text()

    window = reopen(window)
    panel = hands.go_to(window, "Game night")
    hands.click_cell(panel.table, row_of(panel.table, "Tarn Station"))
    assert panel.unit.fight_odds.text().startswith("7 against 4: ")
    with typing_dice("6 5 1 1 1 1 1", "5", "5 1 1 1"):
        click(panel.unit.fight_button)
    assert panel.results.text().endswith("Captured by Free Marches.")
    with typing_dice("6 1 1 1 1 1 6 1 1 1 1 1 1"):
        click(panel.unit.threshold_button)
    with typing_dice("3", "1", "Up"):
        click(panel.next_button)
    assert "Blip 3 uncloaks as" in panel.results.text()

    boarding = show_tab(panel.tabs, panel.boarding)
    assert (boarding.source.currentText()[:12], boarding.cargo.currentText()) == ("Tarn Station", "loads of loot")
    choose(boarding.source, "Tarn Station")
    choose(boarding.target, "Longhouse")
    choose(boarding.cargo, "loads")
    click(boarding.go_button)
    hands.click_cell(panel.table, row_of(panel.table, "Longhouse"))
    click(show_tab(panel.tabs, panel.unit).escape_button)
    assert panel.headline.text().endswith("score 6 of 7")
    press_button(panel, "Finish")
    [prize] = (dialog := dialog_of(window)).prizes.values()
    click(prize, QPoint(8, prize.height() // 2))
    confirm(dialog)
    assert (status(window.desk, "Tarn Station").state, status(window.desk, "Tarn Station").faults) == (
        State.CAPTURED,
        ["1 of 40 hull boxes lost"],
    )


def test_setting_up_against_a_limit_with_a_free_unit(window):
    window.desk.apply(set_sides, [SideEntry("Blue", None, 1), SideEntry("Red")])
    panel = hands.go_to(window, "Game night")
    click(panel.lobby.setup_button)
    dialog = dialog_of(window)
    assert "Erebus" not in [each[0] for each in rows(dialog.attacker.table)]
    type_into(dialog.attacker.limit, "700")
    for row in (0, 1):
        hands.tick(dialog.attacker.table, row)
    type_into(dialog.defender.library, "lodestar")
    keys("Return")
    type_into(dialog.defender.loot, "3")
    confirm(dialog)
    assert dialog.notice.text() == "Blue has 925 points, over its limit of 700."
    click(dialog.attacker.free, QPoint(8, dialog.attacker.free.height() // 2))
    confirm(dialog)
    assert [each[0] for each in rows(panel.table)] == ["Aconcagua", "Danube", "Lodestar"]
    assert panel.headline.text().endswith("score 0 of 3")


def test_a_shuttle_refuelling_with_a_bump_and_a_break_off(window, reopen):
    window.aerotech_action.trigger()
    aerotech = window.aerotech
    hands.activate(aerotech)
    type_into(aerotech.designer.fields.fuel_tons, "50")
    assert aerotech.designer.readings.value("Tons left") == "50.5"
    keys("Return")
    press_button(aerotech, "Real dice")
    tracker = show_tab(aerotech.tabs, aerotech.tracker)
    click(tracker.new_button)
    assert tracker.try_odds.text() == "69.4% hooked up, 25.1% miss, 5.5% bump"
    click(tracker.end_button)
    with typing_dice("1 1", "6 6"):
        click(tracker.try_button)
    for _ in range(2):
        click(tracker.end_button)
    with typing_dice("3 2", "4 4"):
        click(tracker.try_button)
    for _ in range(2):
        click(tracker.end_button)
    assert tracker.attack_odds.text() == "6+, 72.2%"
    hands.activate(aerotech)
    type_into(tracker.fliers[1].velocity, "2")
    click(tracker.end_button)
    assert tracker.headline.text() == "Turn 7: broken off."
    window = reopen(window)
    shuttle, fighter = window.aerotech.tracker.state.fliers
    assert (shuttle.fuel_tons, shuttle.coupling_damage, fighter.fuel_tons, fighter.coupling_damage) == (48, 15, 3, 10)
    assert window.desk.snapshot.only(Craft).fuel_tons == 50


def test_a_game_closed_in_the_attackers_view_reopens_in_it(window, reopen):
    window.desk.apply(start_scenario, "raid")
    hands.choose(hands.go_to(window, "Game night").view, "Attacker")
    assert len(rows(hands.go_to(reopen(window), "Game night").table)) == 6


def test_the_roster_and_the_ship_panel_follow_a_games_damage(window):
    window.desk.apply(start_scenario, "raid")
    hands.select_ships(window, "Thorn")
    panel, place = hands.go_to(window, "Ship"), row_of(window.roster.table, "Thorn")
    window.desk.apply(mark_boxes, window.desk.selection[0], 3, 0)
    assert (panel.readings.value("Hull"), rows(window.roster.table)[place][0]) == ("4 of 7", "Thorn  (damaged)")
    hands.go_to(window, "Game night").away_action.trigger()
    assert rows(window.roster.table)[place][0] == "Thorn"


def test_setting_up_warns_of_ships_that_are_elsewhere(window):
    window.desk.apply(set_sides, [SideEntry("Blue", None, 1), SideEntry("Red")])
    click(hands.go_to(window, "Game night").lobby.setup_button)
    dialog = dialog_of(window)
    fields_at = dialog.attacker.marines.mapTo(dialog, QPoint())
    for name in ("Danube", "Shannon"):
        assert not dialog.notice.text()
        hands.tick(dialog.attacker.table, row_of(dialog.attacker.table, name))
    assert "not all in one place: they are at Waypost, " in dialog.notice.text()
    assert dialog.attacker.marines.mapTo(dialog, QPoint()) == fields_at


def test_a_prize_that_is_already_the_source_is_offered_with_its_loot(window):
    window.desk.apply(start_scenario, "raid")
    panel, station = hands.go_to(window, "Game night"), ship(window.desk, "Tarn Station").id
    window.desk.apply(rule_on_unit, station, (Party(3, shuttles=3), Party()), Team.ATTACKER, Fraction(0), 0)
    boarding = show_tab(panel.tabs, panel.boarding)
    choose(boarding.source, "Tarn Station")
    hands.click_cell(panel.table, row_of(panel.table, "Tarn Station"))
    assert (boarding.cargo.currentText(), boarding.count.value()) == ("loads of loot", 3)
