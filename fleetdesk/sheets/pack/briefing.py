"""One side's briefing for the game. The attacker's gives the reinforcements as numbers alone."""

from fleetdesk.campaign.game import piece, points_of, standing
from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.rules.figures import counted
from fleetdesk.rules.game import fire
from fleetdesk.rules.game.boarding import MOST_RANGE_INCHES
from fleetdesk.rules.game.state import GROUPS, Game, Team, Unit
from fleetdesk.sheets.pack.flow import Flow

_UNIT_COLUMNS = {"Ship": 20, "Design": 18, ">Points": 9, "Aboard": 35, "Now": 18}


def write_briefing(flow: Flow, snapshot: Snapshot, game: Game, team: Team) -> None:
    side_id = game.side_ids[team]
    flow.paragraph(f"{game.title}: {snapshot.sides[side_id].name}, the {team.name.lower()}", 13, bold=True)
    if team is Team.DEFENDER and game.has_reinforcements:
        flow.paragraph("Keep this from the attacker.", 9, bold=True)
    for paragraph in game.briefings[team].splitlines():
        flow.paragraph(paragraph, 9)
    own = [unit for unit in game.units if unit.team is team]
    limit = f" of {game.limits[team]:,}" if game.limits[team] else ""
    flow.heading(f"Your force: {points_of(snapshot, own):,} points{limit}")
    flow.table(_UNIT_COLUMNS, (_row(snapshot, game, unit) for unit in own))
    if seen := [unit for unit in game.units_known_to(side_id) if unit.team is not team]:
        flow.heading("The enemy in sight")
        flow.table(_UNIT_COLUMNS, (_row(snapshot, game, unit) for unit in seen))
    if game.has_reinforcements:
        flow.heading("Blips" if game.cloaked else "Reinforcements")
        columns = {
            ">Number": 10,
            ">Turn": 8,
            "Edge": 10,
            "Ships": 32,
            "Cloaked run" if team is Team.DEFENDER else "Notes": 40,
        }
        flow.table(
            columns,
            (_blip(snapshot, game, group, secret=game.keeps_secrets_from(side_id)) for group in range(1, GROUPS + 1)),
        )
    _write_dice(flow, game)


def _row(snapshot: Snapshot, game: Game, unit: Unit) -> tuple[str, ...]:
    played = piece(snapshot, game, unit)
    own, boarders = played.aboard(unit.holder), played.aboard(unit.holder.other)
    return (
        played.ship.name,
        played.design.name,
        "free" if unit.free else f"{played.design.bill.points:,}",
        own + (f"\nBoarders: {boarders}" if boarders else ""),
        standing(game, unit),
    )


def _blip(snapshot: Snapshot, game: Game, group: int, *, secret: bool) -> tuple[str, ...]:
    arrival = game.arrival(group)
    names = ", ".join(snapshot.ships[unit.ship_id].name for unit in game.units if unit.group == group) or "None"
    hidden = secret and (arrival is None or arrival.cloaked)
    plot = (
        f"{counted(arrival.cloaked_turns, 'turn')}. {arrival.plot}"
        if arrival and arrival.cloaked_turns and not secret
        else ""
    )
    # The second line leaves room to write.
    return (
        f"{group}\n",
        str(arrival.turn) if arrival else "",
        arrival.edge if arrival else "",
        "" if hidden else names,
        plot,
    )


def _write_dice(flow: Flow, game: Game) -> None:
    flow.heading("Boarding")
    rows = [
        ("Alongside", f"Within {MOST_RANGE_INCHES}″, with speed and course each within 1 of the target’s."),
        ("Point defence", f"Against shuttles, {fire.POINT_DEFENCE.about}."),
        ("Class-1 beam", f"Against shuttles, {fire.LIGHT_BEAM.about}."),
        ("Landing", f"A d6 less the target’s thrust. On {fire.LOST_UP_TO} or less the shuttle and its load are lost."),
        *((f"Against {grade}", f"A die for each unit: {grade.row.about}.") for grade in fire.Grade),
        ("Extra dice", "Each that scores in a fight also costs the ship a hull box."),
        (
            "Thresholds",
            "Boarders and landed shuttles are lost on {}, then {}+, then {}+.".format(
                *map(fire.threshold_face, range(3))
            ),
        ),
        (
            "Capture",
            "With no defender left and an attacker alive."
            f" Its systems {'still work' if game.prizes_work else 'then stop working'}.",
        ),
    ]
    flow.table({"Step": 20, "Rule": 80}, rows)
