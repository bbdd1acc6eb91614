"""Sending marines, loot or shuttles from one unit to another, with the odds in view before committing."""

from fractions import Fraction

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QFormLayout, QPushButton, QSpinBox, QWidget

from fleetdesk.campaign.game import Piece
from fleetdesk.campaign.operations.game_play import check_crossing, cross
from fleetdesk.gui.game.player import Player
from fleetdesk.gui.text import label
from fleetdesk.gui.widgets.controls import column, holder, offer, row, spin_box
from fleetdesk.gui.widgets.forms import load_form
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.readings import Readings
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import Reading, counted, percent
from fleetdesk.rules.game import odds
from fleetdesk.rules.game.boarding import Approach, Cargo, Defence
from fleetdesk.rules.game.fire import landing_loss
from fleetdesk.rules.game.state import Presence, Team

_CARGOES = {"marine units": Cargo.MARINES, "loads of loot": Cargo.LOOT, "empty shuttles": Cargo.NOTHING}
_TO_THE_END = "Through fire, landing and a fight to the end, with no threshold checks or fresh troops."


class BoardingPane(QWidget):
    boarded = Signal(int)  # The id of a ship that marines have been sent to.

    source: QComboBox
    target: QComboBox
    count: QSpinBox
    cargo: QComboBox
    way: QComboBox
    point_defence: QSpinBox
    beams: QSpinBox
    range_inches: QDoubleSpinBox
    speed: QSpinBox
    target_speed: QSpinBox
    course: QSpinBox
    target_course: QSpinBox

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self._suggested_for: object = None
        self._form = load_form(self, "crossing")
        offer(self.cargo, ((text, cargo.value) for text, cargo in _CARGOES.items()))
        offer(self.way, (("by shuttle", True), ("alongside", False)))
        for combo in (self.source, self.target):
            combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.readings, self.notice = Readings(columns=3), Notice()
        self.wanted, self.needed = spin_box("Chance wanted", 1, 99, 90, "%"), label()
        self._advice = holder(row(label("A chance of"), self.wanted, (self.needed, 1)))
        self.go_button = QPushButton("Go")
        self.setLayout(
            column(self._form, self.readings, self._advice, row((self.notice, 1), 0, self.go_button), 1, margin=6)
        )
        self.source.activated.connect(self.refresh)
        for combo in (self.target, self.cargo, self.way):
            combo.activated.connect(self._show)
        self.range_inches.valueChanged.connect(self._show)
        for spin in (*self._form.findChildren(QSpinBox), self.wanted):
            spin.valueChanged.connect(self._show)
        self.go_button.clicked.connect(self._go)

    def start_afresh(self) -> None:
        for combo in (self.source, self.target):
            combo.clear()
        for combo in (self.cargo, self.way):
            combo.setCurrentIndex(0)

    def refresh(self) -> None:
        player, game = self._player, self._player.game
        present = [
            each for each in player.pieces if each.unit.presence is Presence.IN_PLAY and game.is_in_sight(each.unit)
        ]
        parties = [
            (each, team)
            for team in Team
            for each in present
            if each.unit.parties[team].marines or each.unit.parties[team].shuttles or each.loads_for(team)
        ]
        parties.sort(key=lambda pair: (pair[1], not pair[0].unit.parties[pair[1]].shuttles))
        offer(
            self.source,
            ((self._party_text(each, team), 2 * each.ship.id + team) for each, team in parties),
            self.source.currentData(),
        )
        ship_id, team = divmod(self.source.currentData() or 0, 2)
        # From an enemy ship the way is usually home, and from one's own it is usually to the loot.
        is_away = (source := player.piece(ship_id)) is not None and source.unit.team != team
        others = sorted(
            (each for each in present if each.ship.id != ship_id),
            key=lambda each: ((each.unit.team == team) != is_away, not each.loot_in_place),
        )
        offer(
            self.target,
            ((f"{each.ship.name}, thrust {each.thrust}", each.ship.id) for each in others),
            self.target.currentData(),
        )
        self.setEnabled(not game.written_back)
        self._show()

    def send_from(self, played: Piece) -> None:
        """Offer the loot of whoever holds it, or else their marines."""
        team = played.unit.holder
        if (place := self.source.findData(2 * played.ship.id + team)) == -1:
            return
        if place != self.source.currentIndex():
            self.source.setCurrentIndex(place)
            self.target.clear()
        self.cargo.setCurrentIndex(self.cargo.findData((Cargo.LOOT if played.loads_for(team) else Cargo.MARINES).value))
        self.refresh()

    def _party_text(self, played: Piece, team: Team) -> str:
        party, loads = played.unit.parties[team], played.loads_for(team)
        whose = "" if played.unit.team is team else f" ({self._player.side_name(team)})"
        return f"{played.ship.name}{whose}: {party.troops}, {counted(party.shuttles, 'shuttle')}" + (
            f", {counted(loads, 'load')}" if loads else ""
        )

    def _chosen(self) -> tuple[Team, Piece, Piece] | None:
        ship_id, team = divmod(self.source.currentData() or 0, 2)
        source, target = self._player.piece(ship_id), self._player.piece(self.target.currentData())
        return (Team(team), source, target) if source and target else None

    def _way(self) -> Approach | Defence:
        if self.way.currentData():
            return Defence(self.point_defence.value(), self.beams.value())
        return Approach(
            self.range_inches.value(),
            self.speed.value(),
            self.course.value(),
            self.target_speed.value(),
            self.target_course.value(),
        )

    def _suggest(self, team: Team, source: Piece, target: Piece, cargo: Cargo) -> None:
        """All that can go, against all the guns that the target has."""
        party, defence = source.unit.parties[team], Defence() if target.unit.holder is team else target.defence
        most = {Cargo.MARINES: party.marines, Cargo.LOOT: source.loads_for(team), Cargo.NOTHING: party.shuttles}[cargo]
        most = min(most, party.shuttles) if self.way.currentData() else most
        if (scope := (source.ship.id, target.ship.id, most, defence)) != self._suggested_for:
            self._suggested_for = scope
            for spin, value in zip((self.count, self.point_defence, self.beams), (most, *defence), strict=True):
                with QSignalBlocker(spin):
                    spin.setValue(value)

    def _show(self) -> None:
        form, by_shuttle, cargo = self._form.layout(), self.way.currentData(), Cargo(self.cargo.currentData())
        assert isinstance(form, QFormLayout)
        for place, shown in enumerate((by_shuttle, *[not by_shuttle] * 3), 3):
            form.setRowVisible(place, shown)
        self.go_button.setText("Launch" if by_shuttle else "Cross")
        self.go_button.setEnabled(False)
        readings: list[Reading] = []
        self.needed.setText("")
        with self.notice.catching():
            if (chosen := self._chosen()) is None:
                raise UserError("Nobody in sight has anything to send, or anywhere to send it.")
            self._suggest(*chosen, cargo)
            readings = self._odds(*chosen, cargo)
            check_crossing(*chosen, cargo, self.count.value(), self._way())
            self.go_button.setEnabled(self._player.game.turn > 0)
            self.notice.say("" if self._player.game.turn else "Begin the game first.")
        self.readings.setVisible(bool(readings))
        self._advice.setVisible(bool(self.needed.text()))
        if readings:
            self.readings.show_readings(readings)

    def _odds(self, team: Team, source: Piece, target: Piece, cargo: Cargo) -> list[Reading]:
        way, count, hostile = self._way(), self.count.value(), target.unit.holder is not team
        defenders, guns = target.unit.parties[team.other], way if isinstance(way, Defence) else Defence()
        grades = source.unit.parties[team].grade, defenders.grade
        assault = odds.Assault(defenders.marines, *grades, target.unit.parties[team].marines, *guns, target.thrust)
        flight = odds.flight(count, assault, combat_landing=hostile) if isinstance(way, Defence) else None
        readings, lost = [], flight.shot_down + flight.lost_landing if flight else 0
        if flight:
            risk = (
                f"Each that gets through has a {percent(landing_loss(target.thrust))} chance of being lost."
                if hostile
                else "No roll is needed."
            )
            readings = [
                Reading("Shot down", f"{flight.shot_down:.2f}", "On average"),
                Reading("Lost landing", f"{flight.lost_landing:.2f}", f"On average. {risk}"),
            ]
        if cargo is not Cargo.MARINES or (not defenders.marines and not hostile):
            return (
                [*readings, Reading("All arrive", percent(Fraction(flight.landed[-1])), "The exact chance")]
                if flight
                else []
            )
        fight = odds.fight(flight.landed if flight else count, assault)
        if flight and hostile:
            needed = odds.shuttles_for(self.wanted.value() / 100, assault)
            self.needed.setText(
                f"takes more than {odds.MOST_SHUTTLES_TRIED} shuttles."
                if needed is None
                else f"takes {counted(needed, 'shuttle')}."
            )
        return [
            Reading(
                "Capture" if hostile else "Holding it",
                percent(Fraction(fight.capture)),
                f"Exactly {fight.capture:.6f}. {_TO_THE_END}",
            ),
            *readings,
            Reading(
                "Marines lost",
                f"{fight.attackers_lost + lost:.2f}",
                f"On average, with those in lost shuttles. {_TO_THE_END}",
            ),
            Reading("Enemy lost", f"{fight.defenders_lost:.2f}", f"On average, of {defenders.marines}"),
            Reading(
                "Turns", f"{fight.turns:.1f}", f"On average, in which the ship loses {fight.hull_boxes:.2f} hull boxes"
            ),
        ]

    def _go(self) -> None:
        if chosen := self._chosen():
            (team, source, target), cargo, before = chosen, Cargo(self.cargo.currentData()), self._player.game
            self._player.do(cross, team, source.ship.id, target.ship.id, cargo, self.count.value(), self._way())
            if cargo is Cargo.MARINES and self._player.game != before:
                self.boarded.emit(target.ship.id)
