"""A transfer plan as a chart, and as a table of fuel after each turn."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor

from fleetdesk.gui.theme import SERIES_COLOURS, faded, ink_on
from fleetdesk.gui.widgets.plot import Plot
from fleetdesk.gui.widgets.table import Cell, Row, Table
from fleetdesk.rules.alongside import Recipient, Replay, Tanker, Transfer
from fleetdesk.rules.figures import counted, figure

_LEAST_ROW_PIXELS, _MOST_ROW_PIXELS = 16, 36
_AXIS_PIXELS = 30
_NAME_PIXELS = 110


def tanker_colours(plan: Replay) -> dict[int, str]:
    return {tanker.id: SERIES_COLOURS[place % len(SERIES_COLOURS)] for place, tanker in enumerate(plan.request.tankers)}


def _served(plan: Replay) -> list[Recipient]:
    """In the order in which they connect."""
    recipients = {recipient.id: recipient for recipient in plan.request.recipients}
    return [recipients[ship_id] for ship_id in dict.fromkeys(transfer.recipient_id for transfer in plan.transfers)]


class PlanChart(Plot):
    """A row for each recipient. The pale ends of a bar are the turns spent connecting and disconnecting."""

    def __init__(self) -> None:
        super().__init__()
        self._labels: list[tuple[pg.TextItem, int, Sequence[str]]] = []
        self._turns = 1
        self.box.invertY()
        self.hideAxis("bottom")
        self.showAxis("top")
        self.getAxis("top").setStyle(tickLength=0)
        self.getAxis("left").setStyle(tickLength=0, hideOverlappingLabels=False)
        self.getAxis("left").setWidth(_NAME_PIXELS)
        self.getPlotItem().layout.setContentsMargins(0, 4, 8, 4)
        self.setAccessibleName("Transfer chart")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.box.sigResized.connect(self._fit_labels)
        self.restyle()

    def sizeHint(self) -> QSize:
        return QSize(400, self.minimumHeight())

    def show_plan(self, plan: Replay) -> None:
        self.clear()
        self._labels, self._turns = [], max(plan.turns, 1)
        served, colours = _served(plan), tanker_colours(plan)
        rows = {recipient.id: place for place, recipient in enumerate(served)}
        names = {tanker.id: tanker.name for tanker in plan.request.tankers}
        for tanker_id, colour in colours.items():
            if own := plan.transfers_of(tanker_id):
                heights = [rows[transfer.recipient_id] for transfer in own]
                for inset, brush in ((0, faded(colour, 95)), (1, QColor(colour))):
                    starts, ends = [each.start - 0.5 + inset for each in own], [each.end + 0.5 - inset for each in own]
                    self.addItem(
                        pg.BarGraphItem(x0=starts, x1=ends, y=heights, height=0.86, brush=brush, pen=pg.mkPen(None))
                    )
        for transfer in plan.transfers:
            text = pg.TextItem(color=ink_on(QColor(colours[transfer.tanker_id])), anchor=(0.5, 0.5))
            text.setPos((transfer.start + transfer.end) / 2, rows[transfer.recipient_id])
            self.addItem(text)
            pumps = counted(transfer.pumps, "pump")
            source = f" from {names[transfer.tanker_id]}" if len(names) > 1 else ""
            amount = f"{figure(transfer.fuel_fp)} FP"
            wordings = (f"{amount}{source}, {pumps}", f"{amount}, {pumps}", amount, figure(transfer.fuel_fp))
            self._labels.append((text, len(transfer.turns) - 2, wordings))
        elide = self.fontMetrics().elidedText
        ticks = [(rows[each.id], elide(each.name, Qt.TextElideMode.ElideMiddle, _NAME_PIXELS - 12)) for each in served]
        self.getAxis("left").setTicks([ticks])
        self.box.setRange(xRange=(0.5, self._turns + 0.5), yRange=(-0.5, max(len(served), 1) - 0.5), padding=0)
        self.setMinimumHeight(len(served) * _LEAST_ROW_PIXELS + _AXIS_PIXELS)
        self.setMaximumHeight(len(served) * _MOST_ROW_PIXELS + _AXIS_PIXELS)
        self._fit_labels()

    def _fit_labels(self) -> None:
        pixels_a_turn, width_of = max(self.box.width(), 1) / self._turns, self.fontMetrics().horizontalAdvance
        for text, turns, wordings in self._labels:
            text.setText(next((each for each in wordings if width_of(each) + 4 < turns * pixels_a_turn), ""))
        step = int(22 / pixels_a_turn) + 1
        word = "Turn " if pixels_a_turn > 56 else ""
        self.getAxis("top").setTicks([[(turn, f"{word}{turn}") for turn in range(1, self._turns + 1, step)]])


class PlanTable(Table):
    _HEADINGS = ("Ship", "From", ">Pumps", ">Turns", ">Screens down", ">Before")

    def show_plan(self, plan: Replay) -> None:
        parties: list[Tanker | Recipient] = [*plan.request.tankers, *_served(plan)]
        turns = range(1, plan.turns + 1)
        headings = (*self._HEADINGS, *(f">T{turn}" for turn in turns))
        self.show_lazily(headings, len(parties), lambda place: _row(plan, parties[place]))
        longest = max((party.name for party in parties), key=len, default="")[:20]
        tanker = max((each.name for each in plan.request.tankers), key=len, default="")[:20]
        most_fp = max((plan.fuel_after_fp(each, turn) for each in parties for turn in (0, plan.turns)), default=0)
        fuel = f"{int(most_fp):,}.0"
        self.size_columns(f"{longest}MM", tanker, "", "00–00", "", fuel, *(fuel for _ in turns))


def _row(plan: Replay, party: Tanker | Recipient) -> Row:
    own, colours = plan.transfers_of(party.id), tanker_colours(plan)
    names = {tanker.id: tanker.name for tanker in plan.request.tankers}
    gives = isinstance(party, Tanker)
    screens = Cell(
        counted(plan.screens_down_turns(party.id), "turn"),
        "From its connecting turn through its disconnecting turn, a ship has no screens and takes double hull damage.",
    )
    cells = [
        Cell(party.name, bold=gives, swatch=colours.get(party.id, "")),
        Cell("" if gives else ", ".join(names[each.tanker_id] for each in own)),
        Cell("" if gives else ", ".join(str(each.pumps) for each in own)),
        Cell("" if gives else ", ".join(f"{each.start}–{each.end}" for each in own), "\n".join(map(_working, own))),
        screens,
        Cell(figure(party.fuel_fp)),
    ]
    for turn in range(1, plan.turns + 1):
        shade = next((colours[each.tanker_id] for each in own if turn in each.turns), "")
        fuel = figure(plan.fuel_after_fp(party, turn))
        cells.append(Cell(fuel, f"{party.name} has {fuel} FP after turn {turn}.", shade=shade))
    return cells


def _working(transfer: Transfer) -> str:
    return (
        f"Connects in turn {transfer.start}, passes {figure(transfer.fuel_fp)} FP on {counted(transfer.pumps, 'pump')}"
        f" in {counted(len(transfer.turns) - 2, 'turn')}, and disconnects in turn {transfer.end}."
    )
