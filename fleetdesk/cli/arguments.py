"""Arguments that several commands share. Nothing heavy is imported until a command needs it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from fleetdesk.campaign.campaign import Campaign
    from fleetdesk.campaign.snapshot import Snapshot

CampaignPath = Annotated[Path, typer.Argument(metavar="CAMPAIGN", help="A .fleetdesk file.", show_default=False)]
SideName = Annotated[str | None, typer.Option("--side", metavar="NAME", help="Only this side.")]


@contextmanager
def opened(path: Path) -> "Iterator[Campaign]":
    from fleetdesk.campaign.campaign import Campaign

    with closing(Campaign.open(path)) as campaign:
        yield campaign


def side_id(snapshot: "Snapshot", name: str | None) -> int | None:
    from fleetdesk.campaign.snapshot import named

    return None if name is None else named(snapshot.sides.values(), name, "side").id
