"""Saying exactly what to install where Qt cannot be loaded."""

import ctypes
import sys

from fleetdesk.rules.errors import UserError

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
