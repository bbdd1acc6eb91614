"""Visits in words, for tooltips and the line under the chart."""

from fleetdesk.rules.dockyard.absence import Absence, Status
from fleetdesk.rules.dockyard.booking import Calendar, cut_short, missed_from
from fleetdesk.rules.figures import counted
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import week_text


def span(start: int, end: int) -> str:
    return week_text(start) if end - start == 1 else f"{week_text(start)} to {week_text(end - 1)}"


def headline(ship: Ship, absence: Absence) -> str:
    text = f"{ship.name}: {absence.kind.label.lower()}, {span(absence.start, absence.end)}"
    if absence.status is Status.CANCELLED:
        return f"{text}, cancelled."
    if absence.due is None or absence.due == absence.start:
        return f"{text}."
    slip = absence.start - absence.due
    return f"{text}, {counted(abs(slip), 'week')} {'late' if slip > 0 else 'early'}."


def warnings(absence: Absence, calendar: Calendar) -> list[str]:
    texts = []
    if (missed := missed_from(absence, calendar)) is not None:
        texts.append(f"It counts as missed from {week_text(missed)}.")
    if absence.status is not Status.CANCELLED and (short := cut_short(absence)):
        texts.append(f"Cut short: {', '.join(state.label.lower() for state in short)}.")
    return texts


def details(ship: Ship, absence: Absence, calendar: Calendar) -> str:
    periods = (
        f"{period.state.label}: {counted(period.end - period.start, 'week')}, {span(period.start, period.end)}"
        for period in absence.periods()
    )
    due = [] if absence.due is None else [f"Due in {week_text(absence.due)}, in service year {absence.service_year}"]
    locked = ["Locked"] if absence.locked else []
    return "\n".join((headline(ship, absence), *periods, *due, *locked, *warnings(absence, calendar)))
