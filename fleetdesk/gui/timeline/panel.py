"""The Timeline: every ship's life plan, over the fleet's strength week by week."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QScrollBar

from fleetdesk.campaign.availability import Availability
from fleetdesk.campaign.operations.visits import VisitId
from fleetdesk.campaign.routing import arrivals
from fleetdesk.campaign.snapshot import Change, Snapshot
from fleetdesk.gui.desk import Desk, Panel
from fleetdesk.gui.roster.listing import Listing
from fleetdesk.gui.text import label
from fleetdesk.gui.theme import SERIES_COLOURS, alarm_colour, caution_colour
from fleetdesk.gui.timeline import wording
from fleetdesk.gui.timeline.commands import VisitCommands
from fleetdesk.gui.timeline.curves import Strip, weeks_in_view
from fleetdesk.gui.timeline.drags import Drag
from fleetdesk.gui.timeline.gantt import Gantt
from fleetdesk.gui.timeline.legend import Legend
from fleetdesk.gui.timeline.scene import Scene
from fleetdesk.gui.timeline.view import MOST_WEEKS, USUAL_WEEKS, WeekView
from fleetdesk.gui.timeline.week_plot import NAMES_WIDTH
from fleetdesk.gui.timeline.yard_planner import YardPlanner
from fleetdesk.gui.widgets.controls import action, button, column, offer, row
from fleetdesk.gui.widgets.notice import Ticker, muted_colour
from fleetdesk.gui.widgets.week_edit import WeekEdit
from fleetdesk.rules.figures import counted
from fleetdesk.rules.weeks import WEEKS_A_YEAR

_ZOOMS = {"3 months": 13, "1 year": WEEKS_A_YEAR, "2 years": USUAL_WEEKS, "5 years": 260, "20 years": MOST_WEEKS}
_ZOOM_STEP = 1.5
_ADVICE = "Drag a visit to move it, or an edge to resize it. Sweep to select several. Ctrl+wheel zooms."


class TimelinePanel(Panel):
    def __init__(self, desk: Desk, listing: Listing) -> None:
        super().__init__(desk)
        self.view = WeekView(desk.snapshot.week, self)
        self.chart = Scene(desk, listing, self.view)
        self.gantt = Gantt(self.chart)
        self.ships = Strip(self.view, "Ships available", SERIES_COLOURS[1])
        self.points = Strip(self.view, "Points available", SERIES_COLOURS[0])
        self.berths = Strip(self.view, "Berths in use", SERIES_COLOURS[2])
        self.weeks_bar = QScrollBar(Qt.Orientation.Horizontal)
        self.notice = Ticker()
        self.commands = VisitCommands(self.gantt, self.notice)
        self.planner = YardPlanner(self.chart)
        self.planner.hide()
        self.planner_action = action(
            self, "Plan the yards", lambda: self.planner.setVisible(self.planner_action.isChecked())
        )
        self.planner_action.setCheckable(True)
        self.cursor_week = WeekEdit()
        self.zoom = QComboBox(placeholderText="Zoom")
        offer(self.zoom, _ZOOMS.items())
        self._lay_out()

        self.view.moved.connect(self._follow_view)
        self.view.marks_moved.connect(self._follow_cursor)
        self.weeks_bar.valueChanged.connect(lambda week: self.view.show(week, self.view.weeks))
        self.zoom.activated.connect(lambda: self.view.zoom(self.zoom.currentData()))
        self.cursor_week.editingFinished.connect(self._cursor_typed)
        self.gantt.dragged.connect(self._follow_drag)
        self.gantt.dropped.connect(self._drop)
        self.gantt.refused.connect(self.notice.complain)
        self.gantt.visits_selected.connect(self._describe)
        listing.reordered.connect(self.gantt.show_rows)
        self.planner.proposal_changed.connect(self.view.moved)
        desk.opened.connect(self._start_afresh)
        self.view.marks_moved.emit()

    def refresh(self, change: Change) -> None:
        snapshot, chart = self.desk.snapshot, self.chart
        self.gantt.abandon()
        self.planner.follow(change)
        if change.everything or change.documents or change.star_map:
            chart.voyages = dict(arrivals(snapshot))
            self.gantt.show_rows()
        chart.selected_visits = set(filter(partial(_exists, snapshot), chart.selected_visits))
        if change.everything:
            self.view.set_now(snapshot.week)
            self.view.moved.emit()
        else:
            self.gantt.show_ships(change.ships)
            self._show_curves()
        self._describe()

    def refresh_selection(self) -> None:
        chart, selected = self.chart, set(self.desk.selection)
        self.gantt.show_ships(chart.selected_ships ^ selected)
        chart.selected_ships = selected
        chart.selected_visits = {visit for visit in chart.selected_visits if visit.ship_id in selected}
        self.planner.follow_selection()
        if selected and not self.gantt.is_pressed and not self.gantt.shows_any(selected):
            self.gantt.reveal_ship(self.desk.selection[0])
        self._describe()

    def _lay_out(self) -> None:
        view, commands = self.view, self.commands
        zoom_out = action(
            self.gantt, "Zoom out", lambda: view.zoom(view.weeks * _ZOOM_STEP), "-", "zoom-out", local=True
        )
        zoom_in = action(self.gantt, "Zoom in", lambda: view.zoom(view.weeks / _ZOOM_STEP), "+", "zoom-in", local=True)
        self.cursor_week.fit_to_week()
        self.cursor_week.setAccessibleName("Cursor week")
        tools = row(
            button(commands.add),
            *(button(each, text=False) for each in (commands.edit, commands.lock, commands.cancel, commands.rebook)),
            button(self.planner_action),
            1,
            label("Cursor"),
            self.cursor_week,
            button(action(self, "Now", view.go_to_now)),
            button(zoom_out, text=False),
            self.zoom,
            button(zoom_in, text=False),
            spacing=4,
        )
        plots = QGridLayout()
        plots.setSpacing(2)
        plots.addWidget(self.gantt.rows_bar, 0, 1)
        for place, plot in enumerate((self.gantt, self.ships, self.points, self.berths)):
            plots.addWidget(plot, place, 0)
        under = row(self.weeks_bar)
        under.setContentsMargins(NAMES_WIDTH, 0, 0, 0)
        plots.addLayout(under, 4, 0)
        self.setLayout(column(tools, self.planner, self.notice, (plots, 1), Legend(), margin=8, spacing=3))

    def _start_afresh(self) -> None:
        self.chart.selected_visits = set()
        self.view.set_now(self.desk.snapshot.week)
        self.view.go_to_now()

    def _follow_view(self) -> None:
        view, curves = self.view, self.desk.availability.by_side.values()
        first = min(view.first, view.now - WEEKS_A_YEAR, *(each.first_week for each in curves))
        last = max(view.last, view.now + WEEKS_A_YEAR, *(each.end_week for each in curves))
        with QSignalBlocker(self.weeks_bar):
            if not self.weeks_bar.isSliderDown():
                self.weeks_bar.setRange(int(first), int(last - view.weeks) + 1)
            self.weeks_bar.setPageStep(int(view.weeks))
            self.weeks_bar.setSingleStep(max(int(view.weeks / 20), 1))
            self.weeks_bar.setValue(round(view.first))
        self.zoom.setPlaceholderText(counted(round(view.weeks), "week"))
        self.zoom.setCurrentIndex(self.zoom.findData(round(view.weeks)))
        self._show_curves()

    def _follow_cursor(self) -> None:
        self.cursor_week.set_week(self.view.cursor)
        self._show_readings(self._tried())

    def _cursor_typed(self) -> None:
        with self.notice.catching():
            self.view.set_cursor(self.cursor_week.week())
            self.view.reveal(self.view.cursor)

    def _follow_drag(self) -> None:
        self._show_curves()
        self._describe()

    def _drop(self, drag: Drag) -> None:
        if not drag.weeks:
            self._follow_drag()
        with self.notice.catching():
            try:
                drag.commit(self.desk)
            finally:
                self._show_curves()

    def _tried(self) -> Availability:
        """The curves as they would be if the drag were dropped now, or else if the proposal were accepted."""
        effect = self.chart.drag.effect() if self.chart.drag else self.planner.effect
        return self.desk.availability if effect is None else self.desk.availability.plus(effect)

    def _show_curves(self) -> None:
        weeks, tried, present = weeks_in_view(self.view), self._tried(), self.desk.availability
        scope = (self.desk.snapshot, self.desk.side_id, weeks.start, weeks.stop)
        totals = tried.totals(*scope)
        before = None if tried is present else present.totals(*scope)
        self.ships.show_curve(totals.ships, before.ships if before else None)
        self.points.show_curve(totals.points, before.points if before else None)
        self.berths.show_curve(totals.berths, before.berths if before else None, totals.over_limit, totals.berth_limit)
        self._show_readings(tried)

    def _show_readings(self, availability: Availability) -> None:
        totals = availability.totals(self.desk.snapshot, self.desk.side_id, self.view.cursor, self.view.cursor + 1)
        over = int(totals.over_limit[0])
        if totals.berth_limit is not None and (not over or totals.berths[0] - totals.berth_limit == over):
            limit = f" of {totals.berth_limit:,}"
        else:  # One side's spare berths are no use to another.
            limit = f", {over:,} over" if over else ""
        self.ships.show_reading(f"{totals.ships[0]:,}")
        self.points.show_reading(f"{totals.points[0]:,}")
        self.berths.show_reading(f"{totals.berths[0]:,}{limit}", alarming=bool(over))

    def _describe(self) -> None:
        snapshot, drag, selected = self.desk.snapshot, self.chart.drag, self.chart.selected_visits
        if drag is None:
            self.commands.enable()
            if len(selected) != 1:
                several = f"{counted(len(selected), 'visit')} selected. Drag one, or press ← or →, to shift them all."
                self.notice.say(several if selected else _ADVICE)
                return
        visit = drag.held if drag else next(iter(selected))
        ship = drag.applied_to(snapshot.ships[visit.ship_id]) if drag else snapshot.ships[visit.ship_id]
        absence = ship.absence(visit.absence_id)
        warnings = wording.warnings(snapshot, ship, absence)
        company = [f"Moving with it: {len(drag.visits) - 1:,} more."] if drag and len(drag.visits) > 1 else []
        obstacle = [drag.obstacle] if drag and drag.obstacle else []
        tone = alarm_colour if obstacle else caution_colour if warnings else muted_colour
        remarks = (*obstacle, *warnings, *wording.conversion(snapshot, ship, absence), *company)
        self.notice.say(" ".join((wording.headline(ship, absence), *remarks)), tone)


def _exists(snapshot: Snapshot, visit: VisitId) -> bool:
    ship = snapshot.ships.get(visit.ship_id)
    return ship is not None and any(absence.id == visit.absence_id for absence in ship.absences)
