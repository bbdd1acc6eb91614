"""Saving routes, and sending groups off along them."""

from msgspec.structs import replace

from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.routing import check_route
from fleetdesk.planning.route import Chart
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.routes.route import Orders, Route
from fleetdesk.rules.routes.under_way import RULE


def save_route(edit: Edit, group_id: int, orders: Orders, path: tuple[int, ...]) -> int:
    """It takes the place of the group's plan with the same orders, if there is one."""
    snapshot = edit.snapshot
    if len(path) < 2:
        raise UserError(f"{snapshot.group(group_id).name} is already there.")
    twins = (
        each
        for each in snapshot.routes.values()
        if (each.group_id, each.orders, each.under_way) == (group_id, orders, ())
    )
    route = Route(next((each.id for each in twins), None) or edit.new_id(Route), group_id, orders, path)
    edit.save_documents([route])
    edit.label = f"saving {_describe(edit, route)}"
    return route.id


def apply_route(edit: Edit, group_id: int, orders: Orders, path: tuple[int, ...]) -> int:
    """The group makes its first jump when the clock next advances. Any route that it was on is given up."""
    route_id = save_route(edit, group_id, orders, path)
    snapshot = edit.snapshot
    route = snapshot.routes[route_id]
    voyage, trouble, _ = check_route(snapshot, route, Chart(snapshot.star_map))
    if voyage is None or trouble:
        raise UserError(f"The route no longer holds. {trouble}")
    ship_ids = tuple(ship.id for ship in voyage.ships)
    for other in snapshot.routes.values():
        if other.group_id == group_id and other.under_way:
            edit.remove_documents([other.id])
        elif shared := set(other.under_way) & set(ship_ids):
            raise UserError(
                f"{snapshot.ship(min(shared)).name} is still under way with {snapshot.group(other.group_id).name}."
            )
    edit.save_documents([replace(route, under_way=ship_ids)])
    for ship_id in ship_ids:
        edit.scorer.note(snapshot.ship(ship_id), RULE, f"Ordered to {voyage.last_call.system.name}")
    edit.label = f"applying {_describe(edit, route)}"
    return route_id


def remove_route(edit: Edit, route_id: int) -> None:
    """A group that is under way stops where it is."""
    if route := edit.snapshot.routes.get(route_id):
        edit.label = f"removing {_describe(edit, route)}"
        edit.remove_documents([route_id])


def _describe(edit: Edit, route: Route) -> str:
    return f"{edit.snapshot.group(route.group_id).name}’s route"
