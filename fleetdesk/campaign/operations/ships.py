"""Commissioning, changing and removing ships."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.game import piece_in_play
from fleetdesk.campaign.operations import game_play
from fleetdesk.campaign.operations.groups import drop_empty_groups, group_ids
from fleetdesk.campaign.snapshot import Snapshot, StoredDesign
from fleetdesk.rules.dockyard import percentage, service
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import counted, figure
from fleetdesk.rules.limits import MOST_SERVICE_YEARS, MOST_SHIPS
from fleetdesk.rules.names import Names, checked_name, tidy
from fleetdesk.rules.ship import DatedDesign, Ship
from fleetdesk.rules.weeks import WEEKS_A_YEAR, week_text

REFEREE = "Referee"


class NewShip(Struct, frozen=True):
    name: str
    design_id: int
    side_id: int
    commissioned: int | None  # None for a ship kept by the percentage method.
    group: str = ""
    location: str = ""
    fuel_fp: Fraction | None = None
    source: str = ""


def add_ships(edit: Edit, new_ships: Sequence[NewShip]) -> list[int]:
    snapshot = edit.snapshot
    check_room_for(snapshot, len(new_ships))
    names = Names(ship.name for ship in snapshot.ships.values())
    groups = group_ids(edit, [(snapshot.side(new.side_id).id, new.group) for new in new_ships])
    plan = snapshot.rules.life_plan
    ships = []
    for new, group_id in zip(new_ships, groups, strict=True):
        commissioned = snapshot.week if new.commissioned is None else new.commissioned
        check_commissioning(snapshot, commissioned)
        ship = Ship(
            id=edit.new_id(Ship),
            name=names.claim(new.name, "ship"),
            side_id=new.side_id,
            designs=(DatedDesign(commissioned, snapshot.design(new.design_id).id),),
            commissioned=commissioned,
            service_years=_service_years(snapshot, commissioned, plan.years),
            group_id=group_id,
            location=_place(new.location),
            source=new.source,
            entered=snapshot.week,
        )
        if new.commissioned is None:
            ship = percentage.opening_in(ship, State.ACTIVE, snapshot.calendar)
        else:
            ship = replace(ship, absences=tuple(plan.visits(commissioned, ship.service_years)))
        ships.append(ship if new.fuel_fp is None else with_fuel(snapshot, ship, new.fuel_fp))
    edit.save_ships(ships)
    edit.label = f"adding {describe(ships)}"
    return [ship.id for ship in ships]


def check_room_for(snapshot: Snapshot, more_ships: int) -> None:
    if (total := len(snapshot.ships) + more_ships) > MOST_SHIPS:
        raise UserError(f"A campaign can hold {MOST_SHIPS:,} ships, and this would make {total:,}.")


def check_commissioning(snapshot: Snapshot, week: int) -> None:
    if abs(week - snapshot.week) >= MOST_SERVICE_YEARS * WEEKS_A_YEAR:
        raise UserError(
            f"{week_text(week)} is {MOST_SERVICE_YEARS} years or more from the campaign’s week,"
            f" {week_text(snapshot.week)}."
        )


class ShipChanges(Struct, frozen=True):
    """What to set on one or more ships. None leaves a thing as it is."""

    name: str | None = None
    design_id: int | None = None
    side_id: int | None = None
    group: str | None = None
    location: str | None = None
    commissioned: int | None = None
    service_years: int | None = None
    fuel_fp: Fraction | None = None
    fuel_percent: Fraction | int | None = None
    state: State | None = None
    state_weeks: int = 1


def edit_ships(edit: Edit, ship_ids: Collection[int], changes: ShipChanges) -> None:
    snapshot = edit.snapshot
    before = [snapshot.ship(ship_id) for ship_id in ship_ids]
    if any(each is not None for each in (changes.design_id, changes.side_id, changes.state, changes.commissioned)):
        _check_not_in_a_game(snapshot, before)
    ships = [_changed(snapshot, ship, changes) for ship in before]
    if changes.name is not None:
        names = Names(ship.name for ship in snapshot.ships.values() if ship.id not in ship_ids)
        ships = [replace(ship, name=names.claim(changes.name, "ship")) for ship in ships]
    if changes.group is not None or changes.side_id is not None:
        # A group belongs to a side, so a ship that changes sides joins the namesake group there.
        wanted = [
            (each.side_id, snapshot.group_name(each) if changes.group is None else changes.group) for each in ships
        ]
        ships = [replace(ship, group_id=group) for ship, group in zip(ships, group_ids(edit, wanted), strict=True)]
    edit.save_ships(ships)
    drop_empty_groups(edit, before)
    for old, new in zip(before, ships, strict=True):
        if (changes.fuel_fp, changes.fuel_percent) != (None, None) and piece_in_play(snapshot, new.id):
            game_play.set_fuel(edit, new.id, edit.snapshot.fuel_fp(new))  # What was set holds in the game too.
        for text in _rulings(snapshot, old, new):
            edit.scorer.note(new, REFEREE, text)
    edit.label = f"change to {describe(before)}"


def correct_ships(edit: Edit, design_id: int) -> None:
    """Declare that the ships of this design's earlier mark were really built to this one."""
    snapshot = edit.snapshot
    stored = snapshot.design(design_id)
    if stored.earlier_mark_id is None:
        raise UserError(f"{stored.name} has no earlier mark.")
    earlier = snapshot.design(stored.earlier_mark_id)
    ships = [
        corrected(snapshot, ship, earlier.id, stored)
        for ship in snapshot.ships.values()
        if earlier.id in ship.design_ids
    ]
    edit.save_ships(ships)
    for ship in ships:
        edit.scorer.note(ship, "Correction", _design_change(earlier, stored))
    edit.label = f"correcting {describe(ships)}"


