"""The one table that every panel uses. It asks only for the rows in view, so its length costs nothing."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRect, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QColor,
    QContextMenuEvent,
    QFont,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionButton,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from fleetdesk.exchange.spreadsheets import delimited
from fleetdesk.gui.text import tooltip
from fleetdesk.gui.theme import FUEL_COLOUR, alarm_colour, faded, ink_on
from fleetdesk.gui.widgets.controls import action, popup

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Align = Qt.AlignmentFlag
_ALIGNMENTS = {">": _Align.AlignRight, "^": _Align.AlignHCenter}
_PAD = 5
_TICK_WIDTH = 22
_GAP = "  "


class Cell(Struct, frozen=True):
    text: str = ""
    tip: str = ""
    note: str = ""  # A second line, in smaller type.
    bold: bool = False
    alarm: bool = False
    swatch: str = ""  # The colour of a square before the text.
    pill: str = ""  # The colour of a lozenge behind the text.
    shade: str = ""  # A colour to tint the whole cell.
    gauge: float | None = None  # A bar under the text, from 0 to 1.
    ticked: bool | None = None  # A tick box before the text.


Row = Sequence[Cell | str]


def _plain(heading: str) -> str:
    return heading[1:] if heading[:1] in _ALIGNMENTS else heading


class CellModel(QAbstractTableModel):
    """A heading that starts with ">" sets its column flush right, and one with "^" centres it."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.headings: Sequence[str] = ()
        self.count = 0
        self._row_at: Callable[[int], Row] = lambda _: ()
        self._cache: dict[int, list[Cell]] = {}

    def show(self, headings: Sequence[str], count: int, row_at: Callable[[int], Row]) -> None:
        reshaped = headings != self.headings or count != self.count
        if reshaped:
            self.beginResetModel()
        self.headings, self.count, self._row_at, self._cache = headings, count, row_at, {}
        if reshaped:
            self.endResetModel()

    def forget(self, row: int) -> None:
        self._cache.pop(row, None)

    def cells(self, row: int) -> list[Cell]:
        if row not in self._cache:
            self._cache[row] = [Cell(cell) if isinstance(cell, str) else cell for cell in self._row_at(row)]
        return self._cache[row]

    def alignment(self, column: int) -> Qt.AlignmentFlag:
        return _Align.AlignVCenter | _ALIGNMENTS.get(self.headings[column][:1], _Align.AlignLeft)

    def gap(self, column: int) -> str:
        """Flush-left text would otherwise run on from the flush-right figure before it."""
        headings = self.headings
        return _GAP if column and headings[column - 1][:1] == ">" and headings[column][:1] not in _ALIGNMENTS else ""

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headings)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.cells(index.row())[index.column()].text
        if role == Qt.ItemDataRole.ToolTipRole:
            cell = self.cells(index.row())[index.column()]
            return tooltip(cell.tip or cell.text)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if orientation == Qt.Orientation.Horizontal and section < len(self.headings):
            if role == Qt.ItemDataRole.DisplayRole:
                heading = self.headings[section]
                # The space puts it in line with its cells.
                return _plain(heading) if heading[:1] in _ALIGNMENTS else f" {self.gap(section)}{heading}"
            if role == Qt.ItemDataRole.TextAlignmentRole:
                return self.alignment(section)
        return None


class _CellPainter(QStyledItemDelegate):
    def __init__(self, model: CellModel, table: QTableView) -> None:
        super().__init__(table)
        self._model, self._table = model, table
        self._plain, self._bold, self._small = QFont(table.font()), QFont(table.font()), QFont(table.font())
        self._bold.setBold(True)
        self._small.setPointSizeF(self._small.pointSizeF() * 0.88)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell = self._model.cells(index.row())[index.column()]
        palette, bounds = self._table.palette(), option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(bounds, palette.base())  # Some styles have already painted the row in full colour.
            painter.fillRect(bounds, faded(palette.highlight().color(), 64))
        if cell.shade:
            painter.fillRect(bounds.adjusted(0, 1, 0, -1), faded(cell.shade, 56))
        if not cell.text:
            return
        alignment, inner = self._model.alignment(index.column()), bounds.adjusted(_PAD, 0, -_PAD, 0)
        if gap := self._model.gap(index.column()):
            inner.setLeft(inner.left() + option.fontMetrics.horizontalAdvance(gap))
        ink = alarm_colour() if cell.alarm else palette.text().color()
        painter.setFont(self._bold if cell.bold else self._plain)
        if cell.ticked is not None:
            self._paint_tick_box(painter, QRect(inner.left(), inner.center().y() - 7, 16, 16), ticked=cell.ticked)
            inner.setLeft(inner.left() + _TICK_WIDTH)
        if cell.swatch:
            painter.fillRect(inner.left(), inner.center().y() - 4, 9, 9, QColor(cell.swatch))
            inner.setLeft(inner.left() + 14)
        if cell.pill:
            ink, alignment = self._paint_pill(painter, bounds, QColor(cell.pill)), _Align.AlignCenter
            inner = bounds.adjusted(3, 0, -3, 0)
        if cell.gauge is not None:
            inner.setBottom(inner.bottom() - 5)
            track = QRect(inner.left(), inner.center().y() + painter.fontMetrics().height() // 2 + 2, inner.width(), 3)
            painter.fillRect(track, palette.mid())
            painter.fillRect(track.x(), track.y(), round(track.width() * cell.gauge), 3, QColor(FUEL_COLOUR))
        if cell.note:
            half = inner.height() // 2
            _write(painter, inner.adjusted(0, 2, 0, 1 - half), alignment, ink, cell.text)
            painter.setFont(self._small)
            _write(painter, inner.adjusted(0, half, 0, -2), alignment, palette.placeholderText().color(), cell.note)
        else:
            _write(painter, inner, alignment, ink, cell.text)

    def _paint_tick_box(self, painter: QPainter, bounds: QRect, *, ticked: bool) -> None:
        box = QStyleOptionButton()
        box.initFrom(self._table)
        box.rect = bounds
        box.state = QStyle.StateFlag.State_Enabled | (
            QStyle.StateFlag.State_On if ticked else QStyle.StateFlag.State_Off
        )
        self._table.style().drawPrimitive(QStyle.PrimitiveElement.PE_IndicatorCheckBox, box, painter)
        painter.setPen(self._table.palette().placeholderText().color())
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(bounds.adjusted(0, 0, -1, -1))

    def _paint_pill(self, painter: QPainter, bounds: QRect, colour: QColor) -> QColor:
        painter.setFont(self._small)
        inset = (bounds.height() - painter.fontMetrics().height() - 4) // 2
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawRoundedRect(bounds.adjusted(2, inset, -2, -inset), 4, 4)
        painter.restore()
        return ink_on(colour)


def _write(painter: QPainter, bounds: QRect, alignment: Qt.AlignmentFlag, ink: QColor, text: str) -> None:
    painter.setPen(ink)
    painter.drawText(
        bounds, alignment, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, bounds.width())
    )


