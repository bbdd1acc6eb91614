"""Choosing what goes in the print pack, with its pages in view."""

from PySide6.QtCore import QLocale, QMarginsF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialogButtonBox, QScrollBar, QSpinBox, QWidget

from fleetdesk.campaign.game import current_game
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.dialogs import paths
from fleetdesk.gui.text import label
from fleetdesk.gui.widgets.controls import column, holder, offer, row
from fleetdesk.gui.widgets.forms import Dialog, load_form
from fleetdesk.planning.transfer import TransferPlan
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.ship import Ship
from fleetdesk.sheets.pack.choices import TITLES, Paper, Part
from fleetdesk.sheets.pack.pack import Contents, Pack

_LETTER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


class PagePreview(QWidget):
    """Paints only the page in view, so a pack of any length opens at once."""

    def __init__(self) -> None:
        super().__init__()
        self.pack: Pack | None = None
        self.page = QScrollBar(Qt.Orientation.Vertical)
        self.page.setPageStep(1)
        self.page.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.page.setAccessibleName("Page")
        self.page.valueChanged.connect(lambda: self.update())
        self.setMinimumSize(340, 420)

    def show_pack(self, pack: Pack | None) -> None:
        self.pack = pack
        self.page.setMaximum(len(pack.pages) - 1 if pack else 0)
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.page.setValue(self.page.value() - round(event.angleDelta().y() / 120))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().mid())
            if pack := self.pack:
                size = pack.paper.size().scaled(
                    self.width() - 12, self.height() - 12, Qt.AspectRatioMode.KeepAspectRatio
                )
                painter.translate((self.width() - size.width()) // 2, (self.height() - size.height()) // 2)
                painter.fillRect(QRectF(0, 0, size.width(), size.height()), QColor("white"))
                painter.scale(*[size.width() / pack.paper.width()] * 2)
                pack.paint_page(painter, self.page.value())


class PackForm(QWidget):
    scope: QComboBox
    active_only: QCheckBox
    briefing: QCheckBox
    roster: QCheckBox
    sheets: QCheckBox
    orders: QCheckBox
    timeline: QCheckBox
    tables: QCheckBox
    limit: QSpinBox
    years: QSpinBox
    paper: QComboBox

    def __init__(self) -> None:
        super().__init__()
        self.setLayout(column(load_form(self, "print")))
        self.parts: dict[Part, QCheckBox] = {part: getattr(self, part) for part in Part}


class PrintDialog(Dialog):
    reported = Signal(str)

    def __init__(self, desk: Desk, parent: QWidget, transfers: TransferPlan | None) -> None:
        self._desk, self._transfers = desk, transfers
        self.form, self.preview, self.place = PackForm(), PagePreview(), label()
        body = row(
            column(self.form, 1, self.place), (row((self.preview, 1), self.preview.page, spacing=0), 1), spacing=12
        )
        super().__init__(parent, holder(body), "Save PDF…")
        self.setWindowTitle("Print Pack")
        self.print_button = self.buttons.addButton("&Print…", QDialogButtonBox.ButtonRole.ActionRole)
        self.print_button.setAutoDefault(False)
        self._scopes = self._offered_ships()
        form = self.form
        form.scope.addItems([f"{name} ({len(ships):,})" for name, ships in self._scopes])
        offer(
            form.paper,
            (("A4", Paper.A4.value), ("Letter", Paper.LETTER.value)),
            "letter" if QLocale().territory() in _LETTER_COUNTRIES else "a4",
        )
        for box in form.parts.values():
            box.setChecked(True)
        changes = [form.scope.activated, form.paper.activated, form.limit.valueChanged, form.years.valueChanged]
        for changed in (*changes, *(box.toggled for box in (form.active_only, *form.parts.values()))):
            changed.connect(self._lay_out)
        self.preview.page.valueChanged.connect(self._show_place)
        self.print_button.clicked.connect(self._print)
        self.resize(860, min(parent.height() - 40, 900))
        self._lay_out()

    def accept(self) -> None:
        """It stays open if the file dialog is cancelled."""
        pack, name = self.preview.pack, f"{self._title}.pdf"
        if pack and (path := paths.ask_to_save(self, "Save PDF", paths.PDF, name)):
            with self.notice.catching():
                pack.write_pdf(path)
                self.reported.emit(f"Wrote {path}")
                self.done(Dialog.DialogCode.Accepted)

    @property
    def _title(self) -> str:
        name = self._scopes[self.form.scope.currentIndex()][0]
        return self._desk.campaign.path.stem if name in ("All ships", "Selected ships") else name

    def _offered_ships(self) -> list[tuple[str, list[Ship]]]:
        desk, snapshot = self._desk, self._desk.snapshot
        ships = [ship for ship in snapshot.ships_of(desk.side_id) if ship.service_end > snapshot.week]
        scopes = [("All ships" if desk.side_id is None else snapshot.side(desk.side_id).name, ships)]
        if desk.selection:
            scopes.insert(
                0 if len(desk.selection) > 1 else 1, ("Selected ships", list(map(snapshot.ship, desk.selection)))
            )
        if (game := current_game(snapshot)) and not game.written_back:
            playing = {unit.ship_id for unit in game.units}
            for side_id in filter(lambda each: desk.side_id in (None, each), game.side_ids):
                own = [ship for ship in ships if ship.id in playing and ship.side_id == side_id]
                scopes.append((f"{snapshot.sides[side_id].name} in the game", own))
        groups: dict[int, list[Ship]] = {}
        for ship in ships:
            if ship.group_id:
                groups.setdefault(ship.group_id, []).append(ship)
        return scopes + [(snapshot.groups[group_id].name, own) for group_id, own in groups.items()]

    def _lay_out(self) -> None:
        form, snapshot = self.form, self._desk.snapshot
        ships = self._scopes[form.scope.currentIndex()][1]
        if form.active_only.isChecked():
            ships = [ship for ship in ships if ship.state_at(snapshot.week) is State.ACTIVE]
        parts = [part for part, box in form.parts.items() if box.isChecked()]
        paper, pack = Paper(form.paper.currentData()), None
        with self.notice.catching():
            pack = Pack(
                snapshot,
                Contents(self._title, ships, parts, paper, form.limit.value(), form.years.value(), self._transfers),
            )
        self.preview.show_pack(pack)
        for each in (self.ok_button, self.print_button):
            each.setEnabled(pack is not None)
        self._show_place()

    def _show_place(self) -> None:
        pack, number = self.preview.pack, self.preview.page.value()
        self.place.setText(f"Page {number + 1} of {len(pack.pages):,}: {TITLES[pack.pages[number][0]]}" if pack else "")

    def _print(self) -> None:
        if (pack := self.preview.pack) is None:
            return
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(self._title)
        printer.setPageSize(pack.page_size)
        printer.setFullPage(True)
        printer.setPageMargins(QMarginsF())
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(pack.pages))
        if dialog.exec():
            wanted = printer.pageRanges()
            numbers = [each for each in range(len(pack.pages)) if wanted.isEmpty() or wanted.contains(each + 1)]
            with self.notice.catching():
                pack.paint_on(printer, numbers * (1 if printer.supportsMultipleCopies() else printer.copyCount()))
                self.done(Dialog.DialogCode.Accepted)
        dialog.deleteLater()
