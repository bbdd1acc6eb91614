"""The File menu's work: opening, starting, copying, importing and exporting."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from fleetdesk.campaign import restoring
from fleetdesk.campaign.campaign import SUFFIX, Campaign, unused_path
from fleetdesk.campaign.founding import new_campaign
from fleetdesk.campaign.scenarios import scenarios
from fleetdesk.exchange.builder.files import Outgoing, write_builder
from fleetdesk.exchange.designs import write_design_file
from fleetdesk.exchange.exports import export
from fleetdesk.exchange.files import blaming
from fleetdesk.exchange.incoming import read_incoming
from fleetdesk.exchange.kinds import Export
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.dialogs import paths
from fleetdesk.gui.dialogs.imports import ImportDialog
from fleetdesk.gui.dialogs.new_campaign import NewCampaignDialog
from fleetdesk.gui.dialogs.restore import RestoreDialog
from fleetdesk.gui.preferences import Preferences
from fleetdesk.gui.text import tell
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.ships.design import Design

SAMPLE_NAME = "Sample campaign"
BACKUP_MINUTES = 10


def first_campaign(path: Path | None, preferences: Preferences) -> tuple[Campaign, Path | None]:
    """The file asked for, the last one used, or else the sample. Also gives the file that would not open."""
    wanted = path or next(iter(preferences.recent_files()), None)
    if wanted:
        try:
            return Campaign.open(wanted), None
        except UserError:
            # A bundle that was started from the desktop has no terminal to complain in.
            if path and not restoring.listed(path) and not getattr(sys, "frozen", False):
                raise
    with suppress(UserError):
        return Campaign.open(preferences.folder / f"{SAMPLE_NAME}{SUFFIX}"), wanted
    return _fresh_sample(preferences), wanted


def _fresh_sample(preferences: Preferences, scenario: str | None = None) -> Campaign:
    with blaming(preferences.folder):
        preferences.folder.mkdir(parents=True, exist_ok=True)
    name = scenarios()[scenario].terms.title if scenario else SAMPLE_NAME
    return new_campaign(unused_path(preferences.folder, name), sample=not scenario, scenario=scenario)


class CampaignFiles(QObject):
    reported = Signal(str)

    def __init__(self, desk: Desk, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._desk, self._preferences, self._window = desk, preferences, window
        self._backups = QTimer(self)
        self._backups.timeout.connect(self._back_up)
        desk.opened.connect(self.start_backups)
        desk.closing.connect(self._backups.stop)

    def start_backups(self) -> None:
        self._back_up()
        self._backups.start(BACKUP_MINUTES * 60_000)

    def restore(self, path: Path | None = None, trouble: str = "") -> None:
        dialog = RestoreDialog(self._window, path or self._desk.campaign.path, trouble)
        dialog.restored.connect(self._desk.switch_to)
        dialog.find_button.clicked.connect(lambda: QTimer.singleShot(0, self, self.choose_and_open))
        dialog.open()

    def new(self) -> None:
        dialog = NewCampaignDialog(self._window)
        dialog.created.connect(self._desk.switch_to)
        dialog.open()

    def new_sample(self) -> None:
        with self._telling("Cannot make the sample"):
            self._desk.switch_to(_fresh_sample(self._preferences))

    def new_scenario(self, key: str) -> None:
        with self._telling("Cannot make the scenario"):
            self._desk.switch_to(_fresh_sample(self._preferences, key))

    def choose_and_open(self) -> None:
        for path in paths.ask_to_open(self._window, "Open Campaign", paths.CAMPAIGNS):
            self.open(path)

    def open(self, path: Path) -> None:
        self._desk.settling.emit()
        try:
            self._desk.switch_to(Campaign.open(path))
        except UserError as error:
            if restoring.listed(path):
                self.restore(path, str(error))
            else:
                tell(self._window, "Cannot open the campaign", str(error))

    def save_as(self) -> None:
        campaign = self._desk.campaign
        if path := paths.ask_to_save(self._window, "Save As", paths.CAMPAIGNS, campaign.path.name, may_replace=False):
            self._desk.settling.emit()
            with self._telling("Cannot save a copy"):
                campaign.save_copy(path)
                self._desk.switch_to(Campaign.open(path))

    def choose_and_import(self) -> None:
        if files := paths.ask_to_open(self._window, "Import", paths.IMPORTS, several=True):
            self.take(files)

    def take(self, files: Sequence[Path]) -> None:
        """Open a campaign, or import anything else."""
        if len(files) == 1 and files[0].suffix == SUFFIX:
            self.open(files[0])
            return
        with self._telling("Nothing was imported"):
            self._desk.settling.emit()
            ImportDialog(self._desk, self._window, read_incoming(files, self._desk.snapshot.rules)).open()

    def export_design(self, design: Design) -> None:
        def write(path: Path) -> str:
            if path.suffix.lower() == ".json":
                return "\n".join(
                    [
                        design.name,
                        *write_builder(path, [Outgoing(design, design.name)], None, self._desk.snapshot.rules),
                    ]
                )
            write_design_file(path, [design])
            return design.name

        self._export(
            f"{design.name}.toml", f"{paths.DESIGNS};;{paths.BUILDER}" if design.frame else paths.DESIGNS, write
        )

    def export(self, what: Export) -> None:
        kinds = {Export.DESIGNS: ("Designs.toml", paths.DESIGNS), Export.BUILDER: ("Fleet.json", paths.BUILDER)}
        name, kind = kinds.get(what, (f"{what.capitalize()}.csv", paths.TABLES))
        self._export(name, kind, lambda path: export(self._desk.campaign, what, path, self._desk.side_id))

    def _export(self, name: str, kinds: str, write: Callable[[Path], str]) -> None:
        self._desk.settling.emit()
        if path := paths.ask_to_save(self._window, "Export", kinds, name):
            with self._telling("Cannot export"):
                written, _, remarks = write(path).partition("\n")
                self.reported.emit(f"Wrote {written} to {path}")
                if remarks:
                    tell(self._window, f"Wrote {path.name}", remarks)

    def _back_up(self) -> None:
        try:
            self._desk.campaign.back_up()
        except UserError as error:
            self.reported.emit(str(error))

    @contextmanager
    def _telling(self, title: str) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            tell(self._window, title, str(error))
