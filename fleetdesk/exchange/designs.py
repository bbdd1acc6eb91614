"""Design files."""

from collections.abc import Iterable
from pathlib import Path

from fleetdesk.exchange.builder.files import is_json, read_ships
from fleetdesk.exchange.files import as_text, blaming, read_bytes, write_bytes
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.ships.design import Design
from fleetdesk.rules.ships.notation import parse_designs, write_designs


def read_design_file(path: Path) -> list[Design]:
    with blaming(path):
        text = as_text(read_bytes(path))
        return [ship.design for ship in read_ships(text)] if is_json(text) else parse_designs(text)


def write_design_file(path: Path, designs: Iterable[Design]) -> None:
    if path.suffix.lower() in (".csv", ".xlsx", ".json"):
        raise UserError(f"These are written as TOML. Name the file {path.stem}.toml.")
    write_bytes(path, write_designs(designs).encode())
