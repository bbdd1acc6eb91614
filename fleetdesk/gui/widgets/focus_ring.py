"""Showing which list or chart has the keyboard. The style shows that only for fields and buttons."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPalette, QRegion
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QWidget
from shiboken6 import isValid

_WIDTH = 2


class FocusRing(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.ring: QWidget | None = None
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self._fit(watched)
        return False

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if self.ring and isValid(self.ring):
            self.ring.hide()
            self.ring.deleteLater()
        self.ring = None
        is_clicked = QApplication.mouseButtons() != Qt.MouseButton.NoButton
        if isinstance(new, QAbstractScrollArea) and not is_clicked and self._is_ours(new):
            self.ring = QWidget(new, autoFillBackground=True)
            self.ring.setBackgroundRole(QPalette.ColorRole.Highlight)
            self.ring.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self._fit(new)
            self.ring.show()
            new.installEventFilter(self)

    def _is_ours(self, widget: QObject | None) -> bool:
        while widget and widget is not self.parent():
            widget = widget.parent()
        return widget is not None

    def _fit(self, around: QWidget) -> None:
        if self.ring:
            bounds = around.rect()
            self.ring.setGeometry(bounds)
            # With its middle cut out, it adds nothing to the cost of painting what it surrounds.
            self.ring.setMask(QRegion(bounds) - QRegion(bounds.adjusted(_WIDTH, _WIDTH, -_WIDTH, -_WIDTH)))
