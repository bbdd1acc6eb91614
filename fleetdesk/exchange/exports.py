"""Everything that a campaign can be exported as, for the window and the command alike."""

from pathlib import Path

from fleetdesk.campaign.campaign import Campaign
from fleetdesk.exchange.designs import write_design_file
from fleetdesk.exchange.kinds import Export
from fleetdesk.exchange.log import write_log
from fleetdesk.exchange.roster import write_roster
from fleetdesk.exchange.star_map import write_map
from fleetdesk.exchange.timeline import write_timeline
from fleetdesk.rules.figures import counted


def export(campaign: Campaign, what: Export, path: Path, side_id: int | None) -> str:
    """Returns what was written, in words. With a side, nothing of any other side's goes into the file."""
    snapshot = campaign.snapshot
    ships = snapshot.ships_of(side_id)
    match what:
        case Export.DESIGNS:
            used = {design_id for ship in ships for design_id in ship.design_ids}
            designs = [stored.design for stored in snapshot.designs.values() if side_id is None or stored.id in used]
            write_design_file(path, designs)
            return counted(len(designs), "design")
        case Export.ROSTER:
            written = write_roster(path, snapshot, ships)
            gone = f" (not the {len(ships) - written:,} that have left service)" if written < len(ships) else ""
            return f"a roster of {counted(written, 'ship')}{gone}"
        case Export.TIMELINE:
            write_timeline(path, ships)
            return f"the timeline of {counted(len(ships), 'ship')}"
        case Export.MAP:
            write_map(path, snapshot.star_map)
            return f"a map of {counted(len(snapshot.star_map.systems), 'system')}"
        case Export.LOG:
            entries = [entry for entry in campaign.log() if entry.concerns(side_id)]
            write_log(path, entries)
            return counted(len(entries), "log entry", "log entries")
