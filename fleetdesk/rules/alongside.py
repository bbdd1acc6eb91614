"""Passing fuel between ships, turn by turn."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil

from msgspec import Struct

from fleetdesk.rules.errors import IllegalPlan
from fleetdesk.rules.house import HouseRules

# One turn to connect, and one to disconnect.
HANDLING_TURNS = 2


class Tanker(Struct, frozen=True):
    id: int
    name: str
    pumps: int
    fuel_fp: Fraction
    reserve_fp: Fraction = Fraction(0)

    @property
    def spare_fp(self) -> Fraction:
        return max(self.fuel_fp - self.reserve_fp, Fraction(0))


class Recipient(Struct, frozen=True):
    id: int
    name: str
    fuel_fp: Fraction
    need_fp: Fraction


class Replenishment(Struct, frozen=True):
    """Who gives and who takes. The recipients are in order of priority."""

    tankers: tuple[Tanker, ...]
    recipients: tuple[Recipient, ...]
    rules: HouseRules

    def deliveries_fp(self) -> dict[int, Fraction]:
        """What each recipient gets. Any shortfall falls on the last."""
        left = sum((tanker.spare_fp for tanker in self.tankers), Fraction(0))
        deliveries = {}
        for recipient in self.recipients:
            deliveries[recipient.id] = min(recipient.need_fp, left)
            left -= deliveries[recipient.id]
        return deliveries


class Transfer(Struct, frozen=True):
    tanker_id: int
    recipient_id: int
    fuel_fp: Fraction
    pumps: int
    start: int  # The connecting turn, from 1.
    end: int  # The disconnecting turn.

    @property
    def turns(self) -> range:
        return range(self.start, self.end + 1)


class Replay(Struct, frozen=True):
    """Transfers that the rules allow, and what comes of them."""

    request: Replenishment
    transfers: tuple[Transfer, ...]

    @property
    def turns(self) -> int:
        return max((transfer.end for transfer in self.transfers), default=0)

    @property
    def ship_turns(self) -> int:
        return sum(len(transfer.turns) for transfer in self.transfers)

    def transfers_of(self, ship_id: int) -> list[Transfer]:
        return [each for each in self.transfers if ship_id in (each.tanker_id, each.recipient_id)]

    def screens_down_turns(self, ship_id: int) -> int:
        return len({turn for transfer in self.transfers_of(ship_id) for turn in transfer.turns})

    def fuel_after_fp(self, ship: Tanker | Recipient, turn: int) -> Fraction:
        rate = self.request.rules.pump_fp_per_turn
        passed = sum(
            min(transfer.fuel_fp, Fraction(max(turn - transfer.start, 0) * transfer.pumps * rate))
            for transfer in self.transfers_of(ship.id)
        )
        return ship.fuel_fp - passed if isinstance(ship, Tanker) else ship.fuel_fp + passed

    def shortfalls_fp(self) -> list[tuple[Recipient, Fraction]]:
        deliveries = self.request.deliveries_fp()
        gaps = ((each, each.need_fp - deliveries[each.id]) for each in self.request.recipients)
        return [(recipient, gap) for recipient, gap in gaps if gap]


def pump_turns(fuel_fp: Fraction, rules: HouseRules) -> int:
    """The turns that one pump would take to pass this much."""
    return ceil(fuel_fp / rules.pump_fp_per_turn)


def turns_alongside(work: int, pumps: int) -> int:
    """How long `work` pump-turns hold a place and `pumps` pumps."""
    return HANDLING_TURNS - (-work // pumps)


def replay(request: Replenishment, transfers: Iterable[Transfer]) -> Replay:
    """Check a plan against every rule, without trusting whoever made it."""
    ordered = tuple(sorted(transfers, key=lambda transfer: (transfer.start, transfer.end)))
    given: dict[int, list[Transfer]] = defaultdict(list)
    taken: dict[int, list[Transfer]] = defaultdict(list)
    for transfer in ordered:
        _require(transfer.fuel_fp > 0 and transfer.pumps >= 1 and transfer.start >= 1, "an empty transfer")
        turns = turns_alongside(pump_turns(transfer.fuel_fp, request.rules), transfer.pumps)
        _require(len(transfer.turns) == turns, "a transfer of the wrong length")
        given[transfer.tanker_id].append(transfer)
        taken[transfer.recipient_id].append(transfer)
    _require(given.keys().isdisjoint(taken), "a ship that both gives and takes")

    for tanker in request.tankers:
        _check_tanker(tanker, given.pop(tanker.id, []), request.rules)
    for recipient_id, delivery_fp in request.deliveries_fp().items():
        own = taken.pop(recipient_id, [])
        _require(sum(transfer.fuel_fp for transfer in own) == delivery_fp, "the wrong amount delivered")
        _require(all(one.end < two.start for one, two in pairwise(own)), "a ship beside two tankers at once")
    _require(not given and not taken, "a ship that is not taking part")
    return Replay(request, ordered)


def _check_tanker(tanker: Tanker, transfers: Sequence[Transfer], rules: HouseRules) -> None:
    _require(sum(transfer.fuel_fp for transfer in transfers) <= tanker.spare_fp, "a reserve broken into")
    for turn in {transfer.start for transfer in transfers}:
        pumps = Counter({each.recipient_id: each.pumps for each in transfers if turn in each.turns})
        _require(len(pumps) <= rules.ships_alongside, "too many ships alongside")
        _require(pumps.total() <= tanker.pumps, "more pumps than the tanker has")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise IllegalPlan(otherwise)
