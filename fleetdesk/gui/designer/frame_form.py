"""The hull and drive fields that only Continuum designs have."""

import re
from itertools import zip_longest

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QToolButton, QWidget

from fleetdesk.gui.widgets.controls import column, offer
from fleetdesk.gui.widgets.forms import Dialog, load_form
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import figure
from fleetdesk.rules.names import tidy
from fleetdesk.rules.ships.continuum import POINTS_A_BOX
from fleetdesk.rules.ships.design import Frame, without_empty_outer_layers


class FrameForm(QWidget):
    edited = Signal(object, bool)  # The new frame, and whether the change is complete.

    kind: QLineEdit
    boxes: QSpinBox
    armour: QSpinBox
    more: QToolButton

    def __init__(self) -> None:
        super().__init__()
        self.setLayout(column(load_form(self, "frame")))
        self._frame = Frame(1)
        for changed in (self.kind.textEdited, self.boxes.valueChanged, self.armour.valueChanged):
            changed.connect(lambda: self.edited.emit(self._entered(), False))
        for field in (self.kind, self.boxes, self.armour):
            field.editingFinished.connect(lambda: self.edited.emit(self._frame, True))
        self.more.clicked.connect(self._open_details)

    def show_frame(self, frame: Frame) -> None:
        self._frame = frame
        with QSignalBlocker(self):
            for spin, value in ((self.boxes, frame.boxes), (self.armour, frame.armour[0][0] if frame.armour else 0)):
                if spin.value() != value:  # Setting it would rewrite what is half typed.
                    spin.setValue(value)
            if tidy(self.kind.text()) != frame.kind:
                self.kind.setText(frame.kind)

    def _entered(self) -> Frame:
        (_, regenerating), *outer = self._frame.armour or [(0, 0)]
        armour = without_empty_outer_layers([(self.armour.value(), regenerating), *outer])
        return replace(self._frame, kind=tidy(self.kind.text()), boxes=self.boxes.value(), armour=armour)

    def _open_details(self) -> None:
        dialog = FrameDialog(self, self._frame)
        dialog.chosen.connect(lambda frame: self.edited.emit(frame, True))
        dialog.open()


class FrameDialog(Dialog):
    chosen = Signal(object)

    rows: QComboBox
    stealth: QSpinBox
    armour: QLineEdit
    regenerating: QLineEdit
    advanced_drive: QCheckBox
    advanced_ftl: QCheckBox
    transfer_mass: QSpinBox
    flawed: QCheckBox

    def __init__(self, parent: QWidget, frame: Frame) -> None:
        super().__init__(parent, "frame_details")
        self._frame = frame
        offer(
            self.rows,
            ((f"{rows}, at {figure(points)} a box", rows) for rows, points in POINTS_A_BOX.items()),
            frame.rows,
        )
        self.stealth.setValue(frame.stealth)
        for field, boxes in zip((self.armour, self.regenerating), zip(*frame.armour, strict=True), strict=False):
            field.setText(", ".join(map(str, boxes)) if any(boxes) else "")
        self.advanced_drive.setChecked(frame.advanced_drive)
        self.advanced_ftl.setChecked(frame.advanced_ftl)
        self.transfer_mass.setValue(frame.transfer_mass)
        self.flawed.setChecked(frame.flawed)

    def submit(self) -> None:
        self.chosen.emit(
            replace(
                self._frame,
                rows=self.rows.currentData(),
                stealth=self.stealth.value(),
                armour=without_empty_outer_layers(
                    zip_longest(_layers(self.armour), _layers(self.regenerating), fillvalue=0)
                ),
                advanced_drive=self.advanced_drive.isChecked(),
                advanced_ftl=self.advanced_ftl.isChecked(),
                transfer_mass=self.transfer_mass.value(),
                flawed=self.flawed.isChecked(),
            )
        )


def _layers(field: QLineEdit) -> list[int]:
    words = re.findall(r"[^\s,;/]+", field.text())
    if not all(re.fullmatch(r"[0-9]{1,4}", word) for word in words):
        raise UserError(f"“{field.text()}” should be the boxes in each layer, such as 6, 4.")
    return list(map(int, words))
