"""A ship design: what the player chose, with nothing worked out."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.rules.errors import UserError
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.limits import MOST_ARMOUR_LAYERS, MOST_FITTING_LINES, MOST_FITTINGS, MOST_MASS

Edition = Literal["ft2", "continuum"]
Hull = Literal["warship", "merchant"]
Streamlining = Literal["none", "partial", "full"]
Value = bool | int | float | str
Options = tuple[tuple[str, Value], ...]

EDITION_NAMES: dict[Edition, str] = {"ft2": "Second edition", "continuum": "Continuum"}


class Fitting(Struct, frozen=True):
    """One or more like items. The key stays the same through edits and marks, so faults can refer to it."""

    key: int
    type: str
    count: int = 1
    arcs: tuple[str, ...] = ()
    mass: int | None = None  # Of each item, for the types that come in any size.
    options: Options = ()  # Those that differ from their defaults, in order of name.

    @property
    def items(self) -> int:
        """How many things there are to fail: each level of a screen counts."""
        return self.count * (2 if ("level", 2) in self.options else 1)


class Frame(Struct, frozen=True):
    """The choices about hull and drives that only Continuum has."""

    boxes: int
    rows: int = 4
    stealth: int = 0
    armour: tuple[tuple[int, int], ...] = ()  # Plain and regenerating boxes in each layer, innermost first.
    kind: str = ""  # Such as "Heavy Cruiser". It has no effect on the price.
    flawed: bool = False
    advanced_drive: bool = False
    advanced_ftl: bool = False
    transfer_mass: int = 0


class Design(Struct, frozen=True):
    name: str
    mass: int
    thrust: int
    frame: Frame | None = None  # None in the second edition.
    hull: Hull = "warship"
    jump_range_ly: int | None = None  # None follows the campaign's standard range; 0 is no FTL.
    tug: bool = False
    streamlining: Streamlining = "none"
    fittings: tuple[Fitting, ...] = ()
    source: str = ""  # The web builder's JSON that it came from, so that what we do not use can go back.

    @property
    def edition(self) -> Edition:
        return "ft2" if self.frame is None else "continuum"

    def range_ly(self, rules: HouseRules) -> int:
        return rules.standard_range_ly if self.jump_range_ly is None else self.jump_range_ly

    def with_range(self, range_ly: int | None, rules: HouseRules) -> Self:
        return replace(self, jump_range_ly=None if range_ly == rules.standard_range_ly else range_ly)

    def count_of(self, fitting_type: str) -> int:
        return sum(fitting.items for fitting in self.fittings if fitting.type == fitting_type)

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
        """The design without its name, keys or order, for telling whether two are the same ship."""
        counts: Counter[Fitting] = Counter()
        for fitting in self.fittings:
            counts[replace(fitting, key=0, count=1)] += fitting.count
        fittings = sorted((replace(fitting, count=count) for fitting, count in counts.items()), key=repr)
        return replace(self, name="", source="", fittings=tuple(fittings))


def without_empty_outer_layers(armour: Iterable[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    layers = list(armour)
    while layers and not any(layers[-1]):
        layers.pop()
    return tuple(layers)


def check_limits(design: Design) -> None:
    """Refuse what is too large to work with. A design that merely breaks a rule is kept, and marked."""
    if not 1 <= design.mass <= MOST_MASS:
        raise UserError(f"A ship’s mass must be from 1 to {MOST_MASS:,}.")
    if len(design.fittings) > MOST_FITTING_LINES or sum(each.count for each in design.fittings) > MOST_FITTINGS:
        raise UserError(f"A design can have at most {MOST_FITTINGS:,} fittings, on {MOST_FITTING_LINES} lines.")

    if (frame := design.frame) is None:
        return
    if not 1 <= frame.boxes <= MOST_MASS:
        raise UserError(f"A hull can have from 1 to {MOST_MASS:,} boxes.")
    if len(frame.armour) > MOST_ARMOUR_LAYERS or sum(map(sum, frame.armour)) > MOST_MASS:
        raise UserError(f"A design can have at most {MOST_MASS:,} armour boxes, in {MOST_ARMOUR_LAYERS} layers.")
