import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest

from fleetdesk.rules.dockyard.states import State
from tests.gui import hands
from tests.gui.hands import CTRL, click, drag, keys, let_go, point_on, press_button, pull, type_into
from tests.support import NOW, absence, ship, visit


@pytest.fixture
def timeline(window):
    return hands.go_to(window, window.pages.timeline)


@pytest.fixture
def on(timeline):
    """The point on a ship's row at so many weeks from now."""
    return lambda name, weeks: point_on(timeline.gantt, ship(timeline.desk, name).id, NOW + weeks)


@pytest.fixture
def chart(timeline):
    return timeline.gantt.viewport()


def shape(timeline, name, year):
    found = absence(timeline.desk, visit(timeline.desk, name, year))
    return found.start - NOW, found.lengths


def test_drag_a_refit_and_find_it_moved_after_reopening(window, timeline, chart, on, reopen):
    assert shape(timeline, "Orinoco", 10) == (29, (64, 20, 20, 0))
    drag(chart, on("Orinoco", 50), on("Orinoco", 58))
    assert window.undo_action.text() == "&Undo moving Orinoco’s refit"
    assert shape(reopen(window).pages.timeline, "Orinoco", 10) == (37, (64, 20, 20, 0))


def test_the_curves_follow_the_drag_and_escape_puts_everything_back(timeline, chart, on):
    def readings():
        return [strip.caption.reading for strip in (timeline.ships, timeline.points, timeline.berths)]

    type_into(timeline.cursor_week, "2183 w31")
    keys("Return")
    before, curve = readings(), timeline.points.steps.values.copy()
    pull(chart, on("Orinoco", 50), on("Orinoco", 58))
    assert readings() == [str(int(before[0]) + 1), f"{int(before[1].replace(',', '')) + 238:,}", "9 of 18"]
    assert before[2] == "10 of 18"
    assert (timeline.points.steps.values - curve).sum() == 8 * 238
    keys("Esc")
    let_go(chart, on("Orinoco", 58))
    assert (readings(), timeline.desk.campaign.undo_label) == (before, None)
    assert (timeline.points.steps.values == curve).all()


@pytest.mark.parametrize("zoom", ["3 months", "1 year", "5 years", "20 years"])
def test_a_bar_snaps_to_weeks_and_stays_under_the_pointer_at_any_zoom(timeline, chart, on, zoom):
    hands.choose(timeline.zoom, zoom)
    timeline.view.show(NOW + 38, timeline.view.weeks)
    start = on("Orinoco", 40.3)
    end = start + QPoint(min(200, round(30 * timeline.gantt.pixels_a_week)), 0)
    drag(chart, start, end)
    travelled = timeline.gantt.week_at(QPointF(end)) - timeline.gantt.week_at(QPointF(start))
    assert travelled > 3
    assert shape(timeline, "Orinoco", 10)[0] == 29 + round(travelled)


def test_zooming_keeps_the_week_under_the_pointer(timeline, chart, on):
    point = on("Danube", 60)
    hands.wheel(chart, point, 3, CTRL)
    assert timeline.view.weeks < 60
    assert timeline.gantt.week_at(QPointF(point)) == pytest.approx(NOW + 60, abs=0.2)


def test_edges_resize(timeline, chart, on):
    drag(chart, on("Danube", 36), on("Danube", 39))
    assert shape(timeline, "Danube", 3) == (30, (9, 0, 4, 4))
    drag(chart, on("Danube", 30), on("Danube", 35))
    assert shape(timeline, "Danube", 3) == (35, (4, 0, 4, 4))
    assert "Cut short: maintenance" in timeline.notice.text()


def test_a_drag_stops_at_the_next_visit_and_says_why(timeline, chart, on):
    pull(chart, on("Aconcagua", 39), on("Aconcagua", 60))
    assert "refit of 2183-W51" in timeline.notice.text()
    let_go(chart, on("Aconcagua", 60))
    assert timeline.desk.campaign.undo_label is None


def test_the_past_cannot_move(timeline, chart, on):
    drag(chart, on("Shannon", 20), on("Shannon", -10))
    assert shape(timeline, "Shannon", 5)[0] == 0
    drag(chart, on("Volga", 20), on("Volga", 30))
    assert "has begun" in timeline.notice.text()
    drag(chart, on("Volga", 45), on("Volga", 2))
    assert shape(timeline, "Volga", 10) == (-19, (19 + 10, 20, 20, 0))


def test_sweep_several_then_shift_them_in_one_step(window, timeline, chart, on):
    drag(chart, on("Danube", 26), on("Mekong", 41))
    assert {timeline.desk.snapshot.ship(each).name for each in timeline.desk.selection} == {
        "Danube",
        "Orinoco",
        "Mekong",
    }
    click(chart, on("Orinoco", 17), CTRL)
    before = [shape(timeline, *each)[0] for each in (("Danube", 3), ("Orinoco", 10), ("Mekong", 14))]
    drag(chart, on("Danube", 33), on("Danube", 37))
    assert [shape(timeline, *each)[0] - 4 for each in (("Danube", 3), ("Orinoco", 10), ("Mekong", 14))] == before
    keys("Ctrl+Z")
    assert not window.undo_action.isEnabled()


def test_keys_alone_select_nudge_stretch_lock_cancel_and_rebook(timeline):
    timeline.gantt.setFocus()
    keys("Down", "Down", "Down", "Ctrl+Right", "Right", "Shift+Right", "Left", "Alt+Right")
    assert shape(timeline, "Danube", 3) == (34, (7, 0, 4, 4))
    keys("L", "Right")
    assert "locked" in timeline.notice.text()
    keys("L", "Del")
    assert ship(timeline.desk, "Danube").state_at(NOW + 35) is State.ACTIVE
    assert "missed from 2183-W31" in timeline.notice.text()
    keys("B")
    assert ship(timeline.desk, "Danube").state_at(NOW + 35) is State.MAINTENANCE


def test_add_a_visit_then_edit_it_by_its_numbers(window, timeline, chart, on):
    QTest.mouseDClick(chart, hands.LEFT, hands.NONE, on("Danube", 5.5))
    dialog = hands.dialog_of(window)
    hands.choose(dialog.kind, "Repair")
    assert dialog.start.text() == "2183-W06"
    hands.confirm(dialog)
    press_button(timeline, "Edit")
    dialog = hands.dialog_of(window)
    type_into(dialog.yard, "40")
    hands.confirm(dialog)
    assert "is in the way" in dialog.notice.text()
    type_into(dialog.yard, "2")
    hands.confirm(dialog)
    assert [ship(timeline.desk, "Danube").state_at(NOW + week) for week in (4, 5, 6, 7)] == [
        "active",
        "repair",
        "repair",
        "active",
    ]


def test_the_cursor_drags_along_the_date_axis(timeline, chart):
    gantt = timeline.gantt
    drag(chart, QPoint(round(gantt.x_of(NOW + 0.5)), 8), QPoint(round(gantt.x_of(NOW + 20.5)), 8))
    assert timeline.cursor_week.text() == "2183-W21"
    active = sum(each.state_at(NOW + 20) is State.ACTIVE for each in timeline.desk.snapshot.ships.values())
    assert timeline.ships.caption.reading == str(active)


def test_passing_the_berth_limit_is_allowed_and_shown(timeline, chart, on):
    drag(chart, on("Shannon", 20), on("Shannon", 0))
    assert (timeline.berths.caption.reading, timeline.berths.caption.alarming) == ("19 of 18", True)
    assert timeline.berths.steps.excess.max() == 1
