"""Designs written as TOML, the form of both the stock list and users' files."""

import re
import tomllib
from collections.abc import Iterable
from typing import Annotated, Any, Literal, TypeVar

import msgspec
import tomli_w
from msgspec import Meta, Struct

from fleetdesk.rules.errors import UserError, suggest
from fleetdesk.rules.limits import MOST_FITTINGS, MOST_JUMP_RANGE_LY, MOST_MASS, MOST_THRUST_TYPED
from fleetdesk.rules.names import checked_name
from fleetdesk.rules.ships.design import ARC_NAMES, Design, Fitting, check_limits, in_arc_order
from fleetdesk.rules.ships.price_list import FittingType, price_list

Entry = TypeVar("Entry", bound=Struct)


class _SystemEntry(Struct):
    type: str
    count: Annotated[int, Meta(ge=1, le=MOST_FITTINGS)] = 1
    arcs: list[str] | str | None = None
    mass: Annotated[int, Meta(ge=1, le=MOST_MASS)] | None = None
    variant: str | None = None


class _DesignEntry(Struct):
    name: str
    edition: Literal["ft2"]
    mass: Annotated[int, Meta(ge=1, le=MOST_MASS)]
    thrust: Annotated[int, Meta(ge=0, le=MOST_THRUST_TYPED)]
    hull: Literal["warship", "merchant"] = "warship"
    jump_range: Annotated[int, Meta(ge=0, le=MOST_JUMP_RANGE_LY)] | None = None
    tug: bool = False
    streamlining: Literal["none", "partial", "full"] = "none"
    systems: list[dict[str, Any]] = []


_WORDS = {
    "edition": ("ft2",),
    "hull": ("warship", "merchant"),
    "streamlining": ("none", "partial", "full"),
}


def parse_designs(text: str) -> list[Design]:
    try:
        document = {_word(key): value for key, value in tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " ")).items()}
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        curly = " It has curly quote marks, where TOML needs straight ones." if re.search("[=[,] *[“”„]", text) else ""
        raise UserError(f"It is not valid TOML: {error}.{curly}") from error
    tables = document.pop("design", None)
    if not tables:
        raise UserError("It holds no designs. Each must start with a line that says [[design]].")
    if document:
        raise UserError(f"“{next(iter(document))}” stands outside any [[design]].")
    designs = []
    for number, table in enumerate(tables if isinstance(tables, list) else [tables], 1):
        try:
            designs.append(_design(_entry(table, _DesignEntry)))
        except UserError as error:
            name = table.get("name") if isinstance(table, dict) else None
            raise UserError(f"Design {number}{f' ({name!s:.80})' if name else ''}: {error}") from error
    return designs


def write_designs(designs: Iterable[Design]) -> str:
    return "\n".join(map(_design_text, designs))


def _word(text: str) -> str:
    """Letter case, and spaces or underscores for hyphens, make no difference."""
    return re.sub(r"[\s_,-]+", "-", text.strip().casefold())


def _entry(table: object, kind: type[Entry]) -> Entry:
    if not isinstance(table, dict):
        raise UserError("It should be a table of keys and values.")
    values = {}
    for written, value in table.items():
        key = _word(written).replace("-", "_")
        if key not in kind.__struct_fields__:
            raise UserError(f"There is no key “{written}”." + suggest(key, kind.__struct_fields__))
        if key in values:
            raise UserError(f"“{key}” is given twice.")
        if key in _WORDS and (value := _word(str(value))) not in _WORDS[key]:
            raise UserError(f"“{key}” must be {' or '.join(_WORDS[key])}, not “{value}”.")
        values[key] = value
    try:
        return msgspec.convert(values, kind, strict=False)
    except msgspec.ValidationError as error:
        raise UserError(_plainly(str(error))) from error


