"""Where a ship's visits may go, and how long their periods may be."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from fleetdesk.rules.dockyard.absence import Absence, Lengths, Period, Status, main_place, only, with_length
from fleetdesk.rules.dockyard.calendar import Calendar
from fleetdesk.rules.dockyard.recall import delay_weeks
from fleetdesk.rules.dockyard.states import YARD_STATES, State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import counted
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import span_text, week_text


class Stop(NamedTuple):
    """How many weeks something may change by in one direction, and what stops it there."""

    weeks: int
    reason: str


class Leeway(NamedTuple):
    earliest: Stop
    latest: Stop

    @classmethod
    def within(cls, earliest: Iterable[Stop], latest: Iterable[Stop]) -> "Leeway":
        early, late = max(earliest, key=lambda stop: stop.weeks), min(latest, key=lambda stop: stop.weeks)
        # Staying put is always allowed, even where a changed house rule has left a visit out of bounds.
        return cls(Stop(min(early.weeks, 0), early.reason), Stop(max(late.weeks, 0), late.reason))

    def clamp(self, weeks: int) -> Stop:
        """The nearest allowed change, with a reason if that is not `weeks`."""
        if weeks < self.earliest.weeks:
            return self.earliest
        return self.latest if weeks > self.latest.weeks else Stop(weeks, "")


_PAST = "The past cannot change."


def check_changeable(ship: Ship, absence: Absence, now: int) -> None:
    if absence.locked:
        raise UserError(f"{ship.name}’s visit is locked.")
    if absence.recalled_from:
        raise UserError(f"{ship.name} has been recalled from this visit.")
    if absence.status is Status.CANCELLED:
        raise UserError(f"{ship.name}’s visit is cancelled. Book it again first.")
    if min(absence.end, ship.service_end) <= now:
        raise UserError(f"{ship.name}’s visit is over. {_PAST}")


def is_movable(absence: Absence, now: int) -> bool:
    return absence.start >= now and absence.happens and not absence.locked and not absence.recalled_from


def check_movable(ship: Ship, absence: Absence, now: int) -> None:
    check_changeable(ship, absence, now)
    if absence.start < now:
        raise UserError(f"{ship.name}’s visit has begun. {_PAST}")


def shift_leeway(ship: Ship, moving: Collection[int], calendar: Calendar) -> Leeway:
    """How far the absences with these ids can move together."""
    others = [absence for absence in ship.booked() if absence.id not in moving]
    earliest: list[Stop] = []
    latest: list[Stop] = []
    for absence in map(ship.absence, moving):
        check_movable(ship, absence, calendar.now)
        earliest += _stops_before(ship, absence, others, calendar)
        latest += _stops_after(ship, absence, others)
    return Leeway.within(earliest, latest)


def shifted(ship: Ship, moving: Collection[int], weeks: int) -> Ship:
    absences = map(ship.absence, moving)
    return ship.with_changed(*(replace(each, start=each.start + weeks, touched=True) for each in absences))


def start_leeway(ship: Ship, absence: Absence, calendar: Calendar) -> Leeway:
    """How far an absence's first edge can move while the others stay."""
    check_movable(ship, absence, calendar.now)
    first = next(absence.periods())
    return Leeway.within(
        _stops_before(ship, absence, _others(ship, absence), calendar),
        [Stop(first.end - first.start - 1, f"{first.state.label} takes at least a week.")],
    )


def with_start_moved(absence: Absence, weeks: int) -> Absence:
    place = next(absence.periods()).place
    lengths = with_length(absence.lengths, place, absence.lengths[place] - weeks)
    return replace(absence, start=absence.start + weeks, lengths=lengths)


def end_leeway(ship: Ship, absence: Absence, place: int, calendar: Calendar) -> Leeway:
    """How far the end of one period can move, taking the later periods with it."""
    check_changeable(ship, absence, calendar.now)
    period = _period(absence, place)
    if _is_over(period, calendar.now):
        raise UserError(f"That {period.state.label.lower()} is over. {_PAST}")
    least, reason = _shortest(ship, absence, place, calendar)
    return Leeway.within(
        [Stop(least - absence.lengths[place], reason)], _stops_after(ship, absence, _others(ship, absence))
    )


def with_end_moved(absence: Absence, place: int, weeks: int) -> Absence:
    return replace(absence, lengths=with_length(absence.lengths, place, absence.lengths[place] + weeks))


def reshaped(ship: Ship, absence_id: int, start: int, lengths: Lengths, calendar: Calendar) -> Ship:
    """The ship with one absence given a new start and lengths, if the rules allow them."""
    old = ship.absence(absence_id)
    if (start, lengths) == (old.start, old.lengths):
        return ship
    (check_changeable if start == old.start else check_movable)(ship, old, calendar.now)
    for place, (before, after) in enumerate(zip(old.lengths, lengths, strict=True)):
        if before != after and old.start < calendar.now and _is_over(_period(old, place), calendar.now):
            raise UserError(f"That {old.states[place].label.lower()} is over. {_PAST}")
        least, reason = _shortest(ship, old, place, calendar)
        if after < min(before, least):
            raise UserError(reason)
    new = replace(old, start=start, lengths=lengths, touched=True)
    _check_room(ship, new, calendar, starts_anew=start != old.start)
    return ship.with_changed(new)


