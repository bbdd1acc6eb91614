"""The games that come ready to play."""

from fractions import Fraction
from functools import cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.operations.designs import import_designs
from fleetdesk.campaign.operations.game_setup import Entry, Force, Terms, start_game
from fleetdesk.campaign.operations.ships import NewShip, add_ships
from fleetdesk.campaign.snapshot import Side, named
from fleetdesk.rules.names import Names
from fleetdesk.rules.reference import resource_bytes
from fleetdesk.rules.ships.notation import parse_designs
from fleetdesk.rules.weeks import WEEKS_A_YEAR


class _Ship(Entry, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    design: str
    age_weeks: int = WEEKS_A_YEAR + 4
    fuel_percent: int = 100


class _Force(Struct, forbid_unknown_fields=True):
    side: str
    limit: int
    briefing: str
    ships: list[_Ship]


class Scenario(Struct, forbid_unknown_fields=True):
    about: str
    place: str
    terms: Terms
    attacker: _Force
    defender: _Force


@cache
def scenarios() -> dict[str, Scenario]:
    return msgspec.toml.decode(resource_bytes("scenarios.toml"), type=dict[str, Scenario])


def start_scenario(edit: Edit, key: str) -> None:
    """Add its sides, ships and designs to the campaign, and set its game up."""
    scenario = scenarios()[key]
    own = parse_designs(resource_bytes("scenario-designs.toml").decode())
    wanted = {ship.design for force in (scenario.attacker, scenario.defender) for ship in force.ships}
    renamed = {
        each.given_name: each.design.name
        for each in import_designs(edit, [each for each in own if each.name in wanted])
    }
    attacker, defender = (
        _add_force(edit, force, scenario.place, renamed) for force in (scenario.attacker, scenario.defender)
    )
    start_game(edit, scenario.terms, (attacker, defender))


def _add_force(edit: Edit, force: _Force, place: str, renamed: dict[str, str]) -> Force:
    snapshot = edit.snapshot
    side = Side(edit.new_id(Side), Names(each.name for each in snapshot.sides.values()).claim_like(force.side))
    edit.save_sides([side])
    names, new_ships = Names(ship.name for ship in snapshot.ships.values()), []
    for ship in force.ships:
        stored = named(snapshot.designs.values(), renamed.get(ship.design, ship.design), "design")
        fuel_fp = stored.bill.fuel.capacity_fp * Fraction(ship.fuel_percent, 100)
        new = NewShip(names.claim_like(ship.name), stored.id, side.id, snapshot.week - ship.age_weeks, side.name, place)
        new_ships.append(replace(new, fuel_fp=fuel_fp))
    entries = [
        replace(each, ship_id=ship_id) for ship_id, each in zip(add_ships(edit, new_ships), force.ships, strict=True)
    ]
    return Force(
        side.id,
        entries,
        force.limit,
        "\n".join(" ".join(part.split()) for part in force.briefing.strip().split("\n\n")),
    )
