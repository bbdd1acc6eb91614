"""The window: menus, the toolbar, the roster and the panels."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QActionGroup, QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QComboBox, QDockWidget, QMainWindow, QMenu, QMessageBox

from fleetdesk import __version__
from fleetdesk.campaign.campaign import Campaign
from fleetdesk.campaign.snapshot import Change
from fleetdesk.exchange.kinds import Export
from fleetdesk.gui.aerotech.window import AeroTechWindow
from fleetdesk.gui.campaign_files import CampaignFiles
from fleetdesk.gui.clock import ClockControls
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.dialogs import paths
from fleetdesk.gui.dialogs.choices import side_choices
from fleetdesk.gui.dialogs.house_rules import HouseRulesDialog
from fleetdesk.gui.dialogs.percentage import PercentageDialog
from fleetdesk.gui.dialogs.printing import PrintDialog
from fleetdesk.gui.dialogs.sides import SidesDialog
from fleetdesk.gui.manual import PAGE_FOR_PANEL, USUAL_PAGE, Manual
from fleetdesk.gui.pages import Pages
from fleetdesk.gui.preferences import Preferences
from fleetdesk.gui.roster.listing import Listing
from fleetdesk.gui.roster.panel import RosterPanel
from fleetdesk.gui.text import label, menu_text, tell, tooltip
from fleetdesk.gui.theme import Theme, apply_theme, icon, side_colour, swatch_icon
from fleetdesk.gui.widgets.controls import action, column, holder, offer, row
from fleetdesk.gui.widgets.focus_ring import FocusRing
from fleetdesk.gui.widgets.notice import Notice, plain_colour
from fleetdesk.gui.widgets.undo_keys import UndoKeys
from fleetdesk.rules.errors import UserError

Key = QKeySequence.StandardKey

_ABOUT = f"""<h3>fleetdesk {__version__}</h3>
<p>An unofficial fan tool, under the MIT licence.</p>
<p><i>Full Thrust</i> and <i>More Thrust</i> are by Jon Tuffley, and published by Ground Zero Games.
The dockyard and fuel rules follow David Manley’s articles “In Dockyard Hands” and “Haulin’ Gas”,
and boarding follows the article “The Tesserae Incident”. <i>AeroTech</i> belongs to <i>BattleTech</i>.
ftShipBuilder is by Aaron Dalton.</p>"""
_EXPORT_NAMES = {Export.BUILDER: "Fleet for the Web Builder"}
_ROOMY = QSize(1500, 900)
_MESSAGE_MS = 8000


class MainWindow(QMainWindow):
    def __init__(self, campaign: Campaign, preferences: Preferences) -> None:
        apply_theme(preferences.theme)
        super().__init__()
        self._preferences = preferences
        desk = self.desk = Desk(campaign, self)
        self.listing = Listing(desk)
        self.files = CampaignFiles(desk, preferences, self)
        self.clock = ClockControls(desk, preferences, self)
        self.roster = RosterPanel(desk, self.listing)
        self.pages = Pages(desk, self.listing, self.files)
        self.setCentralWidget(holder(column((self.pages, 1), self.clock.banner, spacing=2)))
        self.dock = QDockWidget("Roster")
        self.dock.setObjectName("roster")
        self.dock.setWidget(self.roster)
        self.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, self.dock)

        self.undo_action = action(self, "&Undo", partial(self._reverse, "Undid", desk.undo), Key.Undo, "undo")
        self.redo_action = action(self, "&Redo", partial(self._reverse, "Redid", desk.redo), Key.Redo, "redo")
        self.rules_action = action(self, "&House Rules…", lambda: HouseRulesDialog(desk, self).open())
        self.sides_action = action(self, "&Sides and Berths…", lambda: SidesDialog(desk, self).open())
        self.percentage_action = action(self, "Percentage &Method…", lambda: PercentageDialog(desk, self).open())
        self.side = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.saved_in = Notice(keeps_place=True)
        self.saved_in.setWordWrap(False)
        self._build_toolbar()
        self._build_menus()
        self.statusBar().addPermanentWidget(self.saved_in)

        desk.opened.connect(self._show_file)
        desk.changed.connect(self._follow)
        self.side.activated.connect(lambda: desk.show_side(self.side.currentData()))
        desk.side_changed.connect(self._follow_side)
        self.files.reported.connect(self._report)
        self.roster.refuelling_wanted.connect(self._refuel_selected)
        self.roster.column_added.connect(self._widen_roster)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)
        self._show_file()
        self._follow(Change(sides=True))
        self.clock.show_week()
        self.files.start_backups()
        self.setWindowIcon(icon("fleetdesk"))
        self.setAcceptDrops(True)
        UndoKeys(self)
        self.focus_ring = FocusRing(self)
        self.resize(self.screen().availableSize().boundedTo(_ROOMY))
        if not self.restoreGeometry(preferences.layout("geometry")) and self.size() != _ROOMY:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.restoreState(preferences.layout("docks"))
        self.roster.show_extra_columns(preferences.lines("columns"))
        self.pages.go_to(next((name for name in preferences.lines("panel") if name in self.pages.names), "Designer"))

    @cached_property
    def aerotech(self) -> AeroTechWindow:
        return AeroTechWindow(self.desk, self, [self.undo_action, self.redo_action, self.clock.dice_action])

    @cached_property
    def manual(self) -> Manual:
        return Manual(self)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            QTimer.singleShot(0, self, self._notice_outside_changes)
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        event.setAccepted(bool(urls) and all(url.isLocalFile() for url in urls))

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.take([Path(url.toLocalFile()) for url in event.mimeData().urls()])

    def closeEvent(self, event: QCloseEvent) -> None:
        self._preferences.set_lines("columns", self.roster.extra_columns())
        self._preferences.set_lines("panel", [self.pages.names[self.pages.currentIndex()]])
        self._preferences.save_layouts(geometry=self.saveGeometry(), docks=self.saveState())
        self.desk.close()
        super().closeEvent(event)

    def _build_toolbar(self) -> None:
        bar, clock = self.addToolBar("Campaign"), self.clock
        bar.setObjectName("campaign")
        bar.setMovable(False)
        bar.toggleViewAction().setVisible(False)
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.setIconSize(bar.iconSize() * 2 / 3)
        bar.addWidget(holder(row(label(" Week"), clock.week, margin=4)))
        bar.addActions([clock.advance_action, clock.advance_to_action, clock.dice_action])
        bar.addSeparator()
        for each, name in ((self.undo_action, "Undo"), (self.redo_action, "Redo")):
            each.setIconText(name)
            bar.addAction(each)
        bar.addSeparator()
        self.side.setAccessibleName("Side")
        bar.addWidget(holder(row(label("Side"), self.side, margin=2)))
        bar.addActions([self.sides_action, self.rules_action])
        bar.addWidget(holder(row(clock.war_sign, margin=4)))

    def _build_menus(self) -> None:
        files, bar = self.files, self.menuBar()
        menu = bar.addMenu("&File")
        self.new_action = action(self, "&New Campaign…", files.new, Key.New)
        menu.addActions([self.new_action, action(self, "New Sa&mple Campaign", files.new_sample)])
        menu.addAction(action(self, "&Open…", files.choose_and_open, Key.Open))
        self.recent_menu = menu.addMenu("Open &Recent")
        self.recent_menu.aboutToShow.connect(self._offer_recent)
        menu.addAction(action(self, "Save &As…", files.save_as, "Ctrl+Shift+S"))
        self.restore_action = action(self, "Restore a &Backup…", files.restore)
        menu.addAction(self.restore_action)
        action(self, "Save", self._reassure, Key.Save)
        menu.addSeparator()
        menu.addAction(action(self, "&Import…", files.choose_and_import, "Ctrl+I"))
        self.export_menu = menu.addMenu("&Export")
        for what in Export:
            self.export_menu.addAction(
                action(self, f"&{_EXPORT_NAMES.get(what, what.capitalize())}…", partial(files.export, what))
            )
        menu.addAction(action(self, "&Print Pack…", self._print, Key.Print))
        menu.addSeparator()
        menu.addAction(action(self, "&Quit", self.close, "Ctrl+Q"))

        menu = bar.addMenu("&Edit")
        menu.addActions([self.undo_action, self.redo_action])
        menu.addSeparator()
        menu.addAction(action(self, "&Find Ship", self._find_ship, Key.Find))
        bar.addMenu("F&leet").addActions([self.roster.add_action, *self.roster.ship_actions])
        menu, clock = bar.addMenu("&Campaign"), self.clock
        menu.addActions([clock.advance_action, clock.advance_to_action, clock.war_action, clock.dice_action])
        menu.addSeparator()
        menu.addActions([self.percentage_action, self.sides_action, self.rules_action])
        self.aerotech_action = action(self, "&AeroTech Shuttles", lambda: self.aerotech.bring_up())
        bar.addMenu("&Tools").addAction(self.aerotech_action)
        self._build_view_menu(bar.addMenu("&View"))
        menu = bar.addMenu("&Help")
        menu.addAction(action(self, "&Manual", self._open_manual, "F1"))
        menu.addAction(action(self, "&About fleetdesk", lambda: QMessageBox.about(self, "About", _ABOUT)))

    def _build_view_menu(self, menu: QMenu) -> None:
        for number, name in enumerate(self.pages.names, 1):
            menu.addAction(action(self, name, partial(self.pages.enter, name), f"Ctrl+{number}"))
        menu.addSeparator()
        menu.addAction(self.dock.toggleViewAction())
        menu.addMenu(self.roster.columns_menu)
        menu.addSeparator()
        self.themes = QActionGroup(self)
        choices: dict[Theme, str] = {"system": "&System Theme", "light": "&Light Theme", "dark": "&Dark Theme"}
        for theme, text in choices.items():
            choice = action(self, text, partial(self._use_theme, theme))
            choice.setCheckable(True)
            choice.setChecked(theme == self._preferences.theme)
            menu.addAction(self.themes.addAction(choice))

    def _offer_recent(self) -> None:
        self.recent_menu.clear()
        for path in self._preferences.recent_files():
            entry = self.recent_menu.addAction(menu_text(f"{path.stem}  –  {path.parent}"))
            entry.triggered.connect(lambda _=False, path=path: self.files.open(path))

    def _show_file(self) -> None:
        path = self.desk.campaign.path
        self._preferences.note_opened(path)
        is_sample = path.resolve().parent == self._preferences.folder.resolve()
        paths.start_in(paths.documents_folder() if is_sample else path.resolve().parent)
        # A game that was closed in the attacker's view must not reopen in the referee's.
        side_id = self._preferences.side(path)
        self.desk.side_id = side_id if side_id in self.desk.snapshot.sides else None
        # Qt takes a lone "[*]" in a title for its own placeholder.
        self.setWindowTitle(f"{path.stem.replace('[*]', '[*][*]')} – fleetdesk")
        self._show_saving()
        self.saved_in.setToolTip(tooltip(str(path.resolve())))

    def _show_saving(self) -> None:
        self.saved_in.say(f"Saved as you work, in {self.desk.campaign.path.name}", plain_colour)

    def _follow(self, change: Change) -> None:
        campaign = self.desk.campaign
        for each, verb, step in (
            (self.undo_action, "Undo", campaign.undo_label),
            (self.redo_action, "Redo", campaign.redo_label),
        ):
            each.setEnabled(step is not None)
            each.setText(f"&{verb} {menu_text(step or '')}".strip())
            each.setToolTip(tooltip(f"{verb} {step or ''}"))
        if change.sides:
            offer(self.side, [("All sides", None), *side_choices(campaign.snapshot)], self.desk.side_id)
            for place in range(1, self.side.count()):
                self.side.setItemIcon(place, swatch_icon(side_colour(self.side.itemData(place))))

    def _follow_side(self) -> None:
        self._preferences.set_side(self.desk.campaign.path, self.desk.side_id)
        self._follow(Change(sides=True))

    def _reverse(self, verb: str, reverse: Callable[[], str | None]) -> None:
        try:
            if step := reverse():
                self._report(f"{verb} {step}")
        except UserError as error:
            tell(self, "Nothing has changed", str(error))

    def _report(self, text: str) -> None:
        self.statusBar().showMessage(text, _MESSAGE_MS)

    def _reassure(self) -> None:
        self.desk.settling.emit()
        self._report("There is no need to save: every change is saved as you make it.")

    def _notice_outside_changes(self) -> None:
        try:
            if self.isVisible() and self.desk.campaign.notice_outside_changes():
                self._report("Another window or program has changed this campaign. Its changes are shown here now.")
            self._show_saving()
        except UserError as error:
            self.saved_in.complain("Changes cannot be saved")
            self.clock.banner.complain(str(error))

    def _open_manual(self) -> None:
        self.manual.open_at(PAGE_FOR_PANEL.get(self.pages.names[self.pages.currentIndex()], USUAL_PAGE))

    def _find_ship(self) -> None:
        self.dock.show()
        self.roster.search.setFocus()
        self.roster.search.selectAll()

    def _refuel_selected(self) -> None:
        self.pages.go_to("Refuelling")
        self.pages.refuelling.go_to("Alongside")
        self.pages.refuelling.transfers.plan_for_selection()

    def _print(self) -> None:
        self.desk.settling.emit()
        dialog = PrintDialog(self.desk, self, self.pages.refuelling.transfers.current_plan())
        dialog.reported.connect(self._report)
        dialog.open()

    def _widen_roster(self, pixels: int) -> None:
        self.resizeDocks([self.dock], [self.dock.width() + max(pixels, 0)], Qt.Orientation.Horizontal)
        sideways = self.roster.table.horizontalScrollBar()
        QTimer.singleShot(0, self, lambda: sideways.setValue(sideways.maximum()))

    def _use_theme(self, theme: Theme) -> None:
        self._preferences.set_theme(theme)
        apply_theme(theme)

    def _follow_system_theme(self) -> None:
        apply_theme(self._preferences.theme)
