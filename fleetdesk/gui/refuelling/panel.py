"""Refuelling: passing fuel alongside, routes across the map, and playing either out at the table."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtWidgets import QWidget

from fleetdesk.gui.campaign_files import CampaignFiles
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.refuelling.table_run import TableRunPanel
from fleetdesk.gui.refuelling.transfers import TransferPanel
from fleetdesk.gui.routes.panel import RoutePanel
from fleetdesk.gui.widgets.lazy_tabs import LazyTabs


class RefuellingPanel(LazyTabs):
    def __init__(self, desk: Desk, files: CampaignFiles) -> None:
        self._desk, self._files = desk, files
        pages: dict[str, Callable[[], QWidget]] = {
            "Alongside": lambda: self.transfers,
            "Routes": lambda: self.routes,
            "At the table": lambda: self.table_run,
        }
        super().__init__(pages)
        self.go_to("Alongside")

    @cached_property
    def transfers(self) -> TransferPanel:
        panel = self.mounted("Alongside", TransferPanel(self._desk))
        panel.run_started.connect(lambda: self.go_to("At the table"))
        return panel

    @cached_property
    def routes(self) -> RoutePanel:
        return self.mounted("Routes", RoutePanel(self._desk, self._files))

    @cached_property
    def table_run(self) -> TableRunPanel:
        return self.mounted("At the table", TableRunPanel(self._desk))
