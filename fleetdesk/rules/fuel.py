"""What a design holds, burns and can pass on."""

from fractions import Fraction

from msgspec import Struct

from fleetdesk.rules.figures import Reading, counted, figure
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships.design import Design

STORES_SHARE = Fraction(5, 100)
FLAT_BURN_PER_MASS = Fraction(1, 5)


class FuelSystem(Struct, frozen=True):
    standard_fp: Fraction
    extra_fp: int
    capacity_fp: Fraction
    range_ly: int
    burn_fp_per_ly: Fraction
    pumps: int
    transfer_fp_per_turn: int
    shuttle_slush_fp: Fraction
    has_refinery: bool

    @property
    def reach_ly(self) -> Fraction:
        return self.capacity_fp / self.burn_fp_per_ly if self.range_ly else Fraction(0)

    @property
    def full_jumps(self) -> Fraction:
        return self.reach_ly / self.range_ly if self.range_ly else Fraction(0)


def standard_tank_mass(design: Design, rules: HouseRules) -> Fraction:
    return Fraction(design.mass * rules.tank_percent, 100)


def shuttle_slush_fp(mass: int, rules: HouseRules) -> Fraction:
    return Fraction(mass * rules.fp_per_mass, 2)


def fuel_system(design: Design, rules: HouseRules) -> FuelSystem:
    standard_fp = standard_tank_mass(design, rules) * rules.fp_per_mass
    extra_fp = design.mass_of("tank") * rules.fp_per_mass
    range_ly = design.range_ly(rules)
    if not range_ly:
        burn = Fraction(0)
    elif rules.flat_burn:
        burn = FLAT_BURN_PER_MASS * design.mass
    else:
        burn = standard_fp / (range_ly * rules.jumps_per_tank)
    pumps = design.count_of("pump")
    return FuelSystem(
        standard_fp=standard_fp,
        extra_fp=extra_fp,
        capacity_fp=standard_fp + extra_fp,
        range_ly=range_ly,
        burn_fp_per_ly=burn,
        pumps=pumps,
        transfer_fp_per_turn=pumps * rules.pump_fp_per_turn,
        shuttle_slush_fp=shuttle_slush_fp(design.mass_of("fuel-shuttle"), rules),
        has_refinery=design.hull == "warship" or design.count_of("refinery") > 0,
    )


def fuel_readings(fuel: FuelSystem, rules: HouseRules) -> tuple[Reading, ...]:
    standard, capacity, burn = (
        figure(fuel.standard_fp),
        figure(fuel.capacity_fp),
        figure(fuel.burn_fp_per_ly, 2),
    )
    if not fuel.range_ly:
        burn_working = range_working = jumps_working = "This ship has no FTL drive."
    else:
        burn_working = (
            "A flat 0.2 × mass"
            if rules.flat_burn
            else f"{standard} FP standard tank ÷ {counted(rules.jumps_per_tank, 'jump')} of {fuel.range_ly} LY"
        )
        range_working = f"The longest single jump. Full tanks last {figure(fuel.reach_ly)} LY in all."
        jumps_working = f"{capacity} FP ÷ ({burn} FP a LY × {fuel.range_ly} LY)"
    return (
        Reading(
            "Fuel",
            f"{capacity} FP",
            f"{standard} FP in the standard tank ({rules.tank_percent}% of mass × {rules.fp_per_mass})"
            f" + {fuel.extra_fp} FP in extra tanks",
        ),
        Reading("Burn", f"{burn} FP/LY", burn_working),
        Reading("Range", f"{fuel.range_ly} LY", range_working),
        Reading("Jumps", figure(fuel.full_jumps), jumps_working),
        Reading(
            "Transfer",
            f"{fuel.transfer_fp_per_turn} FP/turn",
            f"{counted(fuel.pumps, 'pump')} × {rules.pump_fp_per_turn} FP a turn",
        ),
        Reading(
            "Shuttle slush",
            f"{figure(fuel.shuttle_slush_fp)} FP",
            "Fuel shuttles carry half their mass as slush. "
            + ("This ship can refine it." if fuel.has_refinery else "This ship has no refinery."),
        ),
    )
