"""What fleetdesk remembers between runs, apart from any campaign."""

from pathlib import Path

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

    def recent_files(self) -> list[Path]:
        """Newest first."""
        return [Path(line) for line in str(self._settings.value("recent", "")).splitlines()]

    def note_opened(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.resolve(), *self.recent_files()]))[:MOST_RECENT]
        self._settings.setValue("recent", "\n".join(map(str, paths)))
        self._settings.sync()

    def layout(self, name: str) -> QByteArray:
        value = self._settings.value(f"layout/{name}")
        return value if isinstance(value, QByteArray) else QByteArray()

    def save_layouts(self, **layouts: QByteArray) -> None:
        for name, value in layouts.items():
            self._settings.setValue(f"layout/{name}", value)
        self._settings.sync()
