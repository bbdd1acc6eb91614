"""Writing tables for a spreadsheet, in which users' text must never become a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from fleetdesk.exchange.files import write_bytes

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

FORMULA_STARTS = ("=", "+", "-", "@")


def write_table(path: Path, header: Sequence[str], rows: Rows) -> None:
    """As xlsx if the name says so, and otherwise as CSV."""
    if path.suffix.lower() == ".xlsx":
        write_bytes(path, _workbook(header, rows))
    else:
        # Excel takes a file without the byte order mark for Windows-1252.
        text = delimited([header, *rows], ",")
        write_bytes(path, text.encode("utf-8" if text.isascii() else "utf-8-sig"))


def delimited(rows: Rows, delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_guarded, row) for row in rows)
    return text.getvalue()


def _guarded(cell: Cell) -> Cell:
    """A leading apostrophe is every spreadsheet's sign for text."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip("'").startswith(FORMULA_STARTS) else cell


def _workbook(header: Sequence[str], rows: Rows) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()

    def kept_as_text(value: Cell) -> object:
        if not (isinstance(value, str) and value.startswith(("=", "#"))):
            return value
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"
        return cell

    for row in (header, *rows):
        sheet.append([kept_as_text(value) for value in row])
    data = io.BytesIO()
    workbook.save(data)
    return data.getvalue()
