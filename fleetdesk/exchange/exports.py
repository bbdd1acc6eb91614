"""Everything that a campaign can be exported as, for the window and the command alike."""

from pathlib import Path

from fleetdesk.campaign.campaign import Campaign
from fleetdesk.exchange.builder.files import Outgoing, write_builder
from fleetdesk.exchange.designs import write_design_file
from fleetdesk.exchange.kinds import Export
from fleetdesk.exchange.log import write_log
from fleetdesk.exchange.roster import write_roster
from fleetdesk.exchange.star_map import write_map
from fleetdesk.exchange.timeline import write_timeline
from fleetdesk.rules.figures import counted


def export(campaign: Campaign, what: Export, path: Path, side_id: int | None, group_id: int | None = None) -> str:
    """Returns what was written, in words, then a line for each remark. With a side, nothing of any other's goes in."""
    snapshot = campaign.snapshot
    ships = [ship for ship in snapshot.ships_of(side_id) if group_id in (None, ship.group_id)]
    is_whole = side_id is None and group_id is None
    match what:
        case Export.DESIGNS:
            used = {design_id for ship in ships for design_id in ship.design_ids}
            designs = [stored.design for stored in snapshot.designs.values() if is_whole or stored.id in used]
            write_design_file(path, designs)
            return counted(len(designs), "design")
        case Export.BUILDER:
            serving = [ship for ship in ships if ship.service_end > snapshot.week]
            outgoing = [Outgoing(snapshot.design_of(ship).design, ship.name, ship.source) for ship in serving]
            outdated = {each.earlier_mark_id for each in snapshot.designs.values()}
            unbuilt = (
                each
                for each in snapshot.designs.values()
                if not each.stock and not snapshot.hulls_by_design.get(each.id)
            )
            outgoing += [Outgoing(each.design, each.name) for each in unbuilt if is_whole and each.id not in outdated]
            groups = {snapshot.group_name(ship) for ship in serving if snapshot.design_of(ship).design.frame}
            fleet = (groups.pop() if len(groups) == 1 else "") or campaign.path.stem
            remarks = write_builder(path, outgoing, fleet, snapshot.rules)
            return "\n".join([counted(sum(bool(each.design.frame) for each in outgoing), "ship"), *remarks])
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
