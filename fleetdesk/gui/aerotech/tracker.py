"""Tracking two craft through a refuelling."""

from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QLineEdit, QPushButton, QSpinBox

from fleetdesk.campaign.operations.aerotech import start_hookup, step_hookup
from fleetdesk.campaign.snapshot import Change
from fleetdesk.gui.desk import Desk, Panel
from fleetdesk.gui.text import label
from fleetdesk.gui.widgets.controls import column, holder, offer, row, spin_box
from fleetdesk.gui.widgets.fields import Fields
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.table import Cell, Table
from fleetdesk.rules.aerotech import control, hookup
from fleetdesk.rules.aerotech.control import Outcome
from fleetdesk.rules.aerotech.craft import Craft
from fleetdesk.rules.aerotech.hookup import RECEIVER, SHUTTLE, Flier, Hookup, Phase
from fleetdesk.rules.dice import Scorer
from fleetdesk.rules.figures import counted, figure, percent

_USUAL = Hookup(0, (Flier("Shuttle", Fraction(20), Fraction(20)), Flier("Fighter", Fraction(2), Fraction(5))))
_MOST_PROSPECTS = 4


class FlierFields(Fields[Flier]):
    name: QLineEdit
    fuel_tons: QDoubleSpinBox
    capacity_tons: QDoubleSpinBox
    hex_number: QLineEdit
    heading: QSpinBox
    velocity: QSpinBox
    piloting: QSpinBox
    modifier: QSpinBox
    crew_hits: QSpinBox
    avionics_hits: QSpinBox
    life_support_out: QCheckBox
    over_thrust: QCheckBox
    in_atmosphere: QCheckBox


