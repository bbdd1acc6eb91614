"""The two ways to choose a fitting: by typing its name, or from its shelf."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter
from PySide6.QtWidgets import QGridLayout, QMenu, QSizePolicy, QToolButton, QWidget

from fleetdesk.gui.theme import InkedIcon
from fleetdesk.gui.widgets.controls import column
from fleetdesk.gui.widgets.picker import Option, Picker
from fleetdesk.gui.widgets.table import Cell
from fleetdesk.rules.ships.design import Design
from fleetdesk.rules.ships.ft2 import fitting_line
from fleetdesk.rules.ships.price_list import FittingType, price_list, usual_fitting
from fleetdesk.sheets.symbols import CELL, Symbol, symbol

_SHELVES_A_ROW = 4


class SymbolIcon(InkedIcon):
    def __init__(self, drawn: Symbol) -> None:
        super().__init__()
        self._symbol = drawn

    def clone(self) -> QIconEngine:
        return SymbolIcon(self._symbol)

    def draw(self, painter: QPainter, bounds: QRectF, ink: QColor) -> None:
        scale = bounds.height() / (CELL - 4)
        painter.translate(bounds.center())
        painter.scale(scale, scale)
        self._symbol.paint(painter, ink)


class _Item(NamedTuple):
    type: str
    variant: str | None
    row: FittingType
    mass: str
    points: str


class Catalogue(QWidget):
    chosen = Signal(str, object)  # A fitting's type and variant.

    def __init__(self, design: Design) -> None:
        super().__init__()
        self.design = design  # Some prices depend on the ship.
        columns = {"Fitting": None, "Shelf": "Ordnance", ">Mass": "000", ">Points": "000"}
        self.search = Picker("Add a fitting: type its name", columns, self._options)
        self.search.picked.connect(lambda item: self.chosen.emit(item.type, item.variant))
        self.shelves: dict[str, QToolButton] = {}
        grid = QGridLayout()
        grid.setSpacing(3)
        for place, shelf in enumerate(dict.fromkeys(row.shelf for row in price_list(design.edition).values())):
            opener = self.shelves[shelf] = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
            opener.setText(shelf)
            opener.setStyleSheet("::menu-indicator { image: none }")  # The arrow would overlap the name.
            opener.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            menu = QMenu(opener, toolTipsVisible=True)
            menu.aboutToShow.connect(partial(self._stock_shelf, menu, shelf))
            opener.setMenu(menu)
            grid.addWidget(opener, *divmod(place, _SHELVES_A_ROW))
        self.setLayout(column(self.search, grid, spacing=3))

    def _items(self) -> Iterator[_Item]:
        for fitting_type, row in price_list(self.design.edition).items():
            for variant in (None, *row.variants):
                line = fitting_line(self.design, usual_fitting(self.design, fitting_type, variant))
                yield _Item(fitting_type, variant, row, str(line.mass), f"{line.points:,}")

    def _options(self) -> list[Option]:
        options = []
        for item in self._items():
            name, row = item.row.name_of(item.variant), item.row
            cells = (Cell(name, row.about), row.shelf, item.mass, item.points)
            options.append(Option(item, name, f"{item.type} {row.shelf} {row.about}", cells))
        return options

    def _stock_shelf(self, menu: QMenu, shelf: str) -> None:
        menu.clear()
        for item in self._items():
            if item.row.shelf == shelf:
                drawing = QIcon(SymbolIcon(symbol(item.type, (), item.variant)))
                entry = menu.addAction(
                    drawing, f"{item.row.name_of(item.variant)}\t{item.mass} mass, {item.points} points"
                )
                entry.setToolTip(item.row.about)
                entry.triggered.connect(lambda _=False, item=item: self.chosen.emit(item.type, item.variant))
