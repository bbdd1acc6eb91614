"""A design worked out: every line of mass and cost, and the rules that it breaks."""

from fractions import Fraction

from msgspec import Struct

from fleetdesk.rules.fuel import FuelSystem
from fleetdesk.rules.ships.design import Design
from fleetdesk.rules.ships.price_list import Part


class Line(Struct, frozen=True):
    label: str
    part: Part
    mass: Fraction | int
    points: int
    working: str
    cpv: int = 0


class Bill(Struct, frozen=True):
    ship_class: str
    lines: tuple[Line, ...]
    points: int
    room: int
    mass_used: Fraction | int
    hull_rows: tuple[int, ...]
    free_fire_controls: int
    fuel: FuelSystem
    problems: tuple[str, ...]
    advice: tuple[str, ...]  # Legal, but probably not what the player meant.
    cpv: int | None = None  # Combat points. These last are Continuum's alone.
    armour: tuple[tuple[int, int], ...] = ()
    crew_factors: int = 0
    note: str = ""

    @property
    def room_left(self) -> Fraction | int:
        return self.room - self.mass_used

    @property
    def hull_boxes(self) -> int:
        return sum(self.hull_rows)

    @property
    def armour_boxes(self) -> int:
        return sum(map(sum, self.armour))

    @property
    def crew_stars(self) -> set[int]:
        """The hull boxes that have one, counting from 1."""
        if not self.crew_factors:
            return set()
        step = -(-self.hull_boxes // self.crew_factors)
        return {*range(step, self.hull_boxes, step), self.hull_boxes}


class PricedDesign(Struct, frozen=True):
    design: Design
    bill: Bill

    @property
    def name(self) -> str:
        return self.design.name
