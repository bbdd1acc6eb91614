"""The timeline in shades of grey, tiled across pages. Each page repeats the names and the dates."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QLineF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from fleetdesk.rules.dockyard.states import ABSENT_STATES, State
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import WEEKS_A_YEAR, week_text
from fleetdesk.sheets.lettering import set_type
from fleetdesk.sheets.pack.flow import BLACK, Page, rule, write

WEEKS_A_PAGE = 2 * WEEKS_A_YEAR
_NAMES_WIDTH, _ROW, _AXIS, _KEY = 104, 13, 22, 22
_GREYS = {
    State.REFIT: 40,
    State.MAJOR_MAINTENANCE: 100,
    State.REPAIR: 70,
    State.MAINTENANCE: 165,
    State.TRIALS: 205,
    State.TRAINING: 232,
    State.LEAVE: 255,
}
_CENTRE = Qt.AlignmentFlag.AlignCenter


Voyages = Mapping[int, tuple[int, str]]  # By ship: the week of its arrival, and where.


def timeline_pages(ships: Sequence[Ship], voyages: Voyages, now: int, years: int, page: QSizeF) -> list[Page]:
    rows = int((page.height() - _AXIS - _KEY) // _ROW)
    return [
        [partial(_paint, ships[first : first + rows], voyages, range(start, start + WEEKS_A_PAGE), page.width())]
        for first in range(0, len(ships), rows)
        for start in range(now, now + years * WEEKS_A_YEAR, WEEKS_A_PAGE)
    ]


def _paint(ships: Sequence[Ship], voyages: Voyages, weeks: range, width: float, painter: QPainter) -> None:
    bottom = _AXIS + len(ships) * _ROW

    def x_of(week: int) -> float:
        return _NAMES_WIDTH + (min(max(week, weeks.start), weeks.stop) - weeks.start) * (width - _NAMES_WIDTH) / len(
            weeks
        )

    for week in weeks:
        year, number = week_text(week).split("-")
        if week % 13 == 0:
            rule(painter, QLineF(x_of(week), 11, x_of(week), bottom), 0.3 if week % WEEKS_A_YEAR else 0.6)
            write(painter, QRectF(x_of(week) + 2, 11, 30, 10), number if weeks.stop - week > 5 else "", 7)
        if (week % WEEKS_A_YEAR == 0 and weeks.stop - week > 6) or (week == weeks.start and week % WEEKS_A_YEAR < 45):
            write(painter, QRectF(x_of(week) + 2, 0, 40, 11), year, bold=True)
    for place, ship in enumerate(ships):
        top = _AXIS + place * _ROW
        set_type(painter, 8)
        name = painter.fontMetrics().elidedText(ship.name, Qt.TextElideMode.ElideMiddle, _NAMES_WIDTH - 6)
        write(painter, QRectF(0, top, _NAMES_WIDTH, _ROW), name, flags=Qt.AlignmentFlag.AlignVCenter)
        if (left := x_of(ship.commissioned)) < (right := x_of(ship.service_end)):
            rule(painter, QLineF(left, top + _ROW / 2, right, top + _ROW / 2), 0.6)
        if ship.id in voyages and (arrival := voyages[ship.id][0]) > weeks.start:
            rule(painter, QLineF(x_of(weeks.start), top + _ROW / 2, x_of(arrival), top + _ROW / 2), 3)
        for state, start, end, _ in ship.periods():
            if start < weeks.stop and end > weeks.start:
                _paint_bar(painter, QRectF(x_of(start), top + 1.5, x_of(end) - x_of(start), _ROW - 3), state)
    left = 0.0
    for state in ABSENT_STATES:
        _paint_bar(painter, QRectF(left, bottom + 9, 17, _ROW - 3), state)
        write(painter, QRectF(left + 20, bottom + 9, 100, _ROW), state.label, 7)
        left += 30 + painter.fontMetrics().horizontalAdvance(state.label)
    if voyages:
        rule(painter, QLineF(left, bottom + 14, left + 17, bottom + 14), 3)
        write(painter, QRectF(left + 20, bottom + 9, 100, _ROW), "Under way", 7)


def _paint_bar(painter: QPainter, bar: QRectF, state: State) -> None:
    grey = _GREYS[state]
    painter.setPen(QPen(BLACK, 0.4))
    painter.setBrush(QColor(grey, grey, grey))
    painter.drawRect(bar)
    set_type(painter, 7)
    painter.setPen(BLACK if grey > 128 else QColor("white"))
    fits = (
        text for text in (state.label, state.letters) if painter.fontMetrics().horizontalAdvance(text) + 2 < bar.width()
    )
    painter.drawText(bar, _CENTRE, next(fits, ""))
