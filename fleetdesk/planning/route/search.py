"""The route with the fewest jumps, and then the fewest light years.

An A* search over a system, a stage between waypoints, and the group's fuel. A way of reaching a system is dropped
when one that was no longer left the group at least as well fuelled. The estimate is the jumps that the rest would
take if fuel were no object.
"""

from collections import defaultdict
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from msgspec import Struct

from fleetdesk.planning.progress import Progress
from fleetdesk.planning.route.chart import HUNDREDTHS_A_LY, Chart
from fleetdesk.planning.route.convoy import Fuel, convoys, is_matched
from fleetdesk.planning.route.reach import Roamer, blocked_numbers
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.routes.route import Orders
from fleetdesk.rules.routes.traveller import Traveller

_REPORT_EVERY = 2048
# Distances round up by as much as this, so it comes off to keep a straight line from overestimating.
_ROUNDING = HUNDREDTHS_A_LY // 10


class RouteRequest(Struct, frozen=True):
    ships: tuple[Traveller, ...]
    start_id: int
    orders: Orders
    rules: HouseRules


class _Way(NamedTuple):
    stage: int  # One more than the last, once the group has arrived as ordered.
    number: int
    fuel: Fuel
    jumps: int
    distance: int
    before: "_Way | None"


class OutOfTime(Exception):
    pass


