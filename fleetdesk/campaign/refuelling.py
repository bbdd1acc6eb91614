"""Turning a choice of ships into a request for the transfer planner."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from math import ceil

from msgspec import Struct

from fleetdesk.campaign.game import as_played, holder_of, piece_in_play
from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.rules.alongside import Recipient, Replenishment, Tanker
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.game.state import Presence
from fleetdesk.rules.limits import MOST_RECIPIENTS
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.ships.condition import working_count


class Choice(Struct, frozen=True):
    reserves_fp: Mapping[int, Fraction]  # By tanker's id.
    fill_percents: Mapping[int, int]  # By recipient's id, in order of priority.


def working_pumps(snapshot: Snapshot, ship: Ship) -> int:
    return working_count(snapshot.design_of(ship).design, ship.faults, "pump")


def usual_reserve_fp(snapshot: Snapshot, ship_id: int) -> int:
    """One jump at full range, so that a tanker is not stranded unless the user says so."""
    fuel = snapshot.design_of(snapshot.ship(ship_id)).bill.fuel
    return ceil(fuel.burn_fp_per_ly * fuel.range_ly)


def need_fp(snapshot: Snapshot, ship: Ship, fill_percent: int) -> Fraction:
    return max(snapshot.capacity_fp(ship) * fill_percent / 100 - snapshot.fuel_fp(ship), Fraction(0))


def left_out(snapshot: Snapshot, choice: Choice) -> dict[int, str]:
    """The chosen ships that cannot take part, each with the reason."""
    reasons = {}
    for ship_id in (*choice.reserves_fp, *choice.fill_percents):
        ship = as_played(snapshot, ship_id)
        if (state := ship.state_at(snapshot.week)) is not State.ACTIVE:
            reasons[ship_id] = f"{ship.name} is not active ({state.label.lower()})."
        elif (played := piece_in_play(snapshot, ship_id)) and played.unit.presence is Presence.ESCAPED:
            reasons[ship_id] = f"{ship.name} has escaped from the game."
        elif played and not played.works:
            reasons[ship_id] = f"Nobody can use {ship.name}’s systems."
        elif ship_id in choice.reserves_fp and not working_pumps(snapshot, ship):
            reasons[ship_id] = f"{ship.name} has no working pump."
    return reasons


def replenishment(snapshot: Snapshot, choice: Choice) -> Replenishment:
    """The request for those of the chosen ships that can take part."""
    absent = left_out(snapshot, choice)
    givers = [as_played(snapshot, ship_id) for ship_id in choice.reserves_fp if ship_id not in absent]
    takers = [as_played(snapshot, ship_id) for ship_id in choice.fill_percents if ship_id not in absent]
    if both := [ship for ship in givers if ship.id in choice.fill_percents]:
        raise UserError(f"{both[0].name} cannot both give and take fuel in one plan.")
    places = {_place(ship): ship for ship in reversed(givers + takers) if ship.location}
    if len(places) > 1:
        *_, two, one = places.values()
        raise UserError(
            f"Ships must be in one place to pass fuel, but {one.name} is at {one.location}"
            f" and {two.name} is at {two.location}."
        )
    _check_game_allows(snapshot, givers + takers)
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


def _check_game_allows(snapshot: Snapshot, ships: Sequence[Ship]) -> None:
    holders = {holder_of(snapshot, ship.id): ship for ship in reversed(ships)}
    outsider = holders.pop(None, None)
    names = [ship.name for ship in holders.values()]
    if outsider and names:
        raise UserError(
            f"{names[0]} is in the game and {outsider.name} is not, so they cannot pass fuel until it is over."
        )
    if len(names) > 1:
        raise UserError(f"{names[1]} and {names[0]} are on opposite sides of the game.")


def suggestion(snapshot: Snapshot, side_id: int | None, chosen: Sequence[int] = ()) -> tuple[list[int], list[int]]:
    """Ids of tankers and recipients. Whichever the chosen ships lack is found among the active ships near them."""
    fleet = (as_played(snapshot, ship.id) for ship in snapshot.ships_of(side_id))
    active = [ship for ship in fleet if ship.state_at(snapshot.week) is State.ACTIVE]
    ships = [as_played(snapshot, ship_id) for ship_id in chosen]
    tankers = [ship for ship in ships if working_pumps(snapshot, ship)]
    recipients = [ship for ship in ships if not working_pumps(snapshot, ship)]
    if not recipients:
        low = [ship for ship in active if ship.fuel_fp is not None and not working_pumps(snapshot, ship)]
        recipients = _with(snapshot, tankers or low[:1], low)
    if not tankers:
        wanted_fp = sum(need_fp(snapshot, ship, 100) for ship in recipients[:MOST_RECIPIENTS])
        groups = {ship.group_id for ship in recipients}
        near = _with(snapshot, recipients, [ship for ship in active if working_pumps(snapshot, ship)])
        for ship in sorted(near, key=lambda ship: (ship.group_id not in groups, -snapshot.fuel_fp(ship))):
            if wanted_fp > 0:
                tankers.append(ship)
                wanted_fp -= max(snapshot.fuel_fp(ship) - usual_reserve_fp(snapshot, ship.id), Fraction(0))
    return [ship.id for ship in tankers[:MOST_RECIPIENTS]], [ship.id for ship in recipients[:MOST_RECIPIENTS]]


def whereabouts(snapshot: Snapshot, ship: Ship) -> Hashable:
    """Ships that share this are on one side, in one place, and all in a game or all out of it."""
    return ship.side_id, _place(ship), holder_of(snapshot, ship.id)


def _with(snapshot: Snapshot, company: Sequence[Ship], ships: Sequence[Ship]) -> list[Ship]:
    """Those of `ships` that are with the first of `company`."""
    if not company:
        return []
    wanted = whereabouts(snapshot, company[0])
    return [ship for ship in ships if whereabouts(snapshot, ship) == wanted]


def _place(ship: Ship) -> str:
    return (ship.location or "").casefold()
