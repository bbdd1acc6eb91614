"""Task groups. One comes into being with its first ship, and goes with its last."""

from collections.abc import Iterable, Sequence

from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.snapshot import Group
from fleetdesk.rules.names import checked_name, tidy
from fleetdesk.rules.ship import Ship


def group_ids(edit: Edit, wanted: Sequence[tuple[int, str]]) -> list[int | None]:
    """The group for each side's id and group name, made if need be. An empty name is no group."""
    groups = {(group.side_id, group.name.casefold()): group for group in edit.snapshot.groups.values()}
    ids: list[int | None] = []
    for side_id, text in wanted:
        if not tidy(text):
            ids.append(None)
            continue
        name = checked_name(text, "group")
        key = (side_id, name.casefold())
        if key not in groups:
            groups[key] = Group(edit.new_id(Group), side_id, name)
        ids.append(groups[key].id)
    edit.save_groups(groups.values())
    return ids


def drop_empty_groups(edit: Edit, as_they_were: Iterable[Ship]) -> None:
    """Call after changing or removing these ships."""
    ships = edit.snapshot.ships
    left = {old.group_id for old in as_they_were if old.id not in ships or ships[old.id].group_id != old.group_id}
    if left - {None}:
        empty = [each for each in left - {ship.group_id for ship in ships.values()} if each]
        edit.remove_documents([route.id for route in edit.snapshot.routes.values() if route.group_id in empty])
        edit.remove_groups(empty)
