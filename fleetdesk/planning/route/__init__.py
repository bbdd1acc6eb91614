"""Routes across the star map."""

from itertools import pairwise

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.planning.progress import Progress
from fleetdesk.planning.route.chart import Chart
from fleetdesk.planning.route.search import OutOfTime, RouteRequest, Search
from fleetdesk.rules.errors import IllegalPlan, UserError
from fleetdesk.rules.figures import counted, figure
from fleetdesk.rules.routes.traveller import Traveller
from fleetdesk.rules.routes.voyage import Voyage, sail

__all__ = ["Chart", "NoRoute", "RoutePlan", "RouteRequest", "plan_route"]

ROUTE_SECONDS = 60


class RoutePlan(Struct, frozen=True):
    request: RouteRequest
    path: tuple[int, ...]
    voyage: Voyage
    proven: bool

    @property
    def length(self) -> str:
        return f"{counted(len(self.voyage.legs), 'jump')}, {figure(self.voyage.distance_ly, 2)} LY"

    @property
    def summary(self) -> str:
        return f"{self.length}. {'Proven best' if self.proven else 'The best found, not proven best'}."


class NoRoute(Struct, frozen=True):
    request: RouteRequest
    explanation: str
    certain: bool = True
    gap: tuple[int, ...] = ()  # Ids of the systems on either side of it.
    too_short_legged: tuple[Traveller, ...] = ()  # Ships that could not jump the gap on full tanks.


def plan_route(chart: Chart, request: RouteRequest, progress: Progress, *, explain: bool = True) -> RoutePlan | NoRoute:
    if not request.ships:
        return NoRoute(request, "None of the group’s ships can go.")
    _check(chart, request)
    path, proven = None, False
    try:
        search = Search(chart, request, progress)
        if (stage := search.stage_out_of_range()) is not None:
            return _out_of_range(chart, request, search, stage, progress) if explain else NoRoute(request, "")
        if (path := search.run(greedy=True)) is None:
            return _out_of_fuel(chart, request, search)
        path, proven = search.run(greedy=False), not search.has_guessed
    except OutOfTime:
        if path is None:
            return NoRoute(request, "No route was found in the time, though one may exist.", certain=False)
    assert path is not None
    voyage = sail(chart.star_map, request.ships, path, request.orders, request.rules)
    if voyage.trouble:
        raise IllegalPlan(f"a leg that cannot be made: {voyage.trouble}")
    return RoutePlan(request, tuple(path), voyage, proven)


def _check(chart: Chart, request: RouteRequest) -> None:
    orders = request.orders
    targets = [chart.star_map.system(each) for each in orders.target_ids]
    for one, two in pairwise(targets):
        if one == two:
            raise UserError(f"{one.name} comes twice running among the waypoints and the destination.")
    if {ship.id for ship in request.ships} <= {ship_id for each in orders.waypoints for ship_id in each.detach}:
        raise UserError("No ship is left to reach the destination.")


def _out_of_fuel(chart: Chart, request: RouteRequest, search: Search) -> NoRoute:
    attempt, certain = search.nearest_attempt(), not search.has_guessed
    voyage = sail(chart.star_map, request.ships, attempt, request.orders, request.rules)
    place = voyage.last_call.system
    if voyage.trouble:
        gap = tuple(attempt[len(voyage.legs) : len(voyage.legs) + 2])
        reached = attempt[-1] == request.orders.destination_id and request.orders.reserve_percent
        return NoRoute(
            request, ("" if reached else f"The nearest it can get is {place.name}. ") + voyage.trouble, certain, gap
        )
    # It can arrive, so what it cannot do is leave. The nearest fuel for all shows why.
    going, fuel_fp = voyage.last_call.going, voyage.last_call.leaving_fp
    roamer, distances = search.roamers[-1], chart.distances(search.targets[-1])
    havens = [
        number
        for number in np.argsort(distances).tolist()
        if roamer.fills_everyone(number) and number not in search.blocked
    ]
    text = f"It can reach {place.name}, but could not get back to fuel."
    if not havens:
        return NoRoute(request, f"{text} Nowhere on the map can all of it refuel.", certain)
    haven, driest = chart.systems[havens[0]], min(going, key=lambda ship: fuel_fp[ship.id] / ship.burn_fp_per_ly)
    return NoRoute(
        request,
        f"{text} The nearest for all of it is at {haven.name}, {figure(chart.star_map.distance_ly(place, haven), 2)} LY"
        f" away, and {driest.name} would have enough for {figure(fuel_fp[driest.id] / driest.burn_fp_per_ly)} LY.",
        certain,
        (place.id, haven.id),
    )


def _out_of_range(chart: Chart, request: RouteRequest, search: Search, stage: int, progress: Progress) -> NoRoute:
    origin = search.targets[stage - 1] if stage else search.start
    one, two = (
        chart.systems[each] for each in _narrowest_gap(chart, origin, search.targets[stage], search.blocked, progress)
    )
    gone = {ship_id for waypoint in request.orders.waypoints[:stage] for ship_id in waypoint.detach}
    going = [replace(ship, fuel_fp=ship.capacity_fp) for ship in request.ships if ship.id not in gone]
    orders = replace(request.orders, waypoints=(), reserve_percent=0)
    trouble = sail(chart.star_map, going, (one.id, two.id), orders, request.rules).trouble
    short = tuple(ship for ship in going if ship.longest_jump_ly < chart.star_map.distance_ly(one, two))
    return NoRoute(request, f"{trouble} No way round has shorter jumps.", True, (one.id, two.id), short)


def _narrowest_gap(
    chart: Chart, origin: int, target: int, blocked: frozenset[int], progress: Progress
) -> tuple[int, int]:
    """The longest jump of the path whose longest jump is shortest, by growing a tree of nearest systems."""
    never = np.iinfo(np.int64).max
    is_open = np.ones(len(chart.systems), dtype=bool)
    is_open[[*blocked, origin]] = False
    nearest, parents = np.where(is_open, chart.distances(origin), never), np.full(len(is_open), origin)
    lengths = {}
    while (number := int(nearest.argmin())) != target:
        if not progress.seconds_left:
            raise OutOfTime
        lengths[number], is_open[number], nearest[number] = int(nearest[number]), False, never
        closer = is_open & ((distances := chart.distances(number)) < nearest)
        nearest[closer], parents[closer] = distances[closer], number
    lengths[target], ends = int(nearest[target]), [target]
    while parents[ends[-1]] != origin:
        ends.append(int(parents[ends[-1]]))
    end = max(ends, key=lengths.__getitem__)
    return int(parents[end]), end
