"""From one ship of the web builder's to a design."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from fleetdesk.rules.errors import UserError, suggest
from fleetdesk.rules.limits import MOST_FITTINGS, MOST_JUMP_RANGE_LY, MOST_MASS, MOST_NAME_LETTERS, MOST_THRUST_TYPED
from fleetdesk.rules.names import tidy
from fleetdesk.rules.ships.arcs import SEXTANTS, fan
from fleetdesk.rules.ships.continuum_fittings import arc_widths
from fleetdesk.rules.ships.design import Design, Fitting, Frame, Streamlining, check_limits, without_empty_outer_layers
from fleetdesk.rules.ships.notation import Boxes, converted
from fleetdesk.rules.ships.price_list import TURRET, continuum_list

Json = dict[str, Any]

SECTIONS = ("systems", "weapons", "ordnance", "fighters", "gunboatSquadrons")
MOST_BOATS = 6
# What the format has no place for travels under this key, which the web builder passes through.
OURS = "fleetdesk"
AS_CARGO = ("tank", "pump")
UNNAMED = "Unnamed ship"


class _Hull(Struct):
    points: Annotated[int, Meta(ge=1, le=MOST_MASS)]
    rows: Annotated[int, Meta(ge=3, le=6)] = 4
    stealth: Annotated[int, Meta(ge=0, le=2)] = 0
    streamlining: Streamlining = "none"


class _Drive(Struct):
    thrust: Annotated[int, Meta(ge=0, le=MOST_THRUST_TYPED)] = 0
    advanced: bool = False
    transfer_mass: Boxes = field(default=0, name="transferMass")


class _Ours(Struct):
    jump_range: Annotated[int, Meta(ge=1, le=MOST_JUMP_RANGE_LY)] | None = None
    refineries: Annotated[int, Meta(ge=0, le=MOST_FITTINGS)] = 0
    fuel_shuttles: list[Annotated[int, Meta(ge=1, le=MOST_MASS)]] = []


class _Ship(Struct):
    mass: Annotated[int, Meta(ge=1, le=MOST_MASS)]
    hull: _Hull
    name: str | None = None
    kind: str | None = field(default=None, name="class")
    civilian: bool = False
    flawed: bool = False
    # Not a tuple: in a union with a bounded int, that crashes msgspec 0.23.
    armour: list[Annotated[list[Boxes], Meta(min_length=2, max_length=2)] | Boxes] | None = None
    systems: list[Json] | None = None
    weapons: list[Json] | None = None
    ordnance: list[Json] | None = None
    fighters: list[Json] | None = None
    gunboats: list[Json] | None = field(default=None, name="gunboatSquadrons")
    ours: _Ours = field(default_factory=_Ours, name=OURS)


class _Mount(Struct):
    left: Literal["F", "FS", "AS", "A", "AP", "FP"] | None = field(default=None, name="leftArc")
    arc: Literal["F", "FS", "AS", "A", "AP", "FP"] | None = None
    width: Annotated[int, Meta(ge=1, le=len(SEXTANTS))] | None = field(default=None, name="numArcs")


class _Lists(Struct):
    mods: list[str] | None = None
    boats: list[Json] | None = None
    weapons: list[str] | None = None


class Origin(NamedTuple):
    """Where an item stood in the file."""

    place: int
    item: Json


class Reading(NamedTuple):
    design: Design
    origins: dict[tuple[str, int, int], Origin]  # By type, fitting's key and item's number; drives have key 0.


def read_ship(ship: object) -> Reading:
    entry = converted(ship, _Ship)
    items = list(_items(entry))
    if len(items) > MOST_FITTINGS:
        raise UserError(f"A design can have at most {MOST_FITTINGS:,} fittings.")
    turrets = [converted(item, _Lists).weapons or () for kind, item in items if kind == TURRET]
    turret_of = {weapon_id: number for number, weapon_ids in enumerate(turrets, 1) for weapon_id in weapon_ids}
    drives: dict[str, _Drive] = {}
    fittings: dict[Fitting, Fitting] = {}  # Each line, by a single item of it.
    origins = {}
    for place, (kind, item) in enumerate(items):
        if kind in ("drive", "ftl"):
            if kind in drives:
                raise UserError(f"It has two of “{kind}”, and a design can have only one.")
            drives[kind], origins[kind, 0, 1] = converted(item, _Drive), Origin(place, item)
            continue
        one = fitting_of(kind, item, turret_of.get(str(item.get("id")), 0))
        # Weapons name their turret by its number, so turrets stay apart and in order.
        like = replace(one, key=place) if kind == TURRET else one
        old = fittings.get(like)
        line = fittings[like] = replace(old, count=old.count + 1) if old else replace(one, key=len(fittings) + 1)
        origins[line.type, line.key, line.count] = Origin(place, item)
    extras = [Fitting(0, "refinery", entry.ours.refineries)] * bool(entry.ours.refineries)
    extras += [Fitting(0, "fuel-shuttle", mass=mass) for mass in entry.ours.fuel_shuttles]
    drive, ftl = drives.get("drive", _Drive()), drives.get("ftl")
    kind = tidy(entry.kind or "")[:MOST_NAME_LETTERS]
    frame = Frame(
        boxes=entry.hull.points,
        rows=entry.hull.rows,
        stealth=entry.hull.stealth,
        armour=without_empty_outer_layers(
            (each, 0) if isinstance(each, int) else (each[0], each[1]) for each in entry.armour or ()
        ),
        kind=kind,
        flawed=entry.flawed,
        advanced_drive=drive.advanced,
        advanced_ftl=bool(ftl and ftl.advanced),
        transfer_mass=ftl.transfer_mass if ftl else 0,
    )
    design = Design(
        name=tidy(entry.name or "")[:MOST_NAME_LETTERS].rstrip() or kind or UNNAMED,
        mass=entry.mass,
        thrust=drive.thrust,
        frame=frame,
        hull="merchant" if entry.civilian else "warship",
        jump_range_ly=entry.ours.jump_range if ftl else 0,
        streamlining=entry.hull.streamlining,
        fittings=(*fittings.values(), *(replace(each, key=key) for key, each in enumerate(extras, len(fittings) + 1))),
    )
    check_limits(design)
    return Reading(design, origins)


def _items(entry: _Ship) -> Iterator[tuple[str, Json]]:
    for item in (*(entry.systems or ()), *(entry.weapons or ()), *(entry.ordnance or ())):
        yield str(item.get("name")), item
    yield from (("fighters", item) for item in entry.fighters or ())
    yield from (("gunboats", item) for item in entry.gunboats or ())


def fitting_of(kind: str, item: Json, turret: int = 0) -> Fitting:
    rows = continuum_list()
    if kind not in rows or not rows[kind].section:
        raise UserError(f"There is no fitting “{kind:.40}”." + suggest(kind, rows))
    row, lists = rows[kind], converted(item, _Lists)
    values = {option: item[option] for option in row.options if item.get(option) is not None and option != TURRET}
    if kind in ("fighters", "gunboats"):
        if unknown := [mod for mod in lists.mods or () if row.options.get(mod) != (False, True)]:
            raise UserError(f"{row.name} have no modification “{unknown[0]:.40}”.")
        values |= dict.fromkeys(lists.mods or (), True)
    if kind == "gunboats":
        if not lists.boats or len(lists.boats) > MOST_BOATS:
            raise UserError(f"A squadron has from 1 to {MOST_BOATS} gunboats.")
        values |= {f"boat{number}": boat.get("type") for number, boat in enumerate(lists.boats, 1)}
    if turret and TURRET in row.options:
        values[TURRET] = turret
    fitting = Fitting(0, kind, options=row.chosen(values))
    if (
        kind == "bay"
        and item.get(OURS) in AS_CARGO
        and values.keys() <= {"type", "capacity"}
        and values.get("type") == "cargo"
    ):
        capacity = row.values(fitting.options)["capacity"]
        if isinstance(capacity, int) and capacity >= 1 and (item[OURS] == "tank" or capacity == 1):
            return Fitting(0, item[OURS], mass=capacity if item[OURS] == "tank" else None)
    if row.arcs == "none":
        return fitting
    mount, widths = converted(item, _Mount), arc_widths(fitting)
    width = mount.width or min(each for each in widths if each != 2 or len(widths) == 1)
    return replace(fitting, arcs=fan(mount.left or mount.arc or ("FP" if width == 3 else "F"), width))
