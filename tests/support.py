"""Look-ups and small builders that many tests share."""

import json
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from fleetdesk.campaign.operations.ships import NewShip, add_ships
from fleetdesk.campaign.operations.visits import VisitId
from fleetdesk.campaign.snapshot import named
from fleetdesk.campaign.status import ship_status
from fleetdesk.rules.dice import ListedDice
from fleetdesk.rules.dockyard.life_plan import STANDARD_LIFE_PLAN
from fleetdesk.rules.reference import resource_bytes
from fleetdesk.rules.ship import DatedDesign, Ship
from fleetdesk.rules.ships.notation import parse_designs
from fleetdesk.rules.weeks import DEFAULT_START
from fleetdesk.store.models import JOURNALLED_TABLES

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())
NOW = DEFAULT_START
AWKWARD_NAMES = ("<b>x</b>", "=1+1", "O'Neil; --", "Žižka", 'A & "B"')


@cache
def stock():
    return {design.name: design for design in parse_designs(resource_bytes("stock-designs.toml").decode())}


def hull(commissioned=NOW, years=20):
    """A ship outside any campaign. Each visit's id is its service year."""
    visits = (replace(visit, id=visit.service_year) for visit in STANDARD_LIFE_PLAN.visits(commissioned, years))
    return Ship(1, "Test", 1, (DatedDesign(commissioned, 1),), commissioned, years, tuple(visits))


def ship(campaign, name):
    return named(campaign.snapshot.ships.values(), name, "ship")


def design(campaign, name):
    return named(campaign.snapshot.designs.values(), name, "design")


def visit(campaign, name, service_year):
    owner = ship(campaign, name)
    return VisitId(owner.id, next(each.id for each in owner.absences if each.service_year == service_year))


def absence(campaign, visit_id):
    return campaign.snapshot.ship(visit_id.ship_id).absence(visit_id.absence_id)


def every_row(path):
    """The whole campaign as another program would read it, apart from the undo journal."""
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
        return {name: connection.execute(f"SELECT * FROM {name} ORDER BY id").fetchall() for name in JOURNALLED_TABLES}


def commission(campaign, name, design_name, age_weeks=0, **details):
    """`age_weeks` of None keeps the ship by percentage."""
    week = None if age_weeks is None else campaign.snapshot.week - age_weeks
    [ship_id] = campaign.apply(add_ships, [NewShip(name, design(campaign, design_name).id, 1, week, **details)])
    return ship_id


def with_dice(campaign, faces, operation, *arguments, **options):
    """Apply an operation on typed dice, all of which it must use."""
    dice = ListedDice(faces)
    outcome = campaign.apply_with(dice, operation, *arguments, **options)
    assert not dice.left
    return outcome


def status(campaign, name):
    return ship_status(campaign.snapshot, ship(campaign, name), campaign.snapshot.week)
