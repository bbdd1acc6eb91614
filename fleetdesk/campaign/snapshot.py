"""The whole campaign at one moment, frozen. Views and planners read nothing else."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Self, TypeVar

from msgspec import Struct

from fleetdesk.campaign.documents import Document
from fleetdesk.rules.dockyard.calendar import Calendar
from fleetdesk.rules.errors import UserError, suggest
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.names import tidy
from fleetdesk.rules.routes.route import Route
from fleetdesk.rules.routes.star_map import StarMap
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.ships.bill import PricedDesign

T = TypeVar("T")


class Settings(Struct, frozen=True):
    start_week: int
    week: int
    seed: int
    rules: HouseRules
    war_week: int | None = None
    hex_hundredths_ly: int = 100


class Side(Struct, frozen=True):
    id: int
    name: str
    berths: int | None = None


class Group(Struct, frozen=True):
    id: int
    side_id: int
    name: str


class StoredDesign(PricedDesign, frozen=True):
    id: int
    stock: bool = False
    earlier_mark_id: int | None = None


class Change(Struct, frozen=True):
    """What differs from the snapshot before. Ids of things that have gone are included."""

    everything: bool = False  # The week, the rules or the war has changed, or `reloaded`.
    reloaded: bool = False  # Any ship or design may differ, whether listed or not.
    ships: frozenset[int] = frozenset()
    designs: frozenset[int] = frozenset()
    sides: bool = False
    groups: bool = False
    log: bool = False
    star_map: bool = False
    documents: bool = False

    def __or__(self, other: Self) -> "Change":
        return Change(
            self.everything or other.everything,
            self.reloaded or other.reloaded,
            self.ships | other.ships,
            self.designs | other.designs,
            self.sides or other.sides,
            self.groups or other.groups,
            self.log or other.log,
            self.star_map or other.star_map,
            self.documents or other.documents,
        )

    def __bool__(self) -> bool:
        return self != Change()


ALL_NEW = Change(everything=True, reloaded=True, sides=True, groups=True, log=True, star_map=True, documents=True)


class Snapshot(Struct, frozen=True):
    settings: Settings
    sides: Mapping[int, Side]
    groups: Mapping[int, Group]
    designs: Mapping[int, StoredDesign]
    ships: Mapping[int, Ship]
    star_map: StarMap
    documents: Mapping[int, Document]
    hulls_by_design: Mapping[int, int]  # How many ships have, had or will have each design.
    hulls_by_side: Mapping[int, int]

    @property
    def week(self) -> int:
        return self.settings.week

    @property
    def rules(self) -> HouseRules:
        return self.settings.rules

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.week, self.rules, self.settings.war_week is not None)

    @property
    def routes(self) -> dict[int, Route]:
        return {each.id: each for each in self.documents.values() if isinstance(each, Route)}

    def only(self, kind: type[T]) -> T | None:
        """The document of a kind that a campaign has at most one of."""
        return next((each for each in self.documents.values() if isinstance(each, kind)), None)

    def group(self, group_id: int) -> Group:
        return _still_there(self.groups, group_id, "group")

    def ship(self, ship_id: int) -> Ship:
        return _still_there(self.ships, ship_id, "ship")

    def design(self, design_id: int) -> StoredDesign:
        return _still_there(self.designs, design_id, "design")

    def side(self, side_id: int) -> Side:
        return _still_there(self.sides, side_id, "side")

    def sides_with_ships(self) -> list[Side]:
        return [side for side in self.sides.values() if self.hulls_by_side.get(side.id)]

    def only_side(self, side_id: int | None) -> Side | None:
        """The side chosen, or else the only one that matters; None if there are several."""
        sides = [self.side(side_id)] if side_id else self.sides_with_ships() or list(self.sides.values())[:1]
        return sides[0] if len(sides) == 1 else None

    def ships_of(self, side_id: int | None) -> list[Ship]:
        """One side's ships, or with None everyone's."""
        return [ship for ship in self.ships.values() if side_id in (None, ship.side_id)]

    def design_of(self, ship: Ship, week: int | None = None) -> StoredDesign:
        return self.designs[ship.design_at(self.week if week is None else week)]

    def group_name(self, ship: Ship) -> str:
        return "" if ship.group_id is None else self.groups[ship.group_id].name

    def capacity_fp(self, ship: Ship) -> Fraction:
        return self.design_of(ship).bill.fuel.capacity_fp

    def fuel_fp(self, ship: Ship) -> Fraction:
        capacity_fp = self.capacity_fp(ship)
        return capacity_fp if ship.fuel_fp is None else min(ship.fuel_fp, capacity_fp)


Named = TypeVar("Named", Side, Group, StoredDesign, Ship)


def named(things: Iterable[Named], name: str, noun: str) -> Named:
    """Find something by the name that a user typed."""
    by_name = {thing.name.casefold(): thing for thing in things}
    if found := by_name.get(tidy(name).casefold()):
        return found
    raise UserError(f"There is no {noun} called “{name}”." + suggest(name, (t.name for t in by_name.values())))


def _still_there(things: Mapping[int, T], thing_id: int, noun: str) -> T:
    if thing_id not in things:
        raise UserError(f"That {noun} is no longer in the campaign.")
    return things[thing_id]
