"""What fleetdesk remembers between runs, apart from any campaign."""

from collections.abc import Iterable
from pathlib import Path
from zlib import crc32

from PySide6.QtCore import QByteArray, QSettings

from fleetdesk.gui.theme import Theme

MOST_RECENT = 8


class Preferences:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._settings = QSettings(str(folder / "preferences.ini"), QSettings.Format.IniFormat)

    @property
    def theme(self) -> Theme:
        choices: dict[object, Theme] = {"light": "light", "dark": "dark"}
        return choices.get(self._settings.value("theme"), "system")

    def set_theme(self, theme: Theme) -> None:
        self._settings.setValue("theme", theme)

    @property
    def real_dice(self) -> bool:
        return self.lines("dice") == ["real"]

    def set_real_dice(self, real: bool) -> None:
        self._settings.setValue("dice", "real" if real else "program")

    def side(self, campaign: Path) -> int | None:
        """The id of the side that was last in view."""
        return next((int(line) for line in self.lines(_side_key(campaign)) if line.isdecimal()), None)

    def set_side(self, campaign: Path, side_id: int | None) -> None:
        self.set_lines(_side_key(campaign), [str(side_id or "")])
        self._settings.sync()

    def recent_files(self) -> list[Path]:
        """Newest first."""
        return [Path(line) for line in self.lines("recent")]

    def lines(self, name: str) -> list[str]:
        return str(self._settings.value(name, "")).splitlines()

    def set_lines(self, name: str, lines: Iterable[str]) -> None:
        self._settings.setValue(name, "\n".join(lines))

    def note_opened(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.resolve(), *self.recent_files()]))[:MOST_RECENT]
        self.set_lines("recent", map(str, paths))
        self._settings.sync()

    def layout(self, name: str) -> QByteArray:
        value = self._settings.value(f"layout/{name}")
        return value if isinstance(value, QByteArray) else QByteArray()

    def save_layouts(self, **layouts: QByteArray) -> None:
        for name, value in layouts.items():
            self._settings.setValue(f"layout/{name}", value)
        self._settings.sync()


def _side_key(campaign: Path) -> str:
    return f"sides/{crc32(bytes(campaign.resolve()))}"
