"""Commands that need no campaign, and use the default house rules."""

from fractions import Fraction
from typing import Annotated

import typer

from fleetdesk.cli.arguments import Files
from fleetdesk.cli.output import Json, print_json, print_table
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import counted, figure, parse_amount
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.limits import MOST_FITTINGS, MOST_FUEL_FP


def price(
    files: Files,
    as_json: Json = False,
) -> None:
    """Price design files, and list any rules broken."""
    from fleetdesk.exchange.designs import read_design_file
    from fleetdesk.rules.ships import pricing

    rules = HouseRules()
    bills = [(design, pricing.price(design, rules)) for file in files for design in read_design_file(file)]
    if as_json:
        print_json(
            [
                {
                    "name": design.name,
                    "edition": design.edition,
                    "mass": design.mass,
                    "points": bill.points,
                    **({} if bill.cpv is None else {"cpv": bill.cpv}),
                    "mass_used": bill.mass_used,
                    "room": bill.room,
                    "fuel_capacity": bill.fuel.capacity_fp,
                    "fuel_per_ly": bill.fuel.burn_fp_per_ly,
                    "jump_range": bill.fuel.range_ly,
                    "problems": bill.problems,
                }
                for design, bill in bills
            ]
        )
        return
    print_table(
        ("Design", "Class", ">Mass", ">Room used", ">Points", ">CPV", ">Fuel", ">FP/LY", "Problems"),
        (
            (
                design.name,
                bill.ship_class,
                design.mass,
                f"{figure(bill.mass_used)}/{bill.room}",
                bill.points,
                bill.cpv or "",
                figure(bill.fuel.capacity_fp),
                figure(bill.fuel.burn_fp_per_ly, 2),
                " ".join(bill.problems),
            )
            for design, bill in bills
        ),
    )


def transfer(
    needs: Annotated[list[str], typer.Argument(help="Each ship's need in FP.", show_default=False)],
    pumps: Annotated[int, typer.Option(metavar="N", min=1, max=MOST_FITTINGS, help="The tanker's pumps.")],
    seconds: Annotated[float, typer.Option(metavar="N", min=0, help="The most time to spend on a proof.")] = 30,
    as_json: Json = False,
) -> None:
    """Find the quickest way for one tanker to meet these needs."""
    from fleetdesk.planning.progress import Progress
    from fleetdesk.planning.transfer import plan_transfers
    from fleetdesk.rules.alongside import Recipient, Replenishment, Tanker

    amounts_fp = [parse_amount(need) for need in needs]
    if max(amounts_fp) > MOST_FUEL_FP:
        raise UserError(f"A need can be at most {MOST_FUEL_FP:,} FP.")
    request = Replenishment(
        (Tanker(0, "Tanker", pumps, sum(amounts_fp, Fraction(0))),),
        tuple(Recipient(number, str(number), Fraction(0), need) for number, need in enumerate(amounts_fp, 1)),
        HouseRules(),
    )
    plan = plan_transfers(request, Progress(seconds))
    transfers = plan.replay.transfers
    if as_json:
        jobs = [
            {
                "ship": each.recipient_id,
                "need": each.fuel_fp,
                "pumps": each.pumps,
                "start": each.start,
                "end": each.end,
            }
            for each in sorted(transfers, key=lambda each: each.recipient_id)
        ]
        print_json(
            {
                "turns": plan.replay.turns,
                "ship_turns": plan.replay.ship_turns,
                "proven": plan.proven,
                "jobs": jobs,
            }
        )
        return
    print_table(
        (">Ship", ">Need", ">Pumps", ">Connects", ">Disconnects"),
        ((each.recipient_id, figure(each.fuel_fp), each.pumps, each.start, each.end) for each in transfers),
    )
    verdict = "proven best" if plan.proven else "the best found in the time"
    print(
        f"\n{counted(plan.replay.turns, 'turn')}"
        f" and {counted(plan.replay.ship_turns, 'ship-turn')} alongside: {verdict}."
    )
