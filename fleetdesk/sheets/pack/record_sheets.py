"""Record sheets: every ship's diagram at one scale, in rows across the page."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from fleetdesk.sheets.diagram import Diagram
from fleetdesk.sheets.pack.flow import Page, write
from fleetdesk.sheets.pictures import PAPER_INKS
from fleetdesk.sheets.symbols import explanations

# A box is then 3.1 mm, and three of the narrowest diagrams fit across A4.
POINTS_A_UNIT = 0.88
_GAP = 5
_KEY_HEIGHT = 24
_LOOK_BACK = 40  # Rows or pages in which to look for a gap.


def arrange(diagrams: Sequence[Diagram], page: QSizeF) -> list[list[tuple[Diagram, QRectF]]]:
    """Tallest first, so that rows waste little. Only a diagram too large for a whole page is drawn smaller."""

    def size_of(diagram: Diagram) -> QSizeF:
        return diagram.size * min(
            POINTS_A_UNIT, page.width() / diagram.size.width(), page.height() / diagram.size.height()
        )

    pages: list[list[tuple[Diagram, QRectF]]] = []
    bottoms: list[float] = []
    shelves: list[tuple[int, QPointF]] = []  # Each row's page, and where the next could go on it.
    for diagram in sorted(diagrams, key=lambda each: -size_of(each).height()):
        size = size_of(diagram)
        shelf = next((each for each in shelves[-_LOOK_BACK:] if each[1].x() + size.width() <= page.width()), None)
        if shelf is None:
            recent = range(max(len(pages) - _LOOK_BACK, 0), len(pages))
            number = next((each for each in recent if bottoms[each] + size.height() <= page.height()), len(pages))
            if number == len(pages):
                pages.append([])
                bottoms.append(0.0)
            shelves.append(shelf := (number, QPointF(0, bottoms[number])))
            bottoms[number] += size.height() + _GAP
        number, corner = shelf
        pages[number].append((diagram, QRectF(corner, size)))
        corner.setX(corner.x() + size.width() + _GAP)
    return pages


def record_sheet_pages(diagrams: Sequence[Diagram], page: QSizeF) -> list[Page]:
    key_height = _KEY_HEIGHT if any(any(explanations(each.design)) for each in diagrams) else 0
    pages: list[Page] = []
    key_bounds = QRectF(0, page.height() - key_height + 3, page.width(), 2 * _KEY_HEIGHT)
    for own in arrange(diagrams, page - QSizeF(0, key_height)):
        key = sorted({text for diagram, _ in own for text in explanations(diagram.design)})
        drawings: Page = [partial(_paint, *placed) for placed in own]
        pages.append([*drawings, partial(write, bounds=key_bounds, text=" · ".join(key), size=6)])
    return pages


def _paint(diagram: Diagram, bounds: QRectF, painter: QPainter) -> None:
    painter.save()
    painter.translate(bounds.topLeft())
    painter.scale(*[bounds.width() / diagram.size.width()] * 2)
    diagram.paint(painter, PAPER_INKS)
    painter.restore()