def with_extra(ship: Ship, kind: State, start: int, lengths: Lengths, calendar: Calendar) -> Ship:
    """The ship with an absence that its life plan does not call for."""
    if lengths[main_place(kind)] < 1 or min(lengths) < 0:
        raise UserError(f"{kind.label} takes at least a week.")
    planned = calendar.rules.life_plan.usual_lengths(kind) if kind in YARD_STATES else lengths
    return with_added(ship, Absence(kind, start, lengths, planned, touched=True), calendar)


def with_added(ship: Ship, extra: Absence, calendar: Calendar) -> Ship:
    _check_room(ship, extra, calendar, starts_anew=True)
    return ship.with_absences((*ship.absences, extra))


def sent_off(ship: Ship, kind: State, weeks: int, calendar: Calendar, repair_first: tuple[str, ...] = ()) -> Ship:
    """Book a repair or training for as soon as the ship is free. A repair gives way to the next visit."""
    start = first_gap(ship.booked(), max(calendar.now, ship.commissioned), 1 if kind is State.REPAIR else weeks)
    if start >= ship.service_end:
        raise UserError(f"{ship.name} leaves service before it is free for {kind.label.lower()}.")
    lengths = only(kind, min(weeks, ship.free_until(start) - start))
    return with_added(ship, Absence(kind, start, lengths, lengths, touched=True, repair_first=repair_first), calendar)


def sent_for_repair(ship: Ship, weeks: int, first: tuple[str, ...], calendar: Calendar) -> Ship:
    """A ship that is already under repair stays for `weeks` from now instead."""
    current = ship.absence_at(calendar.now)
    if current is None or current.kind is not State.REPAIR:
        return sent_off(ship, State.REPAIR, weeks, calendar, first)
    lengths = only(State.REPAIR, min(calendar.now + weeks, ship.free_until(current.end)) - current.start)
    return ship.with_changed(replace(current, lengths=lengths, planned=lengths, repair_first=first))


def cancelled(ship: Ship, absence_id: int, now: int) -> Ship:
    """A life-plan visit stays on record as owed. An added one simply goes."""
    absence = ship.absence(absence_id)
    check_movable(ship, absence, now)
    if absence.due is None:
        return ship.with_absences(other for other in ship.absences if other.id != absence_id)
    return ship.with_changed(replace(absence, status=Status.CANCELLED, touched=True))


def rebooked(ship: Ship, absence_id: int, now: int) -> Ship:
    """Put a cancelled visit back where it was, or in the first gap after that."""
    absence = ship.absence(absence_id)
    if absence.status is not Status.CANCELLED:
        return ship
    start = first_gap(ship.booked(), max(absence.start, now), sum(absence.lengths))
    booked = replace(absence, start=start, status=Status.BOOKED)
    if booked.end > ship.service_end:
        raise UserError(f"{ship.name} has no gap left for that visit. Move or cancel another first.")
    return ship.with_changed(booked)


def first_gap(booked: Iterable[Absence], week: int, weeks: int) -> int:
    """The first start from `week` on that keeps `weeks` clear of the absences, which are in order."""
    for other in booked:
        if other.start < week + weeks and week < other.end:
            week = other.end
    return week


def _period(absence: Absence, place: int) -> Period:
    start = absence.start + sum(absence.lengths[:place])
    return Period(absence.states[place], start, start + absence.lengths[place], place)


def _is_over(period: Period, now: int) -> bool:
    return period.start < now and period.end <= now


def _shortest(ship: Ship, absence: Absence, place: int, calendar: Calendar) -> Stop:
    period = _period(absence, place)
    if absence.start < calendar.now and period.start <= calendar.now < period.end:
        delay = delay_weeks(ship, period, calendar)
        end = calendar.now + delay
        reason = f"Even a recall could not end this {period.state.label.lower()} before {week_text(end)}."
        return Stop(end - period.start, reason if delay else _PAST)
    if place == main_place(absence.kind):
        return Stop(1, f"{period.state.label} takes at least a week.")
    return Stop(0, f"There is no {period.state.label.lower()} left to cut.")


def _others(ship: Ship, absence: Absence) -> list[Absence]:
    return [other for other in ship.booked() if other.id != absence.id]


def _in_the_way(ship: Ship, other: Absence) -> str:
    return f"{ship.name}’s {other.kind.label.lower()} of {span_text(other.start, other.end)} is in the way."


def _stops_before(ship: Ship, absence: Absence, others: list[Absence], calendar: Calendar) -> Iterator[Stop]:
    yield Stop(calendar.now - absence.start, _PAST)
    yield Stop(ship.commissioned - absence.start, f"{ship.name} is not in commission before then.")
    if absence.due is not None:
        slip = calendar.rules.slip_weeks
        reason = f"A visit can start at most {counted(slip, 'week')} before it is due."
        yield Stop(absence.due - slip - absence.start, reason)
    if before := next((other for other in reversed(others) if other.start < absence.start), None):
        yield Stop(before.end - absence.start, _in_the_way(ship, before))


def _stops_after(ship: Ship, absence: Absence, others: list[Absence]) -> Iterator[Stop]:
    yield Stop(ship.service_end - absence.end, f"{ship.name} leaves service in {week_text(ship.service_end)}.")
    if after := next((other for other in others if other.start >= absence.start), None):
        yield Stop(after.start - absence.end, _in_the_way(ship, after))


def _check_room(ship: Ship, absence: Absence, calendar: Calendar, *, starts_anew: bool) -> None:
    others = _others(ship, absence)
    broken = [stop for stop in _stops_after(ship, absence, others) if stop.weeks < 0]
    if starts_anew:
        broken += [stop for stop in _stops_before(ship, absence, others, calendar) if stop.weeks > 0]
    if broken:
        raise UserError(broken[0].reason)
