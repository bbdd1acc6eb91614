"""Visits in words, for tooltips and the line above the chart."""

from fleetdesk.campaign.mobilisation import missing_odds, return_odds
from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.rules.dockyard.absence import Absence, Status
from fleetdesk.rules.dockyard.checks import Odds
from fleetdesk.rules.dockyard.missed import missed_from
from fleetdesk.rules.figures import counted, figure, percent
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import span_text, week_text


def headline(ship: Ship, absence: Absence) -> str:
    text = f"{ship.name}: {absence.kind.label.lower()}, {span_text(absence.start, absence.end)}"
    if absence.status is Status.CANCELLED:
        return f"{text}, cancelled."
    if absence.due is None or absence.due == absence.start:
        return f"{text}."
    slip = absence.start - absence.due
    return f"{text}, {counted(abs(slip), 'week')} {'late' if slip > 0 else 'early'}."


def warnings(snapshot: Snapshot, ship: Ship, absence: Absence) -> list[str]:
    """`ship` has the absence as it is being tried."""
    texts = []
    if (missed := missed_from(absence, snapshot.calendar)) is not None:
        risk = _risk(missing_odds(snapshot, ship, absence, ship.service_end), "before a yard makes it good")
        texts.append(f"It counts as missed from {week_text(missed)}{risk}.")
    if absence.status is not Status.CANCELLED and absence.cut_short:
        risk = _risk(return_odds(snapshot, ship, absence), "on its return") if absence.end > snapshot.week else ""
        texts.append(f"Cut short: {', '.join(state.label.lower() for state in absence.cut_short)}{risk}.")
    return texts


def conversion(snapshot: Snapshot, ship: Ship, absence: Absence) -> list[str]:
    if absence.convert_to is None:
        return []
    old, new = snapshot.design_of(ship, absence.start), snapshot.design(absence.convert_to)
    gain = new.bill.points - old.bill.points
    verb = "Converts it" if absence.has_full_yard else "At full length it would convert it"
    return [f"{verb} to {new.name}, {'+' if gain >= 0 else ''}{figure(gain)} points."]


def details(snapshot: Snapshot, ship: Ship, absence: Absence) -> str:
    periods = (
        f"{period.state.label}: {counted(period.end - period.start, 'week')}, {span_text(period.start, period.end)}"
        for period in absence.periods()
    )
    due = [] if absence.due is None else [f"Due in {week_text(absence.due)}, in service year {absence.service_year}"]
    flags = [text for text, holds in (("Locked", absence.locked), ("Recalled", absence.recalled_from)) if holds]
    remarks = (*conversion(snapshot, ship, absence), *warnings(snapshot, ship, absence))
    return "\n".join((headline(ship, absence), *periods, *due, *flags, *remarks))


def _risk(odds: Odds, when: str) -> str:
    if not odds.checks:
        return ""
    return f", with {counted(len(odds.checks), 'check')} {when} and a {percent(1 - odds.no_fault)} chance of a fault"
