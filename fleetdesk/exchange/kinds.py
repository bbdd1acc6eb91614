"""The kinds of export, apart from the code for them so that `--help` loads none of it."""

from enum import StrEnum


class Export(StrEnum):
    DESIGNS = "designs"
    BUILDER = "builder"
    ROSTER = "roster"
    TIMELINE = "timeline"
    MAP = "map"
    LOG = "log"
