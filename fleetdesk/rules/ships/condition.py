"""A ship's systems, and what is wrong with them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from fleetdesk.rules.ships.bill import PricedDesign
from fleetdesk.rules.ships.continuum_checks import MOST_SCREEN_LEVELS
from fleetdesk.rules.ships.design import Design, Fitting
from fleetdesk.rules.ships.price_list import price_list

FTL = "ftl"
DRIVE = "drive"
UNTRAINED_RANGE = Fraction(2, 3)


class System(Struct, frozen=True):
    """One item that can fail. Its id is the same on every mark of a design that keeps the item."""

    id: str
    type: str
    name: str
    role: str
    fitting: Fitting | None = None
    item: int = 1  # Its place among its fitting's.


CREW = System("crew", "crew", "Crew", "crew")


class Effect(StrEnum):
    FAILED = "failed"
    UNTRAINED = "untrained"  # The crew's ranges and screens, or 1 of the drive's thrust. Only training cures it.
    # The rest are the main drive's alone.
    THRUST_LOST = "thrust lost"
    HALVED = "halved"  # The next threshold hit halves it again.
    CRIPPLED = "crippled"  # Halved, and the next threshold hit stops it.
    PART_MENDED = "part mended"  # A stopped drive that has had the first of its two repairs.


class Fault(Struct, frozen=True):
    system: str
    effect: Effect

    @property
    def stacks(self) -> bool:
        return self.effect in (Effect.THRUST_LOST, Effect.HALVED, Effect.CRIPPLED)


UNTRAINED_CREW = Fault(CREW.id, Effect.UNTRAINED)
_DRIVE_EFFECTS = {
    Effect.THRUST_LOST: "down by 1",
    Effect.UNTRAINED: "down by 1 for want of training",
    Effect.HALVED: "halved, and a hit halves it again",
    Effect.CRIPPLED: "halved, and a hit stops it",
    Effect.FAILED: "stopped",
}


def systems(priced: PricedDesign) -> Iterator[System]:
    design, bill = priced.design, priced.bill
    if bill.fuel.range_ly:
        yield System(FTL, FTL, "FTL drive", FTL)
    if design.thrust:
        yield System(DRIVE, DRIVE, "Main drive", DRIVE)
    rows = price_list(design.edition)
    names = [
        (rows[each.type].type_name(each.options), rows[each.type].name_of(each.options)) for each in design.fittings
    ]
    totals, numbers = Counter({"Fire control": bill.free_fire_controls}), Counter[str]()
    for fitting, (kind, _) in zip(design.fittings, names, strict=True):
        totals[kind] += fitting.items

    def named(kind: str, name: str) -> str:
        numbers[kind] += 1
        if totals[kind] == 1:
            return name
        return f"{name} (no. {numbers[kind]})" if name[-1].isdigit() else f"{name} {numbers[kind]}"

    for item in range(1, bill.free_fire_controls + 1):
        yield System(f"fire-control:0:{item}", "fire-control", named("Fire control", "Fire control"), "fire-control")
    for fitting, (kind, name) in zip(design.fittings, names, strict=True):
        for item in range(1, fitting.items + 1):
            system_id = f"{fitting.type}:{fitting.key}:{item}"
            yield System(system_id, fitting.type, named(kind, name), rows[fitting.type].role, fitting, item)


def working_systems(priced: PricedDesign, faults: Sequence[Fault]) -> list[System]:
    out = {fault.system for fault in faults if fault.effect is Effect.FAILED}
    if not thrust_left(priced.design, faults):
        out.add(DRIVE)
    return [system for system in systems(priced) if system.id not in out]


def thrust_left(design: Design, faults: Iterable[Fault]) -> int:
    thrust = design.thrust
    for effect in (fault.effect for fault in faults if fault.system == DRIVE):
        if effect is Effect.FAILED:
            thrust = 0
        elif effect in (Effect.HALVED, Effect.CRIPPLED):
            thrust //= 2
        elif effect in (Effect.THRUST_LOST, Effect.UNTRAINED):
            thrust = max(thrust - 1, 0)
    return thrust


def working_count(design: Design, faults: Iterable[Fault], fitting_type: str) -> int:
    failed = {fault.system for fault in faults if fault.system.startswith(f"{fitting_type}:")}
    return design.count_of(fitting_type) - len(failed)


def screen_level(design: Design, faults: Sequence[Fault]) -> int:
    """An untrained crew loses a level, unless one is lost already."""
    built, working = design.count_of("screen"), working_count(design, faults, "screen")
    if design.frame:
        built, working = min(built, MOST_SCREEN_LEVELS), min(working, MOST_SCREEN_LEVELS)
    return working - 1 if UNTRAINED_CREW in faults and 0 < working == built else working


def weapon_ranges(design: Design, faults: Sequence[Fault]) -> dict[str, tuple[Fraction, ...]]:
    """The ends of the range bands in inches, by the name of each type that has any. Class N has N bands."""
    share = UNTRAINED_RANGE if UNTRAINED_CREW in faults else Fraction(1)
    bands = {}
    for fitting in design.fittings:
        if ends := (row := price_list(design.edition)[fitting.type]).ranges_inches:
            count = int(row.values(fitting.options).get("class", len(ends)))
            bands[row.type_name(fitting.options)] = tuple(inches * share for inches in ends[:count])
    return bands


def after_hit(design: Design, faults: Sequence[Fault], system_id: str) -> tuple[Fault, ...]:
    """Mark a threshold hit on a system, or clear its damage if it can take no more."""
    damage = [fault for fault in faults if fault.system == system_id and fault.effect is not Effect.UNTRAINED]
    if damage and (system_id != DRIVE or not thrust_left(design, faults)):
        return tuple(fault for fault in faults if fault not in damage)
    first_on_drive = system_id == DRIVE and Fault(DRIVE, Effect.CRIPPLED) not in damage
    return (*faults, Fault(system_id, Effect.CRIPPLED if first_on_drive else Effect.FAILED))


def possible_faults(priced: PricedDesign) -> dict[Fault, str]:
    """Every fault that a check or a hit can give this design, each in words."""
    texts = {UNTRAINED_CREW: "Crew untrained: weapon ranges down by a third, and screens by 1"}
    for system in systems(priced):
        effects = _DRIVE_EFFECTS if system.id == DRIVE else {Effect.FAILED: "out"}
        texts |= {Fault(system.id, effect): f"{system.name} {text}" for effect, text in effects.items()}
    return texts


def fault_texts(priced: PricedDesign, faults: Sequence[Fault], hull_damage: int, armour_damage: int) -> list[str]:
    design, texts = priced.design, []
    if faults:
        names = {system.id: system.name for system in systems(priced)}
        texts += [f"{names[fault.system]} out" for fault in faults if fault.system not in (DRIVE, CREW.id)]
        if (thrust := thrust_left(design, faults)) < design.thrust:
            fragile = thrust and Fault(DRIVE, Effect.CRIPPLED) in faults
            texts.append(f"Thrust {thrust} of {design.thrust}" + (", and a hit stops it" if fragile else ""))
        if UNTRAINED_CREW in faults:
            weaker = screen_level(design, faults) < screen_level(
                design, [each for each in faults if each != UNTRAINED_CREW]
            )
            texts.append("Weapon ranges down by a third" + (", and screens by 1" if weaker else ""))
    if hull_damage:
        texts.append(f"{hull_damage:,} of {priced.bill.hull_boxes:,} hull boxes lost")
    if armour_damage:
        texts.append(f"{armour_damage:,} of {priced.bill.armour_boxes:,} armour boxes lost")
    return texts
