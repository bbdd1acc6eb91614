"""The design on the drawing board: shown at once on each keystroke, and saved on Enter or a pause."""

from PySide6.QtCore import QObject, QTimer, Signal

from fleetdesk.campaign.operations.designs import edit_design
from fleetdesk.campaign.snapshot import Change, StoredDesign
from fleetdesk.gui.desk import Desk
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.ships.design import Design, check_limits

PAUSE_MS = 700


class Draft(QObject):
    changed = Signal()
    refused = Signal(str)

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self._desk = desk
        self._trail: list[int] = []  # The designs opened so far, for when undo takes the present one away.
        self._unsaved: Design | None = None
        self._saving = False
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.save)
        desk.settling.connect(self.save)
        desk.opened.connect(self._trail.clear)
        desk.changed.connect(self._follow)

    @property
    def stored(self) -> StoredDesign:
        snapshot = self._desk.snapshot
        if (design_id := next(filter(snapshot.designs.__contains__, reversed(self._trail)), None)) is not None:
            return snapshot.designs[design_id]
        if newest_own := next((each for each in reversed([*snapshot.designs.values()]) if not each.stock), None):
            return newest_own
        if first_ship := next(iter(snapshot.ships.values()), None):
            return snapshot.design_of(first_ship)
        return next(iter(snapshot.designs.values()))

    @property
    def design(self) -> Design:
        return self._unsaved or self.stored.design

    def open(self, design_id: int) -> None:
        self.save()
        self._turn_to(design_id)
        self.changed.emit()

    def change(self, design: Design, *, complete: bool) -> None:
        try:
            check_limits(design)
        except UserError as error:
            self.changed.emit()
            self.refused.emit(str(error))
            return
        if design != self.design:
            self._turn_to(self.stored.id)
            self._unsaved = design
            self._pause.start()
            self.changed.emit()
        if complete:
            self.save()

    def save(self) -> None:
        self._pause.stop()
        if self._unsaved is None or self._saving:
            return
        self._saving, trouble = True, ""
        try:
            self._turn_to(self._desk.apply(edit_design, self.stored.id, self._unsaved))
        except UserError as error:
            trouble = f"That change was not saved. {error}"
        finally:
            self._saving, self._unsaved = False, None
        self.changed.emit()
        if trouble:
            self.refused.emit(trouble)

    def _turn_to(self, design_id: int) -> None:
        self._trail[:] = [*(each for each in self._trail if each != design_id), design_id]

    def _follow(self, change: Change) -> None:
        """An undo, a redo or an import of one design brings that design into view."""
        present = [design_id for design_id in change.designs if design_id in self._desk.snapshot.designs]
        if len(present) == 1 and self._unsaved is None:
            self.open(present[0])
