"""A field that finds something from part of its name."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLineEdit

from fleetdesk.gui.theme import icon
from fleetdesk.gui.widgets.table import Row, Table
from fleetdesk.rules.names import searchable

_MOST_ROWS_SHOWN = 18
_MANY = 500
_LOOSE_RANK = 4  # From here on, letters may match in the middle of a word.


class Option(NamedTuple):
    value: object
    name: str
    also_known_as: str
    row: Row


def matching(options: Sequence[Option], typed: str) -> list[Option]:
    """Those that hold every word typed, with the likeliest first."""
    if not (words := _words(typed)):
        return list(options)
    longest = max(words, key=len)
    if len(options) > _MANY:  # Ranking is too slow for thousands, so only the shortest likely names get it.
        options = sorted(
            (each for each in options if longest in searchable(each.name)), key=lambda each: len(each.name)
        )[:_MANY]

    def rank(option: Option) -> int | None:
        name, others = _words(option.name), _words(option.also_known_as)
        tests = (
            name == words,
            " ".join(name).startswith(" ".join(words)),
            all(any(part.startswith(word) for part in name) for word in words),
            all(any(part.startswith(word) for part in name + others) for word in words),
            all(word in "".join(name) for word in words),
            all(word in " ".join(name + others) for word in words),
        )
        return tests.index(True) if any(tests) else None

    ranked = [(place, option) for option in options if (place := rank(option)) is not None]
    close = [pair for pair in ranked if pair[0] < _LOOSE_RANK]
    return [option for _, option in sorted(close or ranked, key=lambda pair: pair[0])]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,-]+", searchable(text))


class Picker(QLineEdit):
    """Its list lies over the window and never takes the focus, so typing carries on."""

    picked = Signal(object)

    def __init__(
        self, placeholder: str, columns: dict[str, str | None], options: Callable[[], Sequence[Option]]
    ) -> None:
        super().__init__()
        self._columns, self._options = columns, options
        self._shown: list[Option] = []
        self._choice = ""
        self.setPlaceholderText(placeholder)
        self.setAccessibleName(placeholder)
        self.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition).triggered.connect(self._offer)
        self.choices = Table("Nothing matches.")
        self.choices.setParent(self)
        self.choices.hide()
        self.choices.setFocusProxy(self)
        self.choices.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.choices.setMouseTracking(True)
        self.choices.entered.connect(self.choices.setCurrentIndex)
        self.choices.clicked.connect(self._pick)
        self.textEdited.connect(self._offer)

    def show_choice(self, name: str) -> None:
        """What the field says between searches. Typing replaces it."""
        self._choice = name
        if not self.choices.isVisible():
            self._rest()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, is_open = event.key(), self.choices.isVisible()
        if key in (Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_PageDown, Qt.Key.Key_PageUp):
            if is_open:
                self.choices.keyPressEvent(event)
            else:
                self._offer()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and is_open:
            self._pick(self.choices.currentIndex())
        elif key == Qt.Key.Key_Escape and is_open:
            self._rest()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if self.text() == self._choice:
            self.selectAll()
        self._offer()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.choices.hide()
        if self._choice:
            self.setText(self._choice)
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.choices.hide()

    def _rest(self) -> None:
        self.choices.hide()
        self.setText(self._choice)
        if self.hasFocus():
            self.selectAll()

    def _offer(self) -> None:
        self.setFocus()
        self._shown = matching(self._options(), "" if self.text() == self._choice else self.text())
        choices, window = self.choices, self.window()
        choices.setParent(window)
        choices.show_rows(list(self._columns), [option.row for option in self._shown])
        choices.size_columns(*self._columns.values())
        choices.setCurrentIndex(choices.cell_model.index(0, 0))
        corner = self.mapTo(window, QPoint(0, self.height()))
        rows = max(min(len(self._shown), _MOST_ROWS_SHOWN), 1)
        height = rows * choices.verticalHeader().defaultSectionSize() + choices.horizontalHeader().sizeHint().height()
        width = min(max(self.width(), 100 * len(self._columns) + 20, 380), window.width())
        choices.setGeometry(
            min(corner.x(), window.width() - width), corner.y(), width, min(height + 4, window.height() - corner.y())
        )
        choices.show()
        choices.raise_()

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid():
            self._rest()
            self.picked.emit(self._shown[index.row()].value)
