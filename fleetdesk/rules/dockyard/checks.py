"""The checks that recalled and neglected ships roll. Rolling them and their exact odds share one description."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from fractions import Fraction
from math import prod
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.rules.dice import Die, Scorer
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.ships.bill import PricedDesign
from fleetdesk.rules.ships.condition import CREW, DRIVE, FTL, Effect, Fault, System, thrust_left, working_systems
from fleetdesk.rules.ships.price_list import Part, price_list


class Check(StrEnum):
    """In the order in which they are rolled."""

    REFIT = "refit"
    MAJOR = "major"
    MAINTENANCE = "maintenance"
    TRAINING = "training"


# The lowest face that fails a system, the same for the main drive, and what the drive then suffers.
_FAILURES = {
    Check.REFIT: (5, 5, Effect.CRIPPLED),
    Check.MAJOR: (6, 5, Effect.HALVED),
    Check.MAINTENANCE: (6, 6, Effect.THRUST_LOST),
    Check.TRAINING: (6, 6, Effect.UNTRAINED),
}


class Hazard(NamedTuple):
    """One die of a check."""

    system: System
    fails_from: int
    fault: Fault

    @property
    def die(self) -> Die:
        return Die(self.system.name, f"fails on {_from_face(self.fails_from)}, {7 - self.fails_from} in 6")


def _from_face(face: int) -> str:
    return "6" if face == 6 else f"{face}–6"


def failing_faces(check: Check) -> tuple[str, str]:
    """For a system, and for the main drive."""
    return _from_face(_FAILURES[check][0]), _from_face(_FAILURES[check][1])


def hazards(check: Check, priced: PricedDesign, faults: Sequence[Fault], rules: HouseRules) -> dict[str, list[Hazard]]:
    """The dice that a check rolls. With several lists, one is drawn at random: each is a type of weapon's."""
    working = working_systems(priced, faults)
    rows = price_list(priced.design.edition)

    def in_role(role: str) -> list[System]:
        return [system for system in working if system.role == role]

    weapons, controls, screens = in_role("weapon"), in_role("fire-control"), in_role("screen")

    def listed(ftl: list[System], weapons: list[System], controls: list[System], screens: list[System]) -> list[System]:
        point_defence = [weapon for weapon in weapons if rows[weapon.type].part is Part.DEFENCES]
        guns = [weapon for weapon in weapons if rows[weapon.type].part is not Part.DEFENCES]
        return [*ftl, *in_role(DRIVE), *point_defence, *controls, *guns, *screens]

    if check is Check.TRAINING:
        # Training effects do not stack, so there is nothing to roll for one that the ship already has.
        draws = {"": [each for each in (CREW, *in_role(DRIVE)) if Fault(each.id, Effect.UNTRAINED) not in faults]}
    elif check is Check.MAINTENANCE and not rules.maintenance_checks_everything:
        types: dict[str, list[System]] = {}
        for weapon in weapons:
            types.setdefault(rows[weapon.type].type_name(weapon.fitting.options if weapon.fitting else ()), []).append(
                weapon
            )
        draws = {name: listed([], own, controls[-1:], screens[-1:]) for name, own in (types or {"": []}).items()}
    else:
        draws = {"": listed(in_role(FTL), weapons, controls, screens)}
    return {name: [_hazard(check, system) for system in drawn] for name, drawn in draws.items()}


def _hazard(check: Check, system: System) -> Hazard:
    fails_from, drive_fails_from, drive_effect = _FAILURES[check]
    if system.id == DRIVE:
        return Hazard(system, drive_fails_from, Fault(DRIVE, drive_effect))
    return Hazard(system, fails_from, Fault(system.id, Effect.UNTRAINED if system is CREW else Effect.FAILED))


def roll_check(check: Check, cause: str, ship: Ship, priced: PricedDesign, rules: HouseRules, scorer: Scorer) -> Ship:
    rule = f"{check.capitalize()} check, {cause}"
    draws = hazards(check, priced, ship.faults, rules)
    names = tuple(draws)
    name = names[0]
    if len(names) > 1:
        about = ", ".join(f"{face} for {each}" for face, each in enumerate(names, 1))
        [face] = scorer.throw(ship, rule, [Die("Type of weapon", about, len(names), names)])
        name = names[face - 1]
        scorer.note(ship, rule, f"Type of weapon: {name}", f"{face} of {len(names)}")
    faults = ship.faults
    for hazard, face in zip(draws[name], scorer.throw(ship, rule, [each.die for each in draws[name]]), strict=True):
        if failed := face >= hazard.fails_from:
            faults = (*faults, hazard.fault)
        result = _failure(hazard, priced, faults) if failed else "passes"
        scorer.note(ship, rule, f"{hazard.system.name} {result}", str(face), hazard.fault, faulty=failed)
    return replace(ship, faults=faults)


def _failure(hazard: Hazard, priced: PricedDesign, faults: Sequence[Fault]) -> str:
    if hazard.system.id == DRIVE:
        return f"falls to thrust {thrust_left(priced.design, faults)}"
    return "fails: weapon ranges fall by a third" if hazard.system is CREW else "fails"


class Odds(Struct, frozen=True):
    """What some checks may do. Each loss is the chance of losing any."""

    checks: tuple[Check, ...]
    no_fault: Fraction
    ftl_lost: Fraction
    thrust_lost: Fraction
    weapon_lost: Fraction

    @property
    def working(self) -> str:
        counts = Counter(self.checks)
        listed = ", ".join(check if count == 1 else f"{count} × {check}" for check, count in counts.items())
        return f"Checks: {listed or 'none'}."


def odds(checks: Iterable[Check], priced: PricedDesign, faults: Sequence[Fault], rules: HouseRules) -> Odds:
    """Until a kind of system first fails, its dice stay the same, so its chance of staying whole is a product."""
    checks = tuple(checks)
    rolled = [(hazards(check, priced, faults, rules), count) for check, count in Counter(checks).items()]

    def unharmed(role: str | None) -> Fraction:
        chance = Fraction(1)
        for draws, count in rolled:
            ways = (
                [each.fails_from - 1 for each in drawn if role in (None, each.system.role)] for drawn in draws.values()
            )
            chance *= (sum(Fraction(prod(each), 6 ** len(each)) for each in ways) / Fraction(len(draws))) ** count
        return chance

    return Odds(checks, unharmed(None), 1 - unharmed(FTL), 1 - unharmed(DRIVE), 1 - unharmed("weapon"))
