"""The six groups, their blips, and the chance of parity by each turn."""

from fractions import Fraction

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from fleetdesk.campaign.game import parity_by_turn, points_of
from fleetdesk.campaign.operations.game_play import plot_cloaked_run, uncloak
from fleetdesk.gui.game.player import Player
from fleetdesk.gui.text import label
from fleetdesk.gui.theme import SERIES_COLOURS
from fleetdesk.gui.widgets.controls import column, holder, row, spin_box
from fleetdesk.gui.widgets.plot import Plot
from fleetdesk.gui.widgets.table import Cell, Row, Table
from fleetdesk.rules.figures import percent
from fleetdesk.rules.game.state import GROUPS, Arrival

_COLUMNS = {">No.": "", "Ships": None, ">Points": "0,000", "Entered": "Turn 0, right", "Cloak": "Until turn 00"}
_TURNS = list(range(1, GROUPS + 1))


class ParityChart(Plot):
    def __init__(self) -> None:
        super().__init__()
        self.bars = pg.BarGraphItem(
            x=_TURNS, height=[0] * GROUPS, width=0.7, brush=QColor(SERIES_COLOURS[0]), pen=pg.mkPen(None)
        )
        self.labels = [pg.TextItem(anchor=(0.5, 1)) for _ in _TURNS]
        for item in (self.bars, *self.labels):
            self.addItem(item)
        self.hideAxis("left")
        self.getAxis("bottom").setTicks([[(turn, f"Turn {turn}") for turn in _TURNS]])
        self.box.setRange(xRange=(0.5, GROUPS + 0.5), yRange=(0, 1.3), padding=0)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(110)
        self.setAccessibleName("Chance of parity by each turn")
        self.restyle()

    def restyle(self) -> None:
        super().restyle()
        for text in self.labels:
            text.setColor(QGuiApplication.palette().text().color())

    def show_chances(self, chances: dict[int, Fraction]) -> None:
        self.bars.setOpts(height=[float(chance) for chance in chances.values()])
        for text, (turn, chance) in zip(self.labels, chances.items(), strict=True):
            text.setText(percent(chance))
            text.setPos(turn, float(chance))
        self.setToolTip("Exactly " + ", ".join(f"{chance} by turn {turn}" for turn, chance in chances.items()))


class ReinforcementsPane(QWidget):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self.table = Table()
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.table.setFixedHeight((GROUPS + 1) * self.table.verticalHeader().defaultSectionSize() + 8)
        self.turns = spin_box("Turns cloaked", 0, 99, 0, " turns")
        self.turns.setSpecialValueText("Unplotted")
        self.plot = QLineEdit(placeholderText="Its orders while cloaked", maxLength=400)
        self.uncloak_button = QPushButton("Uncloak")
        self.chart = ParityChart()
        self._plotting = holder(row(self.turns, (self.plot, 1), self.uncloak_button))
        self._parity = holder(
            column(label("Chance of matching the attacker’s points by each turn"), (self.chart, 1), spacing=2)
        )
        self.setLayout(column(self.table, self._plotting, (self._parity, 1), 0, margin=4))
        self.table.selectionModel().selectionChanged.connect(self._show_plot)
        for field in (self.turns, self.plot):
            field.editingFinished.connect(self._save_plot)
        self.uncloak_button.clicked.connect(self._uncloak)

    def _uncloak(self) -> None:
        if self._blip:
            self._player.do(uncloak, self._blip.group)

    def refresh(self) -> None:
        player = self._player
        self.table.show_rows(list(_COLUMNS), [self._row(group) for group in range(1, GROUPS + 1)])
        self.table.size_columns(*_COLUMNS.values())
        self._parity.setVisible(not player.is_in_the_dark)
        self._plotting.setVisible(player.game.cloaked and not player.is_in_the_dark)
        self.chart.show_chances(parity_by_turn(player.desk.snapshot, player.game))
        self._show_plot()

    @property
    def _blip(self) -> Arrival | None:
        rows = self.table.selected_rows()
        arrival = self._player.game.arrival(rows[0] + 1) if rows else None
        return arrival if arrival and arrival.cloaked else None

    def _row(self, group: int) -> Row:
        game, snapshot, dark = self._player.game, self._player.desk.snapshot, self._player.is_in_the_dark
        arrival, units = game.arrival(group), [unit for unit in game.units if unit.group == group]
        entered, cloak = f"Turn {arrival.turn}, {arrival.edge}" if arrival else "", Cell()
        if dark and (arrival is None or arrival.cloaked):
            return str(group), "?", "?", entered, "Cloaked" if arrival else ""
        if arrival and arrival.cloaked:
            until = f"Until turn {arrival.turn + arrival.cloaked_turns}"
            cloak = Cell(until, arrival.plot) if arrival.cloaked_turns else Cell("Plot it", alarm=True)
        names = ", ".join(snapshot.ships[unit.ship_id].name for unit in units)
        return str(group), names or "Empty", f"{points_of(snapshot, units):,}", entered, cloak

    def _show_plot(self) -> None:
        blip = self._blip
        self._plotting.setEnabled(blip is not None and not self._player.game.written_back)
        self.turns.setValue(blip.cloaked_turns if blip else 0)
        self.plot.setText(blip.plot if blip else "")

    def _save_plot(self) -> None:
        if (blip := self._blip) and (blip.cloaked_turns, blip.plot) != (self.turns.value(), self.plot.text().strip()):
            self._player.do(plot_cloaked_run, blip.group, self.turns.value(), self.plot.text())
