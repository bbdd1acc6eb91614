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


class Bill(Struct, frozen=True):
    ship_class: str
    lines: tuple[Line, ...]
    points: int
    room: int
    mass_used: int
    hull_rows: tuple[int, ...]
    free_fire_controls: int
    fuel: FuelSystem
    problems: tuple[str, ...]
    advice: tuple[str, ...]  # Legal, but probably not what the player meant.

    @property
    def room_left(self) -> int:
        return self.room - self.mass_used

    @property
    def hull_boxes(self) -> int:
        return sum(self.hull_rows)


class PricedDesign(Struct, frozen=True):
    design: Design
    bill: Bill

    @property
    def name(self) -> str:
        return self.design.name
