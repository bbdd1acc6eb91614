"""The campaign's sides and house rules."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.snapshot import Side
from fleetdesk.rules.dockyard.service import redrawn
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import counted
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.limits import MOST_SERVICE_YEARS
from fleetdesk.rules.names import Names


class SideEntry(Struct, frozen=True):
    name: str
    berths: int | None = None
    id: int | None = None  # None for a side that is new.


def set_sides(edit: Edit, entries: Sequence[SideEntry]) -> None:
    """Make the campaign's sides exactly these."""
    snapshot = edit.snapshot
    if not entries:
        raise UserError("A campaign needs at least one side.")
    names = Names(())
    sides = [Side(each.id or edit.new_id(Side), names.claim(each.name, "side"), each.berths) for each in entries]
    gone = snapshot.sides.keys() - {side.id for side in sides}
    for side_id in gone:
        if ships := snapshot.ships_of(side_id):
            name = snapshot.sides[side_id].name
            raise UserError(f"{name} still has {counted(len(ships), 'ship')}. Move or remove them first.")
    edit.save_sides(sides)
    edit.remove_sides(gone)
    edit.label = "change of sides and berths"


def set_house_rules(edit: Edit, rules: HouseRules) -> None:
    snapshot = edit.snapshot
    old_plan, plan, now = snapshot.rules.life_plan, rules.life_plan, snapshot.week
    plan.check()
    edit.save_settings(replace(snapshot.settings, rules=rules))
    if plan != old_plan:
        ships = []
        for ship in snapshot.ships.values():
            if ship.service_end > now and not ship.by_percentage:
                # A shorter plan retires nobody in the middle of a year, let alone in the past.
                years = max(ship.service_years + plan.years - old_plan.years, ship.service_year(now), 1)
                ships.append(redrawn(replace(ship, service_years=min(years, MOST_SERVICE_YEARS)), plan, now))
        edit.save_ships(ships)
    edit.label = "change of house rules"
