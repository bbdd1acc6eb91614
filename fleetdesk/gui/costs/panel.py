"""Running costs by year, class and ship, spent and forecast."""

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox

from fleetdesk.campaign.accounts import FORECAST_YEARS, Account, Accounts
from fleetdesk.campaign.snapshot import Change
from fleetdesk.gui.costs.replacement import Replacement
from fleetdesk.gui.desk import Desk, Panel
from fleetdesk.gui.theme import SERIES_COLOURS, faded
from fleetdesk.gui.widgets.controls import column, holder, row, splitter
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.plot import Plot
from fleetdesk.gui.widgets.readings import Readings
from fleetdesk.gui.widgets.table import Cell, Row, Table
from fleetdesk.rules.dockyard.costs import UNIT
from fleetdesk.rules.figures import Reading, figure
from fleetdesk.rules.weeks import week_text

_WORKING = "Each week in service costs a 52nd of that service year’s share of the ship’s points."


class YearChart(Plot):
    def __init__(self) -> None:
        super().__init__()
        self._forecast, self._spent = (
            pg.BarGraphItem(x=[], height=[], width=0.7, brush=brush, pen=pg.mkPen(None))
            for brush in (faded(SERIES_COLOURS[0], 95), QColor(SERIES_COLOURS[0]))
        )
        self.addItem(self._forecast)
        self.addItem(self._spent)
        self.getAxis("left").setWidth(60)
        self.getAxis("left").setStyle(maxTickLevel=0)
        self.getPlotItem().layout.setContentsMargins(0, 8, 6, 2)
        self.setAccessibleName("Running costs by year: dark is spent, and pale is forecast")
        self.setToolTip("Points a year. Dark is spent, and pale is forecast.")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(100)
        self.restyle()

    def show_total(self, accounts: Accounts, total: Account) -> None:
        years, heights = list(accounts.years), [float(units * UNIT) for units in total.by_year]
        past = heights[: accounts.present_year]
        self._forecast.setOpts(x=years, height=heights)
        self._spent.setOpts(x=years[: len(past) + 1], height=[*past, float(total.spent * UNIT) - sum(past)])
        self.getAxis("bottom").setTicks([[(year, str(year)) for year in years[:: len(years) // 13 + 1]]])
        self.box.setRange(xRange=(years[0] - 0.5, years[-1] + 0.5), yRange=(0, max(*heights, 1) * 1.05), padding=0)


class CostsPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._accounts = Accounts(desk.snapshot)
        self._classes: list[Account] = []
        self.readings = Readings(columns=1)
        self.readings.setFixedWidth(170)
        self.chart = YearChart()
        self.rows_are = QComboBox()
        self.rows_are.addItems(["By class", "By ship"])
        self.rows_are.setAccessibleName("Rows")
        self.table = Table()
        self.table.setAlternatingRowColors(True)
        self.replacement = Replacement(desk)
        about = Notice(keeps_place=True)
        about.say("In points. The forecast assumes that present plans stand.")
        parts = splitter(
            Qt.Orientation.Vertical,
            (holder(row(column(self.readings, 1), (self.chart, 1))), 25),
            (holder(column(row(self.rows_are, (about, 1)), self.table)), 48),
            (self.replacement, 27),
        )
        self.setLayout(column(parts, margin=8))
        self.rows_are.activated.connect(self._show)

    def refresh(self, change: Change) -> None:
        snapshot, side_id = self.desk.snapshot, self.desk.side_id
        if change.everything or change.designs:
            self._accounts = Accounts(snapshot)
            self._classes = self._accounts.by_class(snapshot, snapshot.ships_of(side_id))
        elif change.ships:
            changed = (snapshot.ships[each] for each in change.ships if each in snapshot.ships)
            own = (ship for ship in changed if side_id in (None, ship.side_id))
            self._classes = self._accounts.with_changes(snapshot, own, change.ships)
        if change.everything or change.designs or change.ships:
            self._show()
            self.replacement.refresh()

    def refresh_selection(self) -> None:
        self.replacement.refresh()

    def _show(self) -> None:
        snapshot, accounts = self.desk.snapshot, self._accounts
        by_ship, total, year = (
            self.rows_are.currentIndex() == 1,
            accounts.total("Total", self._classes),
            accounts.present_year,
        )
        ships = snapshot.ships_of(self.desk.side_id) if by_ship else []

        def row_at(place: int) -> Row:
            if place == 0:
                return _row(total, bold=True)
            return _row(
                accounts.of_ship(snapshot, ships[place - 1]) if by_ship else self._classes[place - 1], bold=False
            )

        self.readings.show_readings(
            (
                Reading(
                    "Spent so far", _points(total.spent), f"Since {week_text(snapshot.settings.start_week)}. {_WORKING}"
                ),
                Reading(f"All of {accounts.years[year]}", _points(total.by_year[year]), _WORKING),
                Reading(
                    f"{FORECAST_YEARS} years’ forecast",
                    _points(sum(total.by_year[year:])),
                    f"To the end of {accounts.years[-1]}",
                ),
            )
        )
        self.chart.show_total(accounts, total)
        headings = ("Ship" if by_ship else "Class", ">Ships", ">So far", *(f">{year}" for year in accounts.years))
        self.table.show_lazily(headings, 1 + len(ships or self._classes), row_at)
        widest = _points(max(total.by_year)) + "0"  # Room for the total’s bold type.
        self.table.size_columns(
            "Extended Range Courier", "", _points(total.spent) + "0", *(widest for _ in accounts.years)
        )


def _points(units: int) -> str:
    """Always to one decimal, so that a column of them lines up."""
    text = figure(units * UNIT)
    return text if "." in text else f"{text}.0"


def _row(account: Account, *, bold: bool) -> Row:
    figures = (
        Cell(_points(units) if units else "", f"{figure(units * UNIT, 2)} points. {_WORKING}", bold=bold)
        for units in (account.spent, *account.by_year)
    )
    return Cell(account.name, bold=bold), Cell(f"{account.ships:,}", bold=bold), *figures
