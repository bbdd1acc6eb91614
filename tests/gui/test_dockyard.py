from PySide6.QtGui import QGuiApplication

from fleetdesk.campaign.operations.ships import remove_ships
from fleetdesk.campaign.operations.time import advance_to
from fleetdesk.rules.dockyard.news import Topic
from fleetdesk.rules.dockyard.states import State
from tests.gui import hands
from tests.gui.hands import choose, click, confirm, dialog_of, keys, press_button, rows, select_ships, type_into
from tests.support import CASES, NOW, absence, commission, ship, status, visit


def test_advance_reports_and_undoes(window, reopen):
    press_button(window, "To…")
    dialog = dialog_of(window)
    type_into(dialog.week, "2183 w11")
    confirm(dialog)
    assert window.clock.banner.headline.text().startswith("Advanced 10 weeks to 2183-W11, at a running cost of")
    assert "Back in service: " in window.clock.banner.news.text()
    keys("F5", "Ctrl+Z")
    assert not window.clock.banner.isVisible()
    assert reopen(window).clock.week.text() == "2183-W11"


def test_the_worked_recall_with_real_dice(open_window, empty):
    commission(empty, "Test", "Corvette", None)
    window = open_window(empty.path)
    press_button(window, "Real dice")
    window.percentage_action.trigger()
    with hands.typing_dice("3"):
        confirm(dialog_of(window))
    mobilise = hands.go_to(window, "Mobilise")
    assert rows(mobilise.table)[0][:5] == ["Test", "Recall from refit", "2183-W09", "43", "3.2%"]
    hands.tick(mobilise.table, 0)
    assert mobilise.chart.caption.reading == "43"
    click(mobilise.call_up_button)
    press_button(window, "To…")
    dialog = dialog_of(window)
    type_into(dialog.weeks, "20")
    with hands.typing_dice("5 2 4 6 1 3", "Up", "6 1 1", "6 6") as titles:
        confirm(dialog)
    assert titles[0] == "Test in 2183-W09: Refit check, on recall"
    assert (window.clock.week.text(), status(window.desk, "Test").thrust) == ("2183-W09", 6)
    log = hands.go_to(window, "Log")
    type_into(log.search, "ftl")
    hands.click_cell(log.table, 0)
    press_button(log, "Override: no fault")
    assert "FTL drive out" not in status(window.desk, "Test").faults


def test_cancelling_the_dice_changes_nothing_and_the_program_can_take_over(window):
    press_button(window, "Real dice")
    with hands.typing_dice("Cancel"):
        press_button(window, "Advance")
    assert window.desk.campaign.undo_label is None
    with hands.typing_dice("Roll the rest for me"):
        press_button(window, "Advance")
    assert window.clock.week.text() == "2183-W02"


def test_mobilise_recalls_and_cancels_in_one_step(window):
    panel = hands.go_to(window, "Mobilise")
    type_into(panel.week, "2183-W20")
    keys("Return")
    before = panel.chart.caption.reading
    press_button(panel, "Tick those that help")
    promised = panel.chart.caption.reading
    assert {order.is_recall for order in panel.orders} == {True, False}
    click(panel.call_up_button)
    assert (panel.chart.caption.reading, panel.orders) == (promised, [])
    press_button(panel, "Copy readiness report")
    assert f"{promised} points" in QGuiApplication.clipboard().text()
    keys("Ctrl+Z")
    assert panel.chart.caption.reading == before != promised


def test_clicks_on_the_diagram_mark_and_clear_damage_and_repair_mends_it(window):
    panel = hands.go_to(window, "Ship")
    select_ships(window, "Danube")
    view = panel.diagram

    def hit(point):
        click(view, view.placement(view.diagram).map(point).toPoint())

    ftl = next(each.centre for each in view.diagram.placed if each.systems[0].id == "ftl")
    hit(ftl)
    hit(view.diagram.hull_rows[0].bounds.center())
    assert status(window.desk, "Danube").faults == ["FTL drive out", "3 of 16 hull boxes lost"]
    assert rows(window.roster.table)[2][0] == "Danube  (1 fault)"
    hit(ftl)
    assert rows(panel.faults) == []
    press_button(panel, "Repair")
    confirm(dialog_of(window))
    assert status(window.desk, "Danube").state is State.REPAIR


def test_a_conversion_shows_its_difference_in_points(window):
    panel = hands.go_to(window, "Ship")
    select_ships(window, "Orinoco")
    press_button(panel, "Convert")
    dialog = dialog_of(window)
    choose(dialog.design, "Light Cruiser")
    assert dialog.difference.text().startswith("−48 points")
    confirm(dialog)
    assert window.desk.snapshot.design_of(ship(window.desk, "Orinoco"), NOW + 200).name == "Light Cruiser"


