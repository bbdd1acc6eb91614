"""The roster, with its totals against a points limit."""

from collections.abc import Sequence

from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.campaign.status import MIXED_EDITIONS, ship_status
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.figures import counted, figure
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import week_text
from fleetdesk.sheets.pack.flow import Flow


def write_roster(flow: Flow, snapshot: Snapshot, ships: Sequence[Ship], points_limit: int | None) -> None:
    bills = {ship.id: snapshot.design_of(ship).bill for ship in ships}
    active = [ship for ship in ships if ship.state_at(snapshot.week) is State.ACTIVE]
    total, active_total = (sum(bills[ship.id].points for ship in each) for each in (ships, active))
    summary = f"{counted(len(ships), 'ship')}, {total:,} points"
    if points_limit:
        summary += f": {_against(total, points_limit)} the limit of {points_limit:,}"
    flow.paragraph(f"{summary}.", 10, bold=True)
    if len(active) < len(ships):
        limit = f", {_against(active_total, points_limit)} the limit" if points_limit else ""
        flow.paragraph(f"Active this week: {counted(len(active), 'ship')}, {active_total:,} points{limit}.")
    if len({bill.cpv is None for bill in bills.values()}) > 1:
        flow.paragraph(MIXED_EDITIONS, bold=True)
    sides = len({ship.side_id for ship in ships}) > 1
    groups: dict[str, list[Ship]] = {}
    for ship in sorted(ships, key=lambda each: (each.side_id, each.group_id is None, each.group_id or 0)):
        side = f"{snapshot.sides[ship.side_id].name}: " if sides else ""
        groups.setdefault(side + (snapshot.group_name(ship) or "In no group"), []).append(ship)
    for name, own in groups.items():
        flow.heading(name)
        cpvs = [bills[ship.id].cpv for ship in own]
        cpv = "" if None in cpvs else f"{sum(filter(None, cpvs)):,}"
        mixed = "Editions are mixed" if None in cpvs and any(cpvs) else ""
        flow.table(
            {"Ship": 16, "Design": 19, "State": 27, ">Fuel": 10, ">Points": 8, ">CPV": 7, "Faults": 20},
            (_row(snapshot, ship) for ship in own),
            (counted(len(own), "ship"), "", "", "", f"{sum(bills[ship.id].points for ship in own):,}", cpv, mixed),
        )


def _against(points: int, limit: int) -> str:
    return "exactly at" if points == limit else f"{abs(points - limit):,} {'OVER' if points > limit else 'under'}"


def _row(snapshot: Snapshot, ship: Ship) -> tuple[str, ...]:
    status, bill = ship_status(snapshot, ship, snapshot.week), snapshot.design_of(ship).bill
    state = status.state.label + (f", back {week_text(status.back_in_week)}" if status.back_in_week else "")
    state += f", at {status.location}" if status.location and not status.back_in_week else ""
    fuel = f"{figure(status.fuel_fp)}/{figure(status.capacity_fp)}"
    faults = [*status.faults, *(["Its design breaks a rule"] if bill.problems else [])]
    return (
        ship.name,
        status.design,
        state,
        fuel,
        f"{bill.points:,}",
        f"{bill.cpv:,}" if bill.cpv else "",
        "; ".join(faults),
    )
