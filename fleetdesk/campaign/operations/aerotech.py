"""Keeping small-craft designs, and the refuelling that is being tracked."""

from collections.abc import Callable

from msgspec.structs import replace

from fleetdesk.campaign.edit import Edit
from fleetdesk.rules.aerotech.craft import Craft
from fleetdesk.rules.aerotech.hookup import Flier, Hookup
from fleetdesk.rules.dice import Scorer
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import figure
from fleetdesk.rules.names import Names, checked_name


def save_craft(edit: Edit, craft: Craft) -> int:
    """One whose id is 0 is new, and takes a number after its name if it must."""
    names = Names(
        each.name for each in edit.snapshot.documents.values() if isinstance(each, Craft) and each.id != craft.id
    )
    name = names.claim(craft.name, "craft") if craft.id else names.claim_like(checked_name(craft.name, "craft"))
    craft = replace(craft, id=craft.id or edit.new_id(Craft), name=name)
    edit.save_documents([craft])
    edit.label = f"the design of {name}"
    return craft.id


def remove_craft(edit: Edit, craft: Craft) -> None:
    edit.remove_documents([craft.id])
    edit.label = f"deleting {craft.name}"


def start_hookup(edit: Edit, fliers: tuple[Flier, Flier]) -> None:
    """It takes the place of the last, whose count of dice goes on."""
    old = edit.snapshot.only(Hookup)
    edit.save_documents([Hookup(old.id, fliers, rolled=old.rolled) if old else Hookup(edit.new_id(Hookup), fliers)])
    edit.label = "starting a hook-up"


def step_hookup(edit: Edit, fliers: tuple[Flier, Flier], step: Callable[[Hookup, Scorer], Hookup]) -> None:
    """Bring the two craft up to date, then take a step. The first starts a hook-up."""
    for flier in fliers:
        if flier.fuel_tons > flier.capacity_tons:
            raise UserError(
                f"{flier.name} cannot have more fuel than its tank’s {figure(flier.capacity_tons, 2)} tons."
            )
    state = replace(edit.snapshot.only(Hookup) or Hookup(edit.new_id(Hookup), fliers), fliers=fliers)
    edit.scorer.rolled.update(state.rolled)
    edit.save_documents([replace(step(state, edit.scorer), rolled=dict(edit.scorer.rolled))])
    edit.label = f"a step in turn {state.turn} of the hook-up"
