"""How a ship stands in a given week, as the roster and the `status` command show it."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from fleetdesk.campaign.game import as_played, piece_in_play
from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.rules.dockyard.repair import mended
from fleetdesk.rules.dockyard.service import fitted_to
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.figures import counted
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.ships.condition import thrust_left

MIXED_EDITIONS = "This total mixes second-edition and Continuum points, which are not worth the same."


class ShipStatus(Struct, frozen=True):
    name: str
    design: str
    side: str
    group: str
    location: str
    state: State
    back_in_week: int | None  # None if it is active, or never will be again.
    points: int
    fuel_fp: Fraction
    capacity_fp: Fraction
    thrust: int
    faults: list[str]
    trouble: str  # Those in a word or two.
    service_year: int
    remark: str  # A recall, a capture in a game, or the visits that it owes.


def ship_status(snapshot: Snapshot, ship: Ship, week: int) -> ShipStatus:
    """Fuel and faults are as they stand now, less what a yard will have mended by then."""
    ship, played = as_played(snapshot, ship.id), piece_in_play(snapshot, ship.id)
    stored = snapshot.design_of(ship, week)
    if week > snapshot.week and any(
        each.has_full_yard and snapshot.week < each.yard_end <= week for each in ship.booked()
    ):
        ship = mended(ship)
    if stored is not snapshot.design_of(ship):
        ship = fitted_to(ship, stored)
    state, faults = ship.state_at(week), ship.fault_texts(stored)
    return ShipStatus(
        name=ship.name,
        design=stored.name,
        side=snapshot.sides[ship.side_id].name,
        group=snapshot.group_name(ship),
        location=ship.location or "",
        state=state,
        back_in_week=None if state is State.ACTIVE else ship.next_active(week),
        points=stored.bill.points,
        fuel_fp=min(snapshot.fuel_fp(ship), stored.bill.fuel.capacity_fp),
        capacity_fp=stored.bill.fuel.capacity_fp,
        thrust=thrust_left(stored.design, ship.faults),
        faults=faults,
        trouble=_trouble(ship, faults),
        service_year=ship.service_year(week),
        remark="captured" if played and played.unit.is_captured else _remark(ship, week),
    )


def _trouble(ship: Ship, fault_texts: Sequence[str]) -> str:
    """Lost boxes are listed among the faults, but are not counted as any."""
    faults = len(fault_texts) - bool(ship.hull_damage) - bool(ship.armour_damage)
    return counted(faults, "fault") if faults > 0 else "damaged" if fault_texts else ""


def _remark(ship: Ship, week: int) -> str:
    if (absence := ship.absence_at(week)) and absence.recalled_from:
        return f"aboard on day {absence.return_day}" if absence.return_day else "recalled"
    owed = [each.kind.label.lower() for each in ship.absences if each.missed is not None and not each.made_good]
    return f"missed {', '.join(owed)}" if owed and week < ship.service_end else ""


def running_cost(snapshot: Snapshot, ship: Ship, week: int) -> Fraction:
    """What a year's running costs, at the rate of the given week."""
    if not ship.commissioned <= week < ship.service_end:
        return Fraction(0)
    rules, points = snapshot.rules, snapshot.design_of(ship, week).bill.points
    return rules.life_plan.running_cost(points, ship.service_year(week), rules.run_on_cost_percent)
