"""Reading a table as people really save one, from CSV or xlsx."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import Any, NamedTuple

from msgspec import Struct

from fleetdesk.exchange.files import as_text
from fleetdesk.exchange.spreadsheets import FORMULA_STARTS
from fleetdesk.rules.errors import Mistakes, UserError, suggest
from fleetdesk.rules.figures import first_few
from fleetdesk.rules.limits import MOST_FILE_BYTES, MOST_ROW_LETTERS
from fleetdesk.rules.names import tidy

ZIP_HEADER = b"PK\3\4"
NOTHING = {"-", "–", "—", "n/a", "na"}
_MOST_ROWS_ABOVE_HEADER = 100
_MOST_COLUMNS = 200
# A sheet's formatting can run on to its millionth row.
_MOST_BLANK_ROWS_RUNNING = 10_000

Line = tuple[str, list[str]]  # Where it is, and its cells.


class Layout(Struct, frozen=True):
    """What one kind of table looks like."""

    kind: str
    columns: Mapping[str, Sequence[str]]  # Each column's other names.
    known_by: Sequence[Sequence[str]]  # A header has all the columns of any one of these.
    most_rows: int

    def column_for(self, heading: str) -> str | None:
        plain = _plain(heading)
        return next((name for name, others in self.columns.items() if plain == name or plain in others), None)


class Record(NamedTuple):
    place: str
    cells: dict[str, str]  # By column, without those that are empty.


class Table(NamedTuple):
    records: list[Record]
    unused_columns: list[str]

    def column(self, *names: str) -> Iterator[str]:
        return (record.cells[name] for record in self.records for name in names if name in record.cells)

    def notes(self, file_name: str) -> tuple[str, ...]:
        return (f"{file_name}: columns not used: {first_few(self.unused_columns)}.",) if self.unused_columns else ()


def read_tables(data: bytes, layouts: Sequence[Layout]) -> dict[str, Table]:
    """By kind. Each sheet of a workbook is read by the first layout whose columns it has."""
    tables: dict[str, Table] = {}
    is_workbook = data.startswith(ZIP_HEADER)
    try:
        for lines in _sheets(data) if is_workbook else _readings(as_text(data)):
            tops = islice(lines, _MOST_ROWS_ABOVE_HEADER)
            if found := next(((cells, each) for _, cells in tops for each in layouts if _is_header(cells, each)), None):
                header, layout = found
                _read_records(header, lines, layout, tables.setdefault(layout.kind, Table([], [])))
                if not is_workbook:
                    break
    except csv.Error as error:
        raise UserError(f"It cannot be read as a table: {error}.") from error
    if not tables:
        needs = (f"a {each.kind} needs columns headed {' or '.join(map(_listed, each.known_by))}" for each in layouts)
        raise UserError(f"It is not a design file, nor a table that fleetdesk knows: {', and '.join(needs)}.")
    if not any(table.records for table in tables.values()):
        raise UserError("It has headings, but no rows under them.")
    return tables


def _listed(columns: Sequence[str]) -> str:
    return f"“{', '.join(columns)}”"


def _plain(heading: str) -> str:
    """Without case, punctuation or a unit in brackets."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"[(\[].*", "", heading.casefold())))


def _is_header(cells: Sequence[str], layout: Layout) -> bool:
    return any(map(set(map(layout.column_for, cells[:_MOST_COLUMNS])).issuperset, layout.known_by))


def _read_records(header: list[str], lines: Iterable[Line], layout: Layout, table: Table) -> None:
    # A column's own name comes before its other names, so "design" is not confused by a "class" beside it.
    exact = {_plain(heading) for heading in header} & layout.columns.keys()
    columns = [
        name if name == _plain(heading) or name not in exact else None
        for heading in header
        for name in [layout.column_for(heading)]
    ]
    for heading, column in zip(header, columns, strict=True):
        if column and columns.count(column) > 1:
            raise UserError(f"It has two columns for “{column}”.")
        if heading and not column:
            if hint := suggest(_plain(heading), layout.columns.keys() - set(columns), closeness=0.8):
                raise UserError(f"There is no column “{heading}”.{hint}")
            table.unused_columns.append(heading)
    last_headed = max(place for place, heading in enumerate(header) if heading)
    mistakes = Mistakes()
    for place, cells in lines:
        if not any(cells) or cells == header:
            continue
        if len(table.records) >= layout.most_rows:
            raise UserError(f"It has more than the limit of {layout.most_rows:,} rows.")
        with mistakes.noting(place):
            if stray := next(filter(None, cells[last_headed + 1 :]), None):
                raise UserError(f"“{stray}” is under no heading. A cell with a comma in it needs quotes around it.")
        table.records.append(
            Record(place, {name: cell for name, cell in zip(columns, cells, strict=False) if name and cell})
        )
    mistakes.raise_any()
    if table.records and _plain((last := table.records[-1]).cells.get("name", "")) in ("total", "totals", "sum"):
        raise UserError(f"{last.place}: This looks like a row of totals. Delete it, or if it is a name, move it up.")


def _readings(text: str) -> Iterator[Iterator[Line]]:
    """The text split each way that it might be. The right way is the one that finds the headings."""
    for delimiter in ",;\t|":
        if delimiter in text:
            yield _lines(text, delimiter)


def _lines(text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(_bounded_lines(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    for number, cells in enumerate(reader, 1):
        # An unclosed quote swallows the rows after it.
        if any(re.search(rf"[\r\n].*{re.escape(delimiter)}.*[\r\n]", cell) for cell in cells):
            raise UserError(f"Row {number}: A quote mark is opened and never closed.")
        yield f"Row {number}", [_unguarded(tidy(cell)) for cell in cells]


def _bounded_lines(text: str) -> Iterator[str]:
    for number, line in enumerate(re.finditer(r".*\n|.+", text), 1):
        if line.end() - line.start() > MOST_ROW_LETTERS:
            raise UserError(f"Row {number}: It is longer than the limit of {MOST_ROW_LETTERS:,} characters.")
        yield line[0]


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell.lstrip("'").startswith(FORMULA_STARTS) else cell


def _sheets(data: bytes) -> Iterator[Iterator[Line]]:
    from openpyxl import load_workbook

    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > 4 * MOST_FILE_BYTES:
            raise UserError(f"It unpacks to more than {4 * MOST_FILE_BYTES // 10**6} MB.")
        results, formulas = (load_workbook(io.BytesIO(data), read_only=True, data_only=flag) for flag in (True, False))
        sheets = [(sheet, formulas[sheet.title]) for sheet in results.worksheets if sheet.sheet_state == "visible"]
    except UserError:
        raise
    except Exception as error:  # openpyxl has no one exception for a file that it cannot read.
        raise UserError("It is not an xlsx workbook, or is damaged. Save it as xlsx or CSV.") from error
    for sheet, as_typed in sheets:
        yield _sheet_lines(sheet, as_typed, f"Sheet {sheet.title}, row" if len(sheets) > 1 else "Row")


def _sheet_lines(sheet: Any, as_typed: Any, prefix: str) -> Iterator[Line]:
    blank_rows = 0
    for each in (sheet, as_typed):
        each.reset_dimensions()  # Some programs write the wrong size, which would hide rows.
    try:
        for number, (cells, typed) in enumerate(zip(sheet.iter_rows(), as_typed.iter_rows(), strict=True), 1):
            texts = []
            for cell, source in islice(zip(cells, typed, strict=True), _MOST_COLUMNS):
                # A formula whose result is empty text is saved as such, so None means it was never worked out.
                if cell.value is None and source.data_type == "f" and cell.data_type == "n":
                    raise UserError(
                        f"{prefix} {number}: A formula has no result. Open the workbook, and save it again."
                    )
                texts.append(_cell_text(cell))
            blank_rows = 0 if any(texts) else blank_rows + 1
            if blank_rows > _MOST_BLANK_ROWS_RUNNING:
                return
            yield f"{prefix} {number}", texts
    except UserError:
        raise
    except Exception as error:
        raise UserError("The workbook is damaged.") from error


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, int | float) and not isinstance(value, bool):
        share = "%" in cell.number_format
        return f"{value * (100 if share else 1):.12f}".rstrip("0").rstrip(".") + ("%" if share else "")
    return "" if value is None else tidy(str(value))
