"""A ship's system diagram: symbols on a grid, hull rows and a fuel track. It scales to any paint device."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import count, groupby
from math import ceil, isqrt, radians, sin
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from fleetdesk.rules.figures import figure
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.ships.arcs import BEARINGS
from fleetdesk.rules.ships.bill import PricedDesign
from fleetdesk.rules.ships.condition import (
    DRIVE,
    FTL,
    Fault,
    System,
    systems,
    thrust_left,
)
from fleetdesk.rules.ships.price_list import TURRET, Part, price_list
from fleetdesk.sheets.lettering import set_type
from fleetdesk.sheets.remarks import handicaps, squadrons
from fleetdesk.sheets.symbols import CELL, Symbol, plain_symbol, star, symbol

BOX = 10
_MARGIN = 8
_TITLE_HEIGHT = 38
_REMARK_HEIGHT = 11
_LEAST_COLUMNS = 6
_MOST_COLUMNS = 19  # What a page can take.
_LETTERS_A_CELL = 6
_MOST_DRAWN_APART = 48  # More like items than this share one symbol and a count.
_MOST_FUEL_BOXES = 36
_CENTRE = Qt.AlignmentFlag.AlignCenter


class Condition(Struct, frozen=True):
    """What a particular ship adds to its design's diagram."""

    name: str
    faults: tuple[Fault, ...]
    hull_damage: int
    fuel_fp: Fraction
    armour_damage: int = 0

    @classmethod
    def of(cls, ship: Ship, fuel_fp: Fraction) -> "Condition":
        return cls(ship.name, ship.faults, ship.hull_damage, fuel_fp, ship.armour_damage)


class Inks(NamedTuple):
    line: QColor
    fuel: QColor
    damage: QColor


class Placed(NamedTuple):
    centre: QPointF
    symbol: Symbol
    systems: Sequence[System]

    @property
    def bounds(self) -> QRectF:
        return QRectF(self.centre.x() - CELL / 2, self.centre.y() - CELL / 2, CELL, CELL)


class BoxRow(NamedTuple):
    bounds: QRectF
    numbers: range  # Of its boxes, from 0, in the order in which they are lost.

    def box(self, number: int) -> QRectF:
        return QRectF(self.bounds.x() + (number - self.numbers.start) * BOX, self.bounds.y(), BOX, BOX)


