"""The things that a report of the passing weeks can tell of."""

from enum import StrEnum
from typing import NamedTuple


class Topic(StrEnum):
    """The headings of a report, in its order."""

    FAULTS = "New faults"
    MISSED = "Missed a visit"
    ARRIVED = "Arrived"
    JUMPED = "Under way"
    BACK = "Back in service"
    AWAY = "Out of service"
    MENDED = "Mended"
    CONVERTED = "Converted"
    COMMISSIONED = "Commissioned"
    RETIRED = "Left service"


class News(NamedTuple):
    topic: Topic
    ship_id: int
