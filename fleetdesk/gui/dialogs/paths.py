"""Asking for files."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

CAMPAIGNS = "Campaigns (*.fleetdesk)"
DESIGNS = "Designs (*.toml)"
TABLES = "CSV (*.csv);;Excel workbook (*.xlsx)"
BUILDER = "Web builder (*.json)"
PDF = "PDF (*.pdf)"
PICTURES = "PNG picture (*.png);;SVG drawing (*.svg)"
IMPORTS = "Designs and tables (*.toml *.json *.csv *.tsv *.txt *.xlsx);;All files (*)"

_folder = Path()


def start_in(folder: Path) -> None:
    """Dialogs open here, until the user chooses a file somewhere else."""
    global _folder
    _folder = folder


def documents_folder() -> Path:
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return folder if folder.is_dir() else Path.home()


def ask_to_open(parent: QWidget, title: str, kinds: str, *, several: bool = False) -> list[Path]:
    dialog = QFileDialog(parent, title, str(_folder), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if several else QFileDialog.FileMode.ExistingFile)
    return _answer(dialog)


def ask_to_save(parent: QWidget, title: str, kinds: str, name: str, *, may_replace: bool = True) -> Path | None:
    """The first of `kinds` must match the suffix of `name`."""
    dialog = QFileDialog(parent, title, str(_folder), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not may_replace)
    # With a default suffix, the dialog checks for an existing file under the name that will really be written.
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(kind.rpartition("*")[2].rstrip(")")))
    dialog.selectFile("".join("-" if letter in r'\/:*?"<>|' else letter for letter in name))
    return next(iter(_answer(dialog)), None)


def _answer(dialog: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        start_in(paths[0].parent)
    return paths
