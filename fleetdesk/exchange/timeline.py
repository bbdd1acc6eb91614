"""Every period out of service, as a table."""

from collections.abc import Iterable
from pathlib import Path

from fleetdesk.exchange.spreadsheets import write_table
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import week_text


def write_timeline(path: Path, ships: Iterable[Ship]) -> None:
    rows = (
        (ship.name, period.state.value, week_text(period.start), period.end - period.start)
        for ship in ships
        for period in ship.periods()
    )
    write_table(path, ("ship", "state", "start", "weeks"), rows)
