"""Pricing a design by the second edition with More Thrust."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from msgspec import Struct

from fleetdesk.rules.figures import counted, figure, half_up
from fleetdesk.rules.fuel import STORES_SHARE, fuel_system, standard_tank_mass
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships import ft2_checks
from fleetdesk.rules.ships.bill import Bill, Line
from fleetdesk.rules.ships.design import Design, Fitting
from fleetdesk.rules.ships.price_list import Part, ft2_list

_HULL_POINTS_PER_MASS = {"warship": Fraction(2), "merchant": Fraction(3, 2)}
_STREAMLINING_FACTOR = {"none": Fraction(1), "partial": Fraction(5, 4), "full": Fraction(3, 2)}


class _Class(Struct, frozen=True):
    name: str
    drive_factor: Fraction
    free_fire_controls: int
    hull_rows: int


def price(design: Design, rules: HouseRules) -> Bill:
    ship_class = _class_of(design)
    fitted = [fitting_line(design, fitting) for fitting in design.fittings]
    roomy = design.hull == "warship" and not design.range_ly(rules)
    room = ceil(design.mass * (Fraction(3, 4) if roomy else Fraction(1, 2)))
    mass_used = sum(int(line.mass) for line in fitted)
    lines = (*_hull_lines(design, ship_class, room, rules), *fitted, *_spare_lines(design, room, mass_used))
    return Bill(
        ship_class=ship_class.name,
        lines=lines,
        points=sum(line.points for line in lines),
        room=room,
        mass_used=mass_used,
        hull_rows=_hull_rows(design, ship_class.hull_rows),
        free_fire_controls=ship_class.free_fire_controls,
        fuel=fuel_system(design, rules),
        problems=tuple(dict.fromkeys(ft2_checks.problems(design, fitted, room, rules))),
        advice=tuple(dict.fromkeys(ft2_checks.advice(design, rules))),
    )


def _class_of(design: Design) -> _Class:
    mass = design.mass
    if mass <= 18:
        warship = _Class("Escort", Fraction(1, 4), 1, 2)
    elif mass < ft2_checks.LEAST_CAPITAL_MASS:
        warship = _Class("Cruiser", Fraction(1, 2), 2, 3)
    elif mass <= 100:
        warship = _Class("Capital", Fraction(1), 3, 4)
    else:
        warship = _Class("Supership", Fraction(2), 3 + (mass - 100) // 50, 4 + ceil(Fraction(mass - 100, 50)))
    return warship if design.hull == "warship" else _Class("Merchant", Fraction(1), 1, warship.hull_rows)


def _hull_rows(design: Design, rows: int) -> tuple[int, ...]:
    boxes = ceil(Fraction(design.mass, 2 if design.hull == "warship" else 4))
    each, spare = divmod(boxes, rows)
    lengths = (each + (row >= rows - spare) for row in range(rows))
    return tuple(length for length in lengths if length)


def _hull_lines(design: Design, ship_class: _Class, room: int, rules: HouseRules) -> Iterator[Line]:
    mass = design.mass
    # Room rounds up, so on a small hull the last slices give way to keep the total at the ship's mass.
    outside_room = Fraction(mass - room)
    fuel = min(standard_tank_mass(design, rules), outside_room)
    stores = min(STORES_SHARE * mass, outside_room - fuel)

    per_mass, factor = _HULL_POINTS_PER_MASS[design.hull], _STREAMLINING_FACTOR[design.streamlining]
    streamlined = "" if factor == 1 else f" × {figure(factor, 2)} for streamlining"
    yield Line(
        "Hull structure",
        Part.STRUCTURE,
        outside_room - fuel - stores,
        ceil(mass * per_mass * factor),
        f"Points: mass {mass} × {figure(per_mass)}{streamlined}, rounded up.\n"
        f"Mass: what is left after {room} of room, fuel and stores.",
    )
    yield Line(
        f"Main drive, thrust {design.thrust}",
        Part.DRIVES,
        0,
        ceil(mass * design.thrust * ship_class.drive_factor),
        f"Mass {mass} × thrust {design.thrust} × {ship_class.drive_factor} for this class, rounded up.\n"
        "Drives are part of the structure, and use no room.",
    )
    if range_ly := design.range_ly(rules):
        yield Line(
            f"{'Tug FTL' if design.tug else 'FTL'} drive, {range_ly} LY",
            Part.DRIVES,
            0,
            half_up(Fraction(mass * (3 if design.tug else 1) * range_ly, rules.standard_range_ly)),
            f"Mass {mass}{' × 3 for a tug' if design.tug else ''} × {range_ly} LY"
            f" ÷ the standard {rules.standard_range_ly} LY, to the nearest point.",
        )
    yield Line("Standard fuel", Part.FUEL, fuel, 0, f"{rules.tank_percent}% of the mass. It uses no room.")
    yield Line("Stores", Part.STORES, stores, 0, "5% of the mass. They use no room.")


def fitting_line(design: Design, fitting: Fitting) -> Line:
    row = ft2_list()[fitting.type]
    mass = ceil(Fraction(design.mass, row.ship_mass_divisor)) if row.ship_mass_divisor else fitting.mass or row.mass
    per_mass = Fraction(*row.points_per_mass)
    terms = [
        (row.points, f"{row.points}"),
        (
            row.points_per_arc * len(fitting.arcs),
            f"{row.points_per_arc} × {counted(len(fitting.arcs), 'arc')}",
        ),
        (ceil(per_mass * mass), f"{per_mass} × mass {mass}"),
        (row.points_per_ship_mass * design.mass, f"{row.points_per_ship_mass} × ship’s mass {design.mass}"),
        (extra := row.option_points(fitting.options), f"{extra} for its variant"),
    ]
    points = sum(amount for amount, _ in terms)
    sum_text = " + ".join(text for amount, text in terms if amount) or "0"
    label = row.name_of(fitting.options) + (f", mass {mass}" if row.size else "")
    return Line(
        label if fitting.count == 1 else f"{fitting.count} × {label}",
        row.part,
        0 if row.in_bay else mass * fitting.count,
        points * fitting.count,
        f"Each costs {sum_text} points, and takes {mass} mass{' in a hangar bay' if row.in_bay else ''}.\n{row.about}",
    )


def _spare_lines(design: Design, room: int, mass_used: int) -> Iterator[Line]:
    if room > mass_used:
        label = "Cargo hold" if design.hull == "merchant" else "Unused room"
        yield Line(label, Part.SPARE, room - mass_used, 0, f"{room} of room − {mass_used} used.")
