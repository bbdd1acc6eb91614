"""Routes: choose a group and a destination on the map, and the best route follows with its refuelling."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMenu, QPushButton, QTabWidget

from fleetdesk.campaign import routing
from fleetdesk.campaign.operations.routes import apply_route, save_route
from fleetdesk.campaign.operations.ships import ShipChanges, edit_ships
from fleetdesk.campaign.snapshot import Change, named
from fleetdesk.gui.campaign_files import CampaignFiles
from fleetdesk.gui.desk import Desk, Panel
from fleetdesk.gui.dialogs.add_ships import AddShipsDialog
from fleetdesk.gui.jobs import Job
from fleetdesk.gui.routes import voyage_views as views
from fleetdesk.gui.routes.map_pane import MapPane
from fleetdesk.gui.routes.orders_bar import NOWHERE, OrdersBar
from fleetdesk.gui.routes.saved import SavedRoutes
from fleetdesk.gui.text import label, menu_text, tooltip
from fleetdesk.gui.theme import caution_colour
from fleetdesk.gui.widgets.controls import action, column, holder, row, splitter
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.table import Cell, Table
from fleetdesk.planning.progress import Progress
from fleetdesk.planning.route import ROUTE_SECONDS, Chart, NoRoute, RoutePlan, RouteRequest, plan_route
from fleetdesk.planning.route.reach import Reach, reach
from fleetdesk.planning.route.remedies import NO_REMEDY, Remedy, remedies
from fleetdesk.planning.route.stops import LAYOUT_SECONDS, Task, lay_out_calls
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import counted
from fleetdesk.rules.routes.route import Orders
from fleetdesk.rules.routes.star_map import StarSystem
from fleetdesk.rules.weeks import week_text

_MOST_REMARKS = 3


class RoutePanel(Panel):
    def __init__(self, desk: Desk, files: CampaignFiles) -> None:
        super().__init__(desk)
        self.outcome: RoutePlan | NoRoute | None = None
        self.remedies: list[Remedy] = []
        self._asked: tuple[Chart, RouteRequest] | None = None
        self._shaded: object = None
        self._remarks: tuple[str, ...] = ()
        self.job, self.remedy_job, self.reach_job = Job(self), Job(self), Job(self)
        self._soon = QTimer(self, singleShot=True, interval=0)  # The edit that calls for a new plan is painted first.
        self.bar, self.map, self.saved = OrdersBar(desk), MapPane(desk, files), SavedRoutes(desk)
        self.headline, self.notice, self.remarks = label(bold=True, wrap=True), Notice(), Notice()
        self.stop_button, self.save_button = QPushButton("Stop"), QPushButton("Save")
        self.apply_button = QPushButton("Apply route")
        self.apply_button.setToolTip("The group sets out when the clock next advances, one jump a week.")
        self.legs, self.fuel, self.stops = (
            Table(),
            Table("Each ship’s fuel appears here."),
            Table("What is done at each stop appears here."),
        )
        self.plot = views.FuelPlot()
        self.details = QTabWidget(documentMode=True)
        self._lay_out()
        self.bar.changed.connect(self._replan)
        self.map.chosen.connect(self.bar.go_to)
        self.map.menu_wanted.connect(self._add_to_menu)
        self.saved.opened.connect(lambda route: self.bar.show_group(route.group_id, route.orders))
        self.legs.selectionModel().selectionChanged.connect(self._light_leg)
        self.legs.activated.connect(lambda index: self._take_remedy(index.row()))
        self.save_button.clicked.connect(lambda: self._keep(apply=False))
        self.apply_button.clicked.connect(lambda: self._keep(apply=True))
        self._soon.timeout.connect(self._start_work)
        self.job.progressed.connect(self.headline.setText)
        self.job.done.connect(self._show_outcome)
        self.job.failed.connect(partial(self._show_nothing, "No route."))
        self.remedy_job.progressed.connect(self._show_remedy_progress)
        self.remedy_job.done.connect(self._show_remedies)
        self.reach_job.done.connect(self._show_reach)
        for job in (self.job, self.remedy_job, self.reach_job):
            self.stop_button.clicked.connect(job.stop)
            desk.closing.connect(job.shut_down)
        desk.closing.connect(self._soon.stop)
        desk.opened.connect(self._start_afresh)

    def refresh(self, change: Change) -> None:
        self.map.refresh()
        if change.everything:  # A group that is under way has left some of its orders behind it.
            routes = self.desk.snapshot.routes.values()
            following = (each.orders for each in routes if each.under_way and each.group_id == self.bar.group_id)
            self.bar.orders = next(following, self.bar.orders)
        self.bar.refresh(regroup=change.everything or change.groups or change.sides)
        self.saved.refresh(change, self.map.chart)
        self.details.setTabText(self.details.indexOf(self.saved), self.saved.title)
        self._replan()

    def refresh_selection(self) -> None:
        if (ship := self.desk.selected_ship) and ship.group_id not in (None, self.bar.group_id):
            self.bar.show_group(ship.group_id)

    def _lay_out(self) -> None:
        for page, name in (
            (self.fuel, "Fuel by ship"),
            (self.stops, "Stops"),
            (self.plot, "Fuel plot"),
            (self.saved, ""),
        ):
            self.details.addTab(page, name)
        buttons = row(1, self.stop_button, self.save_button, self.apply_button)
        answer = holder(column(self.headline, self.notice, self.remarks, (self.legs, 1), buttons, spacing=4))
        top = splitter(Qt.Orientation.Horizontal, (self.map, 56), (answer, 44))
        self.setLayout(
            column(self.bar, (splitter(Qt.Orientation.Vertical, (top, 68), (self.details, 32)), 1), margin=6, spacing=3)
        )

    def _start_afresh(self) -> None:
        self.bar.orders, self._asked, self._shaded = Orders(NOWHERE), None, None
        self.bar.group.clear()
        self.map.view.fit()

    def _replan(self) -> None:
        snapshot, stars, orders = self.desk.snapshot, self.map.stars, self.bar.orders
        stars.target_ids, stars.avoided_ids = orders.target_ids, orders.avoid
        try:
            if self.bar.group_id is None:
                raise UserError("There are no task groups yet. Select ships in the roster, and choose Group.")
            mustered = routing.muster(snapshot, self.bar.group_id, orders.left_behind)
        except UserError as error:
            self._asked, self._remarks, self._shaded, stars.start_id = None, (), None, None
            self.reach_job.drop()
            stars.show_reach(None)
            self._show_nothing("", str(error))
            return
        stars.start_id, self._remarks = mustered.start.id, mustered.remarks
        stars.jump_ly = float(min((ship.longest_jump_ly for ship in mustered.ships), default=0))
        asked = self.map.chart, routing.route_request(snapshot, mustered, orders)
        if asked != self._asked:
            self._asked = asked
            here = f"{counted(len(mustered.ships), 'ship')} at {mustered.start.name}. Choose a destination."
            self._show_nothing("Planning…" if orders.destination_id else here)
            self.reach_job.drop()
            self._soon.start()
        self._show_remarks()

    def _start_work(self) -> None:
        if self._asked and self._asked[1].orders.destination_id:
            self.job.start(partial(_planned, *self._asked), ROUTE_SECONDS)
            self.stop_button.show()
        else:
            self._start_shading()

    def _start_shading(self) -> None:
        if self._asked:
            chart, request = self._asked
            if (scope := (chart, request.ships, request.start_id, request.orders.avoid)) != self._shaded:
                self._shaded = None
                self.map.stars.show_reach(None)
                if request.ships:
                    self.reach_job.start(lambda progress: (scope, reach(*scope, progress)), ROUTE_SECONDS)

    def _show_reach(self, found: tuple[object, Reach | None]) -> None:
        self._shaded = found[0]
        self.map.stars.show_reach(found[1])
        self.map.view.field.update()

    def _show_nothing(self, headline: str, trouble: str = "") -> None:
        stars = self.map.stars
        self.job.drop()
        self.remedy_job.drop()
        self.outcome, self.remedies, stars.path, stars.gap = None, [], (), ()
        self.headline.setText(headline)
        self.notice.complain(trouble)
        self.stop_button.hide()
        self.legs.when_empty = "The jumps appear here."
        for table in (self.legs, self.fuel, self.stops):
            table.show_rows((), ())
        self.plot.show_voyage(None)
        self._show_remarks()
        self.map.view.field.update()

    def _show_outcome(self, found: tuple[RoutePlan | NoRoute, list[list[Task]]]) -> None:
        outcome, calls = found
        self.outcome, stars = outcome, self.map.stars
        if isinstance(outcome, NoRoute):
            stars.gap = outcome.gap
            self.headline.setText("No route.")
            self.notice.complain(outcome.explanation)
            tankers, chart = routing.tanker_designs(self.desk.snapshot), self.map.chart
            self.remedy_job.start(lambda progress: list(remedies(chart, outcome, tankers, progress)), ROUTE_SECONDS)
        else:
            stars.path, voyage = outcome.path, outcome.voyage
            self.stop_button.hide()
            self.fuel.show_rows(*views.fuel_table(voyage))
            self.fuel.fit_columns(stretching=-1)
            self.stops.show_rows(views.STOP_HEADINGS, views.stop_rows(voyage, calls))
            self.stops.fit_columns(stretching=3)
            self.plot.show_voyage(voyage)
        self._show_remarks()
        self.map.view.reveal([outcome.request.start_id, *stars.path, *stars.gap, *stars.target_ids])
        self._start_shading()

    def _show_remarks(self) -> None:
        """And all else that can change while the plan stays the same."""
        snapshot, plan = self.desk.snapshot, self.outcome if isinstance(self.outcome, RoutePlan) else None
        remarks = [*self._remarks, *(routing.timeline_remarks(snapshot, plan.voyage) if plan else ())]
        more = [f"Point here for {len(remarks) - _MOST_REMARKS} more."] if len(remarks) > _MOST_REMARKS else []
        self.remarks.say(" ".join([*remarks[:_MOST_REMARKS], *more]), caution_colour)
        self.remarks.setToolTip(tooltip("\n".join(remarks)))
        routes = (each for each in snapshot.routes.values() if each.group_id == self.bar.group_id)
        kept = [each for each in routes if plan and (each.path, each.orders) == (plan.path, plan.request.orders)]
        applied, moves = any(each.under_way for each in kept), bool(plan and plan.voyage.legs)
        self.save_button.setEnabled(moves and not kept)
        self.apply_button.setEnabled(moves and not applied)
        self.apply_button.setText("Under way" if applied else "Apply route")
        if plan:
            arrival = f"{plan.summary} It arrives in {week_text(snapshot.week + len(plan.voyage.legs))}."
            self.headline.setText(arrival if moves else "The group is already there.")
            self.legs.show_rows(views.LEG_HEADINGS, views.leg_rows(plan.voyage, snapshot.week))
            self.legs.fit_columns(stretching=1)

    def _show_remedy_progress(self, text: str) -> None:
        self.legs.when_empty = text
        self.legs.viewport().update()

    def _show_remedies(self, found: list[Remedy]) -> None:
        self.remedies = found
        self.stop_button.hide()
        self.legs.when_empty = NO_REMEDY
        tips = [f"{each.text}\nDouble-click to {'plan it this way' if each.orders else 'add them'}." for each in found]
        rows = [(Cell(each.change, tip), Cell(each.plan.length, tip)) for each, tip in zip(found, tips, strict=True)]
        self.legs.show_rows(("Remedy, checked by planning again", ">Route") if found else (), rows)
        self.legs.fit_columns()

    def _take_remedy(self, place: int) -> None:
        if self.remedies and (orders := self.remedies[place].orders):
            self.bar.set_orders(orders)
        elif self.remedies and (tankers := self.remedies[place].tankers) and self.bar.group_id is not None:
            snapshot, (name, count) = self.desk.snapshot, tankers
            dialog = AddShipsDialog(self.desk, self, named(snapshot.designs.values(), name, "design").id)
            dialog.reinforce(snapshot.group(self.bar.group_id), count)
            dialog.open()

    def _light_leg(self) -> None:
        self.map.stars.lit_leg = next(iter(self.legs.selected_rows()), None)
        self.map.view.field.update()

    def _add_to_menu(self, system: StarSystem, menu: QMenu) -> None:
        self.bar.add_to_menu(system, menu)
        if self.bar.group_id is not None:
            text = menu_text(f"Place {self.bar.group.currentText()} here")
            menu.addAction(action(menu, text, partial(self._place_group, self.bar.group_id, system)))

    def _place_group(self, group_id: int, system: StarSystem) -> None:
        ship_ids = [ship.id for ship in routing.members(self.desk.snapshot, group_id)]
        with self.notice.catching():
            self.desk.apply(edit_ships, ship_ids, ShipChanges(location=system.name))

    def _keep(self, *, apply: bool) -> None:
        if isinstance(plan := self.outcome, RoutePlan) and self.bar.group_id is not None:
            with self.notice.catching():
                self.desk.apply(apply_route if apply else save_route, self.bar.group_id, plan.request.orders, plan.path)
                self.details.setCurrentWidget(self.saved)


def _planned(chart: Chart, request: RouteRequest, progress: Progress) -> tuple[RoutePlan | NoRoute, list[list[Task]]]:
    plan = plan_route(chart, request, progress)
    return plan, lay_out_calls(plan.voyage, request.rules, Progress(LAYOUT_SECONDS)) if isinstance(
        plan, RoutePlan
    ) else []
