"""Putting a task group before the route planner, and checking its saved routes against the campaign as it is."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from fleetdesk.campaign.game import as_played
from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.planning.route import Chart, RouteRequest
from fleetdesk.planning.route.reach import can_get_back
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import counted
from fleetdesk.rules.limits import MOST_RECIPIENTS
from fleetdesk.rules.routes.route import Orders, Route
from fleetdesk.rules.routes.star_map import StarSystem
from fleetdesk.rules.routes.traveller import Traveller, fresh_traveller, traveller
from fleetdesk.rules.routes.under_way import voyage_of
from fleetdesk.rules.routes.voyage import Voyage
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import week_text


class Muster(NamedTuple):
    start: StarSystem
    ships: tuple[Traveller, ...]  # Those that can go.
    remarks: tuple[str, ...]


def members(snapshot: Snapshot, group_id: int) -> list[Ship]:
    ships = (as_played(snapshot, ship.id) for ship in snapshot.ships.values() if ship.group_id == group_id)
    return [ship for ship in ships if snapshot.week < ship.service_end]


def muster(snapshot: Snapshot, group_id: int, left_behind: tuple[int, ...] = ()) -> Muster:
    """A group is where most of its active ships are. Those with no location count as being with it."""
    name, ships = snapshot.group(group_id).name, members(snapshot, group_id)
    active = [ship for ship in ships if ship.state_at(snapshot.week) is State.ACTIVE and ship.id not in left_behind]
    places = Counter(ship.location.casefold() for ship in active or ships if ship.location)
    if not places:
        raise UserError(f"{name} has no location. Set one for its ships, or right-click a system on the map.")
    place = next(
        ship.location or "" for ship in ships if (ship.location or "").casefold() == max(places, key=places.__getitem__)
    )
    if (start := snapshot.star_map.find(place)) is None:
        raise UserError(f"{name} is at {place}, which is not on the map.")
    going, remarks = [], []
    for ship in ships:
        stored = snapshot.design_of(ship)
        each = traveller(ship, stored, snapshot.rules)
        if reason := _reason_to_stay(snapshot, ship, each, start, left_behind):
            remarks.append(f"{ship.name} stays behind: {reason}.")
            continue
        going.append(each)
        if each.pumps < stored.bill.fuel.pumps:
            remarks.append(f"{ship.name} has {each.pumps} of its {counted(stored.bill.fuel.pumps, 'pump')} working.")
        if each.shuttle_slush_fp < stored.bill.fuel.shuttle_slush_fp:
            remarks.append(f"{ship.name} has a fuel shuttle out.")
        if each.refines < stored.bill.fuel.has_refinery:
            remarks.append(f"{ship.name}’s refinery is out.")
    if len(going) > MOST_RECIPIENTS:
        raise UserError(f"A route can take at most {MOST_RECIPIENTS} ships.")
    return Muster(start, tuple(going), tuple(remarks))


def _reason_to_stay(
    snapshot: Snapshot, ship: Ship, each: Traveller, start: StarSystem, left_behind: tuple[int, ...]
) -> str:
    if (state := ship.state_at(snapshot.week)) is not State.ACTIVE:
        return f"it is not active ({state.label.lower()})"
    if ship.location and snapshot.star_map.find(ship.location) != start:
        return f"it is at {ship.location}"
    if not each.range_ly:
        return "its FTL drive is out" if snapshot.design_of(ship).bill.fuel.range_ly else "it has no FTL drive"
    return "so ordered" if ship.id in left_behind else ""


def route_request(snapshot: Snapshot, mustered: Muster, orders: Orders) -> RouteRequest:
    return RouteRequest(mustered.ships, mustered.start.id, orders, snapshot.rules)


def tanker_designs(snapshot: Snapshot) -> list[Traveller]:
    legal = (stored for stored in snapshot.designs.values() if not stored.bill.problems)
    return [
        fresh_traveller(0, each, snapshot.rules) for each in legal if each.bill.fuel.pumps and each.bill.fuel.range_ly
    ]


def timeline_remarks(snapshot: Snapshot, voyage: Voyage) -> Iterator[str]:
    """What falls due while the ships are under way."""
    for each in voyage.ships:
        ship = snapshot.ships[each.id]
        free_from = snapshot.week + sum(each.id in leg.start.arriving_fp for leg in voyage.legs)
        if ship.service_end < free_from:
            yield f"{ship.name} leaves service in {week_text(ship.service_end)}, which will halt the group."
        elif absence := next((one for one in ship.booked() if snapshot.week < one.start < free_from), None):
            missed = absence.due is not None and free_from > absence.due + snapshot.calendar.free_delay_weeks
            yield (
                f"{ship.name}’s {absence.kind.label.lower()} of {week_text(absence.start)} will be put back"
                f" to {week_text(free_from)}{', and so missed' if missed else ''}."
            )


class Verdict(NamedTuple):
    voyage: Voyage | None
    trouble: str  # Empty if the route holds.
    remarks: tuple[str, ...] = ()


def check_route(snapshot: Snapshot, route: Route, chart: Chart) -> Verdict:
    """A plan is checked for the group as it would muster now, and a route under way for the ships that set out."""
    remarks: tuple[str, ...] = ()
    try:
        if route.under_way:
            ships = [as_played(snapshot, ship_id) for ship_id in route.under_way if ship_id in snapshot.ships]
        else:
            _, going, remarks = muster(snapshot, route.group_id, route.orders.left_behind)
            ships = [as_played(snapshot, each.id) for each in going]
        voyage = voyage_of(route, ships, snapshot.star_map, snapshot.designs, snapshot.calendar)
    except UserError as error:
        return Verdict(None, str(error), remarks)
    return Verdict(
        voyage, voyage.trouble or _breach(voyage, route.orders, chart), (*remarks, *timeline_remarks(snapshot, voyage))
    )


def _breach(voyage: Voyage, orders: Orders, chart: Chart) -> str:
    chosen, end = orders.target_ids, voyage.last_call
    for leg in voyage.legs:
        if leg.end.avoid and leg.end.id not in chosen:
            return f"{leg.end.name} is now marked as a system to avoid."
    arrived = [replace(ship, fuel_fp=end.leaving_fp[ship.id]) for ship in end.going]
    if orders.safe and not can_get_back(chart, arrived, end.system.id, orders.avoid, chosen):
        return f"From {end.system.name} the group could not get back to fuel."
    return ""


def arrivals(snapshot: Snapshot) -> Iterator[tuple[int, tuple[int, str]]]:
    """For each ship under way, its id, and the week and system in which it stops."""
    for route in snapshot.routes.values():
        ends, place = dict.fromkeys(route.under_way, len(route.path) - 1), 0
        for waypoint in route.orders.waypoints:
            place = route.path.index(waypoint.system_id, place)
            ends |= {ship_id: place for ship_id in waypoint.detach if ship_id in ends}
        for ship_id, end in ends.items():
            system = snapshot.star_map.systems.get(route.path[end])
            yield ship_id, (snapshot.week + end, system.name if system else "?")
