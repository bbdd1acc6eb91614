"""A ship's diagram, scaled to the room that it has."""

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QToolTip, QWidget

from fleetdesk.gui.text import tooltip
from fleetdesk.gui.theme import FUEL_COLOUR, alarm_colour, faded
from fleetdesk.sheets.diagram import Diagram, Inks

_MOST_SCALE = 2.0


class DiagramView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.diagram: Diagram | None = None
        self.setMinimumSize(200, 160)
        self.setAccessibleName("System diagram")

    def show_diagram(self, diagram: Diagram | None) -> None:
        self.diagram = diagram
        self.update()

    def placement(self, diagram: Diagram) -> QTransform:
        size = diagram.size
        scale = min((self.width() - 12) / size.width(), (self.height() - 12) / size.height(), _MOST_SCALE)
        left, top = (self.width() - size.width() * scale) / 2, (self.height() - size.height() * scale) / 2
        return QTransform().translate(round(left), round(top)).scale(scale, scale)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().base())
            if self.diagram:
                painter.setTransform(self.placement(self.diagram))
                self.diagram.paint(
                    painter, Inks(self.palette().text().color(), faded(FUEL_COLOUR, 190), alarm_colour())
                )

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.diagram:
            placed = self.diagram.symbol_at(self.placement(self.diagram).inverted()[0].map(QPointF(event.pos())))
            QToolTip.showText(event.globalPos(), tooltip(placed.systems[0].name if placed else ""), self)
            return True
        return super().event(event)
