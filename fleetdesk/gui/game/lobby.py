"""What the Game night panel offers while there is no game."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QPushButton, QWidget

from fleetdesk.campaign.scenarios import scenarios, start_scenario
from fleetdesk.gui.campaign_files import CampaignFiles
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.dialogs.sides import SidesDialog
from fleetdesk.gui.game.setup import SetupDialog
from fleetdesk.gui.text import label
from fleetdesk.gui.widgets.controls import column, row
from fleetdesk.gui.widgets.notice import Notice


class Lobby(QWidget):
    def __init__(self, desk: Desk, files: CampaignFiles) -> None:
        super().__init__()
        self._desk, self._files = desk, files
        self.setup_button, self.about = QPushButton(), label(wrap=True)
        self.here = QCheckBox("Add a scenario’s sides and ships to this campaign, instead of opening it as a new one")
        self.notice = Notice()
        self.scenario_buttons: dict[str, QPushButton] = {}
        grid = QGridLayout()
        grid.addWidget(self.setup_button, 0, 0)
        grid.addWidget(self.about, 0, 1)
        grid.addLayout(column(label(), label("Ready to play", bold=True)), 1, 0)
        for place, (key, scenario) in enumerate(scenarios().items(), 2):
            self.scenario_buttons[key] = QPushButton(scenario.terms.title)
            self.scenario_buttons[key].clicked.connect(partial(self._play, key))
            grid.addWidget(self.scenario_buttons[key], place, 0)
            grid.addWidget(label(scenario.about, wrap=True), place, 1)
        grid.setColumnStretch(1, 1)
        grid.setSpacing(12)
        introduction = label(
            "Move the miniatures and roll for gunfire as usual. This keeps the books for reinforcements and boarding.",
            wrap=True,
        )
        self.setLayout(column(introduction, grid, row(self.here, 1), self.notice, 1, margin=24, spacing=16))
        self.setup_button.clicked.connect(self._set_up)

    def refresh(self) -> None:
        ready = len(self._desk.snapshot.sides) > 1
        self.setup_button.setText("Set up a game…" if ready else "Add a side…")
        self.about.setText(
            "Choose two sides from the ships that are fit to fight this week."
            if ready
            else "A game of your own needs two sides, and this campaign has one."
        )

    def _set_up(self) -> None:
        (SetupDialog if len(self._desk.snapshot.sides) > 1 else SidesDialog)(self._desk, self).open()

    def _play(self, key: str) -> None:
        if self.here.isChecked():
            with self.notice.catching():
                self._desk.apply(start_scenario, key)
        else:
            self._files.new_scenario(key)
