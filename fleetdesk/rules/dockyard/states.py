"""What a ship can be doing in a week."""

from enum import StrEnum


class State(StrEnum):
    ACTIVE = "active"
    MAINTENANCE = "maintenance"
    MAJOR_MAINTENANCE = "major-maintenance"
    REFIT = "refit"
    TRIALS = "trials"
    TRAINING = "training"
    LEAVE = "leave"
    REPAIR = "repair"
    ORDERED = "ordered"
    SCRAPPED = "scrapped"
    DESTROYED = "destroyed"
    CAPTURED = "captured"

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()

    @property
    def letters(self) -> str:
        """A mark that tells the states apart without colour."""
        return _LETTERS[self]


_LETTERS = {
    State.ACTIVE: "A",
    State.MAINTENANCE: "M",
    State.MAJOR_MAINTENANCE: "MM",
    State.REFIT: "R",
    State.TRIALS: "Tl",
    State.TRAINING: "Tn",
    State.LEAVE: "L",
    State.REPAIR: "Rr",
    State.ORDERED: "O",
    State.SCRAPPED: "S",
    State.DESTROYED: "D",
    State.CAPTURED: "C",
}

# From the smallest to the largest.
YARD_STATES = (State.MAINTENANCE, State.MAJOR_MAINTENANCE, State.REFIT)
WORK_UP_STATES = (State.TRIALS, State.TRAINING, State.LEAVE)
ABSENT_STATES = (*YARD_STATES, *WORK_UP_STATES, State.REPAIR)
BERTHED_STATES = frozenset((*YARD_STATES, State.REPAIR))
FATES = (State.SCRAPPED, State.DESTROYED, State.CAPTURED)
