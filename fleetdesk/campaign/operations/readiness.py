"""Calling ships up, and setting a fleet's opening state by percentage."""

from collections import defaultdict
from collections.abc import Collection
from enum import StrEnum

from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.mobilisation import Order
from fleetdesk.campaign.operations.ships import describe
from fleetdesk.rules.dice import chance_number
from fleetdesk.rules.dockyard import booking, percentage
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import span_text


def call_up(edit: Edit, orders: Collection[Order]) -> list[str]:
    """Recall and cancel, as one step. Returns any faults that are rolled at once."""
    snapshot, clock = edit.snapshot, edit.clock()
    ships = {order.ship_id: snapshot.ship(order.ship_id) for order in orders}
    for ship_id, absence_id, is_recall in sorted(orders, key=lambda order: (order.ship_id, order.is_recall)):
        ship = ships[ship_id]
        if is_recall:
            ships[ship_id] = clock.recall(ship)
        else:
            absence = ship.absence(absence_id)
            edit.scorer.note(
                ship, "Recall", f"Cancelled its {absence.kind.label.lower()} of {span_text(absence.start, absence.end)}"
            )
            ships[ship_id] = clock.settle(booking.cancelled(ship, absence_id, snapshot.week), ship)
    edit.save_ships(ships.values())
    edit.label = f"calling up {describe(list(ships.values()))}"
    return [f"{entry.ship_name}: {entry.result}" for entry in edit.scorer.entries if entry.faulty]


class Method(StrEnum):
    USUAL = "usual"  # Share out the large classes, and roll for the rest.
    ROLL = "roll"
    SHARE = "share"


def set_by_percentage(
    edit: Edit, ship_ids: Collection[int], method: Method, *, stacked: bool, crucial: Collection[int] = ()
) -> None:
    """Any of the ships that has a timeline gives it up. The `crucial` ones are simply declared active."""
    snapshot = edit.snapshot
    ships = [
        ship for ship in map(snapshot.ship, sorted(ship_ids)) if ship.commissioned <= snapshot.week < ship.service_end
    ]
    classes = defaultdict(list)
    outcomes: list[tuple[Ship, State, str, str]] = []
    for ship in ships:
        if ship.id in crucial:
            outcomes.append((ship, State.ACTIVE, "declared", ""))
        else:
            classes[ship.side_id, ship.design_at(snapshot.week)].append(ship)
    for sisters in classes.values():
        if method is Method.SHARE or (method is Method.USUAL and len(sisters) >= percentage.LEAST_CLASS_SHARED):
            sisters.sort(
                key=lambda ship: chance_number(snapshot.settings.seed, ship.id, snapshot.week, percentage.RULE)
            )
            states = percentage.share_out(len(sisters), stacked=stacked)
            outcomes += [(ship, state, "shared out", "") for ship, state in zip(sisters, states, strict=True)]
        else:
            for ship in sisters:
                state, faces = percentage.roll_state(ship, edit.scorer, stacked=stacked)
                outcomes.append((ship, state, "rolled", ", ".join(map(str, faces))))
    for ship, state, how, dice in outcomes:
        edit.scorer.note(
            ship, percentage.RULE, f"{state.label}, {how}{' with the deck stacked' if stacked else ''}", dice
        )
    edit.save_ships([percentage.opening_in(ship, state, snapshot.calendar) for ship, state, _, _ in outcomes])
    edit.label = f"the percentage method for {describe(ships)}"
