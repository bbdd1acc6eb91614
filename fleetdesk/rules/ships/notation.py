"""Designs written as TOML, the form of both the stock list and users' files."""

import json
import re
import tomllib
from collections.abc import Collection, Iterable
from itertools import zip_longest
from typing import Annotated, Any, Literal, TypeVar

import msgspec
import tomli_w
from msgspec import Meta, Struct
from msgspec.structs import replace

from fleetdesk.rules.errors import UserError, suggest
from fleetdesk.rules.limits import (
    MOST_FITTINGS,
    MOST_JUMP_RANGE_LY,
    MOST_MASS,
    MOST_NAME_LETTERS,
    MOST_THRUST_TYPED,
    MOST_TOML_ENTRIES,
)
from fleetdesk.rules.names import checked_name, tidy
from fleetdesk.rules.ships.arcs import ARC_NAMES, QUADRANTS, SEXTANTS, as_fan, fan_about, in_quadrant_order
from fleetdesk.rules.ships.continuum_fittings import arc_widths
from fleetdesk.rules.ships.design import Design, Edition, Fitting, Frame, check_limits, without_empty_outer_layers
from fleetdesk.rules.ships.price_list import FittingType, Ft2Type, price_list

Entry = TypeVar("Entry", bound=Struct)
Boxes = Annotated[int, Meta(ge=0, le=MOST_MASS)]


class _SystemEntry(Struct):
    type: str
    count: Annotated[int, Meta(ge=1, le=MOST_FITTINGS)] = 1
    arcs: list[str] | str | None = None
    mass: Annotated[int, Meta(ge=1, le=MOST_MASS)] | None = None


class _DesignEntry(Struct):
    name: str
    edition: Edition
    mass: Annotated[int, Meta(ge=1, le=MOST_MASS)]
    thrust: Annotated[int, Meta(ge=0, le=MOST_THRUST_TYPED)]
    hull: Literal["warship", "merchant"] = "warship"
    jump_range: Annotated[int, Meta(ge=0, le=MOST_JUMP_RANGE_LY)] | None = None
    tug: bool = False
    streamlining: Literal["none", "partial", "full"] = "none"
    systems: list[dict[str, Any]] = []
    web_builder: str = ""


class _FrameEntry(Struct):
    hull_boxes: Annotated[int, Meta(ge=1, le=MOST_MASS)]
    hull_rows: Annotated[int, Meta(ge=3, le=6)] = 4
    stealth: Annotated[int, Meta(ge=0, le=2)] = 0
    armour: list[Boxes] | Boxes = []
    regenerating_armour: list[Boxes] | Boxes = []
    type: str = ""
    flawed: bool = False
    advanced_drive: bool = False
    advanced_ftl: bool = False
    transfer_mass: Boxes = 0


_WORDS = {
    "edition": ("ft2", "continuum"),
    "hull": ("warship", "merchant"),
    "streamlining": ("none", "partial", "full"),
}


def parse_designs(text: str) -> list[Design]:
    if sum(map(text.count, "=,[")) > MOST_TOML_ENTRIES:
        raise UserError(f"It has more than the limit of {MOST_TOML_ENTRIES:,} entries. Split it into several files.")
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
            designs.append(_design(table))
        except UserError as error:
            name = table.get("name") if isinstance(table, dict) else None
            raise UserError(f"Design {number}{f' ({name!s:.80})' if name else ''}: {error}") from error
    return designs


def write_designs(designs: Iterable[Design]) -> str:
    return "\n".join(map(_design_text, designs))


def _word(text: str) -> str:
    """Letter case, and spaces or underscores for hyphens, make no difference."""
    return re.sub(r"[\s_,-]+", "-", text.strip().casefold())


