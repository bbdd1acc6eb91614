import pytest
from pypdf import PdfReader
from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QApplication

from tests.gui import hands
from tests.gui.hands import choose, click, confirm, dialog_of, keys, press_button, rows, type_into, type_on
from tests.support import CASES, commission, status


def assert_is_the_cruiser(designer):
    assert [designer.totals.value(each) for each in ("Points", "CPV", "Mass left")] == ["264", "248", "0"]
    assert (designer.draft.stored.name, designer.draft.stored.bill.ship_class) == ("Regent", "Heavy Cruiser")


class ClickCounter(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += watched.isWidgetType() and event.type() == QEvent.Type.MouseButtonPress and event.spontaneous()
        return False


def test_a_mass_80_cruiser_in_at_most_16_clicks(window, qapp):
    designer, clicks = window.pages.designer, ClickCounter()
    qapp.installEventFilter(clicks)
    click(designer.new_button)
    click(designer.new_menu, designer.new_menu.actionGeometry(designer.new_menu.actions()[0]).center())
    type_on("Regent")
    for field, text in (
        (designer.hull.mass, "80"),
        (designer.frame.kind, "Heavy Cruiser"),
        (designer.frame.armour, "10"),
    ):
        click(field.lineEdit() if hasattr(field, "lineEdit") else field)
        type_into(field, text)
    for name in ("Fire control", "Fire control", "Screen", "PDS", "PDS", "Beam 3", "Beam 3", "Beam 2"):
        click(designer.catalogue.quick[name])
    qapp.removeEventFilter(clicks)
    assert_is_the_cruiser(designer)
    assert 0 < clicks.count <= 16


def test_the_same_cruiser_by_keyboard_alone(window):
    designer = window.pages.designer
    keys("Ctrl+D")
    type_on("Regent")
    for field, text in (
        (designer.hull.mass, "80"),
        (designer.frame.kind, "Heavy Cruiser"),
        (designer.frame.armour, "10"),
    ):
        hands.tab_to(field)
        type_on(text)
    hands.tab_to(designer.catalogue.search)
    for text in ("fire", "fire", "screen", "pds", "pds", "beam 3", "beam 3", "beam 2"):
        type_on(text)
        keys("Return")
    assert_is_the_cruiser(designer)


def test_options_arcs_and_armour_layers(window):
    designer = window.pages.designer
    keys("Ctrl+D")
    click(designer.catalogue.quick["Beam 2"])
    beam = designer.fittings.rows[1]
    click(beam.arcs, QPoint(16, 5))
    assert len(designer.draft.design.fittings[0].arcs) == 6
    click(beam.options)
    hands.choose_from_menu(QApplication.activePopupWidget(), "Class 4")
    assert (beam.name.text(), designer.totals.value("Mass left")) == ("Beam 4", "2")
    click(designer.frame.more)
    dialog = dialog_of(window)
    type_into(dialog.armour, "1, 1")
    confirm(dialog)
    assert ["Armour, layer 2", "1", "4", "4"] in rows(designer.table)


def test_compare_and_copy_for_a_spreadsheet(window):
    press_button(window.pages.designer, "Compare")
    dialog = dialog_of(window)
    type_into(dialog.library, "wellspring")
    keys("Return")
    assert ["Points", "687", "259"] in rows(dialog.table)
    assert "different editions" in dialog.notice.text()
    dialog.table.setFocus()
    keys("Ctrl+C")
    assert "Fuel\t196 FP\t600 FP" in QGuiApplication.clipboard().text().splitlines()


def test_a_builder_fleet_is_previewed_and_the_total_warns_of_mixed_editions(window, monkeypatch):
    hands.answer_file_dialog(monkeypatch, CASES / "builder-trial-fleet.json")
    keys("Ctrl+I")
    dialog = dialog_of(window)
    assert dialog.summary.text() == "To import: 60 designs, 60 ships."
    confirm(dialog)
    assert "editions mixed" in window.roster.summary.text()
    choose(window.roster.kinds, "Picket")
    assert "editions mixed" not in window.roster.summary.text()


def test_armour_is_marked_on_the_diagram(open_window, empty):
    commission(empty, "Test", "Paladin")
    window = open_window(empty.path)
    hands.select_ships(window, "Test")
    view = hands.go_to(window, "Ship").diagram
    click(view, view.placement(view.diagram).map(view.diagram.armour_rows[0].box(2).center()).toPoint())
    assert status(window.desk, "Test").faults == ["3 of 8 armour boxes lost"]


@pytest.mark.parametrize("button", ["Save PDF…", "Print…"])
def test_the_pack_is_previewed_then_saved_or_printed(window, tmp_path, monkeypatch, button):
    path = tmp_path / "pack.pdf"
    hands.answer_file_dialog(monkeypatch, path)
    monkeypatch.setattr(QPrintDialog, "exec", lambda dialog: dialog.printer().setOutputFileName(str(path)) or True)
    keys("Ctrl+P")
    dialog = dialog_of(window)
    choose(dialog.form.scope, "Picket")
    click(dialog.form.orders, QPoint(8, 8))
    assert dialog.place.text() == "Page 1 of 4: Roster"
    press_button(dialog, button)
    assert ["Shannon" in page.extract_text() for page in PdfReader(path).pages] == [True, True, True, False]
