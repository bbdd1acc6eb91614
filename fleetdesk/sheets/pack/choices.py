"""What a pack can hold, apart from the code for it so that `--help` loads no Qt."""

from enum import StrEnum


class Part(StrEnum):
    BRIEFING = "briefing"
    ROSTER = "roster"
    SHEETS = "sheets"
    ORDERS = "orders"
    TIMELINE = "timeline"
    TABLES = "tables"


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


TITLES = {
    Part.BRIEFING: "Briefing",
    Part.ROSTER: "Roster",
    Part.SHEETS: "Record sheets",
    Part.ORDERS: "Replenishment orders",
    Part.TIMELINE: "Timeline",
    Part.TABLES: "Fuel and recall tables",
}
USUAL_TIMELINE_YEARS = 2
