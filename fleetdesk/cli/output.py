"""Printing results, for people or as JSON."""

import json
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Annotated

import typer

Json = Annotated[bool, typer.Option("--json", help="Print one JSON value instead.")]


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, default=_plain_number))


def _plain_number(value: Fraction) -> int | float:
    return value.numerator if value.denominator == 1 else float(value)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A heading that starts with ">" sets its column flush right."""
    table = [
        [heading.removeprefix(">") for heading in header],
        *([str(cell) for cell in row] for row in rows),
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])
    aligns = [str.rjust if heading.startswith(">") else str.ljust for heading in header]
    lines = (
        "  ".join(align(cell, width) for align, cell, width in zip(aligns, row, widths, strict=True)) for row in table
    )
    print("\n".join(line.rstrip() for line in lines))
