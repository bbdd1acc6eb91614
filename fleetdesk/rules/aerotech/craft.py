"""Designing a small craft: its tonnage, its price in C-bills and its Battle Value."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor, isqrt
from typing import Literal, NamedTuple

from msgspec import Struct

from fleetdesk.rules.figures import counted, figure, half_up

Shape = Literal["aerodyne", "spheroid"]

LEAST_TONS, MOST_TONS = 100, 200
LEAST_CREW = 3
POINTS_A_TON_OF_FUEL = 80
_STRUCTURE_DIVISORS = {"aerodyne": 200, "spheroid": 500}
_ARMOUR_TONS_AN_SI = {"aerodyne": Fraction("4.5"), "spheroid": Fraction("3.6")}


class Craft(Struct, frozen=True, tag="craft"):
    id: int
    name: str
    tons: int = 200
    shape: Shape = "aerodyne"
    safe_thrust: int = 4
    integrity: int = 6
    fuel_tons: Fraction = Fraction(60)
    armour_tons: Fraction = Fraction(10)
    extra_heat_sinks: int = 0
    officers: int = 1
    crew: int = 2
    steerage: int = 0
    refuels: bool = True
    cargo_tons: Fraction = Fraction(0)
    other_tons: Fraction = Fraction(0)
    other_c_bills: int = 0


class CraftLine(NamedTuple):
    label: str
    tons: Fraction | int
    c_bills: Fraction | int
    working: str


class CraftBill(NamedTuple):
    lines: list[CraftLine]
    tons_left: Fraction | int
    c_bills: int
    armour_points: int
    battle_value: int
    problems: list[str]


def price_craft(craft: Craft) -> CraftBill:
    lines = list(_lines(craft))
    tons_left = craft.tons - sum(line.tons for line in lines)
    points = floor(16 * craft.armour_tons) + 4 * craft.integrity
    c_bills = half_up(sum(line.c_bills for line in lines) * price_factor(craft))
    battle_value = half_up(Fraction(5, 2) * points + 2 * craft.integrity)
    return CraftBill(lines, tons_left, c_bills, points, battle_value, list(_problems(craft, tons_left)))


def price_factor(craft: Craft) -> Fraction:
    return 1 + Fraction(craft.tons, 50)


def _half_tons(tons: Fraction) -> Fraction:
    return Fraction(ceil(2 * tons), 2)


def _lines(craft: Craft) -> Iterator[CraftLine]:
    tons, thrust, integrity = craft.tons, craft.safe_thrust, craft.integrity
    engine = _half_tons(tons * thrust * Fraction("0.065"))
    yield CraftLine(
        "Engine",
        engine,
        1000 * engine + 5 * thrust * tons,
        f"{tons} × {thrust} × 0.065 tons, at 1,000 a ton + 5 × {thrust} × {tons}",
    )
    divisor = _STRUCTURE_DIVISORS[craft.shape]
    yield CraftLine(
        "Structure",
        _half_tons(Fraction(integrity * tons, divisor)),
        100_000 * integrity,
        f"{integrity} × {tons} ÷ {divisor} tons, at 100,000 a point of SI",
    )
    yield CraftLine(
        "Controls",
        _half_tons(tons * Fraction("0.0075")),
        605_000 + 20 * tons,
        f"{tons} × 0.0075 tons, at 605,000 + 20 × {tons}",
    )
    fuel = _half_tons(craft.fuel_tons * Fraction("1.02"))
    yield CraftLine("Fuel with pumps", fuel, 200 * fuel, f"{figure(craft.fuel_tons)} × 1.02 tons, at 200 a ton")
    armour = _half_tons(craft.armour_tons)
    yield CraftLine("Armour", armour, 10_000 * armour, f"16 points a ton and 4 × {integrity} free, at 10,000 a ton")
    free = floor(engine / 60) if craft.shape == "aerodyne" else isqrt(floor(engine * Fraction("1.6")))
    sinks = free + craft.extra_heat_sinks
    yield CraftLine(
        counted(sinks, "heat sink"), craft.extra_heat_sinks, 2000 * sinks, f"{free} weigh nothing; all cost 2,000"
    )
    people, quarters = (
        craft.officers + craft.crew + craft.steerage,
        10 * craft.officers + 7 * craft.crew + 5 * craft.steerage,
    )
    yield CraftLine(
        f"Quarters for {people}",
        quarters,
        5000 * people,
        "10 tons for an officer, 7 for crew and 5 for steerage, at 5,000 each",
    )
    optional = (
        CraftLine("Refuelling equipment", 5 * craft.refuels, 50_000 * craft.refuels, "It adds no Battle Value."),
        CraftLine("Cargo", _half_tons(craft.cargo_tons), 0, "As typed"),
        CraftLine("Other equipment", _half_tons(craft.other_tons), craft.other_c_bills, "As typed"),
    )
    yield from (line for line in optional if line.tons or line.c_bills)


def _problems(craft: Craft, tons_left: Fraction | int) -> Iterator[str]:
    if tons_left < 0:
        yield f"It is {figure(-tons_left)} tons overweight."
    if craft.tons % 5 or not LEAST_TONS <= craft.tons <= MOST_TONS:
        yield f"Tonnage must be from {LEAST_TONS} to {MOST_TONS}, in fives."
    least = ceil(Fraction(3 * craft.safe_thrust, 2))
    if not least <= craft.integrity <= 30 * least:
        yield f"At this thrust, structural integrity must be from {least} to {30 * least}."
    if craft.armour_tons > (most := craft.integrity * _ARMOUR_TONS_AN_SI[craft.shape]):
        yield f"This structure can carry {figure(most)} tons of armour."
    if craft.officers + craft.crew + craft.steerage < LEAST_CREW:
        yield f"It needs quarters for a crew of at least {LEAST_CREW}."
