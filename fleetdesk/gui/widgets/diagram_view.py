"""A ship's diagram, scaled to the room that it has."""

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QTransform,
)
from PySide6.QtWidgets import QToolTip, QWidget

from fleetdesk.gui.dialogs import paths
from fleetdesk.gui.text import tell, tooltip
from fleetdesk.gui.theme import FUEL_COLOUR, alarm_colour, faded
from fleetdesk.gui.widgets.controls import action, popup
from fleetdesk.rules.errors import UserError
from fleetdesk.sheets.diagram import Diagram, Inks, Placed, box_at
from fleetdesk.sheets.pictures import picture, write_picture

_KEYS = "Arrows and Space: systems. H: hull. A: armour."
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
_MOST_SCALE = 2.0


class DiagramView(QWidget):
    symbol_clicked = Signal(object)  # The systems that the symbol stands for.
    hull_clicked = Signal(int)  # The box, from 0.
    armour_clicked = Signal(int)

    def __init__(self, *, markable: bool = False) -> None:
        super().__init__()
        self.diagram: Diagram | None = None
        self._markable = markable
        self.setMinimumSize(200, 160)
        self.setAccessibleName("System diagram")
        self._cursor = 0  # The place of the symbol that the keys act on.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if markable else Qt.FocusPolicy.NoFocus)

    def show_diagram(self, diagram: Diagram | None) -> None:
        self.diagram = diagram
        self.update()

    def placement(self, diagram: Diagram) -> QTransform:
        # Symbols must not move from under the pointer as they are marked.
        size = diagram.size_when_damaged if self._markable else diagram.size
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
                if self.hasFocus():
                    painter.setPen(QPen(self.palette().highlight().color(), 1.2))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRoundedRect(self._under_cursor(self.diagram).bounds, 3, 3)
                    painter.resetTransform()
                    foot = Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter
                    painter.setFont(self.font())
                    painter.fillRect(painter.boundingRect(self.rect(), foot, _KEYS), self.palette().base())
                    painter.drawText(self.rect(), foot, _KEYS)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, diagram = event.key(), self.diagram
        back = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if diagram and key in _STEPS:
            self._cursor += _STEPS[key]
            self.update()
        elif diagram and key == Qt.Key.Key_Space:
            self.symbol_clicked.emit(self._under_cursor(diagram).systems)
        elif diagram and key in (Qt.Key.Key_H, Qt.Key.Key_A):
            clicked, rows, lost = (
                (self.hull_clicked, diagram.hull_rows, diagram.condition.hull_damage)
                if key == Qt.Key.Key_H
                else (self.armour_clicked, diagram.armour_rows, diagram.condition.armour_damage)
            )
            if any(lost - back in each.numbers for each in rows):
                clicked.emit(lost - back)
        else:
            super().keyPressEvent(event)

    def _under_cursor(self, diagram: Diagram) -> Placed:
        return diagram.placed[self._cursor % len(diagram.placed)]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.diagram and event.button() == Qt.MouseButton.LeftButton:
            point = self._on_diagram(self.diagram, event.position())
            if (box := box_at(self.diagram.hull_rows, point)) is not None:
                self.hull_clicked.emit(box)
            elif (box := box_at(self.diagram.armour_rows, point)) is not None:
                self.armour_clicked.emit(box)
            elif placed := self.diagram.symbol_at(point):
                self.symbol_clicked.emit(placed.systems)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if diagram := self.diagram:
            menu = popup(self)
            menu.addAction(action(menu, "Save as PNG or SVG…", self.save_picture))
            menu.addAction(action(menu, "Copy picture", lambda: QGuiApplication.clipboard().setImage(picture(diagram))))
            menu.popup(event.globalPos())

    def save_picture(self) -> None:
        diagram = self.diagram
        if diagram and (
            path := paths.ask_to_save(self, "Save Diagram", paths.PICTURES, f"{diagram.condition.name}.png")
        ):
            try:
                write_picture(path, diagram)
            except UserError as error:
                tell(self, "Cannot save the diagram", str(error))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.diagram:
            placed = self.diagram.symbol_at(self._on_diagram(self.diagram, QPointF(event.pos())))
            QToolTip.showText(event.globalPos(), tooltip(placed.systems[0].name if placed else ""), self)
            return True
        return super().event(event)

    def _on_diagram(self, diagram: Diagram, point: QPointF) -> QPointF:
        return self.placement(diagram).inverted()[0].map(point)
