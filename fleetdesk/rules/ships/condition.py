"""A ship's systems, and what is wrong with them."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum

from msgspec import Struct

from fleetdesk.rules.ships.bill import Bill
from fleetdesk.rules.ships.design import Design, Fitting
from fleetdesk.rules.ships.price_list import price_list

FTL = "ftl"
DRIVE = "drive"
CREW = "crew"


class System(Struct, frozen=True):
    """One item that can fail. Its id is the same on every mark of a design that keeps the item."""

    id: str
    type: str
    name: str
    role: str
    fitting: Fitting | None = None


class Effect(StrEnum):
    FAILED = "failed"
    THRUST_LOST = "thrust lost"
    HALVED = "halved"


class Fault(Struct, frozen=True):
    system: str
    effect: Effect


def systems(design: Design, bill: Bill) -> Iterator[System]:
    if bill.fuel.range_ly:
        yield System(FTL, FTL, "FTL drive", FTL)
    if design.thrust:
        yield System(DRIVE, DRIVE, "Main drive", DRIVE)
    rows = price_list(design.edition)
    totals = dict.fromkeys(rows, 0) | {"fire-control": bill.free_fire_controls}
    numbers = dict(totals)
    for fitting in design.fittings:
        totals[fitting.type] += fitting.count

    def named(fitting_type: str, name: str, number: int) -> str:
        return name if totals[fitting_type] == 1 else f"{name} {number}"

    for fitting in design.fittings:
        row = rows[fitting.type]
        for item in range(1, fitting.count + 1):
            numbers[fitting.type] += 1
            name = named(fitting.type, row.name_of(fitting.variant), numbers[fitting.type])
            yield System(f"{fitting.type}:{fitting.key}:{item}", fitting.type, name, row.role, fitting)
    for item in range(1, bill.free_fire_controls + 1):
        name = named("fire-control", "Fire control", item)
        yield System(f"fire-control:0:{item}", "fire-control", name, "fire-control")


def thrust_left(design: Design, faults: Iterable[Fault]) -> int:
    thrust = design.thrust
    for fault in faults:
        if fault.system == DRIVE:
            thrust = {Effect.FAILED: 0, Effect.HALVED: thrust // 2}.get(fault.effect, max(thrust - 1, 0))
    return thrust


def working_count(design: Design, faults: Iterable[Fault], fitting_type: str) -> int:
    failed = {fault.system for fault in faults if fault.system.startswith(f"{fitting_type}:")}
    return design.count_of(fitting_type) - len(failed)


def fault_texts(design: Design, bill: Bill, faults: Sequence[Fault]) -> list[str]:
    if not faults:
        return []
    names = {system.id: system.name for system in systems(design, bill)}
    texts = [f"{names[fault.system]} out" for fault in faults if fault.system != DRIVE]
    if (thrust := thrust_left(design, faults)) < design.thrust:
        texts.append(f"Thrust {thrust} of {design.thrust}")
    return texts
