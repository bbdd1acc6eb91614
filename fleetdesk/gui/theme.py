"""The light and dark looks, and the colours that carry meaning in both."""

from importlib.resources import files
from typing import Literal

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.ships.price_list import Part

Theme = Literal["system", "light", "dark"]
Role = QPalette.ColorRole

# Light, then dark.
_PALETTE = {
    Role.Window: ("#f3f4f6", "#1f2227"),
    Role.Base: ("#ffffff", "#2c3038"),
    Role.AlternateBase: ("#f6f7f9", "#31353e"),
    Role.Button: ("#f3f4f6", "#3a3f49"),
    Role.WindowText: ("#1c2128", "#e3e6ea"),
    Role.Text: ("#1c2128", "#e3e6ea"),
    Role.ButtonText: ("#1c2128", "#e3e6ea"),
    Role.PlaceholderText: ("#646d79", "#a6afbb"),
    Role.Highlight: ("#2f6fd0", "#3f7fe0"),
    Role.Accent: ("#2f6fd0", "#3f7fe0"),
    Role.HighlightedText: ("#ffffff", "#ffffff"),
    Role.Link: ("#1f5fc0", "#7fb0ff"),
    Role.Mid: ("#d3d7de", "#4a505b"),
    Role.ToolTipBase: ("#fffef2", "#33373f"),
    Role.ToolTipText: ("#1c2128", "#e3e6ea"),
}

STATE_COLOURS = {
    State.ACTIVE: "#2e7d4f",
    State.MAINTENANCE: "#f0b03f",
    State.MAJOR_MAINTENANCE: "#bf5a15",
    State.REFIT: "#7650b8",
    State.TRIALS: "#6fcfc3",
    State.TRAINING: "#8ab8ef",
    State.LEAVE: "#c3c9d2",
    State.REPAIR: "#c23553",
    State.ORDERED: "#5c6675",
    State.SCRAPPED: "#5c6675",
    State.DESTROYED: "#5c6675",
    State.CAPTURED: "#5c6675",
}
PART_COLOURS = {
    Part.STRUCTURE: "#6b7686",
    Part.DRIVES: "#7650b8",
    Part.FUEL: "#f0b03f",
    Part.STORES: "#a9805a",
    Part.WEAPONS: "#c23553",
    Part.DEFENCES: "#2f6fd0",
    Part.CRAFT: "#2e7d4f",
    Part.TANKS: "#f5d98a",
    Part.PUMPS: "#6fcfc3",
    Part.OTHER: "#e59ac4",
    Part.SPARE: "#d5dae1",
}
FUEL_COLOUR = PART_COLOURS[Part.FUEL]
VOYAGE_COLOUR = "#146b78"
SERIES_COLOURS = ("#2f6fd0", "#2e7d4f", "#7650b8", "#bf5a15", "#c23553", "#17808a")
_SIDE_COLOURS = ("#2f6fd0", "#c23553", "#f0b03f", "#2e7d4f", "#7650b8", "#6fcfc3", "#e59ac4", "#a9805a")


def apply_theme(theme: Theme) -> None:
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = system_is_dark if theme == "system" else theme == "dark"
    palette = QPalette(QColor(_PALETTE[Role.Button][dark]), QColor(_PALETTE[Role.Window][dark]))
    for role, colours in _PALETTE.items():
        palette.setColor(role, QColor(colours[dark]))
    for role in (Role.WindowText, Role.Text, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#757d89" if dark else "#9aa1ab"))
    QApplication.setPalette(palette)
    if dark:  # The style draws a tick box's outline darker than the window, where it cannot be seen.
        palette.setColor(Role.Base, QColor("#5a626f"))
    for kind in ("QCheckBox", "QRadioButton"):
        QApplication.setPalette(palette, kind)  # type: ignore[arg-type]


def _is_dark() -> bool:
    return QGuiApplication.palette().base().color().lightness() < 128


def alarm_colour() -> QColor:
    return QColor("#ff7b7b" if _is_dark() else "#c01c28")


def caution_colour() -> QColor:
    return QColor("#f0b03f" if _is_dark() else "#8f5600")


def good_colour() -> QColor:
    return QColor("#6fcf97" if _is_dark() else "#22703f")


def side_colour(side_id: int) -> str:
    return _SIDE_COLOURS[(side_id - 1) % len(_SIDE_COLOURS)]


def swatch_icon(colour: str) -> QIcon:
    square = QPixmap(9, 9)
    square.fill(colour)
    return QIcon(square)


def ink_on(colour: QColor) -> QColor:
    """Black or white, whichever reads better."""
    brightness = 0.299 * colour.red() + 0.587 * colour.green() + 0.114 * colour.blue()
    return QColor("#14181d" if brightness > 145 else "#ffffff")


def faded(colour: QColor | str, alpha: int) -> QColor:
    see_through = QColor(colour)
    see_through.setAlpha(alpha)
    return see_through


def icon(name: str) -> QIcon:
    return QIcon(_SvgIcon(files("fleetdesk.resources.icons").joinpath(f"{name}.svg").read_bytes()))


class InkedIcon(QIconEngine):
    """An icon drawn at any size in the text colour of the moment, so that it follows the theme."""

    def __init__(self) -> None:
        super().__init__()
        self._drawn: dict[tuple[int, int, QIcon.Mode, bool], QPixmap] = {}

    def draw(self, painter: QPainter, bounds: QRectF, ink: QColor) -> None:
        raise NotImplementedError

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        group = QPalette.ColorGroup.Disabled if mode == QIcon.Mode.Disabled else QPalette.ColorGroup.Active
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw(painter, QRectF(rect), QGuiApplication.palette().color(group, Role.ButtonText))
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        key = (size.width(), size.height(), mode, _is_dark())
        if key not in self._drawn:
            pixmap = self._drawn[key] = QPixmap(size)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                self.paint(painter, pixmap.rect(), mode, state)
        return self._drawn[key]


class _SvgIcon(InkedIcon):
    def __init__(self, svg: bytes) -> None:
        super().__init__()
        self._svg = svg

    def clone(self) -> QIconEngine:
        return _SvgIcon(self._svg)

    def draw(self, painter: QPainter, bounds: QRectF, ink: QColor) -> None:
        QSvgRenderer(self._svg.replace(b"currentColor", ink.name().encode())).render(painter, bounds)
