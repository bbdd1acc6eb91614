"""A transfer or a skimming run as it is played at the table, one turn at a time."""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.routes.traveller import Traveller
from fleetdesk.rules.skimming import Skim

MOST_RANGE_INCHES = 1
DAMAGE_FACTOR_ALONGSIDE = 2


class Phase(StrEnum):
    WAITING = "waiting"
    CONNECTING = "connecting"
    PUMPING = "pumping"
    DISCONNECTING = "disconnecting"
    DONE = "done"
    BROKEN = "broken off"


_ALONGSIDE = (Phase.CONNECTING, Phase.PUMPING, Phase.DISCONNECTING)


class Station(Struct, frozen=True):
    """How a ship stands on the table."""

    course: int = 12
    speed: int = 0
    range_inches: float = 1  # To its tanker.


class Hose(Struct, frozen=True):
    """One delivery from a tanker to a recipient."""

    tanker_id: int
    recipient_id: int
    pumps: int
    left_fp: Fraction
    passed_fp: Fraction = Fraction(0)
    phase: Phase = Phase.WAITING

    @property
    def is_connected(self) -> bool:
        return self.phase in _ALONGSIDE

    @property
    def is_over(self) -> bool:
        return self.phase in (Phase.DONE, Phase.BROKEN)

    def involves(self, ship_id: int) -> bool:
        return ship_id in (self.tanker_id, self.recipient_id)


class TableRun(Struct, frozen=True, tag="table run"):
    id: int
    number: int  # Each run rolls its own dice, even in the same week.
    ship_ids: tuple[int, ...]  # Empty once it has been put away.
    turn: int = 0  # The turn being played; 0 before the first.
    hoses: tuple[Hose, ...] = ()  # In the order planned.
    reserves_fp: dict[int, Fraction] = {}
    stations: dict[int, Station] = {}
    skim: Skim | None = None

    @property
    def is_over(self) -> bool:
        return self.turn > self.skim.turns if self.skim else all(hose.is_over for hose in self.hoses)

    def station(self, ship_id: int) -> Station:
        return self.stations.get(ship_id, Station())

    def is_connected(self, ship_id: int) -> bool:
        return any(hose.is_connected and hose.involves(ship_id) for hose in self.hoses)

    def mismatch(self, hose: Hose) -> str:
        """What keeps the two ships from being alongside, if anything does."""
        tanker, recipient = self.station(hose.tanker_id), self.station(hose.recipient_id)
        faults = {
            "another course": recipient.course != tanker.course,
            "another speed": recipient.speed != tanker.speed,
            f"more than {MOST_RANGE_INCHES}″ away": recipient.range_inches > MOST_RANGE_INCHES,
        }
        return ", ".join(text for text, holds in faults.items() if holds)


class Turn(NamedTuple):
    run: TableRun
    fuel_fp: dict[int, Fraction]


def next_turn(run: TableRun, ships: Mapping[int, Traveller], rules: HouseRules) -> Turn:
    """End the turn being played, and begin the next. `ships` are those still in service."""
    fuel = {ship.id: ship.fuel_fp for ship in ships.values()}
    if run.skim:
        gain_fp = run.skim.refined_fp(run.turn) - run.skim.refined_fp(run.turn - 1)
        fuel = {ship.id: min(ship.fuel_fp + gain_fp, ship.capacity_fp) for ship in ships.values()}
    hoses = [_played(hose, run, ships, fuel, rules) for hose in run.hoses]
    return Turn(replace(run, turn=run.turn + 1, hoses=tuple(_connected(hoses, run, ships, rules))), fuel)


def _played(
    hose: Hose, run: TableRun, ships: Mapping[int, Traveller], fuel: dict[int, Fraction], rules: HouseRules
) -> Hose:
    if hose.is_over:
        return hose
    if hose.tanker_id not in ships or hose.recipient_id not in ships or not ships[hose.tanker_id].pumps:
        return replace(hose, phase=Phase.BROKEN)
    if hose.phase is not Phase.PUMPING:
        return replace(
            hose, phase={Phase.CONNECTING: Phase.PUMPING, Phase.DISCONNECTING: Phase.DONE}.get(hose.phase, hose.phase)
        )
    spare_fp = max(fuel[hose.tanker_id] - run.reserves_fp[hose.tanker_id], Fraction(0))
    possible_fp = min(hose.left_fp, spare_fp, ships[hose.recipient_id].capacity_fp - fuel[hose.recipient_id])
    passed_fp = min(possible_fp, Fraction(min(hose.pumps, ships[hose.tanker_id].pumps) * rules.pump_fp_per_turn))
    fuel[hose.tanker_id] -= passed_fp
    fuel[hose.recipient_id] += passed_fp
    phase = Phase.DISCONNECTING if passed_fp == possible_fp else Phase.PUMPING
    return replace(hose, left_fp=hose.left_fp - passed_fp, passed_fp=hose.passed_fp + passed_fp, phase=phase)


def _connected(hoses: list[Hose], run: TableRun, ships: Mapping[int, Traveller], rules: HouseRules) -> list[Hose]:
    """Ships connect in the planned order as pumps come free. One that is out of position lets the next go first."""
    pumps, places = Counter[int](), Counter[int]()
    busy, full = set(), set()
    for hose in hoses:
        if hose.is_connected:
            pumps[hose.tanker_id] += hose.pumps
            places[hose.tanker_id] += 1
            busy.add(hose.recipient_id)
    for place, hose in enumerate(hoses):
        tanker_id = hose.tanker_id
        if hose.phase is not Phase.WAITING or tanker_id in full or run.mismatch(hose):
            continue
        wanted = min(hose.pumps, ships[tanker_id].pumps)
        crowded = pumps[tanker_id] + wanted > ships[tanker_id].pumps or places[tanker_id] >= rules.ships_alongside
        if crowded or hose.recipient_id in busy:
            full.add(tanker_id)
            continue
        hoses[place] = replace(hose, pumps=wanted, phase=Phase.CONNECTING)
        pumps[tanker_id] += wanted
        places[tanker_id] += 1
        busy.add(hose.recipient_id)
    return hoses
