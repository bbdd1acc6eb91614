"""Timings through the window. Each yields a function that does the thing once; painting is timed with it."""

from itertools import cycle

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from fleetdesk.campaign.operations.condition import mark_system
from fleetdesk.campaign.operations.game_setup import put_game_away
from fleetdesk.campaign.operations.ships import ShipChanges, edit_ships
from fleetdesk.campaign.operations.visits import VisitId
from fleetdesk.campaign.scenarios import start_scenario
from fleetdesk.gui.theme import STATE_COLOURS
from fleetdesk.gui.timeline.view import MOST_WEEKS, USUAL_WEEKS
from tests.gui import hands
from tests.support import NOW, design


def _stepping_mass(window):
    designer = hands.go_to(window, window.pages.designer)
    designer.draft.open(design(window.desk, "Superdreadnought").id)
    designer.hull.mass.setFocus()
    steps = cycle((Qt.Key.Key_Up, Qt.Key.Key_Down))
    return lambda: QTest.keyClick(designer.hull.mass, next(steps))


def keystroke(window):
    """Designer keystroke to its repaint"""
    yield _stepping_mass(window)
    window.pages.designer.draft.save()


def keystroke_commit(window):
    """Commit of that edit"""
    step = _stepping_mass(window)
    yield (lambda: (step(), hands.settle())), window.pages.designer.draft.save


def _dragging(window, weeks, *, whole_fleet=False):
    timeline = hands.go_to(window, window.pages.timeline)
    timeline.view.show(NOW - 4, weeks)
    gantt, chart = timeline.gantt, timeline.gantt.viewport()
    visits = [(ship.id, each) for ship in window.desk.snapshot.ships.values() for each in ship.absences]
    held = next(each for _, each in visits if each.start > NOW)
    if whole_fleet:
        ahead = ((ship_id, each) for ship_id, each in reversed(visits) if each.start > NOW and each.service_year < 20)
        gantt.select_visits(
            VisitId(*pair) for pair in {ship_id: each.id for ship_id, each in ahead if each.service_year != 9}.items()
        )
    else:
        gantt.select_visits(())
    hands.settle()
    points = [hands.point_on(gantt, 1, held.start + 2.5 + shift) for shift in (0, 5, 10)]
    hands.pull(chart, points[0], points[2])
    places = cycle(points[1:])

    def frame():
        before = timeline.chart.drag.weeks
        QTest.mouseMove(chart, next(places))
        assert timeline.chart.drag.weeks != before

    yield frame
    hands.keys("Esc")
    hands.let_go(chart, points[0])
    gantt.select_visits(())
    window.desk.select(())


def drag_frame(window):
    """Drag frame, two years in view"""
    yield from _dragging(window, USUAL_WEEKS)


def wide_drag_frame(window):
    """Drag frame, twenty years in view"""
    yield from _dragging(window, MOST_WEEKS)


def fleet_drag_frame(window):
    """Drag frame, a visit of every ship"""
    yield from _dragging(window, USUAL_WEEKS, whole_fleet=True)


def bar_graph_item(window):
    """For scale: moving one bar of a `BarGraphItem`"""
    ships = enumerate(window.desk.snapshot.ships.values())
    rows, starts, ends, colours = zip(
        *((row, each.start, each.end, STATE_COLOURS[each.state]) for row, ship in ships for each in ship.periods()),
        strict=True,
    )
    starts, ends, ways = np.array(starts), np.array(ends), cycle((5, -5))
    brushes = {colour: pg.mkBrush(colour) for colour in colours}
    bars = pg.BarGraphItem(
        x0=starts, x1=ends, y=np.array(rows), height=0.8, brushes=[brushes[each] for each in colours]
    )
    plot = pg.PlotWidget()
    plot.addItem(bars)
    plot.setRange(xRange=(NOW - 4, NOW - 4 + USUAL_WEEKS), yRange=(0, 14))
    plot.resize(hands.go_to(window, "Timeline").gantt.size())
    plot.show()

    def frame():
        starts[0], ends[0] = starts[0] + (weeks := next(ways)), ends[0] + weeks
        bars.setOpts(x0=starts, x1=ends)

    yield frame
    plot.close()


