"""The lists that several dialogs offer."""

from fleetdesk.campaign.snapshot import Snapshot

Choices = list[tuple[str, object]]


def design_choices(snapshot: Snapshot) -> Choices:
    ordered = sorted(snapshot.designs.values(), key=lambda stored: stored.name.casefold())
    return [
        (f"{stored.name} ({stored.bill.points:,} {'Continuum ' if stored.design.frame else ''}points)", stored.id)
        for stored in ordered
    ]


def side_choices(snapshot: Snapshot) -> Choices:
    return [(side.name, side.id) for side in snapshot.sides.values()]


def group_choices(snapshot: Snapshot, side_id: int | None) -> Choices:
    """No group comes first."""
    names = {group.name for group in snapshot.groups.values() if side_id in (None, group.side_id)}
    return [(name, name) for name in ("", *sorted(names, key=str.casefold))]
