"""Changes to a ship's service as a whole: drawing its life plan, and a referee's say over its state."""

from msgspec.structs import replace

from fleetdesk.rules.dockyard.absence import Absence, only
from fleetdesk.rules.dockyard.booking import first_gap, with_added
from fleetdesk.rules.dockyard.calendar import Calendar
from fleetdesk.rules.dockyard.life_plan import LifePlan
from fleetdesk.rules.dockyard.states import FATES, State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import counted
from fleetdesk.rules.limits import MOST_SERVICE_YEARS
from fleetdesk.rules.ship import DatedDesign, Ship
from fleetdesk.rules.ships.bill import PricedDesign
from fleetdesk.rules.ships.condition import CREW, systems
from fleetdesk.rules.weeks import week_text


def redrawn(ship: Ship, plan: LifePlan, now: int) -> Ship:
    """Draw afresh the visits from `now` on that nobody has touched."""
    if ship.by_percentage:
        return ship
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
    """Give the ship another age. Added absences keep their dates, and changed visits move with the life plan."""
    weeks = commissioned - ship.commissioned
    kept = [each for each in ship.absences if each.due is None and each.touched and each.start >= commissioned]
    for visit in ship.absences:
        if visit.due is not None and (visit.touched or visit.locked):
            start = first_gap([each for each in kept if each.happens], visit.start + weeks, sum(visit.lengths))
            kept.append(
                replace(visit, start=start, due=visit.due + weeks, missed=visit.missed and visit.missed + weeks)
            )
            kept.sort(key=lambda absence: absence.start)
    # A conversion's date would no longer fall in its refit, so the ship is taken always to have had its latest design.
    designs = (DatedDesign(commissioned, ship.designs[-1].design_id),)
    return _filled(
        replace(ship, commissioned=commissioned, designs=designs, by_percentage=False), kept, plan, commissioned
    )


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
    if state is State.ORDERED:
        raise UserError("A ship is on order until the week of its commissioning. Change that instead.")
    if state in FATES:
        return replace(ship, fate=state, fate_week=min(now, ship.service_end))
    ship = replace(ship, fate=None, fate_week=None)
    if current := ship.absence_at(now):
        lengths = current.ended_at(now).lengths
        waived = replace(current, lengths=lengths, planned=lengths, recalled_from=None, convert_to=None, touched=True)
        ship = ship.with_changed(waived)
    if state is State.ACTIVE:
        return ship
    lengths = only(state, min(weeks, ship.free_until(now) - now))
    return with_added(ship, Absence(state, now, lengths, lengths, touched=True), calendar)


def at_war(ship: Ship, now: int) -> Ship:
    """Each visit still to come is due where it stands."""
    standing = [each for each in ship.booked() if each.start >= now and each.due is not None and each.missed is None]
    moved = [replace(each, due=each.start) for each in standing if each.due != each.start]
    return ship.with_changed(*moved) if moved else ship


def fitted_to(ship: Ship, priced: PricedDesign) -> Ship:
    """Drop the faults and damage that this design has no place for."""
    if ship.faults:
        present = {system.id for system in (CREW, *systems(priced))}
        ship = replace(ship, faults=tuple(fault for fault in ship.faults if fault.system in present))
    return replace(
        ship,
        hull_damage=min(ship.hull_damage, priced.bill.hull_boxes - 1),
        armour_damage=min(ship.armour_damage, priced.bill.armour_boxes),
    )
