"""The `route` command."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from fleetdesk.cli.arguments import Apply, CampaignPath, SideName, named_group, opened
from fleetdesk.cli.output import Json, print_json, print_table
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import figure
from fleetdesk.rules.weeks import week_text

if TYPE_CHECKING:
    from fleetdesk.campaign.snapshot import Snapshot
    from fleetdesk.planning.route import RoutePlan
    from fleetdesk.rules.routes.route import Waypoint


def route(
    path: CampaignPath,
    group: Annotated[str, typer.Argument(help="The task group's name.", show_default=False)],
    destination: Annotated[str, typer.Argument(help="A system on the map.", show_default=False)],
    arrive: Annotated[Literal["any", "safe"], typer.Option(help="Safe is able to go on to fuel for all.")] = "safe",
    reserve: Annotated[int, typer.Option(metavar="PERCENT", min=0, max=100, help="To be left in each ship.")] = 0,
    via: Annotated[list[str] | None, typer.Option(metavar="SYSTEM", help="A waypoint; repeat it in order.")] = None,
    detach: Annotated[
        list[str] | None, typer.Option(metavar="SHIP@SYSTEM", help="A ship that stays at a waypoint.")
    ] = None,
    avoid: Annotated[list[str] | None, typer.Option(metavar="SYSTEM", help="A system to keep out of.")] = None,
    leave: Annotated[list[str] | None, typer.Option(metavar="SHIP", help="A ship to leave behind.")] = None,
    seconds: Annotated[float, typer.Option(metavar="N", min=0, help="The most time to search for.")] = 60,
    apply: Apply = False,
    side: SideName = None,
    as_json: Json = False,
) -> None:
    """Find a group's best route, with its refuelling."""
    from fleetdesk.campaign import routing
    from fleetdesk.campaign.operations.routes import apply_route
    from fleetdesk.campaign.snapshot import named
    from fleetdesk.planning.progress import Progress
    from fleetdesk.planning.route import Chart, NoRoute, plan_route
    from fleetdesk.planning.route.remedies import NO_REMEDY, remedies
    from fleetdesk.rules.routes.route import Orders

    with opened(path, changing=apply) as campaign:
        snapshot, star_map = campaign.snapshot, campaign.snapshot.star_map
        group_id = named_group(snapshot, group, side)
        orders = Orders(
            destination_id=star_map.named(destination).id,
            waypoints=_waypoints(snapshot, group_id, via or [], detach or []),
            avoid=tuple(star_map.named(name).id for name in avoid or ()),
            safe=arrive == "safe",
            reserve_percent=reserve,
            left_behind=tuple(
                named(routing.members(snapshot, group_id), name, "ship in the group").id for name in leave or ()
            ),
        )
        mustered, chart, progress = (
            routing.muster(snapshot, group_id, orders.left_behind),
            Chart(star_map),
            Progress(seconds),
        )
        plan = plan_route(chart, routing.route_request(snapshot, mustered, orders), progress)
        if isinstance(plan, NoRoute):
            cures = [each.text for each in remedies(chart, plan, routing.tanker_designs(snapshot), progress)]
            if as_json:
                facts = {
                    "proven": plan.certain,
                    "reason": plan.explanation,
                    "remedies": cures,
                    "remarks": mustered.remarks,
                }
                print_json({"jumps": None, "distance_ly": None, "legs": [], **facts})
            else:
                print(f"No route. {plan.explanation}", *mustered.remarks, *(cures or [NO_REMEDY]), sep="\n")
            raise typer.Exit(1)
        if apply := apply and bool(plan.voyage.legs):
            campaign.apply(apply_route, group_id, orders, plan.path)
    remarks = [*mustered.remarks, *routing.timeline_remarks(snapshot, plan.voyage)]
    _print_plan(snapshot, plan, remarks, applied=apply, as_json=as_json)


def _waypoints(snapshot: "Snapshot", group_id: int, via: list[str], detach: list[str]) -> "tuple[Waypoint, ...]":
    from fleetdesk.campaign.routing import members
    from fleetdesk.campaign.snapshot import named
    from fleetdesk.rules.routes.route import Waypoint

    system_ids = [snapshot.star_map.named(name).id for name in via]
    staying: dict[int, list[int]] = {}
    for text in detach:
        ship, at, system = text.rpartition("@")
        if not at or (system_id := snapshot.star_map.named(system).id) not in system_ids:
            raise UserError(f"“{text}” must be a ship, then @, then a system given with --via.")
        staying.setdefault(system_id, []).append(named(members(snapshot, group_id), ship, "ship in the group").id)
    return tuple(Waypoint(system_id, tuple(staying.pop(system_id, ()))) for system_id in system_ids)


def _print_plan(snapshot: "Snapshot", plan: "RoutePlan", remarks: list[str], *, applied: bool, as_json: bool) -> None:
    from fleetdesk.planning.progress import Progress
    from fleetdesk.planning.route.stops import LAYOUT_SECONDS, lay_out_calls, turns_taken

    voyage = plan.voyage
    calls = lay_out_calls(voyage, snapshot.rules, Progress(LAYOUT_SECONDS))
    if as_json:
        stops = [{"turns": turns_taken(tasks), "tasks": [task._asdict() for task in tasks]} for tasks in calls]
        legs = [
            {
                "from": leg.start.system.name,
                "to": leg.end.name,
                "distance_ly": leg.distance_ly,
                "week": week_text(snapshot.week + number),
                "limiting_ship": leg.limiting.name,
                "stop": stops[number],
                "ships": [
                    {"name": ship.name, "leaving": leg.start.leaving_fp[ship.id], "arriving": leg.arriving_fp[ship.id]}
                    for ship in leg.start.going
                ],
            }
            for number, leg in enumerate(voyage.legs)
        ]
        facts = {"last_stop": stops[-1], "proven": plan.proven, "remarks": remarks, "applied": applied}
        print_json({"jumps": len(legs), "distance_ly": voyage.distance_ly, "legs": legs, **facts})
        return
    for number, (call, tasks) in enumerate(zip(voyage.calls, calls, strict=True)):
        print(f"{week_text(snapshot.week + number)}, at {call.system.name} (fuel: {call.system.sources.label})")
        if tasks:
            print_table(
                (">Turns", "Ship", "Task", ">FP"),
                ((task.turns, task.ships, task.text, figure(task.fuel_fp)) for task in tasks),
            )
        for leg in voyage.legs[number : number + 1]:
            print(f"Jump {figure(leg.distance_ly, 2)} LY to {leg.end.name}, limited by {leg.limiting.name}")
            rows = (
                (ship.name, figure(call.leaving_fp[ship.id]), figure(leg.arriving_fp[ship.id])) for ship in call.going
            )
            print_table(("Ship", ">Leaving", ">Arriving"), rows)
        print()
    print(*remarks, f"{plan.summary}{' Applied.' if applied else ''}", sep="\n")
