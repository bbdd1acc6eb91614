"""Commands that run the dockyard."""

from typing import Annotated, Literal

import typer

from fleetdesk.cli.arguments import Apply, CampaignPath, DiceList, SideName, apply_with_dice, opened, side_id
from fleetdesk.cli.output import Json, print_json, print_table
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import counted, figure, percent
from fleetdesk.rules.weeks import parse_week, week_text


def advance(
    path: CampaignPath,
    weeks: Annotated[int | None, typer.Option(metavar="N", min=1, help="How many weeks; 1 if omitted.")] = None,
    to: Annotated[str | None, typer.Option(metavar="WEEK", help="The week to stop in.")] = None,
    dice: DiceList = None,
    side: Annotated[str | None, typer.Option("--side", metavar="NAME", help="Report on this side only.")] = None,
    as_json: Json = False,
) -> None:
    """Move the clock on, doing all that falls due."""
    from fleetdesk.campaign.accounts import spent_between
    from fleetdesk.campaign.operations.time import advance_to

    if weeks and to:
        raise UserError("Give --weeks or --to, not both.")
    with opened(path, changing=True) as campaign:
        shown = side_id(campaign.snapshot, side)
        report = apply_with_dice(
            campaign, dice, advance_to, parse_week(to) if to else campaign.snapshot.week + (weeks or 1)
        )
    snapshot = campaign.snapshot
    if as_json:
        print_json(
            {
                "week": week_text(report.to_week),
                "running_cost": spent_between(snapshot, snapshot.ships_of(shown), report.from_week, report.to_week),
                "halts": report.halt_texts(snapshot, shown),
                "news": {
                    topic.name.lower(): [ship.name for ship in ships]
                    for topic, ships in report.ships_by_topic(snapshot, shown).items()
                },
            }
        )
    else:
        print(*report.lines(snapshot, shown), *report.halt_texts(snapshot, shown), sep="\n")


def recall(
    path: CampaignPath,
    ship: Annotated[str, typer.Argument(help="The ship's name.", show_default=False)],
    apply: Apply = False,
    dice: DiceList = None,
    side: SideName = None,
    as_json: Json = False,
) -> None:
    """Show when a ship could be back, and its odds."""
    from fleetdesk.campaign import mobilisation
    from fleetdesk.campaign.operations.readiness import call_up
    from fleetdesk.campaign.snapshot import named
    from fleetdesk.rules.dockyard.checks import odds

    with opened(path, changing=apply) as campaign:
        snapshot, now = campaign.snapshot, campaign.snapshot.week
        found = named(snapshot.ships_of(side_id(snapshot, side)), ship, "ship")
        state = found.state_at(now)
        if not found.commissioned <= now < found.service_end:
            raise UserError(f"{found.name} is not in service ({state}), so it cannot be recalled.")
        option = next((each for each in mobilisation.options(snapshot, found, now) if each.order.is_recall), None)
        rolled = apply_with_dice(campaign, dice, call_up, [option.order]) if option and apply else []
    back_in = option.back_in if option else now
    risk = (
        mobilisation.order_odds(snapshot, option.order, now)
        if option
        else odds((), snapshot.design_of(found), (), snapshot.rules)
    )
    losses = {"ftl": risk.ftl_lost, "thrust": risk.thrust_lost, "weapon": risk.weapon_lost}
    if as_json:
        print_json(
            {
                "ship": found.name,
                "state": state,
                "delay_weeks": back_in - now,
                "back_in_week": week_text(back_in),
                "checks": risk.checks,
                "chance_no_fault": risk.no_fault,
                **{f"chance_{name}_lost": chance for name, chance in losses.items()},
                "applied": apply and option is not None,
                "faults_rolled": rolled,
                "remark": option.bar or None if option else None,
            }
        )
    elif option is None:
        print(f"{found.name} is already active.")
    else:
        verb = "is recalled from" if apply else "could be recalled from"
        delay = counted(back_in - now, "week")
        print(f"{found.name} {verb} {state.label.lower()}, to be back in {week_text(back_in)} ({delay}).")
        print(f"But {option.bar}. " if option.bar and not option.absence.recalled_from else "", risk.working, sep="")
        print_table(
            (">No new fault", ">FTL lost", ">Thrust lost", ">A weapon lost"),
            [list(map(percent, (risk.no_fault, *losses.values())))],
        )
        print(*rolled, sep="\n", end="\n" if rolled else "")


