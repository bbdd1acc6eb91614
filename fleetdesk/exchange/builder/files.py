"""Whole files of the web builder's: one ship, a fleet, or a list of fleets."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from fleetdesk.campaign.operations.imports import Incoming, RosterRow
from fleetdesk.exchange.builder.reading import SECTIONS, Json, read_ship
from fleetdesk.exchange.builder.writing import as_the_builder_sees, write_ship
from fleetdesk.exchange.files import write_bytes
from fleetdesk.rules.errors import Mistakes, UserError
from fleetdesk.rules.figures import first_few
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.limits import MOST_JSON_PARTS, MOST_NAME_LETTERS, MOST_SHIPS
from fleetdesk.rules.names import tidy
from fleetdesk.rules.ships.design import Design
from fleetdesk.rules.ships.pricing import price

# Ships that differ in nothing but these, and in what a design holds, are one design.
_NOT_TELLING = {
    "name",
    "id",
    "uuid",
    "hashseed",
    "layout",
    "points",
    "cpv",
    "mass",
    "hull",
    "armour",
    "class",
    "civilian",
    "flawed",
    *SECTIONS,
}


class FileShip(NamedTuple):
    design: Design
    fleet: str
    json: Json


def is_json(text: str) -> bool:
    return bool(re.match(r"\s*(\{|\[\s*[{\]])", text))


def read_ships(text: str) -> list[FileShip]:
    if sum(map(text.count, "{[")) > MOST_JSON_PARTS:
        raise UserError(f"It has more than the limit of {MOST_JSON_PARTS:,} fittings and other parts.")
    try:
        document = json.loads(text)
        json.dumps(document, ensure_ascii=False, allow_nan=False).encode()  # Python reads more than it can write back.
    except (ValueError, RecursionError) as error:
        raise UserError(f"It is not valid JSON: {error}.") from error
    listed = list(_ships_in(document))
    if not listed:
        raise UserError("It holds no ships.")
    if len(listed) > MOST_SHIPS:
        raise UserError(f"It has more than the limit of {MOST_SHIPS:,} ships.")
    ships, mistakes = [], Mistakes()
    for number, (fleet, ship) in enumerate(listed, 1):
        with mistakes.noting(f"Ship {number}" + (f" ({ship['name']!s:.80})" if ship.get("name") else "")):
            ships.append(FileShip(replace(read_ship(ship).design, source=compact(ship)), fleet, ship))
    mistakes.raise_any()
    return ships


def compact(ship: Json) -> str:
    return json.dumps(ship, separators=(",", ":"))


def _ships_in(document: Any) -> Iterator[tuple[str, Json]]:
    for part in document if isinstance(document, list) else [document]:
        is_fleet = isinstance(part, dict) and isinstance(part.get("ships"), list)
        for ship in part["ships"] if is_fleet else [part]:
            if not isinstance(ship, dict) or not ship.keys() & {"hull", "mass"}:
                raise UserError("It is JSON, but not a ship or a fleet from the web builder.")
            yield tidy(str(part.get("name") or ""))[:MOST_NAME_LETTERS] if is_fleet else "", ship


def read_builder(text: str, file_name: str, rules: HouseRules) -> Incoming:
    designs: dict[tuple[Design, str], Design] = {}
    roster = []
    notes: list[str] = []
    for number, (design, fleet, ship) in enumerate(read_ships(text), 1):
        rest = {
            key: value
            for key, value in ship.items()
            if key not in _NOT_TELLING and value not in ([], "", "alpha", None)
        }
        likeness = design.specification(), json.dumps(rest, sort_keys=True)
        merged = designs.setdefault(likeness, design)
        roster.append(RosterRow(f"{file_name}: Ship {number}", design.name, merged, group=fleet, json=design.source))
        if merged is design:
            notes += _differences(design, ship, rules)
    return Incoming(designs=tuple(designs.values()), roster=tuple(roster), notes=tuple(notes))


def _differences(design: Design, ship: Json, rules: HouseRules) -> Iterator[str]:
    seen = as_the_builder_sees(design)
    wingless = replace(seen, fittings=tuple(each for each in seen.fittings if each.type != "fighters"))
    bill, given = price(seen, rules), (ship.get("points"), ship.get("cpv"))
    pairs = zip(("points", "CPV"), (bill.points, bill.cpv), given, strict=True)
    if differing := [
        f"{ours} {name}, where the file has {theirs!s:.12}"
        for name, ours, theirs in pairs
        if theirs not in (None, ours)
    ]:
        cause = (
            " The file leaves its fighter wings out."
            if price(wingless, rules).points == given[0] != bill.points
            else ""
        )
        yield f"{design.name} comes to {', and '.join(differing)}.{cause}"


class Outgoing(NamedTuple):
    design: Design
    name: str
    source: str = ""


def write_builder(path: Path, ships: Sequence[Outgoing], fleet: str | None, rules: HouseRules) -> list[str]:
    """With no `fleet` name, the file is the one ship alone. Returns what the format could not hold, in words."""
    able = [each for each in ships if each.design.frame]
    if not able:
        raise UserError("The web builder takes only Continuum designs, and there are none to write.")
    written = [write_ship(*each, rules) for each in able]
    document = written[0] if fleet is None else {"name": fleet, "ships": written}
    write_bytes(path, json.dumps(document, indent=1).encode())

    def those(*types: str) -> list[str]:
        return list(dict.fromkeys(each.design.name for each in able if any(map(each.design.count_of, types))))

    ranged = [each.design.name for each in able if each.design.jump_range_ly]
    remarks = {
        "Left out, as they are of the second edition": [each.name for each in ships if not each.design.frame],
        "Tanks and pumps are written as cargo bays": those("tank", "pump"),
        "The web builder will not show or price the refineries, fuel shuttles or longer jumps of": list(
            dict.fromkeys([*those("refinery", "fuel-shuttle"), *ranged])
        ),
    }
    return [f"{remark}: {first_few(names)}." for remark, names in remarks.items() if names]
