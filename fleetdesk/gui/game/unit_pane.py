"""One unit in play: its diagram to mark, the fight aboard it, its threshold checks and its escape."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QPushButton, QWidget

from fleetdesk.campaign.game import Piece
from fleetdesk.campaign.operations import game_play
from fleetdesk.gui.game.player import Player
from fleetdesk.gui.text import label
from fleetdesk.gui.theme import caution_colour
from fleetdesk.gui.widgets.controls import column, holder, offer, row, spin_box
from fleetdesk.gui.widgets.diagram_view import DiagramView
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.gui.widgets.notice import Notice, muted_colour
from fleetdesk.rules.figures import counted, figure, parse_amount, percent
from fleetdesk.rules.game import odds
from fleetdesk.rules.game.fire import Grade, threshold_face
from fleetdesk.rules.game.state import GROUPS, Party, Presence, Team
from fleetdesk.rules.limits import MOST_MARINES
from fleetdesk.rules.ships.condition import System
from fleetdesk.sheets.diagram import Condition, Diagram, next_to_mark


class UnitPane(QWidget):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self._piece: Piece | None = None
        self.diagram = DiagramView(markable=True)
        self.fight_button, self.threshold_button = QPushButton("Fight a round"), QPushButton("Threshold check")
        self.escape_button, self.ruling_button = QPushButton("Escape"), QPushButton("Set counts…")
        self.ruling_button.setToolTip(
            "A referee’s ruling on troops, shuttles, loot, fuel or who holds it. It is logged."
        )
        self.fight_odds, self.threshold_odds = Notice(keeps_place=True), Notice(keeps_place=True)
        grid = QGridLayout()
        for place, pair in enumerate(
            ((self.fight_button, self.fight_odds), (self.threshold_button, self.threshold_odds))
        ):
            grid.addWidget(pair[0], place, 0)
            grid.addWidget(pair[1], place, 1)
        grid.addWidget(self.escape_button, 2, 0)
        grid.addLayout(row(1, self.ruling_button), 2, 1)
        grid.setColumnStretch(1, 1)
        self.setLayout(column((self.diagram, 1), grid, margin=4))
        self.diagram.symbol_clicked.connect(self._mark_system)
        self.diagram.hull_clicked.connect(lambda box: self._mark_boxes(hull=box))
        self.diagram.armour_clicked.connect(lambda box: self._mark_boxes(armour=box))
        self.fight_button.clicked.connect(lambda: player.do(game_play.fight_round, self._ship_id))
        self.threshold_button.clicked.connect(lambda: player.do(game_play.threshold_check, self._ship_id))
        self.escape_button.clicked.connect(lambda: player.do(game_play.escape, self._ship_id))
        self.ruling_button.clicked.connect(lambda: self._piece and RulingDialog(player, self, self._piece).open())

    def show_piece(self, played: Piece | None) -> None:
        self._piece, game = played, self._player.game
        self.setEnabled(played is not None and not game.written_back)
        self.diagram.show_diagram(played and Diagram(played.design, Condition.of(played.ship, played.fuel_fp)))
        if played is None:
            return
        unit = played.unit
        in_play = game.turn > 0 and unit.presence is Presence.IN_PLAY and game.is_in_sight(unit)
        self.fight_button.setEnabled(unit.is_contested and unit.fought_in_turn < game.turn)
        self.threshold_button.setEnabled(in_play and unit.has_boarders)
        self.escape_button.setEnabled(in_play)
        self.fight_odds.say(self._fight_text(played) if unit.is_contested else "Click the diagram to mark damage.")
        face, due = threshold_face(unit.checks_taken), played.checks_due if in_play else 0
        chance = (
            f"Boarders and their shuttles are lost on {face}{'+' if face < 6 else ''}:"
            f" {percent(Fraction(7 - face, 6))} each."
        )
        self.threshold_odds.say(
            f"{counted(due, 'check')} due. {chance}" if due else chance, caution_colour if due else muted_colour
        )

    @property
    def _ship_id(self) -> int:
        return self._piece.ship.id if self._piece else 0

    def _fight_text(self, played: Piece) -> str:
        holder_team = played.unit.holder
        boarders, defenders = played.unit.parties[holder_team.other], played.unit.parties[holder_team]
        fight = odds.fight(boarders.marines, odds.Assault(defenders.marines, boarders.grade, defenders.grade))
        return (
            f"{boarders.marines} against {defenders.marines}: {percent(Fraction(fight.capture))} to take it,"
            f" in {fight.turns:.1f} turns on average."
        )

    def _mark_system(self, systems: Sequence[System]) -> None:
        if self._piece:
            self._player.do(game_play.mark_hit, self._ship_id, next_to_mark(systems, self._piece.ship.faults).id)

    def _mark_boxes(self, hull: int | None = None, armour: int | None = None) -> None:
        if self._piece:
            ship = self._piece.ship
            pairs = ((hull, ship.hull_damage), (armour, ship.armour_damage))
            hull_lost, armour_lost = (lost if box is None else box + (box >= lost) for box, lost in pairs)
            self._player.do(game_play.mark_boxes, ship.id, hull_lost, armour_lost)


class RulingDialog(Dialog):
    def __init__(self, player: Player, parent: QWidget, played: Piece) -> None:
        self._player, self._played, unit = player, played, played.unit
        grid = QGridLayout()
        for place, heading in enumerate(("Troops", "Grade", "Shuttles", "Loads"), 1):
            grid.addWidget(label(heading), 0, place)
        self.parties = []
        for team, party in zip(Team, unit.parties, strict=True):
            grade = QComboBox()
            offer(grade, ((each.capitalize(), each.value) for each in Grade), party.grade)
            marines, shuttles, loads = (
                spin_box(name, 0, MOST_MARINES, getattr(party, name)) for name in ("marines", "shuttles", "loads")
            )
            self.parties.append((marines, grade, shuttles, loads))
            for place, widget in enumerate((label(player.side_name(team)), *self.parties[-1])):
                grid.addWidget(widget, team + 1, place)
        self.holder = QComboBox()
        offer(self.holder, ((player.side_name(team), team.value) for team in Team), unit.holder)
        self._fuel_text = figure(played.fuel_fp).replace(",", "")
        self.fuel = QLineEdit(self._fuel_text)
        self.group = spin_box("Reinforcement group", 0, GROUPS, unit.group)
        self.group.setSpecialValueText("None")
        self.group.setEnabled(unit.team is Team.DEFENDER and not player.is_in_the_dark)
        rest = row(label("Held by"), (self.holder, 1), label("Fuel"), self.fuel, label("Group"), self.group)
        super().__init__(parent, holder(column(grid, rest, spacing=10)))
        self.setWindowTitle(f"Set {played.ship.name}’s Counts")

    def submit(self) -> None:
        one, two = (
            Party(marines.value(), Grade(grade.currentData()), shuttles.value(), loads.value())
            for marines, grade, shuttles, loads in self.parties
        )
        fuel_fp = self._played.fuel_fp if self.fuel.text() == self._fuel_text else parse_amount(self.fuel.text())
        ruling = ((one, two), Team(self.holder.currentData()), fuel_fp, self.group.value())
        self._player.desk.apply(game_play.rule_on_unit, self._played.ship.id, *ruling)
