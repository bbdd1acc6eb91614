"""The things that a campaign keeps as JSON. A field added to one needs a default, or else a migration."""

from fractions import Fraction

import msgspec

from fleetdesk.rules.aerotech.craft import Craft
from fleetdesk.rules.aerotech.hookup import Hookup
from fleetdesk.rules.game.state import Game
from fleetdesk.rules.routes.route import Route
from fleetdesk.rules.table_run import TableRun

Document = Route | TableRun | Game | Craft | Hookup


def encode(document: Document) -> str:
    return msgspec.json.encode(document, enc_hook=str).decode()


def decode(body: str) -> Document:
    document: Document = msgspec.json.decode(body, type=Document, dec_hook=lambda _, text: Fraction(text))
    return document
