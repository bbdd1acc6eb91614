"""What the star map shows at this moment, and where on the screen each system falls."""

from collections.abc import Sequence
from math import sqrt

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QSizeF

from fleetdesk.planning.route import Chart
from fleetdesk.planning.route.reach import Reach
from fleetdesk.rules.routes.star_map import GRAINS_A_LY, LAST_HEX, StarMap, StarSystem

UNREACHED, SAFE, TRAP = range(3)
COLUMN_WIDTH = sqrt(3) / 2  # In hexes.
_PIXELS_A_LY = (1e-3, 400.0)
_FIT_MARGIN_PIXELS = 34


class MapScene:
    """Places are in light years with y downward, as on the screen. Height above the plane is not drawn."""

    def __init__(self) -> None:
        self.centre, self.pixels_a_ly, self.size = np.zeros(2), 10.0, QSizeF(1, 1)
        self.groups: dict[int, list[str]] = {}  # Names, by system's id.
        self.start_id: int | None = None
        self.jump_ly = 0.0
        self.target_ids: Sequence[int] = ()
        self.avoided_ids: Sequence[int] = ()
        self.path: Sequence[int] = ()
        self.gap: Sequence[int] = ()
        self.lit_leg: int | None = None
        self.show_chart(Chart(StarMap({})))

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        self.sources = np.array(chart.sources, dtype=np.uint8)
        self.place_systems()
        self.show_reach(None)

    def place_systems(self) -> None:
        chart, systems = self.chart, self.chart.systems
        across, down = (
            np.array(axis, dtype=np.float64) for axis in ([each.x for each in systems], [each.y for each in systems])
        )
        if chart.star_map.is_hex:
            self.places = np.array([across * COLUMN_WIDTH, down + (1 - across % 2) / 2]) * self.hex_ly
        else:
            self.places = np.array([across, -down]) / GRAINS_A_LY

    def show_reach(self, reach: Reach | None) -> None:
        self.standing = np.full(len(self.chart.systems), UNREACHED, dtype=np.uint8)
        for standing, ids in ((SAFE, reach.safe), (TRAP, reach.traps)) if reach else ():
            self.standing[[self.chart.numbers[system_id] for system_id in ids]] = standing

    @property
    def hex_ly(self) -> float:
        return self.chart.star_map.hex_hundredths_ly / 100

    def pixels(self, numbers: list[int] | slice = slice(None)) -> NDArray[np.float64]:
        corner = self.centre * self.pixels_a_ly - (self.size.width() / 2, self.size.height() / 2)
        return np.asarray(self.places[:, numbers] * self.pixels_a_ly - corner[:, None])

    def points(self, system_ids: Sequence[int]) -> list[QPointF]:
        numbers = [self.chart.numbers[each] for each in system_ids if each in self.chart.numbers]
        return [QPointF(x, y) for x, y in self.pixels(numbers).T.tolist()]

    def place_at(self, point: QPointF) -> NDArray[np.float64]:
        offset = np.array([point.x() - self.size.width() / 2, point.y() - self.size.height() / 2])
        return np.asarray(self.centre + offset / self.pixels_a_ly)

    def position_at(self, point: QPointF) -> tuple[int, int]:
        """A system's x and y for this point: the nearest hex, or the nearest tenth of a light year."""
        across, down = self.place_at(point).tolist()
        if not self.chart.star_map.is_hex:
            return round(across * 10) * GRAINS_A_LY // 10, round(-down * 10) * GRAINS_A_LY // 10
        column = min(max(round(across / self.hex_ly / COLUMN_WIDTH), 0), LAST_HEX)
        return column, min(max(round(down / self.hex_ly - (1 - column % 2) / 2), 0), LAST_HEX)

    def system_at(self, point: QPointF, within_pixels: int = 10) -> StarSystem | None:
        if not self.chart.systems:
            return None
        gaps = np.square(self.pixels() - [[point.x()], [point.y()]]).sum(0)
        number = int(gaps.argmin())
        return self.chart.systems[number] if gaps[number] <= within_pixels**2 else None

    def zoom(self, factor: float, about: QPointF) -> None:
        before = self.place_at(about)
        self.pixels_a_ly = float(np.clip(self.pixels_a_ly * factor, *_PIXELS_A_LY))
        self.centre = self.centre + before - self.place_at(about)

    def fit(self, system_ids: Sequence[int] | None = None) -> None:
        places = (
            self.places if system_ids is None else self.places[:, [self.chart.numbers[each] for each in system_ids]]
        )
        if places.size:
            least, most = places.min(1), places.max(1)
            room = np.maximum(np.array([self.size.width(), self.size.height()]) - 2 * _FIT_MARGIN_PIXELS, 1)
            self.centre = (least + most) / 2
            self.pixels_a_ly = float(np.clip((room / np.maximum(most - least, 4 * self.hex_ly)).min(), *_PIXELS_A_LY))