def _as_value(text: str) -> str | int:
    """A spreadsheet would misread 1,200 where the comma is a decimal point, and 12/28 as a date anywhere."""
    if re.fullmatch(r"−?\d{1,3}(,\d{3})+|−\d+", text):
        return int(text.replace(",", "").replace("−", "-"))
    return re.sub(r"^([\d.,]+)/([\d.,]+)$", r"\1 of \2", re.sub(r"^(\d+),(\d{3}\.\d+)$", r"\1\2", text))


class Table(QTableView):
    toggled = Signal(object)  # The rows whose tick boxes, in the first column, were clicked or had Space pressed.

    def __init__(self, when_empty: str = "", lines: int = 1) -> None:
        super().__init__()
        self.when_empty = when_empty
        self.cell_model = CellModel(self)
        self.setModel(self.cell_model)
        self.setItemDelegate(_CellPainter(self.cell_model, self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setMinimumSectionSize(24)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() * lines + 6)

    def show_rows(self, headings: Sequence[str], rows: Sequence[Row]) -> None:
        self.show_lazily(headings, len(rows), rows.__getitem__)

    def show_lazily(self, headings: Sequence[str], count: int, row_at: Callable[[int], Row]) -> None:
        self.cell_model.show(headings, count, row_at)
        self.viewport().update()

    def refresh_row(self, row: int) -> None:
        self.cell_model.forget(row)
        self.viewport().update(0, self.rowViewportPosition(row), self.viewport().width(), self.rowHeight(row))

    def size_columns(self, *samples: str | None) -> None:
        """Make each column wide enough for its heading and its sample. One with None takes what is left."""
        for column, (heading, sample) in enumerate(zip(self.cell_model.headings, samples, strict=True)):
            mode = QHeaderView.ResizeMode.Stretch if sample is None else QHeaderView.ResizeMode.Interactive
            self.horizontalHeader().setSectionResizeMode(column, mode)
            if sample is not None:
                gap = self.cell_model.gap(column)
                widths = (self.fontMetrics().horizontalAdvance(gap + text) for text in (_plain(heading), sample))
                self.setColumnWidth(column, max(widths) + 2 * _PAD + 3)

    def fit_columns(self, stretching: int = 0) -> None:
        """For a short table: size every column but one to its widest cell."""
        rows = [self.texts(row) for row in range(self.cell_model.count)]
        widest = [
            max(("", *(row[column] for row in rows)), key=self.fontMetrics().horizontalAdvance) + " "
            for column in range(len(self.cell_model.headings))
        ]
        self.size_columns(*(None if column == stretching else text for column, text in enumerate(widest)))

    def selected_rows(self) -> list[int]:
        # Asking for the rows themselves would call back into the model for every cell.
        spans = self.selectionModel().selection().toList()
        return sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})

    def texts(self, row: int) -> list[str]:
        return [cell.text for cell in self.cell_model.cells(row)]

    def copy(self, *, whole: bool = False) -> None:
        """Put the selected rows, or else all of them, on the clipboard for a spreadsheet."""
        headings = [_plain(heading) for heading in self.cell_model.headings]
        rows = (not whole and self.selected_rows()) or range(self.cell_model.count)
        QGuiApplication.clipboard().setText(
            delimited([headings, *([*map(_as_value, self.texts(row))] for row in rows)], "\t")
        )

    def copy_actions(self, owner: QWidget) -> list[QAction]:
        chosen = action(owner, "Copy selected rows", self.copy)
        chosen.setEnabled(bool(self.selected_rows()))
        return [action(owner, "Copy table", lambda: self.copy(whole=True)), chosen]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() == Qt.Key.Key_Space and (rows := self.selected_rows()):
            self.toggled.emit(rows)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = popup(self)
        menu.addActions(self.copy_actions(menu))
        menu.popup(event.globalPos())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        row, on_box = self.rowAt(point.y()), point.x() < self.columnViewportPosition(0) + _PAD + _TICK_WIDTH
        if row >= 0 and on_box and self.cell_model.cells(row)[0].ticked is not None:
            self.toggled.emit([row])
        else:
            super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.cell_model.count:
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                flags = _Align.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(14, 2, -14, -2), flags, self.when_empty)
