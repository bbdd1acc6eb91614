"""Changes that would give a stopped group a route. Each is checked by planning again."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.planning.progress import Progress
from fleetdesk.planning.route import Chart, NoRoute, RoutePlan, RouteRequest, plan_route
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import first_few
from fleetdesk.rules.routes.route import Orders
from fleetdesk.rules.routes.traveller import Traveller

MOST_TANKERS_ADDED = 8
NO_REMEDY = "No added tankers, and no one ship left behind, were found to give a route."


class Remedy(Struct, frozen=True):
    change: str
    plan: RoutePlan
    orders: Orders | None = None  # If new orders are all that it takes.
    tankers: tuple[str, int] | None = None  # The design to add, and how many.

    @property
    def text(self) -> str:
        return f"{self.change}: {self.plan.length}."


def remedies(chart: Chart, failure: NoRoute, tankers: Sequence[Traveller], progress: Progress) -> Iterator[Remedy]:
    """`tankers` has a full, sound ship of each design that could be added. Stops early if time runs out."""
    request, orders = failure.request, failure.request.orders

    def tried(changed: RouteRequest) -> RoutePlan | None:
        try:
            plan = plan_route(chart, changed, progress, explain=False)
        except UserError:
            return None
        return plan if isinstance(plan, RoutePlan) else None

    def with_added(tanker: Traveller, number: int) -> RoutePlan | None:
        return tried(replace(request, ships=(*request.ships, *(replace(tanker, id=-1 - n) for n in range(number)))))

    for tanker in tankers if request.ships and not failure.too_short_legged else ():
        progress.report(f"Trying {tanker.name}…")
        if with_added(tanker, MOST_TANKERS_ADDED):
            number, plan = next(
                (n, plan)
                for n in range(1, MOST_TANKERS_ADDED + 1)
                if (plan := with_added(tanker, n)) or n == MOST_TANKERS_ADDED
            )
            if plan:
                yield Remedy(f"Add {number} × {tanker.name}, with full tanks", plan, tankers=(tanker.name, number))
    failed: set[Traveller] = set()
    for staying in [failure.too_short_legged] if failure.too_short_legged else [(ship,) for ship in request.ships]:
        names, likeness = first_few([ship.name for ship in staying]), replace(staying[0], id=0, name="")
        if likeness not in failed:
            progress.report(f"Trying without {names}…")
            changed = replace(orders, left_behind=(*orders.left_behind, *(ship.id for ship in staying)))
            going = tuple(ship for ship in request.ships if ship not in staying)
            if plan := tried(replace(request, ships=going, orders=changed)):
                yield Remedy(f"Leave {names} behind", plan, changed)
            else:
                failed.add(likeness)
    for change, changed in (
        ("Arrive with no way back to fuel", replace(orders, safe=False)),
        ("Arrive without the reserve", replace(orders, reserve_percent=0)),
        ("Go through the systems that this route avoids", replace(orders, avoid=())),
    ):
        if changed != orders and (plan := tried(replace(request, orders=changed))):
            yield Remedy(change, plan, changed)
