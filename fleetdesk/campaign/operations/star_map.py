"""Adding, changing and removing star systems."""

from collections.abc import Sequence

from msgspec.structs import replace

from fleetdesk.campaign.edit import Edit
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.limits import MOST_SYSTEMS
from fleetdesk.rules.names import checked_name
from fleetdesk.rules.routes.star_map import StarSystem

NEW = 0  # The id of a system that is not on the map yet.


def save_system(edit: Edit, system: StarSystem, hex_hundredths_ly: int | None = None) -> int:
    """Ships in a system that is renamed stay in it."""
    snapshot, star_map = edit.snapshot, edit.snapshot.star_map
    old = None if system.id == NEW else star_map.system(system.id)
    system = replace(system, id=system.id or edit.new_id(StarSystem), name=checked_name(system.name, "system"))
    if (old is None or old.name != system.name) and star_map.find(system.name) not in (None, old):
        raise UserError(f"There is already a system called “{system.name}”.")
    put_on_map(edit, [system], hex_hundredths_ly)
    if old and old.name != system.name:
        there = (ship for ship in snapshot.ships.values() if star_map.find(ship.location) == old)
        edit.save_ships([replace(ship, location=system.name) for ship in there])
    edit.label = f"{'change to' if old else 'adding'} {system.name}"
    return system.id


def put_on_map(edit: Edit, systems: Sequence[StarSystem], hex_hundredths_ly: int | None) -> None:
    snapshot, present = edit.snapshot, edit.snapshot.star_map.systems
    if len({system.is_hex for system in systems} | ({snapshot.star_map.is_hex} if present else set())) > 1:
        raise UserError("A map has either hex numbers or coordinates, and this would give it both.")
    if (total := len(present) + sum(system.id not in present for system in systems)) > MOST_SYSTEMS:
        raise UserError(f"A map can hold {MOST_SYSTEMS:,} systems, and this would make {total:,}.")
    edit.save_systems(systems)
    if hex_hundredths_ly:
        edit.save_settings(replace(snapshot.settings, hex_hundredths_ly=hex_hundredths_ly))


def remove_system(edit: Edit, system_id: int) -> None:
    """Ships there keep its name as their location."""
    edit.label = f"removing {edit.snapshot.star_map.system(system_id).name}"
    edit.remove_systems([system_id])


def clear_map(edit: Edit) -> None:
    edit.remove_documents(list(edit.snapshot.routes))
    edit.remove_systems(list(edit.snapshot.star_map.systems))
    edit.label = "clearing the map"
