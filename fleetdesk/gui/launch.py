"""Starting the window, or saying exactly why this machine cannot show one."""

import ctypes
import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from fleetdesk.rules.errors import UserError

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

# Each library that Qt needs on Linux, with its Debian and Fedora packages.
_LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl"),
    "libGL.so.1": ("libgl1", "libglvnd-glx"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}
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
    from fleetdesk.gui.main_window import MainWindow
    from fleetdesk.gui.preferences import Preferences
    from fleetdesk.gui.text import tell

    def explain_instead_of_aborting(kind: QtMsgType, _: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            advice = missing_libraries() or f"The display would not take a window. {_NO_DISPLAY}"
            print(f"fleetdesk: {advice}", file=sys.stderr, flush=True)
            os._exit(2)  # Qt aborts as soon as this returns.

    qInstallMessageHandler(explain_instead_of_aborting)
    application = QApplication(["fleetdesk"])
    qInstallMessageHandler(None)
    tune(application)
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    preferences = Preferences(Path(os.environ.get("FLEETDESK_HOME") or user_data_path("fleetdesk", appauthor=False)))
    campaign, trouble = first_campaign(path, preferences)
    window = MainWindow(campaign, preferences)
    window.show()
    if trouble:
        tell(window, "Cannot open the last campaign", f"{trouble}\n\nThe sample campaign is open instead.")
    return application.exec()


def tune(application: "QApplication") -> None:
    application.setStyle("Fusion")
    # Painting takes the interpreter lock many times a frame, and must not wait 5 ms for a planner each time.
    sys.setswitchinterval(0.0001)


def require_qt() -> None:
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        raise UserError(missing_libraries() or f"Qt cannot be loaded: {error}") from error


def missing_libraries() -> str | None:
    """What to install, if this is Linux and anything is missing."""
    if sys.platform != "linux":
        return None
    missing = [packages for library, packages in _LIBRARIES.items() if not _can_load(library)]
    if not missing:
        return None
    debian, fedora = (" ".join(names) for names in zip(*missing, strict=True))
    return (
        "Qt needs system libraries that this machine lacks. Install them, then try again:\n"
        f"  Debian, Ubuntu, Mint:  sudo apt install {debian}\n"
        f"  Fedora:                sudo dnf install {fedora}"
    )


def _can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
