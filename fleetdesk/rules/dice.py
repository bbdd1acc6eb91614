"""Dice, whether rolled by the program or typed in, and the log that every one of them goes into."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import NamedTuple, Protocol

from msgspec import Struct

from fleetdesk.rules.errors import UserError
from fleetdesk.rules.ships.condition import Fault
from fleetdesk.rules.weeks import week_text


class Die(Struct, frozen=True):
    subject: str
    about: str  # What its faces mean.
    sides: int = 6
    choices: tuple[str, ...] = ()  # Names for its faces, where a player with real dice may simply choose.


class Throw(Struct, frozen=True):
    """Dice that are rolled together."""

    ship_id: int
    ship_name: str
    week: int
    rule: str
    ordinal: int  # How many dice this ship has already rolled for this rule in this week.
    dice: tuple[Die, ...]

    @property
    def title(self) -> str:
        return f"{self.ship_name} in {week_text(self.week)}: {self.rule}"


class Roller(Protocol):
    """Whom dice are rolled for: usually a ship."""

    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def side_id(self) -> int | None: ...


class Bystander(NamedTuple):
    """A roller that is no ship of the campaign's."""

    name: str
    side_id: int | None = None
    id: int = 0


class Dice(Protocol):
    def roll(self, throw: Throw) -> Sequence[int]: ...


class SeededDice:
    """A face follows from the seed and from what is being rolled, so undo buys no second try."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def roll(self, throw: Throw) -> list[int]:
        occasion = (throw.ship_id, throw.week, throw.rule)
        numbered = enumerate(throw.dice, throw.ordinal)
        return [1 + chance_number(self._seed, *occasion, ordinal) % die.sides for ordinal, die in numbered]


def chance_number(*facts: int | str) -> int:
    """A large number that looks random, and is the same for the same facts on any machine."""
    return int.from_bytes(blake2b("\n".join(map(str, facts)).encode(), digest_size=8).digest())


class DiceWanted(Exception):
    """An action has reached a throw that nobody has typed yet. Get it, then try the action again."""

    def __init__(self, throw: Throw) -> None:
        super().__init__(throw.title)
        self.throw = throw


class TypedDice:
    def __init__(self) -> None:
        self.faces: dict[Throw, Sequence[int]] = {}
        self.for_the_rest: Dice | None = None

    def roll(self, throw: Throw) -> Sequence[int]:
        if throw in self.faces:
            return self.faces[throw]
        if self.for_the_rest:
            return self.for_the_rest.roll(throw)
        raise DiceWanted(throw)


class ListedDice:
    """Faces given beforehand, in the order in which they are wanted."""

    def __init__(self, faces: Iterable[str | int]) -> None:
        self.left = deque(map(str, faces))

    def roll(self, throw: Throw) -> list[int]:
        if len(self.left) < len(throw.dice):
            wanted = "; ".join(f"{die.subject} ({die.about})" for die in throw.dice[len(self.left) :])
            raise UserError(f"More dice are needed for {throw.title}. Next: {wanted}.")
        return [read_face(self.left.popleft(), die) for die in throw.dice]


def read_face(text: str, die: Die) -> int:
    text = "100" if die.sides == 100 and text.strip() == "00" else text.strip()
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= die.sides):
        raise UserError(f"{die.subject} needs a number from 1 to {die.sides}" + (f", not “{text}”." if text else "."))
    return int(text)


class LogEntry(Struct, frozen=True, gc=False):
    week: int
    side_id: int | None  # None is the whole campaign's business.
    ship_id: int | None
    ship_name: str
    rule: str
    dice: str
    result: str
    at_stake: Fault | None = None  # The fault that this roll decided, if it decided one.
    faulty: bool = False  # Whether the roll left the ship with that fault.

    def concerns(self, side_id: int | None) -> bool:
        return side_id is None or self.side_id in (None, side_id)


class Scorer:
    """Throws the dice for one action, and keeps its log."""

    def __init__(self, dice: Dice, week: int) -> None:
        self.week = week
        self.entries: list[LogEntry] = []
        self.throws = 0
        self._dice = dice
        self.rolled = Counter[str]()  # By occasion. What is played over many actions keeps this between them.

    def throw(self, ship: Roller, rule: str, dice: Sequence[Die]) -> Sequence[int]:
        if not dice:
            return ()
        occasion = f"{self.week} {ship.id} {rule}"
        faces = self._dice.roll(Throw(ship.id, ship.name, self.week, rule, self.rolled[occasion], tuple(dice)))
        self.rolled[occasion] += len(dice)
        self.throws += 1
        return faces

    def note(
        self,
        ship: Roller,
        rule: str,
        result: str,
        dice: str = "",
        at_stake: Fault | None = None,
        *,
        faulty: bool = False,
    ) -> None:
        self.entries.append(
            LogEntry(self.week, ship.side_id, ship.id or None, ship.name, rule, dice, result, at_stake, faulty)
        )

    def announce(self, rule: str, result: str) -> None:
        self.entries.append(LogEntry(self.week, None, None, "", rule, "", result))
