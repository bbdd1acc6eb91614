"""A group's fuel boiled down for the search.

Ships with pumps can share freely, so their fuel is one pool. Giving the others only what the next jump needs
never loses a route, as fuel in the pool can still go to anyone. Amounts are scaled to whole numbers, and ships
that will always be equally full are counted as one.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, lcm
from operator import sub

from fleetdesk.planning.route.chart import HUNDREDTHS_A_LY
from fleetdesk.rules.routes.route import Waypoint
from fleetdesk.rules.routes.stop import Amount, levelled
from fleetdesk.rules.routes.traveller import Traveller, common_sources, has_shuttles, own_sources


class Tanks:
    """The fuel in the ships without pumps. There is one object for each value, which remembers what follows from it."""

    __slots__ = ("after_jump", "fuel", "total")

    def __init__(self, fuel: tuple[Amount, ...]) -> None:
        self.fuel, self.total = fuel, sum(fuel)
        self.after_jump: dict[int, tuple[Amount, Tanks]] = {}


Fuel = tuple[Amount, Tanks]  # The pool, and the rest.


def is_matched(pool: Amount, tanks: Tanks, others: Sequence[Fuel]) -> bool:
    """Whether any of `others` could, by pumping, be made as full in every tank."""
    for other_pool, other in others:
        if other_pool >= pool and other_pool + other.total >= pool + tanks.total:
            if other is tanks:
                return True
            # Half of the summed differences and their sum is the sum of the positive ones.
            lacking = sum(map(abs, map(sub, tanks.fuel, other.fuel))) + tanks.total - other.total
            if 2 * (other_pool - pool) >= lacking:
                return True
    return False


class Convoy:
    """The ships that travel from one waypoint to the next."""

    def __init__(self, tankers: Sequence[Traveller], kinds: Sequence[Sequence[Traveller]], scale: int) -> None:
        ships = [*tankers, *(ship for kind in kinds for ship in kind)]
        shuttles = has_shuttles(ships)
        self.longest_jump = floor(min((ship.longest_jump_ly for ship in ships), default=Fraction(0)) * HUNDREDTHS_A_LY)
        self.common_sources = int(common_sources(ships))
        self._ships = ships
        self._sources = [int(own_sources(kind[0], shuttles=shuttles)) if kind else 0 for kind in kinds]
        pool, self._pool_capacity, self._pool_burn = _sums(tankers, scale)
        sums = [_sums(kind, scale) for kind in kinds]
        self._capacities, self._burns = [each[1] for each in sums], [each[2] for each in sums]
        self._known: dict[tuple[Amount, ...], Tanks] = {}
        self.start: Fuel = pool, self._tanks([each[0] for each in sums])
        self._full: Fuel = self._pool_capacity, self._tanks(self._capacities)
        self._any_source = 0
        for sources in self._sources:
            self._any_source |= sources
        self.fills_alike = len(set(self._sources) - {0}) <= 1
        self.has_rationed = False  # A detached tanker's fuel was too little to fill everyone.

    def jumped(self, tanks: Tanks, distance: int) -> tuple[Amount, Tanks]:
        """What a jump takes from the pool, and leaves in the tanks."""
        left = [fuel - burn * distance for fuel, burn in zip(tanks.fuel, self._burns, strict=True)]
        after = self._tanks([fuel if fuel > 0 else 0 for fuel in left])
        outcome = tanks.after_jump[distance] = (self._pool_burn * distance + after.total - sum(left), after)
        return outcome

    def filled(self, pool: Amount, tanks: Tanks, sources: int) -> Fuel:
        if sources & self.common_sources:
            return self._full
        if sources & self._any_source:
            kinds = zip(tanks.fuel, self._capacities, self._sources, strict=True)
            tanks = self._tanks([capacity if own & sources else fuel for fuel, capacity, own in kinds])
        return pool, tanks

    def arrived(self, pool: Amount, tanks: Tanks, distance: int, reserve_percent: int) -> Fuel | None:
        """After a last jump that must leave every ship its reserve; None if it cannot."""
        reserve = Fraction(reserve_percent, 100)
        if any(
            ship.burn_fp_per_ly * distance / HUNDREDTHS_A_LY > ship.capacity_fp * (1 - reserve) for ship in self._ships
        ):
            return None
        cost, tanks = self.jumped(tanks, distance)
        kept = self._tanks([max(fuel, most * reserve) for fuel, most in zip(tanks.fuel, self._capacities, strict=True)])
        pool -= cost + kept.total - tanks.total
        return (pool, kept) if pool >= self._pool_capacity * reserve else None

    def taken_over(self, pool: Amount, tanks: Tanks) -> Fuel:
        """The last convoy's fuel, once the tankers that stay behind have given what they can."""
        gift = max(pool - self._pool_capacity, 0)
        aboard = [min(pair) for pair in zip(tanks.fuel, self._capacities, strict=True)]
        shared = self._tanks(levelled([*zip(aboard, self._capacities, self._burns, strict=True)], gift))
        self.has_rationed |= gift > 0 and shared is not self._full[1]
        return pool - gift, shared

    def _tanks(self, amounts: Sequence[Amount]) -> Tanks:
        fuel = tuple(amounts)
        return self._known.get(fuel) or self._known.setdefault(fuel, Tanks(fuel))


def convoys(ships: Sequence[Traveller], waypoints: Sequence[Waypoint] = ()) -> list[Convoy]:
    """One to the first waypoint, and one from each."""
    amounts = (
        each for ship in ships for each in (ship.fuel_fp, ship.capacity_fp, ship.burn_fp_per_ly / HUNDREDTHS_A_LY)
    )
    scale = lcm(*(amount.denominator for amount in amounts))
    stays_at = {ship_id: place for place, each in reversed([*enumerate(waypoints)]) for ship_id in each.detach}
    kinds: dict[object, list[Traveller]] = {}
    for ship in ships:
        if not ship.pumps:
            shares = (ship.fuel_fp / ship.capacity_fp, ship.burn_fp_per_ly / ship.capacity_fp)
            kinds.setdefault((shares, ship.refines, ship.skims, stays_at.get(ship.id)), []).append(ship)

    def going(these: Sequence[Traveller], stage: int) -> list[Traveller]:
        return [ship for ship in these if stays_at.get(ship.id, stage) >= stage]

    tankers = [ship for ship in ships if ship.pumps]
    return [
        Convoy(going(tankers, stage), [going(kind, stage) for kind in kinds.values()], scale)
        for stage in range(len(waypoints) + 1)
    ]


def _sums(ships: Sequence[Traveller], scale: int) -> tuple[int, int, int]:
    """Fuel, capacity, and burn for a hundredth of a light year."""
    return (
        int(sum(ship.fuel_fp for ship in ships) * scale),
        int(sum(ship.capacity_fp for ship in ships) * scale),
        int(sum(ship.burn_fp_per_ly for ship in ships) * scale) // HUNDREDTHS_A_LY,
    )
