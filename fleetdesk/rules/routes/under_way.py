"""Moving the groups whose routes have been applied, one jump a week."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from fleetdesk.rules.dice import Scorer
from fleetdesk.rules.dockyard.calendar import Calendar
from fleetdesk.rules.dockyard.news import News, Topic
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import figure
from fleetdesk.rules.routes.route import Route
from fleetdesk.rules.routes.star_map import StarMap
from fleetdesk.rules.routes.traveller import traveller
from fleetdesk.rules.routes.voyage import Voyage, sail
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.ships.bill import PricedDesign

RULE = "Route"


def voyage_of(
    route: Route,
    ships: Sequence[Ship],
    star_map: StarMap,
    designs: Mapping[int, PricedDesign],
    calendar: Calendar,
) -> Voyage:
    """What is left of the route, for these ships as they are. Raises `UserError` if they cannot even set out."""
    here, now = star_map.system(route.path[0]), calendar.now
    for ship in ships:
        if (state := ship.state_at(now)) is not State.ACTIVE:
            raise UserError(f"{ship.name} is not active ({state.label.lower()}).")
        if ship.location and star_map.find(ship.location) != here:
            raise UserError(f"{ship.name} is at {ship.location}, and the route goes on from {here.name}.")
    travellers = [traveller(ship, designs[ship.design_at(now)], calendar.rules) for ship in ships]
    return sail(star_map, travellers, route.path, route.orders, calendar.rules)


class Traffic:
    def __init__(
        self, routes: Iterable[Route], star_map: StarMap, designs: Mapping[int, PricedDesign], scorer: Scorer
    ) -> None:
        self.routes = {route.id: route for route in routes if route.under_way}
        self.arrived: list[int] = []  # Ids of routes.
        self.halts: list[tuple[Route, str]] = []
        self.news: list[News] = []
        self._star_map, self._designs, self._scorer = star_map, designs, scorer

    def jump(self, fleet: dict[int, Ship], calendar: Calendar) -> set[int]:
        """Make this week's jumps, and return the ids of the ships changed. If any group halts, none moves."""
        voyages = {}
        for route in self.routes.values():
            ships = [fleet[ship_id] for ship_id in route.under_way if ship_id in fleet]
            try:
                voyages[route.id] = voyage_of(route, ships, self._star_map, self._designs, calendar)
                trouble = "" if voyages[route.id].legs else voyages[route.id].trouble
            except UserError as error:
                trouble = str(error)
            if trouble:
                self.halts.append((replace(route, under_way=()), trouble))
                for ship in ships:
                    self._scorer.note(ship, RULE, f"Halted. {trouble}")
        if self.halts:
            return set()
        self._scorer.week = calendar.now + 1
        for route_id, voyage in voyages.items():
            self._make_leg(self.routes.pop(route_id), voyage, fleet)
        return {ship.id for voyage in voyages.values() for ship in voyage.ships}

    def _make_leg(self, route: Route, voyage: Voyage, fleet: dict[int, Ship]) -> None:
        leg, arrives = voyage.legs[0], len(route.path) == 2
        for each in voyage.ships:
            ship = fleet[each.id]
            if each.id not in leg.arriving_fp:
                place, fuel_fp = leg.start.system, leg.start.leaving_fp[each.id]
                result = f"Detached at {place.name}"
            else:
                place, fuel_fp = leg.end, (voyage.last_call.leaving_fp if arrives else leg.arriving_fp)[each.id]
                result = f"Jumped {figure(leg.distance_ly, 2)} LY from {leg.start.system.name} to {place.name}"
                ship = ship if arrives else put_back(ship, self._scorer.week)
                self.news.append(News(Topic.ARRIVED if arrives else Topic.JUMPED, ship.id))
            if gain_fp := leg.start.leaving_fp[each.id] - leg.start.arriving_fp[each.id]:
                passed = f"{'Took on' if gain_fp > 0 else 'Gave'} {figure(abs(gain_fp))} FP"
                result = f"{passed} at {leg.start.system.name}. {result}"
            self._scorer.note(ship, RULE, f"{result}, and has {figure(fuel_fp)} FP")
            fleet[each.id] = replace(
                ship, location=place.name, fuel_fp=None if fuel_fp == each.capacity_fp else fuel_fp
            )
        if arrives:
            self.arrived.append(route.id)
        else:
            orders = replace(route.orders, waypoints=route.orders.waypoints[1 if leg.start.waypoint else 0 :])
            self.routes[route.id] = replace(route, orders=orders, path=route.path[1:], under_way=tuple(leg.arriving_fp))


def put_back(ship: Ship, week: int) -> Ship:
    """A ship under way starts nothing in `week`. What was due to start goes back a week, and pushes the rest."""
    moved, free_from = [], week + 1
    for absence in ship.booked():
        if week <= absence.start < free_from:
            moved.append(replace(absence, start=free_from, touched=True))
            free_from = moved[-1].end
    return ship.with_changed(*moved) if moved else ship
