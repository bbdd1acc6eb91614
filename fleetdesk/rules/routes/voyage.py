"""Following a path with real ships, jump by jump. Planned, saved and applied routes are all checked by this."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest

from msgspec import Struct

from fleetdesk.rules.figures import figure
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.routes.route import Orders, Waypoint
from fleetdesk.rules.routes.star_map import StarMap, StarSystem
from fleetdesk.rules.routes.stop import Amounts, Step, Stop
from fleetdesk.rules.routes.traveller import Traveller


class Call(Struct, frozen=True):
    """The group's time in one system."""

    system: StarSystem
    arriving_fp: Amounts
    steps: Sequence[Step]
    leaving_fp: Amounts  # Including any ships that stay.
    going: Sequence[Traveller]
    waypoint: Waypoint | None


class Leg(Struct, frozen=True):
    start: Call
    end: StarSystem
    distance_ly: Fraction
    arriving_fp: Amounts

    @property
    def limiting(self) -> Traveller:
        """The ship that could have gone least further."""

        def margin(ship: Traveller) -> tuple[Fraction, Fraction]:
            spare_ly = min(self.arriving_fp[ship.id] / ship.burn_fp_per_ly, ship.range_ly - self.distance_ly)
            return spare_ly, -ship.burn_fp_per_ly

        return min(self.start.going, key=margin)


class Voyage(Struct, frozen=True):
    ships: Sequence[Traveller]
    legs: Sequence[Leg]
    last_call: Call  # At the destination, or wherever the group is stopped.
    trouble: str = ""  # Why it can go no further.

    @property
    def calls(self) -> list[Call]:
        return [*(leg.start for leg in self.legs), self.last_call]

    @property
    def distance_ly(self) -> Fraction:
        return sum((leg.distance_ly for leg in self.legs), Fraction(0))


def sail(
    star_map: StarMap, ships: Sequence[Traveller], path: Sequence[int], orders: Orders, rules: HouseRules
) -> Voyage:
    systems, waypoints = [star_map.system(system_id) for system_id in path], list(orders.waypoints)
    legs: list[Leg] = []
    going: Sequence[Traveller] = ships
    fuel_fp: Amounts = {ship.id: ship.fuel_fp for ship in ships}
    for here, there in zip_longest(systems, systems[1:]):
        stop = Stop(going, fuel_fp, rules)
        stop.fill_up(here.sources)
        if waypoint := waypoints.pop(0) if waypoints and waypoints[0].system_id == here.id else None:
            stop.detach(waypoint.detach)
        going, trouble = stop.ships, ""
        distance_ly = star_map.distance_ly(here, there or here)
        if there or not legs:
            # A group that is already at its destination must still share out its reserve.
            arrives = len(legs) + 2 >= len(path) and path[-1] == orders.destination_id and not waypoints
            trouble = _prepare(stop, here, there or here, distance_ly, orders.reserve_percent if arrives else 0)
        call = Call(here, fuel_fp, stop.steps, stop.fuel_fp, going, waypoint)
        if trouble or there is None:
            break
        fuel_fp = {ship.id: stop.fuel_fp[ship.id] - ship.burn_fp_per_ly * distance_ly for ship in going}
        legs.append(Leg(call, there, distance_ly, fuel_fp))
    return Voyage(ships, legs, call, trouble)


def _prepare(stop: Stop, here: StarSystem, there: StarSystem, distance_ly: Fraction, reserve_percent: int) -> str:
    """Fuel the group for a jump. Returns why it cannot be made, if it cannot."""
    gap = f"the {figure(distance_ly, 2)} LY from {here.name} to {there.name}"
    if not stop.ships:
        return f"No ship is left to make {gap}."
    if (shortest := min(stop.ships, key=lambda ship: ship.range_ly)).range_ly == 0:
        return f"{shortest.name} has no working FTL drive for {gap}."
    if shortest.range_ly < distance_ly:
        return f"{shortest.name} can jump only {shortest.range_ly} LY, not {gap}."
    needs = {
        ship.id: ship.burn_fp_per_ly * distance_ly + ship.capacity_fp * reserve_percent / 100 for ship in stop.ships
    }
    purpose = gap + (f" and a {reserve_percent}% reserve" if reserve_percent else "")

    def need_of(ship: Traveller) -> str:
        return f"{ship.name} needs {figure(needs[ship.id])} FP for {purpose}"

    for ship in stop.ships:
        if needs[ship.id] > ship.capacity_fp:
            return f"{need_of(ship)}, and holds only {figure(ship.capacity_fp)}."
    stop.supply(needs)
    short = max(stop.ships, key=lambda ship: needs[ship.id] - stop.fuel_fp[ship.id])
    if needs[short.id] <= stop.fuel_fp[short.id]:
        return ""
    others = [ship for ship in stop.ships if ship.pumps and ship is not short]
    lack = "the tankers have no more to give" if others else "no other ship has a pump"
    return f"{need_of(short)}, but has {figure(stop.fuel_fp[short.id])}, and {lack}."
