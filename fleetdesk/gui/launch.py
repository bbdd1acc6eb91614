"""Starting the window, or saying exactly why this machine cannot show one."""

import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from fleetdesk.rules.errors import UserError
from fleetdesk.sheets.requirements import missing_libraries, require_qt

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

_NO_DISPLAY = (
    "Run fleetdesk from a desktop, or connect with `ssh -X`. The commands need no display: see `fleetdesk --help`."
)


def launch(path: Path | None) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise UserError(f"There is no display to open a window on. {_NO_DISPLAY}")
    require_qt()
    from platformdirs import user_data_path
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    from fleetdesk.gui.campaign_files import first_campaign
    from fleetdesk.gui.faults import FaultReporter
    from fleetdesk.gui.main_window import MainWindow
    from fleetdesk.gui.preferences import Preferences

    def explain_instead_of_aborting(kind: QtMsgType, _: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            advice = missing_libraries() or f"The display would not take a window. {_NO_DISPLAY}"
            print(f"fleetdesk: {advice}", file=sys.stderr, flush=True)
            os._exit(2)  # Qt aborts as soon as this returns.

    qInstallMessageHandler(explain_instead_of_aborting)
    application = QApplication(["fleetdesk"])
    qInstallMessageHandler(None)
    application.setDesktopFileName("fleetdesk")
    tune(application)
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    preferences = Preferences(Path(os.environ.get("FLEETDESK_HOME") or user_data_path("fleetdesk", appauthor=False)))
    campaign, unopened = first_campaign(path, preferences)
    window = MainWindow(campaign, preferences)
    sys.excepthook = FaultReporter(window, preferences.folder).report
    window.show()
    if unopened:
        window.files.open(unopened)  # To say why, and offer its backups.
    return application.exec()


def tune(application: "QApplication") -> None:
    application.setStyle("Fusion")
    # Painting takes the interpreter lock many times a frame, and must not wait 5 ms for a planner each time.
    sys.setswitchinterval(0.0001)
