"""The provably best plan for one tanker.

Counting pump-turns and places gives a least number of turns, and the best share of pumps for that many.
Where those shares can really be laid out in time the plan is proven at once. Otherwise an integer
program, with a column for each size of need, number of pumps and first turn, settles it.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from fleetdesk.planning.progress import Progress
from fleetdesk.planning.solver import Model
from fleetdesk.rules.alongside import HANDLING_TURNS, Tanker, Transfer, pump_turns, turns_alongside
from fleetdesk.rules.house import HouseRules


class _Slot(NamedTuple):
    work: int
    pumps: int
    start: int  # From 0.

    @property
    def turns(self) -> int:
        return turns_alongside(self.work, self.pumps)


def best_for_one_tanker(
    tanker: Tanker, known: Sequence[Transfer], rules: HouseRules, progress: Progress
) -> tuple[list[Transfer], bool]:
    """Improve on a known plan. Also says whether the result is proven best."""
    works = [pump_turns(transfer.fuel_fp, rules) for transfer in known]
    slots = [_Slot(work, each.pumps, each.start - 1) for work, each in zip(works, known, strict=True)]
    slots, proven = _Problem(works, tanker.pumps, rules.ships_alongside, progress).best(slots)

    # Among ships that take equally long, the first listed goes first.
    waiting = sorted(slots, key=lambda slot: slot.start)
    transfers = []
    for work, old in zip(works, known, strict=True):
        slot = next(slot for slot in waiting if slot.work == work)
        waiting.remove(slot)
        transfers.append(
            Transfer(tanker.id, old.recipient_id, old.fuel_fp, slot.pumps, slot.start + 1, slot.start + slot.turns)
        )
    return transfers, proven


def useful_pumps(work: int, most: int) -> list[int]:
    """The numbers of pumps that each save a turn over one fewer."""
    useful = [1]
    for pumps in range(2, min(work, most) + 1):
        if turns_alongside(work, pumps) < turns_alongside(work, useful[-1]):
            useful.append(pumps)
    return useful


def _score(slots: Sequence[_Slot]) -> tuple[int, int]:
    return max(slot.start + slot.turns for slot in slots), sum(slot.turns for slot in slots)


class _Problem:
    def __init__(self, works: list[int], pumps: int, places: int, progress: Progress) -> None:
        self._works = works
        self._pumps = pumps
        self._places = min(places, pumps)
        self._progress = progress
        self._choices = {work: useful_pumps(work, pumps) for work in works}

    def best(self, best: list[_Slot]) -> tuple[list[_Slot], bool]:
        most = _score(best)[0]
        least = turns = bisect_left(range(most), True, key=lambda turns: self._shares(turns) is not None)
        while True:
            self._progress.report(f"Found a plan of {most} turns. None can take fewer than {least}.")
            found, settled = self._best_within(turns, best)
            if found:
                best = min(best, found, key=_score)
                most = _score(best)[0]
            else:
                least = turns + 1
            # Fewest ship-turns within `turns` is also fewest within any shorter time that the plan fits.
            if not settled or (found and most == least):
                return self._closed_up(best), settled
            turns = (least + most) // 2

    def _shares(self, turns: int) -> list[int] | None:
        """Pumps for each need that give the fewest ship-turns, counting totals and ignoring the layout."""
        spare = self._pumps * turns - sum(turns_alongside(work, 1) for work in self._works)
        # Each entry: pump-turns spent beyond one pump each, ship-turns, and the choices that led there.
        frontier: list[tuple[int, int, tuple[int, ...]]] = [(0, 0, ())]
        for work in self._works:
            options = [
                (pumps * length - turns_alongside(work, 1), length, pumps)
                for pumps in self._choices[work]
                if (length := turns_alongside(work, pumps)) <= turns
            ]
            grown = sorted(
                (spent + extra, held + length, (*chosen, pumps))
                for spent, held, chosen in frontier
                for extra, length, pumps in options
                if spent + extra <= spare
            )
            frontier = []
            for entry in grown:
                if not frontier or entry[1] < frontier[-1][1]:
                    frontier.append(entry)
        return list(frontier[-1][2]) if frontier and frontier[-1][1] <= self._places * turns else None

    def _best_within(self, turns: int, known: list[_Slot]) -> tuple[list[_Slot] | None, bool]:
        """The plan with the fewest ship-turns among those that end in time, and whether that is certain."""
        shares = self._shares(turns)
        if shares is None:
            return None, True
        known_turns, known_ship_turns = _score(known)
        if known_turns <= turns and known_ship_turns == sum(map(turns_alongside, self._works, shares)):
            return known, True
        fixed = Counter(zip(self._works, shares, strict=True))
        found, _ = self._lay_out(turns, [(work, [pumps], count) for (work, pumps), count in fixed.items()])
        if found:
            return found, True
        free = Counter(self._works)
        return self._lay_out(turns, [(work, self._choices[work], count) for work, count in free.items()])

    def _lay_out(self, turns: int, batches: list[tuple[int, list[int], int]]) -> tuple[list[_Slot] | None, bool]:
        """Each batch is a size of need, the pumps that it may have, and how many ships have it."""
        if not self._progress.seconds_left:
            return None, False
        model = Model()
        pump_rows = _flow_rows(model, self._pumps, turns)
        place_rows = _flow_rows(model, self._places, turns) if self._places < self._pumps else None
        columns = {}
        for work, choices, count in batches:
            all_served = model.add_row(count, count)
            for pumps in choices:
                length = turns_alongside(work, pumps)
                for start in range(turns - length + 1):
                    if 0 < start <= HANDLING_TURNS:  # Nothing has ended yet, so it might as well start first.
                        continue
                    weights = {all_served: 1, **_held(pump_rows, start, length, pumps)}
                    if place_rows:
                        weights |= _held(place_rows, start, length, 1)
                    column = model.add_column(length, min(count, self._pumps // pumps), weights)
                    columns[column] = _Slot(work, pumps, start)
        solution = model.solve(self._progress)
        if (values := solution.values) is None:
            return None, solution.proven
        return [slot for column, slot in columns.items() for _ in range(round(values[column]))], solution.proven

    def _closed_up(self, slots: list[_Slot]) -> list[_Slot]:
        """Start everything as early as it can, as the program has no reason to."""
        placed: list[_Slot] = []
        for slot in sorted(slots, key=lambda slot: slot.start):
            start = placed[-1].start if placed else 0
            running = sorted((each.start + each.turns, each.pumps) for each in placed)
            running = [each for each in running if each[0] > start]
            while len(running) >= self._places or sum(pumps for _, pumps in running) + slot.pumps > self._pumps:
                start = running.pop(0)[0]
            placed.append(slot._replace(start=start))
        return placed


def _flow_rows(model: Model, supply: int, turns: int) -> list[int]:
    """A row a turn, through which `supply` units flow, each either idle or held by a transfer."""
    rows = [model.add_row(*(2 * [0 if turn else supply])) for turn in range(turns)]
    for turn in range(turns):
        model.add_column(0, supply, _held(rows, turn, 1, 1), whole=False)
    return rows


def _held(rows: list[int], start: int, length: int, units: int) -> dict[int, int]:
    if start + length == len(rows):
        return {rows[start]: units}
    return {rows[start]: units, rows[start + length]: -units}
