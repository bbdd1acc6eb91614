"""Commands that start a campaign and report on it."""

from typing import Annotated, Literal

import typer

from fleetdesk.cli.arguments import CampaignPath, SideName, opened, side_id
from fleetdesk.cli.output import Json, print_json, print_table
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.figures import counted, figure
from fleetdesk.rules.weeks import DEFAULT_START, parse_week, week_text


def new(
    path: CampaignPath,
    sample: Annotated[bool, typer.Option("--sample", help="Include the sample fleet.")] = False,
    scenario: Annotated[
        Literal["raid", "tanker-hunt", "fuel-run", "dockyard"] | None,
        typer.Option(help="Include a game that is ready to play."),
    ] = None,
    start: Annotated[str, typer.Option(metavar="WEEK", help="The first week.")] = week_text(DEFAULT_START),
    seed: Annotated[int | None, typer.Option(metavar="N", help="Fixes every die that fleetdesk rolls.")] = None,
    as_json: Json = False,
) -> None:
    """Start a campaign with the stock designs. It never overwrites a file."""
    from fleetdesk.campaign.founding import new_campaign

    campaign = new_campaign(path, parse_week(start), seed=seed, sample=sample, scenario=scenario)
    campaign.close()
    week, designs, ships = (
        week_text(campaign.snapshot.week),
        campaign.snapshot.designs,
        campaign.snapshot.ships,
    )
    if as_json:
        print_json({"campaign": str(path), "week": week, "designs": len(designs), "ships": len(ships)})
    else:
        print(f"Started {path} in {week}, with {counted(len(designs), 'design')} and {counted(len(ships), 'ship')}.")


def status(
    path: CampaignPath,
    week: Annotated[str | None, typer.Option("--week", metavar="WEEK", help="Another week than now.")] = None,
    side: SideName = None,
    as_json: Json = False,
) -> None:
    """Show each ship's state, points, fuel and faults."""
    from fleetdesk.campaign.status import MIXED_EDITIONS, ship_status

    with opened(path) as campaign:
        snapshot = campaign.snapshot
    when = snapshot.week if week is None else parse_week(week)
    ships = [ship_status(snapshot, ship, when) for ship in snapshot.ships_of(side_id(snapshot, side))]
    active = [ship.points for ship in ships if ship.state is State.ACTIVE]
    editions = {snapshot.design_of(ship, when).design.edition for ship in snapshot.ships_of(side_id(snapshot, side))}
    if as_json:
        listed = [
            {
                "name": ship.name,
                "design": ship.design,
                "side": ship.side,
                "group": ship.group or None,
                "location": ship.location or None,
                "state": ship.state,
                "back_in_week": ship.back_in_week and week_text(ship.back_in_week),
                "points": ship.points,
                "fuel": ship.fuel_fp,
                "fuel_capacity": ship.capacity_fp,
                "thrust": ship.thrust,
                "faults": ship.faults,
                "remark": ship.remark or None,
            }
            for ship in ships
        ]
        print_json(
            {"week": week_text(when), "active_points": sum(active), "editions": sorted(editions), "ships": listed}
        )
        return
    print_table(
        ("Ship", "Design", "State", "Back in", ">Points", ">Fuel", ">Thrust", "Faults"),
        (
            (
                ship.name,
                ship.design,
                ship.state,
                week_text(ship.back_in_week) if ship.back_in_week else "",
                ship.points,
                f"{figure(ship.fuel_fp)}/{figure(ship.capacity_fp)}",
                ship.thrust,
                "; ".join(filter(None, (*ship.faults, ship.remark))),
            )
            for ship in ships
        ),
    )
    print(
        f"\n{week_text(when)}: {len(active):,} of {counted(len(ships), 'ship')} active, worth {sum(active):,} points."
    )

    if len(editions) > 1:
        print(MIXED_EDITIONS)
