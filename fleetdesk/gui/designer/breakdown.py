"""Where a design's mass and points go, as a chart and a table."""

from fractions import Fraction

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from fleetdesk.gui.text import tooltip
from fleetdesk.gui.theme import PART_COLOURS, alarm_colour, ink_on
from fleetdesk.gui.widgets.table import Cell, Row, Table
from fleetdesk.rules.figures import figure
from fleetdesk.rules.ships.bill import Bill
from fleetdesk.rules.ships.design import Design
from fleetdesk.rules.ships.price_list import Part

_BAR_HEIGHT = 24
_PART_ORDER = {part: place for place, part in enumerate(Part)}


class BreakdownChart(QWidget):
    """One stacked bar for mass and one for points, over a key to the slices in them."""

    def __init__(self) -> None:
        super().__init__()
        self.slices: dict[str, dict[Part, Fraction]] = {"Mass": {}, "Points": {}}
        self._hull_mass = 1
        self._drawn: list[tuple[QRectF, str]] = []
        self._line = self.fontMetrics().height() + 2
        self.setFixedHeight(2 * (_BAR_HEIGHT + 4) + 3 * self._line + 2)

    def show_bill(self, design: Design, bill: Bill) -> None:
        mass, points = dict.fromkeys(Part, Fraction(0)), dict.fromkeys(Part, Fraction(0))
        for line in bill.lines:
            mass[line.part] += line.mass
            points[line.part] += line.points
        self.slices, self._hull_mass = {"Mass": mass, "Points": points}, design.mass
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._drawn = []
        left = self.fontMetrics().horizontalAdvance("Points") + 8
        with QPainter(self) as painter:
            for place, (name, amounts) in enumerate(self.slices.items()):
                bar = QRectF(left, place * (_BAR_HEIGHT + 4), self.width() - left, _BAR_HEIGHT)
                painter.setPen(self.palette().text().color())
                painter.drawText(QRectF(0, bar.top(), left, _BAR_HEIGHT), Qt.AlignmentFlag.AlignVCenter, name)
                self._paint_bar(painter, bar, name, amounts)
            self._paint_key(painter)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            text = next((text for bounds, text in self._drawn if bounds.contains(event.pos())), "")
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().event(event)

    def _paint_bar(self, painter: QPainter, bar: QRectF, name: str, amounts: dict[Part, Fraction]) -> None:
        total, left = float(sum(each for each in amounts.values() if each > 0)), bar.left()
        for part, amount in amounts.items():
            if amount > 0:
                share, text, colour = amount / total, figure(amount), QColor(PART_COLOURS[part])
                piece = QRectF(left, bar.top(), bar.width() * share, bar.height())
                painter.fillRect(piece.adjusted(0, 0, -1 if piece.width() > 2 else 0, 0), colour)
                if self.fontMetrics().horizontalAdvance(text) + 3 < piece.width():
                    painter.setPen(ink_on(colour))
                    painter.drawText(piece, Qt.AlignmentFlag.AlignCenter, text)
                self._drawn.append((piece, f"{part}: {figure(amount, 2)} {name.lower()}, {share:.0%}"))
                left = piece.right()
        if name == "Mass" and total > self._hull_mass:
            excess = bar.adjusted(bar.width() * self._hull_mass / total, 1, -1, -1)
            painter.setPen(QPen(alarm_colour(), 2))
            painter.setBrush(Qt.BrushStyle.BDiagPattern)
            painter.drawRect(excess)

    def _paint_key(self, painter: QPainter) -> None:
        left, top = 0, 2 * (_BAR_HEIGHT + 4) + 2
        painter.setPen(self.palette().placeholderText().color())
        for part in Part:
            if any(amounts.get(part) for amounts in self.slices.values()):
                width = self.fontMetrics().horizontalAdvance(part) + 12
                if left + width > self.width():
                    left, top = 0, top + self._line
                painter.fillRect(left, top + self._line // 2 - 4, 9, 9, QColor(PART_COLOURS[part]))
                painter.drawText(left + 12, top, width, self._line, Qt.AlignmentFlag.AlignVCenter, part)
                left += width + 7


class BreakdownTable(Table):
    def __init__(self) -> None:
        super().__init__()
        self._samples: list[str] = []

    def show_bill(self, bill: Bill) -> None:
        headings = ("Item", ">Mass", ">Points", ">CPV")[: 3 if bill.cpv is None else 4]
        rows: list[Row] = [
            (
                Cell(line.label, f"{line.label}\n{line.working}", swatch=PART_COLOURS[line.part]),
                *(Cell(figure(each, 2) if each else "", line.working) for each in (line.mass, line.points, line.cpv)),
            )[: len(headings)]
            for line in sorted(bill.lines, key=lambda line: _PART_ORDER[line.part])
        ]
        mass = Cell(figure(sum(line.mass for line in bill.lines)), bold=True, alarm=bill.room_left < 0)
        totals = [mass, *(Cell(figure(each), bold=True) for each in (bill.points, bill.cpv) if each is not None)]
        self.show_rows(headings, [*rows, (Cell("Total", bold=True), *totals)])
        if (samples := ["0" * max(len(each.text) + 1, 4) for each in totals]) != self._samples:
            self._samples = samples
            self.size_columns(None, *samples)
