"""The replenishment that lies ahead of some ships, planned for printing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from fleetdesk.campaign.refuelling import Choice, replenishment, usual_reserve_fp, whereabouts, working_pumps
from fleetdesk.campaign.routing import Verdict, check_route
from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.planning.progress import Progress
from fleetdesk.planning.route import Chart
from fleetdesk.planning.route.stops import Task, lay_out_calls
from fleetdesk.planning.transfer import TransferPlan, plan_transfers
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.limits import MOST_RECIPIENTS
from fleetdesk.rules.ship import Ship

_SECONDS = 1.0


class RouteOrders(NamedTuple):
    title: str
    verdict: Verdict
    calls: list[list[Task]]


class Orders(NamedTuple):
    transfers: dict[str, TransferPlan]  # By title.
    routes: list[RouteOrders]


def orders_for(snapshot: Snapshot, ships: Sequence[Ship], in_hand: TransferPlan | None = None) -> Orders:
    """Their groups' saved routes, and the plan `in_hand` if it is theirs. A group with neither is topped up."""
    progress, ids, group_ids = Progress(_SECONDS), {ship.id for ship in ships}, {ship.group_id for ship in ships}
    routes = [route for route in snapshot.routes.values() if route.group_id in group_ids]
    orders, chart = Orders({}, []), Chart(snapshot.star_map) if routes else None
    for route in routes:
        assert chart
        verdict, end = check_route(snapshot, route, chart), snapshot.star_map.systems.get(route.orders.destination_id)
        title = (
            f"{snapshot.groups[route.group_id].name} to"
            f" {end.name if end else '?'}{', under way' if route.under_way else ''}"
        )
        calls = lay_out_calls(verdict.voyage, snapshot.rules, progress) if verdict.voyage else []
        orders.routes.append(RouteOrders(title, verdict, calls))
    served = {route.group_id for route in routes}
    if in_hand and in_hand.replay.transfers and ids.issuperset(each.id for each in in_hand.replay.request.recipients):
        orders.transfers["As planned"] = in_hand
        served |= {snapshot.ships[each.id].group_id or 0 for each in in_hand.replay.request.recipients}
    top_ups = list(_top_ups(snapshot, [ship for ship in ships if (ship.group_id or 0) not in served]))
    for title, choice in top_ups:
        plan = plan_transfers(
            replenishment(snapshot, choice), Progress(min(progress.seconds_left, _SECONDS / len(top_ups) / 4))
        )
        if plan.replay.transfers:
            orders.transfers[title] = plan
    return orders


def _top_ups(snapshot: Snapshot, ships: Sequence[Ship]) -> Iterator[tuple[str, Choice]]:
    together = defaultdict(list)
    for ship in ships:
        if ship.state_at(snapshot.week) is State.ACTIVE:
            together[ship.group_id, whereabouts(snapshot, ship)].append(ship)
    for own in together.values():
        tankers = {
            each.id: Fraction(usual_reserve_fp(snapshot, each.id)) for each in own if working_pumps(snapshot, each)
        }
        low = [each.id for each in own if each.id not in tankers and each.fuel_fp is not None][:MOST_RECIPIENTS]
        if tankers and low:
            side = f"{snapshot.sides[own[0].side_id].name}, " if len(snapshot.sides) > 1 else ""
            place = f" at {own[0].location}" if own[0].location else ""
            yield (
                f"Topping up {side}{snapshot.group_name(own[0]) or 'ships in no group'}{place}",
                Choice(tankers, dict.fromkeys(low, 100)),
            )
