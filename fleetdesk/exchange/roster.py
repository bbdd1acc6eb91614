"""Rosters as tables, in and out."""

import re
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

from fleetdesk.campaign.game import as_played
from fleetdesk.campaign.operations.imports import Incoming, RosterRow
from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.exchange.spreadsheets import Cell, write_table
from fleetdesk.exchange.tables import NOTHING, Layout, Record, Table
from fleetdesk.rules.errors import Mistakes, UserError
from fleetdesk.rules.figures import has_decimal_commas, parse_amount
from fleetdesk.rules.limits import MOST_SHIPS
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import day_comes_first, parse_week, week_text

_REQUIRED = ("name", "design")
ROSTER = Layout(
    "roster",
    {
        "name": ("ship", "ship name"),
        "design": ("class", "design name"),
        "commissioned": ("commissioning", "commissioning date", "commissioned week", "date commissioned"),
        "age": ("age years", "age in years"),
        "side": (),
        "group": ("task group",),
        "location": (),
        "fuel": ("fuel fp",),
    },
    known_by=[_REQUIRED],
    most_rows=MOST_SHIPS,
)
# Fuel is exact, and 22/7 would turn into a date in a spreadsheet, so it goes out as a decimal long enough to recover.
_EXPORTED_PLACES = 9
_MOST_DENOMINATOR = 10_000


def read_roster(table: Table, file_name: str) -> Incoming:
    day_first, commas = day_comes_first(table.column("commissioned")), has_decimal_commas(table.column("fuel", "age"))
    mistakes, rows = Mistakes(), []
    for record in table.records:
        with mistakes.noting(record.place):
            rows.append(_row(record, file_name, day_first, commas))
    mistakes.raise_any()
    return Incoming(roster=tuple(rows), notes=table.notes(file_name))


def _row(record: Record, file_name: str, day_first: bool | None, decimal_comma: bool) -> RosterRow:
    cells = {name: text for name, text in record.cells.items() if name in _REQUIRED or text.casefold() not in NOTHING}
    for column in _REQUIRED:
        if column not in cells:
            raise UserError(f"It has no {column}.")
    fuel = cells.get("fuel", "full").casefold()
    fuel = {"full": "100%", "empty": "0"}.get(fuel, fuel)
    amount = _amount("Fuel", fuel, "fp|%", decimal_comma)
    return RosterRow(
        source=f"{file_name}: {record.place}",
        name=cells["name"],
        design=cells["design"],
        commissioned=parse_week(cells["commissioned"], day_first) if "commissioned" in cells else None,
        age_years=_amount("Age", cells["age"], "years?|yrs?|y", decimal_comma) if "age" in cells else None,
        side=cells.get("side", ""),
        group=cells.get("group", ""),
        location=cells.get("location", ""),
        fuel_fp=None if fuel.endswith("%") else _recovered(amount),
        fuel_share=amount / 100 if fuel.endswith("%") else None,
    )


def _amount(column: str, text: str, units: str, decimal_comma: bool) -> Fraction:
    try:
        return parse_amount(re.sub(rf"\s*({units})$", "", text, flags=re.IGNORECASE), decimal_comma=decimal_comma)
    except UserError as error:
        raise UserError(f"{column}: {error}") from error


def _recovered(amount: Fraction) -> Fraction:
    simple = amount.limit_denominator(_MOST_DENOMINATOR)
    return simple if abs(simple - amount) < Fraction(1, 10**_EXPORTED_PLACES) else amount


def write_roster(path: Path, snapshot: Snapshot, ships: Iterable[Ship]) -> int:
    """Ships that have left service are left out, as importing them would bring them back. Returns how many went."""

    def row(ship: Ship) -> tuple[Cell, ...]:
        fuel_fp = snapshot.fuel_fp(ship)
        return (
            ship.name,
            snapshot.design_of(ship).name,
            None if ship.by_percentage else week_text(ship.commissioned),
            snapshot.sides[ship.side_id].name,
            snapshot.group_name(ship),
            ship.location,
            int(fuel_fp) if fuel_fp.denominator == 1 else round(float(fuel_fp), _EXPORTED_PLACES),
        )

    played = (as_played(snapshot, ship.id) for ship in ships)
    rows = [row(ship) for ship in played if ship.service_end > snapshot.week]
    write_table(path, ("name", "design", "commissioned", "side", "group", "location", "fuel"), rows)
    return len(rows)
