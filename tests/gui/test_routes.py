import pytest
from PySide6.QtCore import QPoint

from fleetdesk.campaign.operations.ships import ShipChanges, edit_ships
from fleetdesk.gui.routes.map_scene import SAFE, TRAP
from fleetdesk.rules.dockyard.states import State
from tests.gui import hands
from tests.gui.hands import choose, click, confirm, dialog_of, keys, press_button, rows, type_into
from tests.support import ship, status


@pytest.fixture
def panel(window):
    return hands.go_to(window, "Refuelling").go_to("Routes")


@pytest.fixture
def answered(panel, qtbot):
    def wait():
        qtbot.waitUntil(lambda: panel.outcome is not None and not panel.remedy_job.running, timeout=30_000)
        return panel.headline.text()

    return wait


def spot(panel, name):
    [point] = panel.map.stars.points([panel.desk.snapshot.star_map.named(name).id])
    return point.toPoint()


def test_plan_apply_and_travel(window, panel, answered, reopen):
    click(panel.map.view.viewport(), spot(panel, "Redoubt"))
    assert "Proven best" in answered()
    jumps = len(rows(panel.legs))
    click(panel.apply_button)
    window = reopen(window)
    assert hands.go_to(window, "Timeline").chart.voyages[ship(window.desk, "Danube").id][1] == "Redoubt"
    keys(*["F5"] * jumps)
    assert (status(window.desk, "Danube").location, status(window.desk, "Danube").fuel_fp) == ("Redoubt", 64)


def test_docking_the_tanker_fails_the_saved_route_and_offers_remedies(window, panel, answered):
    type_into(panel.bar.destination, "redo")
    keys("Return")
    answered()
    click(panel.save_button)
    window.desk.apply(edit_ships, [ship(window.desk, "Sycamore").id], ShipChanges(state=State.REFIT))
    assert answered() == "No route."
    assert "Sycamore stays behind" in panel.remarks.text()
    assert rows(panel.legs)[0][0].startswith("Add 1 × Fleet Tanker")
    assert panel.saved.title == "Saved routes (1, 1 failing)"
    panel.legs.activated.emit(panel.legs.cell_model.index(0, 0))
    confirm(dialog_of(window))
    assert "Proven best" in answered()


def test_the_map_shades_reach_and_marks_the_trap(panel, qtbot):
    stars = panel.map.stars
    qtbot.waitUntil(lambda: bool(stars.standing.any()) and not panel.reach_job.running, timeout=30_000)
    standing = {each.name: stars.standing[number] for number, each in enumerate(stars.chart.systems)}
    assert (standing["Meridian"], standing["The Sink"]) == (SAFE, TRAP)


def test_detach_a_tanker_at_a_waypoint(window, panel, answered):
    click(panel.map.view.viewport(), spot(panel, "Meridian"), hands.SHIFT)
    click(panel.map.view.viewport(), spot(panel, "Juno"))
    press_button(panel, "Who goes")
    dialog = dialog_of(window)
    choose(dialog.combos[ship(window.desk, "Sycamore").id], "Detaches at Meridian")
    confirm(dialog)
    choose(panel.bar.arrive, "Arrive at all")
    answered()
    assert "stays" in next(each for each in rows(panel.fuel) if each[0] == "Sycamore")
    assert "detaching Sycamore" in panel.bar.summary.text()


def test_add_drag_and_edit_a_system(window, panel):
    view = panel.map.view.viewport()
    press_button(panel, "Edit map")
    hands.choose_from_menu(panel.map.map_menu, "Add a system")
    dialog = dialog_of(window)
    for field, text in ((dialog.name, "<b>Sol</b>"), (dialog.x_ly, "-20"), (dialog.y_ly, "-18,5")):
        type_into(field, text)
    click(dialog.depot, QPoint(8, dialog.depot.height() // 2))
    confirm(dialog)
    added = window.desk.snapshot.star_map.named("<b>Sol</b>")
    assert (added.x, added.y, added.sources.label) == (-20_000_000, -18_500_000, "depot")
    start = spot(panel, added.name)
    hands.drag(view, start, start + QPoint(40, -20))
    assert (spot(panel, added.name) - start - QPoint(40, -20)).manhattanLength() <= 2
    keys("Ctrl+Z")
    assert window.desk.snapshot.star_map.named(added.name) == added


def test_a_transfer_at_the_table_with_damage_and_a_breakaway(window, qtbot):
    refuelling = hands.go_to(window, "Refuelling")
    hands.select_ships(window, "Sycamore", "Aconcagua")
    window.roster.refuel_action.trigger()
    qtbot.waitUntil(lambda: refuelling.transfers.plan is not None, timeout=30_000)
    click(refuelling.transfers.play_button)
    table = refuelling.table_run
    hands.click_cell(table.table, 1)
    type_into(table.speed, "3")
    keys("Return")
    click(table.next_button)
    assert rows(table.table)[1][1] == "Waiting: another speed"
    type_into(table.speed, "0")
    keys("Return")
    for _ in range(3):
        click(table.next_button)
    click(table.hits_button)
    assert rows(table.table)[1][1:6] == ["Pumping", "140/196", "", "47/49", "Down"]
    assert table.odds.text().startswith("On 4 pumps: 80.2% for a mishap")
    press_button(window, "Real dice")
    with hands.typing_dice("1 1 1 5", "3", "4"):
        click(table.breakaway_button)
    assert (table.headline.text(), status(window.desk, "Aconcagua").fuel_fp) == ("The run is over.", 136)


def test_a_skimming_run_by_shuttle(window):
    table = hands.go_to(window, "Refuelling").go_to("At the table")
    window.desk.apply(edit_ships, list(window.desk.snapshot.ships), ShipChanges(location="Corrigan"))
    hands.select_ships(window, "Kestrel")
    press_button(table, "Start a skimming run")
    confirm(dialog_of(window))
    for _ in range(6):
        click(table.next_button)
    assert rows(table.table)[0][1:4] == ["Refining 4.4 FP", "10.4/28", "17.6"]
    press_button(table, "End the run")
    assert status(window.desk, "Kestrel").fuel_fp == 28
