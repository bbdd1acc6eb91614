"""From a design to one ship of the web builder's, laid over the JSON that it came from."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, cycle

from msgspec.structs import replace

from fleetdesk.exchange.builder.reading import AS_CARGO, MOST_BOATS, OURS, SECTIONS, Json, Origin, fitting_of, read_ship
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships.design import Design, Fitting, Frame
from fleetdesk.rules.ships.price_list import TURRET, continuum_list
from fleetdesk.rules.ships.pricing import price

# An item of the first type names one of the second, under this key.
_LINKS = {
    "salvoLauncher": ("magazine", "magazine"),
    "boardingTorpedoLauncher": ("boardingTorpedoMagazine", "magazine"),
    "fighters": ("hangar", "hangar"),
    "gunboats": ("gunboatRack", "rack"),
}
_NOWHERE = Origin(10**9, {})
_Item = tuple[Fitting, Origin, Json]


def as_the_builder_sees(design: Design) -> Design:
    """Tanks and pumps as cargo bays, and with no other fuel fitting or special jump range."""
    fittings = (
        replace(each, type="bay", mass=None, options=continuum_list()["bay"].chosen({"capacity": each.mass or 1}))
        if each.type in AS_CARGO
        else each
        for each in design.fittings
    )
    kept = tuple(each for each in fittings if continuum_list()[each.type].section)
    return replace(design, fittings=kept, jump_range_ly=0 if design.jump_range_ly == 0 else None)


def write_ship(design: Design, name: str, source: str, rules: HouseRules) -> Json:
    """`source` is the hull's own JSON, if it has any. Whatever has not changed since then is left just as it was."""
    ship: Json = json.loads(source or design.source or "{}")
    if not source:
        ship.pop("uuid", None)
    old, origins = read_ship(ship) if ship else (None, {})
    if old and old.with_range(old.jump_range_ly, rules).specification() == design.specification():
        design = old
    else:
        _write_design(ship, design, origins)
    if not (old and re.fullmatch(rf"{re.escape(old.name)}( \d+)?", name)):  # A number that importing added comes off.
        ship["name"] = name
    bill = price(as_the_builder_sees(design), rules)
    return ship | {"points": bill.points, "cpv": bill.cpv}


def _write_design(ship: Json, design: Design, origins: dict[tuple[str, int, int], Origin]) -> None:
    frame = design.frame
    assert frame
    ship |= {
        "class": frame.kind,
        "mass": design.mass,
        "civilian": design.hull == "merchant",
        "flawed": frame.flawed,
        "hull": {
            "points": frame.boxes,
            "rows": frame.rows,
            "stealth": str(frame.stealth),
            "streamlining": design.streamlining,
        },
        "armour": [list(layer) for layer in frame.armour],
    }
    items = [*_drives(design, frame, origins), *_fittings(design, origins)]
    _give_ids(items)
    _link(items)
    sections: dict[str, list[Json]] = {section: [] for section in SECTIONS}
    for fitting, _, item in sorted(items, key=lambda each: each[1].place):
        row = continuum_list().get(fitting.type)
        sections[row.section or "systems" if row else "systems"].append(item)
    ship |= {"extras": ship.get("extras", []), "orientation": ship.get("orientation", "alpha"), **sections}
    ours = {
        "jump_range": design.jump_range_ly,
        "refineries": design.count_of("refinery"),
        "fuel_shuttles": [
            each.mass for each in design.fittings if each.type == "fuel-shuttle" for _ in range(each.count)
        ],
    }
    ship.pop(OURS, None)
    if any(ours.values()):
        ship[OURS] = {key: value for key, value in ours.items() if value}


def _drives(design: Design, frame: Frame, origins: dict[tuple[str, int, int], Origin]) -> Iterator[_Item]:
    fields: dict[str, Json] = {"drive": {"thrust": design.thrust, "advanced": frame.advanced_drive}}
    if design.jump_range_ly != 0:
        fields["ftl"] = {"advanced": frame.advanced_ftl, "transferMass": frame.transfer_mass}
    for kind, own in fields.items():
        origin = origins.get((kind, 0, 1), Origin(-1, {}))
        yield Fitting(0, kind), origin, {"name": kind, **origin.item, **own}


def _fittings(design: Design, origins: dict[tuple[str, int, int], Origin]) -> Iterator[_Item]:
    for fitting in design.fittings:
        for number in range(1, fitting.count + 1):
            origin = origins.get((fitting.type, fitting.key, number), _NOWHERE)
            if fitting.type in AS_CARGO:
                cargo = {"name": "bay", "type": "cargo", "capacity": fitting.mass or 1, OURS: fitting.type}
                yield fitting, origin, origin.item | cargo
            elif continuum_list()[fitting.type].section:
                yield fitting, origin, _item(fitting, origin.item)


def _item(fitting: Fitting, old: Json) -> Json:
    row, turret = continuum_list()[fitting.type], int(dict(fitting.options).get(TURRET, 0))
    if old and fitting_of(fitting.type, old, turret) == replace(fitting, key=0, count=1):
        return dict(old)
    values = row.values(fitting.options)
    values.pop(TURRET, None)
    item: Json = {"name": fitting.type} | {key: value for key, value in old.items() if key not in values}
    if fitting.type in ("fighters", "gunboats"):
        flags = [option for option, value in values.items() if isinstance(value, bool)]
        item["mods"] = [option for option in flags if values.pop(option)]
    if fitting.type == "gunboats":
        kinds = [kind for number in range(1, MOST_BOATS + 1) if (kind := values.pop(f"boat{number}"))]
        boats: list[Json] = old.get("boats", [])
        item["boats"] = [
            (boats[place] if place < len(boats) else {}) | {"type": kind} for place, kind in enumerate(kinds)
        ]
    if fitting.arcs:
        item |= (
            {"arc": fitting.arcs[0]}
            if fitting.type == "mkp"
            else {"leftArc": fitting.arcs[0], "numArcs": len(fitting.arcs)}
        )
    return item | {option: value for option, value in values.items() if value != ""}


def _give_ids(items: list[_Item]) -> None:
    taken = {str(item.get("id")) for _, _, item in items}
    free = (new for number in count(1) if (new := f"fd{number}") not in taken)
    for _, _, item in items:
        if not item.get("id"):
            item["id"] = next(free)


def _link(items: list[_Item]) -> None:
    """Point launchers at magazines, craft at their berths and turrets at their weapons, keeping links that hold."""
    by_type: dict[str, list[Json]] = defaultdict(list)
    for fitting, _, item in items:
        by_type[fitting.type].append(item)
    for kind, (home, key) in _LINKS.items():
        homes = [item["id"] for item in by_type[home]]
        unused = [each for each in homes if all(item.get(key) != each for item in by_type[kind])]
        offered = cycle(homes) if key == "magazine" else iter(unused)
        for item in by_type[kind]:
            if item.get(key) not in homes:
                item.pop(key, None)
                if not (kind == "gunboats" and "ftl" in item.get("mods", ())) and (found := next(offered, None)):
                    item[key] = found
    for number, turret in enumerate(by_type[TURRET], 1):
        turret["weapons"] = [item["id"] for fitting, _, item in items if (TURRET, number) in fitting.options]
