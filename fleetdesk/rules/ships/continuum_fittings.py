"""What one line of Continuum fittings weighs and costs."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from math import ceil

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.rules.figures import counted, figure, half_up
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships.arcs import SEXTANTS
from fleetdesk.rules.ships.bill import Line
from fleetdesk.rules.ships.design import Design, Fitting, Options
from fleetdesk.rules.ships.price_list import TURRET, continuum_list

_BROADSIDE_STARTS = ("AP", "FS")
_WING_CPV, _LONG_RANGE_WING_CPV = 30, 12
_ZERO = Fraction(0)


class Cost(Struct, frozen=True, forbid_unknown_fields=True):
    """A row's `cost` with its matching `cases` laid over it. `continuum-fittings.toml` explains each column."""

    mass: Fraction = _ZERO
    percent: Fraction = _ZERO
    per_capacity: Fraction = _ZERO
    by_arcs: str = ""
    most_arcs: int = len(SEXTANTS)
    broadside: Fraction = _ZERO
    points: int = 0
    per_mass: Fraction = _ZERO
    per_ship_mass: Fraction = _ZERO
    problem: str = ""

    def masses_by_width(self) -> Mapping[int, Fraction]:
        return _masses_by_width(self.by_arcs, self.most_arcs)


@cache
def _masses_by_width(by_arcs: str, most_arcs: int) -> Mapping[int, Fraction]:
    if "+" in by_arcs:
        first, each = map(Fraction, by_arcs.split("+"))
        return {width: first + each * (width - 1) for width in range(1, most_arcs + 1)}
    return {int(width): Fraction(mass) for width, mass in (pair.split(":") for pair in by_arcs.split())}


@lru_cache(maxsize=4096)
def name_of(fitting_type: str, options: Options) -> str:
    return continuum_list()[fitting_type].name_of(options)


@lru_cache(maxsize=4096)
def cost_of(fitting_type: str, options: Options) -> Cost:
    row = continuum_list()[fitting_type]
    values, columns = row.values(options), dict(row.cost)
    for case in row.cases:
        if all(
            values[option] in (wanted if isinstance(wanted, list) else [wanted])
            for option, wanted in case["if"].items()
        ):
            columns |= case
    columns.pop("if", None)
    return msgspec.convert(columns, Cost, dec_hook=lambda _, number: Fraction(str(number)))


def is_broadside(fitting: Fitting) -> bool:
    cost = cost_of(fitting.type, fitting.options)
    return bool(cost.broadside) and len(fitting.arcs) == 2 and fitting.arcs[0] in _BROADSIDE_STARTS


def arc_widths(fitting: Fitting) -> list[int]:
    """How many arcs it may have. Two may be allowed only as a broadside."""
    cost = cost_of(fitting.type, fitting.options)
    return sorted({*cost.masses_by_width(), *([2] if cost.broadside else [])})


def share_of_mass(ship_mass: int, percent: Fraction | int) -> int:
    return max(half_up(Fraction(ship_mass * percent, 100)), 1)


def turret_numbers(design: Design, fitting: Fitting) -> range:
    """The numbers by which weapons name the turrets on this line."""
    turrets = [each for each in design.fittings if each.type == TURRET]
    place = next((place for place, each in enumerate(turrets) if each.key == fitting.key), len(turrets))
    first = 1 + sum(each.count for each in turrets[:place])
    return range(first, first + fitting.count)


def continuum_line(design: Design, fitting: Fitting, rules: HouseRules) -> Line:
    row = continuum_list()[fitting.type]
    values, cost = row.values(fitting.options), _cost_aboard(design, fitting)
    label = name_of(fitting.type, fitting.options) + (f", mass {fitting.mass}" if row.size else "")
    label = label if fitting.count == 1 else f"{fitting.count} × {label}"
    if fitting.type == TURRET:
        return _turret_line(design, fitting, label, rules)
    mass, how = _mass_of_one(design, fitting, cost, rules)
    terms = [
        (cost.points + row.option_points(fitting.options), ""),
        (half_up(cost.per_mass * mass), f"{figure(cost.per_mass)} × mass {figure(mass)}"),
        (half_up(cost.per_ship_mass * design.mass), f"{figure(cost.per_ship_mass)} × the ship’s mass"),
    ]
    points = cpv = sum(amount for amount, _ in terms)
    if fitting.type in ("hangar", "launchTube"):
        cpv = int(mass)
    elif row.section == "fighters":
        cpv += _WING_CPV + _LONG_RANGE_WING_CPV * bool(values["longRange"])
    elif row.section == "gunboatSquadrons":
        cpv = 0
    sum_text = " + ".join(text or str(amount) for amount, text in terms if amount) or "0"
    working = f"Each takes {figure(mass)} mass{how}, and costs {sum_text} points.\n{row.about}".strip()
    return Line(
        label, row.part, 0 if row.in_bay else mass * fitting.count, points * fitting.count, working, cpv * fitting.count
    )


def _cost_aboard(design: Design, fitting: Fitting) -> Cost:
    """Two prices depend on what else the ship has."""
    cost = cost_of(fitting.type, fitting.options)
    if fitting.type == "hangar" and design.count_of("launchTube"):
        return replace(cost, mass=cost_of("hangar", (("isRack", True),)).mass)
    if fitting.type == "phaser" and any(
        each.type == "fireControl" and ("advanced", True) in each.options for each in design.fittings
    ):
        return replace(cost, points=0, per_mass=2 * cost.per_mass)
    return cost


def _mass_of_one(design: Design, fitting: Fitting, cost: Cost, rules: HouseRules) -> tuple[Fraction, str]:
    row = continuum_list()[fitting.type]
    values = row.values(fitting.options)
    if cost.by_arcs:
        if is_broadside(fitting):
            return cost.broadside, " as a broadside"
        # A number of arcs that is not allowed pays for the next that is.
        masses = cost.masses_by_width()
        width = min((each for each in masses if each >= len(fitting.arcs)), default=max(masses))
        return masses[width], f" for {counted(width, 'arc')}"
    if cost.percent:
        mass = share_of_mass(design.mass, cost.percent)
        if fitting.type == "screen":
            mass = max(mass, rules.least_screen_mass) * int(values["level"])
        return Fraction(
            mass
        ), f" ({figure(cost.percent)}% of the ship’s{' a level' if fitting.type == 'screen' else ''})"
    if "capacity" in values:
        ratio = cost.per_capacity if values.get("ratio", "") == "" else Fraction(str(values["ratio"]))
        return cost.mass + ceil(Fraction(str(values["capacity"])) * ratio), f" ({ratio} for each of its capacity)"
    return Fraction(fitting.mass or cost.mass), " in a boat bay" if row.in_bay else ""


def _turret_line(design: Design, fitting: Fitting, label: str, rules: HouseRules) -> Line:
    row, divisor = continuum_list()[TURRET], 8 - len(fitting.arcs)
    loads = dict.fromkeys(turret_numbers(design, fitting), _ZERO)
    for weapon in design.fittings:
        if (number := int(dict(weapon.options).get(TURRET, 0))) in loads:
            loads[number] += continuum_line(design, weapon, rules).mass
    mass = sum(ceil(load / divisor) for load in loads.values())
    points = int(cost_of(TURRET, ()).per_mass * mass)
    working = f"{figure(sum(loads.values(), _ZERO))} mass of weapons ÷ {divisor}, rounded up.\n{row.about}"
    return Line(label, row.part, mass, points, working, points)
