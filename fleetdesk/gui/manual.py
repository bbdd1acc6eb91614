"""The manual, read from the same Markdown pages as the project's docs."""

from importlib.resources import files

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextCursor, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from fleetdesk.gui.widgets.controls import action, column, row, search_field

PAGES = (
    "campaigns",
    "designing",
    "dockyard",
    "refuelling",
    "game-night",
    "printing",
    "rules",
    "commands",
    "files",
    "install",
    "speed",
    "architecture",
)
PAGE_FOR_PANEL = {"Designer": "designing", "Refuelling": "refuelling", "Game night": "game-night"}
USUAL_PAGE = "dockyard"


def page_text(name: str) -> str:
    return files("fleetdesk.docs").joinpath(f"{name}.md").read_text(encoding="utf-8")


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("fleetdesk Manual")
        self._texts = [page_text(name) for name in PAGES]
        self.search = search_field("Search the manual")
        self.contents = QListWidget()
        self.contents.setSpacing(2)
        self.contents.setAccessibleName("Pages")
        self.contents.addItems([text.partition("\n")[0].removeprefix("# ") for text in self._texts])
        self.page = QTextBrowser(openLinks=False)
        self.page.document().setDocumentMargin(16)
        self.setLayout(row((column(self.search, self.contents), 1), (self.page, 4), margin=8))
        self.resize(1040, min(parent.height() - 60, 760))
        self.contents.currentRowChanged.connect(self._show)
        self.page.anchorClicked.connect(self._follow)
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self._find_next)
        action(self, "Find", self.search.setFocus, "Ctrl+F")

    def open_at(self, name: str) -> None:
        self.search.clear()
        self.contents.setCurrentRow(PAGES.index(name))
        self.show()
        self.raise_()
        self.activateWindow()

    def _follow(self, link: QUrl) -> None:
        self.open_at(link.fileName().removesuffix(".md"))

    def _narrow(self, wanted: str) -> None:
        found = [place for place, text in enumerate(self._texts) if wanted.casefold() in text.casefold()]
        for place in range(len(PAGES)):
            self.contents.setRowHidden(place, place not in found)
        if found and self.contents.currentRow() not in found:
            self.contents.setCurrentRow(found[0])
        self.page.moveCursor(QTextCursor.MoveOperation.Start)
        self._find_next()

    def _find_next(self) -> None:
        if self.search.text() and not self.page.find(self.search.text()):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(self.search.text())

    def _show(self, place: int) -> None:
        self.page.setMarkdown(self._texts[place])
        self._space_out()
        self._find_next()

    def _space_out(self) -> None:
        """Qt sets Markdown with no room above headings or inside tables."""
        document = self.page.document()
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                look = table.format()
                look.setCellPadding(4)
                look.setBorderCollapse(True)
                look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                look.setBorderBrush(self.palette().mid())
                table.setFormat(look)
        for number in range(1, document.blockCount()):
            cursor = QTextCursor(document.findBlockByNumber(number))
            if (style := cursor.blockFormat()).headingLevel():
                style.setTopMargin(18)
                style.setBottomMargin(6)
                cursor.setBlockFormat(style)
