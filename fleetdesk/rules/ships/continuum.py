"""Pricing a design by the Fleet Book and Continuum rules."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil

from fleetdesk.rules.figures import figure, half_up
from fleetdesk.rules.fuel import STORES_SHARE, fuel_system, standard_tank_mass
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships import continuum_checks
from fleetdesk.rules.ships.bill import Bill, Line
from fleetdesk.rules.ships.continuum_fittings import continuum_line, share_of_mass
from fleetdesk.rules.ships.design import Design, Frame
from fleetdesk.rules.ships.price_list import Part

POINTS_A_BOX = {3: Fraction(3), 4: Fraction(2), 5: Fraction(3, 2), 6: Fraction(1)}  # By the number of rows.
_STREAMLINING_PERCENTS = {"partial": 5, "full": 10}
_NOT_FOR_COMBAT = ("bay", "hangar", "launchTube")
_FLAWED_SHARE = Fraction(4, 5)
# The greatest mass of each, for a design that gives no type of its own.
_CLASSES = {40: "Escort", 90: "Cruiser"}


def price(design: Design, frame: Frame, rules: HouseRules) -> Bill:
    fitted = [continuum_line(design, fitting, rules) for fitting in design.fittings]
    idle_mass = sum(
        line.mass for line, each in zip(fitted, design.fittings, strict=True) if each.type in _NOT_FOR_COMBAT
    )
    lines = [*_hull_lines(design, frame, idle_mass, rules), *_drive_lines(design, frame, rules), *fitted]
    mass_used = sum(line.mass for line in lines)
    if frame.flawed:
        lines.append(_flaw_line(lines))
    if mass_used < design.mass:
        lines.append(
            Line("Unused mass", Part.SPARE, design.mass - mass_used, 0, f"{design.mass} − {figure(mass_used)} used.")
        )
    each, spare = divmod(frame.boxes, frame.rows)
    crew = ceil(Fraction(design.mass, 20 if design.hull == "warship" else 50))
    return Bill(
        ship_class=frame.kind or size_class(design),
        lines=tuple(lines),
        points=sum(line.points for line in lines),
        room=design.mass,
        mass_used=mass_used,
        hull_rows=tuple(length for row in range(frame.rows) if (length := each + (row < spare))),
        free_fire_controls=0,
        fuel=fuel_system(design, rules),
        problems=tuple(dict.fromkeys(continuum_checks.problems(design, frame, fitted, mass_used, crew, rules))),
        advice=tuple(continuum_checks.advice(design)),
        cpv=sum(line.cpv for line in lines),
        armour=frame.armour,
        crew_factors=crew,
        note=(
            f"Of its mass, {figure(standard_tank_mass(design, rules))} is fuel and"
            f" {figure(STORES_SHARE * design.mass)} is stores."
        ),
    )


def usual_boxes(mass: int) -> int:
    """An average hull."""
    return share_of_mass(mass, 30)


def size_class(design: Design) -> str:
    by_mass = next((name for most, name in _CLASSES.items() if design.mass <= most), "Capital")
    return by_mass if design.hull == "warship" else "Merchant"


def _same_cpv(label: str, part: Part, mass: int, points: int, working: str) -> Line:
    return Line(label, part, mass, points, working, points)


def _hull_lines(design: Design, frame: Frame, idle_mass: Fraction | int, rules: HouseRules) -> Iterator[Line]:
    mass, per_box = design.mass, POINTS_A_BOX[frame.rows]
    working = f"Points: the ship’s mass.\nCPV: ({mass} − {figure(idle_mass)} of bays, hangars and launch tubes)² ÷ 100."
    yield Line("Basic hull", Part.STRUCTURE, 0, mass, working, max(half_up(Fraction((mass - idle_mass) ** 2, 100)), 1))
    working = f"{frame.boxes} × {figure(per_box)} for {frame.rows} rows."
    yield _same_cpv(
        f"Hull boxes, {frame.rows} rows", Part.STRUCTURE, frame.boxes, half_up(frame.boxes * per_box), working
    )
    for layer, (plain, regenerating) in enumerate(frame.armour, 1):
        for label, boxes, each in (("Armour", plain, 2 * layer), ("Regenerating armour", regenerating, 2 * layer + 2)):
            if boxes:
                yield _same_cpv(f"{label}, layer {layer}", Part.DEFENCES, boxes, boxes * each, f"{boxes} × {each}.")
    if frame.stealth:
        boxes, each = frame.boxes + sum(map(sum, frame.armour)), 2 * frame.stealth
        yield _same_cpv(
            f"Stealth {frame.stealth}", Part.DEFENCES, 0, boxes * each, f"{boxes} hull and armour boxes × {each}."
        )
    if percent := _STREAMLINING_PERCENTS.get(design.streamlining):
        own = share_of_mass(mass, percent)
        working = f"{percent}% of the mass, at {rules.streamlining_points} points each."
        yield _same_cpv(
            f"Streamlining, {design.streamlining}", Part.STRUCTURE, own, own * rules.streamlining_points, working
        )


def _drive_lines(design: Design, frame: Frame, rules: HouseRules) -> Iterator[Line]:
    if design.thrust:
        mass, each = share_of_mass(design.mass, 5 * design.thrust), 2 + frame.advanced_drive
        label = f"{'Advanced' if frame.advanced_drive else 'Main'} drive, thrust {design.thrust}"
        yield _same_cpv(
            label, Part.DRIVES, mass, mass * each, f"5% × thrust {design.thrust} of the mass, at {each} points each."
        )
    if range_ly := design.range_ly(rules):
        mass, each = share_of_mass(design.mass, 10) + ceil(Fraction(frame.transfer_mass, 5)), 2 + frame.advanced_ftl
        towing = f", and 1 for each 5 of the {frame.transfer_mass} that it tows" if frame.transfer_mass else ""
        yield _same_cpv(
            f"{'Advanced FTL' if frame.advanced_ftl else 'FTL'} drive, {range_ly} LY",
            Part.DRIVES,
            mass,
            half_up(Fraction(mass * each * range_ly, rules.standard_range_ly)),
            f"10% of the mass{towing}, at {each} points each × {range_ly} LY ÷ the standard"
            f" {rules.standard_range_ly} LY.",
        )


def _flaw_line(lines: Sequence[Line]) -> Line:
    points, cpv = (
        ceil(total * _FLAWED_SHARE) - total
        for total in (sum(each.points for each in lines), sum(each.cpv for each in lines))
    )
    return Line("Flawed design", Part.OTHER, 0, points, "It pays 80% of both totals, rounded up.", cpv)
