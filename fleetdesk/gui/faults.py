"""What happens when fleetdesk itself goes wrong: the details go to a log, and the window carries on."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from traceback import format_exception
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from fleetdesk import __version__
from fleetdesk.gui.text import tell
from fleetdesk.rules.errors import UserError

LOG_NAME = "faults.log"


class FaultReporter(QObject):
    _noted = Signal(str, str)

    def __init__(self, window: QWidget, folder: Path) -> None:
        super().__init__(window)
        self._window, self._log = window, folder / LOG_NAME
        self._seen: set[str] = set()
        # The fault may come in the middle of painting, when no dialog can open.
        self._noted.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(self, _: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
        """An exception hook. Each fault is told once, or one in painting would never let the window go."""
        if isinstance(error, UserError):
            self._noted.emit("Nothing has changed", str(error))
            return
        if (details := "".join(format_exception(error))) in self._seen:
            return
        self._seen.add(details)
        where = f"The log could not be written to {self._log}.\n\n{details[-1500:]}"
        with suppress(OSError), self._log.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} fleetdesk {__version__}\n{details}\n")
            where = f"The details are in {self._log}"
        self._noted.emit(
            "A fault in fleetdesk",
            f"Something went wrong in fleetdesk. Every finished action is saved, and you can carry on.\n\n{where}",
        )

    def _show(self, title: str, text: str) -> None:
        tell(QApplication.activeModalWidget() or self._window, title, text)
