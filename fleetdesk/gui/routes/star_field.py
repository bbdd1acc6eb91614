"""Painting the star map. Symbols and names are drawn while there is room for them, and a dot for each beyond that."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import floor, log10

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QWidget

from fleetdesk.gui.routes.map_scene import COLUMN_WIDTH, SAFE, TRAP, UNREACHED, MapScene
from fleetdesk.gui.theme import alarm_colour, faded, ink_on
from fleetdesk.gui.timeline.bars import small_font
from fleetdesk.rules.routes.star_map import NO_SOURCE, Source

_SIDE = 24
_MOST_SYMBOLS, _MOST_NAMES = 500, 120
_LEAST_HEX_PIXELS = 22
_REACH_COLOUR = "#35a565"
# The best source comes first, and is the one drawn.
_SOURCE_COLOURS = {Source.DEPOT: "#8a63d2", Source.GAS_GIANT: "#e39a1f", Source.OCEAN: "#2f7fe0", Source.ICE: "#3cb8c4"}
_DRY_COLOUR = "#8791a0"


def _best(sources: int) -> Source:
    return next((source for source in _SOURCE_COLOURS if source & sources), NO_SOURCE)


@lru_cache(maxsize=256)
def _symbol(sources: int, standing: int, avoided: bool, alarm_name: str, ratio: float) -> QPixmap:
    pixmap = QPixmap(round(_SIDE * ratio), round(_SIDE * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    source, centre = _best(sources), QPointF()
    colour = QColor(_SOURCE_COLOURS.get(source, _DRY_COLOUR))
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(_SIDE / 2, _SIDE / 2)
        if standing != UNREACHED:
            painter.setPen(
                QPen(QColor(alarm_name), 1.5, Qt.PenStyle.DotLine) if standing == TRAP else Qt.PenStyle.NoPen
            )
            painter.setBrush(faded(alarm_name, 40) if standing == TRAP else faded(_REACH_COLOUR, 70))
            painter.drawEllipse(centre, 10.5, 10.5)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        if source is Source.DEPOT:
            painter.drawRect(QRectF(-5, -5, 10, 10))
        elif source is Source.ICE:
            painter.drawPolygon([QPointF(0, -6), QPointF(5.5, 0), QPointF(0, 6), QPointF(-5.5, 0)])
        elif source is Source.OCEAN:
            painter.drawPolygon([QPointF(0, -7), QPointF(4, 0), QPointF(-4, 0)])
            painter.drawEllipse(QPointF(0, 1.5), 4.3, 4.3)
        elif source is Source.GAS_GIANT:
            painter.drawEllipse(centre, 4.8, 4.8)
            painter.setPen(QPen(colour, 1.5))
            painter.drawLine(QLineF(-8, 3, 8, -3))
        else:
            painter.drawEllipse(centre, 2.8, 2.8)
        if avoided:
            painter.setPen(QPen(QColor(alarm_name), 1.8))
            painter.drawLines([QLineF(-7, -7, 7, 7), QLineF(-7, 7, 7, -7)])
    return pixmap


class StarField(pg.GraphicsWidget):
    """A child of the view box itself, so it works in pixels."""

    def __init__(self, scene: MapScene, box: pg.ViewBox) -> None:
        super().__init__()
        self._scene, self._font = scene, small_font()
        self._dot_colours = np.array(
            [QColor(_SOURCE_COLOURS.get(_best(sources), _DRY_COLOUR)).rgba() for sources in range(2 ** len(Source))],
            dtype=np.uint32,
        )
        self.setParentItem(box)
        box.sigResized.connect(lambda: self.setGeometry(box.rect()))

    def boundingRect(self) -> QRectF:
        return QRectF(self.rect())

    def paint(self, painter: QPainter, *_: object) -> None:
        scene, palette = self._scene, QGuiApplication.palette()
        painter.setFont(self._font)
        if not scene.chart.systems:
            painter.setPen(palette.placeholderText().color())
            painter.drawText(
                self.rect(), Qt.AlignmentFlag.AlignCenter, "No map yet.\nDouble-click to add a system, or import a map."
            )
            return
        x, y = scene.pixels()
        seen = np.flatnonzero((x >= 0) & (x < self.width()) & (y >= 0) & (y < self.height()))
        if len(seen) > _MOST_SYMBOLS:
            self._paint_dots(painter, seen, x[seen].astype(np.intp), y[seen].astype(np.intp))
        elif scene.chart.star_map.is_hex:
            self._paint_hexes(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_route(painter)
        numbers = scene.chart.numbers
        key = [
            numbers[each] for each in (*scene.path, *scene.gap, *scene.target_ids, scene.start_id) if each in numbers
        ]
        drawn = seen.tolist() if len(seen) <= _MOST_SYMBOLS else key
        self._paint_symbols(painter, drawn)
        self._paint_names(painter, key, drawn if len(seen) <= _MOST_NAMES else [])
        self._paint_scale(painter)

    def _paint_dots(self, painter: QPainter, seen: NDArray[np.intp], x: NDArray[np.intp], y: NDArray[np.intp]) -> None:
        scene, base = self._scene, QGuiApplication.palette().base().color()
        width, height = int(self.width()) + 4, int(self.height()) + 4
        pixels = np.full(height * width, base.rgba(), dtype=np.uint32)
        colours = self._dot_colours[scene.sources[seen]]
        if scene.standing.any():  # Reach matters more than the kind of fuel.
            by_standing = [QGuiApplication.palette().mid().color(), QColor(_REACH_COLOUR), alarm_colour()]
            colours = np.array([each.rgba() for each in by_standing], dtype=np.uint32)[scene.standing[seen]]
        side, corners = 2 if len(seen) > 5000 else 3, y * width + x
        for down, across in np.ndindex(side, side):
            pixels[corners + down * width + across] = colours
        painter.drawImage(-1, -1, QImage(pixels.data, width, height, QImage.Format.Format_RGB32))

    def _paint_hexes(self, painter: QPainter) -> None:
        scene = self._scene
        if (size := scene.hex_ly * scene.pixels_a_ly) < _LEAST_HEX_PIXELS:
            return
        (left, top), (right, bottom) = scene.position_at(QPointF()), scene.position_at(self.rect().bottomRight())
        columns, rows = (each.ravel() for each in np.mgrid[max(left - 1, 0) : right + 2, max(top - 1, 0) : bottom + 2])
        centres = np.array([columns * COLUMN_WIDTH, rows + (1 - columns % 2) / 2]).T * size
        centres -= scene.place_at(QPointF()) * scene.pixels_a_ly
        radius = size / 2 / COLUMN_WIDTH
        upper_half = np.array([(-radius, 0), (-radius / 2, -size / 2), (radius / 2, -size / 2), (radius, 0)])
        painter.setPen(faded(QGuiApplication.palette().mid().color(), 150))
        for corners in (centres[:, None] + upper_half).tolist():
            painter.drawPolyline([QPointF(*corner) for corner in corners])

    def _paint_route(self, painter: QPainter) -> None:
        scene, link = self._scene, QGuiApplication.palette().link().color()
        painter.setBrush(Qt.BrushStyle.NoBrush)
        # A huge dashed circle is slow to draw, and none of it would be seen.
        if scene.start_id and 0 < (radius := scene.jump_ly * scene.pixels_a_ly) < self.width():
            painter.setPen(QPen(faded(_REACH_COLOUR, 150), 1))
            for point in scene.points([scene.start_id]):
                painter.drawEllipse(point, radius, radius)
        for number, (one, two) in enumerate(pairwise(scene.points(scene.path))):
            painter.setPen(QPen(link, 4.5 if number == scene.lit_leg else 2))
            painter.drawLine(one, two)
        painter.setPen(QPen(alarm_colour(), 2, Qt.PenStyle.DashLine))
        painter.drawPolyline(QPolygonF(scene.points(scene.gap)))
        targets = scene.points(scene.target_ids)
        for point in targets:
            painter.setPen(QPen(link, 2.5 if point is targets[-1] else 1.2))
            painter.drawEllipse(point, 12.5, 12.5)

    def _paint_symbols(self, painter: QPainter, numbers: list[int]) -> None:
        scene, alarm, ratio = self._scene, alarm_colour().name(), painter.device().devicePixelRatio()
        corners = (scene.pixels(numbers).T - _SIDE / 2).round().astype(int).tolist()
        for number, standing, (x, y) in zip(numbers, scene.standing[numbers].tolist(), corners, strict=True):
            system = scene.chart.systems[number]
            avoided = system.avoid or system.id in scene.avoided_ids
            painter.drawPixmap(x, y, _symbol(scene.chart.sources[number], standing, avoided, alarm, ratio))

    def _paint_names(self, painter: QPainter, key: list[int], others: list[int]) -> None:
        """Groups' flags, then the route's names, then the rest, each left out if it would cover an earlier one."""
        scene, palette, metrics = self._scene, QGuiApplication.palette(), painter.fontMetrics()
        taken: list[QRect] = []

        def room_for(text: str, point: Sequence[float], above: bool) -> QRect | None:
            width, height = metrics.horizontalAdvance(text) + 6, metrics.height()
            bounds = QRect(
                round(point[0]) - width // 2, round(point[1]) + (-12 - height if above else 10), width, height
            )
            if any(map(bounds.intersects, taken)):
                return None
            taken.append(bounds)
            return bounds

        flagged = sorted(
            (each for each in scene.groups if each in scene.chart.numbers), key=lambda each: each != scene.start_id
        )
        on_screen = (pair for pair in zip(flagged, scene.points(flagged), strict=True) if self.rect().contains(pair[1]))
        for _, (system_id, point) in zip(range(_MOST_NAMES // 4), on_screen, strict=False):
            first, *more = scene.groups[system_id]
            text = metrics.elidedText(first, Qt.TextElideMode.ElideRight, 120) + (f" +{len(more)}" if more else "")
            if bounds := room_for(text, (point.x(), point.y()), True):
                colour = (palette.link() if system_id == scene.start_id else palette.placeholderText()).color()
                painter.fillRect(bounds, colour)
                painter.setPen(ink_on(colour))
                painter.drawText(bounds, Qt.AlignmentFlag.AlignCenter, text)
        numbers = list(dict.fromkeys([*key[::-1], *others]))
        for number, point in zip(numbers, scene.pixels(numbers).T.tolist(), strict=True):
            name = scene.chart.systems[number].name
            if bounds := room_for(name, point, False) or room_for(name, point, True):
                painter.setPen((palette.text() if number in key else palette.placeholderText()).color())
                painter.drawText(bounds, Qt.AlignmentFlag.AlignCenter, name)

    def _paint_scale(self, painter: QPainter) -> None:
        most_ly = 90 / self._scene.pixels_a_ly
        power = 10.0 ** floor(log10(most_ly))
        length_ly = max(digit * power for digit in (1, 2, 5) if digit * power <= most_ly * 1.001)
        right, y = 8 + length_ly * self._scene.pixels_a_ly, self.height() - 8
        painter.setPen(QGuiApplication.palette().placeholderText().color())
        painter.drawPolyline([QPointF(8, y - 4), QPointF(8, y), QPointF(right, y), QPointF(right, y - 4)])
        painter.drawText(QPointF(right + 5, y + 1), f"{length_ly:g} LY")


class MapLegend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFont(small_font())
        self.setFixedHeight(_SIDE)

    def paintEvent(self, event: QPaintEvent) -> None:
        entries = [(source.label.capitalize(), source, UNREACHED) for source in _SOURCE_COLOURS]
        left = -4
        with QPainter(self) as painter:
            painter.setPen(self.palette().placeholderText().color())
            for text, source, standing in (*entries, ("In reach", NO_SOURCE, SAFE), ("No way back", NO_SOURCE, TRAP)):
                painter.drawPixmap(
                    left, 0, _symbol(source, standing, False, alarm_colour().name(), self.devicePixelRatio())
                )
                width = self.fontMetrics().horizontalAdvance(text)
                painter.drawText(QRect(left + _SIDE + 1, 0, width + 2, _SIDE), Qt.AlignmentFlag.AlignVCenter, text)
                left += _SIDE + width + 7