def _plainly(message: str) -> str:
    """msgspec's complaint, without Python's names for things."""
    if missing := re.search(r"missing required field `(\w+)`", message):
        return f"It needs a “{missing[1]}”."
    complaint, _, place = message.partition(" - at `$.")
    for name, plain in {
        r"`int( \| null)?`": "a whole number",
        r"`str( \| null)?`": "text",
        "`float`": "a decimal",
        "`bool`": "true or false",
        r"`array.*?`": "a list",
        "`object`": "a table",
        "<=": "of at most",
        ">=": "of at least",
    }.items():
        complaint = re.sub(name, plain, complaint)
    return f"For “{place.rstrip('`')}”, {complaint[0].lower()}{complaint[1:]}."


def _design(entry: _DesignEntry) -> Design:
    rows = price_list(entry.edition)
    types = {_word(row.name): key for key, row in rows.items()} | {key: key for key in rows}
    fittings = []
    for number, table in enumerate(entry.systems, 1):
        try:
            system = _entry(table, _SystemEntry)
            if (fitting_type := types.get(_word(system.type))) is None:
                raise UserError(f"There is no fitting “{system.type}”." + suggest(system.type, rows))
            fittings.append(_fitting(number, fitting_type, rows[fitting_type], system))
        except UserError as error:
            raise UserError(f"System {number}: {error}") from error
    design = Design(
        checked_name(entry.name, "design"),
        entry.mass,
        entry.thrust,
        entry.edition,
        entry.hull,
        entry.jump_range,
        entry.tug,
        entry.streamlining,
        tuple(fittings),
    )
    check_limits(design)
    return design


def _fitting(key: int, fitting_type: str, row: FittingType, entry: _SystemEntry) -> Fitting:
    if row.size and entry.mass is None:
        raise UserError(f"{row.name} needs a “mass”.")
    if not row.size and entry.mass not in (None, row.mass):
        raise UserError(f"{row.name} comes in one size, so it takes no “mass”. Use “count” for more of them.")
    variant = None if entry.variant is None else _word(entry.variant)
    if variant and variant not in row.variants:
        choices = f" Choose from {', '.join(row.variants)}." if row.variants else ""
        raise UserError(f"{row.name} has no variant “{entry.variant}”.{choices}")
    # Guessing a battery's arcs would be guessing its price.
    implied_arcs = () if row.points_per_arc else row.usual_arcs
    arcs = implied_arcs if entry.arcs is None else _arcs(entry.arcs)
    return Fitting(key, fitting_type, entry.count, arcs, entry.mass if row.size else None, variant or None)


def _arcs(written: list[str] | str) -> tuple[str, ...]:
    letters = {name: letter for letter, name in ARC_NAMES.items()}
    arcs: set[str] = set()
    for word in re.findall(r"[^\s,;/]+", written if isinstance(written, str) else " ".join(written)):
        spelled = set(letters.get(word.casefold(), word.upper()))
        if not spelled <= ARC_NAMES.keys():
            raise UserError(f"There is no arc “{word}”. Choose from {', '.join(ARC_NAMES)}.")
        arcs |= spelled
    return in_arc_order(arcs)


def _design_text(design: Design) -> str:
    fields = {
        "name": design.name,
        "edition": design.edition,
        "hull": design.hull,
        "mass": design.mass,
        "thrust": design.thrust,
        "jump_range": design.jump_range_ly,
        "tug": design.tug or None,
        "streamlining": None if design.streamlining == "none" else design.streamlining,
    }
    head = tomli_w.dumps({key: value for key, value in fields.items() if value is not None})
    systems = "".join(f"  {{ {_fitting_text(design, fitting)} }},\n" for fitting in design.fittings)
    return f"[[design]]\n{head}systems = [\n{systems}]\n"


def _fitting_text(design: Design, fitting: Fitting) -> str:
    """One line to a fitting, which tomli-w will not do. Every value here is ours, not a user's text."""
    has_arcs = fitting.arcs or price_list(design.edition)[fitting.type].arcs != "none"
    fields = {
        "type": f'"{fitting.type}"',
        "variant": fitting.variant and f'"{fitting.variant}"',
        "arcs": has_arcs and "[" + ", ".join(f'"{arc}"' for arc in fitting.arcs) + "]",
        "mass": fitting.mass,
        "count": fitting.count > 1 and fitting.count,
    }
    return ", ".join(f"{key} = {value}" for key, value in fields.items() if value)
