"""Changes to a ship's service as a whole: drawing its life plan, and a referee's say over its state."""

from msgspec.structs import replace

from fleetdesk.rules.dockyard.absence import Absence, only, with_length
from fleetdesk.rules.dockyard.booking import Calendar, first_gap, with_extra
from fleetdesk.rules.dockyard.life_plan import LifePlan
from fleetdesk.rules.dockyard.states import FATES, State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import counted
from fleetdesk.rules.limits import MOST_SERVICE_YEARS
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import week_text


def redrawn(ship: Ship, plan: LifePlan, now: int) -> Ship:
    """Draw afresh the visits from `now` on that nobody has touched."""
    kept = [each for each in ship.absences if each.start < now or each.touched or each.locked]
    return _filled(ship, kept, plan, now)


def with_service_years(ship: Ship, years: int, plan: LifePlan, now: int) -> Ship:
    """Run a ship on, or retire it sooner."""
    if years == ship.service_years:
        return ship
    if not 1 <= years <= MOST_SERVICE_YEARS:
        raise UserError(f"A ship can serve from 1 to {MOST_SERVICE_YEARS} years.")
    if years < min(ship.service_years, ship.service_year(now - 1)):
        raise UserError(f"{ship.name} has already served more than {counted(years, 'year')}.")
    return redrawn(replace(ship, service_years=years), plan, now)


def recommissioned(ship: Ship, commissioned: int, plan: LifePlan) -> Ship:
    """Give the ship another age, and so a whole new life plan around the absences that were added to it."""
    ship = replace(ship, commissioned=commissioned)
    added = [each for each in ship.absences if each.due is None and each.start >= commissioned]
    return _filled(ship, added, plan, commissioned)


def _filled(ship: Ship, kept: list[Absence], plan: LifePlan, from_week: int) -> Ship:
    served = {absence.service_year for absence in kept}
    old_ids = {(each.service_year, each.kind): each.id for each in ship.absences}
    booked = [absence for absence in kept if absence.happens]
    free_from = from_week
    for visit in plan.visits(ship.commissioned, ship.service_years):
        if visit.start < from_week or visit.service_year in served:
            continue
        start = first_gap(booked, max(visit.start, free_from), sum(visit.lengths))
        if start + sum(visit.lengths) <= ship.retires:
            kept.append(replace(visit, start=start, id=old_ids.get((visit.service_year, visit.kind))))
            free_from = kept[-1].end
    return ship.with_absences(kept)


def put_in_state(ship: Ship, state: State, weeks: int, calendar: Calendar) -> Ship:
    """A referee's ruling: the ship is in `state` from this week, with no delay and no checks.

    An absence lasts `weeks`, or until the ship's next visit if that is sooner.
    """
    now = calendar.now
    if now < ship.commissioned:
        raise UserError(f"{ship.name} is not commissioned until {week_text(ship.commissioned)}.")
    if now >= ship.retires:
        raise UserError(f"{ship.name} has served its {ship.service_years} years. Lengthen its service first.")
    if state in FATES:
        return replace(ship, fate=state, fate_week=min(now, ship.service_end))
    ship = replace(ship, fate=None, fate_week=None)
    if current := ship.absence_at(now):
        lengths = ended_at(current, now).lengths
        ship = ship.with_changed(replace(current, lengths=lengths, planned=lengths, touched=True))
    if state is State.ACTIVE:
        return ship
    next_start = next((absence.start for absence in ship.booked() if absence.start >= now), ship.retires)
    return with_extra(ship, state, now, only(state, min(weeks, next_start - now)), calendar)


def ended_at(absence: Absence, week: int) -> Absence:
    """The absence without whatever part of it falls in or after `week`."""
    lengths = absence.lengths
    for period in absence.periods():
        lengths = with_length(lengths, period.place, max(min(period.end, week) - period.start, 0))
    return replace(absence, lengths=lengths)
