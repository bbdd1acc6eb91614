"""The life plan as a table of stages, for the house rules."""

from PySide6.QtWidgets import QComboBox, QGridLayout, QSpinBox, QWidget

from fleetdesk.gui.text import label
from fleetdesk.gui.widgets.controls import action, button, column, offer, row
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.rules.dockyard.life_plan import STANDARD_LIFE_PLAN, LifePlan, Stage
from fleetdesk.rules.dockyard.states import YARD_STATES, State
from fleetdesk.rules.limits import MOST_SERVICE_YEARS
from fleetdesk.rules.weeks import WEEKS_A_YEAR

_HEADINGS = ("Service year", "Years", "Visit", "Yard", "Trials", "Training", "Leave", "Active", "Cost a year")
_MOST_STAGES = 12


class StageRow:
    def __init__(self, stage: Stage) -> None:
        self.span, self.active = label(), label()
        self.years = QSpinBox(minimum=1, maximum=MOST_SERVICE_YEARS, value=stage.years)
        self.kind = QComboBox()
        offer(self.kind, ((state.label, state.value) for state in YARD_STATES), stage.kind)
        self.lengths = [QSpinBox(maximum=10 * WEEKS_A_YEAR) for _ in stage.lengths]
        for spin, weeks in zip(self.lengths, stage.lengths, strict=True):
            spin.setValue(weeks)
        self.cost = QSpinBox(maximum=100, value=stage.cost_percent, suffix="%")
        self.widgets = (self.span, self.years, self.kind, *self.lengths, self.active, self.cost)
        for widget, heading in zip(self.widgets, _HEADINGS, strict=True):
            widget.setAccessibleName(heading)

    def stage(self) -> Stage:
        yard, trials, training, leave = (spin.value() for spin in self.lengths)
        return Stage(
            self.years.value(), State(self.kind.currentData()), (yard, trials, training, leave), self.cost.value()
        )


class LifePlanEditor(QWidget):
    def __init__(self, plan: LifePlan) -> None:
        super().__init__()
        self.rows: list[StageRow] = []
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(3)
        for place, heading in enumerate(_HEADINGS):
            self._grid.addWidget(label(heading, bold=True), 0, place)
        about = Notice(keeps_place=True)
        about.say(
            "Each year ends in a visit, given here in weeks; a refit takes its years together."
            " A change redraws only the future visits that nobody has touched."
        )
        self.summary = label()
        self.add_action = action(self, "Add a stage", lambda: self._show((*self._stages(), self._stages()[-1])))
        self.remove_action = action(self, "Remove the last", lambda: self._show(self._stages()[:-1]))
        self.reset_action = action(self, "Reset", lambda: self._show(STANDARD_LIFE_PLAN.stages))
        tools = row(button(self.add_action), button(self.remove_action), 1, self.summary, button(self.reset_action))
        self.setLayout(column(about, self._grid, 1, tools, margin=12))
        self._show(plan.stages)

    def plan(self) -> LifePlan:
        return LifePlan(self._stages())

    def _stages(self) -> tuple[Stage, ...]:
        return tuple(each.stage() for each in self.rows)

    def _show(self, stages: tuple[Stage, ...]) -> None:
        for widget in (widget for old in self.rows for widget in old.widgets):
            self._grid.removeWidget(widget)
            widget.deleteLater()
        self.rows = [StageRow(stage) for stage in stages]
        for line, each in enumerate(self.rows, 1):
            for place, widget in enumerate(each.widgets):
                self._grid.addWidget(widget, line, place)
            each.kind.currentIndexChanged.connect(self._show_sums)
            for spin in (each.years, *each.lengths, each.cost):
                spin.valueChanged.connect(self._show_sums)
        self._show_sums()

    def _show_sums(self) -> None:
        plan, year = self.plan(), 1
        for each, stage in zip(self.rows, plan.stages, strict=True):
            each.span.setText("–".join(dict.fromkeys((str(year), str(year + stage.years - 1)))))
            each.active.setText(str(stage.active_weeks) if stage.active_weeks >= 0 else "too long")
            year += stage.years
        lost = sum(sum(visit.lengths) for visit in plan.visits(0, plan.years))
        self.summary.setText(f"{lost:,} of {plan.years * WEEKS_A_YEAR:,} weeks out of service")
        self.add_action.setEnabled(len(self.rows) < _MOST_STAGES)
        self.remove_action.setEnabled(len(self.rows) > 1)
        self.reset_action.setEnabled(plan != STANDARD_LIFE_PLAN)
