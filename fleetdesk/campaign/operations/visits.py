"""Moving, resizing, adding, cancelling and locking visits."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from fleetdesk.campaign.edit import Edit
from fleetdesk.rules.dockyard import booking, yard_plan
from fleetdesk.rules.dockyard.absence import Lengths
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.dockyard.yard_plan import Moves, YardRequest
from fleetdesk.rules.errors import IllegalPlan, UserError
from fleetdesk.rules.figures import counted
from fleetdesk.rules.ship import Ship


class VisitId(NamedTuple):
    ship_id: int
    absence_id: int


def by_ship(visits: Iterable[VisitId]) -> dict[int, set[int]]:
    absence_ids = defaultdict(set)
    for ship_id, absence_id in visits:
        absence_ids[ship_id].add(absence_id)
    return absence_ids


def shift_visits(edit: Edit, visits: Collection[VisitId], weeks: int) -> None:
    snapshot = edit.snapshot
    ships = []
    for ship_id, absence_ids in by_ship(visits).items():
        ship = snapshot.ship(ship_id)
        if reason := booking.shift_leeway(ship, absence_ids, snapshot.calendar).clamp(weeks).reason:
            raise UserError(reason)
        ships.append(booking.shifted(ship, absence_ids, weeks) if weeks else ship)
    edit.label = f"moving {_describe(edit, visits)}"
    _save(edit, ships)


def reshape_visit(edit: Edit, visit: VisitId, start: int, lengths: Lengths) -> None:
    snapshot = edit.snapshot
    edit.label = f"change to {_describe(edit, [visit])}"
    ship = snapshot.ship(visit.ship_id)
    _save(edit, [booking.reshaped(ship, visit.absence_id, start, lengths, snapshot.calendar)])


def add_visits(edit: Edit, ship_ids: Collection[int], kind: State, start: int, lengths: Lengths) -> list[VisitId]:
    snapshot = edit.snapshot
    edit.save_ships(
        [booking.with_extra(snapshot.ship(ship_id), kind, start, lengths, snapshot.calendar) for ship_id in ship_ids]
    )
    newest = (max(each.id or 0 for each in edit.snapshot.ship(ship_id).absences) for ship_id in ship_ids)
    visits = list(map(VisitId, ship_ids, newest))
    edit.label = f"adding {_describe(edit, visits)}"
    return visits


def cancel_visits(edit: Edit, visits: Collection[VisitId]) -> None:
    now = edit.snapshot.week
    _change_each(edit, "cancelling", visits, lambda ship, absence_id: booking.cancelled(ship, absence_id, now))


def rebook_visits(edit: Edit, visits: Collection[VisitId]) -> None:
    now = edit.snapshot.week
    _change_each(edit, "rebooking", visits, lambda ship, absence_id: booking.rebooked(ship, absence_id, now))


def lock_visits(edit: Edit, visits: Collection[VisitId], locked: bool) -> None:
    def lock(ship: Ship, absence_id: int) -> Ship:
        return ship.with_changed(replace(ship.absence(absence_id), locked=locked))

    _change_each(edit, "locking" if locked else "unlocking", visits, lock)


def convert_in_refit(edit: Edit, visit: VisitId, design_id: int | None) -> None:
    """Have a refit turn the ship into another design, or with None leave it as it is."""
    snapshot = edit.snapshot
    ship = snapshot.ship(visit.ship_id)
    refit = ship.absence(visit.absence_id)
    if refit.kind is not State.REFIT or not refit.happens or refit.yard_end <= snapshot.week:
        raise UserError("Only a refit whose yard period has yet to end can convert a ship.")
    if design_id is not None and snapshot.design(design_id).id == ship.design_at(refit.start):
        design_id = None
    edit.save_ships([ship.with_changed(replace(refit, convert_to=design_id, touched=True))])
    edit.label = f"planning {ship.name}’s conversion"


def accept_yard_plan(edit: Edit, request: YardRequest, moves: Moves) -> None:
    snapshot = edit.snapshot
    if request.calendar != snapshot.calendar or any(snapshot.ships.get(ship.id) != ship for ship in request.ships):
        raise UserError("The campaign has changed since this plan was made. Plan again.")
    allowed = replace(request, slip_weeks=min(request.slip_weeks, snapshot.rules.slip_weeks))
    try:
        ships = yard_plan.replay(allowed, moves)
    except IllegalPlan as error:
        raise UserError(
            f"This plan needs more slip than the house rules’ {snapshot.rules.slip_weeks} weeks."
        ) from error
    _save(edit, [new for new, old in zip(ships, request.ships, strict=True) if new is not old])
    edit.label = f"the yard plan of {counted(len(moves), 'move')}"


def _save(edit: Edit, ships: list[Ship]) -> None:
    """A new plan may bring a ship back, or miss a visit, this very week."""
    clock, before = edit.clock(), edit.snapshot.ships
    edit.save_ships([clock.settle(ship, before[ship.id]) for ship in ships])


def _change_each(edit: Edit, verb: str, visits: Collection[VisitId], change: Callable[[Ship, int], Ship]) -> None:
    edit.label = f"{verb} {_describe(edit, visits)}"
    ships = []
    for ship_id, absence_ids in by_ship(visits).items():
        ship = edit.snapshot.ship(ship_id)
        for absence_id in sorted(absence_ids):
            ship = change(ship, absence_id)
        ships.append(ship)
    _save(edit, ships)


def _describe(edit: Edit, visits: Collection[VisitId]) -> str:
    if len(visits) != 1:
        return counted(len(visits), "visit")
    [(ship_id, absence_id)] = visits
    ship = edit.snapshot.ship(ship_id)
    return f"{ship.name}’s {ship.absence(absence_id).kind.label.lower()}"
