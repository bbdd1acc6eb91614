"""Giving Undo and Redo one meaning throughout a window."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget


class UndoKeys(QObject):
    """A field would keep these keys for its own text, even after that text has been saved as an undo step."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and (event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo))
        )

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        # A filter on the whole application would run Python for every event that there is.
        if old:
            old.removeEventFilter(self)
        if new and new.window() is self._window and (new.inherits("QLineEdit") or new.inherits("QAbstractSpinBox")):
            new.installEventFilter(self)
