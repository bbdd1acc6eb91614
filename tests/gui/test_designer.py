from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from fleetdesk.exchange.designs import read_design_file
from fleetdesk.rules.ships.price_list import Part
from tests.gui import hands
from tests.gui.hands import click, keys, press_button, rows, type_into
from tests.support import design, stock


def find(window, text):
    type_into(window.pages.designer.library, text)
    keys("Return")
    return window.pages.designer


def add(designer, text):
    type_into(designer.catalogue.search, text)
    keys("Return")
    return list(designer.fittings.rows.values())[-1]


def test_design_a_ship_from_nothing_and_find_it_after_reopening(window, reopen):
    designer = window.pages.designer
    keys("Ctrl+Shift+D")
    type_into(designer.hull.name, "Lantern")
    type_into(designer.hull.mass, "32")
    battery = add(designer, "a bat")
    assert battery.arcs.arcs == ("P", "F", "S")
    click(battery.arcs, QPoint(6, 16))
    type_into(add(designer, "pump").count, "2")
    hands.choose_from_menu(designer.catalogue.shelves["Fuel"].findChild(QMenu), "Fuel tank")
    hands.activate(window)
    type_into(list(designer.fittings.rows.values())[-1].mass, "6")

    points = 64 + 64 + 32 + 10 + 20
    assert (designer.totals.value("Points"), designer.totals.value("Room left")) == (str(points), "5")
    assert [designer.fuel.value(name) for name in ("Fuel", "Burn", "Range", "Jumps", "Transfer")] == [
        "124 FP",
        "6.4 FP/LY",
        "10 LY",
        "1.9",
        "40 FP/turn",
    ]
    assert ["2 × Fuel pump", "2", "20"] in rows(designer.table)
    assert designer.chart.slices["Mass"][Part.TANKS] == 6

    designer = find(reopen(window), "lant")
    assert designer.totals.value("Points") == str(points)
    assert [(each.type, each.count, each.arcs, each.mass) for each in designer.draft.design.fittings] == [
        ("a-battery", 1, ("F", "S"), None),
        ("pump", 2, (), None),
        ("tank", 1, (), 6),
    ]


def test_each_keystroke_shows_at_once_and_a_pause_saves(window, qtbot):
    designer = find(window, "frigate")
    type_into(designer.hull.mass, "8")
    assert designer.totals.value("Room left") == "−1"
    assert "1 more than the hull has room for" in designer.remarks.text()
    assert window.desk.campaign.undo_label is None
    qtbot.waitUntil(lambda: window.desk.campaign.undo_label == "new design Frigate variant")
    assert designer.hull.name.text() == "Frigate variant"


def test_a_design_in_service_gets_a_new_mark_and_its_ships_can_be_corrected(window):
    hands.select_ships(window, "Danube")
    designer = window.pages.designer
    type_into(designer.hull.thrust, "6")
    keys("Return")
    assert designer.hull.name.text() == "Heavy Cruiser Mk 2"
    assert rows(window.roster.table)[2][4] == "238"
    click(designer.correct_button)
    assert rows(window.roster.table)[2][4] == "270"
    assert "corrected to Heavy Cruiser Mk 2" in rows(hands.go_to(window, window.pages.log).table)[0][-1]


def test_undo_and_redo_bring_the_design_into_view(window):
    designer = find(window, "corv")
    click(designer.fittings.rows[2].remove)
    press_button(window, "Undo")
    assert designer.draft.design == stock()["Corvette"]
    press_button(window, "Redo")
    assert (designer.hull.name.text(), designer.totals.value("Points")) == ("Corvette variant", "40")


def test_the_undo_key_works_from_inside_a_field(window):
    designer = find(window, "corv")
    type_into(designer.hull.thrust, "4")
    keys("Return", "Ctrl+Z")
    assert designer.draft.design == stock()["Corvette"]
    assert window.desk.campaign.redo_label == "new design Corvette variant"


def test_a_name_in_use_is_refused_beside_the_field_and_other_edits_still_save(window):
    designer = find(window, "frigate")
    press_button(designer, "Make variant")
    type_into(designer.hull.name, "Lancer")
    assert "already a design called “Lancer”" in designer.notice.text()
    type_into(designer.hull.thrust, "2")
    keys("Return")
    assert design(window.desk, "Lancer").design == stock()["Lancer"]
    assert designer.draft.stored.design.thrust == 2
    assert designer.hull.name.text() == designer.draft.stored.name == "Frigate variant"


def test_arcs_and_range_by_keyboard(window):
    designer = find(window, "torpedo des")
    designer.fittings.rows[1].arcs.setFocus()
    keys("Left")
    designer.fittings.rows[2].arcs.setFocus()
    keys("Down")
    assert [each.arcs for each in designer.draft.design.fittings[:2]] == [("P",), ("P", "F", "S", "A")]
    assert "no weapon may fire aft" in designer.remarks.text()
    designer.hull.jump_range.setFocus()
    keys("Down")
    assert designer.fuel.value("Range") == "0 LY"


def test_export_then_import_with_a_preview(window, tmp_path, monkeypatch):
    path = tmp_path / "raider.toml"
    hands.answer_file_dialog(monkeypatch, path)
    hands.choose_from_menu(find(window, "raider").export_menu, "Design file")
    assert read_design_file(path) == [stock()["Commerce Raider"]]
    path.write_text(path.read_text().replace("thrust = 6", "thrust = 4"))
    hands.activate(window)
    keys("Ctrl+I")
    dialog = hands.dialog_of(window)
    assert "added as Commerce Raider 2" in rows(dialog.designs)[0][-1]
    hands.confirm(dialog)
    assert window.pages.designer.hull.name.text() == "Commerce Raider 2"
