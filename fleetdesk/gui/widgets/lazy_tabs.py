"""Tabs whose pages are built when they are first wanted, so that the window opens sooner."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from fleetdesk.gui.widgets.controls import column, holder

Page = TypeVar("Page", bound=QWidget)


class LazyTabs(QTabWidget):
    def __init__(self, pages: Mapping[str, Callable[[], QWidget]]) -> None:
        """Each function gives its page, which it builds and mounts the first time."""
        super().__init__(documentMode=True)
        self.names, self._pages = list(pages), pages
        self._frames = {name: column() for name in pages}
        for name, frame in self._frames.items():
            self.addTab(holder(frame), name)
        self.currentChanged.connect(lambda place: self.go_to(self.names[place]))

    def go_to(self, name: str) -> QWidget:
        page = self._pages[name]()
        self.setCurrentIndex(self.names.index(name))
        return page

    def enter(self, name: str) -> None:
        """Go to a page, and give the keyboard to its first control."""
        page = self.go_to(name)
        self.setFocus()
        widget = page.nextInFocusChain()
        while widget and widget is not page:
            takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            if takes_tab and page.isAncestorOf(widget) and widget.isVisible() and widget.isEnabled():
                widget.setFocus(Qt.FocusReason.TabFocusReason)
                return
            widget = widget.nextInFocusChain()

    def mounted(self, name: str, page: Page) -> Page:
        self._frames[name].addWidget(page)
        page.show()
        return page
