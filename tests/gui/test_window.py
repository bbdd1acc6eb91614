import sys
from contextlib import closing

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel

from fleetdesk.campaign.campaign import Campaign
from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.operations.ships import ShipChanges, edit_ships
from fleetdesk.gui.campaign_files import first_campaign
from fleetdesk.gui.faults import FaultReporter
from fleetdesk.gui.preferences import Preferences
from fleetdesk.gui.theme import alarm_colour
from fleetdesk.rules.house import HouseRules
from tests.gui import hands
from tests.gui.hands import choose, click, confirm, dialog_of, keys, press_button, rows, type_into
from tests.support import AWKWARD_NAMES, ship


def drop(window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(window, kind(QPointF(600, 300), Qt.DropAction.CopyAction, data, hands.LEFT, hands.NONE))
    hands.settle()


def test_first_start_opens_the_sample_and_later_ones_the_last_file(tmp_path, empty, qapp):
    preferences = Preferences(tmp_path / "fresh")
    sample, trouble = first_campaign(None, preferences)
    sample.close()
    assert (len(sample.snapshot.ships), trouble) == (44, None)
    preferences.note_opened(empty.path)
    last, _ = first_campaign(None, Preferences(tmp_path / "fresh"))
    last.close()
    assert last.path == empty.path
    preferences.note_opened(tmp_path / "gone.fleetdesk")
    fallback, trouble = first_campaign(None, preferences)
    fallback.close()
    assert trouble.name == "gone.fleetdesk"


def test_a_referee_starts_a_campaign_with_two_sides(window, tmp_path):
    keys("Ctrl+N")
    dialog = dialog_of(window)
    type_into(dialog.path, str(tmp_path / "Border War"))
    type_into(dialog.start, "2190 w5")
    type_into(dialog.sides.lines[0].berths, "6")
    click(dialog.sides.add_button)
    confirm(dialog)
    assert dialog.notice.text() == "A side needs a name."
    type_into(dialog.sides.lines[1].name, "Raiders")
    confirm(dialog)
    assert (window.windowTitle(), window.clock.week.text()) == ("Border War – fleetdesk", "2190-W05")
    assert [(side.name, side.berths) for side in window.desk.snapshot.sides.values()] == [
        ("Home Fleet", 6),
        ("Raiders", None),
    ]
    for name in window.pages.names:
        assert not hands.go_to(window, name).grab().isNull()

    choose(window.side, "Raiders")
    press_button(window.roster, "Add ships")
    confirm(dialog_of(window))
    hands.go_to(window, window.pages.timeline)
    assert (len(rows(window.roster.table)), window.pages.timeline.ships.caption.reading) == (1, "1")
    choose(window.side, "Home Fleet")
    assert (len(rows(window.roster.table)), window.pages.timeline.berths.caption.reading) == (0, "0 of 6")


def test_house_rules_change_every_panel_and_reset(window, reopen):
    press_button(window, "House Rules")
    dialog = dialog_of(window)
    type_into(dialog.editors["tank_percent"].field, "30")
    click(dialog.tabs.tabBar(), dialog.tabs.tabBar().tabRect(dialog.tabs.count() - 1).center())
    type_into(dialog.life_plan.rows[0].lengths[0], "50")
    confirm(dialog)
    assert "visit of 58 weeks" in dialog.notice.text()
    press_button(dialog.life_plan, "Reset")
    confirm(dialog)
    assert (window.pages.designer.fuel.value("Fuel"), rows(window.roster.table)[1][3]) == ("294 FP", "294/294")
    window = reopen(window)
    press_button(window, "House Rules")
    dialog = dialog_of(window)
    click(dialog.editors["tank_percent"].reset)
    confirm(dialog)
    assert window.desk.snapshot.rules == HouseRules()


def test_a_dropped_file_of_the_wrong_kind_changes_nothing(window, tmp_path):
    (tmp_path / "notes.txt").write_text("Buy more dice")
    drop(window, tmp_path / "notes.txt")
    assert dialog_of(window).text().startswith("notes.txt: ")
    assert window.desk.campaign.undo_label is None


def test_a_dropped_campaign_opens(window, empty):
    drop(window, empty.path)
    assert rows(window.roster.table) == []


def test_a_commands_change_shows_when_the_window_is_next_in_front(window):
    with closing(Campaign.open(window.desk.campaign.path)) as other:
        other.apply(edit_ships, [1], ShipChanges(name="Elsewhere"))
    keys("Ctrl+N")
    dialog_of(window).reject()
    hands.activate(window)
    assert rows(window.roster.table)[0][0] == "Elsewhere"


def test_export_the_timeline(window, tmp_path, monkeypatch):
    hands.answer_file_dialog(monkeypatch, tmp_path / "t.csv")
    hands.choose_from_menu(window.export_menu, "Timeline")
    assert (tmp_path / "t.csv").read_text().startswith("ship,state,start,weeks\nAconcagua,maintenance,")


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_text(window, name):
    hands.select_ships(window, "Danube")
    keys("F2")
    dialog = dialog_of(window)
    type_into(dialog.name, name)
    confirm(dialog)
    keys("F2")
    confirm(dialog_of(window))
    window.desk.apply(edit_ships, [ship(window.desk, name).id], ShipChanges(location=name))
    model = window.roster.table.cell_model
    for tip in (model.data(model.index(2, 0), Qt.ItemDataRole.ToolTipRole), window.undo_action.toolTip()):
        assert name in QTextDocumentFragment.fromHtml(tip).toPlainText()
    assert window.undo_action.text().endswith(name.replace("&", "&&"))
    assert all(each.textFormat() == Qt.TextFormat.PlainText for each in window.findChildren(QLabel))


@pytest.mark.parametrize(("theme", "dark"), [("Dark", True), ("Light", False)])
def test_every_panel_takes_the_theme_and_fits_a_small_laptop(window, theme, dark):
    next(each for each in window.themes.actions() if theme in each.text()).trigger()
    for name in window.pages.names:
        image = hands.go_to(window, name).grab().toImage().scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation)
        assert (image.pixelColor(0, 0).lightness() < 110) == dark
    assert window.minimumSizeHint().width() <= 1366
    assert window.minimumSizeHint().height() <= 700


