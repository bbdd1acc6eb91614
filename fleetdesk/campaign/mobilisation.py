"""What could be done to have each ship fit in a given week, and at what risk."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.rules.dockyard import booking, missed, recall, repair
from fleetdesk.rules.dockyard.absence import Absence
from fleetdesk.rules.dockyard.checks import Odds, odds
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.figures import counted, percent
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import span_text, week_text


class Order(NamedTuple):
    """To recall a ship from the absence that it is on, or to cancel one that is still to come."""

    ship_id: int
    absence_id: int
    is_recall: bool


class Option(NamedTuple):
    order: Order
    absence: Absence
    back_in: int  # If the order is given.
    helps: bool  # It stands between the ship and the week in question.
    bar: str = ""  # Why the order cannot be given.


def options(snapshot: Snapshot, ship: Ship, week: int) -> Iterator[Option]:
    now, recall_helps = snapshot.week, False
    for absence in ship.booked():
        assert absence.id is not None
        covers = absence.start <= week < absence.end and week < ship.service_end
        if absence.start <= now < min(absence.end, ship.service_end):
            back_in = (recall.recalled(ship, snapshot.calendar) or absence).end
            recall_helps = covers and back_in <= week
            bar = "already recalled" if absence.recalled_from else ""
            if back_in >= ship.service_end:
                bar, recall_helps = "it leaves service first", False
            yield Option(Order(ship.id, absence.id, True), absence, back_in, recall_helps, bar)
        # A visit that starts this week can still be cancelled, which is worth offering if a recall is too slow.
        if (now < absence.start <= week) or (
            absence.start == now and covers and not recall_helps and not absence.recalled_from
        ):
            bar = "locked" if absence.locked else ""
            yield Option(Order(ship.id, absence.id, False), absence, absence.start, covers and not bar, bar)


def as_ordered(snapshot: Snapshot, ship: Ship, orders: Collection[Order]) -> Ship:
    """The ship's plans after these orders, before any dice."""
    for order in orders:
        if not order.is_recall:
            ship = booking.cancelled(ship, order.absence_id, snapshot.week)
    if any(order.is_recall for order in orders) and (absence := recall.recalled(ship, snapshot.calendar)):
        ship = ship.with_changed(absence)
    return ship


def order_odds(snapshot: Snapshot, order: Order, week: int) -> Odds:
    """For a cancellation, the checks are those up to `week`."""
    ship = as_ordered(snapshot, snapshot.ship(order.ship_id), [order])
    absence = next((each for each in ship.absences if each.id == order.absence_id), None)
    if absence is None:  # An added absence simply goes.
        return odds((), snapshot.design_of(ship), ship.faults, snapshot.rules)
    return return_odds(snapshot, ship, absence) if order.is_recall else missing_odds(snapshot, ship, absence, week)


def return_odds(snapshot: Snapshot, ship: Ship, absence: Absence) -> Odds:
    """The checks that the ship will roll when this absence ends."""
    if absence.has_full_yard and absence.yard_end > snapshot.week:
        ship = repair.mended(ship)
    return odds(recall.checks_on_return(absence), snapshot.design_of(ship, absence.end), ship.faults, snapshot.rules)


def missing_odds(snapshot: Snapshot, ship: Ship, absence: Absence, last_week: int) -> Odds:
    checks = missed.checks_ahead(ship, absence, snapshot.calendar, last_week)
    return odds(checks, snapshot.design_of(ship, absence.due), ship.faults, snapshot.rules)


def readiness_report(snapshot: Snapshot, side_id: int, week: int) -> str:
    """Plain text for one side's player. It says nothing of any other side."""
    ships = [
        ship for ship in snapshot.ships_of(side_id) if ship.commissioned <= week and snapshot.week < ship.service_end
    ]
    fit = [ship for ship in ships if ship.state_at(week) is State.ACTIVE]
    away = [ship for ship in ships if ship.state_at(week) is not State.ACTIVE]
    lines = [
        f"{snapshot.sides[side_id].name}: readiness for {week_text(week)}, as of {week_text(snapshot.week)}",
        "",
        f"Active: {_tally(snapshot, fit, week)}",
        *(_line(snapshot, ship, week, ()) for ship in fit),
        "",
        f"Not active: {_tally(snapshot, away, week)}",
        *(_line(snapshot, ship, week, _prospects(snapshot, ship, week)) for ship in away),
    ]
    return "\n".join(lines) + "\n"


def _tally(snapshot: Snapshot, ships: Collection[Ship], week: int) -> str:
    return (
        f"{counted(len(ships), 'ship')}, {sum(snapshot.design_of(ship, week).bill.points for ship in ships):,} points"
    )


def _line(snapshot: Snapshot, ship: Ship, week: int, prospects: Iterable[str]) -> str:
    stored = snapshot.design_of(ship, week)
    remarks = [*prospects, *ship.fault_texts(snapshot.design_of(ship))]
    return f"- {ship.name}, {stored.name}, {stored.bill.points:,} points" + "".join(f". {each}" for each in remarks)


def _prospects(snapshot: Snapshot, ship: Ship, week: int) -> Iterator[str]:
    back = ship.next_active(week)
    yield ship.state_at(week).label + (f", back in {week_text(back)}" if back else "")
    for option in options(snapshot, ship, week):
        if option.absence.end > week and not option.bar:
            chance = f"with a {percent(order_odds(snapshot, option.order, week).no_fault)} chance of no fault"
            if option.order.is_recall:
                yield f"A recall would have it back in {week_text(option.back_in)}, {chance}"
            else:
                yield f"Cancelling {span_text(option.absence.start, option.absence.end)} would keep it, {chance}"
