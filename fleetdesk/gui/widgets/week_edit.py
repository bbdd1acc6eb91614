"""A field for a week."""

from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from fleetdesk.rules.errors import UserError
from fleetdesk.rules.weeks import WEEKS_A_YEAR, parse_week, week_text

_STEPS: dict[int, int] = {
    Qt.Key.Key_Up: 1,
    Qt.Key.Key_Down: -1,
    Qt.Key.Key_PageUp: WEEKS_A_YEAR,
    Qt.Key.Key_PageDown: -WEEKS_A_YEAR,
}


class WeekEdit(QLineEdit):
    """Not a spin box, which would throw a mistyped week away without a word."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setToolTip("Like 2183-W07. Up and Down step a week; Page Up and Page Down, a year.")

    def week(self) -> int:
        return parse_week(self.text())

    def set_week(self, week: int) -> None:
        self.setText(week_text(week))

    def fit_to_week(self) -> None:
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("2183-W07") + 18)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _STEPS:
            super().keyPressEvent(event)
            return
        with suppress(UserError):
            self.set_week(self.week() + _STEPS[event.key()])
            self.editingFinished.emit()
