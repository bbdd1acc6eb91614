"""The odds of a boarding, summed over every way that it can go. Nothing is sampled.

Fractions would run to thousands of digits at thirty a side, so the sums are in floating point.
"""

from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fleetdesk.rules.game.fire import LIGHT_BEAM, POINT_DEFENCE, Grade, Row, landing_loss

Chances = NDArray[np.float64]

MOST_SHUTTLES_TRIED = 60


class Fight(NamedTuple):
    """Fought to the end, with no threshold checks. All but the first are means."""

    capture: float
    attackers_lost: float
    defenders_lost: float
    turns: float
    hull_boxes: float


class Assault(NamedTuple):
    """The defenders' dice, and the troops on both sides."""

    defenders: int
    attacker_grade: Grade = Grade.MARINES
    defender_grade: Grade = Grade.MARINES
    aboard: int = 0  # Attackers who are there already.
    point_defence: int = 0
    light_beams: int = 0
    thrust: int = 0


class Flight(NamedTuple):
    shot_down: float
    lost_landing: float
    landed: Chances  # Of each number.


def _volleys(row: Row, most_dice: int, below: int) -> Chances:
    """By the number of dice, the chance of each number of casualties below `below`."""
    one, table = np.array(row.chances(below), dtype=np.float64), np.zeros((most_dice + 1, below))
    table[0, 0] = 1
    for dice in range(most_dice):
        table[dice + 1] = np.convolve(table[dice], one)[:below]
    return table


def _survivors(casualties: Chances, targets: int) -> Chances:
    """The chance that 0, 1, 2… of the targets are left."""
    return np.concatenate([[max(1 - casualties[:targets].sum(), 0)], casualties[:targets][::-1]])


@lru_cache(maxsize=16)
def _fights(most_attackers: int, most_defenders: int, attacker_grade: Grade, defender_grade: Grade) -> Chances:
    """For each number of attackers and defenders: capture, those left on each side, turns and hull boxes."""
    on_attackers = _volleys(attacker_grade.row, most_defenders, most_attackers + 1)
    on_defenders = _volleys(defender_grade.row, most_attackers, most_defenders + 1)
    boxes = [float(grade.row.mean_scoring_extra_dice) for grade in (defender_grade, attacker_grade)]
    table = np.zeros((5, most_attackers + 1, most_defenders + 1))
    table[0, 1:, 0], table[1, :, 0], table[2, 0, :] = 1, range(most_attackers + 1), range(most_defenders + 1)
    for attackers in range(1, most_attackers + 1):
        for defenders in range(1, most_defenders + 1):
            ours, theirs = (
                _survivors(on_attackers[defenders], attackers),
                _survivors(on_defenders[attackers], defenders),
            )
            # This entry is still zero, so the sum leaves out the turn in which nobody falls. Dividing puts it back.
            onward = table[:, : attackers + 1, : defenders + 1] @ theirs @ ours
            onward[3:] += 1, attackers * boxes[0] + defenders * boxes[1]
            table[:, attackers, defenders] = onward / (1 - ours[-1] * theirs[-1])
    return table


def fight(arriving: Chances | int, assault: Assault) -> Fight:
    """`arriving` is how many join those aboard, or the chance of each number."""
    chances = np.eye(1, arriving + 1, arriving)[0] if isinstance(arriving, int) else arriving
    most = assault.aboard + len(chances) - 1
    # Rounding the size up lets one table serve as the player tries different numbers.
    table = _fights(-(-most // 16) * 16, assault.defenders, assault.attacker_grade, assault.defender_grade)
    capture, ours, theirs, turns, boxes = (table[:, assault.aboard : most + 1, assault.defenders] @ chances).tolist()
    attackers = assault.aboard + float(chances @ np.arange(len(chances)))
    return Fight(min(capture, 1.0), max(attackers - ours, 0.0), max(assault.defenders - theirs, 0.0), turns, boxes)


def flight(shuttles: int, assault: Assault, *, combat_landing: bool = True) -> Flight:
    guns = ((POINT_DEFENCE, assault.point_defence), (LIGHT_BEAM, assault.light_beams))
    through = _survivors(np.convolve(*(_volleys(row, dice, shuttles + 1)[-1] for row, dice in guns)), shuttles)
    loss, counts = float(landing_loss(assault.thrust)) if combat_landing else 0.0, range(shuttles + 1)
    landings = [
        [comb(tried, down) * (1 - loss) ** down * loss ** max(tried - down, 0) for down in counts] for tried in counts
    ]
    mean_through = float(through @ counts)
    return Flight(shuttles - mean_through, mean_through * loss, through @ np.array(landings))


def shuttles_for(chance: float, assault: Assault) -> int | None:
    """The fewest shuttles of marines that give this chance of capture; None if no number tried does."""
    tried = range(MOST_SHUTTLES_TRIED + 1)
    return next(
        (each for each in tried if fight(flight(each, assault).landed, assault).capture >= chance - 1e-12), None
    )
