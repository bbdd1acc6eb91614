"""The fields for a design's name, mass, drives and hull."""

from typing import get_args

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QWidget

from fleetdesk.gui.widgets.controls import column
from fleetdesk.gui.widgets.forms import load_form
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.ships.continuum import usual_boxes
from fleetdesk.rules.ships.design import Design, Hull, Streamlining

_HULLS, _STREAMLININGS = get_args(Hull), get_args(Streamlining)


class RangeSpinBox(QSpinBox):
    """Steps straight between no FTL and the standard range, as nothing between is legal."""

    standard_ly = 10

    def stepBy(self, steps: int) -> None:
        value = self.value() + steps
        if value < self.standard_ly:
            value = self.standard_ly if steps > 0 else 0
        self.setValue(value)
        self.selectAll()


class HullForm(QWidget):
    typed = Signal()  # A number is being typed or stepped.
    chosen = Signal()  # A change is complete.

    name: QLineEdit
    mass: QSpinBox
    thrust: QSpinBox
    hull: QComboBox
    jump_range: RangeSpinBox
    streamlining: QComboBox
    tug: QCheckBox

    def __init__(self) -> None:
        super().__init__()
        self.setLayout(column(load_form(self, "hull")))
        for spin in (self.mass, self.thrust, self.jump_range):
            spin.valueChanged.connect(self.typed)
            spin.editingFinished.connect(self.chosen)
        self.hull.activated.connect(self.chosen)
        self.streamlining.activated.connect(self.chosen)
        self.tug.clicked.connect(self.chosen)

    def show_design(self, design: Design, rules: HouseRules) -> None:
        """Leaves the name to the panel, which knows when it is being typed."""
        self.jump_range.standard_ly = rules.standard_range_ly
        with QSignalBlocker(self):
            numbers = (
                (self.mass, design.mass),
                (self.thrust, design.thrust),
                (self.jump_range, design.range_ly(rules)),
            )
            for spin, value in numbers:
                if spin.value() != value:  # Setting it would rewrite what is half typed.
                    spin.setValue(value)
            self.hull.setCurrentIndex(_HULLS.index(design.hull))
            self.streamlining.setCurrentIndex(_STREAMLININGS.index(design.streamlining))
            self.tug.setChecked(design.tug)
        self.tug.setVisible(design.frame is None)
        self.hull.setItemText(1, "Civilian" if design.frame else "Merchant")

    def applied_to(self, design: Design, rules: HouseRules) -> Design:
        if self.jump_range.value() != design.range_ly(rules):
            design = design.with_range(self.jump_range.value(), rules)
        if design.frame and design.frame.boxes == usual_boxes(design.mass):
            design = replace(design, frame=replace(design.frame, boxes=usual_boxes(self.mass.value())))
        return replace(
            design,
            mass=self.mass.value(),
            thrust=self.thrust.value(),
            hull=_HULLS[self.hull.currentIndex()],
            streamlining=_STREAMLININGS[self.streamlining.currentIndex()],
            tug=self.tug.isChecked(),
        )
