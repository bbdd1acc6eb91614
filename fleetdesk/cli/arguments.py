"""Arguments that several commands share. Nothing heavy is imported until a command needs it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Concatenate, ParamSpec, TypeVar

import typer

from fleetdesk.rules.errors import UserError

if TYPE_CHECKING:
    from fleetdesk.campaign.campaign import Campaign
    from fleetdesk.campaign.edit import Edit
    from fleetdesk.campaign.snapshot import Snapshot

CampaignPath = Annotated[Path, typer.Argument(metavar="CAMPAIGN", help="A .fleetdesk file.", show_default=False)]
SideName = Annotated[str | None, typer.Option("--side", metavar="NAME", help="Only this side.")]
GroupName = Annotated[str | None, typer.Option("--group", metavar="NAME", help="Only this task group.")]
Files = Annotated[list[Path], typer.Argument(help="One or more.", show_default=False)]
Apply = Annotated[bool, typer.Option("--apply", help="Do it, rather than only show it.")]
DiceList = Annotated[
    str | None,
    typer.Option(
        "--dice", metavar="5,2,4", help="Real dice, in the order wanted. An error names any that are missing."
    ),
]
P = ParamSpec("P")
T = TypeVar("T")


@contextmanager
def opened(path: Path, *, changing: bool = False) -> "Iterator[Campaign]":
    """A command that only reads leaves no backup."""
    from fleetdesk.campaign.campaign import Campaign
    from fleetdesk.campaign.restoring import folder_for, listed

    try:
        campaign = Campaign.open(path)
    except UserError as error:
        raise UserError(f"{error}{f' Its backups are in {folder_for(path)}.' if listed(path) else ''}") from error
    with closing(campaign):
        if changing:
            try:
                campaign.back_up()
            except UserError as error:
                print(f"fleetdesk: {error}", file=sys.stderr)
        yield campaign


def side_id(snapshot: "Snapshot", name: str | None) -> int | None:
    from fleetdesk.campaign.snapshot import named

    return None if name is None else named(snapshot.sides.values(), name, "side").id


def named_group(snapshot: "Snapshot", name: str, side: str | None) -> int:
    from fleetdesk.campaign.snapshot import named

    own = side_id(snapshot, side)
    groups = [each for each in snapshot.groups.values() if own in (None, each.side_id)]
    found = named(groups, name, "group")
    if sum(each.name.casefold() == found.name.casefold() for each in groups) > 1:
        raise UserError(f"Several sides have a group called “{found.name}”. Name one with --side.")
    return found.id


def group_id(snapshot: "Snapshot", name: str | None, side: str | None) -> int | None:
    return None if name is None else named_group(snapshot, name, side)


def apply_with_dice(
    campaign: "Campaign",
    faces: str | None,
    operation: "Callable[Concatenate[Edit, P], T]",
    *args: P.args,
    **kwargs: P.kwargs,
) -> T:
    """Run an operation on the faces given, which must be exactly enough, or on the program's dice if none are."""
    from fleetdesk.rules.dice import ListedDice

    dice = None if faces is None else ListedDice(faces.replace(",", " ").split())

    def using_every_die(edit: "Edit") -> T:
        result = operation(edit, *args, **kwargs)
        if dice and dice.left:
            raise UserError(f"Dice were left over: {', '.join(dice.left)}. Nothing has changed.")
        return result

    return campaign.apply_with(dice, using_every_die)
