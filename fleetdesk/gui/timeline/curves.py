"""The strips under the Gantt chart: ships and points available, and berths in use."""

from math import ceil, floor

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QHelpEvent, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QToolTip

from fleetdesk.campaign.availability import Counts
from fleetdesk.gui.theme import alarm_colour, faded
from fleetdesk.gui.timeline.bars import small_font
from fleetdesk.gui.timeline.date_axis import DateAxis
from fleetdesk.gui.timeline.view import WeekView
from fleetdesk.gui.timeline.week_plot import WeekPlot
from fleetdesk.rules.weeks import week_text

STRIP_HEIGHT = 54
_HEADROOM = 1.12
_Align = Qt.AlignmentFlag


def weeks_in_view(view: WeekView) -> range:
    return range(floor(view.first), ceil(view.last))


class _Caption(pg.AxisItem):
    """The strip's name, its value at the cursor, and its scale."""

    def __init__(self, title: str) -> None:
        super().__init__("left")
        self.title, self.reading, self.alarming, self.peak = title, "", False, 0
        self._small, self._large = small_font(), QFont(QGuiApplication.font())
        self._large.setBold(True)
        self._large.setPointSizeF(self._large.pointSizeF() * 1.2)

    def boundingRect(self) -> QRectF:
        return QRectF(self.rect())

    def paint(self, painter: QPainter, *_: object) -> None:
        palette, inner = QGuiApplication.palette(), self.rect().adjusted(6, 8, -4, -8)
        painter.fillRect(QRectF(self.width() - 1, 0, 1, self.height()), palette.mid())
        painter.setFont(self._large)
        painter.setPen(alarm_colour() if self.alarming else palette.text().color())
        if painter.fontMetrics().horizontalAdvance(self.reading) > inner.width() - 8:
            painter.setFont(self._small)
        painter.drawText(inner, _Align.AlignBottom, self.reading)
        painter.setFont(self._small)
        painter.setPen(palette.placeholderText().color())
        painter.drawText(inner, _Align.AlignTop, self.title)
        painter.drawText(inner.adjusted(0, -8, 0, 0), _Align.AlignTop | _Align.AlignRight, f"{self.peak:,}")
        painter.drawText(inner.adjusted(0, 0, 0, 8), _Align.AlignBottom | _Align.AlignRight, "0")


class _Steps(pg.GraphicsWidget):
    """A filled step curve, in the view box's pixels. pyqtgraph's own takes most of a frame to fill twenty years."""

    def __init__(self, view: WeekView, box: pg.ViewBox, colour: str) -> None:
        super().__init__()
        self._view, self._colour = view, colour
        self.values = self.excess = np.zeros(0, dtype=np.int64)
        self.before: Counts | None = None
        self.limit: int | None = None
        self.peak = 1
        self.setParentItem(box)
        self.setZValue(-1)
        box.sigResized.connect(lambda: self.setGeometry(box.rect()))

    def boundingRect(self) -> QRectF:
        return QRectF(self.rect())

    def paint(self, painter: QPainter, *_: object) -> None:
        if len(self.values) != len(weeks_in_view(self._view)):
            return
        palette = QGuiApplication.palette()
        painter.setPen(Qt.PenStyle.NoPen)
        outline = self._outline(self.values)
        if self.excess.any():
            painter.setBrush(alarm_colour())
            painter.drawPolygon(outline)
            allowed = self._outline(self.values - self.excess)
            painter.setBrush(palette.base())
            painter.drawPolygon(allowed)
        else:
            allowed = outline
        painter.setBrush(faded(self._colour, 95))
        painter.drawPolygon(allowed)
        if self.before is not None:
            painter.setPen(QPen(palette.text().color(), 0))
            painter.drawPolyline(self._outline(self.before))
        painter.setPen(QPen(QColor(self._colour), 0))
        painter.drawPolyline(allowed)
        if self.limit is not None:
            y = round(self._heights(np.array([self.limit]))[0])
            painter.setPen(QPen(alarm_colour(), 0, Qt.PenStyle.DashLine))
            painter.drawLine(0, y, int(self.width()), y)

    def _heights(self, values: Counts) -> np.ndarray:
        return np.asarray(np.round(self.height() * (1 - values / (self.peak * _HEADROOM))))

    def _outline(self, values: Counts) -> QPolygonF:
        view, changes = self._view, np.flatnonzero(np.diff(values, prepend=-1, append=-1))
        polygon: QPolygonF = pg.functions.create_qpolygonf(2 * len(changes))
        points = pg.functions.ndarray_from_qpolygonf(polygon)
        points[:, 0] = np.repeat(np.round((floor(view.first) + changes - view.first) * self.width() / view.weeks), 2)
        points[1:-1, 1] = np.repeat(self._heights(values[changes[:-1]]), 2)
        points[[0, -1], 1] = self.height() + 1
        points[:2, 0], points[-2:, 0] = -2, self.width() + 2
        return polygon


class Strip(WeekPlot):
    def __init__(self, view: WeekView, title: str, colour: str, *, dated: bool = False) -> None:
        """A dated strip stands alone, with its own date axis, at any height."""
        caption = _Caption(title)
        super().__init__(view, left=caption, **({"top": DateAxis(view)} if dated else {}))
        self.caption = caption
        self.steps = _Steps(view, self.box, colour)
        self.showAxis("top", dated)
        if dated:
            view.marks_moved.connect(self.viewport().update)
        else:
            self.setFixedHeight(STRIP_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(title)
        self.restyle()

    def show_curve(
        self, values: Counts, before: Counts | None, excess: Counts | None = None, limit: int | None = None
    ) -> None:
        """`before` is the curve as it stands without the change being tried, if one is."""
        steps = self.steps
        steps.values, steps.before, steps.limit = values, before, limit
        steps.excess = np.zeros_like(values) if excess is None else excess
        steps.peak = int(max(values.max(), 0 if before is None else before.max(), limit or 0, 1))
        steps.update()
        if steps.peak != self.caption.peak:
            self.caption.peak = steps.peak
            self.caption.update()

    def show_reading(self, reading: str, *, alarming: bool = False) -> None:
        if (reading, alarming) != (self.caption.reading, self.caption.alarming):
            self.caption.reading, self.caption.alarming = reading, alarming
            self.caption.update()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            week, weeks = floor(self.week_at(QPointF(event.pos()))), weeks_in_view(self.view)
            text = f"{self.caption.title} in the cursor’s week, {week_text(self.view.cursor)}"
            if week in weeks:
                text = f"{self.caption.title} in {week_text(week)}: {self.steps.values[week - weeks.start]:,}"
                if self.steps.before is not None:
                    text += f", against {self.steps.before[week - weeks.start]:,} as things stand"
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return bool(super().viewportEvent(event))