class Search:
    def __init__(self, chart: Chart, request: RouteRequest, progress: Progress) -> None:
        orders = request.orders
        self._chart, self._orders, self._progress = chart, orders, progress
        self.start = chart.numbers[request.start_id]
        self.targets = [chart.numbers[each] for each in orders.target_ids]
        self.blocked = blocked_numbers(chart, orders.avoid, orders.target_ids)
        self.roamers = [Roamer(chart, each, self.blocked) for each in convoys(request.ships, orders.waypoints)]
        self._origins = [self.start, *self.targets[:-1]]
        self._hops = [self._count_hops(stage) for stage in range(len(self.targets))]
        self._lines = [(chart.distances(target) - _ROUNDING).clip(0).tolist() for target in self.targets]
        self._nearest: tuple[tuple[int, int], _Way] | None = None

    @property
    def has_guessed(self) -> bool:
        """Levelling reach is the best use of a tanker's last fuel only if the ships' needs stay in step afterwards."""
        waypoints = self._orders.waypoints
        return any(
            convoy.has_rationed
            and (
                not convoy.fills_alike or self._orders.reserve_percent or any(each.detach for each in waypoints[stage:])
            )
            for stage, convoy in enumerate(roamer.convoy for roamer in self.roamers)
        )

    def stage_out_of_range(self) -> int | None:
        """The first that could not be travelled with any amount of fuel."""
        return next((stage for stage, hops in enumerate(self._hops) if self._origins[stage] not in hops), None)

    def run(self, *, greedy: bool) -> list[int] | None:
        """Ids of systems. A greedy run finds some route sooner, if there is any, by heading straight for the goal."""
        last, order = len(self.targets) - 1, count()
        rest = [self._estimate_after(stage) for stage in range(last + 1)]
        beyond = [hops[origin] for hops, origin in zip(self._hops, self._origins, strict=True)]
        settled: list[dict[int, list[Fuel]]] = [defaultdict(list) for _ in self.targets]
        waiting: list[tuple[int, int, int, _Way]] = []

        def consider(way: _Way) -> None:
            stage, jumps, distance = way.stage, 0, 0
            if stage <= last:
                jumps = rest[stage][0] + self._hops[stage].get(way.number, beyond[stage])
                distance = rest[stage][1] + self._lines[stage][way.number]
            if not greedy:
                jumps, distance = jumps + way.jumps, distance + way.distance
            heappush(waiting, (jumps, distance, next(order), way))

        convoy = self.roamers[0].convoy
        first = self._past_waypoint(
            _Way(0, self.start, convoy.filled(*convoy.start, self._chart.sources[self.start]), 0, 0, None)
        )
        consider(first)
        if (first.stage, first.number) == (last, self.targets[last]) and (there := self._arrival(first, 0)):
            consider(there._replace(jumps=0, before=None))
        for step in count():
            if not waiting:
                break
            *estimate, _, way = heappop(waiting)
            stage, number, fuel, jumps, distance, _ = way
            if stage > last:
                if not self._orders.safe or self.roamers[last].can_get_back(number, fuel):
                    return self._path(way)
                continue
            known = settled[stage]
            if is_matched(*fuel, known[number]):
                continue
            known[number].append(fuel)
            self._keep_time(step, known)
            if greedy and (self._nearest is None or (estimate[0], estimate[1]) < self._nearest[0]):
                self._nearest = (estimate[0], estimate[1]), way
            for length, onward, after in self.roamers[stage].moves(number, fuel):
                if onward == self.targets[stage]:
                    if stage < last:
                        consider(self._past_waypoint(_Way(stage, onward, after, jumps + 1, distance + length, way)))
                        continue
                    if there := self._arrival(way, length):
                        consider(there)
                if not is_matched(*after, known[onward]):
                    consider(_Way(stage, onward, after, jumps + 1, distance + length, way))
        return None

    def nearest_attempt(self) -> list[int]:
        """After a greedy run has failed: the way to the nearest place reached, and the jump that it lacks."""
        assert self._nearest
        way = self._nearest[1]
        hops = self._hops[way.stage]
        jumps = self.roamers[way.stage].neighbours[way.number]
        onward = [there for _, there in jumps if hops.get(there, len(hops)) < hops[way.number]]
        return [*self._path(way), *(self._chart.systems[there].id for there in onward[:1])]

    def _keep_time(self, step: int, known: dict[int, list[Fuel]]) -> None:
        if not self._progress.seconds_left:
            raise OutOfTime
        if step % _REPORT_EVERY == _REPORT_EVERY - 1:
            self._progress.report(f"Searched {len(known):,} of {len(self._chart.systems):,} systems…")

    def _past_waypoint(self, way: _Way) -> _Way:
        if way.stage == len(self.targets) - 1 or way.number != self.targets[way.stage]:
            return way
        return way._replace(stage=way.stage + 1, fuel=self.roamers[way.stage + 1].convoy.taken_over(*way.fuel))

    def _arrival(self, way: _Way, length: int) -> _Way | None:
        convoy, there = self.roamers[-1].convoy, self.targets[-1]
        if (fuel := convoy.arrived(*way.fuel, length, self._orders.reserve_percent)) is None:
            return None
        fuel = convoy.filled(*fuel, self._chart.sources[there])
        return _Way(way.stage + 1, there, fuel, way.jumps + 1, way.distance + length, way)

    def _count_hops(self, stage: int) -> dict[int, int]:
        """Jumps to the stage's target, for every system nearer to it than the stage's origin is."""
        neighbours, origin = self.roamers[stage].neighbours, self._origins[stage]
        hops, ring = {self.targets[stage]: 0}, [self.targets[stage]]
        for number in ring:
            if origin in hops:
                break
            if not self._progress.seconds_left:
                raise OutOfTime
            for _, there in neighbours[number]:
                if there not in hops and (there == origin or there not in self.blocked):
                    hops[there] = hops[number] + 1
                    ring.append(there)
        return hops

    def _estimate_after(self, stage: int) -> tuple[int, int]:
        later: Sequence[int] = range(stage + 1, len(self.targets))
        return (
            sum(self._hops[each][self._origins[each]] for each in later),
            sum(self._lines[each][self._origins[each]] for each in later),
        )

    def _path(self, way: _Way | None) -> list[int]:
        path = []
        while way:
            path.append(self._chart.systems[way.number].id)
            way = way.before
        return path[::-1]
