"""A design's fittings, a line each, with quantity, size and arcs."""

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QPalette, QWheelEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QSpinBox, QWidget

from fleetdesk.gui.designer.arc_picker import SIDE, ArcPicker
from fleetdesk.gui.text import label
from fleetdesk.gui.widgets.controls import action, button, column, holder, row
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.rules.limits import MOST_FITTINGS, MOST_MASS
from fleetdesk.rules.ships.design import Design, Fitting
from fleetdesk.rules.ships.price_list import FittingType, price_list


class _Spin(QSpinBox):
    def __init__(self, name: str, prefix: str, most: int) -> None:
        super().__init__(prefix=prefix, minimum=1, maximum=most)
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance(f"{prefix}000") + 24)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling the list must not change whichever number passes under the pointer.
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class FittingRow(QWidget):
    edited = Signal(object, bool)  # The new fitting, and whether the change is complete.
    removed = Signal(int)

    def __init__(self, fitting: Fitting, kind: FittingType) -> None:
        super().__init__()
        self.fitting = fitting
        self.count = _Spin("Quantity", "× ", MOST_FITTINGS)
        self.mass = _Spin("Mass of each", "mass ", MOST_MASS)
        self.arcs = ArcPicker(only_one=kind.arcs in ("one", "fore"))
        name = label(kind.name_of(fitting.variant))
        name.setToolTip(kind.about)
        name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        remove = action(self, "Remove", lambda: self.removed.emit(self.fitting.key), icon_name="remove")
        self.remove = button(remove, text=False, flat=True)
        self.setLayout(row((name, 1), self.mass, self.arcs, self.count, self.remove, spacing=4))
        self.setFixedHeight(SIDE if kind.arcs != "none" else self.count.sizeHint().height() + 4)
        self.mass.setVisible(kind.size is not None)
        self.arcs.setVisible(kind.arcs != "none")
        self._show()
        self.arcs.changed.connect(lambda arcs: self.edited.emit(replace(self.fitting, arcs=arcs), True))
        self.count.valueChanged.connect(lambda count: self.edited.emit(replace(self.fitting, count=count), False))
        self.mass.valueChanged.connect(lambda mass: self.edited.emit(replace(self.fitting, mass=mass), False))
        for spin in (self.count, self.mass):
            spin.editingFinished.connect(lambda: self.edited.emit(self.fitting, True))

    def show_fitting(self, fitting: Fitting) -> None:
        if fitting != self.fitting or self.count.value() != fitting.count:
            self.fitting = fitting
            self._show()

    def _show(self) -> None:
        with QSignalBlocker(self):
            for spin, value in ((self.count, self.fitting.count), (self.mass, self.fitting.mass or 1)):
                if spin.value() != value:
                    spin.setValue(value)
        self.arcs.show_arcs(self.fitting.arcs)


class FittingList(QScrollArea):
    edited = Signal(object, bool)
    removed = Signal(int)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.rows: dict[int, FittingRow] = {}
        self._when_empty = Notice()
        self._lines = column(spacing=1)
        self.setWidget(holder(column(self._when_empty, self._lines, 1, margin=6)))
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_design(self, design: Design) -> None:
        """Rows are kept wherever they can be, and with them the focus and any half-typed number."""
        old, self.rows = self.rows, {}
        kinds = {fitting.key: (fitting.type, fitting.variant) for fitting in design.fittings}
        for key, line in list(old.items()):
            if kinds.get(key) != (line.fitting.type, line.fitting.variant):
                line.blockSignals(True)  # Losing the focus must not report the fitting as edited.
                self._lines.removeWidget(old.pop(key))
                line.hide()
                line.deleteLater()
        for place, fitting in enumerate(design.fittings):
            line = self.rows[fitting.key] = old.get(fitting.key) or self._new_row(design, fitting)
            line.show_fitting(fitting)
            if self._lines.indexOf(line) != place:
                self._lines.insertWidget(place, line)
                line.show()
        self._when_empty.say("" if self.rows else "No fittings yet. Type a name above, or open a shelf.")

    def reveal(self, key: int) -> None:
        # The list takes its new height only once the event loop has run.
        QTimer.singleShot(0, self.rows[key], lambda: self.ensureWidgetVisible(self.rows[key], 0, 8))

    def chain_focus(self, before: QWidget) -> None:
        """Put the rows after `before` in the Tab order, where new widgets would otherwise go last."""
        for line in self.rows.values():
            for control in (line.mass, line.arcs, line.count, line.remove):
                QWidget.setTabOrder(before, control)
                before = control

    def _new_row(self, design: Design, fitting: Fitting) -> FittingRow:
        line = FittingRow(fitting, price_list(design.edition)[fitting.type])
        line.edited.connect(self.edited)
        line.removed.connect(self.removed)
        return line
