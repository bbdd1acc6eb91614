"""From frozen values to rows, writing only what differs. `loading.py` goes the other way."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TypeVar

import msgspec
from msgspec.structs import astuple
from sqlalchemy import Connection

from fleetdesk.campaign.documents import Document, encode
from fleetdesk.campaign.snapshot import Group, Settings, Side, StoredDesign
from fleetdesk.rules.dice import LogEntry
from fleetdesk.rules.dockyard.absence import Absence
from fleetdesk.rules.routes.star_map import StarSystem
from fleetdesk.rules.ship import Ship
from fleetdesk.store import models, rows
from fleetdesk.store.rows import Row

Saved = TypeVar("Saved", Side, Group, StoredDesign, Ship, StarSystem, Document)


def save_settings(connection: Connection, settings: Settings, *, first: bool = False) -> None:
    rules = msgspec.json.encode(settings.rules).decode()
    row = (1, settings.start_week, settings.week, settings.seed, rules, settings.war_week, settings.hex_hundredths_ly)
    (rows.add if first else rows.change)(connection, models.CampaignRow, [row])


def save_sides(connection: Connection, old: Mapping[int, Side], sides: Sequence[Side]) -> None:
    _save(connection, models.SideRow, old, sides, astuple)


def save_groups(connection: Connection, old: Mapping[int, Group], groups: Sequence[Group]) -> None:
    _save(connection, models.GroupRow, old, groups, astuple)


def save_designs(connection: Connection, old: Mapping[int, StoredDesign], designs: Sequence[StoredDesign]) -> None:
    _save(connection, models.DesignRow, old, designs, _design_row)
    _replace_parts(connection, models.FittingRow, "design_id", old, designs, _fitting_rows)


def save_ships(connection: Connection, old: Mapping[int, Ship], ships: Sequence[Ship]) -> None:
    _save(connection, models.ShipRow, old, ships, _ship_row)
    _replace_parts(connection, models.ShipDesignRow, "ship_id", old, ships, _ship_design_rows)
    _replace_parts(connection, models.FaultRow, "ship_id", old, ships, _fault_rows)
    _save_absences(connection, old, ships)


def save_systems(connection: Connection, old: Mapping[int, StarSystem], systems: Sequence[StarSystem]) -> None:
    _save(connection, models.SystemRow, old, systems, astuple)


def save_documents(connection: Connection, old: Mapping[int, Document], documents: Sequence[Document]) -> None:
    _save(connection, models.DocumentRow, old, documents, lambda document: (document.id, encode(document)))


def save_log(connection: Connection, entries: Iterable[LogEntry]) -> None:
    rows.add(connection, models.LogRow, list(map(_log_row, entries)))


def remove_designs(connection: Connection, ids: Collection[int]) -> None:
    rows.remove(connection, models.FittingRow, ids, "design_id")
    rows.remove(connection, models.DesignRow, ids)


def remove_ships(connection: Connection, ids: Collection[int]) -> None:
    for part in (models.AbsenceRow, models.FaultRow, models.ShipDesignRow):
        rows.remove(connection, part, ids, "ship_id")
    rows.remove(connection, models.ShipRow, ids)


def _save(
    connection: Connection,
    model: type[models.Base],
    old: Mapping[int, Saved],
    things: Sequence[Saved],
    to_row: Callable[[Saved], Row],
) -> None:
    rows.add(connection, model, [to_row(thing) for thing in things if thing.id not in old])
    kept = (to_row(thing) for thing in things if thing.id in old)
    rows.change(connection, model, [row for row in kept if row != to_row(old[row[0]])])


def _replace_parts(
    connection: Connection,
    model: type[models.Base],
    owner_column: str,
    old: Mapping[int, Saved],
    owners: Sequence[Saved],
    to_rows: Callable[[Saved], list[Row]],
) -> None:
    """For short lists whose order matters: any difference rewrites the owner's whole list."""
    changed = [owner for owner in owners if owner.id not in old or to_rows(owner) != to_rows(old[owner.id])]
    rows.remove(connection, model, [owner.id for owner in changed if owner.id in old], owner_column)
    rows.add(connection, model, [row for owner in changed for row in to_rows(owner)])


def _save_absences(connection: Connection, old: Mapping[int, Ship], ships: Sequence[Ship]) -> None:
    added, changed = [], []
    gone: list[int] = []
    for ship in ships:
        before = {absence.id: absence for absence in old[ship.id].absences} if ship.id in old else {}
        for absence in ship.absences:
            if absence.id is None:
                added.append(_absence_row(ship.id, absence))
            elif before.pop(absence.id) != absence:
                changed.append(_absence_row(ship.id, absence))
        gone += filter(None, before)
    rows.remove(connection, models.AbsenceRow, gone)
    rows.change(connection, models.AbsenceRow, changed)
    rows.add(connection, models.AbsenceRow, added)


def _log_row(entry: LogEntry) -> Row:
    *plain, at_stake, faulty = astuple(entry)
    return (None, *plain, *(astuple(at_stake) if at_stake else (None, None)), faulty)


def _design_row(stored: StoredDesign) -> Row:
    design = stored.design
    return (
        stored.id,
        design.name,
        design.mass,
        design.thrust,
        design.frame and msgspec.json.encode(design.frame).decode(),
        design.hull,
        design.jump_range_ly,
        design.tug,
        design.streamlining,
        design.source,
        stored.stock,
        stored.earlier_mark_id,
    )


def _fitting_rows(stored: StoredDesign) -> list[Row]:
    return [
        (
            None,
            stored.id,
            each.key,
            each.type,
            each.count,
            " ".join(each.arcs),
            each.mass,
            msgspec.json.encode(each.options).decode(),
        )
        for each in stored.design.fittings
    ]


def _ship_row(ship: Ship) -> Row:
    return (
        ship.id,
        ship.name,
        ship.side_id,
        ship.commissioned,
        ship.service_years,
        ship.group_id,
        ship.location,
        None if ship.fuel_fp is None else str(ship.fuel_fp),
        ship.fate,
        ship.fate_week,
        ship.hull_damage,
        ship.by_percentage,
        ship.entered,
        ship.armour_damage,
        ship.source,
    )


def _ship_design_rows(ship: Ship) -> list[Row]:
    return [(None, ship.id, *dated) for dated in ship.designs]


def _fault_rows(ship: Ship) -> list[Row]:
    return [(None, ship.id, fault.system, fault.effect) for fault in ship.faults]


def _absence_row(ship_id: int, absence: Absence) -> Row:
    return (
        absence.id,
        ship_id,
        absence.kind,
        absence.start,
        *absence.lengths,
        *absence.planned,
        absence.due,
        absence.service_year,
        absence.status,
        absence.locked,
        absence.touched,
        absence.missed,
        absence.made_good,
        absence.recalled_from,
        absence.return_day,
        absence.convert_to,
        " ".join(absence.repair_first),
    )
