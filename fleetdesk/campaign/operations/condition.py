"""Damage, repair, training, and a referee's word against the dice."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.game import as_played, piece_in_play
from fleetdesk.campaign.operations import game_play
from fleetdesk.campaign.operations.ships import REFEREE, describe
from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.rules.dice import LogEntry
from fleetdesk.rules.dockyard import booking, repair
from fleetdesk.rules.dockyard.clock import TRAINING_WEEKS
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.ships.condition import CREW, Fault, after_hit, systems
from fleetdesk.rules.weeks import week_text

_BATTLE = "Battle damage"


def mark_system(edit: Edit, ship_id: int, system_id: str) -> None:
    """Mark a hit on a system, or clear its damage if it can take no more."""
    ship = _to_mark(edit.snapshot, ship_id)
    _check_system(edit.snapshot, ship, system_id)
    _save_damage(edit, replace(ship, faults=after_hit(edit.snapshot.design_of(ship).design, ship.faults, system_id)))


def set_hull_damage(edit: Edit, ship_id: int, boxes: int) -> None:
    """Losing the last box destroys the ship."""
    ship = _to_mark(edit.snapshot, ship_id)
    _save_damage(edit, replace(ship, hull_damage=min(max(boxes, 0), edit.snapshot.design_of(ship).bill.hull_boxes)))


def set_armour_damage(edit: Edit, ship_id: int, boxes: int) -> None:
    ship = _to_mark(edit.snapshot, ship_id)
    _save_damage(edit, replace(ship, armour_damage=min(max(boxes, 0), edit.snapshot.design_of(ship).bill.armour_boxes)))


def set_fault(edit: Edit, ship_id: int, fault: Fault, present: bool, occasion: str = "") -> None:
    """A referee gives a ship a fault, or takes one away."""
    ship = _in_service(edit.snapshot, ship_id)
    _check_system(edit.snapshot, ship, fault.system)
    if not present and (played := piece_in_play(edit.snapshot, ship_id)) and fault in played.unit.faults:
        faults = list(played.ship.faults)
        faults.remove(fault)
        _save_damage(edit, replace(played.ship, faults=tuple(faults)))
        return
    faults = list(ship.faults)
    if not present and fault in faults:
        faults.remove(fault)
    elif present and (fault not in faults or fault.stacks):
        faults.append(fault)
    else:
        raise UserError(f"{ship.name} {'already has' if present else 'no longer has'} that fault.")
    if not present and not any(each.system == fault.system and each != repair.PART_MENDED for each in faults):
        faults = [each for each in faults if each.system != fault.system]
    _save(edit, REFEREE, replace(ship, faults=tuple(faults)), occasion)
    edit.label = f"the ruling on {ship.name}"


def override_roll(edit: Edit, entry: LogEntry) -> None:
    """Make a logged roll go the other way. The entry stays, and the ruling is logged after it."""
    if entry.at_stake is None or entry.ship_id is None:
        raise UserError("That entry decided no fault, so there is nothing to reverse.")
    occasion = f"Overrides “{entry.result}” of {week_text(entry.week)}. "
    set_fault(edit, entry.ship_id, entry.at_stake, not entry.faulty, occasion)


def send_for_repair(edit: Edit, ship_ids: Collection[int], weeks: int | None = None, first: Sequence[str] = ()) -> None:
    """Book those that are damaged, each for its expected time unless `weeks` is given."""
    snapshot = edit.snapshot
    ships = [
        ship for ship in map(snapshot.ship, ship_ids) if repair.needs_repair(ship) and snapshot.week < ship.service_end
    ]
    if not ships:
        raise UserError("There is no damage for a dockyard to mend.")
    sent = []
    for ship in ships:
        length = weeks or repair.expected_weeks(ship, snapshot.design_of(ship))
        sent.append(booking.sent_for_repair(ship, length, tuple(first), snapshot.calendar))
    edit.save_ships(sent)
    edit.label = f"sending {describe(ships)} for repair"


def send_for_training(edit: Edit, ship_ids: Collection[int]) -> None:
    snapshot = edit.snapshot
    ships = [_in_service(snapshot, ship_id) for ship_id in ship_ids]
    edit.save_ships([booking.sent_off(ship, State.TRAINING, TRAINING_WEEKS, snapshot.calendar) for ship in ships])
    edit.label = f"sending {describe(ships)} for training"


def _in_service(snapshot: Snapshot, ship_id: int) -> Ship:
    ship = snapshot.ship(ship_id)
    if not ship.commissioned <= snapshot.week < ship.service_end:
        raise UserError(f"{ship.name} is not in service ({ship.state_at(snapshot.week).label.lower()}).")
    return ship


def _to_mark(snapshot: Snapshot, ship_id: int) -> Ship:
    return as_played(snapshot, _in_service(snapshot, ship_id).id)


def _save_damage(edit: Edit, ship: Ship) -> None:
    """A ship that is in a game takes new damage there, so that none is counted twice when the game is finished."""
    snapshot, old = edit.snapshot, edit.snapshot.ship(ship.id)
    if piece_in_play(snapshot, ship.id):
        kept = replace(
            old,
            faults=tuple(fault for fault in old.faults if fault in ship.faults),
            hull_damage=min(old.hull_damage, ship.hull_damage),
            armour_damage=min(old.armour_damage, ship.armour_damage),
        )
        _save(edit, _BATTLE, kept)
        game_play.set_damage(edit, ship)
    elif old.hull_damage < ship.hull_damage == snapshot.design_of(ship).bill.hull_boxes:
        _save(edit, _BATTLE, replace(ship, fate=State.DESTROYED, fate_week=snapshot.week))
        edit.label = f"destroying {ship.name}"
    else:
        _save(edit, _BATTLE, ship)
        edit.label = f"damage to {ship.name}"


def _check_system(snapshot: Snapshot, ship: Ship, system_id: str) -> None:
    if all(system.id != system_id for system in (CREW, *systems(snapshot.design_of(ship)))):
        raise UserError(f"{ship.name} no longer has that system.")


def _save(edit: Edit, rule: str, ship: Ship, occasion: str = "") -> None:
    old, stored = edit.snapshot.ship(ship.id), edit.snapshot.design_of(ship)
    before, after = (each.fault_texts(stored) for each in (old, ship))
    news = [text for text in after if text not in before] or [
        f"Cleared: {text}" for text in before if text not in after
    ]
    if ship != old:
        edit.scorer.note(ship, rule, occasion + "; ".join(["Destroyed"] if ship.fate != old.fate else news))
        edit.save_ships([ship])
