"""A design's fittings, a line each, with quantity, size and arcs."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QPalette, QWheelEvent
from PySide6.QtWidgets import QMenu, QScrollArea, QSpinBox, QWidget

from fleetdesk.gui.designer.arc_picker import SIDE, ArcPicker
from fleetdesk.gui.text import label, tooltip
from fleetdesk.gui.widgets.controls import action, button, column, drop_menu, holder, popup, row
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.rules.figures import capitalised, first_few
from fleetdesk.rules.limits import MOST_FITTINGS, MOST_MASS
from fleetdesk.rules.ships.continuum_fittings import arc_widths, turret_numbers
from fleetdesk.rules.ships.design import Design, Fitting, Value
from fleetdesk.rules.ships.price_list import TURRET, price_list, spaced
from fleetdesk.rules.ships.pricing import with_options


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

    def __init__(self, design: Design, fitting: Fitting) -> None:
        super().__init__()
        self.design, self.fitting = design, fitting
        kind = self.kind = price_list(design.edition)[fitting.type]
        self.count = _Spin("Quantity", "× ", MOST_FITTINGS)
        self.mass = (
            _Spin("Mass of each", "mass ", MOST_MASS) if kind.size else _Spin("Capacity of each", "holds ", MOST_MASS)
        )
        self.arcs = ArcPicker(only_one=kind.arcs in ("one", "fore"))
        self.name = label(wrap=True)
        self.name.setMinimumWidth(1)
        self.options = button(action(self, "Options", self._offer_options, icon_name="options"), text=False, flat=True)
        remove = action(self, "Remove", lambda: self.removed.emit(self.fitting.key), icon_name="remove")
        self.remove = button(remove, text=False, flat=True)
        self.setLayout(row((self.name, 1), self.options, self.mass, self.arcs, self.count, self.remove, spacing=3))
        self.setMinimumHeight(SIDE if kind.arcs != "none" else self.count.sizeHint().height() + 4)
        self.mass.setVisible(kind.size is not None or "capacity" in kind.options)
        self.arcs.setVisible(kind.arcs != "none")
        self._show()
        self.arcs.changed.connect(lambda arcs: self.edited.emit(replace(self.fitting, arcs=arcs), True))
        self.count.valueChanged.connect(lambda count: self.edited.emit(replace(self.fitting, count=count), False))
        self.mass.valueChanged.connect(self._resize)
        for spin in (self.count, self.mass):
            spin.editingFinished.connect(lambda: self.edited.emit(self.fitting, True))

    def show_fitting(self, design: Design, fitting: Fitting) -> None:
        turrets_changed = design.frame and design.count_of(TURRET) != self.design.count_of(TURRET)
        self.design = design
        if fitting != self.fitting or self.count.value() != fitting.count or turrets_changed:
            self.fitting = fitting
            self._show()

    def _show(self) -> None:
        fitting, kind = self.fitting, self.kind
        size = fitting.mass or int(kind.values(fitting.options).get("capacity", 1))
        with QSignalBlocker(self):
            for spin, value in ((self.count, fitting.count), (self.mass, size)):
                if spin.value() != value:
                    spin.setValue(value)
        numbers = turret_numbers(self.design, fitting) if fitting.type == TURRET else ()
        name = kind.name_of(fitting.options).partition(", capacity")[0]
        self.name.setText(f"{name} {first_few(list(map(str, numbers)), 3)}".strip())
        self.name.setToolTip(tooltip(f"{kind.name_of(fitting.options)}\n{kind.about}".strip()))
        self.options.setVisible(bool(self._choices()))
        self.arcs.show_arcs(fitting.arcs, arc_widths(fitting) if kind.arcs == "fan" else ())

    def _choices(self) -> dict[str, tuple[Value, ...]]:
        choices = {name: allowed for name, allowed in self.kind.options.items() if isinstance(allowed, tuple)}
        turrets = max(self.design.count_of(TURRET), int(dict(self.fitting.options).get(TURRET, 0)))
        return choices | ({TURRET: tuple(range(turrets + 1))} if turrets and TURRET in self.kind.options else {})

    def _offer_options(self) -> None:
        menu, values, choices = popup(self), self.kind.values(self.fitting.options), self._choices()
        for name, allowed in choices.items():
            title = capitalised(spaced(name))
            if isinstance(allowed[0], bool):
                entries: list[tuple[QMenu, str, Value, bool]] = [(menu, title, not values[name], bool(values[name]))]
            else:
                own = menu if len(choices) == 1 else menu.addMenu(title)
                texts = (
                    capitalised(spaced(each)) if isinstance(each, str) else f"{title} {each}" if each else ""
                    for each in allowed
                )
                entries = [
                    (own, text or "None", each, each == values[name]) for text, each in zip(texts, allowed, strict=True)
                ]
            for parent, text, value, ticked in entries:
                entry = action(parent, text, partial(self._choose, name, value, complete=True))
                entry.setCheckable(True)
                entry.setChecked(ticked)
        drop_menu(menu, self.options)

    def _choose(self, name: str, value: Value, *, complete: bool) -> None:
        options = self.kind.chosen({**dict(self.fitting.options), name: value})
        self.edited.emit(with_options(self.design, self.fitting, options), complete)

    def _resize(self, size: int) -> None:
        if self.kind.size:
            self.edited.emit(replace(self.fitting, mass=size), False)
        else:
            self._choose("capacity", size, complete=False)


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
        kinds = {fitting.key: (design.edition, fitting.type) for fitting in design.fittings}
        for key, line in list(old.items()):
            if kinds.get(key) != (line.design.edition, line.fitting.type):
                line.blockSignals(True)  # Losing the focus must not report the fitting as edited.
                self._lines.removeWidget(old.pop(key))
                line.hide()
                line.deleteLater()
        for place, fitting in enumerate(design.fittings):
            line = self.rows[fitting.key] = old.get(fitting.key) or self._new_row(design, fitting)
            line.show_fitting(design, fitting)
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
            for control in (line.options, line.mass, line.arcs, line.count, line.remove):
                QWidget.setTabOrder(before, control)
                before = control

    def _new_row(self, design: Design, fitting: Fitting) -> FittingRow:
        line = FittingRow(design, fitting)
        line.edited.connect(self.edited)
        line.removed.connect(self.removed)
        return line
