"""Campaign time: whole weeks, 52 to a year, counted from the first week of year 0."""

import re
from collections.abc import Iterable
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
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_NAMED = re.compile(
    rf"((?P<before>\d\d?)\W+)?(?P<month>{'|'.join(_MONTHS)})[a-z]*\W+((?P<after>\d\d?)\W+)?(?P<year>\d{{4}})",
    re.IGNORECASE | re.ASCII,
)


def week_text(week: int) -> str:
    year, index = divmod(week, WEEKS_A_YEAR)
    return f"{year:04}-W{index + 1:02}"


def span_text(start: int, end: int) -> str:
    """`end` is the first week after the span."""
    return week_text(start) if end - start == 1 else f"{week_text(start)} to {week_text(end - 1)}"


def parse_week(text: str, day_first: bool | None = None) -> int:
    """Read `2183-W07`, `2183 w7` or a date. `day_first` settles a date such as 1/2/2183."""
    text = text.strip()
    if written := _WEEK.fullmatch(text):
        year, number = int(written[1]), int(written[2])
        if not 1 <= number <= WEEKS_A_YEAR:
            raise UserError(f"“{text}” is not a week: a year has weeks 1 to {WEEKS_A_YEAR}.")
        return year * WEEKS_A_YEAR + number - 1
    readings = {_week_of(day) for day in _dates_meant_by(text, day_first)}
    if len(readings) > 1:
        choices = " or ".join(week_text(week) for week in sorted(readings))
        raise UserError(f"“{text}” could have its day or its month first. Write {choices}.")
    if not readings:
        raise UserError(f"“{text}” is not a week. Write it like 2183-W07, or as a date like 2183-02-14.")
    return readings.pop()


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """How a column of dates is written, if those that can be read only one way all agree."""
    dates = [(int(written[1]), int(written[3])) for written in map(_YEAR_LAST.fullmatch, texts) if written]
    verdicts = {first > 12 for first, second in dates if (first > 12) != (second > 12)}
    return verdicts.pop() if len(verdicts) == 1 else None


def _dates_meant_by(text: str, day_first: bool | None) -> list[date]:
    orders = []
    if written := _MONTH_NAMED.fullmatch(text):
        month = str(_MONTHS.index(written["month"].lower()) + 1)
        orders.append((written["year"], month, written["before"] or written["after"] or "0"))
    if written := _YEAR_FIRST.fullmatch(text):
        orders.append((written[1], written[2], written[3]))
    elif written := _YEAR_LAST.fullmatch(text):
        if day_first is not False:
            orders.append((written[4], written[3], written[1]))
        if day_first is False or (day_first is None and written[2] != "."):  # With dots, the day is always first.
            orders.append((written[4], written[1], written[3]))
    dates = []
    for year, month, day in orders:
        with suppress(ValueError):
            dates.append(date(int(year), int(month), int(day)))
    return dates


def _week_of(day: date) -> int:
    year, number, _ = day.isocalendar()
    return year * WEEKS_A_YEAR + min(number, WEEKS_A_YEAR) - 1
