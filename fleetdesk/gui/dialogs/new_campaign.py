"""Starting a campaign."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPushButton, QWidget

from fleetdesk.campaign.campaign import SUFFIX, unused_path
from fleetdesk.campaign.founding import FIRST_SIDE, new_campaign
from fleetdesk.exchange.incoming import read_incoming
from fleetdesk.gui.dialogs import paths
from fleetdesk.gui.dialogs.sides import SidesTable
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.gui.widgets.week_edit import WeekEdit
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.weeks import DEFAULT_START


class NewCampaignDialog(Dialog):
    created = Signal(object)

    path: QLineEdit
    browse: QPushButton
    start: WeekEdit
    sides: SidesTable
    imports: QLineEdit
    choose_imports: QPushButton
    roll_ages: QCheckBox

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "new_campaign", "Create")
        self.setMinimumWidth(540)
        self._import_paths: list[Path] = []
        self.path.setText(str(unused_path(paths.documents_folder(), "Campaign")))
        self.start.set_week(DEFAULT_START)
        self.sides.add(FIRST_SIDE)
        self.browse.clicked.connect(self._browse)
        self.choose_imports.clicked.connect(self._choose_imports)

    def submit(self) -> None:
        if not (typed := self.path.text().strip()):
            raise UserError("The campaign needs a file.")
        path = paths.documents_folder() / Path(typed.removesuffix(SUFFIX) + SUFFIX).expanduser()
        incoming, roll_ages = read_incoming(self._import_paths), self.roll_ages.isChecked()
        self.created.emit(
            new_campaign(path, self.start.week(), self.sides.entries(), incoming=incoming, roll_ages=roll_ages)
        )

    def _browse(self) -> None:
        name = Path(self.path.text()).stem + SUFFIX
        if path := paths.ask_to_save(self, "New Campaign", paths.CAMPAIGNS, name, may_replace=False):
            self.path.setText(str(path))

    def _choose_imports(self) -> None:
        self._import_paths = paths.ask_to_open(self, "Import", paths.IMPORTS, several=True)
        self.imports.setText(", ".join(path.name for path in self._import_paths))
