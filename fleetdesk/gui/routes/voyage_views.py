"""A voyage as tables of its legs, its fuel and its stops, and as a plot."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

import pyqtgraph as pg
from PySide6.QtCore import Qt

from fleetdesk.gui.theme import SERIES_COLOURS
from fleetdesk.gui.widgets.plot import Plot
from fleetdesk.gui.widgets.table import Cell, Row
from fleetdesk.planning.route.stops import Task, turns_taken
from fleetdesk.rules.figures import figure
from fleetdesk.rules.routes.voyage import Voyage
from fleetdesk.rules.weeks import week_text

LEG_HEADINGS = ("Week", "Jump", ">LY", "Limited by")
STOP_HEADINGS = ("At", ">Turns", "Ship", "Task", ">FP")


def leg_rows(voyage: Voyage, now: int) -> list[Row]:
    return [
        (
            Cell(week_text(now + number), f"It leaves in this week, and arrives in {week_text(now + number + 1)}."),
            f"{leg.start.system.name} → {leg.end.name}",
            figure(leg.distance_ly, 2),
            Cell(leg.limiting.name, f"{leg.limiting.name} could have gone least further."),
        )
        for number, leg in enumerate(voyage.legs)
    ]


def fuel_table(voyage: Voyage) -> tuple[list[str], list[Row]]:
    headings = ["Ship", ">Now", *(f">To {leg.end.name}" for leg in voyage.legs), ">At the end"]
    rows: list[Row] = []
    for ship in voyage.ships:
        cells = [Cell(ship.name, bold=ship.pumps > 0), Cell(figure(ship.fuel_fp))]
        left_fp = ship.fuel_fp
        for leg in voyage.legs:
            left_fp = leg.start.leaving_fp.get(ship.id, left_fp)
            if ship.id in leg.arriving_fp:
                burn = f"{figure(leg.distance_ly, 2)} LY × {figure(ship.burn_fp_per_ly, 2)} FP"
                text = f"{figure(left_fp)} → {figure(leg.arriving_fp[ship.id])}"
                cells.append(Cell(text, f"On leaving, and on arriving. It burns {burn}."))
            else:
                cells.append(Cell("stays" if ship.id in leg.start.leaving_fp else ""))
        left_fp = voyage.last_call.leaving_fp.get(ship.id, left_fp)
        rows.append([*cells, Cell(figure(left_fp), gauge=float(left_fp / ship.capacity_fp))])
    return headings, rows


def stop_rows(voyage: Voyage, calls: Sequence[list[Task]]) -> list[Row]:
    rows: list[Row] = []
    for call, tasks in zip(voyage.calls, calls, strict=True):
        if tasks:
            total = Cell(f"{turns_taken(tasks):,}", "Stops take turns, but no weeks.", bold=True)
            rows.append((Cell(call.system.name, bold=True), total, "", "", ""))
            rows += [("", task.turns, task.ships, task.text, figure(task.fuel_fp)) for task in tasks]
    return rows


class FuelPlot(Plot):
    """Against distance: the tankers' fuel, the other ships', and the whole group's."""

    def __init__(self) -> None:
        super().__init__()
        self.legend = self.addLegend(offset=(-4, 1), colCount=3)
        self.curves = {
            name: self.plot(name=name, pen=pg.mkPen(colour, width=2, style=style), antialias=True)
            for name, colour, style in (
                ("Whole group", SERIES_COLOURS[0], Qt.PenStyle.SolidLine),
                ("Tankers", SERIES_COLOURS[3], Qt.PenStyle.DashLine),
                ("Other ships", SERIES_COLOURS[1], Qt.PenStyle.DotLine),
            )
        }
        self.getAxis("left").setLabel("FP")
        self.getAxis("left").setStyle(maxTickLevel=0)
        self.getAxis("left").enableAutoSIPrefix(False)
        self.getPlotItem().layout.setContentsMargins(2, 6, 6, 0)
        self.setAccessibleName("Fuel along the route")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.restyle()

    def restyle(self) -> None:
        super().restyle()
        for _, text in self.legend.items:
            text.setText(text.text, color=self.getAxis("left").textPen().color())

    def show_voyage(self, voyage: Voyage | None) -> None:
        calls, pumps = (
            voyage.calls if voyage else [],
            {ship.id for ship in voyage.ships if ship.pumps} if voyage else set(),
        )
        places = [0.0, *accumulate(float(leg.distance_ly) for leg in (voyage.legs if voyage else ()))][: len(calls)]
        moments = [
            fuel
            for call in calls
            for fuel in (call.arriving_fp, {each.id: call.leaving_fp[each.id] for each in call.going})
        ]
        whole = [float(sum(fuel.values())) for fuel in moments]
        tankers = [float(sum((fuel[each] for each in pumps & fuel.keys()), Fraction(0))) for fuel in moments]
        others = [total - own for total, own in zip(whole, tankers, strict=True)]
        across = [place for place in places for _ in range(2)]
        for curve, values in zip(self.curves.values(), (whole, tankers, others), strict=True):
            curve.setData(*((across, values) if pumps or values is whole else ([], [])))
        self.getAxis("bottom").setTicks(
            [[], [(place, call.system.name) for place, call in zip(places, calls, strict=True)]]
        )
        end = max([*places, 1])
        self.box.setRange(xRange=(-0.06 * end, 1.06 * end), yRange=(0, max([*whole, 1]) * 1.3), padding=0)
