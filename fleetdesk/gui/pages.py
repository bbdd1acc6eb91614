"""The tabs of panels. Each is imported and built when first shown, so that the window opens sooner."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from fleetdesk.gui.campaign_files import CampaignFiles
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.roster.listing import Listing
from fleetdesk.gui.widgets.lazy_tabs import LazyTabs

if TYPE_CHECKING:
    from fleetdesk.gui.costs.panel import CostsPanel
    from fleetdesk.gui.designer.panel import DesignerPanel
    from fleetdesk.gui.game.panel import GamePanel
    from fleetdesk.gui.log import LogPanel
    from fleetdesk.gui.mobilise import MobilisePanel
    from fleetdesk.gui.refuelling.panel import RefuellingPanel
    from fleetdesk.gui.ship.panel import ShipPanel
    from fleetdesk.gui.timeline.panel import TimelinePanel


class Pages(LazyTabs):
    def __init__(self, desk: Desk, listing: Listing, files: CampaignFiles) -> None:
        self._desk, self._listing, self._files = desk, listing, files
        pages: dict[str, Callable[[], QWidget]] = {
            "Designer": lambda: self.designer,
            "Ship": lambda: self.ship,
            "Timeline": lambda: self.timeline,
            "Mobilise": lambda: self.mobilise,
            "Refuelling": lambda: self.refuelling,
            "Game night": lambda: self.game,
            "Costs": lambda: self.costs,
            "Log": lambda: self.log,
        }
        super().__init__(pages)
        self.currentChanged.connect(desk.settling)

    @cached_property
    def designer(self) -> "DesignerPanel":
        from fleetdesk.gui.designer.panel import DesignerPanel

        panel = self.mounted("Designer", DesignerPanel(self._desk))
        panel.export_wanted.connect(self._files.export_design)
        return panel

    @cached_property
    def ship(self) -> "ShipPanel":
        from fleetdesk.gui.ship.panel import ShipPanel

        return self.mounted("Ship", ShipPanel(self._desk))

    @cached_property
    def timeline(self) -> "TimelinePanel":
        from fleetdesk.gui.timeline.panel import TimelinePanel

        return self.mounted("Timeline", TimelinePanel(self._desk, self._listing))

    @cached_property
    def mobilise(self) -> "MobilisePanel":
        from fleetdesk.gui.mobilise import MobilisePanel

        return self.mounted("Mobilise", MobilisePanel(self._desk))

    @cached_property
    def refuelling(self) -> "RefuellingPanel":
        from fleetdesk.gui.refuelling.panel import RefuellingPanel

        return self.mounted("Refuelling", RefuellingPanel(self._desk, self._files))

    @cached_property
    def game(self) -> "GamePanel":
        from fleetdesk.gui.game.panel import GamePanel

        return self.mounted("Game night", GamePanel(self._desk, self._files))

    @cached_property
    def costs(self) -> "CostsPanel":
        from fleetdesk.gui.costs.panel import CostsPanel

        return self.mounted("Costs", CostsPanel(self._desk))

    @cached_property
    def log(self) -> "LogPanel":
        from fleetdesk.gui.log import LogPanel

        panel = self.mounted("Log", LogPanel(self._desk))
        panel.condition_wanted.connect(lambda: self.go_to("Ship"))
        return panel
