"""Dealing a force into groups, and bringing one on each turn."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from fleetdesk.rules.dice import Die, Roller, Scorer
from fleetdesk.rules.game.state import EDGES, GROUPS, Arrival, Game

RULE = "Reinforcements"
_MOST_STEPS = 100_000


def deal(points: Sequence[int]) -> list[int]:
    """For each ship, one of five groups from 0, with the least sum of squares of the groups' points.

    The first deal tried is largest first to the lightest group. For a big force the search stops early.
    """
    order = sorted(range(len(points)), key=lambda ship: -points[ship])
    totals, chosen, hands = [0] * (GROUPS - 1), [0] * len(points), GROUPS - 1
    each, spare = divmod(sum(points), hands)
    perfect = (hands - spare) * each**2 + spare * (each + 1) ** 2
    best, least, steps = chosen, sum(points) ** 2 + 1, 0

    def place(depth: int, left: int) -> None:
        nonlocal best, least, steps
        steps += 1
        if _evenest(totals, left) >= least:
            return
        if depth == len(order):
            best, least = list(chosen), sum(total**2 for total in totals)
            return
        ship = order[depth]
        for total in sorted(set(totals)):
            if least > perfect and (steps < _MOST_STEPS or best is chosen):
                group = chosen[ship] = totals.index(total)
                totals[group] += points[ship]
                place(depth + 1, left - points[ship])
                totals[group] -= points[ship]

    place(0, sum(points))
    return best


def _evenest(totals: Sequence[int], left: int) -> float:
    """The sum of squares if the points that are left could be poured in like water."""
    rising = sorted(totals)
    for count in range(len(rising), 0, -1):
        if (pooled := sum(rising[:count]) + left) >= rising[count - 1] * count:
            break
    return pooled**2 / count + sum(total**2 for total in rising[count:])


def roll_arrival(game: Game, roller: Roller, scorer: Scorer) -> Arrival:
    """For the turn that `game` is in."""
    waiting = [group for group in range(1, GROUPS + 1) if not game.arrival(group)]
    faces: list[int] = []
    while len(waiting) > 1 and (not faces or faces[-1] not in waiting):
        faces += scorer.throw(roller, RULE, [Die("Group", f"still to come: {', '.join(map(str, waiting))}")])
    [edge] = scorer.throw(roller, RULE, [Die("Edge", "as the attacker sees the table", len(EDGES), EDGES)])
    arrival = Arrival(faces[-1] if faces else waiting[0], game.turn, EDGES[edge - 1], game.cloaked)
    what = "Blip" if arrival.cloaked else "Group"
    dice = ", ".join(filter(None, (" ".join(map(str, faces)), f"edge {edge}")))
    scorer.note(
        roller, RULE, f"Turn {game.turn}: {what} {arrival.group} enters at the middle of the {arrival.edge} edge", dice
    )
    return arrival


def chances_of_reaching(target: int, present: int, waiting: Sequence[int]) -> list[Fraction]:
    """The chance of having at least `target` points after 0, 1, 2… more of the `waiting` groups have come."""
    draws = (
        [present + sum(each) >= target for each in combinations(waiting, count)] for count in range(len(waiting) + 1)
    )
    return [Fraction(sum(reached), len(reached)) for reached in draws]
