"""What a group does in a system: it fills up where it can, and its tankers give no more than they must."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.routes.star_map import Source
from fleetdesk.rules.routes.traveller import Traveller, has_shuttles, own_sources
from fleetdesk.rules.skimming import Skim, skim

Amounts = Mapping[int, Fraction]  # FP by ship's id.
Amount = Fraction | int


class Filling(NamedTuple):
    gains_fp: Amounts
    skim: Skim | None  # None at a depot.


class Delivery(NamedTuple):
    tanker_id: int
    recipient_id: int
    fuel_fp: Fraction


class Passing(NamedTuple):
    """Deliveries that can run side by side, as no ship takes from two tankers."""

    deliveries: list[Delivery]


Step = Filling | Passing


class Stop:
    """Each method adds to `steps`, and keeps `fuel_fp` up to date."""

    def __init__(self, ships: Sequence[Traveller], fuel_fp: Amounts, rules: HouseRules) -> None:
        self.ships, self.fuel_fp = list(ships), dict(fuel_fp)
        self.steps: list[Step] = []
        self._rules, self._pumps = rules, {ship.id: ship.pumps for ship in ships}
        self._before_detaching: tuple[int, Amounts] | None = None  # The number of steps, and the fuel.

    def fill_up(self, sources: Source) -> None:
        shuttles = has_shuttles(self.ships)
        able = [ship for ship in self.ships if own_sources(ship, shuttles=shuttles) & sources]
        self._take_on(able, sources)
        tankers = [ship for ship in able if ship.pumps]
        while tankers and (wants := self._rooms(self.ships)):
            self._pass({ship.id: ship.capacity_fp for ship in tankers}, wants)
            self._take_on(tankers, sources)

    def detach(self, ship_ids: Collection[int]) -> None:
        """Tankers that stay give all they can: to the other tankers first, then so as to level the rest's reach."""
        self._before_detaching = len(self.steps), dict(self.fuel_fp)
        spare = {ship.id: self.fuel_fp[ship.id] for ship in self.ships if ship.id in ship_ids and ship.pumps}
        going = [ship for ship in self.ships if ship.id not in ship_ids]
        left, wants = sum(spare.values(), Fraction(0)), {}
        for ship_id, room in self._rooms([ship for ship in going if ship.pumps]).items():
            wants[ship_id] = min(room, left)
            left -= wants[ship_id]
        rest = [ship for ship in going if not ship.pumps]
        tanks = [(self.fuel_fp[ship.id], ship.capacity_fp, ship.burn_fp_per_ly) for ship in rest]
        for ship, fuel_fp in zip(rest, levelled(tanks, left), strict=True):
            wants[ship.id] = fuel_fp - self.fuel_fp[ship.id]
        self._pass(spare, wants)
        self.ships = going

    def supply(self, needs_fp: Amounts) -> None:
        """Bring each ship up to its need, as far as the tankers can spare it."""
        spare = {ship.id: self.fuel_fp[ship.id] - needs_fp[ship.id] for ship in self.ships if ship.pumps}
        self._pass(spare, {ship_id: need_fp - self.fuel_fp[ship_id] for ship_id, need_fp in needs_fp.items()})
        if self._before_detaching:
            self._pass_directly(*self._before_detaching)

    def _pass_directly(self, first_step: int, before_fp: Amounts) -> None:
        """Reach the same amounts in one go, so that no fuel passes through a second tanker."""
        gains = {ship_id: self.fuel_fp[ship_id] - fuel_fp for ship_id, fuel_fp in before_fp.items()}
        self.steps[first_step:], self.fuel_fp = [], dict(before_fp)
        self._pass({ship_id: -gain_fp for ship_id, gain_fp in gains.items()}, gains)

    def _rooms(self, ships: Sequence[Traveller]) -> dict[int, Fraction]:
        return {ship.id: room for ship in ships if (room := ship.capacity_fp - self.fuel_fp[ship.id])}

    def _take_on(self, ships: Sequence[Traveller], sources: Source) -> None:
        if Source.DEPOT in sources:
            self._fill(ships, None, None)
            return
        for source in sources:
            self._fill([ship for ship in ships if source in ship.skims], source, None)
        self._fill(ships, sources, sum((ship.shuttle_slush_fp for ship in self.ships), Fraction(0)))

    def _fill(self, ships: Sequence[Traveller], sources: Source | None, shuttle_fp: Fraction | None) -> None:
        if gains := self._rooms(ships):
            total_fp = sum(gains.values(), Fraction(0))
            self.steps.append(Filling(gains, skim(sources, total_fp, shuttle_fp, self._rules) if sources else None))
            self.fuel_fp |= {ship.id: ship.capacity_fp for ship in ships}

    def _pass(self, spare_fp: Amounts, wants_fp: Amounts) -> None:
        """Each ship goes to the least busy tanker that has enough, and to a second only if none has."""
        spare = {ship_id: fuel_fp for ship_id, fuel_fp in spare_fp.items() if fuel_fp > 0}
        wants = {ship_id: fuel_fp for ship_id, fuel_fp in wants_fp.items() if fuel_fp > 0}
        while wants and spare:
            deliveries, busy = [], dict.fromkeys(spare, Fraction(0))
            for ship_id, want_fp in sorted(wants.items(), key=lambda each: -each[1]):
                if not spare:
                    break
                tanker_id = min(spare, key=lambda each: (max(want_fp - spare[each], 0), busy[each]))
                fuel_fp = min(want_fp, spare[tanker_id])
                deliveries.append(Delivery(tanker_id, ship_id, fuel_fp))
                busy[tanker_id] += fuel_fp / self._pumps[tanker_id]
                self.fuel_fp[tanker_id] -= fuel_fp
                self.fuel_fp[ship_id] += fuel_fp
                for left, key in ((spare, tanker_id), (wants, ship_id)):
                    left[key] -= fuel_fp
                    if not left[key]:
                        del left[key]
            self.steps.append(Passing(deliveries))


def levelled(tanks: Sequence[tuple[Amount, Amount, Amount]], gift: Amount) -> list[Amount]:
    """Each tank is its fuel, capacity and burn. Returns their fuel once `gift` has gone to those of least reach."""

    def at(reach: Fraction) -> list[Amount]:
        return [max(fuel, min(capacity, burn * reach)) for fuel, capacity, burn in tanks]

    total = sum(fuel for fuel, _, _ in tanks) + gift
    low = Fraction(0)
    for high in sorted({Fraction(amount) / burn for *amounts, burn in tanks if burn for amount in amounts}):
        if (most := sum(at(high))) > total:
            least = sum(at(low))
            return at(low + (high - low) * (total - least) / (most - least))
        low = high
    return at(low)
