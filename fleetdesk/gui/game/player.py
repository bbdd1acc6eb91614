"""What the Game night panel's parts share."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.game import Piece, current_game, piece
from fleetdesk.gui.desk import Desk
from fleetdesk.gui.widgets.notice import Notice, plain_colour
from fleetdesk.rules.game.state import Game, Team

P = ParamSpec("P")


class Player:
    """The game as the side in view knows it, and the one place where its results are shown."""

    game: Game

    def __init__(self, desk: Desk, results: Notice) -> None:
        self.desk, self.results = desk, results
        self.pieces: list[Piece] = []

    def refresh(self) -> bool:
        """Returns whether there is a game."""
        snapshot = self.desk.snapshot
        if (game := current_game(snapshot)) is None:
            self.pieces = []
            return False
        self.game = game
        self.pieces = [piece(snapshot, game, unit) for unit in game.units_known_to(self.desk.side_id)]
        return True

    @property
    def is_in_the_dark(self) -> bool:
        return self.game.keeps_secrets_from(self.desk.side_id)

    def piece(self, ship_id: int | None) -> Piece | None:
        return next((each for each in self.pieces if each.ship.id == ship_id), None)

    def side_name(self, team: Team) -> str:
        return self.desk.snapshot.sides[self.game.side_ids[team]].name

    def do(self, operation: Callable[Concatenate[Edit, P], list[str]], *args: P.args, **kwargs: P.kwargs) -> None:
        with self.results.catching():
            self.results.say(" ".join(self.desk.apply(operation, *args, **kwargs)), plain_colour)
