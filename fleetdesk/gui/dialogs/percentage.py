"""Setting a fleet's opening state by the percentage method."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QWidget

from fleetdesk.campaign.operations.readiness import Method, set_by_percentage
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.widgets.controls import offer
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.rules.dockyard.percentage import LEAST_CLASS_SHARED, shares
from fleetdesk.rules.figures import counted, percent

_METHODS = {
    f"Share out classes of {LEAST_CLASS_SHARED} or more, and roll for the rest": Method.USUAL,
    "Roll d100 for every ship": Method.ROLL,
    "Share out every class": Method.SHARE,
}


class PercentageDialog(Dialog):
    about: QLabel
    scope: QComboBox
    method: QComboBox
    stacked: QCheckBox
    spare_selected: QCheckBox
    shares: QLabel

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, "percentage", "Roll")
        self._desk, now = desk, desk.snapshot.week
        ships = [ship for ship in desk.snapshot.ships_of(desk.side_id) if ship.commissioned <= now < ship.service_end]
        selection = set(desk.selection)
        scopes = {
            "Those with no timeline": [ship for ship in ships if ship.by_percentage],
            "Those selected": [ship for ship in ships if ship.id in selection],
            "All in view" if desk.side_id is None else f"All of {desk.snapshot.side(desk.side_id).name}": ships,
        }
        self._scopes = {f"{name} ({len(own):,})": own for name, own in scopes.items() if own}
        self.scope.addItems(list(self._scopes))
        offer(self.method, ((text, method.value) for text, method in _METHODS.items()))
        self.ok_button.setEnabled(bool(ships))
        self.scope.currentIndexChanged.connect(self._describe)
        self.stacked.toggled.connect(self._describe)
        self._describe()

    def submit(self) -> None:
        ship_ids = [ship.id for ship in self._scopes[self.scope.currentText()]]
        crucial = set(self._desk.selection if self.spare_selected.isChecked() else ())
        method, stacked = Method(self.method.currentData()), self.stacked.isChecked()
        self._desk.apply(set_by_percentage, ship_ids, method, stacked=stacked, crucial=crucial)

    def _describe(self) -> None:
        timed = sum(not ship.by_percentage for ship in self._scopes.get(self.scope.currentText(), ()))
        self.about.setText(
            "For fleets kept without timelines: each ship is put in one state, and has no later visits."
            + (f"\nThis replaces the timeline of {counted(timed, 'ship')}. Undo brings it back." if timed else "")
        )
        self.spare_selected.setEnabled(bool(self._desk.selection))
        chances = shares(stacked=self.stacked.isChecked())
        self.shares.setText(" · ".join(f"{state.label} {percent(share)}" for state, share in chances.items() if share))
