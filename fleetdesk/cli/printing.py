"""The `print` command."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from fleetdesk.cli.arguments import CampaignPath, GroupName, SideName, group_id, opened, side_id
from fleetdesk.cli.output import Json, print_json
from fleetdesk.rules.figures import counted
from fleetdesk.rules.limits import MOST_SERVICE_YEARS
from fleetdesk.sheets.pack.choices import USUAL_TIMELINE_YEARS, Paper, Part
from fleetdesk.sheets.requirements import require_qt


def print_pack(
    path: CampaignPath,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.pdf", help="The file to write.")],
    group: GroupName = None,
    part: Annotated[list[Part] | None, typer.Option(help="Repeat it for several; all if omitted.")] = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False)] = Paper.A4,
    limit: Annotated[int | None, typer.Option(metavar="POINTS", min=1, help="A limit for the roster's total.")] = None,
    years: Annotated[
        int, typer.Option(metavar="N", min=1, max=MOST_SERVICE_YEARS, help="Of timeline.")
    ] = USUAL_TIMELINE_YEARS,
    side: SideName = None,
    as_json: Json = False,
) -> None:
    """Write the pack for game night as a PDF."""
    require_qt()
    from PySide6.QtGui import QGuiApplication

    from fleetdesk.sheets.pack.pack import Contents, Pack

    with opened(path) as campaign:
        snapshot = campaign.snapshot
    only_side, only_group = side_id(snapshot, side), group_id(snapshot, group, side)
    ships = [
        each
        for each in snapshot.ships_of(only_side)
        if only_group in (None, each.group_id) and each.service_end > snapshot.week
    ]
    if sys.platform == "linux":  # Elsewhere no display is needed, and the offscreen platform would find no fonts.
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    _application = QGuiApplication.instance() or QGuiApplication(["fleetdesk"])
    title = (
        snapshot.groups[only_group].name if only_group else snapshot.sides[only_side].name if only_side else path.stem
    )
    pack = Pack(snapshot, Contents(title, ships, part or list(Part), paper, limit, years))
    pack.write_pdf(output)
    if as_json:
        print_json({"file": str(output), "pages": len(pack.pages), "ships": len(ships)})
    else:
        print(f"Wrote {counted(len(pack.pages), 'page')} for {counted(len(ships), 'ship')} to {output}.")
