"""The key to the chart's colours and letters."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from fleetdesk.gui.timeline.bars import paint_badge, small_font
from fleetdesk.rules.dockyard.states import ABSENT_STATES, State


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFont(small_font())
        self.setFixedHeight(16)

    def paintEvent(self, event: QPaintEvent) -> None:
        left = 0
        with QPainter(self) as painter:
            for state in (State.ACTIVE, *ABSENT_STATES):
                width = self.fontMetrics().horizontalAdvance(state.label)
                paint_badge(painter, QRect(left, 1, 23, 14), state)
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(QRect(left + 27, 0, width + 2, 16), Qt.AlignmentFlag.AlignVCenter, state.label)
                left += width + 39
