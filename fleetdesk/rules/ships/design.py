"""A ship design: what the player chose, with nothing worked out."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.rules.errors import UserError
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.limits import MOST_FITTING_LINES, MOST_FITTINGS, MOST_MASS

Edition = Literal["ft2"]
Hull = Literal["warship", "merchant"]
Streamlining = Literal["none", "partial", "full"]

# Left to right as a player reads them, with aft last.
ARCS = ("P", "F", "S", "A")
ARC_NAMES = {"P": "port", "F": "fore", "S": "starboard", "A": "aft"}


class Fitting(Struct, frozen=True):
    """One or more like items. The key stays the same through edits and marks, so faults can refer to it."""

    key: int
    type: str
    count: int = 1
    arcs: tuple[str, ...] = ()
    mass: int | None = None  # Of each item, for the types that come in any size.
    variant: str | None = None


class Design(Struct, frozen=True):
    name: str
    mass: int
    thrust: int
    edition: Edition = "ft2"
    hull: Hull = "warship"
    jump_range_ly: int | None = None  # None follows the campaign's standard range; 0 is no FTL.
    tug: bool = False
    streamlining: Streamlining = "none"
    fittings: tuple[Fitting, ...] = ()

    def range_ly(self, rules: HouseRules) -> int:
        return rules.standard_range_ly if self.jump_range_ly is None else self.jump_range_ly

    def with_range(self, range_ly: int | None, rules: HouseRules) -> Self:
        return replace(self, jump_range_ly=None if range_ly == rules.standard_range_ly else range_ly)

    def count_of(self, fitting_type: str) -> int:
        return sum(fitting.count for fitting in self.fittings if fitting.type == fitting_type)

    def mass_of(self, fitting_type: str) -> int:
        """The total mass of a type that comes in any size."""
        return sum(each.count * (each.mass or 0) for each in self.fittings if each.type == fitting_type)

    def with_fitting(self, fitting: Fitting) -> Self:
        """Put `fitting` in place of the one with its key, or else at the end."""
        if all(old.key != fitting.key for old in self.fittings):
            return replace(self, fittings=(*self.fittings, fitting))
        return replace(self, fittings=tuple(fitting if old.key == fitting.key else old for old in self.fittings))

    def without_fitting(self, key: int) -> Self:
        return replace(self, fittings=tuple(fitting for fitting in self.fittings if fitting.key != key))

    def specification(self) -> Self:
        """The design without its name and keys, for telling whether two are the same ship."""
        return replace(self, name="", fittings=tuple(replace(fitting, key=0) for fitting in self.fittings))


def in_arc_order(arcs: set[str]) -> tuple[str, ...]:
    return tuple(arc for arc in ARCS if arc in arcs)


def check_limits(design: Design) -> None:
    """Refuse what is too large to work with. A design that merely breaks a rule is kept, and marked."""
    if not 1 <= design.mass <= MOST_MASS:
        raise UserError(f"A ship’s mass must be from 1 to {MOST_MASS:,}.")
    if len(design.fittings) > MOST_FITTING_LINES or sum(each.count for each in design.fittings) > MOST_FITTINGS:
        raise UserError(f"A design can have at most {MOST_FITTINGS:,} fittings, on {MOST_FITTING_LINES} lines.")
