"""Playing a transfer or a skimming run at the table. Each step changes the ships, or the game that they are in."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.game import as_played, holder_of, piece_in_play
from fleetdesk.campaign.operations.condition import mark_system, set_hull_damage
from fleetdesk.campaign.operations.fuel import check_plan_holds, save_fuel
from fleetdesk.campaign.refuelling import Choice
from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.rules import table_run
from fleetdesk.rules.alongside import Replay
from fleetdesk.rules.breakaway import roll_breakaway
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import figure
from fleetdesk.rules.game.state import Presence
from fleetdesk.rules.routes.star_map import Source
from fleetdesk.rules.routes.traveller import Traveller, traveller
from fleetdesk.rules.ships.condition import working_systems
from fleetdesk.rules.skimming import Skim, skim
from fleetdesk.rules.table_run import DAMAGE_FACTOR_ALONGSIDE, Hose, Phase, Station, TableRun

_RULE = "Refuelling"


def start_transfer(edit: Edit, choice: Choice, plan: Replay) -> None:
    check_plan_holds(edit.snapshot, choice, plan)
    hoses = tuple(Hose(each.tanker_id, each.recipient_id, each.pumps, each.fuel_fp) for each in plan.transfers)
    ship_ids = tuple(dict.fromkeys([*(hose.tanker_id for hose in hoses), *(hose.recipient_id for hose in hoses)]))
    reserves_fp = {tanker.id: tanker.reserve_fp for tanker in plan.request.tankers}
    edit.save_documents([replace(_new_run(edit, ship_ids), hoses=hoses, reserves_fp=reserves_fp)])
    edit.label = "starting a transfer"


def planned_skim(snapshot: Snapshot, ship_id: int, source: Source) -> Skim:
    """The ship skims for itself if it can, and otherwise uses the shuttles of those of its group that are with it."""
    ship = snapshot.ship(ship_id)
    company = [
        each.id
        for each in snapshot.ships.values()
        if each is ship or (each.group_id and (each.group_id, each.location) == (ship.group_id, ship.location))
    ]
    present = _in_service(snapshot, company)
    if (own := present.get(ship_id)) is None:
        raise UserError(f"{ship.name} is not active.")
    shuttle_fp = sum((each.shuttle_slush_fp for each in present.values()), Fraction(0))
    if not own.refines:
        raise UserError(f"{ship.name} has no working refinery, so slush is no use to it.")
    if (here := snapshot.star_map.find(ship.location)) and source not in here.sources:
        raise UserError(f"{ship.name} is at {here.name}, which has no {source.label}.")
    if source not in own.skims and not shuttle_fp:
        lack = "the thrust to land" if own.skims else "streamlining"
        raise UserError(f"{ship.name} lacks {lack}, and has no fuel shuttle with it.")
    if own.fuel_fp == own.capacity_fp:
        raise UserError(f"{ship.name}’s tanks are full.")
    return skim(source, own.capacity_fp - own.fuel_fp, None if source in own.skims else shuttle_fp, snapshot.rules)


def start_skimming(edit: Edit, ship_id: int, source: Source) -> None:
    planned = planned_skim(edit.snapshot, ship_id, source)
    edit.save_documents([replace(_new_run(edit, (ship_id,)), skim=planned, turn=1)])
    edit.label = "starting a skimming run"


def set_station(edit: Edit, ship_id: int, station: Station) -> None:
    run = _run(edit)
    edit.save_documents([replace(run, stations=run.stations | {ship_id: station})])
    edit.label = f"moving {edit.snapshot.ship(ship_id).name}"


def next_turn(edit: Edit) -> None:
    snapshot, run = edit.snapshot, _run(edit)
    ships = _in_service(snapshot, run.ship_ids)
    _check_stations(snapshot, run)
    after, fuel_fp = table_run.next_turn(run, ships, snapshot.rules)
    _save(edit, run, after, fuel_fp)
    if run.skim and after.is_over:
        _note_skim(edit, run.ship_ids[0], run.skim, run.turn)
    edit.label = f"turn {after.turn} at the table"


def take_hits(edit: Edit, ship_id: int, points: int) -> None:
    """Damage as rolled, which is doubled for a ship that is connected."""
    ship = as_played(edit.snapshot, ship_id)
    boxes = ship.hull_damage + points * (DAMAGE_FACTOR_ALONGSIDE if _run(edit).is_connected(ship_id) else 1)
    set_hull_damage(edit, ship_id, boxes)


def break_away(edit: Edit, ship_id: int) -> list[str]:
    """A recipient ends its own transfer, and a tanker all of those that are connected. Returns what came of it."""
    run = _run(edit)
    if not run.is_connected(ship_id):
        raise UserError(f"{edit.snapshot.ship(ship_id).name} is not connected.")
    ending = [hose for hose in run.hoses if hose.is_connected and hose.involves(ship_id)]
    for hose in ending:
        snapshot = edit.snapshot
        tanker, recipient = as_played(snapshot, hose.tanker_id), as_played(snapshot, hose.recipient_id)
        outcome = roll_breakaway(
            tanker, recipient, hose.pumps, f"Breakaway, run {run.number}, turn {run.turn}", edit.scorer
        )
        losses = ((tanker, outcome.tanker_loss_fp), (recipient, outcome.recipient_loss_fp))
        save_fuel(edit, {ship.id: max(snapshot.fuel_fp(ship) - loss, Fraction(0)) for ship, loss in losses})
        pumps = [each for each in working_systems(snapshot.design_of(tanker), tanker.faults) if each.type == "pump"]
        for pump in pumps[::-1][: outcome.pumps_damaged]:
            mark_system(edit, tanker.id, pump.id)
    hoses = tuple(replace(hose, phase=Phase.BROKEN) if hose in ending else hose for hose in run.hoses)
    _save(edit, run, replace(run, hoses=hoses), {})
    edit.label = f"{edit.snapshot.ship(ship_id).name}’s breakaway"
    return [f"{entry.ship_name}: {entry.result}." for entry in edit.scorer.entries if entry.dice]


def put_away(edit: Edit) -> None:
    """End the run where it stands. Slush that is aboard is refined."""
    snapshot, run = edit.snapshot, _run(edit)
    _check_stations(snapshot, run)
    fuel_fp = {}
    if run.skim and not run.is_over:
        for ship in _in_service(snapshot, run.ship_ids).values():
            fuel_fp[ship.id] = min(ship.fuel_fp + run.skim.slush_fp(run.turn - 1), ship.capacity_fp)
            _note_skim(edit, ship.id, run.skim, run.turn - 1)
    _save(edit, run, replace(run, hoses=tuple(replace(hose, phase=Phase.DONE) for hose in run.hoses)), fuel_fp)
    edit.save_documents([TableRun(run.id, run.number, ())])
    edit.label = "ending the run"


def _new_run(edit: Edit, ship_ids: tuple[int, ...]) -> TableRun:
    old = edit.snapshot.only(TableRun)
    if (playing := current_run(edit.snapshot)) and not playing.is_over:
        raise UserError("Another run is being played at the table. End it first.")
    return TableRun(old.id, old.number + 1, ship_ids) if old else TableRun(edit.new_id(TableRun), 1, ship_ids)


def current_run(snapshot: Snapshot) -> TableRun | None:
    """A ship that has been destroyed, docked, captured or taken into a game alone is no longer connected."""
    if (run := snapshot.only(TableRun)) is None or not run.ship_ids:
        return None
    present = _in_service(snapshot, run.ship_ids).keys()

    def holds(hose: Hose) -> bool:
        ends = {hose.tanker_id, hose.recipient_id}
        return ends <= present and len({holder_of(snapshot, each) for each in ends}) == 1

    hoses = (hose if hose.is_over or holds(hose) else replace(hose, phase=Phase.BROKEN) for hose in run.hoses)
    return replace(run, hoses=tuple(hoses))


def _run(edit: Edit) -> TableRun:
    if (run := current_run(edit.snapshot)) is None:
        raise UserError("No run is being played.")
    return run


def _check_stations(snapshot: Snapshot, run: TableRun) -> None:
    for hose in run.hoses:
        if hose.is_connected and (fault := run.mismatch(hose)):
            name = snapshot.ship(hose.recipient_id).name
            raise UserError(f"{name} is connected, but out of position: {fault}. Correct that, or break away.")


def _in_service(snapshot: Snapshot, ship_ids: tuple[int, ...] | list[int]) -> dict[int, Traveller]:
    pieces = {ship_id: piece_in_play(snapshot, ship_id) for ship_id in ship_ids if ship_id in snapshot.ships}
    ships = (
        played.ship if played else snapshot.ships[ship_id]
        for ship_id, played in pieces.items()
        if not played or (played.works and played.unit.presence is Presence.IN_PLAY)
    )
    active = (ship for ship in ships if ship.state_at(snapshot.week) is State.ACTIVE)
    return {ship.id: traveller(ship, snapshot.design_of(ship), snapshot.rules) for ship in active}


def _save(edit: Edit, before: TableRun, after: TableRun, fuel_fp: Mapping[int, Fraction]) -> None:
    snapshot = edit.snapshot
    save_fuel(edit, fuel_fp)
    edit.save_documents([after])
    for old, new in zip(before.hoses, after.hoses, strict=True):
        tanker, recipient = snapshot.ships.get(new.tanker_id), snapshot.ships.get(new.recipient_id)
        if new.is_over and not old.is_over and new.passed_fp and tanker and recipient:
            edit.scorer.note(recipient, _RULE, f"Took {figure(new.passed_fp)} FP from {tanker.name}")


def _note_skim(edit: Edit, ship_id: int, done: Skim, turn: int) -> None:
    if ship := edit.snapshot.ships.get(ship_id):
        edit.scorer.note(ship, "Skimming", f"Refined {figure(done.brought_fp(turn))} FP from the {done.source.label}")