def test_a_drag_past_the_slip_shows_the_risk_before_the_drop(window):
    timeline, moved = hands.go_to(window, "Timeline"), visit(window.desk, "Danube", 3)
    start = absence(window.desk, moved).start
    points = [hands.point_on(timeline.gantt, moved.ship_id, start + 3 + weeks) for weeks in (0, 19)]
    hands.pull(timeline.gantt.viewport(), *points)
    assert "with 2 checks before a yard makes it good and a " in timeline.notice.text()
    hands.let_go(timeline.gantt.viewport(), points[1])


def test_the_yard_planner_proposes_and_accepting_is_one_step(window, qtbot):
    timeline = hands.go_to(window, "Timeline")
    press_button(timeline, "Plan the yards")
    planner, before = timeline.planner, window.desk.snapshot
    select_ships(window, "Erebus")
    press_button(planner, "Pin selected")
    click(planner.plan_button)
    qtbot.waitUntil(lambda: not planner.job.running, timeout=30_000)
    assert "Erebus cannot be active throughout" in planner.notice.text()
    press_button(planner, "Unpin selected")
    click(planner.plan_button)
    qtbot.waitUntil(lambda: planner.plan is not None, timeout=30_000)
    assert planner.notice.text().endswith("Proven best.")
    assert (timeline.points.steps.values != timeline.points.steps.before).any()
    promised = timeline.points.caption.reading
    click(planner.accept_button)
    assert (timeline.points.caption.reading, timeline.chart.proposed) == (promised, {})
    keys("Ctrl+Z")
    assert window.desk.snapshot == before


def test_costs_compare_running_on_with_replacing(open_window, empty):
    commission(empty, "Test", "Corvette", 19 * 52)
    window = open_window(empty.path)
    panel = hands.go_to(window, "Costs")
    assert rows(panel.table)[1][:5] == ["Corvette", "1", "", "8.6", ""]
    select_ships(window, "Test")
    assert [each[2] for each in rows(panel.replacement.table)] == ["23.7", "51.6", "68 / 76"]
    press_button(panel, "Run it on")
    assert rows(panel.table)[1][4:6] == ["10.8", "12.9"]
    assert panel.table.cell_model.cells(1)[4].tip.startswith("10.75 points.")


def test_a_roster_is_previewed_and_imported_in_one_step(window, monkeypatch):
    hands.answer_file_dialog(monkeypatch, CASES / "roster-40.csv")
    keys("Ctrl+I")
    dialog = dialog_of(window)
    assert (dialog.summary.text(), len(window.desk.snapshot.ships)) == ("To import: 40 ships.", 44)
    confirm(dialog)
    assert len(rows(window.roster.table)) == 84
    keys("Ctrl+Z")
    assert len(rows(window.roster.table)) == 44


def test_costs_kept_up_ship_by_ship_equal_costs_worked_afresh(window):
    panel = hands.go_to(window, "Costs")
    before = rows(panel.table)
    commission(window.desk.campaign, "Newcomer", "Battleship")
    window.desk.apply(remove_ships, [1, 2])
    kept_up = rows(panel.table)
    window.desk.show_side(1)
    assert kept_up == rows(panel.table) != before


def test_damage_is_marked_by_keyboard_alone(window):
    panel = hands.go_to(window, "Ship")
    hands.select_ships(window, "Danube")
    hands.tab_to(panel.diagram, most=20)
    keys("H", "H", "H", "Shift+H", "Left", "Left", "Space")
    assert (ship(window.desk, "Danube").hull_damage, [each.system for each in ship(window.desk, "Danube").faults]) == (
        2,
        ["ftl"],
    )


def test_a_years_report_tells_how_each_ship_ended(window):
    before = {each.id for each in window.desk.snapshot.ships.values() if each.state_at(NOW) is State.ACTIVE}
    ships = window.desk.apply(advance_to, NOW + 52).ships_by_topic(window.desk.snapshot, None)
    assert all(each.id not in before and each.state_at(NOW + 52) is State.ACTIVE for each in ships[Topic.BACK])
    assert all(each.state_at(NOW + 52) is not State.ACTIVE for each in ships[Topic.AWAY])


def test_the_timelines_cursor_is_not_left_in_the_past(window):
    view = hands.go_to(window, "Timeline").view
    view.set_cursor(NOW + 5)
    window.clock.advance(NOW + 52)
    assert view.cursor == NOW + 52
