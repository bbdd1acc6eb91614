"""The log as a table."""

from collections.abc import Iterable
from pathlib import Path

from fleetdesk.exchange.spreadsheets import write_table
from fleetdesk.rules.dice import LogEntry
from fleetdesk.rules.weeks import week_text

HEADINGS = ("week", "ship", "rule", "dice", "result")


def log_row(entry: LogEntry) -> tuple[str, ...]:
    return week_text(entry.week), entry.ship_name, entry.rule, entry.dice, entry.result


def write_log(path: Path, entries: Iterable[LogEntry]) -> None:
    write_table(path, HEADINGS, map(log_row, entries))
