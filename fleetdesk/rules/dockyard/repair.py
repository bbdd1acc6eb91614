"""Mending a ship in dock, week by week."""

from collections.abc import Sequence
from math import ceil, comb

from msgspec.structs import replace

from fleetdesk.rules.dice import Die, Scorer
from fleetdesk.rules.figures import counted
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.ships.bill import PricedDesign
from fleetdesk.rules.ships.condition import DRIVE, FTL, Effect, Fault, System, systems, thrust_left

RULE = "Repair"
SYSTEMS_A_WEEK = 3
MENDS_FROM = 3
_USUAL_ORDER = (DRIVE, FTL, "fire-control")
PART_MENDED = Fault(DRIVE, Effect.PART_MENDED)


def damage(ship: Ship) -> list[Fault]:
    """The faults that a dockyard can mend, which are all but the want of training."""
    return [fault for fault in ship.faults if fault.effect is not Effect.UNTRAINED]


def needs_repair(ship: Ship) -> bool:
    return bool(ship.hull_damage or ship.armour_damage or damage(ship))


def mended(ship: Ship) -> Ship:
    return replace(
        ship,
        hull_damage=0,
        armour_damage=0,
        faults=tuple(each for each in ship.faults if each.effect is Effect.UNTRAINED),
    )


def trained(ship: Ship) -> Ship:
    return replace(ship, faults=tuple(damage(ship)))


def queue(ship: Ship, priced: PricedDesign, first: Sequence[str] = ()) -> list[System]:
    """The damaged systems in the order in which they are worked on: those in `first`, then the most needed."""
    damaged = {fault.system for fault in damage(ship)}

    def place(system: System) -> tuple[int, int]:
        chosen = first.index(system.id) if system.id in first else len(first)
        return chosen, _USUAL_ORDER.index(system.role) if system.role in _USUAL_ORDER else len(_USUAL_ORDER)

    return sorted((system for system in systems(priced) if system.id in damaged), key=place)


def roll_week(ship: Ship, priced: PricedDesign, first: Sequence[str], scorer: Scorer) -> Ship:
    worked_on = queue(ship, priced, first)[:SYSTEMS_A_WEEK]
    hull = [Die("Hull", "boxes regained")] if ship.hull_damage or ship.armour_damage else []
    about = f"mended on {MENDS_FROM}–6, {7 - MENDS_FROM} in 6"
    faces = list(scorer.throw(ship, RULE, [*hull, *(Die(system.name, about) for system in worked_on)]))
    if hull:
        regained, to_hull = min(faces[0], ship.hull_damage + ship.armour_damage), min(faces[0], ship.hull_damage)
        ship = replace(
            ship, hull_damage=ship.hull_damage - to_hull, armour_damage=ship.armour_damage - regained + to_hull
        )
        scorer.note(ship, RULE, f"Hull regains {counted(regained, 'box', 'boxes')}", str(faces.pop(0)))
    for system, face in zip(worked_on, faces, strict=True):
        own = [fault for fault in damage(ship) if fault.system == system.id]
        if face < MENDS_FROM:
            result = "is not mended"
        elif system.id == DRIVE and _needs_two_successes(ship, priced):
            result, ship = "needs one more success", replace(ship, faults=(*ship.faults, PART_MENDED))
        else:
            result, ship = "is mended", replace(ship, faults=tuple(each for each in ship.faults if each not in own))
        # A drive can have several faults at once, so there is no single one to put at stake.
        at_stake = own[0] if len(own) == 1 else None
        scorer.note(ship, RULE, f"{system.name} {result}", str(face), at_stake, faulty=own[0] in ship.faults)
    return ship


def expected_weeks(ship: Ship, priced: PricedDesign) -> int:
    """The mean time for the hull or for the systems, whichever is longer, rounded up."""
    hull = [0.0] * 6  # Mean weeks by boxes left, after five places for dice that overshoot.
    for _ in range(ship.hull_damage + ship.armour_damage):
        hull.append(1 + sum(hull[-6:]) / 6)
    chance, work = (7 - MENDS_FROM) / 6, [0.0]  # Mean weeks by systems left.
    for left in range(1, len(queue(ship, priced)) + 1):
        rolls = min(left, SYSTEMS_A_WEEK)
        ways = [comb(rolls, won) * chance**won * (1 - chance) ** (rolls - won) for won in range(rolls + 1)]
        work.append((1 + sum(ways[won] * work[left - won] for won in range(1, rolls + 1))) / (1 - ways[0]))
    stopped_drive = 2 / chance if _needs_two_successes(ship, priced) else 0
    return max(ceil(round(max(hull[-1], work[-1], stopped_drive), 6)), 1)


def _needs_two_successes(ship: Ship, priced: PricedDesign) -> bool:
    stopped = priced.design.thrust > 0 and not thrust_left(priced.design, damage(ship))
    return stopped and PART_MENDED not in ship.faults
