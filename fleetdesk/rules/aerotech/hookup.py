"""Two craft through a refuelling, turn by turn."""

from enum import StrEnum
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.rules.aerotech import control
from fleetdesk.rules.aerotech.control import Outcome, Targets
from fleetdesk.rules.aerotech.craft import POINTS_A_TON_OF_FUEL
from fleetdesk.rules.dice import Bystander, Die, Scorer
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import figure, percent

RULE = "AeroTech refuelling"
SHUTTLE, RECEIVER = 0, 1
JOINED_BONUS = 2
EXPLODES_FROM = 9
BUMP_DAMAGE, BREAK_OFF_DAMAGE, EXPLOSION_DAMAGE = 10, 5, 20


class Phase(StrEnum):
    """What the turn being played is given to."""

    MATCHING = "matching up"
    READY = "ready to try"
    MISSED = "missed"
    BUMPED = "bumped"
    APART = "apart after the bump"
    HOOKED = "hooked up"
    FLOWING = "fuel flowing"
    DISENGAGING = "disengaging"
    DONE = "done"
    BROKEN = "broken off"


class Flier(Struct, frozen=True):
    name: str
    fuel_tons: Fraction
    capacity_tons: Fraction
    piloting: int = 5
    crew_hits: int = 0
    avionics_hits: int = 0
    life_support_out: bool = False
    over_thrust: bool = False
    in_atmosphere: bool = False
    modifier: int = 0
    hex_number: str = "0101"
    heading: int = 1
    velocity: int = 0
    coupling_damage: int = 0  # To the shuttle's rear, or the receiver's nose.
    other_damage: int = 0

    @property
    def target(self) -> int:
        avionics = 5 if self.avionics_hits >= 3 else self.avionics_hits
        troubles = self.crew_hits + avionics + 2 * self.life_support_out + self.over_thrust + self.in_atmosphere
        return self.piloting + troubles + self.modifier


class Hookup(Struct, frozen=True, tag="hook-up"):
    id: int
    fliers: tuple[Flier, Flier]
    turn: int = 1
    phase: Phase = Phase.MATCHING
    turns_spent: int = 0
    history: tuple[str, ...] = ()
    rolled: dict[str, int] = {}

    @property
    def is_joined(self) -> bool:
        return self.phase in (Phase.HOOKED, Phase.FLOWING, Phase.DISENGAGING)

    @property
    def is_over(self) -> bool:
        return self.phase in (Phase.DONE, Phase.BROKEN)

    @property
    def targets(self) -> Targets:
        """Before any easing."""
        return self.fliers[SHUTTLE].target, self.fliers[RECEIVER].target

    @property
    def mismatches(self) -> list[str]:
        """Once they are joined, only heading and velocity matter."""
        one, two = self.fliers
        same_hex = self.is_joined or one.hex_number.strip().lstrip("0") == two.hex_number.strip().lstrip("0")
        agree = {"hex": same_hex, "heading": one.heading == two.heading, "velocity": one.velocity == two.velocity}
        return [name for name, holds in agree.items() if not holds]

    def attack_target(self, usual: int) -> int:
        return usual - JOINED_BONUS * self.is_joined

    def with_flier(self, place: int, flier: Flier) -> "Hookup":
        return replace(
            self, fliers=(flier, self.fliers[RECEIVER]) if place == SHUTTLE else (self.fliers[SHUTTLE], flier)
        )


def try_hook_up(state: Hookup, scorer: Scorer) -> Hookup:
    if state.phase is not Phase.READY or state.mismatches:
        raise UserError("They can try only in a turn after one that they ended matched, and while they still match.")
    targets = control.eased(state.targets, state.turns_spent)
    totals = tuple(
        _roll_2d6(state, flier.name, target, scorer) for flier, target in zip(state.fliers, targets, strict=True)
    )
    result = control.outcome(totals, targets)
    text = f"Control Rolls of {totals[0]} and {totals[1]}, needing {targets[0]} and {targets[1]}: {result}"
    if result is Outcome.BUMP:
        state, text = _damaged(state, BUMP_DAMAGE, BUMP_DAMAGE), f"{text}, for {BUMP_DAMAGE} damage to rear and nose"
    phase = {Outcome.HOOKED: Phase.HOOKED, Outcome.MISS: Phase.MISSED, Outcome.BUMP: Phase.BUMPED}[result]
    return _noted(replace(state, phase=phase), text, scorer, ", ".join(map(str, totals)))


