"""Commands that bring files in and write them out."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from fleetdesk.cli.arguments import CampaignPath, SideName, opened, side_id
from fleetdesk.cli.output import Json, print_json, print_table
from fleetdesk.rules.figures import counted


def import_files(
    path: CampaignPath,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Design files.", show_default=False)],
    as_json: Json = False,
) -> None:
    """Add designs from TOML files: all of them, or on any error none."""
    from fleetdesk.campaign.operations.designs import import_designs
    from fleetdesk.exchange.designs import read_design_file

    designs = [design for file in files for design in read_design_file(file)]
    with opened(path) as campaign:
        arrivals = campaign.apply(import_designs, designs)
    if as_json:
        listed = [
            {"name": each.design.name, "name_in_file": each.given_name, "outcome": each.outcome} for each in arrivals
        ]
        print_json({"designs": listed})
    else:
        print_table(("Design", "Outcome"), ((each.given_name, each.description) for each in arrivals))


class Export(StrEnum):
    DESIGNS = "designs"
    TIMELINE = "timeline"


def export(
    path: CampaignPath,
    what: Annotated[Export, typer.Argument(help="What to write.", show_default=False)],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")],
    side: SideName = None,
    as_json: Json = False,
) -> None:
    """Write the designs as TOML, or the timeline as CSV or xlsx."""
    from fleetdesk.exchange.designs import write_design_file
    from fleetdesk.exchange.timeline import write_timeline

    with opened(path) as campaign:
        snapshot = campaign.snapshot
    ships = snapshot.ships_of(side_id(snapshot, side))
    if what is Export.DESIGNS:
        used = {dated.design_id for ship in ships for dated in ship.designs}
        designs = [stored.design for stored in snapshot.designs.values() if side is None or stored.id in used]
        write_design_file(output, designs)
        written = counted(len(designs), "design")
    else:
        write_timeline(output, ships)
        written = f"the timeline of {counted(len(ships), 'ship')}"
    if as_json:
        print_json({"file": str(output), "written": written})
    else:
        print(f"Wrote {written} to {output}.")
