"""Bringing in designs, rosters and maps together: all of them, or on any error none."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.campaign.commissioning import rolled_week
from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.operations.designs import Arrival, import_designs
from fleetdesk.campaign.operations.ships import NewShip, add_ships, check_commissioning, check_room_for
from fleetdesk.campaign.operations.star_map import put_on_map
from fleetdesk.campaign.snapshot import Side, Snapshot, StoredDesign
from fleetdesk.rules.errors import Mistakes, UserError, suggest
from fleetdesk.rules.figures import counted, figure, first_few
from fleetdesk.rules.names import Names, checked_name, tidy
from fleetdesk.rules.routes.star_map import StarSystem
from fleetdesk.rules.ships.design import Design
from fleetdesk.rules.weeks import WEEKS_A_YEAR, week_text

SystemArrival = tuple[StarSystem, Literal["added", "changed", "already here"]]


class RosterRow(Struct, frozen=True):
    source: str  # Its file and row, for messages.
    name: str
    design: str | Design  # A name, or one of the designs that came with it.
    commissioned: int | None = None
    age_years: Fraction | None = None
    side: str = ""
    group: str = ""
    location: str = ""
    fuel_fp: Fraction | None = None
    fuel_share: Fraction | None = None
    json: str = ""  # For a ship from the web builder, whose name may be given a number.

    @property
    def has_age(self) -> bool:
        return self.commissioned is not None or self.age_years is not None


class Incoming(Struct, frozen=True):
    designs: tuple[Design, ...] = ()
    roster: tuple[RosterRow, ...] = ()
    systems: tuple[StarSystem, ...] = ()
    hex_hundredths_ly: int | None = None
    notes: tuple[str, ...] = ()  # What the files hold that fleetdesk has no place for.


class Imported(Struct, frozen=True):
    arrivals: Sequence[Arrival]
    ship_ids: Sequence[int]
    notes: Sequence[str]
    systems: Sequence[SystemArrival]

    @property
    def additions(self) -> str:
        added = {"design": sum(each.outcome != "already here" for each in self.arrivals), "ship": len(self.ship_ids)}
        added["system"] = sum(outcome != "already here" for _, outcome in self.systems)
        return ", ".join(counted(count, noun) for noun, count in added.items() if count)


def import_all(edit: Edit, incoming: Incoming, side_id: int | None = None, *, roll_ages: bool = False) -> Imported:
    """`side_id` is for ships that name no side. A ship with no age is kept by percentage, unless its age is rolled."""
    check_room_for(edit.snapshot, len(incoming.roster))
    arrivals = import_designs(edit, incoming.designs)
    if side_id is None and len(edit.snapshot.sides) == 1:
        [side_id] = edit.snapshot.sides
    new_sides = _add_sides(edit, incoming.roster)
    reader = _RowReader(edit.snapshot, dict(zip(incoming.designs, arrivals, strict=True)), side_id, roll_ages)
    mistakes, new_ships = Mistakes(), []
    for row in incoming.roster:
        with mistakes.noting(row.source):
            new_ships.append(reader.new_ship(row))
    mistakes.raise_any()
    ship_ids = add_ships(edit, new_ships)

    snapshot, notes = edit.snapshot, [*incoming.notes, *(f"{side.name} is a new side." for side in new_sides)]
    ships = [snapshot.ships[ship_id] for ship_id in ship_ids]
    if renamed := [
        f"{row.name} as {ship.name}"
        for row, ship in zip(incoming.roster, ships, strict=True)
        if ship.name != tidy(row.name)
    ]:
        notes.append(f"Numbered, as the name was taken: {first_few(renamed)}.")
    copies = (
        ship
        for row, ship in zip(incoming.roster, ships, strict=True)
        if isinstance(row.design, Design) and row.json is not row.design.source
    )
    if merged := [f"{ship.name} into {snapshot.design_of(ship).name}" for ship in copies]:
        notes.append(f"Merged, as the same design: {first_few(merged)}.")
    if ageless := sum(ship.by_percentage for ship in ships):
        notes.append(f"With no age, and so active until the percentage method is used: {counted(ageless, 'ship')}.")
    if old := sum(not ship.by_percentage and ship.service_years > snapshot.rules.life_plan.years for ship in ships):
        notes.append(f"Past the end of the life plan, and so run on for this year of service: {counted(old, 'ship')}.")
    systems = _add_systems(edit, incoming)
    if changed := [system.name for system, outcome in systems if outcome == "changed"]:
        notes.append(f"Already on the map, and changed to match the file: {first_few(changed)}.")
    imported = Imported(arrivals, ship_ids, notes, systems)
    edit.label = f"importing {imported.additions}"
    return imported


def _add_systems(edit: Edit, incoming: Incoming) -> list[SystemArrival]:
    star_map, names = edit.snapshot.star_map, Names(())
    arrivals: list[SystemArrival] = []
    for given in incoming.systems:
        old = star_map.find(names.claim(given.name, "system"))
        system = replace(given, id=old.id, name=old.name) if old else replace(given, id=edit.new_id(StarSystem))
        arrivals.append((system, "added" if old is None else "already here" if system == old else "changed"))
    put_on_map(edit, [system for system, _ in arrivals], incoming.hex_hundredths_ly)
    return arrivals


def _add_sides(edit: Edit, roster: Sequence[RosterRow]) -> list[Side]:
    names = Names(side.name for side in edit.snapshot.sides.values())
    sides = [
        Side(edit.new_id(Side), names.claim(row.side, "side")) for row in roster if row.side and row.side not in names
    ]
    edit.save_sides(sides)
    return sides


class _RowReader:
    def __init__(
        self, snapshot: Snapshot, arrivals: Mapping[Design, Arrival], side_id: int | None, roll_ages: bool
    ) -> None:
        self._snapshot, self._roll_ages = snapshot, roll_ages
        self._names = Names(ship.name for ship in snapshot.ships.values())
        self._sides = {side.name.casefold(): side.id for side in snapshot.sides.values()}
        self._usual_side = side_id
        self._designs = {stored.name.casefold(): stored for stored in snapshot.designs.values()}
        self._arrived = {given: self._designs[each.design.name.casefold()] for given, each in arrivals.items()}
        # A roster means the designs that came with it, even one that had to be renamed.
        self._designs |= {given.name.casefold(): stored for given, stored in reversed(self._arrived.items())}

    def new_ship(self, row: RosterRow) -> NewShip:
        name = self._names.claim_like(row.name) if row.json else self._names.claim(row.name, "ship")
        stored = (
            self._arrived[row.design] if isinstance(row.design, Design) else self._designs.get(row.design.casefold())
        )
        if stored is None:
            known = (each.name for each in self._snapshot.designs.values())
            raise UserError(f"There is no design called “{row.design}”." + suggest(str(row.design), known))
        if (side_id := self._sides[row.side.casefold()] if row.side else self._usual_side) is None:
            raise UserError("It names no side, and the campaign has several. Add a “side” column, or choose one.")
        for text, noun in ((row.group, "group"), (row.location, "place")):
            if text:
                checked_name(text, noun)
        return NewShip(
            name,
            stored.id,
            side_id,
            self._commissioned(replace(row, name=name)),
            row.group,
            row.location,
            _fuel_fp(row, stored),
            row.json,
        )

    def _commissioned(self, row: RosterRow) -> int | None:
        snapshot, week = self._snapshot, row.commissioned
        if row.age_years is not None:
            by_age = snapshot.week - round(row.age_years * WEEKS_A_YEAR)
            if week is not None and abs(week - by_age) >= WEEKS_A_YEAR:
                raise UserError(
                    f"An age of {figure(row.age_years)} does not agree with {week_text(week)}. Give only one."
                )
            week = by_age if week is None else week
        if week is None:
            return rolled_week(snapshot, row.name) if self._roll_ages else None
        check_commissioning(snapshot, week)
        return week


def _fuel_fp(row: RosterRow, stored: StoredDesign) -> Fraction | None:
    capacity_fp = stored.bill.fuel.capacity_fp
    fuel_fp = row.fuel_fp if row.fuel_share is None else capacity_fp * row.fuel_share
    if fuel_fp is not None and fuel_fp > capacity_fp:
        raise UserError(f"A {stored.name} holds {figure(capacity_fp)} FP, not {figure(fuel_fp)}.")
    return fuel_fp
