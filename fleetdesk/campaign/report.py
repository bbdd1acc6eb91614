"""What happened while the clock advanced, in a few lines."""

from msgspec import Struct

from fleetdesk.campaign.accounts import spent_between
from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.rules.dockyard.news import News, Topic
from fleetdesk.rules.dockyard.states import ABSENT_STATES, State
from fleetdesk.rules.figures import counted, figure, first_few
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import week_text


class Report(Struct, frozen=True):
    from_week: int
    to_week: int
    news: tuple[News, ...]
    halts: tuple[tuple[int, str], ...] = ()  # The id of each group that stopped the clock, and why.

    def ships_by_topic(self, snapshot: Snapshot, side_id: int | None) -> dict[Topic, list[Ship]]:
        """Comings and goings are told by how they ended. The log has the rest."""
        news = dict.fromkeys(self.news)
        ships: dict[Topic, list[Ship]] = {topic: [] for topic in Topic}
        for topic, ship_id in news:
            ship = snapshot.ships[ship_id]
            if topic is Topic.JUMPED and News(Topic.ARRIVED, ship_id) in news:
                continue
            if topic in (Topic.BACK, Topic.AWAY) and topic is not self._net_change(ship):
                continue
            if side_id in (None, ship.side_id):
                ships[topic].append(ship)
        return {topic: own for topic, own in ships.items() if own}

    def _net_change(self, ship: Ship) -> Topic | None:
        if ship.absence_at(self.to_week) and self.to_week < ship.service_end:
            return Topic.AWAY
        was_away = ship.state_at(self.from_week) in ABSENT_STATES
        return Topic.BACK if was_away and ship.state_at(self.to_week) is State.ACTIVE else None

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
            *(
                f"{topic}: {first_few(_names(snapshot, topic, ships))}."
                for topic, ships in self.ships_by_topic(snapshot, side_id).items()
            ),
        ]


def _names(snapshot: Snapshot, topic: Topic, ships: list[Ship]) -> list[str]:
    if topic in (Topic.ARRIVED, Topic.JUMPED):
        return list(dict.fromkeys(f"{snapshot.group_name(ship) or ship.name} at {ship.location}" for ship in ships))
    return [ship.name for ship in ships]
