"""The fittings that can be bought, read from the edition's price list."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.rules.reference import resource_bytes
from fleetdesk.rules.ships.design import Design, Edition, Fitting


class Part(StrEnum):
    """The slices of a mass and cost breakdown, in the order shown."""

    STRUCTURE = "Structure"
    DRIVES = "Drives"
    FUEL = "Fuel"
    STORES = "Stores"
    WEAPONS = "Weapons"
    DEFENCES = "Defences"
    CRAFT = "Craft"
    TANKS = "Tanks"
    PUMPS = "Pumps"
    OTHER = "Other"
    SPARE = "Spare"


class Size(Struct, frozen=True):
    least: int
    usual: int


class FittingType(Struct, frozen=True, forbid_unknown_fields=True):
    """A row of the price list. `ft2-fittings.toml` explains each column."""

    name: str
    shelf: str
    part: Part
    about: str
    mass: int = 0
    size: Size | None = None
    ship_mass_divisor: int = 0
    points: int = 0
    points_per_arc: int = 0
    points_per_mass: tuple[int, int] = (0, 1)
    points_per_ship_mass: int = 0
    variants: dict[str, int] = {}
    arcs: Literal["none", "any", "one", "fore"] = "none"
    usual_arcs: tuple[str, ...] = ()
    ranges_inches: tuple[int, ...] = ()
    role: Literal["weapon", "screen", "fire-control", "other"] = "other"
    merchant: Literal["barred", "armament", "hold"] = "barred"
    capital_only: bool = False
    in_bay: bool = False

    def name_of(self, variant: str | None) -> str:
        return f"{self.name}, {variant}" if variant else self.name


@cache
def price_list(edition: Edition) -> Mapping[str, FittingType]:
    return msgspec.toml.decode(resource_bytes(f"{edition}-fittings.toml"), type=dict[str, FittingType])


def usual_fitting(design: Design, fitting_type: str, variant: str | None = None) -> Fitting:
    """One item with its usual arcs and size, under a key that the design does not use."""
    row = price_list(design.edition)[fitting_type]
    key = max((fitting.key for fitting in design.fittings), default=0) + 1
    return Fitting(key, fitting_type, 1, row.usual_arcs, row.size.usual if row.size else None, variant)


def add_fitting(design: Design, fitting_type: str, variant: str | None = None) -> tuple[Design, int]:
    """Add one item, to a line of its like if there is one. Returns the design and that line's key."""
    added = usual_fitting(design, fitting_type, variant)
    # A second weapon gets its own line, as it is usually added to be given other arcs.
    if price_list(design.edition)[fitting_type].arcs in ("none", "fore"):
        for old in design.fittings:
            if replace(old, key=added.key, count=1) == added:
                added = replace(old, count=old.count + 1)
                break
    return design.with_fitting(added), added.key
