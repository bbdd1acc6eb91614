"""Moving fuel between ships."""

from collections.abc import Mapping
from fractions import Fraction

from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.game import piece_in_play
from fleetdesk.campaign.operations import game_play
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
    taking_part = (party for party in parties if plan.transfers_of(party.id))
    save_fuel(edit, {party.id: plan.fuel_after_fp(party, plan.turns) for party in taking_part})
    for each in plan.transfers:
        result = f"Took {figure(each.fuel_fp)} FP from {snapshot.ship(each.tanker_id).name}"
        edit.scorer.note(snapshot.ship(each.recipient_id), "Refuelling", result)
    edit.label = f"refuelling {counted(len({each.recipient_id for each in plan.transfers}), 'ship')}"


def save_fuel(edit: Edit, fuel_fp: Mapping[int, Fraction]) -> None:
    """By ship's id. For a ship that is in a game, the change is the game's until it is finished."""
    snapshot, ships = edit.snapshot, []
    for ship_id, amount in fuel_fp.items():
        if (played := piece_in_play(snapshot, ship_id)) is None:
            ships.append(with_fuel(snapshot, snapshot.ships[ship_id], amount))
        elif amount != played.fuel_fp:
            game_play.set_fuel(edit, ship_id, amount)
    edit.save_ships(ships)
