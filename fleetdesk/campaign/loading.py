"""From rows to a snapshot. `saving.py` goes the other way."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import TypeVar

import msgspec
from sqlalchemy import Connection

from fleetdesk.campaign import documents
from fleetdesk.campaign.snapshot import Change, Group, Settings, Side, Snapshot, StoredDesign
from fleetdesk.rules.dice import LogEntry
from fleetdesk.rules.dockyard.absence import Absence, Status
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.game.state import Game
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.routes.star_map import Source, StarMap, StarSystem
from fleetdesk.rules.ship import DatedDesign, Ship
from fleetdesk.rules.ships.condition import Effect, Fault
from fleetdesk.rules.ships.design import Design, Fitting, Frame, Options
from fleetdesk.rules.ships.pricing import price
from fleetdesk.store import models, rows
from fleetdesk.store.journal import Touched

T = TypeVar("T")
Ids = Collection[int] | None


def load_snapshot(connection: Connection) -> Snapshot:
    settings, ships = _settings(connection), _ships(connection, None)
    designs = _designs(connection, None, settings.rules)
    star_map, kept = StarMap(_systems(connection, None), settings.hex_hundredths_ly), _documents(connection, None)
    sides, groups = _sides(connection), _groups(connection)
    return Snapshot(settings, sides, groups, designs, ships, star_map, kept, *_hulls(ships.values()))


def refreshed(connection: Connection, old: Snapshot, touched: Touched) -> tuple[Snapshot, Change]:
    """Read again only what a step touched."""
    settings = _settings(connection) if "campaign" in touched else old.settings
    ship_ids, design_ids = touched.get("ship", set()), touched.get("design", set())
    if settings.rules != old.rules:
        designs: Mapping[int, StoredDesign] = _designs(connection, None, settings.rules)
    elif design_ids:
        designs = _merged(old.designs, design_ids, _designs(connection, design_ids, settings.rules))
    else:
        designs = old.designs

    ships, hulls = old.ships, (old.hulls_by_design, old.hulls_by_side)
    if ship_ids:
        fresh = _ships(connection, ship_ids)
        ships = _merged(old.ships, ship_ids, fresh)
        stale = [old.ships[ship_id] for ship_id in ship_ids if ship_id in old.ships]
        by_design, by_side = (
            Counter(was) + new - gone
            for was, new, gone in zip(hulls, _hulls(fresh.values()), _hulls(stale), strict=True)
        )
        hulls = by_design, by_side

    sides = _sides(connection) if "side" in touched else old.sides
    groups = _groups(connection) if "group" in touched else old.groups
    star_map, kept = old.star_map, old.documents
    system_ids, document_ids = touched.get("system", set()), touched.get("document", set())
    if system_ids or settings.hex_hundredths_ly != star_map.hex_hundredths_ly:
        systems = _merged(star_map.systems, system_ids, _systems(connection, system_ids))
        star_map = StarMap(systems, settings.hex_hundredths_ly)
    if document_ids:
        kept = _merged(kept, document_ids, _documents(connection, document_ids))
    snapshot = Snapshot(settings, sides, groups, designs, ships, star_map, kept, *hulls)
    change = Change(
        everything=settings != old.settings,
        reloaded=settings.rules != old.rules,
        ships=frozenset(ship_ids | _changed_by_game(old, snapshot) if document_ids else ship_ids),
        designs=frozenset(design_ids),
        sides="side" in touched,
        groups="group" in touched,
        log="log" in touched,
        star_map=star_map is not old.star_map,
        documents=bool(document_ids),
    )
    return snapshot, change


def _changed_by_game(old: Snapshot, new: Snapshot) -> set[int]:
    """A game's damage and fuel show on its ships, though their rows are untouched."""
    games = (each.only(Game) for each in (old, new))
    before, after = ({*game.units} if game and not game.written_back else set() for game in games)
    return {unit.ship_id for unit in before ^ after if unit.ship_id in new.ships}


def load_log(connection: Connection) -> list[LogEntry]:
    return [
        LogEntry(
            week, side_id, ship_id, name, rule, dice, result, system and Fault(system, Effect(effect)), faulty == 1
        )
        for _, week, side_id, ship_id, name, rule, dice, result, system, effect, faulty in rows.read(
            connection, models.LogRow
        )
    ]


def _merged(old: Mapping[int, T], touched: set[int], fresh: Mapping[int, T]) -> dict[int, T]:
    merged = {**old, **fresh}
    for gone in touched - fresh.keys():
        merged.pop(gone, None)
    # Undoing a removal brings back an old id, which belongs in its old place.
    return merged if all(each in old for each in fresh) else dict(sorted(merged.items()))


