"""AeroTech has a window of its own, so that its tons and hexes never mix with Full Thrust's figures."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QTabWidget, QWidget

from fleetdesk.gui.aerotech.designer import CraftDesigner
from fleetdesk.gui.aerotech.tracker import Tracker
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.widgets.undo_keys import UndoKeys


class AeroTechWindow(QMainWindow):
    def __init__(self, desk: Desk, parent: QWidget, shared: list[QAction]) -> None:
        super().__init__(parent)
        self.setWindowTitle("AeroTech Shuttles")
        self.designer = CraftDesigner(desk)
        self.tracker = Tracker(desk, lambda: self.designer.craft)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(self.designer, "Designer")
        self.tabs.addTab(self.tracker, "Refuelling")
        self.setCentralWidget(self.tabs)
        bar = self.addToolBar("Campaign")
        bar.setMovable(False)
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.setIconSize(bar.iconSize() * 2 / 3)
        bar.addActions(shared)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        UndoKeys(self)
        self.resize(1160, 660)

    def bring_up(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
