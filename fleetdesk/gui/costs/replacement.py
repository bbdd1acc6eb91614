"""Running a ship on past its time, against buying another."""

from PySide6.QtWidgets import QComboBox, QWidget

from fleetdesk.campaign.commissioning import ship_names
from fleetdesk.campaign.operations.ships import NewShip, ShipChanges, add_ships, edit_ships
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.dialogs.choices import design_choices
from fleetdesk.gui.text import label
from fleetdesk.gui.theme import good_colour
from fleetdesk.gui.widgets.controls import action, button, column, offer, row, spin_box
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.table import Cell, Table
from fleetdesk.rules.dockyard.costs import run_on_or_replace
from fleetdesk.rules.figures import counted, figure
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import week_text

_MOST_YEARS = 20


class Replacement(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._ship: Ship | None = None
        self._ordered: dict[int, int] = {}  # Replacements’ ids, by the ship that each replaces.
        self.years = spin_box("Years to compare", 1, _MOST_YEARS, 8, " years")
        self.design = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.design.setAccessibleName("Replacement’s design")
        self.run_on_action = action(self, "Run it on", self._run_on)
        self.order_action = action(self, "Order the replacement", self._order)
        self.verdict = Notice(keeps_place=True)
        self.table = Table("Select one ship that has a timeline, to compare running it on with replacing it.")
        heading = row(
            label("Run on for", bold=True),
            self.years,
            label("or replace with", bold=True),
            (self.design, 1),
            button(self.run_on_action),
            button(self.order_action),
        )
        self.setLayout(column(heading, self.verdict, (self.table, 1)))
        self.years.valueChanged.connect(self._compare)
        self.design.activated.connect(self._compare)

    def refresh(self) -> None:
        snapshot, old, ship = self._desk.snapshot, self._ship, self._desk.selected_ship
        self._ship = ship if ship and not ship.by_percentage and not ship.fate else None
        for control in (self.years, self.design, self.run_on_action, self.order_action):
            control.setEnabled(self._ship is not None)
        if self._ship:
            same = old is not None and old.id == self._ship.id
            chosen = self.design.currentData() if same else self._ship.design_at(self._ship.retires)
            offer(self.design, design_choices(snapshot), chosen)
            self.order_action.setEnabled(self._ordered.get(self._ship.id) not in snapshot.ships)
        self._compare()

    def _compare(self) -> None:
        snapshot, ship = self._desk.snapshot, self._ship
        if ship is None:
            self.verdict.say("")
            self.table.show_rows((), ())
            return
        points, new = snapshot.design_of(ship, ship.retires).bill.points, snapshot.design(self.design.currentData())
        outlays = list(run_on_or_replace(ship, points, new.bill.points, self.years.value(), snapshot.rules))
        old_costs = [Cell(figure(each.running_on), bold=each.running_on <= each.replacing) for each in outlays]
        new_costs = [Cell(figure(each.replacing), bold=each.replacing < each.running_on) for each in outlays]
        weeks = [f"{each.old_active_weeks} / {each.new_active_weeks}" for each in outlays]
        self.table.show_rows(
            ("In all, after", *(f">{counted(year, 'year')}" for year in range(1, len(outlays) + 1))),
            [("Running on", *old_costs), ("Buying and running anew", *new_costs), ("Weeks active, old / new", *weeks)],
        )
        self.table.fit_columns(stretching=-1)
        turn = next((year for year, each in enumerate(outlays, 1) if each.replacing < each.running_on), None)
        outcome = f"Replacing it is cheaper from year {turn}." if turn else "Running it on is cheaper throughout."
        self.verdict.say(f"{ship.name} leaves service in {week_text(ship.retires)}. {outcome}")

    def _run_on(self) -> None:
        if ship := self._ship:
            with self.verdict.catching():
                self._desk.apply(
                    edit_ships, [ship.id], ShipChanges(service_years=ship.service_years + self.years.value())
                )

    def _order(self) -> None:
        snapshot, design_id = self._desk.snapshot, self.design.currentData()
        if ship := self._ship:
            with self.verdict.catching():
                [name], week = ship_names(snapshot, design_id, 1), max(ship.retires, snapshot.week)
                new = NewShip(name, design_id, ship.side_id, week, snapshot.group_name(ship))
                [self._ordered[ship.id]] = self._desk.apply(add_ships, [new])
                self.refresh()
                self.verdict.say(f"{name} is ordered for {week_text(week)}.", good_colour)
