"""Commands that bring files in and write them out."""

from pathlib import Path
from typing import Annotated

import typer

from fleetdesk.cli.arguments import CampaignPath, Files, GroupName, SideName, group_id, opened, side_id
from fleetdesk.cli.output import Json, print_json, print_table
from fleetdesk.exchange.kinds import Export


def import_files(
    path: CampaignPath,
    files: Files,
    side: Annotated[
        str | None, typer.Option("--side", metavar="NAME", help="The side of ships that name none.")
    ] = None,
    roll_ages: Annotated[bool, typer.Option("--roll-ages", help="Roll an age for each ship that has none.")] = False,
    as_json: Json = False,
) -> None:
    """Add designs, rosters and maps: all, or on any error none."""
    from fleetdesk.campaign.operations.imports import import_all
    from fleetdesk.exchange.incoming import read_incoming

    with opened(path, changing=True) as campaign:
        incoming = read_incoming(files, campaign.snapshot.rules)
        imported = campaign.apply(import_all, incoming, side_id(campaign.snapshot, side), roll_ages=roll_ages)
    if as_json:
        designs = [
            {"name": each.design.name, "name_in_file": each.given_name, "outcome": each.outcome}
            for each in imported.arrivals
        ]
        ships = [campaign.snapshot.ships[ship_id].name for ship_id in imported.ship_ids]
        systems = [{"name": system.name, "outcome": outcome} for system, outcome in imported.systems]
        print_json({"designs": designs, "ships": ships, "systems": systems, "notes": imported.notes})
        return
    if imported.arrivals:
        print_table(("Design", "Outcome"), ((each.given_name, each.description) for each in imported.arrivals))
    print(f"Imported {imported.additions or 'nothing new'}.", *imported.notes, sep="\n")


def export(
    path: CampaignPath,
    what: Annotated[Export, typer.Argument(help="What to write.", show_default=False)],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")],
    side: SideName = None,
    group: GroupName = None,
    as_json: Json = False,
) -> None:
    """Write designs as TOML, ships for the web builder, or a table as CSV or xlsx."""
    from fleetdesk.exchange import exports

    with opened(path) as campaign:
        scope = side_id(campaign.snapshot, side), group_id(campaign.snapshot, group, side)
        written, *remarks = exports.export(campaign, what, output, *scope).split("\n")
    if as_json:
        print_json({"file": str(output), "written": written, "notes": remarks})
    else:
        print(f"Wrote {written} to {output}.", *remarks, sep="\n")
