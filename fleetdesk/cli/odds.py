"""Exact odds, with no campaign."""

from fractions import Fraction
from typing import Annotated

import typer

from fleetdesk.cli.output import Json, print_json, print_table
from fleetdesk.rules.figures import figure, percent
from fleetdesk.rules.game.fire import Grade
from fleetdesk.rules.limits import MOST_FITTING_LINES, MOST_MARINES, MOST_THRUST_TYPED

Units = Annotated[int, typer.Argument(min=0, max=MOST_MARINES, help="Marine units.", show_default=False)]
Target = Annotated[int, typer.Argument(metavar="TARGET", min=0, max=40, help="A target number.", show_default=False)]
Guns = Annotated[int, typer.Option(metavar="N", min=0, max=MOST_MARINES, help="The defenders' dice.")]
Thrust = Annotated[int, typer.Option(metavar="N", min=0, max=MOST_THRUST_TYPED, help="The target's.")]


def boarding(
    attackers: Units,
    defenders: Units,
    attacker_grade: Grade = Grade.MARINES,
    defender_grade: Grade = Grade.MARINES,
    by_shuttle: Annotated[bool, typer.Option("--by-shuttle", help="Each unit must first get there.")] = False,
    point_defence: Guns = 0,
    beams: Guns = 0,
    thrust: Thrust = 0,
    as_json: Json = False,
) -> None:
    """A boarding fought to the end."""
    from fleetdesk.rules.game import odds

    assault = odds.Assault(defenders, attacker_grade, defender_grade, 0, point_defence, beams, thrust)
    flight = odds.flight(attackers, assault) if by_shuttle or point_defence or beams or thrust else None
    fight = odds.fight(flight.landed if flight else attackers, assault)
    means = {
        **({"shuttles_lost": flight.shot_down + flight.lost_landing} if flight else {}),
        "attackers_lost": fight.attackers_lost + (flight.shot_down + flight.lost_landing if flight else 0),
        "defenders_lost": fight.defenders_lost,
        "turns": fight.turns,
        "hull_boxes": fight.hull_boxes,
    }
    _print({"capture": fight.capture}, means, as_json=as_json)


def landing(
    shuttles: Annotated[int, typer.Argument(min=1, max=MOST_MARINES)] = 1,
    point_defence: Guns = 0,
    beams: Guns = 0,
    thrust: Thrust = 0,
    as_json: Json = False,
) -> None:
    """Shuttles through defensive fire and a combat landing."""
    from fleetdesk.rules.game import odds

    flight = odds.flight(shuttles, odds.Assault(0, point_defence=point_defence, light_beams=beams, thrust=thrust))
    means = {
        "shot_down": flight.shot_down,
        "lost_landing": flight.lost_landing,
        "landed": shuttles - flight.shot_down - flight.lost_landing,
    }
    _print({"all_land": float(flight.landed[-1]), "none_land": float(flight.landed[0])}, means, as_json=as_json)


def breakaway(pumps: Annotated[int, typer.Argument(min=1, max=MOST_FITTING_LINES)] = 1, as_json: Json = False) -> None:
    """An emergency breakaway with so many pumps in use."""
    from fleetdesk.rules.breakaway import breakaway_odds

    odds = breakaway_odds(pumps)
    means = {"tanker_loss": odds.mean_tanker_loss_fp, "recipient_loss": odds.mean_recipient_loss_fp}
    _print({"mishap": odds.any_mishap, "pump_damaged": odds.any_pump_damaged}, means, as_json=as_json)


def hookup(shuttle: Target, receiver: Target, as_json: Json = False) -> None:
    """An AeroTech hook-up, and whether to line up first."""
    from fleetdesk.rules.aerotech import control

    choices = control.prospects((shuttle, receiver))
    best, bump = control.quickest(choices), control.try_odds((shuttle, receiver))[control.Outcome.BUMP]
    if as_json:
        figures = {"first_try": choices[0].first_try, "bump_first_try": bump, "mean_turns": choices[0].mean_turns}
        print_json({**figures, "best_lining_up": best.lining_up, "lining_up": [each._asdict() for each in choices]})
        return
    print_table(
        (">Turns lining up", ">First try", ">Any bump", ">Mean turns", ""),
        (
            (
                each.lining_up,
                percent(each.first_try),
                percent(each.any_bump),
                figure(each.mean_turns, 3) if each.mean_turns else "never",
                "quickest" * (each is best),
            )
            for each in choices
        ),
    )


def _print(
    chances: "dict[str, float] | dict[str, Fraction]", means: "dict[str, float] | dict[str, Fraction]", *, as_json: bool
) -> None:
    if as_json:
        print_json({**chances, **{f"mean_{name}": mean for name, mean in means.items()}})
        return
    rows = [(f"Chance: {name}", percent(Fraction(chance))) for name, chance in chances.items()]
    rows += [(f"Mean: {name}", figure(Fraction(mean), 2)) for name, mean in means.items()]
    print_table(("Figure", ">Value"), ((name.replace("_", " "), value) for name, value in rows))


COMMANDS = (boarding, landing, breakaway, hookup)
