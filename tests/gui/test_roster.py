from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from fleetdesk.rules.dockyard.states import State
from tests.gui import hands
from tests.gui.hands import choose, click, confirm, dialog_of, keys, press_button, rows, select_ships, type_into
from tests.support import NOW, ship


def names(window):
    return [row[0] for row in rows(window.roster.table)]


def sort_by(window, column):
    header = window.roster.table.horizontalHeader()
    click(header.viewport(), QPoint(header.sectionViewportPosition(column) + 15, 8))


def test_it_shows_state_return_fuel_and_points(window):
    assert rows(window.roster.table)[1][:5] == ["Erebus", "Refit", "2184-W09", "196/196", "687"]
    assert window.roster.summary.text() == "44 ships, 18 active, worth 3,900 points"


def test_add_twenty_of_a_class_in_one_step(window):
    press_button(window.roster, "Add ships")
    dialog = dialog_of(window)
    choose(dialog.design, "Frigate")
    type_into(dialog.count, "20")
    type_into(dialog.group.lineEdit(), "Flotilla")
    confirm(dialog)
    added = [window.desk.snapshot.ship(ship_id) for ship_id in window.desk.selection]
    assert len({each.name for each in added}) == len({each.commissioned for each in added}) == 20
    choose(window.roster.kinds, "Flotilla")
    assert len(names(window)) == 20
    keys("Ctrl+Z")
    assert len(names(window)) == 44


def test_search_filter_and_sort_and_the_timeline_follows(window):
    type_into(window.roster.search, "heavy cru")
    choose(window.roster.kinds, "In dock")
    assert names(window) == ["Volga", "Ganges", "Limpopo  (1 fault)"]
    sort_by(window, 2)
    assert names(window) == ["Limpopo  (1 fault)", "Ganges", "Volga"]
    sort_by(window, 2)
    assert window.pages.timeline.chart.ship_at(0).name == names(window)[0] == "Volga"


def test_an_edited_ship_moves_to_its_sorted_place_and_stays_selected(window):
    sort_by(window, 0)
    select_ships(window, "Amur")
    keys("F2")
    dialog = dialog_of(window)
    type_into(dialog.name, "Zephyr")
    confirm(dialog)
    assert (names(window)[-1], window.roster.table.selected_rows()) == ("Zephyr", [43])


def test_editing_several_changes_only_what_was_typed(window):
    select_ships(window, "Danube", "Erebus")
    press_button(window.roster, "Edit")
    dialog = dialog_of(window)
    type_into(dialog.fuel, "100")
    confirm(dialog)
    assert dialog.notice.text() == "Danube can hold from 0 to 64 FP, not 100."
    type_into(dialog.fuel, "25%")
    confirm(dialog)
    after = [
        (each.fuel_fp, each.state_at(NOW), each.group_id)
        for each in (ship(window.desk, n) for n in ("Danube", "Erebus"))
    ]
    assert after == [(16, State.ACTIVE, 1), (49, State.REFIT, None)]


def test_a_referee_sets_a_state(window):
    select_ships(window, "Erebus")
    keys("F2")
    dialog = dialog_of(window)
    choose(dialog.state, "Active")
    confirm(dialog)
    assert window.roster.summary.text() == "44 ships, 19 active, worth 4,587 points"


def test_group_copy_and_remove(window):
    select_ships(window, "Swift", "Tern")
    keys("Ctrl+G")
    dialog = dialog_of(window)
    type_into(dialog.group.lineEdit(), "=Post")
    confirm(dialog)
    window.roster.table.setFocus()
    keys("Ctrl+C")
    assert QApplication.clipboard().text().count("\t'=Post\t") == 2
    keys("Del")
    assert (len(names(window)), window.desk.selection) == (42, ())


def test_a_ship_that_the_filter_hides_is_no_longer_selected(window):
    select_ships(window, "Danube", "Erebus")
    hands.choose(window.roster.kinds, "Active")
    assert window.desk.selection == (ship(window.desk, "Danube").id,)
