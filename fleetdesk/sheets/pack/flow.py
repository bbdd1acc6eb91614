"""Headings, paragraphs and tables that run on from page to page. Lengths are in points."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QLineF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from fleetdesk.sheets.lettering import set_type, typeface

Drawing = Callable[[QPainter], None]
Page = list[Drawing]

BLACK = QColor("black")
_TEXT_SIZE = 8
_PAD = 4.5
_WRAP = Qt.TextFlag.TextWordWrap


def write(
    painter: QPainter, bounds: QRectF, text: str, size: int = _TEXT_SIZE, *, bold: bool = False, flags: int = 0
) -> None:
    set_type(painter, size, bold=bold)
    painter.setPen(BLACK)
    painter.drawText(bounds, flags or _WRAP, text)


def rule(painter: QPainter, line: QLineF, weight: float = 0.3) -> None:
    painter.setPen(QPen(BLACK if weight > 0.3 else QColor("#909090"), weight))
    painter.drawLine(line)


class Flow:
    def __init__(self, size: QSizeF) -> None:
        self.width, self.height = size.width(), size.height()
        self.pages: list[Page] = [[]]
        self._top = 0.0
        self._metrics = QFontMetricsF(typeface(_TEXT_SIZE))

    def heading(self, text: str) -> None:
        """It stays with what follows."""
        self._top += 9 if self._top else 0
        self._make_room(70)
        self.paragraph(text, 10, bold=True)

    def paragraph(self, text: str, size: int = _TEXT_SIZE, *, bold: bool = False) -> None:
        height = QFontMetricsF(typeface(size, bold)).boundingRect(QRectF(0, 0, self.width, 0), _WRAP, text).height() + 3
        self._make_room(height)
        self.pages[-1].append(
            partial(write, bounds=QRectF(0, self._top, self.width, height), text=text, size=size, bold=bold)
        )
        self._top += height

    def table(self, columns: Mapping[str, float], rows: Iterable[Sequence[str]], total: Sequence[str] = ()) -> None:
        """Each heading has its share of the width, and one that starts with ">" is set flush right."""
        widths = [self.width * share / sum(columns.values()) for share in columns.values()]
        headings, at_right = [each.removeprefix(">") for each in columns], [each.startswith(">") for each in columns]

        def add(cells: Sequence[str], height: float, *, bold: bool) -> None:
            self.pages[-1].append(partial(_paint_row, self._top, height, widths, at_right, cells, bold))
            self._top += height

        header_height = self._row_height(headings, [width * 0.85 for width in widths])
        for place, cells in enumerate([*rows, *([total] if total else [])]):
            height = self._row_height(cells, widths)
            if self._make_room(height + (0 if place else header_height)) or not place:
                add(headings, header_height, bold=True)
            add(cells, height, bold=cells is total)
        self._top += 5

    def _row_height(self, cells: Sequence[str], widths: Sequence[float]) -> float:
        metrics = self._metrics
        long = ((text, width - 2 * _PAD - 1) for text, width in zip(cells, widths, strict=True))
        heights = (
            metrics.boundingRect(QRectF(0, 0, room, 0), _WRAP, text).height()
            for text, room in long
            if "\n" in text or (len(text) * _TEXT_SIZE > room and metrics.horizontalAdvance(text) > room)
        )
        return max(heights, default=metrics.height()) + 3.5

    def _make_room(self, height: float) -> bool:
        """Returns whether that took a new page."""
        if self._top + height <= self.height or not self._top:
            return False
        self.pages.append([])
        self._top = 0.0
        return True


def _paint_row(
    top: float,
    height: float,
    widths: Sequence[float],
    at_right: Sequence[bool],
    cells: Sequence[str],
    bold: bool,
    painter: QPainter,
) -> None:
    left = 0.0
    for text, width, right in zip(cells, widths, at_right, strict=True):
        side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        write(painter, QRectF(left + _PAD, top + 1.5, width - 2 * _PAD, height), text, bold=bold, flags=side | _WRAP)
        left += width
    rule(painter, QLineF(0, top + height, left, top + height), 0.8 if bold else 0.3)
