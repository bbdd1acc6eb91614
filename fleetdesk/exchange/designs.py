"""Design files."""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from fleetdesk.exchange.builder.files import compact, is_json, read_ships
from fleetdesk.exchange.builder.writing import write_ship
from fleetdesk.exchange.files import as_text, blaming, read_bytes, write_bytes
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships.design import Design
from fleetdesk.rules.ships.notation import parse_designs, write_designs


def read_design_file(path: Path) -> list[Design]:
    with blaming(path):
        text = as_text(read_bytes(path))
        return [ship.design for ship in read_ships(text)] if is_json(text) else read_toml(text)


def read_toml(text: str) -> list[Design]:
    return [_matched_to_source(design) if design.source else design for design in parse_designs(text)]


def write_design_file(path: Path, designs: Iterable[Design]) -> None:
    if path.suffix.lower() in (".csv", ".xlsx", ".json"):
        raise UserError(f"These are written as TOML. Name the file {path.stem}.toml.")
    write_bytes(path, write_designs(map(_with_source_up_to_date, designs)).encode())


def _with_source_up_to_date(design: Design) -> Design:
    if not design.source:
        return design
    return replace(design, source=compact(write_ship(design, design.name, "", HouseRules())))


def _matched_to_source(design: Design) -> Design:
    """The web builder's items are found again by the fittings' keys, which TOML does not hold."""
    try:
        ships = read_ships(design.source)
    except UserError as error:
        raise UserError(f"The “web_builder” line of {design.name} is damaged, and can be deleted. {error}") from error
    original = ships[0].design
    same = replace(design, fittings=original.fittings, source=original.source)
    return same if same.specification() == design.specification() else replace(design, source=original.source)
