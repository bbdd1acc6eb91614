"""The ways to choose a fitting: by typing its name, from its shelf, or for the commonest by one click."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter
from PySide6.QtWidgets import QGridLayout, QMenu, QSizePolicy, QToolButton, QWidget

from fleetdesk.gui.theme import InkedIcon
from fleetdesk.gui.widgets.controls import action, button, column, drop_menu, row
from fleetdesk.gui.widgets.picker import Option, Picker
from fleetdesk.gui.widgets.table import Cell
from fleetdesk.rules.figures import figure
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships.design import Design, Fitting
from fleetdesk.rules.ships.price_list import FittingType, price_list, spaced
from fleetdesk.rules.ships.pricing import fitting_line, usual_fitting
from fleetdesk.sheets.symbols import CELL, Symbol, symbol

_SHELVES_A_ROW = 4
_LONG_SHELF = 14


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
    fitting: Fitting
    row: FittingType
    is_quick: bool

    @property
    def name(self) -> str:
        return self.row.name_of(self.fitting.options).partition(", capacity")[0]


class Catalogue(QWidget):
    """One edition's fittings."""

    chosen = Signal(str, object)  # A fitting's type and options.

    def __init__(self, design: Design, rules: HouseRules) -> None:
        super().__init__()
        self.design, self.rules = design, rules  # Some prices depend on the ship.
        self._items = list(_items(design))
        columns = {"Fitting": None, "Shelf": "Ordnance", ">Mass": "000", ">Points": "000"}
        self.search = Picker("Add a fitting: type its name", columns, self._options)
        self.search.picked.connect(self._choose)
        self.quick: dict[str, QToolButton] = {}
        for item in filter(lambda each: each.is_quick, self._items):
            adder = action(self, f"Add: {item.name}", partial(self._choose, item))
            adder.setIcon(self._icon(item))
            self.quick[item.name] = button(adder, text=False)
            self.quick[item.name].setIconSize(QSize(22, 22))
            self.quick[item.name].setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.quick[item.name].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.shelves: dict[str, QToolButton] = {}
        grid = QGridLayout()
        grid.setSpacing(3)
        for place, shelf in enumerate(dict.fromkeys(item.row.shelf for item in self._items)):
            opener = self.shelves[shelf] = QToolButton()
            opener.setText(shelf)
            opener.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            menu = QMenu(opener, toolTipsVisible=True)
            menu.aboutToShow.connect(partial(self._stock_shelf, menu, shelf))
            opener.clicked.connect(partial(drop_menu, menu, opener))  # A menu button’s arrow would overlap the name.
            grid.addWidget(opener, *divmod(place, _SHELVES_A_ROW))
        self.setLayout(column(self.search, row(*self.quick.values(), spacing=3), grid, spacing=3))

    def _choose(self, item: _Item) -> None:
        self.chosen.emit(item.fitting.type, item.fitting.options)

    def _icon(self, item: _Item) -> QIcon:
        return QIcon(SymbolIcon(symbol(self.design.edition, replace(item.fitting, arcs=(), mass=None))))

    def _figures(self, item: _Item) -> tuple[str, str]:
        line = fitting_line(self.design, replace(item.fitting, key=0), self.rules)
        return figure(line.mass), figure(line.points)

    def _options(self) -> list[Option]:
        return [
            Option(
                item,
                item.name,
                f"{spaced(item.fitting.type)} {item.row.shelf} {item.row.about}",
                (Cell(item.name, item.row.about), item.row.shelf, *self._figures(item)),
            )
            for item in self._items
        ]

    def _stock_shelf(self, menu: QMenu, shelf: str) -> None:
        """A long shelf puts each type's classes or kinds in a menu of their own."""
        menu.clear()
        items = [item for item in self._items if item.row.shelf == shelf]
        for name, like in groupby(items, lambda item: item.row.name):
            own = list(like)
            parent = menu.addMenu(self._icon(own[0]), name) if len(own) > 1 and len(items) > _LONG_SHELF else menu
            for item in own:
                entry = parent.addAction(
                    self._icon(item), "{}\t{} mass, {} points".format(item.name, *self._figures(item))
                )
                entry.setToolTip(item.row.about)
                entry.triggered.connect(lambda _=False, item=item: self._choose(item))


def _items(design: Design) -> Iterator[_Item]:
    for fitting_type, kind in price_list(design.edition).items():
        choices = kind.options.get(kind.listed_by)
        for choice in choices if isinstance(choices, tuple) else (True,):
            options = kind.chosen({kind.listed_by: choice}) if choices else ()
            yield _Item(usual_fitting(design, fitting_type, options), kind, choice in kind.quick)
