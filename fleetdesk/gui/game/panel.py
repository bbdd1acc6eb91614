"""Game night: the books for a game that is played with miniatures."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QPushButton, QStackedLayout, QTabWidget, QWidget

from fleetdesk.campaign.game import Piece, standing
from fleetdesk.campaign.operations.game_play import next_game_turn
from fleetdesk.campaign.operations.game_setup import put_game_away, write_back
from fleetdesk.campaign.snapshot import Change
from fleetdesk.gui.campaign_files import CampaignFiles
from fleetdesk.gui.desk import Desk, Panel
from fleetdesk.gui.game.boarding_pane import BoardingPane
from fleetdesk.gui.game.lobby import Lobby
from fleetdesk.gui.game.player import Player
from fleetdesk.gui.game.reinforcements_pane import ReinforcementsPane
from fleetdesk.gui.game.unit_pane import UnitPane
from fleetdesk.gui.text import label, menu_text
from fleetdesk.gui.theme import side_colour
from fleetdesk.gui.widgets.controls import action, button, column, holder, offer, row, scrolling, splitter
from fleetdesk.gui.widgets.forms import Dialog
from fleetdesk.gui.widgets.notice import Notice
from fleetdesk.gui.widgets.table import Cell, Row, Table
from fleetdesk.rules.figures import first_few
from fleetdesk.rules.game.state import Presence, Team

_COLUMNS = {"Ship": None, ">Hull": "00/00", "Aboard": "7 loot, 12 marines, 12 shuttles"}


class GamePanel(Panel):
    def __init__(self, desk: Desk, files: CampaignFiles) -> None:
        super().__init__(desk)
        self.results = Notice(keeps_place=True)
        self.results.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.player = Player(desk, self.results)
        self._ship_id: int | None = None
        self.lobby = Lobby(desk, files)
        self.headline = label(bold=True, wrap=True)
        self.view = QComboBox()
        self.view.setAccessibleName("Whose view")
        self.next_button = QPushButton()
        self.finish_action = action(self, "Finish…", lambda: FinishDialog(self.player, self).open())
        self.away_action = action(self, "", self._put_away)
        self.table = Table(lines=2)
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.unit, self.boarding = UnitPane(self.player), BoardingPane(self.player)
        self.reinforcements, self.briefing = ReinforcementsPane(self.player), label(wrap=True)
        self.tabs = QTabWidget(documentMode=True)
        self._lay_out()
        self.view.activated.connect(lambda: desk.show_side(self.view.currentData()))
        self.next_button.clicked.connect(lambda: self.player.do(next_game_turn))
        self.table.selectionModel().selectionChanged.connect(self._follow_table)
        self.tabs.currentChanged.connect(self._offer_the_way_home)
        self.table.clicked.connect(self._offer_the_way_home)
        self.boarding.boarded.connect(self._show_fight)
        desk.opened.connect(self._start_afresh)
        self.table.doubleClicked.connect(lambda: self.tabs.setCurrentWidget(self.unit))

    def refresh(self, change: Change) -> None:
        player = self.player
        self.results.say("")
        self._pages.setCurrentIndex(playing := player.refresh())
        if not playing:
            self._start_afresh()
            self.lobby.refresh()
            return
        game = player.game
        stage = "over" if game.written_back else f"turn {game.turn}" if game.turn else "before the first turn"
        self.headline.setText(
            f"{game.title}: {stage}" + (f" · score {game.score} of {game.most_score}" if game.most_score else "")
        )
        views = ((f"{team.name.capitalize()}’s view", game.side_ids[team]) for team in Team)
        offer(
            self.view,
            [("Referee’s view", None), *views],
            game.side_ids[Team.ATTACKER] if player.is_in_the_dark else self.desk.side_id,
        )
        self.next_button.setText("Next turn" if game.turn else "Begin")
        for control in (self.next_button, self.finish_action):
            control.setEnabled(not game.written_back)
        self.away_action.setText("Put away" if game.written_back else "Abandon")
        self._show_units()
        self.boarding.refresh()
        self.reinforcements.refresh()
        self.tabs.setTabVisible(self.tabs.indexOf(self.reinforcements), game.has_reinforcements)
        teams = (team for team in Team if self.desk.side_id in (None, game.side_ids[team]) and game.briefings[team])
        self.briefing.setText("\n\n".join(f"{player.side_name(team)}\n{game.briefings[team]}" for team in teams))
        self.tabs.setTabVisible(self.tabs.indexOf(self._briefing_page), bool(self.briefing.text()))

    def refresh_selection(self) -> None:
        if (ship := self.desk.selected_ship) and self.player.piece(ship.id):
            self._ship_id = ship.id
            self._show_units()

    def _lay_out(self) -> None:
        self._briefing_page = scrolling(column(self.briefing, 1, margin=8))
        pages = {
            "Ship": self.unit,
            "Boarding": self.boarding,
            "Reinforcements": self.reinforcements,
            "Briefing": self._briefing_page,
        }
        for name, page in pages.items():
            self.tabs.addTab(page, name)
        top = row((self.headline, 1), self.view, button(self.away_action), button(self.finish_action), self.next_button)
        body = column(
            top, (splitter(Qt.Orientation.Horizontal, (self.table, 47), (self.tabs, 53)), 1), self.results, margin=8
        )
        self._pages = QStackedLayout(self)
        for page in (self.lobby, holder(body)):
            self._pages.addWidget(page)

    def _start_afresh(self) -> None:
        self._ship_id = None
        self.boarding.start_afresh()
        self.tabs.setCurrentWidget(self.unit)

    def _offer_the_way_home(self) -> None:
        if (played := self.player.piece(self._ship_id)) and played.unit.is_captured:
            self.boarding.send_from(played)

    def _show_fight(self, ship_id: int) -> None:
        self._ship_id = ship_id
        self._show_units()
        self.tabs.setCurrentWidget(self.unit)

    def _show_units(self) -> None:
        pieces, chosen = self.player.pieces, self._ship_id
        self.table.show_lazily(list(_COLUMNS), len(pieces), lambda place: self._row(pieces[place]))
        self.table.size_columns(*_COLUMNS.values())
        self.table.selectRow(next((place for place, each in enumerate(pieces) if each.ship.id == chosen), 0))
        self._follow_table()

    def _follow_table(self) -> None:
        played = next(
            (self.player.pieces[place] for place in self.table.selected_rows() if place < len(self.player.pieces)), None
        )
        self._ship_id = played.ship.id if played else self._ship_id
        self.unit.show_piece(played)

    def _row(self, played: Piece) -> Row:
        unit, game = played.unit, self.player.game
        own, boarders = played.aboard(unit.holder), played.aboard(unit.holder.other)
        must_fight = unit.is_contested and unit.fought_in_turn < game.turn
        about = f"{played.design.name}, {self.player.side_name(unit.team)}" + (
            ", free" if unit.free else f", {played.design.bill.points:,} points"
        )
        return (
            Cell(
                played.ship.name,
                about,
                "Must fight this turn" if must_fight else standing(game, unit),
                alarm=must_fight,
                swatch=side_colour(game.side_ids[unit.holder]),
            ),
            Cell(f"{played.hull_left}/{played.design.bill.hull_boxes}", alarm=played.checks_due > 0),
            Cell(own, f"{own}\nBoarders: {boarders}" if boarders else "", boarders and f"Boarders: {boarders}"),
        )

    def _put_away(self) -> None:
        with self.results.catching():
            self.desk.apply(put_game_away)


class FinishDialog(Dialog):
    def __init__(self, player: Player, parent: QWidget) -> None:
        self._desk, game = player.desk, player.game
        pieces = player.pieces
        afloat = [each for each in pieces if each.unit.presence is not Presence.DESTROYED]
        kinds = {
            "Escaped": [each for each in pieces if each.unit.presence is Presence.ESCAPED],
            "Destroyed": [each for each in pieces if each.unit.presence is Presence.DESTROYED],
            "Damaged": [each for each in afloat if each.unit.hull_lost or each.unit.armour_lost or each.unit.faults],
            "Fuel changed": [each for each in afloat if each.unit.fuel_change_fp],
        }
        lines = [f"{kind}: {first_few([each.ship.name for each in own], 12)}." for kind, own in kinds.items() if own]
        score = [f"The attacker scores {game.score} of {game.most_score}."] if game.most_score else []
        self.summary = label(
            "\n".join(
                [
                    *score,
                    *(lines or ["No ship was damaged."]),
                    "This goes into the campaign as one step, which Undo takes back.",
                ]
            ),
            wrap=True,
        )
        self.prizes: dict[int, QCheckBox] = {}
        for each in afloat:
            if each.unit.is_captured:
                self.prizes[each.ship.id] = QCheckBox(
                    menu_text(f"{player.side_name(each.unit.holder)} keeps {each.ship.name} as a prize")
                )
                self.prizes[each.ship.id].setChecked(
                    each.unit.presence is Presence.ESCAPED
                    or (each.can_jump and each.unit.parties[each.unit.holder].marines > 0)
                )
        super().__init__(parent, holder(column(self.summary, *self.prizes.values(), 1)), "Write to the campaign")
        self.setWindowTitle("Finish the Game")

    def submit(self) -> None:
        self._desk.apply(write_back, [ship_id for ship_id, box in self.prizes.items() if box.isChecked()])
