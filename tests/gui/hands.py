"""A user's hands: real mouse and key events, aimed at what is on the screen."""

from contextlib import contextmanager

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QMenu
from shiboken6 import isValid

from fleetdesk.gui.dialogs.dice import DiceDialog
from fleetdesk.gui.timeline.gantt import ROW_HEIGHT
from tests.support import ship

LEFT = Qt.MouseButton.LeftButton
NONE, CTRL, SHIFT = (
    Qt.KeyboardModifier.NoModifier,
    Qt.KeyboardModifier.ControlModifier,
    Qt.KeyboardModifier.ShiftModifier,
)


def settle():
    for _ in range(2):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def show(window):
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1366, 730)
    window.show()
    activate(window)


def activate(window):
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    settle()


def click(widget, point=None, modifiers=NONE):
    assert widget.isVisible()
    assert widget.isEnabled()
    QTest.mouseClick(widget, LEFT, modifiers, point or widget.rect().center())
    settle()


def press_button(parent, text):
    [found] = [
        each
        for each in parent.findChildren(QAbstractButton)
        if each.isVisible() and each.text().replace("&", "") == text
    ]
    click(found)


def keys(*sequences):
    for sequence in sequences:
        combination = QKeySequence(sequence)[0]
        target = QApplication.activePopupWidget() or QApplication.focusWidget() or QApplication.activeWindow()
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
        settle()


def type_into(widget, text):
    """Replace what is in a field."""
    widget.setFocus()
    settle()
    keys("Ctrl+A", *([] if text else ["Del"]))
    type_on(text, widget)


def type_on(text, widget=None):
    for letter in text:
        # QTest cannot type letters outside ASCII.
        QApplication.sendEvent(widget or QApplication.focusWidget(), QKeyEvent(QEvent.Type.KeyPress, 0, NONE, letter))
    settle()


def tab_to(widget, most=12):
    for _ in range(most):
        if not widget.hasFocus():
            keys("Tab")
    assert widget.hasFocus()


def choose(combo, text):
    combo.setFocus()
    wanted = next(place for place in range(combo.count()) if combo.itemText(place).startswith(text))
    while combo.currentIndex() != wanted:
        QTest.keyClick(combo, Qt.Key.Key_Down if combo.currentIndex() < wanted else Qt.Key.Key_Up)
    settle()


def choose_from_menu(menu: QMenu, text):
    menu.popup(QPoint())
    entry = next(each for each in menu.actions() if each.text().replace("&", "").startswith(text))
    click(menu, menu.actionGeometry(entry).center())


def dialog_of(window):
    [dialog] = [each for each in window.findChildren(QDialog) if each.isVisible()]
    activate(dialog)
    return dialog


def confirm(dialog):
    """Press OK, and go back to the window if the dialog closes."""
    window = dialog.parentWidget().window()
    click(dialog.ok_button)
    if not [each for each in window.findChildren(QDialog) if each.isVisible()]:
        activate(window)


def answer_file_dialog(monkeypatch, *paths):
    monkeypatch.setattr(QFileDialog, "exec", lambda _: True)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(path) for path in paths])


def go_to(window, panel):
    """`panel` is a panel or its name."""
    pages, bar = window.pages, window.pages.tabBar()
    place = pages.names.index(panel) if isinstance(panel, str) else pages.indexOf(panel.parentWidget())
    click(bar, bar.tabRect(place).center())
    return pages.currentWidget().layout().itemAt(0).widget()


def rows(table):
    return [table.texts(place) for place in range(table.cell_model.count)]


def click_cell(table, row, column=0, modifiers=NONE):
    index = table.cell_model.index(row, column)
    table.scrollTo(index)
    click(table.viewport(), table.visualRect(index).center(), modifiers)


def select_ships(window, *names):
    listing = window.listing
    for number, name in enumerate(names):
        click_cell(window.roster.table, listing.row_of(ship(window.desk, name).id), 0, CTRL if number else NONE)


def point_on(gantt, ship_id, week):
    gantt.reveal_ship(ship_id)
    rows_down = gantt.chart.listing.row_of(ship_id) - gantt.chart.top_row + 0.5
    return QPointF(gantt.x_of(week), gantt.box.y() + rows_down * ROW_HEIGHT).toPoint()


def pull(widget, start, end, modifiers=NONE):
    """Press and move, without letting go."""
    QTest.mousePress(widget, LEFT, modifiers, start)
    for step in range(1, 5):
        QTest.mouseMove(widget, start + (end - start) * step / 4)
        settle()


def let_go(widget, point, modifiers=NONE):
    QTest.mouseRelease(widget, LEFT, modifiers, point)
    settle()


def drag(widget, start, end, modifiers=NONE):
    pull(widget, start, end, modifiers)
    let_go(widget, end, modifiers)


def wheel(widget, point, notches, modifiers=NONE):
    at, turn, phase = QPointF(point), QPoint(0, 120 * notches), Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(
        widget, QWheelEvent(at, at, QPoint(), turn, Qt.MouseButton.NoButton, modifiers, phase, False)
    )
    settle()


@contextmanager
def typing_dice(*throws):
    """Answer each dice dialog in turn, with its keys or with a button's name. Yields their titles."""
    waiting, titles, timer = list(throws), [], QTimer(interval=5)

    def answer():
        if isinstance(dialog := QApplication.activeModalWidget(), DiceDialog):
            timer.stop()
            activate(dialog)
            titles.append(dialog.heading.text())
            if (text := waiting.pop(0) if waiting else "Cancel").startswith(("Cancel", "Roll")):
                press_button(dialog, text)
            else:
                keys(*text.split(), "Return")
            timer.start()

    window = QApplication.activeWindow()
    timer.timeout.connect(answer)
    timer.start()
    try:
        yield titles
    finally:
        timer.stop()
    assert not waiting
    if isValid(window) and window.isVisible():
        activate(window)


def tick(table, row):
    index = table.cell_model.index(row, 0)
    table.scrollTo(index)
    click(table.viewport(), QPoint(12, table.visualRect(index).center().y()))


def row_of(table, text):
    return [each[0] for each in rows(table)].index(text)
