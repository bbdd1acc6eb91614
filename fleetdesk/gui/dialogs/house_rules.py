"""The house rules, built from the explanations that the rules themselves carry."""

from typing import Any, get_args, get_type_hints

from msgspec import Meta
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSpinBox, QTabWidget, QWidget

from fleetdesk.campaign.operations.settings import set_house_rules
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.dialogs.life_plan import LifePlanEditor
from fleetdesk.gui.text import label
from fleetdesk.gui.widgets.controls import action, button, column, holder, spin_box
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.rules.house import HouseRules


class RuleEditor:
    """A rule's field, and a button that is lit while the rule differs from its default."""

    def __init__(self, meta: Meta, default: int) -> None:
        unit = (meta.extra or {})["unit"]
        self._default = default
        self.field: QCheckBox | QSpinBox
        if isinstance(default, bool):
            self.field = QCheckBox()
            self.field.toggled.connect(self._light_reset)
            shown_default = "on" if default else "off"
        else:
            self.field = spin_box("", int(meta.ge or 0), int(meta.le or 0), default, f" {unit}".rstrip())
            self.field.valueChanged.connect(self._light_reset)
            shown_default = f"{default} {unit}".strip()
        self.field.setAccessibleName(meta.title or "")
        self._reset_action = action(self.field, "Reset", lambda: self.set_value(default))
        self._reset_action.setToolTip(f"The default is {shown_default}.")
        self.reset = button(self._reset_action)

    def value(self) -> int:
        return self.field.isChecked() if isinstance(self.field, QCheckBox) else self.field.value()

    def set_value(self, value: int) -> None:
        if isinstance(self.field, QCheckBox):
            self.field.setChecked(bool(value))
        else:
            self.field.setValue(value)
        self._light_reset()

    def _light_reset(self) -> None:
        self._reset_action.setEnabled(self.value() != self._default)


class HouseRulesDialog(Dialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setWindowTitle("House Rules")
        super().__init__(parent, self.tabs)
        self.setMinimumWidth(720)
        self._desk = desk
        self.editors: dict[str, RuleEditor] = {}
        rules, defaults = desk.snapshot.rules, HouseRules()
        pages: dict[str, QGridLayout] = {}
        for name, hint in get_type_hints(HouseRules, include_extras=True).items():
            for meta in get_args(hint)[1:]:
                editor = self.editors[name] = RuleEditor(meta, getattr(defaults, name))
                editor.set_value(getattr(rules, name))
                _add_rule(pages.setdefault(meta.extra["topic"], QGridLayout()), meta, editor)
        for topic, page in pages.items():
            self.tabs.addTab(holder(column(page, 1, margin=12)), topic)
        self.life_plan = LifePlanEditor(rules.life_plan)
        self.tabs.addTab(self.life_plan, "Life plan")

    def submit(self) -> None:
        values: dict[str, Any] = {name: editor.value() for name, editor in self.editors.items()}
        self._desk.apply(set_house_rules, HouseRules(**values, life_plan=self.life_plan.plan()))


def _add_rule(page: QGridLayout, meta: Meta, editor: RuleEditor) -> None:
    about = Notice(keeps_place=True)
    about.say(meta.description or "")
    line = page.rowCount()
    page.addLayout(column(label(meta.title or "", bold=True), about, spacing=0), line, 0)
    page.addWidget(editor.field, line, 1)
    page.addWidget(editor.reset, line, 2)
    page.setColumnStretch(0, 1)
    page.setVerticalSpacing(9)