def remove_ships(edit: Edit, ship_ids: Collection[int]) -> None:
    """Take ships out as if they had never been. One that is lost in play gets a fate instead."""
    ships = [edit.snapshot.ship(ship_id) for ship_id in ship_ids]
    edit.remove_ships(ship_ids)
    drop_empty_groups(edit, ships)
    edit.label = f"removing {describe(ships)}"


def with_fuel(snapshot: Snapshot, ship: Ship, fuel_fp: Fraction) -> Ship:
    capacity_fp = snapshot.capacity_fp(ship)
    if not 0 <= fuel_fp <= capacity_fp:
        raise UserError(f"{ship.name} can hold from 0 to {figure(capacity_fp)} FP, not {figure(fuel_fp)}.")
    return replace(ship, fuel_fp=None if fuel_fp == capacity_fp else fuel_fp)


def describe(ships: Sequence[Ship]) -> str:
    return ships[0].name if len(ships) == 1 else counted(len(ships), "ship")


def _check_not_in_a_game(snapshot: Snapshot, ships: Sequence[Ship]) -> None:
    if playing := [ship for ship in ships if piece_in_play(snapshot, ship.id)]:
        raise UserError(
            f"{playing[0].name} is in a game. Its design, side, state and age can be changed once that is over."
        )


def _changed(snapshot: Snapshot, ship: Ship, changes: ShipChanges) -> Ship:
    plan = snapshot.rules.life_plan
    if changes.side_id is not None:
        ship = replace(ship, side_id=snapshot.side(changes.side_id).id)
    if changes.location is not None:
        ship = replace(ship, location=_place(changes.location))
    if changes.design_id is not None:
        ship = corrected(snapshot, ship, ship.design_at(snapshot.week), snapshot.design(changes.design_id))
    if changes.commissioned is not None and (changes.commissioned != ship.commissioned or ship.by_percentage):
        check_commissioning(snapshot, changes.commissioned)
        years = plan.years if ship.by_percentage else ship.service_years
        ship = replace(ship, service_years=_service_years(snapshot, changes.commissioned, years))
        ship = service.recommissioned(ship, changes.commissioned, plan)
    if changes.service_years is not None:
        ship = service.with_service_years(ship, changes.service_years, plan, snapshot.week)
    if changes.fuel_percent is not None:
        ship = with_fuel(snapshot, ship, snapshot.capacity_fp(ship) * changes.fuel_percent / 100)
    if changes.fuel_fp is not None:
        ship = with_fuel(snapshot, ship, changes.fuel_fp)
    if changes.state is not None:
        ship = service.put_in_state(ship, changes.state, changes.state_weeks, snapshot.calendar)
        if ship.fate is None:  # A wreck that is brought back needs a hull box to stand on.
            ship = service.fitted_to(ship, snapshot.design_of(ship))
    return ship


def corrected(snapshot: Snapshot, ship: Ship, wrong_id: int, right: StoredDesign) -> Ship:
    designs = (dated._replace(design_id=right.id) if dated.design_id == wrong_id else dated for dated in ship.designs)
    converting = (replace(each, convert_to=right.id) for each in ship.absences if each.convert_to == wrong_id)
    ship = replace(ship, designs=tuple(designs)).with_changed(*converting)
    return service.fitted_to(ship, snapshot.design_of(ship))


def _service_years(snapshot: Snapshot, commissioned: int, years: int) -> int:
    """A ship that is entered when already past its time must have been run on."""
    return max(years, (snapshot.week - commissioned) // WEEKS_A_YEAR + 1)


def _place(text: str) -> str | None:
    return checked_name(text, "place") if tidy(text) else None


def _design_change(old: StoredDesign, new: StoredDesign) -> str:
    return f"{old.name} ({old.bill.points} points) corrected to {new.name} ({new.bill.points} points)"


def _rulings(snapshot: Snapshot, old: Ship, new: Ship) -> list[str]:
    texts = []
    if old.design_at(snapshot.week) != new.design_at(snapshot.week):
        texts.append(_design_change(snapshot.design_of(old), snapshot.design_of(new)))
    if (state := new.state_at(snapshot.week)) is not old.state_at(snapshot.week):
        texts.append(f"State set to {state.label.lower()}")
    if old.fuel_fp != new.fuel_fp:
        texts.append(f"Fuel set to {figure(snapshot.fuel_fp(new))} FP")
    if old.location != new.location:
        texts.append(f"Location set to {new.location or 'none'}")
    return texts