def drop(window):
    """Drop: commit and repaint"""
    timeline = hands.go_to(window, window.pages.timeline)
    timeline.view.show(NOW - 4, USUAL_WEEKS)
    chart, ways, end = timeline.gantt.viewport(), cycle((5, -5)), None

    def pull():
        nonlocal end
        week = window.desk.snapshot.ship(1).absences[0].start + 2.5
        start, end = (hands.point_on(timeline.gantt, 1, each) for each in (week, week + next(ways)))
        hands.pull(chart, start, end)

    yield pull, lambda: QTest.mouseRelease(chart, hands.LEFT, hands.NONE, end)


def ship_edit(window):
    """Ship edit: commit and repaint"""
    percents = cycle((40, 60))
    yield lambda: window.desk.apply(edit_ships, [1], ShipChanges(fuel_percent=next(percents)))


def undo(window):
    """Undo or redo: commit and repaint"""
    steps = cycle((window.undo_action, window.redo_action))
    yield lambda: next(steps).trigger()


def pan(window):
    """Timeline pan, twenty years in view"""
    view, ways = hands.go_to(window, window.pages.timeline).view, cycle((9, -9))
    view.show(NOW - MOST_WEEKS / 2, MOST_WEEKS)
    yield lambda: view.pan(next(ways))
    view.show(NOW - 4, USUAL_WEEKS)


def panel_switch(window):
    """Panel switch"""
    panels = cycle(("Designer", "Timeline"))
    yield lambda: window.pages.go_to(next(panels))


def roster_search(window):
    """Roster search keystroke"""
    texts = cycle(("cruiser", ""))
    yield lambda: window.roster.search.setText(next(texts))
    window.roster.search.clear()


def advance_a_week(window):
    """Advance a week: commit and repaint"""
    hands.go_to(window, "Timeline")
    yield (lambda: (window.undo_action.trigger(), hands.settle())), window.clock.advance_action.trigger
    window.undo_action.trigger()


def mobilise_tick(window):
    """Mobilise: tick a ship"""
    table = hands.go_to(window, "Mobilise").table
    yield lambda: table.toggled.emit([0])


def mark_damage(window):
    """Mark damage: commit and repaint"""
    hands.go_to(window, "Ship")
    window.desk.select([1])
    yield lambda: window.desk.apply(mark_system, 1, "drive")
    window.desk.select(())


def every_panel(window):
    """Panel switch, through all eight"""
    panels = cycle(window.pages.names)
    yield lambda: window.pages.go_to(next(panels))


def edit_beside(panel):
    def timing(window):
        hands.go_to(window, panel)
        yield from ship_edit(window)

    timing.__doc__ = f"Ship edit, with {panel} showing"
    return timing


def game_mark(window):
    """Game night: mark hull damage"""
    window.desk.apply(start_scenario, "raid")
    unit, boxes = hands.go_to(window, "Game night").unit, cycle((2, 0))
    yield lambda: unit.diagram.hull_clicked.emit(next(boxes))
    window.desk.apply(put_game_away)


def _routes(window):
    panel = hands.go_to(window, "Refuelling").go_to("Routes")
    hands.settle()
    while panel.reach_job.running:
        QTest.qWait(10)
    panel.map.view.fit()
    return panel


def map_pan(window):
    """Map pan, all of it in view"""
    view, ways = _routes(window).map.view, cycle((QPointF(7, 3), QPointF(-7, -3)))
    yield lambda: view.pan(next(ways))


def close_map_pan(window):
    """Map pan, zoomed in to symbols"""
    view, ways = _routes(window).map.view, cycle((QPointF(7, 3), QPointF(-7, -3)))
    view.zoom(4.5 / view.stars.pixels_a_ly)
    yield lambda: view.pan(next(ways))


TIMINGS = (
    keystroke,
    keystroke_commit,
    drag_frame,
    wide_drag_frame,
    fleet_drag_frame,
    bar_graph_item,
    drop,
    ship_edit,
    undo,
    pan,
    panel_switch,
    every_panel,
    *map(edit_beside, ("Mobilise", "Refuelling", "Costs", "Log")),
    roster_search,
    mobilise_tick,
    mark_damage,
    map_pan,
    close_map_pan,
    advance_a_week,
    game_mark,
)