def end_turn(state: Hookup, scorer: Scorer) -> Hookup:
    if state.is_over:
        raise UserError("This refuelling is over.")
    phase, spent = state.phase, 0
    if state.is_joined and state.mismatches:
        state = _broken_off(state, f"Their {' and '.join(state.mismatches)} no longer agree", scorer)
        phase = Phase.BROKEN
    elif phase in (Phase.HOOKED, Phase.FLOWING):
        state = _flowed(state, scorer) if phase is Phase.FLOWING else state
        phase = Phase.FLOWING if _can_pass(state) else Phase.DISENGAGING
    elif phase is Phase.DISENGAGING:
        state, phase = _noted(state, "They disengage", scorer), Phase.DONE
    elif phase is Phase.BUMPED:
        phase = Phase.APART
    elif state.mismatches:
        state, phase = _noted(state, f"Not matched in {' or '.join(state.mismatches)}", scorer), Phase.MATCHING
    else:
        spent = state.turns_spent + 1 if phase in (Phase.READY, Phase.MISSED) else 0
        texts = {Phase.MATCHING: "Matched up", Phase.READY: "Lined up without rolling", Phase.APART: "Spent apart"}
        state, phase = _noted(state, texts[phase], scorer) if phase in texts else state, Phase.READY
    one, two = (replace(flier, over_thrust=False) for flier in state.fliers)
    return replace(state, fliers=(one, two), turn=state.turn + 1, phase=phase, turns_spent=spent)


def stop_flow(state: Hookup) -> Hookup:
    """Give this turn to disengaging instead."""
    if state.phase is not Phase.FLOWING:
        raise UserError("No fuel is flowing.")
    return replace(state, phase=Phase.DISENGAGING)


def roll_attack(state: Hookup, place: int, usual_target: int, scorer: Scorer) -> Hookup:
    target, name = state.attack_target(usual_target), state.fliers[place].name
    total = _roll_2d6(state, f"Attack on {name}", target, scorer)
    return _noted(
        state,
        f"An attack on {name} needs {target}, and rolls {total}: {'a hit' if total >= target else 'a miss'}",
        scorer,
        str(total),
    )


def take_hit(state: Hookup, place: int, damage: int, scorer: Scorer, *, on_coupling: bool) -> Hookup:
    flier, where = state.fliers[place], ("rear", "nose")[place]
    if not on_coupling:
        state = state.with_flier(place, replace(flier, other_damage=flier.other_damage + damage))
        return _noted(state, f"{flier.name} takes {damage} damage", scorer)
    state = state.with_flier(place, replace(flier, coupling_damage=flier.coupling_damage + damage))
    state = _noted(state, f"{flier.name} takes {damage} damage to its {where}", scorer)
    if not state.is_joined:
        return state
    state = _broken_off(state, "The hit parts them", scorer)
    if (total := _roll_2d6(state, "Explosion", EXPLODES_FROM, scorer)) < EXPLODES_FROM:
        return _noted(state, f"No explosion, on {total}", scorer, str(total))
    state = _damaged(state, EXPLOSION_DAMAGE, EXPLOSION_DAMAGE)
    return _noted(
        state, f"An explosion, on {total}: {EXPLOSION_DAMAGE} more damage to rear and nose", scorer, str(total)
    )


def _can_pass(state: Hookup) -> Fraction:
    shuttle, receiver = state.fliers
    return max(min(Fraction(1), shuttle.fuel_tons, receiver.capacity_tons - receiver.fuel_tons), Fraction(0))


def _flowed(state: Hookup, scorer: Scorer) -> Hookup:
    (shuttle, receiver), tons = state.fliers, _can_pass(state)
    fliers = (
        replace(shuttle, fuel_tons=shuttle.fuel_tons - tons),
        replace(receiver, fuel_tons=receiver.fuel_tons + tons),
    )
    return _noted(
        replace(state, fliers=fliers),
        f"{figure(tons, 2)} ton of fuel passes: {figure(tons * POINTS_A_TON_OF_FUEL)} points",
        scorer,
    )


def _broken_off(state: Hookup, cause: str, scorer: Scorer) -> Hookup:
    shuttle = state.fliers[SHUTTLE]
    state = _damaged(
        state.with_flier(SHUTTLE, replace(shuttle, fuel_tons=max(shuttle.fuel_tons - 1, Fraction(0)))),
        BREAK_OFF_DAMAGE,
        0,
    )
    result = (
        f"{cause}: a break-off. {shuttle.name} spills a ton,"
        f" wrecks its equipment and takes {BREAK_OFF_DAMAGE} to its rear"
    )
    return _noted(replace(state, phase=Phase.BROKEN), result, scorer)


def _damaged(state: Hookup, rear: int, nose: int) -> Hookup:
    shuttle, receiver = (
        replace(each, coupling_damage=each.coupling_damage + more)
        for each, more in zip(state.fliers, (rear, nose), strict=True)
    )
    return replace(state, fliers=(shuttle, receiver))


def _roller(state: Hookup) -> Bystander:
    return Bystander(" and ".join(flier.name for flier in state.fliers))


def _roll_2d6(state: Hookup, subject: str, target: int, scorer: Scorer) -> int:
    about = f"{target} or more on the two, {percent(control.chance_of_at_least(target))}"
    return sum(
        scorer.throw(_roller(state), RULE, [Die(f"{subject}, {which} die", about) for which in ("first", "second")])
    )


def _noted(state: Hookup, text: str, scorer: Scorer, dice: str = "") -> Hookup:
    scorer.note(_roller(state), RULE, f"Turn {state.turn}: {text}", dice)
    return replace(state, history=(*state.history, f"Turn {state.turn}: {text}."))