class Tracker(Panel):
    def __init__(self, desk: Desk, craft_in_hand: Callable[[], Craft]) -> None:
        super().__init__(desk)
        self._craft_in_hand, self._busy = craft_in_hand, False
        self.fliers = (FlierFields("flier"), FlierFields("flier"))
        self.standings = (label(bold=True), label(bold=True))
        self.headline, self.notice = label(bold=True), Notice()
        self.new_button, self.try_button = QPushButton("Start again"), QPushButton("Roll to hook up")
        self.stop_button, self.end_button = QPushButton("Disengage this turn"), QPushButton("End turn")
        self.new_button.setToolTip("With the craft that is open in the designer as the shuttle, if it can refuel")
        self.try_odds, self.attack_odds = Notice(keeps_place=True), Notice(keeps_place=True)
        self.prospects, self.history = (
            Table(),
            Table("Match the two craft’s hex, heading and velocity, then end the turn."),
        )
        self.victim, self.place = QComboBox(), QComboBox()
        offer(self.victim, (("On the shuttle", SHUTTLE), ("On the receiver", RECEIVER)))
        offer(self.place, (("Shuttle’s rear or receiver’s nose", True), ("Anywhere else", False)))
        self.to_hit, self.damage = (
            spin_box("Attack’s usual target number", 0, 20, 8),
            spin_box("Damage", 0, 999, 5, " damage"),
        )
        self.attack_button, self.hit_button = QPushButton("Roll attack"), QPushButton("Record hit")
        self._lay_out()
        self._show_fliers()
        for fields in self.fliers:
            fields.typed.connect(self._show)
            fields.chosen.connect(self._save_fliers)
        desk.settling.connect(self._save_fliers)
        desk.opened.connect(self._show_fliers)
        self.to_hit.valueChanged.connect(self._show)
        self.new_button.clicked.connect(self._start_again)
        self.try_button.clicked.connect(lambda: self._step(hookup.try_hook_up))
        self.end_button.clicked.connect(lambda: self._step(hookup.end_turn))
        self.stop_button.clicked.connect(lambda: self._step(lambda state, _: hookup.stop_flow(state)))
        self.attack_button.clicked.connect(self._attack)
        self.hit_button.clicked.connect(self._hit)

    @property
    def state(self) -> Hookup:
        return self.desk.snapshot.only(Hookup) or _USUAL

    def refresh(self, change: Change) -> None:
        if change.documents:
            self._show_fliers()
            self._show()

    def _lay_out(self) -> None:
        fliers = (column(standing, fields) for standing, fields in zip(self.standings, self.fliers, strict=True))
        steps = row(self.try_button, (self.try_odds, 1), self.stop_button, self.end_button)
        self._attacks = holder(
            row(
                label("Attack"),
                self.victim,
                label("needing"),
                self.to_hit,
                self.attack_button,
                (self.attack_odds, 1),
                self.place,
                self.damage,
                self.hit_button,
            )
        )
        body = (
            row(*fliers, spacing=18),
            steps,
            self._attacks,
            self.notice,
            (row((self.prospects, 4), (self.history, 7)), 1),
        )
        self.setLayout(column(row((self.headline, 1), self.new_button), *body, margin=10))

    def _show_fliers(self) -> None:
        for fields, flier in zip(self.fliers, self.state.fliers, strict=True):
            fields.show_value(flier)

    def _entered(self) -> Hookup:
        state = self.state
        for place, fields in enumerate(self.fliers):
            state = state.with_flier(place, fields.entered(state.fliers[place]))
        return state

    def _show(self) -> None:
        state = self._entered()
        targets = control.eased(state.targets, state.turns_spent)
        for standing, flier, target, role, where in zip(
            self.standings, state.fliers, targets, ("Shuttle", "Receiver"), ("rear", "nose"), strict=True
        ):
            standing.setText(
                f"{role}: target {target} · damage {flier.coupling_damage} {where}, {flier.other_damage} other"
            )
        differing = (
            f" They differ in {' and '.join(state.mismatches)}." if state.mismatches and not state.is_over else ""
        )
        self.headline.setText(f"Turn {state.turn}: {state.phase}.{differing}")
        self.try_button.setEnabled(state.phase is Phase.READY and not state.mismatches)
        self.stop_button.setEnabled(state.phase is Phase.FLOWING)
        self.end_button.setEnabled(not state.is_over)
        self.end_button.setText("Line up, and end turn" if state.phase is Phase.READY else "End turn")
        self.try_odds.say(", ".join(f"{percent(control.try_odds(targets)[outcome])} {outcome}" for outcome in Outcome))
        to_hit = state.attack_target(self.to_hit.value())
        self.attack_odds.say(f"{to_hit}+, {percent(control.chance_of_at_least(to_hit))}")
        explosion = percent(control.chance_of_at_least(hookup.EXPLODES_FROM))
        self.hit_button.setToolTip(
            "While they are joined, a hit to that rear or nose is a break-off,"
            f" with a {explosion} chance of an explosion."
        )
        self._show_prospects(state)
        self.history.show_rows(("So far",), [[line] for line in reversed(state.history)])
        self.history.size_columns(None)

    def _show_prospects(self, state: Hookup) -> None:
        choices = control.prospects(state.targets, state.turns_spent)
        best = control.quickest(choices)
        rows = [
            [
                Cell(text, "The quickest on average" if each is best else "", bold=each is best)
                for text in (
                    counted(each.lining_up, "turn") if each.lining_up else "Not at all",
                    percent(each.first_try),
                    percent(each.any_bump),
                    figure(each.mean_turns, 2) if each.mean_turns else "never",
                )
            ]
            for each in choices
            if each.lining_up < _MOST_PROSPECTS or each is best
        ]
        self.prospects.show_rows(("Line up first", ">First try", ">Any bump", ">Mean turns"), rows)
        self.prospects.size_columns(None, "", "", "")

    def _save_fliers(self) -> None:
        if not self._busy and self.isVisible() and self._entered() != self.state:
            self._step(lambda state, _: state)

    def _step(self, step: Callable[[Hookup, Scorer], Hookup]) -> None:
        """What is in the fields counts, even if it has not been saved yet."""
        fliers, self._busy = self._entered().fliers, True
        try:
            with self.notice.catching():
                self.desk.apply(step_hookup, fliers, step)
        finally:
            self._busy = False

    def _attack(self) -> None:
        self._step(
            lambda state, scorer: hookup.roll_attack(state, self.victim.currentData(), self.to_hit.value(), scorer)
        )

    def _hit(self) -> None:
        victim, damage, on_coupling = self.victim.currentData(), self.damage.value(), self.place.currentData()
        self._step(lambda state, scorer: hookup.take_hit(state, victim, damage, scorer, on_coupling=on_coupling))

    def _start_again(self) -> None:
        craft = self._craft_in_hand()
        shuttle = Flier(craft.name, craft.fuel_tons, craft.fuel_tons) if craft.refuels else _USUAL.fliers[SHUTTLE]
        with self.notice.catching():
            self.desk.apply(
                start_hookup, (shuttle, replace(self._entered().fliers[RECEIVER], coupling_damage=0, other_damage=0))
            )
