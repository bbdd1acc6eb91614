"""Short ways to build the usual layouts, actions and buttons."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QMenu,
    QScrollArea,
    QSpinBox,
    QSplitter,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from fleetdesk.gui.theme import icon

# A widget or a layout, with or without its stretch; a bare number is empty stretch.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | int
Shortcut = str | QKeySequence.StandardKey


def row(*items: Item, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, margin, spacing)


def column(*items: Item, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing)


def _filled(layout: QBoxLayout, items: Iterable[Item], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if isinstance(part, int):
            layout.addStretch(part)
        elif isinstance(part, QWidget):
            layout.addWidget(part, stretch)
        else:
            layout.addLayout(part, stretch)
    return layout


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setWidget(holder(layout))
    return area


def splitter(way: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    """Each part comes with its share of the room."""
    made = QSplitter(way, childrenCollapsible=False, handleWidth=6)
    for part, _ in parts:
        made.addWidget(part)
    made.setSizes([100 * share for _, share in parts])
    return made


def action(
    owner: QWidget,
    text: str,
    triggered: Callable[[], object],
    shortcut: Shortcut = "",
    icon_name: str = "",
    *,
    local: bool = False,
) -> QAction:
    """A local action's shortcut works only while the focus is in its owner."""
    made = QAction(text, owner)
    made.triggered.connect(lambda: triggered())
    if icon_name:
        made.setIcon(icon(icon_name))
    if shortcut:
        made.setShortcuts([QKeySequence(shortcut)] if isinstance(shortcut, str) else QKeySequence.keyBindings(shortcut))
        made.setToolTip(f"{made.iconText()} ({made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
    if local:
        made.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    owner.addAction(made)
    return made


def button(for_action: QAction, *, text: bool = True, flat: bool = False) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(for_action)
    made.setAutoRaise(flat)
    if text:
        style = Qt.ToolButtonStyle
        made.setToolButtonStyle(
            style.ToolButtonTextOnly if for_action.icon().isNull() else style.ToolButtonTextBesideIcon
        )
    return made


def search_field(placeholder: str) -> QLineEdit:
    field = QLineEdit(placeholderText=placeholder, clearButtonEnabled=True)
    field.setAccessibleName(placeholder)
    return field


def offer(combo: QComboBox, choices: Iterable[tuple[str, object]], chosen: object = None) -> None:
    """Refill a combo box without its signals firing. The first choice stands in for a `chosen` that is not there."""
    with QSignalBlocker(combo):
        combo.clear()
        for text, value in choices:
            combo.addItem(text, value)
            if value == chosen:
                combo.setCurrentIndex(combo.count() - 1)


def spin_box(name: str, least: int, most: int, value: int, suffix: str = "") -> QSpinBox:
    spin = QSpinBox(minimum=least, maximum=most, suffix=suffix)
    spin.setValue(value)
    spin.setAccessibleName(name)
    keep_unit_in_number(spin)
    return spin


def keep_unit_in_number(spin: QSpinBox) -> None:
    """A suffix such as " weeks" drops its plural for 1."""
    plural = spin.suffix()

    def follow(value: int) -> None:
        if (suffix := plural[:-1] if value == 1 else plural) != spin.suffix():
            spin.setSuffix(suffix)

    if len(plural) > 3 and plural.endswith("s"):
        follow(spin.value())
        # Changing the suffix selects or moves the text, so it waits while the number is being typed.
        spin.valueChanged.connect(lambda value: None if spin.hasFocus() else follow(value))
        spin.editingFinished.connect(lambda: follow(spin.value()))


def popup(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def drop_menu(menu: QMenu, under: QWidget) -> None:
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))
