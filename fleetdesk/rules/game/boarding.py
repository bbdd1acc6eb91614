"""Getting aboard, fighting there, and what a threshold check does to boarders."""

from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from fleetdesk.rules.dice import Die, Roller, Scorer
from fleetdesk.rules.figures import counted, percent
from fleetdesk.rules.game import fire
from fleetdesk.rules.game.state import Team, Unit

MOST_RANGE_INCHES = 6
_POINTS_OF_THE_CLOCK = 12


class Cargo(StrEnum):
    MARINES = "marines"
    LOOT = "loot"
    NOTHING = "nothing"


class Approach(NamedTuple):
    range_inches: float
    speed: int
    course: int
    target_speed: int
    target_course: int

    @property
    def faults(self) -> list[str]:
        turn = (self.course - self.target_course) % _POINTS_OF_THE_CLOCK
        checks = {
            f"the range is over {MOST_RANGE_INCHES}″": self.range_inches > MOST_RANGE_INCHES,
            "the speeds differ by more than 1": abs(self.speed - self.target_speed) > 1,
            "the courses differ by more than 1": min(turn, _POINTS_OF_THE_CLOCK - turn) > 1,
        }
        return [text for text, holds in checks.items() if holds]


class Defence(NamedTuple):
    point_defence: int = 0
    light_beams: int = 0


def roll_flight(shuttles: int, defence: Defence, thrust: int | None, target: Roller, turn: int, scorer: Scorer) -> int:
    """How many land. `thrust` is None where the landing needs no roll."""
    guns = (
        ("Point defence", fire.POINT_DEFENCE, defence.point_defence),
        ("Class-1 beam", fire.LIGHT_BEAM, defence.light_beams),
    )
    for name, row, dice in guns:
        if dice:
            volley = fire.roll_volley(row, dice, name, target, "Fire on shuttles", scorer)
            lost = min(volley.casualties, shuttles)
            scorer.note(
                target, "Fire on shuttles", f"Turn {turn}: {name} kills {counted(lost, 'shuttle')}", volley.faces
            )
            shuttles -= lost
    if thrust is None or not shuttles:
        return shuttles
    about = f"lost on {fire.LOST_UP_TO + thrust} or less, {percent(fire.landing_loss(thrust))}"
    faces = scorer.throw(target, "Landing", [Die(f"Shuttle {number + 1}", about) for number in range(shuttles)])
    landed = sum(face - thrust > fire.LOST_UP_TO for face in faces)
    scorer.note(
        target,
        "Landing",
        f"Turn {turn}: {landed} of {counted(shuttles, 'shuttle')} safely down",
        " ".join(map(str, faces)),
    )
    return landed


def roll_round(unit: Unit, ship: Roller, turn: int, scorer: Scorer) -> Unit:
    """Both teams fire at once. The hull damage may be more than the unit has left."""
    rule, parties, boxes = "Marine combat", list(unit.parties), 0
    for team in Team:
        enemy, name = unit.parties[team.other], team.name.capitalize()
        volley = fire.roll_volley(enemy.grade.row, unit.parties[team].marines, name, ship, rule, scorer)
        lost = min(volley.casualties, enemy.marines)
        parties[team.other], boxes = replace(enemy, marines=enemy.marines - lost), boxes + volley.scoring_extra_dice
        damage = (
            f", and {counted(volley.scoring_extra_dice, 'hull box', 'hull boxes')}" if volley.scoring_extra_dice else ""
        )
        scorer.note(ship, rule, f"Turn {turn}: {name}s kill {lost} of {enemy.marines}{damage}", volley.faces)
    return replace(unit.with_parties((parties[0], parties[1])), hull_lost=unit.hull_lost + boxes, fought_in_turn=turn)


def roll_threshold(unit: Unit, ship: Roller, turn: int, scorer: Scorer) -> Unit:
    """For the marines and shuttles of the team that the unit does not belong to."""
    rule, party, face = "Threshold check", unit.parties[unit.team.other], fire.threshold_face(unit.checks_taken)
    about = f"lost on {face}{'+' if face < 6 else ''}, {7 - face} in 6"
    counts = {"Boarder": party.marines, "Shuttle": party.shuttles}
    faces = scorer.throw(
        ship, rule, [Die(f"{name} {number + 1}", about) for name, count in counts.items() for number in range(count)]
    )
    marines, shuttles = (sum(each >= face for each in own) for own in (faces[: party.marines], faces[party.marines :]))
    result = (
        f"{counted(marines, 'boarder')} and {counted(shuttles, 'landed shuttle')} lost"
        if faces
        else "no boarders to roll for"
    )
    scorer.note(ship, rule, f"Turn {turn}, check {unit.checks_taken + 1}: {result}", " ".join(map(str, faces)))
    after = replace(party, marines=party.marines - marines, shuttles=party.shuttles - shuttles)
    return replace(unit.with_party(unit.team.other, after), checks_taken=unit.checks_taken + 1)
