"""A ship as a route sees it: what it holds and burns, and which of its fuel fittings work."""

from collections.abc import Collection
from fractions import Fraction

from msgspec import Struct

from fleetdesk.rules.fuel import shuttle_slush_fp
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.routes.star_map import NO_SOURCE, WILD, Source
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.ships.bill import PricedDesign
from fleetdesk.rules.ships.condition import FTL, Fault, thrust_left, working_count, working_systems

_THRUST_TO_LAND = {"full": 4, "partial": 6}


class Traveller(Struct, frozen=True):
    id: int
    name: str
    fuel_fp: Fraction
    capacity_fp: Fraction
    burn_fp_per_ly: Fraction
    range_ly: int  # 0 without a working FTL drive.
    pumps: int = 0
    refines: bool = False
    skims: Source = NO_SOURCE  # Where it can take on slush without a shuttle.
    shuttle_slush_fp: Fraction = Fraction(0)

    @property
    def longest_jump_ly(self) -> Fraction:
        return min(Fraction(self.range_ly), self.capacity_fp / self.burn_fp_per_ly) if self.range_ly else Fraction(0)


def traveller(ship: Ship, priced: PricedDesign, rules: HouseRules) -> Traveller:
    capacity_fp = priced.bill.fuel.capacity_fp
    fuel_fp = capacity_fp if ship.fuel_fp is None else min(ship.fuel_fp, capacity_fp)
    return _traveller(ship.id, ship.name, fuel_fp, priced, ship.faults, rules)


def fresh_traveller(ship_id: int, priced: PricedDesign, rules: HouseRules) -> Traveller:
    """A sound ship of this design, with full tanks."""
    return _traveller(ship_id, priced.name, priced.bill.fuel.capacity_fp, priced, (), rules)


def _traveller(
    ship_id: int, name: str, fuel_fp: Fraction, priced: PricedDesign, faults: tuple[Fault, ...], rules: HouseRules
) -> Traveller:
    design, fuel, slush_fp = priced.design, priced.bill.fuel, priced.bill.fuel.shuttle_slush_fp
    if faults and slush_fp:
        shuttles = (each.fitting for each in working_systems(priced, faults) if each.type == "fuel-shuttle")
        slush_fp = shuttle_slush_fp(sum(each.mass or 0 for each in shuttles if each), rules)
    skims = NO_SOURCE
    if design.streamlining != "none":
        skims = WILD if thrust_left(design, faults) >= _THRUST_TO_LAND[design.streamlining] else Source.GAS_GIANT
    return Traveller(
        id=ship_id,
        name=name,
        fuel_fp=fuel_fp,
        capacity_fp=fuel.capacity_fp,
        burn_fp_per_ly=fuel.burn_fp_per_ly,
        range_ly=0 if any(fault.system == FTL for fault in faults) else fuel.range_ly,
        pumps=working_count(design, faults, "pump"),
        refines=design.hull == "warship" or working_count(design, faults, "refinery") > 0,
        skims=skims,
        shuttle_slush_fp=slush_fp,
    )


def own_sources(ship: Traveller, *, shuttles: bool) -> Source:
    """Where it fills itself. `shuttles` is whether its group has any."""
    return Source.DEPOT | ((WILD if shuttles else ship.skims) if ship.refines else NO_SOURCE)


def common_sources(ships: Collection[Traveller]) -> Source:
    """Where every one of them fills: each by itself, or all from a tanker that can."""
    shuttles = has_shuttles(ships)
    everyone, tankers = Source.DEPOT | WILD, NO_SOURCE
    for ship in ships:
        everyone &= own_sources(ship, shuttles=shuttles)
        tankers |= own_sources(ship, shuttles=shuttles) if ship.pumps else NO_SOURCE
    return everyone | tankers


def has_shuttles(ships: Collection[Traveller]) -> bool:
    return any(ship.shuttle_slush_fp for ship in ships)
