"""Campaign time: whole weeks, 52 to a year, counted from the first week of year 0."""

import re
from contextlib import suppress
from datetime import date

from fleetdesk.rules.errors import UserError

WEEKS_A_YEAR = 52
FIRST_WEEK = 1000 * WEEKS_A_YEAR
LAST_WEEK = 9000 * WEEKS_A_YEAR
DEFAULT_START = 2183 * WEEKS_A_YEAR

_WEEK = re.compile(r"(\d{4})[\s\-\u2010-\u2015/.]*w(?:eek|k)?[\s.]*(\d{1,2})", re.IGNORECASE)
_TIME = r"(?:[T ]\d{1,2}:\d\d.*)?"
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})" + _TIME)
_YEAR_LAST = re.compile(r"(\d{1,2})([-/.])(\d{1,2})\2(\d{4})" + _TIME)


def week_text(week: int) -> str:
    year, index = divmod(week, WEEKS_A_YEAR)
    return f"{year:04}-W{index + 1:02}"


def parse_week(text: str) -> int:
    """Read `2183-W07`, `2183 w7` or a date."""
    text = text.strip()
    if written := _WEEK.fullmatch(text):
        year, number = int(written[1]), int(written[2])
        if not 1 <= number <= WEEKS_A_YEAR:
            raise UserError(f"“{text}” is not a week: a year has weeks 1 to {WEEKS_A_YEAR}.")
        return year * WEEKS_A_YEAR + number - 1
    readings = {_week_of(day) for day in _dates_meant_by(text)}
    if len(readings) > 1:
        choices = " or ".join(week_text(week) for week in sorted(readings))
        raise UserError(f"“{text}” could have its day or its month first. Write {choices}.")
    if not readings:
        raise UserError(f"“{text}” is not a week. Write it like 2183-W07, or as a date like 2183-02-14.")
    return readings.pop()


def _dates_meant_by(text: str) -> list[date]:
    orders = []
    if written := _YEAR_FIRST.fullmatch(text):
        orders.append((written[1], written[2], written[3]))
    elif written := _YEAR_LAST.fullmatch(text):
        orders.append((written[4], written[3], written[1]))
        if written[2] != ".":  # Nobody who writes dots puts the month first.
            orders.append((written[4], written[1], written[3]))
    dates = []
    for year, month, day in orders:
        with suppress(ValueError):
            dates.append(date(int(year), int(month), int(day)))
    return dates


def _week_of(day: date) -> int:
    year, number, _ = day.isocalendar()
    return year * WEEKS_A_YEAR + min(number, WEEKS_A_YEAR) - 1
