"""A spell out of service: a yard visit with its work-up, a repair, or extra training."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.rules.dockyard.states import BERTHED_STATES, WORK_UP_STATES, YARD_STATES, State

# Weeks in the yard, on trials, in training and on leave, which run in that order.
Lengths = tuple[int, int, int, int]


class Status(StrEnum):
    BOOKED = "booked"
    CANCELLED = "cancelled"


class Period(NamedTuple):
    state: State
    start: int
    end: int  # The first week after it.
    place: int  # Its index in the absence's lengths.


class Absence(Struct, frozen=True, gc=False):
    kind: State
    start: int
    lengths: Lengths
    planned: Lengths
    due: int | None = None  # None unless the life plan called for it.
    service_year: int | None = None
    status: Status = Status.BOOKED
    locked: bool = False
    touched: bool = False  # Someone has changed it, so a new life plan leaves it alone.
    id: int | None = None
    missed: int | None = None  # The week from which it has counted as missed, once that week has come.
    made_good: bool = False  # It was missed, and a yard period has since cleared it.
    recalled_from: State | None = None
    return_day: int | None = None  # For a recall from leave.
    convert_to: int | None = None  # A design's id, until the conversion is carried out.
    repair_first: tuple[str, ...] = ()  # Ids of systems.

    @property
    def yard_end(self) -> int:
        return self.start + self.lengths[0]

    @property
    def has_full_yard(self) -> bool:
        """Only then does it mend the ship, clear missed visits and carry out a conversion."""
        return self.kind in YARD_STATES and self.status is Status.BOOKED and self.lengths[0] >= max(self.planned[0], 1)

    @property
    def cut_short(self) -> list[State]:
        """The periods that are shorter than planned. A repair simply ends when it ends."""
        periods = zip(self.states, self.lengths, self.planned, strict=True)
        return [state for state, weeks, planned in periods if weeks < planned and state is not State.REPAIR]

    @property
    def end(self) -> int:
        """The first week after it."""
        return self.start + sum(self.lengths)

    @property
    def happens(self) -> bool:
        return self.status is not Status.CANCELLED and any(self.lengths)

    @property
    def states(self) -> tuple[State, ...]:
        return (self.kind, *WORK_UP_STATES)

    def periods(self) -> Iterator[Period]:
        start = self.start
        for place, (state, weeks) in enumerate(zip(self.states, self.lengths, strict=True)):
            if weeks:
                yield Period(state, start, start + weeks, place)
                start += weeks

    def period_at(self, week: int) -> Period | None:
        return next((period for period in self.periods() if period.start <= week < period.end), None)

    def ended_at(self, week: int) -> Self:
        """The absence without whatever part of it falls in or after `week`."""
        lengths = self.lengths
        for period in self.periods():
            lengths = with_length(lengths, period.place, max(min(period.end, week) - period.start, 0))
        return replace(self, lengths=lengths)


def main_place(kind: State) -> int:
    """Where the period that names an absence of this kind stands in its lengths."""
    return 0 if kind in BERTHED_STATES else 1 + WORK_UP_STATES.index(kind)


def with_length(lengths: Lengths, place: int, weeks: int) -> Lengths:
    yard, trials, training, leave = (weeks if at == place else old for at, old in enumerate(lengths))
    return yard, trials, training, leave


def only(state: State, weeks: int) -> Lengths:
    return with_length((0, 0, 0, 0), main_place(state), weeks)
