"""What happened while the clock advanced, in a few lines."""

from msgspec import Struct

from fleetdesk.campaign.accounts import spent_between
from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.rules.dockyard.news import News, Topic
from fleetdesk.rules.figures import counted, figure, first_few
from fleetdesk.rules.weeks import week_text


class Report(Struct, frozen=True):
    from_week: int
    to_week: int
    news: tuple[News, ...]
    halts: tuple[tuple[int, str], ...] = ()  # The id of each group that stopped the clock, and why.

    def names_by_topic(self, snapshot: Snapshot, side_id: int | None) -> dict[Topic, list[str]]:
        names: dict[Topic, list[str]] = {topic: [] for topic in Topic}
        for topic, ship_id in dict.fromkeys(self.news):
            if side_id in (None, snapshot.ships[ship_id].side_id):
                names[topic].append(snapshot.ships[ship_id].name)
        return {topic: own for topic, own in names.items() if own}

    def halt_texts(self, snapshot: Snapshot, side_id: int | None) -> list[str]:
        groups = ((snapshot.groups[group_id], trouble) for group_id, trouble in self.halts)
        return [
            f"{group.name} has halted, and so has the clock. {trouble}"
            if side_id in (None, group.side_id)
            else "Another side’s group has halted, and so has the clock."
            for group, trouble in groups
        ]

    def lines(self, snapshot: Snapshot, side_id: int | None) -> list[str]:
        cost = spent_between(snapshot, snapshot.ships_of(side_id), self.from_week, self.to_week)
        return [
            f"Advanced {counted(self.to_week - self.from_week, 'week')} to {week_text(self.to_week)},"
            f" at a running cost of {figure(cost)} points.",
            *(f"{topic}: {first_few(names)}." for topic, names in self.names_by_topic(snapshot, side_id).items()),
        ]
