"""A game as it is kept. What happens to the ships stays here until it is written back to the campaign."""

from enum import IntEnum, StrEnum
from fractions import Fraction
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.rules.errors import UserError
from fleetdesk.rules.game.fire import Grade
from fleetdesk.rules.ships.condition import Fault

GROUPS = 6
EDGES = ("left", "far", "right")  # As the attacker sees the table.


class Team(IntEnum):
    ATTACKER = 0
    DEFENDER = 1

    @property
    def other(self) -> "Team":
        return Team(1 - self)


class Presence(StrEnum):
    IN_PLAY = "in play"
    ESCAPED = "escaped"
    DESTROYED = "destroyed"


class Party(Struct, frozen=True):
    """What one team has aboard one unit."""

    marines: int = 0
    grade: Grade = Grade.MARINES
    shuttles: int = 0
    loads: int = 0  # Of loot that has been lifted from where it was.

    @property
    def troops(self) -> str:
        return self.grade.counted(self.marines)


class Unit(Struct, frozen=True):
    ship_id: int
    team: Team
    holder: Team
    parties: tuple[Party, Party]  # By team.
    free: bool = False
    docked: bool = False  # It is not fit to fight, and is in the game as a target.
    group: int = 0  # Its reinforcement group; 0 if it starts on the table.
    loot: tuple[str, ...] = ()  # For each load still in place, the system that holds it, if any does.
    presence: Presence = Presence.IN_PLAY
    hull_lost: int = 0
    armour_lost: int = 0
    faults: tuple[Fault, ...] = ()
    fuel_change_fp: Fraction = Fraction(0)
    checks_taken: int = 0  # With those for rows that were finished while it had no boarders.
    fought_in_turn: int = 0

    @property
    def is_captured(self) -> bool:
        return self.holder != self.team

    @property
    def is_contested(self) -> bool:
        """A jump does not end the fight."""
        return self.presence is not Presence.DESTROYED and all(party.marines for party in self.parties)

    @property
    def has_boarders(self) -> bool:
        hostile = self.parties[self.team.other]
        return bool(hostile.marines or hostile.shuttles)

    def with_party(self, team: Team, party: Party) -> Self:
        """It changes hands once its holder has no marine left and the other team has one."""
        parties = (party, self.parties[1]) if team is Team.ATTACKER else (self.parties[0], party)
        return self.with_parties(parties)

    def with_parties(self, parties: tuple[Party, Party]) -> Self:
        taken = parties[self.holder.other].marines and not parties[self.holder].marines
        return replace(self, parties=parties, holder=self.holder.other if taken else self.holder)


class Arrival(Struct, frozen=True):
    group: int
    turn: int
    edge: str
    cloaked: bool
    cloaked_turns: int = 0  # As plotted; 0 until it is.
    plot: str = ""


class Game(Struct, frozen=True, tag="game"):
    id: int
    title: str
    side_ids: tuple[int, int]  # By team, as are the next two.
    limits: tuple[int, int]
    briefings: tuple[str, str]
    units: tuple[Unit, ...]
    cloaked: bool = False  # Reinforcements arrive as blips.
    prizes_work: bool = False  # A captured unit's systems can be used.
    escape_ly: int = 0  # The jump that an escaping ship must have the fuel for.
    most_score: int = 0
    turn: int = 0
    arrivals: tuple[Arrival, ...] = ()
    extras: tuple[int, ...] = ()  # Ids of the ships that were made for this game, and go with it.
    written_back: bool = False
    rolled: dict[str, int] = {}

    @property
    def has_reinforcements(self) -> bool:
        return any(unit.group for unit in self.units)

    @property
    def score(self) -> int:
        """Loads of loot aboard the ships that the attacker has got away."""
        away = (unit for unit in self.units if unit.presence is Presence.ESCAPED and unit.holder is Team.ATTACKER)
        return sum(unit.parties[Team.ATTACKER].loads for unit in away)

    def unit(self, ship_id: int) -> Unit:
        if (found := next((unit for unit in self.units if unit.ship_id == ship_id), None)) is None:
            raise UserError("That ship is not in the game.")
        return found

    def with_units(self, *changed: Unit) -> Self:
        by_id = {unit.ship_id: unit for unit in changed}
        return replace(self, units=tuple(by_id.get(unit.ship_id, unit) for unit in self.units))

    def arrival(self, group: int) -> Arrival | None:
        return next((each for each in self.arrivals if each.group == group), None)

    def has_arrived(self, unit: Unit) -> bool:
        return not unit.group or self.arrival(unit.group) is not None

    def is_in_sight(self, unit: Unit) -> bool:
        arrival = self.arrival(unit.group)
        return not unit.group or (arrival is not None and not arrival.cloaked)

    def keeps_secrets_from(self, side_id: int | None) -> bool:
        """Only the referee and the defender know what the reinforcements are."""
        return side_id not in (None, self.side_ids[Team.DEFENDER])

    def units_known_to(self, side_id: int | None) -> list[Unit]:
        return [unit for unit in self.units if self.is_in_sight(unit) or not self.keeps_secrets_from(side_id)]