def schedule(
    path: CampaignPath,
    goal: Annotated[Literal["peak", "steady"], typer.Argument(help="Strongest throughout, or in the worst week.")],
    first: Annotated[str, typer.Argument(metavar="FROM", help="The window's first week.", show_default=False)],
    last: Annotated[str, typer.Argument(metavar="TO", help="Its last week.", show_default=False)],
    berths: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=10**6, help="The side's own, if omitted.")
    ] = None,
    slip: Annotated[int | None, typer.Option(metavar="N", min=0, max=52, help="The house rule, if omitted.")] = None,
    seconds: Annotated[float, typer.Option(metavar="N", min=0, help="The most time to search for.")] = 10,
    pin: Annotated[
        list[str] | None, typer.Option(metavar="SHIP", help="A ship that must be active throughout.")
    ] = None,
    apply: Apply = False,
    side: SideName = None,
    as_json: Json = False,
) -> None:
    """Move visits to make the fleet strongest in a window."""
    from fleetdesk.campaign.operations.visits import accept_yard_plan
    from fleetdesk.campaign.snapshot import named
    from fleetdesk.campaign.yards import yard_request
    from fleetdesk.planning.progress import Progress
    from fleetdesk.planning.yard import NoYardPlan, plan_yards
    from fleetdesk.rules.dockyard.yard_plan import Goal, worth

    with opened(path, changing=apply) as campaign:
        snapshot = campaign.snapshot
        if (own := snapshot.only_side(side_id(snapshot, side))) is None:
            raise UserError("The campaign has several sides. Name one with --side.")
        request = yard_request(
            snapshot,
            own.id,
            Goal(goal),
            (parse_week(first), parse_week(last)),
            own.berths if berths is None else berths,
            snapshot.rules.slip_weeks if slip is None else slip,
            [named(snapshot.ships_of(own.id), name, "ship").id for name in pin or ()],
        )
        plan = plan_yards(request, Progress(seconds))
        if isinstance(plan, NoYardPlan):
            if as_json:
                print_json(
                    {
                        "before": worth(request, request.ships),
                        "after": None,
                        "bound": None,
                        "proven": plan.certain,
                        "reason": plan.explanation,
                        "crowded_weeks": [week_text(week) for week in plan.crowded_weeks],
                        "pins_at_fault": plan.impossible_pins + plan.costly_pins,
                        "berths_needed": plan.berths_needed,
                    }
                )
            else:
                print(plan.explanation)
            raise typer.Exit(1)
        if apply:
            campaign.apply(accept_yard_plan, request, plan.moves)
    moves = [
        {"ship": ship.name, "visit": old.kind, "from": week_text(old.start), "to": week_text(plan.moves[old.id])}
        for ship in request.ships
        for old in ship.absences
        if old.id in plan.moves
    ]
    if as_json:
        figures = {"before": plan.before, "after": plan.after, "bound": plan.bound, "proven": plan.proven}
        print_json({**figures, "weeks_moved": plan.weeks_moved, "moves": moves, "applied": apply})
        return
    if moves:
        print_table(("Ship", "Visit", "From", "To"), (list(move.values()) for move in moves))
    print(plan.explanation + ("" if apply or not moves else " Add --apply to accept it."))


def percentage(
    path: CampaignPath,
    stacked: Annotated[bool, typer.Option("--stacked", help="The side knows when war will start.")] = False,
    method: Annotated[
        Literal["usual", "roll", "share"], typer.Option(help="Usually a class of 20 is shared out.")
    ] = "usual",
    active: Annotated[list[str] | None, typer.Option(metavar="SHIP", help="A ship to declare active.")] = None,
    dice: DiceList = None,
    side: SideName = None,
    as_json: Json = False,
) -> None:
    """Set the state of the ships that have no timeline."""
    from fleetdesk.campaign.operations.readiness import Method, set_by_percentage
    from fleetdesk.campaign.snapshot import named

    with opened(path, changing=True) as campaign:
        ships = [ship for ship in campaign.snapshot.ships_of(side_id(campaign.snapshot, side)) if ship.by_percentage]
        if not ships:
            raise UserError("Every ship has a timeline. This is for ships that were imported with no age.")
        crucial = [named(ships, name, "ship without a timeline").id for name in active or ()]
        ids = [ship.id for ship in ships]
        apply_with_dice(campaign, dice, set_by_percentage, ids, Method(method), stacked=stacked, crucial=crucial)
    states = [(ship.name, campaign.snapshot.ship(ship.id).state_at(campaign.snapshot.week)) for ship in ships]
    if as_json:
        print_json([{"name": name, "state": state} for name, state in states])
    else:
        print_table(("Ship", "State"), states)


def war(
    path: CampaignPath,
    over: Annotated[bool, typer.Option("--over", help="Make peace instead.")] = False,
    as_json: Json = False,
) -> None:
    """Declare war, which ends free rescheduling."""
    from fleetdesk.campaign.operations.time import set_war

    with opened(path, changing=True) as campaign:
        campaign.apply(set_war, not over)
    since = campaign.snapshot.settings.war_week
    if as_json:
        print_json({"at_war_since": since and week_text(since)})
    else:
        print(f"At war since {week_text(since)}." if since else "At peace.")


def costs(
    path: CampaignPath,
    by: Annotated[Literal["class", "ship"], typer.Option(help="What each row is.")] = "class",
    side: SideName = None,
    as_json: Json = False,
) -> None:
    """Show running costs by year, with a forecast."""
    from fleetdesk.campaign.accounts import Accounts
    from fleetdesk.rules.dockyard.costs import UNIT

    with opened(path) as campaign:
        snapshot = campaign.snapshot
    accounts, ships = Accounts(snapshot), snapshot.ships_of(side_id(snapshot, side))
    rows = accounts.by_class(snapshot, ships) if by == "class" else [accounts.of_ship(snapshot, ship) for ship in ships]
    total = accounts.total("Total", rows)
    if as_json:
        *listed, overall = (
            {
                "name": row.name,
                "ships": row.ships,
                "spent": row.spent * UNIT,
                "by_year": [units * UNIT for units in row.by_year],
            }
            for row in (*rows, total)
        )
        print_json({"years": list(accounts.years), "rows": listed, "total": overall})
    else:
        print_table(
            (by.capitalize(), ">Ships", ">So far", *(f">{year}" for year in accounts.years)),
            (
                (row.name, row.ships, *(figure(units * UNIT) for units in (row.spent, *row.by_year)))
                for row in (*rows, total)
            ),
        )
