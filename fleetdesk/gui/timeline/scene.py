"""What the Gantt chart shows at this moment, apart from how it is painted or handled."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF

from fleetdesk.campaign.operations.visits import VisitId
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.roster.listing import Listing
from fleetdesk.gui.timeline.drags import Drag
from fleetdesk.gui.timeline.view import WeekView
from fleetdesk.rules.dockyard.absence import Absence
from fleetdesk.rules.dockyard.yard_plan import Moves
from fleetdesk.rules.ship import Ship

ROW_HEIGHT = 20


class Scene:
    def __init__(self, desk: Desk, listing: Listing, view: WeekView) -> None:
        self.desk, self.listing, self.view = desk, listing, view
        self.top_row = 0
        self.selected_ships: set[int] = set()
        self.selected_visits: set[VisitId] = set()
        self.drag: Drag | None = None
        self.band: QRectF | None = None  # A selection being swept out, in weeks and rows.
        self.proposed: Moves = {}
        self.voyages: dict[int, tuple[int, str]] = {}  # By ship: the week of its arrival, and where.
        self.pinned: set[int] = set()

    def ship_at(self, row: int) -> Ship | None:
        """As it would be if the drag were dropped now."""
        if not 0 <= row < len(self.listing):
            return None
        ship = self.desk.snapshot.ships[self.listing.ship_id_at(row)]
        return self.drag.applied_to(ship) if self.drag and ship.id in self.drag.ship_ids else ship

    def rows_between(self, top: float, bottom: float) -> Iterator[tuple[int, Ship]]:
        """The top edge and ship of each row that these heights touch."""
        for place in range(max(int(top // ROW_HEIGHT), 0), int(bottom // ROW_HEIGHT) + 1):
            if ship := self.ship_at(self.top_row + place):
                yield place * ROW_HEIGHT, ship


def drawn_between(ship: Ship, first: float, last: float) -> list[Absence]:
    """The absences that have a bar in these weeks, cancelled ones included."""
    last = min(last, ship.service_end - 1)
    return [each for each in ship.absences if each.start <= last and each.end > max(first, each.start)]


def visit_id(ship: Ship, absence: Absence) -> VisitId:
    assert absence.id is not None
    return VisitId(ship.id, absence.id)
