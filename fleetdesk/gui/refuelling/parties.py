"""The lists of tankers and recipients, each ship with the one figure that the user sets for it."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QItemSelectionModel, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QSpinBox, QWidget

from fleetdesk.gui.text import label
from fleetdesk.gui.widgets.controls import action, button, column, row
from fleetdesk.gui.widgets.table import Row, Table

_FIGURE_COLUMN = 2


class Figure(NamedTuple):
    name: str
    unit: str
    most: int
    step: int
    usual: Callable[[int], int]  # For a ship that has just been added.


class Parties(QWidget):
    changed = Signal()
    add_wanted = Signal()

    def __init__(
        self, title: str, columns: Mapping[str, str | None], figure: Figure, describe: Callable[[int, int], Row]
    ) -> None:
        """`describe` gives the row for a ship's id and its figure."""
        super().__init__()
        self.figures: dict[int, int] = {}  # By ship's id, in the order listed.
        self.spins: list[QSpinBox] = []
        self._headings, self._figure, self._describe = list(columns), figure, describe
        self.table = Table(f"Select {title.lower()} in the roster, then choose Add selected.")
        self.table.verticalHeader().setDefaultSectionSize(QSpinBox().sizeHint().height() + 2)
        self.add_action = action(self, "Add selected", self.add_wanted.emit, icon_name="add")
        self.add_action.setToolTip("Add the ships that are selected in the roster")
        self.earlier_action = action(self.table, "Earlier", lambda: self._shift(-1), "Ctrl+Up", "up", local=True)
        self.later_action = action(self.table, "Later", lambda: self._shift(1), "Ctrl+Down", "down", local=True)
        self.drop_action = action(
            self.table, "Take off", self._drop, QKeySequence.StandardKey.Delete, "remove", local=True
        )
        small = [button(each, text=False) for each in (self.earlier_action, self.later_action, self.drop_action)]
        self.setLayout(column(row(label(title, bold=True), 1, button(self.add_action), *small, spacing=2), self.table))
        self.table.selectionModel().selectionChanged.connect(self._enable)
        self.refresh()
        self.table.size_columns(*columns.values())

    def add(self, ship_ids: Iterable[int]) -> None:
        self._set({**self.figures, **{each: self.figures.get(each, self._figure.usual(each)) for each in ship_ids}})

    def keep_only(self, test: Callable[[int], bool]) -> None:
        self._set({ship_id: value for ship_id, value in self.figures.items() if test(ship_id)})

    def set_all(self, value: int) -> None:
        self._set(dict.fromkeys(self.figures, value))

    def refresh(self) -> None:
        entries = list(self.figures.items())
        resized = len(entries) != len(self.spins)
        self.table.show_rows(self._headings, [self._describe(*entry) for entry in entries])
        if resized:  # The table has thrown its old fields away.
            self.spins = [self._add_spin(place) for place in range(len(entries))]
        for spin, (_, value) in zip(self.spins, entries, strict=True):
            if spin.value() != value:
                spin.setValue(value)
        self._enable()

    def _add_spin(self, place: int) -> QSpinBox:
        figure = self._figure
        spin = QSpinBox(maximum=figure.most, singleStep=figure.step, suffix=figure.unit)
        spin.setValue(list(self.figures.values())[place])
        spin.setAccessibleName(figure.name)
        spin.valueChanged.connect(lambda value: self._set({**self.figures, list(self.figures)[place]: value}))
        self.table.setIndexWidget(self.table.cell_model.index(place, _FIGURE_COLUMN), spin)
        return spin

    def _set(self, figures: dict[int, int]) -> None:
        if list(figures.items()) != list(self.figures.items()):
            self.figures = figures
            self.changed.emit()

    def _enable(self) -> None:
        rows = self.table.selected_rows()
        self.drop_action.setEnabled(bool(rows))
        self.earlier_action.setEnabled(len(rows) == 1 and rows[0] > 0)
        self.later_action.setEnabled(len(rows) == 1 and rows[0] < len(self.figures) - 1)

    def _drop(self) -> None:
        dropped = {list(self.figures)[place] for place in self.table.selected_rows()}
        self.keep_only(lambda ship_id: ship_id not in dropped)

    def _shift(self, way: int) -> None:
        [place], entries = self.table.selected_rows(), list(self.figures.items())
        entries.insert(place + way, entries.pop(place))
        self._set(dict(entries))
        flags = QItemSelectionModel.SelectionFlag
        self.table.selectionModel().setCurrentIndex(
            self.table.cell_model.index(place + way, 0), flags.ClearAndSelect | flags.Rows
        )
