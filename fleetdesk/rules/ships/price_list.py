"""The fittings that can be bought, read from the edition's price list."""

import re
from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Struct

from fleetdesk.rules.errors import UserError
from fleetdesk.rules.limits import MOST_MASS
from fleetdesk.rules.reference import resource_bytes
from fleetdesk.rules.ships.design import Edition, Options, Value

TURRET = "turret"  # Also the option by which a weapon names its turret, counting from 1.
_PLAIN_WORDS = {
    "ads": "area defence",
    "critRules": "takes critical hits",
    "ecm": "ECM",
    "er": "extended range",
    "ftl": "FTL",
    "isRack": "rack",
    "kGun": "K-gun",
    "mkp": "MKP",
    "multiRole": "multi-role",
    "pointDefense": "point defence",
    "twostage": "two-stage",
}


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


class FittingType(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A row of a price list. The lists themselves explain each column."""

    name: str
    shelf: str
    part: Part
    about: str = ""
    role: Literal["weapon", "screen", "fire-control", "other"] = "other"
    size: Size | None = None
    in_bay: bool = False
    arcs: Literal["none", "any", "one", "fore", "fan"] = "none"
    usual_arcs: tuple[str, ...] = ()
    ranges_inches: tuple[int, ...] = ()
    options: dict[str, tuple[Value, ...] | Value] = {}
    points_for: dict[str, int] = {}
    listed_by: str = ""
    quick: tuple[Value, ...] = ()

    def default(self, option: str) -> Value:
        allowed = self.options[option]
        return allowed[0] if isinstance(allowed, tuple) else allowed

    def values(self, options: Options) -> dict[str, Value]:
        """Every option, with the defaults filled in."""
        return {option: self.default(option) for option in self.options} | dict(options)

    def chosen(self, values: Mapping[str, object]) -> Options:
        """Check some options, and put them in the form that a fitting keeps."""
        checked = {option: self._checked(option, value) for option, value in values.items()}
        return tuple(sorted((option, value) for option, value in checked.items() if value != self.default(option)))

    def option_points(self, options: Options) -> int:
        return sum(
            self.points_for.get(value, 0) if isinstance(value, str) else self.points_for.get(option, 0) * int(value)
            for option, value in self.values(options).items()
        )

    def type_name(self, options: Options) -> str:
        """What a maintenance check counts as one type of weapon."""
        return f"{self.name} {self.values(options)['class']}" if "class" in self.options else self.name

    def name_of(self, options: Options) -> str:
        words: Counter[str] = Counter()
        for option, value in self.values(options).items():
            if value and option != "class" and (value != self.default(option) or option != "level"):
                words[
                    spaced(value)
                    if isinstance(value, str)
                    else spaced(option) + ("" if value is True else f" {value:g}")
                ] += 1
        return ", ".join(
            (self.type_name(options), *(word if count == 1 else f"{count} {word}" for word, count in words.items()))
        )

    def _checked(self, option: str, value: object) -> Value:
        allowed = self.options[option]
        if isinstance(allowed, tuple):
            if (found := next((each for each in allowed if _folded(each) == _folded(value)), None)) is None:
                choices = ", ".join(
                    _folded(each) if isinstance(each, bool) else str(each) for each in allowed if each != ""
                )
                raise UserError(f"{self.name} has no {option} “{value!s:.40}”. Choose from {choices}.")
            return found
        if value == allowed:
            return allowed
        if not re.fullmatch(r"\d{1,5}(\.\d+)?", str(value)) or (number := float(str(value))) > MOST_MASS:
            raise UserError(f"{self.name}’s {option} must be a number from 0 to {MOST_MASS:,}.")
        return int(number) if number.is_integer() else number


class Ft2Type(FittingType, frozen=True, kw_only=True):
    mass: int = 0
    ship_mass_divisor: int = 0
    points: int = 0
    points_per_arc: int = 0
    points_per_mass: tuple[int, int] = (0, 1)
    points_per_ship_mass: int = 0
    merchant: Literal["barred", "armament", "hold"] = "barred"
    capital_only: bool = False


class ContinuumType(FittingType, frozen=True, kw_only=True):
    section: Literal["systems", "weapons", "ordnance", "fighters", "gunboatSquadrons", ""] = "systems"
    cost: dict[str, Any] = {}
    cases: tuple[dict[str, Any], ...] = ()


@cache
def ft2_list() -> Mapping[str, Ft2Type]:
    return msgspec.toml.decode(resource_bytes("ft2-fittings.toml"), type=dict[str, Ft2Type])


@cache
def continuum_list() -> Mapping[str, ContinuumType]:
    rows = msgspec.toml.decode(resource_bytes("continuum-fittings.toml"), type=dict[str, ContinuumType])
    for row in rows.values():
        if row.role == "weapon" and row.section in ("weapons", "ordnance"):
            row.options[TURRET] = 0
    return rows


def price_list(edition: Edition) -> Mapping[str, FittingType]:
    return ft2_list() if edition == "ft2" else continuum_list()


def spaced(word: str) -> str:
    """The web builder's "longRange" as "long range"."""
    return _PLAIN_WORDS.get(word) or re.sub(
        r"(?<=[a-z])([A-Z](?=[a-z])|\d)", lambda capital: f" {capital[0].lower()}", word
    )


def _folded(value: object) -> str:
    return re.sub(r"\.0$|[\s_-]", "", str(value).casefold())