def _split(table: object, keys: Collection[str], others: Collection[str]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The values under `keys`, and those under `others`, however the keys are spelled."""
    if not isinstance(table, dict):
        raise UserError("It should be a table of keys and values.")
    known = {_bare(key): key for key in (*others, *keys)}
    values = {}
    for written, value in table.items():
        if (key := known.get(_bare(written))) is None:
            raise UserError(f"There is no key “{written}”." + suggest(written, known.values()))
        if key in values:
            raise UserError(f"“{key}” is given twice.")
        values[key] = value
    return {key: values[key] for key in values if key in keys}, {key: values[key] for key in values if key not in keys}


def _bare(text: str) -> str:
    return _word(text).replace("-", "")


def _entry(values: dict[str, Any], kind: type[Entry]) -> Entry:
    for key in values.keys() & _WORDS.keys():
        values[key] = word = _word(str(values[key])).replace("civilian", "merchant")
        if word not in _WORDS[key]:
            raise UserError(f"“{key}” must be {' or '.join(_WORDS[key])}, not “{word}”.")
    return converted(values, kind)


def converted(values: object, kind: type[Entry]) -> Entry:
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
    return f"For “{place.rstrip('`')}”, {complaint[0].lower()}{complaint[1:]}." if place else f"{complaint}."


def _design(table: object) -> Design:
    common, continuum = _split(table, _DesignEntry.__struct_fields__, _FrameEntry.__struct_fields__)
    entry = _entry(common, _DesignEntry)
    if entry.edition == "ft2" and continuum:
        raise UserError(f"“{next(iter(continuum))}” is only for the continuum edition.")
    if entry.edition == "continuum" and entry.tug:
        raise UserError("“tug” is only for the ft2 edition. Use “transfer_mass”.")
    rows = price_list(entry.edition)
    types = {_bare(row.name): key for key, row in rows.items()} | {_bare(key): key for key in rows}
    fittings = []
    for number, system in enumerate(entry.systems, 1):
        try:
            written = next((str(value) for key, value in system.items() if _bare(key) == "type"), None)
            if (fitting_type := types.get(_bare(written or ""))) is None:
                raise UserError(
                    f"There is no fitting “{written}”." + suggest(written, rows) if written else "It needs a “type”."
                )
            fittings.append(_fitting(number, fitting_type, rows[fitting_type], system))
        except UserError as error:
            raise UserError(f"System {number}: {error}") from error
    design = Design(
        checked_name(entry.name, "design"),
        entry.mass,
        entry.thrust,
        None if entry.edition == "ft2" else _frame(converted(continuum, _FrameEntry)),
        entry.hull,
        entry.jump_range,
        entry.tug,
        entry.streamlining,
        tuple(fittings),
        entry.web_builder,
    )
    check_limits(design)
    return design


def _frame(entry: _FrameEntry) -> Frame:
    plain, regenerating = (
        each if isinstance(each, list) else [each] for each in (entry.armour, entry.regenerating_armour)
    )
    return Frame(
        boxes=entry.hull_boxes,
        rows=entry.hull_rows,
        stealth=entry.stealth,
        armour=without_empty_outer_layers(zip_longest(plain, regenerating, fillvalue=0)),
        kind=tidy(entry.type)[:MOST_NAME_LETTERS],
        flawed=entry.flawed,
        advanced_drive=entry.advanced_drive,
        advanced_ftl=entry.advanced_ftl,
        transfer_mass=entry.transfer_mass,
    )


def _option_key(option: str) -> str:
    """A line's own `type` is the fitting, so a bay's or a wing's is written `kind`."""
    return "kind" if option == "type" else option


def _fitting(key: int, fitting_type: str, row: FittingType, table: dict[str, Any]) -> Fitting:
    options = {_option_key(option): option for option in row.options}
    common, chosen = _split(table, _SystemEntry.__struct_fields__, options)
    entry = converted(common, _SystemEntry)
    if row.size and entry.mass is None:
        raise UserError(f"{row.name} needs a “mass”.")
    if not row.size and entry.mass not in (None, getattr(row, "mass", None)):
        raise UserError(f"{row.name} takes no “mass”. Use “count” for more of them.")
    if "class" in options and "class" not in chosen:
        raise UserError(f"{row.name} needs a “class”.")
    fitting = Fitting(
        key,
        fitting_type,
        entry.count,
        (),
        entry.mass if row.size else None,
        row.chosen({options[name]: value for name, value in chosen.items()}),
    )
    if isinstance(row, Ft2Type):
        # Guessing a battery's arcs would be guessing its price.
        implied_arcs = () if row.points_per_arc else row.usual_arcs
        return replace(
            fitting, arcs=implied_arcs if entry.arcs is None else in_quadrant_order(_arcs(entry.arcs, QUADRANTS))
        )
    return replace(fitting, arcs=_fan(fitting, row, entry.arcs))


def _fan(fitting: Fitting, row: FittingType, written: list[str] | str | None) -> tuple[str, ...]:
    if row.arcs == "none":
        if written:
            raise UserError(f"{row.name} takes no “arcs”.")
        return ()
    if not written and len(widths := arc_widths(fitting)) == 1:
        return fan_about("F", widths[0])
    if not (arcs := as_fan(_arcs(written or [], SEXTANTS))):
        raise UserError(f"{row.name} needs “arcs” that are next to one another, such as FP, F, FS.")
    return arcs


def _arcs(written: list[str] | str, known: tuple[str, ...]) -> list[str]:
    """Quadrants can be run together, as PFS."""
    letters = {name: letter for letter, name in ARC_NAMES.items()}
    arcs: list[str] = []
    for word in re.findall(r"[^\s,;/]+", written if isinstance(written, str) else " ".join(written)):
        short = letters.get(word.casefold(), word.upper())
        spelled = known if short == "ALL" else list(short) if known is QUADRANTS else [short]
        if not set(spelled) <= set(known):
            raise UserError(f"There is no arc “{word}”. Choose from {', '.join(known)}.")
        arcs += spelled
    return arcs


def _design_text(design: Design) -> str:
    fields: dict[str, object] = {
        "name": design.name,
        "edition": design.edition,
        "hull": design.hull,
        "mass": design.mass,
        "thrust": design.thrust,
        "jump_range": design.jump_range_ly,
        "tug": design.tug or None,
        "streamlining": None if design.streamlining == "none" else design.streamlining,
    }
    layers = ""
    if frame := design.frame:
        flags = {
            name: getattr(frame, name)
            for name in ("stealth", "flawed", "advanced_drive", "advanced_ftl", "transfer_mass")
        }
        fields |= {
            key: value or None
            for key, value in {"type": frame.kind, "hull_boxes": frame.boxes, "hull_rows": frame.rows, **flags}.items()
        }
        kinds = zip(("armour", "regenerating_armour"), zip(*frame.armour, strict=True), strict=False)
        layers = "".join(f"{key} = {list(boxes)}\n" for key, boxes in kinds if any(boxes))
    head = tomli_w.dumps({key: value for key, value in fields.items() if value is not None})
    systems = "".join(f"  {{ {_fitting_text(design, fitting)} }},\n" for fitting in design.fittings)
    source = tomli_w.dumps({"web_builder": design.source}) if design.source else ""
    return f"[[design]]\n{head}{layers}systems = [\n{systems}]\n{source}"


def _fitting_text(design: Design, fitting: Fitting) -> str:
    """One line to a fitting, which tomli-w will not do. Every value here is ours, and reads the same as JSON."""
    row = price_list(design.edition)[fitting.type]
    options = row.values(fitting.options)
    fields = {
        "type": fitting.type,
        **{
            _option_key(name): value
            for name, value in options.items()
            if value != row.default(name) or (value and name == row.listed_by)
        },
        "arcs": fitting.arcs if fitting.arcs or row.arcs != "none" else None,
        "mass": fitting.mass,
        "count": fitting.count if fitting.count > 1 else None,
    }
    return ", ".join(f"{key} = {json.dumps(value)}" for key, value in fields.items() if value is not None)