def test_a_backup_is_taken_on_opening_and_restored_from_the_file_menu(window):
    path, before = window.desk.campaign.path, window.desk.snapshot
    window.clock.advance_action.trigger()
    window.restore_action.trigger()
    assert [each[1:3] for each in rows(dialog_of(window).table)] == [["2183-W01", ""]]
    hands.confirm(hands.dialog_of(window))
    assert (window.desk.snapshot, window.desk.campaign.path.name[:13]) == (before, "sample as of ")
    with closing(Campaign.open(path)) as original:
        assert original.snapshot.week == before.week + 1


def test_a_damaged_file_offers_its_backups(window):
    path, before = window.desk.campaign.path, window.desk.snapshot
    window.files.new_sample()
    path.write_bytes(damaged := path.read_bytes()[:20_000])
    window.files.open(path)
    hands.confirm(hands.dialog_of(window))
    assert (window.desk.snapshot, path.read_bytes()) == (before, damaged)


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_logged_and_told_and_the_campaign_carries_on(window, tmp_path, monkeypatch):
    before = window.desk.snapshot
    monkeypatch.setattr(sys, "excepthook", FaultReporter(window, tmp_path).report)
    with monkeypatch.context() as broken:
        broken.setattr(Edit, "save_settings", lambda *_: 1 / 0)
        window.clock.advance_action.trigger()
    hands.settle()
    message = hands.dialog_of(window)
    assert str(tmp_path / "faults.log") in message.text()
    assert "ZeroDivisionError" in (tmp_path / "faults.log").read_text()
    assert window.desk.snapshot == before
    message.close()
    window.clock.advance_action.trigger()
    assert window.desk.snapshot.week == before.week + 1


def test_help_opens_at_the_panels_page_and_can_be_searched(window):
    hands.go_to(window, "Game night")
    keys("F1")
    manual = hands.dialog_of(window)
    assert manual.page.toPlainText().startswith("Game night")
    type_into(manual.search, "sync client")
    assert manual.page.textCursor().selectedText() == "sync client"


def test_a_moved_file_is_told_in_red_and_can_be_found_again(window, monkeypatch):
    path = window.desk.campaign.path
    moved = path.rename(path.with_name("moved.fleetdesk"))
    keys("Ctrl+N")
    dialog_of(window).reject()
    hands.activate(window)
    for notice in (window.saved_in, window.clock.banner.trouble):
        assert notice.palette().color(notice.foregroundRole()) == alarm_colour()
    hands.answer_file_dialog(monkeypatch, moved)
    window.files.open(path)
    click(dialog_of(window).find_button)
    assert window.saved_in.text() == "Saved as you work, in moved.fleetdesk"


def test_file_dialogs_open_beside_the_campaign(window, monkeypatch, tmp_path):
    folders = []
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: folders.append(dialog.directory().path()))
    window.files.save_as()
    assert folders == [tmp_path.resolve().as_posix()]


def test_the_keyboard_finds_a_ship_and_shows_where_it_is(window):
    keys("Ctrl+F")
    hands.type_on("orin")
    keys("Return")
    assert window.desk.selected_ship.name == "Orinoco"
    assert window.focus_ring.ring.parent() is window.roster.table
    keys("Ctrl+2")
    assert (window.pages.ship.isAncestorOf(window.focusWidget()), window.focus_ring.ring) == (True, None)
