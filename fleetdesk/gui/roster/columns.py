"""The roster's columns: what each shows, and what it sorts by."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.campaign.status import ShipStatus, running_cost, ship_status
from fleetdesk.gui.theme import STATE_COLOURS, side_colour
from fleetdesk.gui.widgets.table import Cell, Row
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.figures import counted, figure
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import LAST_WEEK, span_text, week_text

_STATE_ORDER = {state: place for place, state in enumerate(State)}
_SHORT_LABELS = {State.MAJOR_MAINTENANCE: "Major maint."}


class Column(NamedTuple):
    heading: str
    sample: str | None  # Its widest likely text. None takes the room that is left.
    sort_key: Callable[[Snapshot, Ship], Any]
    optional: bool = False


def natural(name: str) -> str:
    """A sort key that puts Hull 9 before Hull 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name.casefold())


def _back_in(snapshot: Snapshot, ship: Ship) -> int:
    return ship.next_active(snapshot.week) or LAST_WEEK


def fuel_share(snapshot: Snapshot, ship: Ship) -> float:
    return 1.0 if ship.fuel_fp is None else float(snapshot.fuel_fp(ship) / snapshot.capacity_fp(ship))


COLUMNS = (
    Column("Ship", None, lambda _, ship: natural(ship.name)),
    Column("State", "Maintenanc", lambda snapshot, ship: _STATE_ORDER[ship.state_at(snapshot.week)]),
    Column("Back in", "2183-W00", _back_in),
    Column(">Fuel", "000/000", fuel_share),
    Column(">Points", "0,000", lambda snapshot, ship: snapshot.design_of(ship).bill.points),
    Column("Design", "Torpedo Destroyer", lambda snapshot, ship: natural(snapshot.design_of(ship).name), True),
    Column("Group", "Task Force 10", lambda snapshot, ship: natural(snapshot.group_name(ship)), True),
    Column("Side", "Frontier Fleet", lambda snapshot, ship: natural(snapshot.sides[ship.side_id].name), True),
    Column("Location", "Barnard’s Star", lambda _, ship: natural(ship.location or ""), True),
    Column(">Service year", "00", lambda _, ship: -ship.commissioned, True),
    Column(">Cost a year", "000.00", lambda snapshot, ship: running_cost(snapshot, ship, snapshot.week), True),
)


def cells(snapshot: Snapshot, ship: Ship) -> Row:
    status = ship_status(snapshot, ship, snapshot.week)
    fuel = snapshot.design_of(ship).bill.fuel
    reach = f"\nEnough for {figure(status.fuel_fp / fuel.burn_fp_per_ly)} LY." if fuel.range_ly else ""
    cost = running_cost(snapshot, ship, snapshot.week)
    cost_working = f"{figure(cost * 100 / status.points)}% of its points in service year {status.service_year}"
    return (
        Cell(
            f"{status.name}  ({status.trouble})" if status.trouble else status.name,
            _summary(ship, status),
            note=" · ".join(filter(None, (status.remark.capitalize(), status.design, status.group or status.location))),
            swatch=side_colour(ship.side_id) if len(snapshot.sides) > 1 else "",
            alarm=bool(status.faults),
        ),
        Cell(_SHORT_LABELS.get(status.state, status.state.label), status.state.label, pill=STATE_COLOURS[status.state]),
        _back_in_cell(snapshot, ship, status),
        Cell(
            "/".join(
                figure(each, 1 if status.capacity_fp < 100 else 0) for each in (status.fuel_fp, status.capacity_fp)
            ),
            f"{figure(status.fuel_fp)} of {figure(status.capacity_fp)} FP.{reach}",
            gauge=float(status.fuel_fp / status.capacity_fp) if status.capacity_fp else 1.0,
        ),
        Cell(f"{status.points:,}", f"The price of a {status.design}. It costs {figure(cost, 2)} a year to run."),
        status.design,
        status.group,
        status.side,
        status.location,
        Cell(str(status.service_year) if cost and not ship.by_percentage else "", _summary(ship, status)),
        Cell(figure(cost, 2) if cost else "", cost_working),
    )


def _summary(ship: Ship, status: ShipStatus) -> str:
    return "\n".join(
        (
            f"{status.name}, {status.design}",
            ", ".join(filter(None, (status.side, status.group, status.location))),
            "Kept by the percentage method"
            if ship.by_percentage
            else f"In service {span_text(ship.commissioned, ship.service_end)}",
            *status.faults,
        )
    )


def _back_in_cell(snapshot: Snapshot, ship: Ship, status: ShipStatus) -> Cell:
    if status.back_in_week is None:
        retiring = status.state is not State.ACTIVE and snapshot.week < ship.service_end
        return (
            Cell("Never", f"It leaves service in {week_text(ship.service_end)}.", note="retires first")
            if retiring
            else Cell()
        )
    wait = status.back_in_week - snapshot.week
    to_come = (period for period in ship.periods() if period.end > snapshot.week and period.start < status.back_in_week)
    working = [f"{period.state.label} to {week_text(period.end - 1)}" for period in to_come]
    return Cell(week_text(status.back_in_week), "\n".join(working), note=counted(wait, "week"))
