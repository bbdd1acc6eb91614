"""What must hold on every panel and dialog."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QTabBar,
    QToolBar,
    QToolButton,
    QWidget,
)

from tests.gui import hands, tour

CONTROLS = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar)
ICON_ONLY, MNEMONIC = Qt.ToolButtonStyle.ToolButtonIconOnly, Qt.TextFlag.TextShowMnemonic


def showing(screen):
    return [each for each in screen.findChildren(QWidget) if each.isVisible() and each.window() is screen]


def names_taken_for_markup(screen):
    for each in (*showing(screen), *screen.findChildren(QAction)):
        tip = each.toolTip()
        if "Ž" in tip and tour.MARK not in QTextDocumentFragment.fromHtml(tip).toPlainText():
            yield tip
        if isinstance(each, QLabel) and "Ž" in each.text() and each.textFormat() != Qt.TextFormat.PlainText:
            yield each.text()
        has_shortcut = isinstance(each, QAbstractButton | QAction) or (isinstance(each, QLabel) and each.buddy())
        if has_shortcut and ">&Ž" in each.text():
            yield each.text()


def squeezed(screen):
    if screen.width() > 1366 or screen.height() > 730:
        yield screen.size()
    for each in showing(screen):
        is_one_line = isinstance(each, QAbstractButton) or (isinstance(each, QLabel) and not each.wordWrap())
        is_icon = isinstance(each, QToolButton) and each.toolButtonStyle() == ICON_ONLY and not each.icon().isNull()
        if is_one_line and not is_icon and each.width() < each.fontMetrics().size(MNEMONIC, each.text()).width():
            yield each.text()


def needs_tab(widget):
    """Whatever is on a toolbar is in a menu too, and a button that takes no focus has a key or a search."""
    is_part = isinstance(widget, QHeaderView) or isinstance(widget.parent(), (*CONTROLS, QToolBar))
    is_shortcut = isinstance(widget, QAbstractButton) and widget.focusPolicy() == Qt.FocusPolicy.NoFocus
    return isinstance(widget, CONTROLS) and widget.isEnabled() and not is_part and not is_shortcut


def out_of_reach(screen):
    hands.activate(screen)
    wanted, reached = [*filter(needs_tab, showing(screen))], []
    while (focus := QApplication.focusWidget() or screen) not in reached:
        reached.append(focus)
        QTest.keyClick(focus, Qt.Key.Key_Tab)
    for each in wanted:
        if each not in reached and each.focusProxy() not in reached:
            yield type(each).__name__, each.accessibleName(), getattr(each, "text", str)()


def test_every_screen_keeps_names_as_text_fits_a_laptop_and_works_by_keyboard(open_window, sample_path):
    tour.prepare(sample_path)
    faults = [
        (title, check.__name__, fault)
        for title, screen in tour.screens(open_window(sample_path))
        for check in (names_taken_for_markup, squeezed, out_of_reach)
        for fault in check(screen)
    ]
    assert not faults, "\n".join(map(str, faults))
