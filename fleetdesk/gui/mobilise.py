"""Mobilise: who could be fit in a given week, at what risk, and the call-up itself."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton

from fleetdesk.campaign import mobilisation
from fleetdesk.campaign.availability import Availability
from fleetdesk.campaign.mobilisation import Option, Order
from fleetdesk.campaign.operations.readiness import call_up
from fleetdesk.campaign.snapshot import Change, Snapshot
from fleetdesk.gui.desk import Desk, Panel
from fleetdesk.gui.text import label
from fleetdesk.gui.theme import SERIES_COLOURS, STATE_COLOURS, caution_colour, good_colour
from fleetdesk.gui.timeline.curves import Strip, weeks_in_view
from fleetdesk.gui.timeline.view import WeekView
from fleetdesk.gui.widgets.controls import action, button, column, holder, row, splitter
from fleetdesk.gui.widgets.notice import Notice, Ticker
from fleetdesk.gui.widgets.table import Cell, Row, Table
from fleetdesk.gui.widgets.week_edit import WeekEdit
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import counted, first_few, percent
from fleetdesk.rules.weeks import WEEKS_A_YEAR, span_text, week_text

_COLUMNS = {
    "Ship": None,
    "Order": "Recall from major maintenanceM",
    "Back in": "2183-W00 ",
    ">Points": "0,000",
    ">No new fault": "",
    ">FTL lost": "",
    ">Thrust lost": "",
    ">Weapon lost": "",
}
_USUAL_NOTICE_WEEKS = 8
_SETTLE_MS = 60


class MobilisePanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = WeekView(desk.snapshot.week, self)  # Its cursor is the week in which the fleet is needed.
        self.options: list[Option] = []
        self._by_ship: dict[int, list[Option]] = {}
        self._ticked: dict[int, frozenset[Order]] = {}  # By ship's id.
        self._effect = Availability({})
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self.week = WeekEdit()
        self.tick_action = action(self, "Tick those that help", self._tick_helpful)
        self.tick_action.setToolTip("Every order that would make a ship active in that week")
        self.clear_action = action(self, "Untick all", lambda: self._tick([], only=True))
        self.report_action = action(self, "Copy readiness report", self._copy_report, icon_name="copy")
        self.call_up_button = QPushButton("Call up")
        self.summary, self.notice = Ticker(), Notice()
        self.chart = Strip(self.view, "Points available", SERIES_COLOURS[0], dated=True)
        self.table = Table("Every ship is active, and none is due to dock by that week.", lines=2)
        self._lay_out()
        self._start_afresh()
        self.view.moved.connect(self._show_curve)
        self.view.marks_moved.connect(self._follow_cursor)
        self._settle.timeout.connect(self._list_all)
        self.week.editingFinished.connect(self._week_typed)
        self.table.toggled.connect(self._toggle)
        self.table.doubleClicked.connect(lambda index: self._toggle([index.row()]))
        self.table.clicked.connect(lambda index: desk.select([self.options[index.row()].order.ship_id]))
        self.call_up_button.clicked.connect(self._call_up)
        desk.opened.connect(self._start_afresh)
        desk.closing.connect(self._settle.stop)

    @property
    def orders(self) -> list[Order]:
        return [order for orders in self._ticked.values() for order in orders]

    def refresh(self, change: Change) -> None:
        self.notice.say("")
        self.view.set_now(self.desk.snapshot.week)
        if change.everything:
            self._follow_cursor()
            self._list_all()
        elif change.ships:
            self._list(change.ships)

    def _lay_out(self) -> None:
        self.week.fit_to_week()
        self.week.setAccessibleName("Week in which the fleet is needed")
        self.table.show_rows(list(_COLUMNS), [])
        self.table.size_columns(*_COLUMNS.values())
        self.table.setAlternatingRowColors(True)
        tools = row(button(self.tick_action), button(self.clear_action), (self.summary, 1), self.call_up_button)
        parts = splitter(
            Qt.Orientation.Vertical, (self.chart, 28), (holder(column(tools, self.notice, (self.table, 1))), 72)
        )
        self.chart.setMinimumHeight(130)
        top = row(label("The fleet is needed in"), self.week, 1, button(self.report_action))
        self.setLayout(column(top, (parts, 1), margin=8))

    def _start_afresh(self) -> None:
        now = self.desk.snapshot.week
        self._ticked = {}
        self.view.set_now(now)
        self.view.set_cursor(now + _USUAL_NOTICE_WEEKS)
        self.view.show(now - 4, WEEKS_A_YEAR)

    def _week_typed(self) -> None:
        with self.notice.catching():
            if (week := self.week.week()) < self.desk.snapshot.week:
                raise UserError(f"{week_text(week)} has passed.")
            self.view.set_cursor(week)
            self.view.reveal(week)
            self._list_all()

    def _follow_cursor(self) -> None:
        self.view.set_cursor(max(self.view.cursor, self.view.now))
        self.week.set_week(self.view.cursor)
        self._show_curve()
        self._settle.start()  # A large fleet is too much to list again for each frame of a drag.

    def _list_all(self) -> None:
        self._settle.stop()
        self._by_ship = {}
        self._list(frozenset(ship.id for ship in self.desk.snapshot.ships_of(self.desk.side_id)))

    def _list(self, ship_ids: frozenset[int]) -> None:
        snapshot, side_id = self.desk.snapshot, self.desk.side_id
        for ship_id in sorted(ship_ids):
            ship = snapshot.ships.get(ship_id)
            listed = ship is not None and side_id in (None, ship.side_id)
            self._by_ship[ship_id] = (
                list(mobilisation.options(snapshot, ship, self.view.cursor)) if ship and listed else []
            )
        options = [option for own in self._by_ship.values() for option in own]
        self.options = sorted(options, key=lambda option: not option.helps)
        ticked, self._ticked, self._effect = set(self.orders), {}, Availability({})
        self._tick([option.order for option in options if option.order in ticked and not option.bar] if ticked else [])

    def _toggle(self, rows: list[int]) -> None:
        orders = [self.options[place].order for place in rows if not self.options[place].bar]
        self._tick(orders, on=not set(self.orders).issuperset(orders))

    def _tick_helpful(self) -> None:
        self._tick([option.order for option in self.options if option.helps and not option.bar], only=True)

    def _tick(self, orders: list[Order], *, on: bool = True, only: bool = False) -> None:
        if only:
            self._ticked, self._effect = {}, Availability({})
        ship_ids = {order.ship_id for order in orders}
        before = self._as_ordered(ship_ids)
        for order in orders:
            own = self._ticked.get(order.ship_id, frozenset())
            # A visit that starts this week can be recalled from or cancelled, but not both.
            others = frozenset(each for each in own if each.absence_id != order.absence_id)
            self._ticked[order.ship_id] = others | {order} if on else own - {order}
        self._effect = self._effect.plus(self._as_ordered(ship_ids)).plus(before, -1)
        self.table.show_lazily(list(_COLUMNS), len(self.options), partial(self._row, self.desk.snapshot, self.options))
        ships = sum(map(bool, self._ticked.values()))
        self.call_up_button.setText(f"Call up {counted(ships, 'ship')}" if ships else "Call up")
        self.call_up_button.setEnabled(ships > 0)
        self._show_curve()

    def _as_ordered(self, ship_ids: set[int]) -> Availability:
        snapshot = self.desk.snapshot
        ships = (
            mobilisation.as_ordered(snapshot, snapshot.ships[each], self._ticked.get(each, ())) for each in ship_ids
        )
        return Availability.of(snapshot, ships)

    def _show_curve(self) -> None:
        desk, weeks, week = self.desk, weeks_in_view(self.view), self.view.cursor
        both = (desk.availability.plus(self._effect), desk.availability)
        called, left = (each.totals(desk.snapshot, desk.side_id, weeks.start, weeks.stop).points for each in both)
        self.chart.show_curve(called, left)
        then, otherwise = (each.totals(desk.snapshot, desk.side_id, week, week + 1) for each in both)
        self.chart.show_reading(f"{then.points[0]:,}")
        text = f"As things stand, {counted(int(otherwise.ships[0]), 'ship')} and {otherwise.points[0]:,} points."
        if any(self._ticked.values()):
            text += f"\nWith the call-up, {counted(int(then.ships[0]), 'ship')} and {then.points[0]:,} points."
        self.summary.say(text)

    def _row(self, snapshot: Snapshot, options: list[Option], place: int) -> Row:
        option, week = options[place], self.view.cursor
        order, absence = option.order, option.absence
        ship = snapshot.ships[order.ship_id]
        stored = snapshot.design_of(mobilisation.as_ordered(snapshot, ship, [order]), max(week, option.back_in))
        faults = ship.fault_texts(snapshot.design_of(ship))
        side = "" if snapshot.only_side(self.desk.side_id) else snapshot.sides[ship.side_id].name
        about = (f"Has {counted(len(faults), 'fault')}" if faults else "", side, stored.name)
        odds = mobilisation.order_odds(snapshot, order, week)
        ticked = None if option.bar else order in self._ticked.get(ship.id, ())
        if order.is_recall:
            state = ship.state_at(snapshot.week)
            text, otherwise = f"Recall from {state.label.lower()}", ship.next_active(snapshot.week)
            note = f"Otherwise back in {week_text(otherwise)}" if otherwise else "Otherwise it never returns"
            delay = "in 1–6 days" if state is State.LEAVE else f"in {counted(option.back_in - snapshot.week, 'week')}"
            late = option.back_in > week
            timing = "too late" if late else "at once" if option.back_in == snapshot.week else delay
            back = Cell(week_text(option.back_in), note=timing, alarm=late)
        else:
            state = absence.kind
            text, note = f"Cancel {state.label.lower()}", span_text(absence.start, absence.end)
            back = Cell("Stays", note="" if absence.end > week else "no need")
        working = odds.working if order.is_recall else f"{odds.working} They go on after {week_text(week)}."
        return (
            Cell(
                ship.name, "\n".join(faults), " · ".join(filter(None, about)), option.helps, bool(faults), ticked=ticked
            ),
            Cell(text, note=option.bar.capitalize() or note, swatch=STATE_COLOURS[state]),
            back,
            f"{stored.bill.points:,}",
            *(
                Cell(percent(chance), _exactly(str(chance) if chance.denominator < 10**12 else "", working))
                for chance in (odds.no_fault, odds.ftl_lost, odds.thrust_lost, odds.weapon_lost)
            ),
        )

    def _call_up(self) -> None:
        ships = sum(map(bool, self._ticked.values()))
        with self.notice.catching():
            faults = self.desk.apply(call_up, self.orders)
            outcome = f"{first_few(faults)}." if faults else "Any checks are rolled as they fall due."
            self.notice.say(f"Called up {counted(ships, 'ship')}. {outcome}", caution_colour if faults else good_colour)

    def _copy_report(self) -> None:
        snapshot = self.desk.snapshot
        with self.notice.catching():
            if (side := snapshot.only_side(self.desk.side_id)) is None:
                raise UserError("A report is for one side’s eyes. Choose that side in the toolbar first.")
            QGuiApplication.clipboard().setText(mobilisation.readiness_report(snapshot, side.id, self.view.cursor))
            self.notice.say(f"{side.name}’s report is on the clipboard.", good_colour)


def _exactly(fraction: str, working: str) -> str:
    return f"Exactly {fraction}.\n{working}" if "/" in fraction else working
