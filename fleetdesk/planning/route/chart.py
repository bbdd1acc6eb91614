"""The map arranged for searching: systems by number, and each one's neighbours found when first wanted."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from fleetdesk.rules.routes.star_map import GRAINS_A_LY, GRAINS_A_STEP, StarMap, slanted_row

Numbers = NDArray[np.int64]
Jump = tuple[int, int]  # A distance in hundredths of a light year, and the number of the system reached.

HUNDREDTHS_A_LY = 100
_MOST_JUMPS_KEPT = 2_000_000


class Chart:
    def __init__(self, star_map: StarMap) -> None:
        self.star_map = star_map
        self.systems = list(star_map.systems.values())
        self.numbers = {system_id: number for number, system_id in enumerate(star_map.systems)}
        self.sources = [int(system.sources) for system in self.systems]
        self.avoided = frozenset(number for number, system in enumerate(self.systems) if system.avoid)
        if star_map.is_hex:
            axes = [[system.x for system in self.systems], [slanted_row(system) for system in self.systems]]
        else:
            axes = [
                [each.x for each in self.systems],
                [each.y for each in self.systems],
                [each.z for each in self.systems],
            ]
        self._axes = np.array(axes, dtype=np.int64)
        self._neighbours: dict[int, Neighbours] = {}

    def distances(self, number: int, others: Numbers | slice = slice(None)) -> Numbers:
        """`StarMap.distance_ly` for many systems at once, in hundredths."""
        offsets = self._axes[:, others] - self._axes[:, number : number + 1]
        if self.star_map.is_hex:
            return np.asarray((np.abs(offsets).sum(0) + np.abs(offsets.sum(0))) // 2 * self.star_map.hex_hundredths_ly)
        # Floats hold these squares exactly up to 94 LY, and beyond that err by far less than a grain.
        steps = np.ceil(np.sqrt(np.square(offsets, dtype=np.float64).sum(0)) / GRAINS_A_STEP)
        return np.asarray(steps.astype(np.int64) * (HUNDREDTHS_A_LY * GRAINS_A_STEP // GRAINS_A_LY))

    def neighbours(self, most_hundredths: int) -> "Neighbours":
        if most_hundredths not in self._neighbours:
            per_hundredth = (
                1 / self.star_map.hex_hundredths_ly if self.star_map.is_hex else GRAINS_A_LY / HUNDREDTHS_A_LY
            )
            cells = self._axes // (int(most_hundredths * per_hundredth) + 1)
            self._neighbours[most_hundredths] = Neighbours(self, most_hundredths, cells)
        return self._neighbours[most_hundredths]


class Neighbours(dict[int, list[Jump]]):
    """The jumps from each system, shortest first. Space is cut into cells one jump wide, to keep the look local."""

    def __init__(self, chart: Chart, most_hundredths: int, cells: Numbers) -> None:
        super().__init__()
        self._chart, self._most = chart, most_hundredths
        self._cells = [tuple(cell) for cell in cells.T.tolist()]
        self._members: dict[tuple[int, ...], list[int]] = {}
        for number, cell in enumerate(self._cells):
            self._members.setdefault(cell, []).append(number)
        self._steps = [(-1, 0, 1) if np.ptp(axis) else (0,) for axis in cells]
        self._nearby: dict[tuple[int, ...], Numbers] = {}
        self._kept = 0

    def __missing__(self, number: int) -> list[Jump]:
        if (cell := self._cells[number]) not in self._nearby:
            around = product(
                *([place + step for step in steps] for place, steps in zip(cell, self._steps, strict=True))
            )
            self._nearby[cell] = np.array([each for other in around for each in self._members.get(other, ())])
        nearby = self._nearby[cell]
        distances = self._chart.distances(number, nearby)
        within = (distances <= self._most) & (nearby != number)
        jumps = sorted(zip(distances[within].tolist(), nearby[within].tolist(), strict=True))
        # Where every system is near every other, keeping them all would take gigabytes.
        if self._kept < _MOST_JUMPS_KEPT:
            self[number], self._kept = jumps, self._kept + len(jumps)
        return jumps
