"""The tabs of panels. Each panel is built when it is first wanted, so that the window opens sooner."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from PySide6.QtWidgets import QTabWidget, QWidget

from fleetdesk.gui.campaign_files import CampaignFiles
from fleetdesk.gui.costs.panel import CostsPanel
from fleetdesk.gui.designer.panel import DesignerPanel
from fleetdesk.gui.desk import Desk, Panel
from fleetdesk.gui.log import LogPanel
from fleetdesk.gui.mobilise import MobilisePanel
from fleetdesk.gui.refuelling.panel import RefuellingPanel
from fleetdesk.gui.roster.listing import Listing
from fleetdesk.gui.ship.panel import ShipPanel
from fleetdesk.gui.timeline.panel import TimelinePanel
from fleetdesk.gui.widgets.controls import column, holder

Page = TypeVar("Page", bound=Panel)


class Pages(QTabWidget):
    def __init__(self, desk: Desk, listing: Listing, files: CampaignFiles) -> None:
        super().__init__(documentMode=True)
        self._desk, self._listing, self._files = desk, listing, files
        self._panels: dict[str, Callable[[], QWidget]] = {
            "Designer": lambda: self.designer,
            "Ship": lambda: self.ship,
            "Timeline": lambda: self.timeline,
            "Mobilise": lambda: self.mobilise,
            "Refuelling": lambda: self.refuelling,
            "Costs": lambda: self.costs,
            "Log": lambda: self.log,
        }
        self.names = list(self._panels)
        self._frames = {name: column() for name in self.names}
        for name, frame in self._frames.items():
            self.addTab(holder(frame), name)
        self.currentChanged.connect(desk.settling)
        self.currentChanged.connect(lambda place: self.go_to(self.names[place]))

    def go_to(self, name: str) -> None:
        self._panels[name]()
        self.setCurrentIndex(self.names.index(name))

    @cached_property
    def designer(self) -> DesignerPanel:
        panel = self._mounted("Designer", DesignerPanel(self._desk))
        panel.export_wanted.connect(self._files.export_design)
        return panel

    @cached_property
    def ship(self) -> ShipPanel:
        return self._mounted("Ship", ShipPanel(self._desk))

    @cached_property
    def timeline(self) -> TimelinePanel:
        return self._mounted("Timeline", TimelinePanel(self._desk, self._listing))

    @cached_property
    def mobilise(self) -> MobilisePanel:
        return self._mounted("Mobilise", MobilisePanel(self._desk))

    @cached_property
    def refuelling(self) -> RefuellingPanel:
        return self._mounted("Refuelling", RefuellingPanel(self._desk))

    @cached_property
    def costs(self) -> CostsPanel:
        return self._mounted("Costs", CostsPanel(self._desk))

    @cached_property
    def log(self) -> LogPanel:
        return self._mounted("Log", LogPanel(self._desk))

    def _mounted(self, name: str, panel: Page) -> Page:
        self._frames[name].addWidget(panel)
        panel.show()
        return panel