def _hulls(ships: Collection[Ship]) -> tuple[Counter[int], Counter[int]]:
    """By design, and by side."""
    return Counter(design_id for ship in ships for design_id in ship.design_ids), Counter(
        ship.side_id for ship in ships
    )


def _settings(connection: Connection) -> Settings:
    [(_, start_week, week, seed, house_rules, *rest)] = rows.read(connection, models.CampaignRow)
    return Settings(start_week, week, seed, msgspec.json.decode(house_rules, type=HouseRules), *rest)


def _sides(connection: Connection) -> dict[int, Side]:
    return {row[0]: Side(*row) for row in rows.read(connection, models.SideRow)}


def _groups(connection: Connection) -> dict[int, Group]:
    return {row[0]: Group(*row) for row in rows.read(connection, models.GroupRow)}


def _systems(connection: Connection, ids: Ids) -> dict[int, StarSystem]:
    every = [Source(number) for number in range(2 ** len(Source))]
    return {
        system_id: StarSystem(system_id, name, x, y, z, is_hex == 1, every[sources], avoid == 1)
        for system_id, name, x, y, z, is_hex, sources, avoid in rows.read(connection, models.SystemRow, ids)
    }


def _documents(connection: Connection, ids: Ids) -> dict[int, documents.Document]:
    return {row[0]: documents.decode(row[1]) for row in rows.read(connection, models.DocumentRow, ids)}


def _designs(connection: Connection, ids: Ids, rules: HouseRules) -> dict[int, StoredDesign]:
    fittings, decode_options = defaultdict(list), msgspec.json.Decoder(Options).decode
    for row in rows.read(connection, models.FittingRow, ids, "design_id"):
        _, design_id, key, fitting_type, count, arcs, mass, options = row
        fittings[design_id].append(
            Fitting(key, fitting_type, count, tuple(arcs.split()), mass, decode_options(options))
        )
    designs = {}
    for row in rows.read(connection, models.DesignRow, ids):
        design_id, name, mass, thrust, frame, hull, range_ly, tug, streamlining, source, stock, earlier_id = row
        own = tuple(fittings[design_id])
        frame = frame and msgspec.json.decode(frame, type=Frame)
        design = Design(name, mass, thrust, frame, hull, range_ly, bool(tug), streamlining, own, source)
        designs[design_id] = StoredDesign(design, price(design, rules), design_id, bool(stock), earlier_id)
    return designs


def _ships(connection: Connection, ids: Ids) -> dict[int, Ship]:
    designs = defaultdict(list)
    for _, ship_id, from_week, design_id in rows.read(connection, models.ShipDesignRow, ids, "ship_id"):
        designs[ship_id].append(DatedDesign(from_week, design_id))
    faults = defaultdict(list)
    for _, ship_id, system, effect in rows.read(connection, models.FaultRow, ids, "ship_id"):
        faults[ship_id].append(Fault(system, Effect(effect)))
    absences = _absences(connection, ids)
    ships = {}
    for row in rows.read(connection, models.ShipRow, ids):
        ship_id, name, side_id, commissioned, years, group_id, location, fuel, fate, fate_week = row[:10]
        damage, ageless, entered, armour_damage, source = row[10:]
        ships[ship_id] = Ship(
            id=ship_id,
            name=name,
            side_id=side_id,
            designs=tuple(designs[ship_id]),
            commissioned=commissioned,
            service_years=years,
            absences=tuple(absences[ship_id]),
            group_id=group_id,
            location=location,
            fuel_fp=None if fuel is None else Fraction(fuel),
            fate=None if fate is None else State(fate),
            fate_week=fate_week,
            hull_damage=damage,
            faults=tuple(faults[ship_id]),
            by_percentage=bool(ageless),
            armour_damage=armour_damage,
            source=source,
            entered=entered,
        )
    return ships


def _absences(connection: Connection, ship_ids: Ids) -> dict[int, list[Absence]]:
    # Looking a member up in a dict is several times quicker than calling its enum.
    states, statuses = {state.value: state for state in State}, {status.value: status for status in Status}
    absences = defaultdict(list)
    for row in rows.read(connection, models.AbsenceRow, ship_ids, "ship_id", order="ship_id, start, id"):
        absence_id, ship_id, kind, start = row[:4]
        due, year, status, locked, touched, missed, made_good, recalled_from, day, convert_to, first = row[12:]
        absences[ship_id].append(
            Absence(
                states[kind],
                start,
                row[4:8],
                row[8:12],
                due,
                year,
                statuses[status],
                locked == 1,
                touched == 1,
                absence_id,
                missed,
                made_good == 1,
                states.get(recalled_from),
                day,
                convert_to,
                tuple(first.split()),
            )
        )
    return absences
