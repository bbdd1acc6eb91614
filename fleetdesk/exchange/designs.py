"""Design files."""

from collections.abc import Iterable
from pathlib import Path

from fleetdesk.exchange.files import as_text, blaming, read_bytes, write_bytes
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.ships.design import Design
from fleetdesk.rules.ships.notation import parse_designs, write_designs


def read_design_file(path: Path) -> list[Design]:
    with blaming(path):
        return parse_designs(as_text(read_bytes(path)))


def write_design_file(path: Path, designs: Iterable[Design]) -> None:
    if path.suffix.lower() in (".csv", ".xlsx"):
        raise UserError(
            f"Designs are written as TOML, which a spreadsheet cannot open. Name the file {path.stem}.toml."
        )
    write_bytes(path, write_designs(designs).encode())
