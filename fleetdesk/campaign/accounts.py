"""Running costs by year, class and ship: spent so far, and forecast."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.rules.dockyard.costs import UNIT, units_between
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import WEEKS_A_YEAR

FORECAST_YEARS = 10


def spent_between(snapshot: Snapshot, ships: Iterable[Ship], first_week: int, end_week: int) -> Fraction:
    edges = (first_week, end_week)
    return UNIT * sum(units_between(ship, edges, snapshot.designs, snapshot.rules)[0] for ship in ships)


class Account(NamedTuple):
    """Sums are in `costs.UNIT`."""

    name: str
    ships: int
    spent: int  # From the campaign's start until now.
    by_year: list[int]


class Accounts:
    """From the campaign's first year to the end of the forecast, which assumes that present plans stand."""

    def __init__(self, snapshot: Snapshot) -> None:
        start, now = snapshot.settings.start_week, snapshot.week
        self.years = range(start // WEEKS_A_YEAR, now // WEEKS_A_YEAR + FORECAST_YEARS)
        self.present_year = now // WEEKS_A_YEAR - self.years.start  # Its place among the years.
        self._edges = [start, *(WEEKS_A_YEAR * (year + 1) for year in self.years)]
        self._edges.insert(self.present_year + 1, now)
        self._known: dict[int, tuple[Ship, Account]] = {}
        self._classes: dict[str, Account] = {}
        self._counted: dict[int, tuple[str, Account]] = {}  # What each ship has added, and to which class.

    def of_ship(self, snapshot: Snapshot, ship: Ship) -> Account:
        """Remembered until the ship changes. A change to the week or the rules needs new `Accounts`."""
        if ship.id not in self._known or self._known[ship.id][0] is not ship:
            units, place = units_between(ship, self._edges, snapshot.designs, snapshot.rules), self.present_year
            by_year = [*units[:place], units[place] + units[place + 1], *units[place + 2 :]]
            self._known[ship.id] = ship, Account(ship.name, 1, sum(units[: place + 1]), by_year)
        return self._known[ship.id][1]

    def by_class(self, snapshot: Snapshot, ships: Iterable[Ship]) -> list[Account]:
        """A ship counts, for its whole life, under the design that it has now."""
        self._classes, self._counted = {}, {}
        return self.with_changes(snapshot, ships, ())

    def with_changes(self, snapshot: Snapshot, ships: Iterable[Ship], stale_ids: Iterable[int]) -> list[Account]:
        """The classes again, with `stale_ids` taken out and `ships` put in."""
        parts = defaultdict(list)
        for ship_id in self._counted.keys() & stale_ids:
            name, old = self._counted.pop(ship_id)
            parts[name].append(Account(name, -1, -old.spent, [-units for units in old.by_year]))
        for ship in ships:
            name, account = self._counted[ship.id] = snapshot.design_of(ship).name, self.of_ship(snapshot, ship)
            parts[name].append(account)
        for name, own in parts.items():
            self._classes[name] = self.total(name, [*own, self._classes.get(name) or self.total(name, [])])
        return sorted((each for each in self._classes.values() if each.ships), key=lambda each: each.name.casefold())

    def total(self, name: str, accounts: list[Account]) -> Account:
        by_year = [sum(year) for year in zip([0] * len(self.years), *(each.by_year for each in accounts), strict=True)]
        return Account(name, sum(each.ships for each in accounts), sum(each.spent for each in accounts), by_year)
