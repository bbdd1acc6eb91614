"""Turning a choice of ships into a request for the transfer planner."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct

from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.rules.alongside import Recipient, Replenishment, Tanker
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.ships.condition import working_count


class Choice(Struct, frozen=True):
    reserves_fp: Mapping[int, Fraction]  # By tanker's id.
    fill_percents: Mapping[int, int]  # By recipient's id, in order of priority.


def working_pumps(snapshot: Snapshot, ship: Ship) -> int:
    return working_count(snapshot.design_of(ship).design, ship.faults, "pump")


def need_fp(snapshot: Snapshot, ship: Ship, fill_percent: int) -> Fraction:
    return max(snapshot.capacity_fp(ship) * fill_percent / 100 - snapshot.fuel_fp(ship), Fraction(0))


def left_out(snapshot: Snapshot, choice: Choice) -> dict[int, str]:
    """The chosen ships that cannot take part, each with the reason."""
    reasons = {}
    for ship_id in (*choice.reserves_fp, *choice.fill_percents):
        ship = snapshot.ship(ship_id)
        if (state := ship.state_at(snapshot.week)) is not State.ACTIVE:
            reasons[ship_id] = f"{ship.name} is not active ({state.label.lower()})."
        elif ship_id in choice.reserves_fp and not working_pumps(snapshot, ship):
            reasons[ship_id] = f"{ship.name} has no working pump."
    return reasons


def replenishment(snapshot: Snapshot, choice: Choice) -> Replenishment:
    """The request for those of the chosen ships that can take part."""
    absent = left_out(snapshot, choice)
    givers = [snapshot.ship(ship_id) for ship_id in choice.reserves_fp if ship_id not in absent]
    takers = [snapshot.ship(ship_id) for ship_id in choice.fill_percents if ship_id not in absent]
    if both := [ship for ship in givers if ship.id in choice.fill_percents]:
        raise UserError(f"{both[0].name} cannot both give and take fuel in one plan.")
    places = {ship.location.casefold(): ship for ship in reversed(givers + takers) if ship.location}
    if len(places) > 1:
        *_, two, one = places.values()
        raise UserError(
            f"Ships must be in one place to pass fuel, but {one.name} is at {one.location}"
            f" and {two.name} is at {two.location}."
        )
    return Replenishment(
        tuple(
            Tanker(
                ship.id,
                ship.name,
                working_pumps(snapshot, ship),
                snapshot.fuel_fp(ship),
                choice.reserves_fp[ship.id],
            )
            for ship in givers
        ),
        tuple(
            Recipient(
                ship.id,
                ship.name,
                snapshot.fuel_fp(ship),
                need_fp(snapshot, ship, choice.fill_percents[ship.id]),
            )
            for ship in takers
        ),
        snapshot.rules,
    )
