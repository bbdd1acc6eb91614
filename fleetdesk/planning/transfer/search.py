"""A good plan for any number of tankers, by simulated annealing.

A candidate is an order for the recipients, with a tanker and a number of pumps wished for each.
Serving them in that order, each as soon as there is room, turns any candidate into a legal plan.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from math import exp, lcm
from random import Random
from time import monotonic
from typing import NamedTuple

from fleetdesk.planning.progress import Progress
from fleetdesk.planning.transfer.exact import useful_pumps
from fleetdesk.rules.alongside import Tanker, Transfer, turns_alongside
from fleetdesk.rules.house import HouseRules

_STEPS_PER_RECIPIENT = 3000
_HOT, _COLD = 0.4, 0.01


class _Wish(NamedTuple):
    recipient: int
    tanker: int
    pumps: int


class _Layout(NamedTuple):
    rank: tuple[int, int, int]  # Second tankers used, turns, ship-turns: what makes a plan better.
    energy: float  # The same but smoother, so that the search has a slope to follow.
    jobs: list[tuple[int, int, int, int, int, int]]  # Recipient, tanker, fuel, pumps, start, end.


class Search:
    def __init__(self, tankers: Sequence[Tanker], deliveries_fp: Mapping[int, Fraction], rules: HouseRules) -> None:
        self._tankers = tankers
        self._recipient_ids = list(deliveries_fp)
        self._places = rules.ships_alongside
        # Fractions are slow, so fuel is counted in the largest unit that makes every amount whole.
        spare = [tanker.spare_fp for tanker in tankers]
        self._scale = lcm(*(amount.denominator for amount in (*spare, *deliveries_fp.values())))
        self._spare = [int(amount * self._scale) for amount in spare]
        self._needs = [int(amount * self._scale) for amount in deliveries_fp.values()]
        self._rate = rules.pump_fp_per_turn * self._scale
        self._pumps = [tanker.pumps for tanker in tankers]
        self._choices = [useful_pumps(-(-need // self._rate), max(self._pumps)) for need in self._needs]
        self._random = Random(0)

    def run(self, progress: Progress, seconds: float, steps: int | None = None) -> list[Transfer]:
        steps = steps or _STEPS_PER_RECIPIENT * len(self._needs)
        wishes = min(map(self._opening, (3, 4, 5, 6, 8, 12, 20, 10**9)), key=lambda each: self._lay_out(each).rank)
        best = current = self._lay_out(wishes)
        began = monotonic()
        for step in range(steps):
            done = max(step / steps, (monotonic() - began) / seconds)
            if done >= 1 or not progress.seconds_left:
                break
            changed = self._changed(wishes)
            layout = self._lay_out(changed)
            worse_by = layout.energy - current.energy
            if worse_by <= 0 or self._random.random() < exp(-worse_by / (_HOT * (_COLD / _HOT) ** done)):
                wishes, current = changed, layout
            if layout.rank < best.rank:
                best = layout
        return [
            Transfer(
                self._tankers[tanker].id,
                self._recipient_ids[recipient],
                Fraction(fuel, self._scale),
                pumps,
                start + 1,
                end,
            )
            for recipient, tanker, fuel, pumps, start, end in sorted(best.jobs)
        ]

    def _opening(self, longest: int) -> list[_Wish]:
        """Largest need first, to the least busy tanker, on the fewest pumps that finish in `longest` turns."""
        left, busy = list(self._spare), [0.0] * len(self._spare)
        wishes = []
        for recipient in sorted(range(len(self._needs)), key=lambda each: -self._needs[each]):
            need, choices = self._needs[recipient], self._choices[recipient]
            work = -(-need // self._rate)
            pumps = next((each for each in choices if turns_alongside(work, each) <= longest), choices[-1])
            tanker = min(range(len(left)), key=lambda each: (left[each] < need, busy[each], -self._pumps[each]))
            left[tanker] -= need
            busy[tanker] += turns_alongside(work, pumps) * max(pumps / self._pumps[tanker], 1 / self._places)
            wishes.append(_Wish(recipient, tanker, pumps))
        return wishes

    def _changed(self, wishes: list[_Wish]) -> list[_Wish]:
        random, wishes = self._random, list(wishes)
        one, two = random.randrange(len(wishes)), random.randrange(len(wishes))
        recipient, tanker, pumps = wishes[one]
        kind = random.random()
        if kind < 0.3:
            wishes[one] = _Wish(recipient, tanker, random.choice(self._choices[recipient]))
        elif kind < 0.5:
            wishes.insert(two, wishes.pop(one))
        elif kind < 0.75:
            wishes[one] = _Wish(recipient, random.randrange(len(self._spare)), pumps)
            wishes.insert(two, wishes.pop(one))
        else:
            other = wishes[two]
            wishes[one] = _Wish(other.recipient, tanker, other.pumps)
            wishes[two] = _Wish(recipient, other.tanker, pumps)
        return wishes

    def _lay_out(self, wishes: list[_Wish]) -> _Layout:
        left, free = list(self._spare), list(self._pumps)
        clock, ends = [0] * len(left), [0] * len(left)
        running: list[list[tuple[int, int]]] = [[] for _ in left]
        jobs = []
        ship_turns = 0
        for recipient, tanker, wished_pumps in wishes:
            need, ready = self._needs[recipient], 0
            while need:
                if left[tanker] < need:
                    tanker = left.index(max(left))
                fuel = min(need, left[tanker])
                work = -(-fuel // self._rate)
                pumping = -(-work // min(wished_pumps, self._pumps[tanker]))
                pumps = -(-work // pumping)
                start, alongside = max(clock[tanker], ready), running[tanker]
                while free[tanker] < pumps or len(alongside) >= self._places:
                    ended, freed = heappop(alongside)
                    start = max(start, ended)
                    free[tanker] += freed
                ready = start + turns_alongside(work, pumps)
                heappush(alongside, (ready, pumps))
                clock[tanker], ends[tanker] = start, max(ends[tanker], ready)
                free[tanker] -= pumps
                left[tanker] -= fuel
                need -= fuel
                ship_turns += ready - start
                jobs.append((recipient, tanker, fuel, pumps, start, ready))
        splits, turns = len(jobs) - len(wishes), max(ends)
        energy = 3 * splits + turns + 0.3 * (ends.count(turns) - 1) / len(ends) + 0.04 * ship_turns
        return _Layout((splits, turns, ship_turns), energy, jobs)
