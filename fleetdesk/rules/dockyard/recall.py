"""Calling a ship back early: how long it takes, and the checks that it owes on its return."""

from msgspec.structs import replace

from fleetdesk.rules.dockyard.absence import Absence, Period
from fleetdesk.rules.dockyard.calendar import Calendar
from fleetdesk.rules.dockyard.checks import Check
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.ship import Ship

RECALL_CHECKS: dict[State | None, tuple[Check, ...]] = {
    State.REFIT: (Check.REFIT, Check.MAINTENANCE, Check.TRAINING),
    State.MAJOR_MAINTENANCE: (Check.MAJOR, Check.MAINTENANCE, Check.TRAINING),
    State.MAINTENANCE: (Check.MAINTENANCE, Check.TRAINING),
    State.TRIALS: (Check.MAINTENANCE, Check.TRAINING),
    State.TRAINING: (Check.TRAINING,),
}


def delay_weeks(ship: Ship, period: Period, calendar: Calendar) -> int:
    """How long the ship takes to get out of a period that is under way. The current week counts as left."""
    rules, weeks_left = calendar.rules, period.end - calendar.now
    half = -(-weeks_left // 2)
    delays = {
        State.REFIT: rules.refit_percentage_weeks if ship.by_percentage else min(half, rules.refit_recall_most_weeks),
        State.MAJOR_MAINTENANCE: (
            rules.major_percentage_weeks if ship.by_percentage else min(half, rules.major_recall_most_weeks)
        ),
        State.MAINTENANCE: rules.minor_recall_weeks,
        State.TRIALS: rules.minor_recall_weeks,
        State.LEAVE: 1,  # The crew is back within days, and counts from the next week.
    }
    return min(delays.get(period.state, 0), weeks_left)


def recalled(ship: Ship, calendar: Calendar) -> Absence | None:
    """The ship's present absence as a recall leaves it; None if it has none."""
    absence = ship.absence_at(calendar.now)
    if absence is None or absence.recalled_from:
        return absence
    period = absence.period_at(calendar.now)
    assert period
    ended = absence.ended_at(calendar.now + delay_weeks(ship, period, calendar))
    return replace(ended, recalled_from=period.state, touched=True)


def checks_on_return(absence: Absence) -> list[Check]:
    """A check is rolled once, however many of the periods cut short call for it."""
    owed = {check for state in (absence.recalled_from, *absence.cut_short) for check in RECALL_CHECKS.get(state, ())}
    return [check for check in Check if check in owed]
