"""Visits that are put off too long, and the checks that follow."""

from collections.abc import Iterator

from msgspec.structs import replace

from fleetdesk.rules.dockyard.absence import Absence, Status
from fleetdesk.rules.dockyard.calendar import Calendar
from fleetdesk.rules.dockyard.checks import Check
from fleetdesk.rules.dockyard.states import YARD_STATES, State
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ship import Ship


def missed_from(absence: Absence, calendar: Calendar) -> int | None:
    """The week from which a visit counts, or will count, as missed. None if it is in time or has been made good."""
    if absence.due is None or absence.made_good:
        return None
    if absence.missed is not None:
        return absence.missed
    if absence.status is Status.CANCELLED:
        return absence.due
    last_free_week = absence.due + calendar.free_delay_weeks
    # One that has begun was in time under the rules of its day.
    return last_free_week if absence.start > last_free_week and absence.start >= calendar.now else None


def checks_at_once(kind: State, rules: HouseRules) -> list[Check]:
    if kind is State.REFIT:
        return [Check.MAJOR]
    return [Check.MAINTENANCE] * (rules.missed_major_checks if kind is State.MAJOR_MAINTENANCE else 1)


def next_check_week(kind: State, missed: int, after: int, rules: HouseRules) -> int:
    """The first week after `after` in which a missed visit brings another maintenance check."""
    interval = 1 if kind is State.REFIT else rules.month_weeks
    return after + interval - (after - missed) % interval


def is_on_visit(ship: Ship, week: int) -> bool:
    absence = ship.absence_at(week)
    return absence is not None and absence.kind in YARD_STATES


def checks_ahead(ship: Ship, absence: Absence, calendar: Calendar, last_week: int) -> Iterator[Check]:
    """What missing this visit brings up to `last_week`, or until a yard makes it good."""
    if (missed := missed_from(absence, calendar)) is None:
        return
    week = max(missed, calendar.now)
    cures = (each.yard_end - 1 for each in ship.booked() if each.yard_end > week and _cures(each, absence))
    last_week = min(last_week, ship.service_end - 1, *cures)
    if absence.missed is None and week <= last_week and not is_on_visit(ship, week):
        yield from checks_at_once(absence.kind, calendar.rules)
    while (week := next_check_week(absence.kind, missed, week, calendar.rules)) <= last_week:
        if not is_on_visit(ship, week):
            yield Check.MAINTENANCE


def made_good(ship: Ship, visit: Absence) -> Ship:
    """Clear what a finished yard period clears."""
    owed = [each for each in ship.absences if each.missed is not None and not each.made_good and _cures(visit, each)]
    return ship.with_changed(*(replace(each, made_good=True) for each in owed)) if owed else ship


def _cures(visit: Absence, missed: Absence) -> bool:
    return visit.has_full_yard and YARD_STATES.index(visit.kind) >= YARD_STATES.index(missed.kind)
