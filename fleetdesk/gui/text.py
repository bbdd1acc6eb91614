"""Keeping users' text plain. Qt reads labels and tooltips as HTML, and "&" in a menu as a shortcut."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMessageBox, QWidget


def label(text: str = "", *, wrap: bool = False, bold: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    if bold:
        font = widget.font()
        font.setBold(True)
        widget.setFont(font)
    return widget


def tooltip(text: str) -> str:
    wrapping = "pre" if max(map(len, text.split("\n"))) < 90 else "pre-wrap"
    return f"<p style='white-space:{wrapping}'>{escape(text)}</p>" if text else ""


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


def tell(parent: QWidget, title: str, text: str) -> None:
    """A message for trouble that has no place in the window to appear beside."""
    box = QMessageBox(QMessageBox.Icon.Warning, title, "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
