"""Typing in a throw of real dice."""

from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QGridLayout, QLineEdit, QWidget

from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.gui.text import label
from fleetdesk.gui.widgets.controls import column, holder, scrolling
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.rules.dice import Die, SeededDice, Throw, TypedDice, read_face

_MOST_ROWS_SHOWN = 12


class DiceDialog(Dialog):
    def __init__(self, parent: QWidget, throw: Throw, dice: TypedDice, snapshot: Snapshot) -> None:
        self._throw, self._dice, self._seed = throw, dice, snapshot.settings.seed
        self._moved_on_to: QWidget | None = None
        self.fields = [self._field(die) for die in throw.dice]
        grid = QGridLayout()
        for place, (die, field) in enumerate(zip(throw.dice, self.fields, strict=True)):
            about = Notice(keeps_place=True)
            about.say("roll for it, or choose" if die.choices else die.about)
            grid.addWidget(label(die.subject), place, 0)
            grid.addWidget(field, place, 1)
            grid.addWidget(about, place, 2)
        grid.setColumnStretch(2, 1)
        area = scrolling(column(grid, 1))
        area.setMinimumHeight(min(len(self.fields), _MOST_ROWS_SHOWN) * (self.fields[0].sizeHint().height() + 8) + 8)
        self.heading = label(throw.title, bold=True, wrap=True)
        super().__init__(parent, holder(column(self.heading, area, spacing=10)))
        self.setWindowTitle("Real Dice")
        self.setMinimumWidth(480)
        rest = self.buttons.addButton("Roll the rest for me", QDialogButtonBox.ButtonRole.ResetRole)
        rest.setAutoDefault(False)
        if dice.faces:
            self.setWindowTitle(f"Real Dice: Throw {len(dice.faces) + 1}")
            back = self.buttons.addButton("Back", QDialogButtonBox.ButtonRole.ResetRole)
            back.setAutoDefault(False)
            back.clicked.connect(self._go_back)
        rest.clicked.connect(self._roll_the_rest)
        self.fields[0].setFocus()

    def submit(self) -> None:
        self._dice.faces[self._throw] = [
            self._face(die, field) for die, field in zip(self._throw.dice, self.fields, strict=True)
        ]

    def _field(self, die: Die) -> QLineEdit | QComboBox:
        if die.choices:
            combo = QComboBox()
            combo.addItems([f"{face}: {name}" for face, name in enumerate(die.choices, 1)])
            return combo
        field = QLineEdit(maxLength=len(str(die.sides)), placeholderText=f"d{die.sides}")
        field.setFixedWidth(52)
        field.setAccessibleName(die.subject)
        field.textEdited.connect(lambda text: self._move_on() if len(text) == field.maxLength() else None)
        return field

    def _move_on(self) -> None:
        """A handful of dice can be typed straight through."""
        super().focusNextPrevChild(True)
        self._moved_on_to = self.focusWidget()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """A Tab out of habit, after the focus has moved on by itself, must not skip a die."""
        habit, self._moved_on_to = forward and self._moved_on_to is self.focusWidget(), None
        return habit or super().focusNextPrevChild(forward)

    def _face(self, die: Die, field: QLineEdit | QComboBox) -> int:
        if isinstance(field, QComboBox):
            return field.currentIndex() + 1
        field.setFocus()
        field.selectAll()
        return read_face(field.text(), die)

    def _go_back(self) -> None:
        self._dice.faces.popitem()
        self.done(Dialog.DialogCode.Accepted)

    def _roll_the_rest(self) -> None:
        self._dice.for_the_rest = SeededDice(self._seed)
        for field, face in zip(self.fields, self._dice.for_the_rest.roll(self._throw), strict=True):
            if isinstance(field, QLineEdit) and not field.text():
                field.setText(str(face))
            elif isinstance(field, QComboBox):
                field.setCurrentIndex(face - 1)
        self.accept()
