"""The dice that kill marines and shuttles. Rolling them and their exact odds both come from these rows."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from fleetdesk.rules.dice import Die, Roller, Scorer
from fleetdesk.rules.figures import counted

AGAIN_ON = 6
LOST_UP_TO = 1  # A landing's die, less the target's thrust.
_THRESHOLD_FACES = (6, 5, 4)


class Row(NamedTuple):
    """Casualties on a 4, a 5 and a 6. A 6 also gives another die."""

    four: int
    five: int
    six: int

    def casualties(self, face: int) -> int:
        return self[face - 4] if face >= 4 else 0

    @property
    def about(self) -> str:
        return ", ".join(f"{face} kills {kills}" for face, kills in enumerate(self, 4) if kills) + " and rolls again"

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(self), 5)

    @property
    def mean_scoring_extra_dice(self) -> Fraction:
        """For each first die, which leads to a fifth of an extra one."""
        return Fraction(sum(map(bool, self)), 6) / 5

    def chances(self, below: int) -> list[Fraction]:
        """For one die with all its extra dice: the chance of exactly 0, 1, 2… casualties."""
        chances: list[Fraction] = []
        for kills in range(below):
            at_once = sum(self.casualties(face) == kills for face in range(1, AGAIN_ON))
            chances.append((at_once + (chances[kills - self.six] if kills >= self.six else 0)) / Fraction(6))
        return chances


class Grade(StrEnum):
    LIGHT = "light"
    MARINES = "marines"
    ARMOURED = "armoured"

    def counted(self, units: int) -> str:
        return counted(units, "marine" if self is Grade.MARINES else f"{self} unit")

    @property
    def row(self) -> Row:
        """For dice rolled against troops of this grade."""
        return {Grade.LIGHT: Row(1, 1, 2), Grade.MARINES: Row(0, 1, 2), Grade.ARMOURED: Row(0, 1, 1)}[self]


POINT_DEFENCE, LIGHT_BEAM = Row(1, 1, 2), Row(0, 1, 1)


class Volley(NamedTuple):
    casualties: int
    scoring_extra_dice: int
    faces: str


def roll_volley(row: Row, dice: int, subject: str, roller: Roller, rule: str, scorer: Scorer) -> Volley:
    throws = [scorer.throw(roller, rule, [Die(f"{subject} {number + 1}", row.about) for number in range(dice)])]
    while again := throws[-1].count(AGAIN_ON):
        throws.append(scorer.throw(roller, rule, [Die(f"{subject}, extra die", row.about)] * again))
    return Volley(
        sum(row.casualties(face) for faces in throws for face in faces),
        sum(row.casualties(face) > 0 for faces in throws[1:] for face in faces),
        " + ".join(" ".join(map(str, faces)) for faces in throws),
    )


def landing_loss(thrust: int) -> Fraction:
    return Fraction(min(LOST_UP_TO + thrust, 6), 6)


def threshold_face(checks_taken: int) -> int:
    """The lowest face that loses a boarder or a landed shuttle at the next check."""
    return _THRESHOLD_FACES[min(checks_taken, len(_THRESHOLD_FACES) - 1)]
