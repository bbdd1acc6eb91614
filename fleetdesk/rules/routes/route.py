"""What a player asks of a route, and a route as it is kept."""

from msgspec import Struct


class Waypoint(Struct, frozen=True):
    system_id: int
    detach: tuple[int, ...] = ()  # Ids of the ships that stay there.


class Orders(Struct, frozen=True):
    destination_id: int
    waypoints: tuple[Waypoint, ...] = ()
    avoid: tuple[int, ...] = ()  # Ids of systems, beside those that the map marks.
    safe: bool = True  # The group must be able to go on to a place where all of it can refuel.
    reserve_percent: int = 0  # Of its own tanks, which each ship must arrive with.
    left_behind: tuple[int, ...] = ()

    @property
    def target_ids(self) -> list[int]:
        return [*(waypoint.system_id for waypoint in self.waypoints), self.destination_id]


class Route(Struct, frozen=True, tag="route"):
    """As the group travels, the systems and waypoints behind it are dropped."""

    id: int
    group_id: int
    orders: Orders
    path: tuple[int, ...]  # Ids of systems, from where the group is.
    under_way: tuple[int, ...] = ()  # Ids of the ships that the clock moves; empty if it is only a plan.
