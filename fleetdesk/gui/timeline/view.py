"""What the timeline's plots have in common: the weeks in view, now, and the cursor."""

from PySide6.QtCore import QObject, Signal

from fleetdesk.rules.limits import MOST_SERVICE_YEARS
from fleetdesk.rules.weeks import WEEKS_A_YEAR

FEWEST_WEEKS = 8
# Twenty years, with a little to spare.
MOST_WEEKS = 21 * WEEKS_A_YEAR
USUAL_WEEKS = 2 * WEEKS_A_YEAR
_REACH = 2 * MOST_SERVICE_YEARS * WEEKS_A_YEAR


class WeekView(QObject):
    moved = Signal()
    marks_moved = Signal()

    def __init__(self, now: int, parent: QObject) -> None:
        super().__init__(parent)
        self.now = self.cursor = now
        self.window = range(0)  # Weeks to shade.
        self.first, self.weeks = now - USUAL_WEEKS / 8, float(USUAL_WEEKS)

    @property
    def last(self) -> float:
        return self.first + self.weeks

    def show(self, first: float, weeks: float) -> None:
        self.first, self.weeks = min(max(first, self.now - _REACH), self.now + _REACH), weeks
        self.moved.emit()

    def pan(self, weeks: float) -> None:
        self.show(self.first + weeks, self.weeks)

    def zoom(self, weeks: float, about: float | None = None) -> None:
        """Show this many weeks, keeping `about` where it is: by default the cursor, if it is in view."""
        if about is None:
            about = self.cursor if self.first <= self.cursor <= self.last else self.first + self.weeks / 2
        weeks = min(max(weeks, FEWEST_WEEKS), MOST_WEEKS)
        self.show(about - (about - self.first) * weeks / self.weeks, weeks)

    def reveal(self, week: float) -> None:
        if not self.first <= week <= self.last - 1:
            self.show(week - self.weeks / 4, self.weeks)

    def go_to_now(self) -> None:
        self.set_cursor(self.now)
        self.show(self.now - self.weeks / 8, self.weeks)

    def set_now(self, week: int) -> None:
        if week != self.now:
            self.cursor = week if self.now <= self.cursor < week or self.cursor == self.now else self.cursor
            self.now = week
            self.marks_moved.emit()
            self.reveal(self.cursor)

    def set_cursor(self, week: int) -> None:
        week = min(max(week, self.now - _REACH), self.now + _REACH)
        if week != self.cursor:
            self.cursor = week
            self.marks_moved.emit()

    def shade(self, window: range) -> None:
        if window != self.window:
            self.window = window
            self.marks_moved.emit()
