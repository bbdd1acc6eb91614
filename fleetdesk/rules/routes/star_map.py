"""Star systems, the fuel that they offer, and the distances between them."""

import re
from collections.abc import Mapping
from enum import IntFlag
from fractions import Fraction
from functools import cached_property
from math import isqrt

from msgspec import Struct

from fleetdesk.rules.errors import UserError, suggest
from fleetdesk.rules.figures import half_up
from fleetdesk.rules.limits import MOST_COORDINATE_LY
from fleetdesk.rules.names import tidy

# Coordinates are whole millionths of a light year, so that a distance of exactly 5 never rounds up to 5.1.
GRAINS_A_LY = 10**6
GRAINS_A_STEP = GRAINS_A_LY // 10
LAST_HEX = 99


class Source(IntFlag):
    GAS_GIANT = 1
    OCEAN = 2
    ICE = 4
    DEPOT = 8

    @property
    def label(self) -> str:
        return ", ".join(str(each.name).lower().replace("_", " ") for each in self) or "none"


NO_SOURCE = Source(0)
WILD = Source.GAS_GIANT | Source.OCEAN | Source.ICE


class StarSystem(Struct, frozen=True, gc=False):
    id: int
    name: str
    x: int  # In grains; on a hex map, the column.
    y: int  # In grains; on a hex map, the row.
    z: int = 0
    is_hex: bool = False
    sources: Source = NO_SOURCE
    avoid: bool = False

    @property
    def hex_number(self) -> str:
        return f"{self.x:02}{self.y:02}"


class StarMap(Struct, frozen=True, dict=True):
    systems: Mapping[int, StarSystem]
    hex_hundredths_ly: int = 100

    @property
    def is_hex(self) -> bool:
        return bool(self.systems) and next(iter(self.systems.values())).is_hex

    @cached_property
    def _by_name(self) -> dict[str, StarSystem]:
        return {system.name.casefold(): system for system in self.systems.values()}

    def find(self, name: str | None) -> StarSystem | None:
        return self._by_name.get(tidy(name or "").casefold())

    def named(self, name: str) -> StarSystem:
        if found := self.find(name):
            return found
        names = (system.name for system in self.systems.values())
        raise UserError(f"There is no system called “{name}” on the map." + suggest(name, names))

    def system(self, system_id: int) -> StarSystem:
        if system_id not in self.systems:
            raise UserError("A system on the route is no longer on the map.")
        return self.systems[system_id]

    def distance_ly(self, one: StarSystem, two: StarSystem) -> Fraction:
        if one.is_hex:
            across, down = one.x - two.x, slanted_row(one) - slanted_row(two)
            return Fraction(max(abs(across), abs(down), abs(across + down)) * self.hex_hundredths_ly, 100)
        squared = (one.x - two.x) ** 2 + (one.y - two.y) ** 2 + (one.z - two.z) ** 2
        steps = isqrt(squared - 1) // GRAINS_A_STEP + 1 if squared else 0
        return Fraction(steps * GRAINS_A_STEP, GRAINS_A_LY)


def slanted_row(system: StarSystem) -> int:
    """A hex's row on an axis that slants with the grid. Even columns sit half a hex lower."""
    return system.y - (system.x + 1) // 2


def grains(coordinate_ly: Fraction) -> int:
    if abs(coordinate_ly) > MOST_COORDINATE_LY:
        raise UserError(f"A coordinate can be at most {MOST_COORDINATE_LY:,} LY either way.")
    return half_up(coordinate_ly * GRAINS_A_LY)


def parse_hex(text: str) -> tuple[int, int]:
    """XXYY. A spreadsheet drops leading zeros, so 101 is 0101."""
    if not re.fullmatch(r"\d{1,4}", text.strip()):
        raise UserError(f"“{text}” is not a hex number. Write its column and row, like 0412.")
    return divmod(int(text), LAST_HEX + 1)


def parse_hex_scale(scale_ly: Fraction) -> int:
    if not 0 < scale_ly <= 100 or (scale_ly * 100).denominator != 1:
        raise UserError("A hex must be from 0.01 to 100 LY across, in whole hundredths.")
    return int(scale_ly * 100)
