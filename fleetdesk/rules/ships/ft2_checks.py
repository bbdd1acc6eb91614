"""The second edition's construction rules, each broken one put in plain words."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil

from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships import fuel_checks
from fleetdesk.rules.ships.bill import Line
from fleetdesk.rules.ships.design import Design, Fitting
from fleetdesk.rules.ships.price_list import ft2_list

LEAST_CAPITAL_MASS = 37
MOST_THRUST = 8
MOST_SCREENS = 3


def problems(design: Design, fitted: Sequence[Line], room: int, rules: HouseRules) -> Iterator[str]:
    """`fitted` is the bill's line for each of the design's fittings."""
    mass_used = sum(line.mass for line in fitted)
    if mass_used > room:
        yield f"Fittings take {mass_used} mass, {mass_used - room} more than the hull has room for."
    if design.thrust > MOST_THRUST:
        yield f"Thrust can be {MOST_THRUST} at most."
    yield from fuel_checks.problems(design, rules)
    if design.hull == "merchant":
        yield from _merchant_problems(design, fitted)
    else:
        if design.tug:
            yield "Only a merchant hull can be a tug."
        if design.count_of("screen") > MOST_SCREENS:
            yield f"A ship can have {MOST_SCREENS} levels of screen at most."
    for fitting in design.fittings:
        yield from _fitting_problems(design, fitting)
    yield from _bay_problems(design)


def advice(design: Design, rules: HouseRules) -> Iterator[str]:
    yield from fuel_checks.advice(design)
    if design.tug and not design.range_ly(rules):
        yield "Without an FTL drive, a tug cannot tow anything through a jump."


def _merchant_problems(design: Design, fitted: Sequence[Line]) -> Iterator[str]:
    rows = [ft2_list()[fitting.type] for fitting in design.fittings]
    if not 2 <= design.mass <= 100:
        yield "A merchant’s mass must be from 2 to 100."
    for row in rows:
        if row.merchant == "barred":
            yield f"{row.name}: a merchant cannot carry this."
    if design.count_of("screen") > 1:
        yield "A merchant can have only one level of screen."
    armament = sum(line.mass for line, row in zip(fitted, rows, strict=True) if row.merchant != "hold")
    allowed = ceil(Fraction(design.mass, 10))
    if armament > allowed:
        yield f"Weapons, screens and fire controls take {armament} mass; this merchant may give them {allowed}."


def _fitting_problems(design: Design, fitting: Fitting) -> Iterator[str]:
    row = ft2_list()[fitting.type]
    if row.capital_only and design.hull == "warship" and design.mass < LEAST_CAPITAL_MASS:
        yield f"{row.name}: only a capital ship, of mass {LEAST_CAPITAL_MASS} or more, can carry this."
    if row.size and (fitting.mass or 0) < row.size.least:
        yield f"{row.name}: the smallest is mass {row.size.least}."
    if row.arcs == "none":
        return
    if not fitting.arcs:
        yield f"{row.name}: it needs an arc to fire through."
    elif row.arcs == "fore" and fitting.arcs != ("F",):
        yield f"{row.name}: it can fire only through the fore arc."
    elif row.arcs == "one" and len(fitting.arcs) > 1:
        yield f"{row.name}: it can fire through only one arc."
    elif "A" in fitting.arcs:
        yield f"{row.name}: no weapon may fire aft."


def _bay_problems(design: Design) -> Iterator[str]:
    craft = [fitting for fitting in design.fittings if ft2_list()[fitting.type].in_bay]
    if not craft:
        return
    carried = sum(fitting.count * (fitting.mass or 0) for fitting in craft)
    space = design.mass_of("hangar-bay")
    if carried > space:
        yield f"Small craft need {carried} mass of hangar bay, and the ship has {space}."
        return
    bays = [fitting for fitting in design.fittings if fitting.type == "hangar-bay"]
    for size in sorted({fitting.mass or 1 for fitting in craft}):
        places = sum(bay.count * ((bay.mass or 0) // size) for bay in bays)
        if sum(fitting.count * ((fitting.mass or 1) // size) for fitting in craft) > places:
            yield "The small craft do not fit the hangar bays: a craft cannot be split between two."
