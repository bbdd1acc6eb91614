"""Running a planner off the GUI thread."""

from collections.abc import Callable
from threading import Thread

from PySide6.QtCore import QObject, Qt, Signal

from fleetdesk.planning.progress import Progress
from fleetdesk.rules.errors import UserError


class Job(QObject):
    """One piece of work at a time. Starting another drops whatever the last would have said."""

    progressed = Signal(str)
    done = Signal(object)
    failed = Signal(str)

    _heard = Signal(int, str)
    _ended = Signal(int, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._number = 0
        self._progress: Progress | None = None
        self._threads: list[Thread] = []
        self._heard.connect(self._pass_on_progress, Qt.ConnectionType.QueuedConnection)
        self._ended.connect(self._pass_on_outcome, Qt.ConnectionType.QueuedConnection)

    @property
    def running(self) -> bool:
        return self._progress is not None

    def start(self, work: Callable[[Progress], object], seconds: float) -> None:
        self.drop()
        number = self._number
        progress = self._progress = Progress(seconds, lambda text: self._heard.emit(number, text))

        def run() -> None:
            try:
                outcome = work(progress)
            except Exception as error:
                outcome = error
            self._ended.emit(number, outcome)

        self._threads = [*filter(Thread.is_alive, self._threads), Thread(target=run, daemon=True)]
        self._threads[-1].start()

    def stop(self) -> None:
        """End the work early. Its best result so far still arrives."""
        if self._progress:
            self._progress.cancel()

    def drop(self) -> None:
        self.stop()
        self._progress = None
        self._number += 1

    def shut_down(self) -> None:
        self.drop()
        for thread in self._threads:
            thread.join()

    def _pass_on_progress(self, number: int, text: str) -> None:
        if number == self._number:
            self.progressed.emit(text)

    def _pass_on_outcome(self, number: int, outcome: object) -> None:
        if number != self._number:
            return
        self._progress = None
        if isinstance(outcome, UserError):
            self.failed.emit(str(outcome))
        elif isinstance(outcome, Exception):
            self.failed.emit("The planner met a fault in fleetdesk. Nothing has changed.")
            raise outcome
        else:
            self.done.emit(outcome)
