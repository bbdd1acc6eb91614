"""Reading any file that can be imported, telling its kind by its content."""

import re
from collections.abc import Iterable
from pathlib import Path

from fleetdesk.campaign.operations.imports import Incoming
from fleetdesk.exchange.builder.files import is_json, read_builder
from fleetdesk.exchange.designs import read_toml
from fleetdesk.exchange.files import as_text, blaming, read_bytes
from fleetdesk.exchange.roster import ROSTER, read_roster
from fleetdesk.exchange.star_map import MAP, read_map
from fleetdesk.exchange.tables import ZIP_HEADER, read_tables
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.house import HouseRules

_OLD_EXCEL_HEADER = b"\xd0\xcf\x11\xe0"
_DESIGN_LINE = re.compile(r"^[^\S\n]*(\[\[?\s*designs?\s*\]|(design|edition|thrust)\s*=)", re.IGNORECASE | re.MULTILINE)


def read_incoming(paths: Iterable[Path], rules: HouseRules | None = None) -> Incoming:
    """`rules` are those by which a file's own totals are checked."""
    parts = [part for path in paths for part in _read(path, rules or HouseRules())]
    return Incoming(
        tuple(design for part in parts for design in part.designs),
        tuple(row for part in parts for row in part.roster),
        tuple(system for part in parts for system in part.systems),
        next(filter(None, (part.hex_hundredths_ly for part in parts)), None),
        tuple(note for part in parts for note in part.notes),
    )


def _read(path: Path, rules: HouseRules) -> list[Incoming]:
    with blaming(path):
        data = read_bytes(path)
        if data.startswith(_OLD_EXCEL_HEADER):
            raise UserError("It is in Excel’s old format, or has a password. Save it as a plain xlsx, or as CSV.")
        text = "" if data.startswith(ZIP_HEADER) else as_text(data)
        if is_json(text):
            return [read_builder(text, path.name, rules)]
        if _DESIGN_LINE.search(text):
            return [Incoming(designs=tuple(read_toml(text)))]
        readers = {ROSTER.kind: read_roster, MAP.kind: read_map}
        return [readers[kind](table, path.name) for kind, table in read_tables(data, (ROSTER, MAP)).items()]
