"""Where a group can get to, and from where it could get back to fuel."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from fleetdesk.planning.progress import Progress
from fleetdesk.planning.route.chart import Chart
from fleetdesk.planning.route.convoy import Convoy, Fuel, convoys, is_matched
from fleetdesk.rules.routes.stop import Amount
from fleetdesk.rules.routes.traveller import Traveller


class Roamer:
    """One convoy's moves on the chart."""

    def __init__(self, chart: Chart, convoy: Convoy, blocked: Collection[int]) -> None:
        self.convoy, self.blocked = convoy, blocked
        self.neighbours = chart.neighbours(convoy.longest_jump)
        self._sources = chart.sources
        self._hopeless: dict[int, list[Fuel]] = defaultdict(list)

    def moves(self, number: int, fuel: Fuel) -> Iterator[tuple[int, int, Fuel]]:
        """Each jump that it has the fuel for: the distance, the system, and its fuel once it has filled up there."""
        (pool, tanks), convoy, sources, blocked = fuel, self.convoy, self._sources, self.blocked
        known = tanks.after_jump
        for distance, there in self.neighbours[number]:
            cost, left = known.get(distance) or convoy.jumped(tanks, distance)
            if cost > pool:
                return
            if there not in blocked:
                yield (
                    distance,
                    there,
                    convoy.filled(pool - cost, left, sources[there]) if sources[there] else (pool - cost, left),
                )

    def fills_everyone(self, number: int) -> bool:
        return bool(self._sources[number] & self.convoy.common_sources)

    def spread(self, number: int, fuel: Fuel, settled: dict[int, list[Fuel]]) -> Iterator[int]:
        """Yields each system as it is reached, and adds to `settled` the ways of being there that are worth keeping."""
        order = count()
        waiting: list[tuple[Amount, int, int, Fuel]] = [(0, next(order), number, fuel)]
        while waiting:
            *_, number, fuel = heappop(waiting)  # The fullest first, which is the least often bettered later.
            if not is_matched(*fuel, settled[number]):
                settled[number].append(fuel)
                yield number
                for _, there, after in self.moves(number, fuel):
                    if not is_matched(*after, settled[there]):
                        heappush(waiting, (-after[0] - after[1].total, next(order), there, after))

    def can_get_back(self, number: int, fuel: Fuel) -> bool:
        """To any place where everyone can refuel."""
        if self.fills_everyone(number) or any(self.fills_everyone(there) for _, there, _ in self.moves(number, fuel)):
            return True
        settled = _Seeded(self._hopeless)
        if any(map(self.fills_everyone, self.spread(number, fuel, settled))):
            return True
        self._hopeless.update(settled)
        return False


class _Seeded(dict[int, list[Fuel]]):
    """Starts each system off with a copy of what is already known there."""

    def __init__(self, known: dict[int, list[Fuel]]) -> None:
        super().__init__()
        self._known = known

    def __missing__(self, number: int) -> list[Fuel]:
        return self.setdefault(number, list(self._known.get(number, ())))


class Reach(NamedTuple):
    """Ids of systems."""

    safe: set[int]
    traps: set[int]  # It could get there, but from there to no fuel.


def reach(
    chart: Chart, ships: Sequence[Traveller], start_id: int, avoid: Collection[int], progress: Progress
) -> Reach | None:
    """None if time ran out."""
    roamer, start, fuel = _setting_out(chart, ships, start_id, blocked_numbers(chart, avoid, ()))
    settled: dict[int, list[Fuel]] = defaultdict(list)
    found = Reach(set(), set())
    if any(not progress.seconds_left for _ in roamer.spread(start, fuel, settled)):
        return None
    for number, ways in settled.items():
        if not progress.seconds_left:
            return None
        if ways:
            (found.safe if any(roamer.can_get_back(number, way) for way in ways) else found.traps).add(
                chart.systems[number].id
            )
    return found


def can_get_back(
    chart: Chart, ships: Sequence[Traveller], start_id: int, avoid: Collection[int], chosen: Collection[int]
) -> bool:
    roamer, start, fuel = _setting_out(chart, ships, start_id, blocked_numbers(chart, avoid, chosen))
    return roamer.can_get_back(start, fuel)


def blocked_numbers(chart: Chart, avoid: Collection[int], chosen: Collection[int]) -> frozenset[int]:
    """A destination or waypoint that was `chosen` is never avoided."""
    avoided, wanted = ({chart.numbers[each] for each in ids if each in chart.numbers} for ids in (avoid, chosen))
    return (chart.avoided | avoided) - wanted


def _setting_out(
    chart: Chart, ships: Sequence[Traveller], start_id: int, blocked: frozenset[int]
) -> tuple[Roamer, int, Fuel]:
    [convoy], start = convoys(ships), chart.numbers[start_id]
    return Roamer(chart, convoy, blocked), start, convoy.filled(*convoy.start, chart.sources[start])
