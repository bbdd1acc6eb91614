"""A form whose widgets are named after the fields of a frozen value."""

from fractions import Fraction
from inspect import get_annotations
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QLineEdit, QSpinBox, QWidget

from fleetdesk.gui.widgets.controls import column
from fleetdesk.gui.widgets.forms import load_form

Value = TypeVar("Value", bound=Struct)


class Fields(QWidget, Generic[Value]):
    typed = Signal()  # Something is being typed or stepped.
    chosen = Signal()  # A change is complete.

    def __init__(self, form: str) -> None:
        super().__init__()
        self.setLayout(column(load_form(self, form)))
        self._widgets: dict[str, QWidget] = {name: getattr(self, name) for name in get_annotations(type(self))}
        for widget in self._widgets.values():
            if isinstance(widget, QCheckBox | QComboBox):
                (widget.clicked if isinstance(widget, QCheckBox) else widget.activated).connect(self.chosen)
            elif isinstance(widget, QLineEdit | QSpinBox | QDoubleSpinBox):
                (widget.textEdited if isinstance(widget, QLineEdit) else widget.valueChanged).connect(self.typed)
                widget.editingFinished.connect(self.chosen)

    def entered(self, value: Value) -> Value:
        return replace(value, **{name: _read(widget) for name, widget in self._widgets.items()})

    def show_value(self, value: Value) -> None:
        with QSignalBlocker(self):
            for name, widget in self._widgets.items():
                if (wanted := getattr(value, name)) != _read(widget):  # Setting it would rewrite what is half typed.
                    _write(widget, wanted)


def _read(widget: QWidget) -> object:
    if isinstance(widget, QDoubleSpinBox):
        return Fraction(str(round(widget.value(), widget.decimals())))
    if isinstance(widget, QComboBox):
        return widget.currentData()
    return widget.metaObject().userProperty().read(widget)


def _write(widget: QWidget, value: Any) -> None:
    if isinstance(widget, QComboBox):
        widget.setCurrentIndex(widget.findData(value))
    else:
        widget.metaObject().userProperty().write(widget, float(value) if isinstance(value, Fraction) else value)
