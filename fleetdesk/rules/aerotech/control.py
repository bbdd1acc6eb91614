"""Control Rolls for a hook-up. The outcome of a roll and its exact odds both come from `outcome`."""

from collections import Counter
from enum import StrEnum
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

Targets = tuple[int, int]

BUMP_FROM = 3  # The worse failure.
_WAYS = Counter(one + two for one, two in product(range(1, 7), repeat=2))


class Outcome(StrEnum):
    HOOKED = "hooked up"
    MISS = "miss"
    BUMP = "bump"


def chance_of_at_least(target: int) -> Fraction:
    """On 2d6."""
    return Fraction(sum(ways for total, ways in _WAYS.items() if total >= target), _WAYS.total())


def outcome(totals: tuple[int, ...], targets: Targets) -> Outcome:
    worst = max(target - total for total, target in zip(totals, targets, strict=True))
    return Outcome.HOOKED if worst <= 0 else Outcome.MISS if worst < BUMP_FROM else Outcome.BUMP


def eased(targets: Targets, turns_spent: int) -> Targets:
    return targets[0] - turns_spent, targets[1] - turns_spent


@cache
def try_odds(targets: Targets) -> dict[Outcome, Fraction]:
    odds = dict.fromkeys(Outcome, Fraction(0))
    for totals in product(_WAYS, repeat=2):
        odds[outcome(totals, targets)] += Fraction(_WAYS[totals[0]] * _WAYS[totals[1]], _WAYS.total() ** 2)
    return odds


class Prospect(NamedTuple):
    lining_up: int  # Turns without rolling before the first try.
    first_try: Fraction
    any_bump: Fraction
    mean_turns: Fraction | None  # None if every try must bump.


def _until_hooked_or_bumped(targets: Targets) -> tuple[Fraction, Fraction]:
    """Trying every turn: the mean turns, with the turn apart after a bump, and the chance of ending in a bump."""
    odds = try_odds(targets)
    turns, bump = _until_hooked_or_bumped(eased(targets, 1)) if odds[Outcome.MISS] else (Fraction(0), Fraction(0))
    return 1 + odds[Outcome.BUMP] + odds[Outcome.MISS] * turns, odds[Outcome.BUMP] + odds[Outcome.MISS] * bump


def prospect(targets: Targets, lining_up: int = 0, turns_spent: int = 0) -> Prospect:
    """From a turn in which the craft may roll, having spent `turns_spent` on this hook-up already."""
    first = eased(targets, turns_spent + lining_up)
    turns, bump = _until_hooked_or_bumped(first)
    # After a bump they line up again to the same point, so every round of tries goes the same way.
    mean = None if bump == 1 else (turns_spent + lining_up + turns) / (1 - bump) - turns_spent
    return Prospect(lining_up, try_odds(first)[Outcome.HOOKED], bump, mean)


def prospects(targets: Targets, turns_spent: int = 0) -> list[Prospect]:
    """For each number of turns lining up, until a bump is impossible."""
    safe_after = max(max(targets) - turns_spent - min(_WAYS) - BUMP_FROM + 1, 2)
    return [prospect(targets, lining_up, turns_spent) for lining_up in range(safe_after + 1)]


def quickest(choices: list[Prospect]) -> Prospect:
    return min(choices, key=lambda each: (each.mean_turns is None, each.mean_turns or 0))