def box_at(rows: Sequence[BoxRow], point: QPointF) -> int | None:
    row = next((each for each in rows if each.bounds.contains(point)), None)
    return row and min(row.numbers.start + int((point.x() - row.bounds.x()) // BOX), row.numbers[-1])


def next_to_mark(systems: Sequence[System], faults: Sequence[Fault]) -> System:
    """One symbol can stand for many items. Clicks take them out one by one, then bring them back."""
    damaged = {fault.system for fault in faults}
    return next((each for each in systems if each.id not in damaged), systems[-1])


class Diagram:
    def __init__(self, priced: PricedDesign, condition: Condition | None = None) -> None:
        self._priced = priced
        design, bill = self.design, self._bill = priced.design, priced.bill
        self.condition = condition or Condition(design.name, (), 0, bill.fuel.capacity_fp)
        self.placed: list[Placed] = []
        bands, layers = self._bands(), [sum(layer) for layer in reversed(bill.armour)]
        widest_row = min(max(*bill.hull_rows, *layers, 1) * BOX, _MOST_COLUMNS * CELL)
        columns = min(max(_LEAST_COLUMNS, isqrt(sum(map(len, bands))) + 1, ceil(widest_row / CELL)), _MOST_COLUMNS)
        self._width = columns * CELL + 2 * _MARGIN
        top = float(_MARGIN + _TITLE_HEIGHT)
        for band in bands[:-1]:
            top = self._place(band, columns, top)
        self.armour_rows, top = self._lay_boxes(layers, widest_row, top + 4)
        self.hull_rows, top = self._lay_boxes(bill.hull_rows, widest_row, top)
        top = self._place(bands[-1], columns, top + 2)

        self._fp_per_box = next(step for step in _round_steps() if bill.fuel.capacity_fp <= step * _MOST_FUEL_BOXES)
        self._fuel_top = top + 15
        self._fuel_boxes = ceil(bill.fuel.capacity_fp / self._fp_per_box)
        fuel_rows = ceil(self._fuel_boxes * BOX / (columns * CELL))
        self._fuel_columns = ceil(self._fuel_boxes / fuel_rows)
        self._remarks_top = self._fuel_top + fuel_rows * (BOX + 2)
        self._squadrons = list(squadrons(design, columns * _LETTERS_A_CELL))
        self._remarks = [*self._squadrons, *(handicaps(priced, condition.faults) if condition else ())]
        self.size = QSizeF(self._width, self._remarks_top + len(self._remarks) * _REMARK_HEIGHT + _MARGIN)

    @property
    def size_when_damaged(self) -> QSizeF:
        """With room for the remarks that damage usually adds."""
        lines = max(len(self._squadrons) + 2 - len(self._remarks), 0)
        return self.size + QSizeF(0, lines * _REMARK_HEIGHT)

    def symbol_at(self, point: QPointF) -> Placed | None:
        return next((placed for placed in self.placed if placed.bounds.contains(point)), None)

    def paint(self, painter: QPainter, inks: Inks) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(inks.line, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(QPointF(), self.size).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        design, bill = self.design, self._bill
        kind = bill.ship_class if self.condition.name == design.name else design.name
        self._write(painter, self.condition.name, _MARGIN - 2, 12, bold=True)
        price = f"{bill.points:,} points" if bill.cpv is None else f"{bill.points:,} pts · {bill.cpv:,} CPV"
        if bill.cpv is not None and kind != bill.ship_class and design.frame and design.frame.kind:
            kind = f"{kind} {bill.ship_class}" if design.name not in self.condition.name else bill.ship_class
        self._write(painter, kind, _MARGIN + 12, 8)
        self._write(painter, f"Mass {design.mass:,} · {price}", _MARGIN + 22, 8)
        self._paint_armour(painter, inks)
        self._paint_hull(painter, inks)
        self._paint_fuel(painter, inks)
        self._paint_symbols(painter, inks)
        for place, remark in enumerate(self._remarks):
            painter.setPen(inks.line if place < len(self._squadrons) else inks.damage)
            self._write(painter, remark, self._remarks_top + place * _REMARK_HEIGHT, 8)

    def _bands(self) -> list[list[list[System]]]:
        """Weapons, defences, everything else, then drives. Each band is a list of symbols' systems."""
        rows = price_list(self.design.edition)
        order = {fitting_type: place for place, fitting_type in enumerate(rows)}
        bands: list[list[list[System]]] = [[], [], [], []]
        for (system_type, _), like in groupby(systems(self._priced), lambda each: (each.type, each.fitting)):
            if system_type in (FTL, DRIVE):
                band = 3
            elif system_type in ("fire-control", "fireControl", "adfc"):
                band = 1
            else:
                band = {Part.WEAPONS: 0, Part.DEFENCES: 1}.get(rows[system_type].part, 2)
            items = list(like)
            bands[band] += [items] if len(items) > _MOST_DRAWN_APART else [[item] for item in items]
        return [sorted(band, key=lambda like: order.get(like[0].type, 0)) for band in bands]

    def _lay_boxes(self, lengths: Sequence[int], width: int, top: float) -> tuple[list[BoxRow], float]:
        """A row that is too long for a page runs on, with no gap above its rest."""
        rows, first = [], 0
        for length in lengths:
            for start in range(first, first + length, width // BOX):
                numbers = range(start, min(start + width // BOX, first + length))
                rows.append(BoxRow(QRectF((self._width - width) / 2, top, len(numbers) * BOX, BOX), numbers))
                top += BOX
            first, top = first + length, top + 2
        return rows, top

    def _place(self, band: list[list[System]], columns: int, top: float) -> float:
        per_row = ceil(len(band) / ceil(len(band) / columns)) if band else 1
        for first in range(0, len(band), per_row):
            row = sorted(band[first : first + per_row], key=lambda like: _beam_side(like[0]))
            left = (self._width - len(row) * CELL) / 2
            for column, like in enumerate(row):
                centre = QPointF(left + (column + 0.5) * CELL, top + CELL / 2)
                self.placed.append(Placed(centre, self._symbol(like[0]), like))
            top += CELL + (7 if any(len(like) > 1 or self._symbol(like[0]).caption for like in row) else 0)
        return top

    @cached_property
    def _turrets(self) -> list[System]:
        return [each for each in systems(self._priced) if each.type == TURRET]

    def _symbol(self, system: System) -> Symbol:
        if fitting := system.fitting:
            turrets = self._turrets
            if fitting.type == TURRET:
                fitting = replace(fitting, options=((TURRET, turrets.index(system) + 1),))
            elif 0 < (number := int(dict(fitting.options).get(TURRET, 0))) <= len(turrets):
                fitting = replace(fitting, arcs=(turrets[number - 1].fitting or fitting).arcs)
            return symbol(self.design.edition, fitting)
        return plain_symbol(
            system.type, str(thrust_left(self.design, self.condition.faults)) if system.id == DRIVE else ""
        )

    def _paint_symbols(self, painter: QPainter, inks: Inks) -> None:
        faulty = {fault.system for fault in self.condition.faults}
        for placed in self.placed:
            working = sum(system.id not in faulty for system in placed.systems)
            weakened = placed.systems[0].id == DRIVE and thrust_left(self.design, self.condition.faults) > 0
            painter.translate(placed.centre)
            placed.symbol.paint(painter, inks.line if working else inks.damage)
            many = f"× {working:,}" if len(placed.systems) > 1 else ""
            if caption := f"{placed.symbol.caption} {many}".strip():
                set_type(painter, 7, bold=True)
                painter.setPen(inks.line if working == len(placed.systems) else inks.damage)
                painter.drawText(QRectF(-CELL, CELL / 2 - 3, 2 * CELL, 11), _CENTRE, caption)
            if not working and not weakened:
                painter.setPen(QPen(inks.damage, 2))
                painter.drawLines(_cross(QRectF(-11, -11, 22, 22)))
            painter.translate(-placed.centre)

    def _paint_armour(self, painter: QPainter, inks: Inks) -> None:
        """Circles, with a dot in those that regenerate."""
        regenerates = [
            flag for plain, special in reversed(self._bill.armour) for flag in [False] * plain + [True] * special
        ]
        painter.setPen(QPen(inks.line, 0.9))
        for row in self.armour_rows:
            for number in row.numbers:
                painter.drawEllipse(row.box(number).center(), 4.4, 4.4)
                if regenerates[number]:
                    painter.drawEllipse(row.box(number).center(), 1, 1)
        _cross_out(painter, inks, self.armour_rows, self.condition.armour_damage)

    def _paint_hull(self, painter: QPainter, inks: Inks) -> None:
        lines, stars = [], self._bill.crew_stars
        for row in self.hull_rows:
            left, top = row.bounds.x(), row.bounds.y()
            lines += [QLineF(left + box * BOX, top, left + box * BOX, top + BOX) for box in range(1, len(row.numbers))]
            for number in stars:
                if number - 1 in row.numbers:
                    painter.fillPath(star().translated(row.box(number - 1).center()), inks.line)
        painter.setPen(QPen(inks.line, 0.9))
        painter.drawRects([row.bounds for row in self.hull_rows])
        painter.drawLines(lines)
        _cross_out(painter, inks, self.hull_rows, self.condition.hull_damage)

    def _paint_fuel(self, painter: QPainter, inks: Inks) -> None:
        capacity_fp, fuel_fp = self._bill.fuel.capacity_fp, self.condition.fuel_fp
        held = figure(capacity_fp) if fuel_fp == capacity_fp else f"{figure(fuel_fp)} of {figure(capacity_fp)}"
        painter.setPen(QPen(inks.line, 0.7))
        self._write(painter, f"Fuel {held} FP · {self._fp_per_box:,} a box", self._fuel_top - 14, 8)
        left = (self._width - self._fuel_columns * BOX) / 2
        whole, filled = float(capacity_fp / self._fp_per_box), float(fuel_fp / self._fp_per_box)
        boxes = []
        for number in range(self._fuel_boxes):
            row, column = divmod(number, self._fuel_columns)
            box = QRectF(left + column * BOX, self._fuel_top + row * (BOX + 2), BOX * min(whole - number, 1), BOX)
            boxes.append(box)
            if filled > number:
                painter.fillRect(QRectF(box.x(), box.y(), BOX * min(filled - number, 1), BOX), inks.fuel)
        painter.drawRects(boxes)

    def _write(self, painter: QPainter, text: str, top: float, size: int, *, bold: bool = False) -> None:
        set_type(painter, size, bold=bold)
        width = self._width - 2 * _MARGIN
        fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, width)
        painter.drawText(QRectF(0, top, self._width, size + 5), _CENTRE, fitted)


def _cross_out(painter: QPainter, inks: Inks, rows: Sequence[BoxRow], lost: int) -> None:
    boxes = (row.box(number) for row in rows for number in range(row.numbers.start, min(row.numbers.stop, lost)))
    painter.setPen(QPen(inks.damage, 1.5))
    painter.drawLines([line for box in boxes for line in _cross(box.adjusted(1.5, 1.5, -1.5, -1.5))])


def _beam_side(system: System) -> int:
    """Weapons that favour port are drawn to the left, and starboard to the right."""
    arcs = system.fitting.arcs if system.fitting else ()
    return round(sum(sin(radians(BEARINGS[arc])) for arc in arcs))


def _round_steps() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def _cross(bounds: QRectF) -> list[QLineF]:
    return [QLineF(bounds.topLeft(), bounds.bottomRight()), QLineF(bounds.topRight(), bounds.bottomLeft())]
