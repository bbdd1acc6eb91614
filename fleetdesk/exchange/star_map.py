"""Star maps as tables, in and out."""

import re
from fractions import Fraction
from pathlib import Path

from fleetdesk.campaign.operations.imports import Incoming
from fleetdesk.campaign.operations.star_map import NEW
from fleetdesk.exchange.spreadsheets import Cell, write_table
from fleetdesk.exchange.tables import NOTHING, Layout, Table
from fleetdesk.rules.errors import Mistakes, UserError, suggest
from fleetdesk.rules.figures import has_decimal_commas, parse_amount, parse_signed
from fleetdesk.rules.limits import MOST_SYSTEMS
from fleetdesk.rules.names import Names, searchable
from fleetdesk.rules.routes import star_map as maps
from fleetdesk.rules.routes.star_map import GRAINS_A_LY, NO_SOURCE, Source, StarMap, StarSystem

MAP = Layout(
    "map",
    {
        "name": ("system", "system name", "star"),
        "x": ("x ly",),
        "y": ("y ly",),
        "z": ("z ly",),
        "hex": ("hex number",),
        "scale": ("hex scale",),
        "fuel": ("fuel source", "fuel sources", "sources"),
        "avoid": (),
    },
    known_by=[("name", "x", "y"), ("name", "hex")],
    most_rows=MOST_SYSTEMS,
)
_SOURCE_WORDS = {
    r"gas\W*giants?": Source.GAS_GIANT,
    "oceans?": Source.OCEAN,
    r"ice(\W*caps?)?": Source.ICE,
    "depots?": Source.DEPOT,
    "none|and": NO_SOURCE,
}
_ANSWERS = {
    **dict.fromkeys(("yes", "y", "true", "1", "x", "avoid"), True),
    **dict.fromkeys(("no", "n", "false", "0", ""), False),
}


def read_map(table: Table, file_name: str) -> Incoming:
    commas, names, mistakes = has_decimal_commas(table.column("x", "y", "z")), Names(()), Mistakes()
    systems, scales = [], set()
    sources: dict[str, Source] = {}
    for record in table.records:
        with mistakes.noting(record.place):
            cells = {
                name: text for name, text in record.cells.items() if name == "name" or text.casefold() not in NOTHING
            }
            if (fuel := cells.get("fuel", "")) not in sources:
                sources[fuel] = _sources(fuel)
            if (avoid := _ANSWERS.get(searchable(cells.get("avoid", "")).rstrip("."))) is None:
                raise UserError(f"Avoid must be yes or no, not “{cells['avoid']}”.")
            name = names.claim(cells.get("name", ""), "system")
            systems.append(StarSystem(NEW, name, *_position(cells, commas), sources[fuel], avoid))
            if "scale" in cells:
                scales.add(maps.parse_hex_scale(parse_amount(cells["scale"])))
    mistakes.raise_any()
    if len(scales) > 1:
        raise UserError("A map has one scale, and this gives several.")
    dry = () if any(sources.values()) else (f"{file_name}: no system has any fuel.",)
    return Incoming(
        systems=tuple(systems), hex_hundredths_ly=min(scales, default=None), notes=table.notes(file_name) + dry
    )


def _position(cells: dict[str, str], decimal_comma: bool) -> tuple[int, int, int, bool]:
    if "hex" in cells:
        if cells.keys() & {"x", "y"}:
            raise UserError("It has both a hex and coordinates, which would give different distances. Keep one.")
        return *maps.parse_hex(cells["hex"]), 0, True
    if missing := [axis for axis in "xy" if axis not in cells]:
        raise UserError(f"It has no {' or '.join(missing)}.")
    texts = (re.sub(r"(?i)\s*ly$", "", cells.get(axis, "0")) for axis in "xyz")
    x, y, z = (maps.grains(parse_signed(text, decimal_comma=decimal_comma)) for text in texts)
    return x, y, z, False


def _sources(text: str) -> Source:
    found, rest = NO_SOURCE, searchable(text).replace("_", " ")
    for pattern, source in _SOURCE_WORDS.items():
        rest, times = re.subn(rf"\b({pattern})\b", " ", rest)
        found |= source if times else NO_SOURCE
    if unknown := " ".join(re.findall(r"\w+", rest)):
        choices = [source.label for source in Source]
        raise UserError(
            f"There is no fuel source “{unknown}”."
            + (suggest(unknown, choices) or f" Choose from {', '.join(choices)}.")
        )
    return found


def write_map(path: Path, star_map: StarMap) -> None:
    def light_years(amount: int, per_ly: int) -> Cell:
        return amount // per_ly if amount % per_ly == 0 else float(Fraction(amount, per_ly))

    def place(system: StarSystem) -> list[Cell]:
        if system.is_hex:
            return [system.hex_number, light_years(star_map.hex_hundredths_ly, 100)]
        return [light_years(each, GRAINS_A_LY) for each in (system.x, system.y, system.z)]

    rows = (
        (each.name, *place(each), each.sources.label, "yes" if each.avoid else "no")
        for each in star_map.systems.values()
    )
    write_table(path, ("name", *(("hex", "scale") if star_map.is_hex else "xyz"), "fuel", "avoid"), rows)
