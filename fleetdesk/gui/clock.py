"""The campaign's clock in the window: advancing it, the report that follows, war, and real dice."""

from contextlib import suppress

from PySide6.QtCore import QObject, QSignalBlocker
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QSpinBox, QWidget

from fleetdesk.campaign.operations.time import advance_to, set_war
from fleetdesk.campaign.report import Report
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.preferences import Preferences
from fleetdesk.gui.text import label
from fleetdesk.gui.widgets.controls import action, button, column, row
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.week_edit import WeekEdit
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.weeks import week_text


class ReportBanner(QFrame):
    """Stays under the panels until it is closed or the campaign changes again."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._report: Report | None = None
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.headline, self.news = label(bold=True, wrap=True), label(wrap=True)
        self.trouble = Notice()
        close = button(action(self, "Close the report", self.dismiss, icon_name="remove"), text=False, flat=True)
        self.setLayout(row((column(self.headline, self.news, self.trouble, spacing=1), 1), column(close, 1), margin=6))
        self.hide()
        desk.changed.connect(self.dismiss)
        desk.side_changed.connect(lambda: self._report and self.show_report(self._report))

    def show_report(self, report: Report) -> None:
        self._report = report
        scope = (self._desk.snapshot, self._desk.side_id)
        headline, *news = report.lines(*scope)
        self._say(
            headline,
            "  ".join(news) or "The same ships are in service.",
            " ".join(report.halt_texts(*scope)),
        )

    def complain(self, text: str) -> None:
        self._report = None
        self._say("", "", text)

    def dismiss(self) -> None:
        self._report = None
        self.hide()

    def _say(self, headline: str, news: str, trouble: str) -> None:
        for line, text in ((self.headline, headline), (self.news, news)):
            line.setText(text)
            line.setVisible(bool(text))
        self.trouble.complain(trouble)
        self.show()


class ClockControls(QObject):
    def __init__(self, desk: Desk, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._desk, self._preferences = desk, preferences
        self.banner = ReportBanner(desk)
        self.week = label(bold=True)
        self.war_sign = Notice()
        self.war_sign.setWordWrap(False)
        self.advance_action = action(window, "&Advance a Week", self._advance_a_week, "F5", "advance")
        self.advance_action.setIconText("Advance")
        self.advance_to_action = action(
            window, "Advance &To…", lambda: AdvanceDialog(desk, window, self).open(), "Shift+F5"
        )
        self.advance_to_action.setIconText("To…")
        self.war_action = action(window, "", self._toggle_war)
        self.dice_action = action(window, "Real &Dice", self._toggle_dice, icon_name="dice")
        self.dice_action.setIconText("Real dice")
        self.dice_action.setToolTip("Type in your own rolls. Advance then stops at each week that has any.")
        self.dice_action.setCheckable(True)
        self.dice_action.setChecked(preferences.real_dice)
        desk.real_dice = preferences.real_dice
        desk.changed.connect(self.show_week)

    def show_week(self) -> None:
        settings = self._desk.snapshot.settings
        self.week.setText(week_text(settings.week))
        self.war_action.setText("Declare &War" if settings.war_week is None else "Make &Peace")
        self.war_sign.complain("" if settings.war_week is None else "At war")
        self.war_sign.setToolTip(f"Since {week_text(settings.war_week or 0)}. Putting a visit back at all misses it.")

    def advance(self, week: int) -> None:
        self.banner.show_report(self._desk.apply(advance_to, week, stop_after_dice=self._desk.real_dice))

    def _advance_a_week(self) -> None:
        try:
            self._desk.campaign.notice_outside_changes()
            self.advance(self._desk.snapshot.week + 1)
        except UserError as error:
            self.banner.complain(str(error))

    def _toggle_war(self) -> None:
        try:
            self._desk.apply(set_war, not self._desk.snapshot.calendar.at_war)
        except UserError as error:
            self.banner.complain(str(error))

    def _toggle_dice(self) -> None:
        self._desk.real_dice = self.dice_action.isChecked()
        self._preferences.set_real_dice(self._desk.real_dice)


class AdvanceDialog(Dialog):
    week: WeekEdit
    weeks: QSpinBox

    def __init__(self, desk: Desk, parent: QWidget, controls: ClockControls) -> None:
        super().__init__(parent, "advance", "Advance")
        self._now, self._controls = desk.snapshot.week, controls
        self.weeks.valueChanged.connect(lambda weeks: self.week.set_week(self._now + weeks))
        self.weeks.setValue(desk.snapshot.rules.month_weeks)
        self.week.set_week(self._now + self.weeks.value())
        self.week.textChanged.connect(self._follow_week)
        self.week.selectAll()

    def submit(self) -> None:
        self._controls.advance(self.week.week())

    def _follow_week(self) -> None:
        with suppress(UserError), QSignalBlocker(self.weeks):
            if not self.weeks.hasFocus():
                self.weeks.setValue(self.week.week() - self._now)
