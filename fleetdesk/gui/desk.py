"""What every part of the window shares: the open campaign, the side in view and the selected ships."""

from collections.abc import Callable, Iterable
from typing import Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from fleetdesk.campaign.availability import Availability, Tally
from fleetdesk.campaign.campaign import Campaign
from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.snapshot import ALL_NEW, Change, Snapshot
from fleetdesk.gui.dialogs.dice import DiceDialog
from fleetdesk.rules.dice import DiceWanted, TypedDice
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.ship import Ship

P = ParamSpec("P")
T = TypeVar("T")


class Desk(QObject):
    changed = Signal(object)  # A Change.
    opened = Signal()  # Another campaign has taken the place of the last, so every id means something new.
    settling = Signal()  # Anything typed but not yet saved must be saved now.
    closing = Signal()  # Work in the background must stop.
    side_changed = Signal()
    selection_changed = Signal()

    def __init__(self, campaign: Campaign, parent: QWidget) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self.side_id: int | None = None
        self.selection: tuple[int, ...] = ()
        self.real_dice = False
        self._window = parent
        self._tally = Tally()
        campaign.listen(self._announce)

    @property
    def snapshot(self) -> Snapshot:
        return self.campaign.snapshot

    @property
    def availability(self) -> Availability:
        return self._tally.of(self.snapshot)

    @property
    def selected_ship(self) -> Ship | None:
        """If exactly one is."""
        return self.snapshot.ships[self.selection[0]] if len(self.selection) == 1 else None

    def apply(self, operation: Callable[Concatenate[Edit, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """With real dice, the operation starts again after each throw is typed, so no transaction waits on a dialog."""
        self.settling.emit()
        dice = TypedDice()
        while True:
            try:
                return self.campaign.apply_with(dice if self.real_dice else None, operation, *args, **kwargs)
            except DiceWanted as wanted:
                throw = wanted.throw
            asker = QApplication.activeModalWidget() or QApplication.activeWindow() or self._window
            entered = DiceDialog(asker, throw, dice, self.snapshot).exec()
            asker.activateWindow()  # Some window managers would hand the focus to the main window instead.
            if not entered:
                raise UserError("The dice were not entered, so nothing has changed.")

    def undo(self) -> str | None:
        self.settling.emit()
        return self.campaign.undo()

    def redo(self) -> str | None:
        self.settling.emit()
        return self.campaign.redo()

    def switch_to(self, campaign: Campaign) -> None:
        self.close()
        self.campaign, self.side_id, self.selection = campaign, None, ()
        campaign.listen(self._announce)
        self.opened.emit()
        self._announce(ALL_NEW)
        self.selection_changed.emit()

    def close(self) -> None:
        self.settling.emit()
        self.closing.emit()
        self.campaign.close()

    def show_side(self, side_id: int | None) -> None:
        if side_id != self.side_id:
            self.side_id = side_id
            self.side_changed.emit()

    def select(self, ship_ids: Iterable[int]) -> None:
        selection = tuple(dict.fromkeys(ship_ids))
        if selection != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def _announce(self, change: Change) -> None:
        self._tally.note(change)
        # Views must never be told of a selection or a side that no longer exists.
        selection = self.selection
        self.selection = tuple(filter(self.snapshot.ships.__contains__, selection))
        side_is_gone = self.side_id is not None and self.side_id not in self.snapshot.sides
        if side_is_gone:
            self.side_id = None
        self.changed.emit(change)
        if side_is_gone:
            self.side_changed.emit()
        if self.selection != selection:
            self.selection_changed.emit()


class Panel(QWidget):
    """A view that keeps up only while it can be seen, and catches up when it is shown."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._missed = ALL_NEW
        self._missed_selection = True
        desk.changed.connect(self._note_change)
        desk.side_changed.connect(self._note_side)
        desk.selection_changed.connect(self._note_selection)

    def refresh(self, change: Change) -> None:
        raise NotImplementedError

    def refresh_selection(self) -> None:
        pass

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()
        super().showEvent(event)

    def _note_change(self, change: Change) -> None:
        self._missed |= change
        if self.isVisible():
            self._catch_up()

    def _note_side(self) -> None:
        self._note_change(Change(everything=True))

    def _note_selection(self) -> None:
        self._missed_selection = True
        if self.isVisible():
            self._catch_up()

    def _catch_up(self) -> None:
        change, self._missed = self._missed, Change()
        selection_missed, self._missed_selection = self._missed_selection, False
        if change:
            self.refresh(change)
        if selection_missed:
            self.refresh_selection()
