"""Laying a pack out in pages, and painting them on a PDF, a printer or a preview."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QBuffer, QLineF, QMarginsF, QRectF, Qt
from PySide6.QtGui import QFontDatabase, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from fleetdesk.campaign.game import as_played, current_game
from fleetdesk.campaign.orders import orders_for
from fleetdesk.campaign.routing import arrivals
from fleetdesk.campaign.snapshot import Snapshot
from fleetdesk.exchange.files import write_bytes
from fleetdesk.planning.transfer import TransferPlan
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.game.state import Team
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.weeks import week_text
from fleetdesk.sheets.diagram import Condition, Diagram
from fleetdesk.sheets.lettering import set_type
from fleetdesk.sheets.pack.briefing import write_briefing
from fleetdesk.sheets.pack.choices import TITLES, USUAL_TIMELINE_YEARS, Paper, Part
from fleetdesk.sheets.pack.flow import Flow, Page, rule, write
from fleetdesk.sheets.pack.orders import write_orders
from fleetdesk.sheets.pack.record_sheets import record_sheet_pages
from fleetdesk.sheets.pack.roster import write_roster
from fleetdesk.sheets.pack.tables import write_tables
from fleetdesk.sheets.pack.timeline import timeline_pages

_PAGE_SIZES = {Paper.A4: QPageSize.PageSizeId.A4, Paper.LETTER: QPageSize.PageSizeId.Letter}
_MARGIN, _HEADER = 28, 20
_POINTS_AN_INCH = 72


class Contents(Struct, frozen=True):
    title: str
    ships: Sequence[Ship]
    parts: Collection[Part]
    paper: Paper = Paper.A4
    points_limit: int | None = None
    timeline_years: int = USUAL_TIMELINE_YEARS
    transfers: TransferPlan | None = None  # A plan that the user has in hand.


class Pack:
    def __init__(self, snapshot: Snapshot, contents: Contents) -> None:
        if not QFontDatabase.families():
            raise UserError(
                "This machine has no fonts to print with. On Debian or Ubuntu: sudo apt install fonts-dejavu-core"
            )
        self._snapshot, self._contents = snapshot, contents
        self._ships = [as_played(snapshot, ship.id) for ship in contents.ships]
        self.page_size = QPageSize(_PAGE_SIZES[contents.paper])
        self.paper = QRectF(self.page_size.rectPoints())
        self._body = self.paper.adjusted(_MARGIN, _MARGIN + _HEADER, -_MARGIN, -_MARGIN)
        self.pages = [(part, page) for part in Part if part in contents.parts for page in self._lay_out(part) if page]
        if not self.pages:
            raise UserError("There is nothing to print. Choose some ships, and at least one part.")

    def paint_page(self, painter: QPainter, number: int) -> None:
        """In points from the corner of the paper."""
        (part, page), width = self.pages[number], self._body.width()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(self._body.topLeft())
        header = QRectF(0, -_HEADER, width, 13)
        write(painter, header, TITLES[part], 10, bold=True)
        set_type(painter, 8)
        title = painter.fontMetrics().elidedText(self._contents.title, Qt.TextElideMode.ElideMiddle, int(width) - 290)
        place = f"{title} · {week_text(self._snapshot.week)} · page {number + 1} of {len(self.pages)}"
        write(painter, header, place, flags=Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        rule(painter, QLineF(0, -6, width, -6), 0.8)
        for drawing in page:
            drawing(painter)
        painter.restore()

    def paint_on(self, device: QPagedPaintDevice, numbers: Iterable[int]) -> None:
        painter = QPainter()
        if not painter.begin(device):
            raise UserError("The printer would not take the job.")
        with painter:
            painter.scale(device.logicalDpiX() / _POINTS_AN_INCH, device.logicalDpiY() / _POINTS_AN_INCH)
            # A printer may hold other paper than the pack was laid out for.
            real = device.pageLayout().fullRectPoints()
            painter.scale(*[min(1.0, real.width() / self.paper.width(), real.height() / self.paper.height())] * 2)
            for place, number in enumerate(numbers):
                if place:
                    device.newPage()
                self.paint_page(painter, number)

    def write_pdf(self, path: Path) -> None:
        """By way of memory, as Qt says nothing if a file cannot be written."""
        data = QBuffer()
        data.open(QBuffer.OpenModeFlag.WriteOnly)
        pdf = QPdfWriter(data)
        pdf.setTitle(self._contents.title)
        pdf.setCreator("fleetdesk")
        pdf.setPageLayout(QPageLayout(self.page_size, QPageLayout.Orientation.Portrait, QMarginsF()))
        self.paint_on(pdf, range(len(self.pages)))
        write_bytes(path, bytes(data.data().data()))

    def _lay_out(self, part: Part) -> list[Page]:
        snapshot, contents, size = self._snapshot, self._contents, self._body.size()
        ships, flow = self._ships, Flow(size)
        match part:
            case Part.TABLES:
                write_tables(flow, snapshot.rules)
            case _ if not ships:
                pass
            case Part.BRIEFING:
                return self._briefings()
            case Part.ROSTER:
                write_roster(flow, snapshot, ships, contents.points_limit)
            case Part.SHEETS:
                diagrams = [
                    Diagram(snapshot.design_of(ship), Condition.of(ship, snapshot.fuel_fp(ship))) for ship in ships
                ]
                return record_sheet_pages(diagrams, size)
            case Part.ORDERS:
                write_orders(flow, orders_for(snapshot, ships, contents.transfers), snapshot.week)
            case Part.TIMELINE:
                return timeline_pages(ships, dict(arrivals(snapshot)), snapshot.week, contents.timeline_years, size)
        return flow.pages

    def _briefings(self) -> list[Page]:
        """For each side that has a ship in the pack, on pages of its own."""
        game, sides = current_game(self._snapshot), {ship.side_id for ship in self._contents.ships}
        pages: list[Page] = []
        for team in Team:
            if game and not game.written_back and game.side_ids[team] in sides:
                if len(pages) % 2:
                    (blank := Flow(self._body.size())).paragraph(
                        "Left blank, to keep the briefings on separate sheets."
                    )
                    pages += blank.pages
                write_briefing(flow := Flow(self._body.size()), self._snapshot, game, team)
                pages += flow.pages
        return pages
