"""A line of explanation or an error, shown beside its cause."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QLabel

from fleetdesk.gui.theme import alarm_colour
from fleetdesk.rules.errors import UserError

Tone = Callable[[], QColor]


def muted_colour() -> QColor:
    return QGuiApplication.palette().placeholderText().color()


def plain_colour() -> QColor:
    return QGuiApplication.palette().text().color()


class Notice(QLabel):
    """Takes no room while it is empty, unless it is told to keep its place."""

    def __init__(self, *, keeps_place: bool = False) -> None:
        super().__init__()
        self._tone: Tone = muted_colour
        self._keeps_place = keeps_place
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        # On a toolbar or a filled frame it would take another role, and lose its colour.
        self.setForegroundRole(QPalette.ColorRole.WindowText)
        self.say("")

    def say(self, text: str, tone: Tone = muted_colour) -> None:
        self._tone = tone
        self._tint()
        self.setText(text)
        if not self._keeps_place and (self.parentWidget() or not text):
            self.setVisible(bool(text))

    def complain(self, text: str) -> None:
        self.say(text, alarm_colour)

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Show a user's mistake here instead of raising it."""
        if self._tone is alarm_colour:
            self.say("")
        try:
            yield
        except UserError as error:
            self.complain(str(error))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._tint()
        super().changeEvent(event)

    def _tint(self) -> None:
        if self.palette().windowText().color() != self._tone():
            palette = QPalette()
            palette.setColor(QPalette.ColorRole.WindowText, self._tone())
            self.setPalette(palette)


class Ticker(Notice):
    """Two lines that can change every frame. A label's new text would lay out and repaint its whole panel."""

    def __init__(self) -> None:
        self._text = ""
        super().__init__(keeps_place=True)
        self.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        self._text = text
        self.setAccessibleName(text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self._tone())
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap, self._text)

    def _tint(self) -> None:
        pass
