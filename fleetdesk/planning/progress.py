"""The handle through which a planner reports and is stopped."""

from collections.abc import Callable
from threading import Event
from time import monotonic


class Progress:
    """A time allowance that another thread can cut short. A stopped planner returns its best so far."""

    def __init__(self, seconds: float, listener: Callable[[str], None] | None = None) -> None:
        self._deadline = monotonic() + seconds
        self._listener = listener
        self._cancelled = Event()

    def cancel(self) -> None:
        self._cancelled.set()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    @property
    def seconds_left(self) -> float:
        return 0.0 if self.cancelled else max(self._deadline - monotonic(), 0.0)

    def report(self, text: str) -> None:
        if self._listener:
            self._listener(text)
