"""Pricing a design and adding to it, whichever its edition."""

from msgspec.structs import replace

from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships import continuum, ft2
from fleetdesk.rules.ships.arcs import fan_about, middle_of
from fleetdesk.rules.ships.bill import Bill, Line
from fleetdesk.rules.ships.continuum_fittings import arc_widths, continuum_line, turret_numbers
from fleetdesk.rules.ships.design import Design, Fitting, Options
from fleetdesk.rules.ships.price_list import TURRET, price_list

_USUAL_FAN_WIDTH = 3


def price(design: Design, rules: HouseRules) -> Bill:
    return ft2.price(design, rules) if design.frame is None else continuum.price(design, design.frame, rules)


def fitting_line(design: Design, fitting: Fitting, rules: HouseRules) -> Line:
    return ft2.fitting_line(design, fitting) if design.frame is None else continuum_line(design, fitting, rules)


def usual_fitting(design: Design, fitting_type: str, options: Options = ()) -> Fitting:
    """One item with its usual arcs and size, under a key that the design does not use."""
    row = price_list(design.edition)[fitting_type]
    key = max((fitting.key for fitting in design.fittings), default=0) + 1
    arcs = fan_about("F", _USUAL_FAN_WIDTH) if row.arcs == "fan" else row.usual_arcs
    return with_options(design, Fitting(key, fitting_type, 1, arcs, row.size.usual if row.size else None), options)


def with_options(design: Design, fitting: Fitting, options: Options) -> Fitting:
    """Its fan of arcs, if it has one, takes the nearest width that these options allow."""
    fitting = replace(fitting, options=options)
    if price_list(design.edition)[fitting.type].arcs == "fan" and len(fitting.arcs) not in (
        widths := arc_widths(fitting)
    ):
        width = min(widths, key=lambda each: abs(each - len(fitting.arcs)))
        return replace(fitting, arcs=fan_about(middle_of(fitting.arcs), width))
    return fitting


def add_fitting(design: Design, fitting_type: str, options: Options = ()) -> tuple[Design, int]:
    """Add one item, to a line of its like if there is one. Returns the design and that line's key."""
    added = usual_fitting(design, fitting_type, options)
    # A second weapon gets its own line, as it is usually added to be given other arcs.
    if price_list(design.edition)[fitting_type].arcs in ("none", "fore") and fitting_type != TURRET:
        for old in design.fittings:
            if replace(old, key=added.key, count=1) == added:
                added = replace(old, count=old.count + 1)
                break
    return design.with_fitting(added), added.key


def change_fitting(design: Design, fitting: Fitting) -> Design:
    return _with_turrets_followed(design, design.with_fitting(fitting))


def remove_fitting(design: Design, key: int) -> Design:
    return _with_turrets_followed(design, design.without_fitting(key))


def _with_turrets_followed(before: Design, after: Design) -> Design:
    """Weapons name a turret by its number. They stay in it when the numbers shift, and come out when it goes."""
    if before.count_of(TURRET) == after.count_of(TURRET):
        return after
    lines = {each.key: turret_numbers(after, each) for each in after.fittings if each.type == TURRET}
    numbers = {
        old: new
        for each in before.fittings
        if each.key in lines
        for old, new in zip(turret_numbers(before, each), lines[each.key], strict=False)
    }
    for weapon in after.fittings:
        if old := (options := dict(weapon.options)).get(TURRET):
            moved = price_list(after.edition)[weapon.type].chosen(options | {TURRET: numbers.get(int(old), 0)})
            after = after.with_fitting(replace(weapon, options=moved))
    return after
