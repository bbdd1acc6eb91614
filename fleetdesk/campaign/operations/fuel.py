"""Moving fuel between ships."""

from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.operations.ships import with_fuel
from fleetdesk.campaign.refuelling import Choice, replenishment
from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.rules.alongside import Recipient, Replay, Tanker
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import counted, figure


def check_plan_holds(snapshot: Snapshot, choice: Choice, plan: Replay) -> None:
    if replenishment(snapshot, choice) != plan.request:
        raise UserError("The ships have changed since this plan was made. Plan again.")


def apply_transfers(edit: Edit, choice: Choice, plan: Replay) -> None:
    snapshot = edit.snapshot
    check_plan_holds(snapshot, choice, plan)
    parties: list[Tanker | Recipient] = [*plan.request.tankers, *plan.request.recipients]
    edit.save_ships(
        with_fuel(snapshot, snapshot.ship(party.id), plan.fuel_after_fp(party, plan.turns))
        for party in parties
        if plan.transfers_of(party.id)
    )
    for each in plan.transfers:
        result = f"Took {figure(each.fuel_fp)} FP from {snapshot.ship(each.tanker_id).name}"
        edit.scorer.note(snapshot.ship(each.recipient_id), "Refuelling", result)
    edit.label = f"refuelling {counted(len({each.recipient_id for each in plan.transfers}), 'ship')}"
