"""Advancing the campaign's clock, and declaring war."""

from msgspec.structs import replace

from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.game import current_game
from fleetdesk.campaign.operations import table
from fleetdesk.campaign.report import Report
from fleetdesk.rules.dockyard.service import at_war
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.limits import MOST_SERVICE_YEARS
from fleetdesk.rules.routes.under_way import Traffic
from fleetdesk.rules.weeks import LAST_WEEK, WEEKS_A_YEAR, week_text


def advance_to(edit: Edit, week: int, *, stop_after_dice: bool = False) -> Report:
    """Do everything that falls due up to the start of `week`, or with `stop_after_dice` the first week with a roll."""
    if (game := current_game(edit.snapshot)) and game.turn and not game.written_back:
        raise UserError(f"{game.title} is being played this week. Finish or abandon it first, under Game night.")
    if table.current_run(edit.snapshot):
        table.put_away(edit)  # Its turns do not last a week.
    snapshot, clock = edit.snapshot, edit.clock()
    if week <= snapshot.week:
        raise UserError(f"It is already {week_text(snapshot.week)}, and the clock goes only forward. Undo goes back.")
    if week > min(snapshot.week + MOST_SERVICE_YEARS * WEEKS_A_YEAR, LAST_WEEK):
        raise UserError(f"The clock can go at most {MOST_SERVICE_YEARS} years at a time.")
    traffic = Traffic(snapshot.routes.values(), snapshot.star_map, snapshot.designs, edit.scorer)
    fleet = clock.advance(snapshot.ships.values(), week, traffic, stop_after_dice=stop_after_dice)
    edit.save_ships(fleet.values())
    edit.save_documents((traffic.routes | {route.id: route for route, _ in traffic.halts}).values())
    edit.remove_documents(traffic.arrived)
    edit.save_settings(replace(snapshot.settings, week=clock.calendar.now))
    edit.label = f"advancing to {week_text(clock.calendar.now)}"
    halts = tuple((route.group_id, trouble) for route, trouble in traffic.halts)
    return Report(snapshot.week, clock.calendar.now, (*clock.news, *traffic.news), halts)


def set_war(edit: Edit, declared: bool) -> None:
    snapshot = edit.snapshot
    if declared == snapshot.calendar.at_war:
        return
    if declared:
        edit.save_ships([at_war(ship, snapshot.week) for ship in snapshot.ships.values()])
    edit.save_settings(replace(snapshot.settings, war_week=snapshot.week if declared else None))
    edit.scorer.announce("War", "War is declared: each visit is due where it stands" if declared else "Peace is made")
    edit.label = "declaring war" if declared else "making peace"
