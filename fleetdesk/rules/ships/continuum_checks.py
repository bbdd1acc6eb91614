"""Continuum's construction rules, each broken one put in plain words."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil

from fleetdesk.rules.figures import counted, figure
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships import fuel_checks
from fleetdesk.rules.ships.bill import Line
from fleetdesk.rules.ships.continuum_fittings import arc_widths, cost_of, is_broadside, name_of
from fleetdesk.rules.ships.design import Design, Fitting, Frame
from fleetdesk.rules.ships.price_list import TURRET, continuum_list

LEAST_MASS, MOST_MASS = 5, 300
LEAST_FLAWED_MASS = 60
MOST_SCREEN_LEVELS = 2
_SPINAL_MASS_AN_ALLOWANCE = 16


def problems(
    design: Design, frame: Frame, fitted: Sequence[Line], mass_used: Fraction | int, crew: int, rules: HouseRules
) -> Iterator[str]:
    """`fitted` is the bill's line for each of the design's fittings."""
    mass = design.mass
    if mass_used > mass:
        yield f"Its parts take {figure(mass_used)} mass, {figure(mass_used - mass)} more than the ship has."
    if not LEAST_MASS <= mass <= MOST_MASS:
        yield f"A ship’s mass must be from {LEAST_MASS} to {MOST_MASS}."
    if frame.boxes * 10 < mass:
        yield f"It needs at least {counted(ceil(mass / 10), 'hull box', 'hull boxes')}: a tenth of its mass."
    if frame.flawed and mass < LEAST_FLAWED_MASS:
        yield f"Only a ship of mass {LEAST_FLAWED_MASS} or more can be a flawed design."
    if frame.transfer_mass % 5:
        yield "The mass that an FTL drive tows must be a multiple of 5."
    yield from fuel_checks.problems(design, rules)
    allowance = ceil(mass / 50)
    spinal = sum(
        line.mass for line, each in zip(fitted, design.fittings, strict=True) if each.type.startswith("spinal")
    )
    if spinal > (most := allowance * _SPINAL_MASS_AN_ALLOWANCE):
        yield f"Spinal mounts take {spinal} mass, and a ship of this size may have {most}."
    for fitting_type in (TURRET, "pbl"):
        if design.count_of(fitting_type) > allowance:
            yield (
                f"{continuum_list()[fitting_type].name}: a ship of this size may have {allowance},"
                " one for each 50 of mass."
            )
    berths = crew + _capacity(design, "troop", "passenger")
    if (parties := design.count_of("marines") + design.count_of("damageControl")) > berths:
        yield f"It has {parties} marine and damage-control parties, and crew and berths for {figure(berths)}."
    yield from _craft_problems(design)
    for fitting in design.fittings:
        yield from _fitting_problems(design, fitting)


def advice(design: Design) -> Iterator[str]:
    yield from fuel_checks.advice(design)
    for launcher, magazine in (("salvoLauncher", "magazine"), ("boardingTorpedoLauncher", "boardingTorpedoMagazine")):
        if design.count_of(launcher) and not design.count_of(magazine):
            yield f"{continuum_list()[launcher].name}: it has no magazine to fire from."


def _capacity(design: Design, *kinds: str) -> Fraction:
    bays = (
        (each.count, continuum_list()["bay"].values(each.options)) for each in design.fittings if each.type == "bay"
    )
    return sum((count * Fraction(str(bay["capacity"])) for count, bay in bays if bay["type"] in kinds), Fraction(0))


def _craft_problems(design: Design) -> Iterator[str]:
    if (wings := design.count_of("fighters")) > (hangars := design.count_of("hangar")):
        yield f"It has {counted(wings, 'fighter wing')}, and {counted(hangars, 'hangar')}."
    racked = sum(
        each.count for each in design.fittings if each.type == "gunboats" and ("ftl", True) not in each.options
    )
    if racked > (racks := design.count_of("gunboatRack")):
        yield f"It has {counted(racked, 'gunboat squadron')} without FTL, and {counted(racks, 'gunboat rack')}."
    if (shuttles := design.mass_of("fuel-shuttle")) > (room := _capacity(design, "boat")):
        yield f"Fuel shuttles need {shuttles} capacity of boat bay, and the ship has {figure(room)}."


def _fitting_problems(design: Design, fitting: Fitting) -> Iterator[str]:
    row, cost = continuum_list()[fitting.type], cost_of(fitting.type, fitting.options)
    name = name_of(fitting.type, fitting.options)
    if cost.problem:
        yield f"{name}: {cost.problem}"
    if row.arcs == "fan" and len(fitting.arcs) not in cost.masses_by_width() and not is_broadside(fitting):
        widths = " or ".join(
            f"{each} as a broadside" if each == 2 and cost.broadside else str(each) for each in arc_widths(fitting)
        )
        yield f"{name}: its arcs must number {widths}."
    if int(dict(fitting.options).get(TURRET, 0)) > design.count_of(TURRET):
        yield f"{name}: the ship has no such turret."
