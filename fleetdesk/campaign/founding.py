"""Starting a campaign: empty but for the stock designs, or with the sample fleet."""

import secrets
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.campaign.campaign import Campaign
from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.operations.designs import import_designs
from fleetdesk.campaign.operations.imports import Incoming, import_all
from fleetdesk.campaign.operations.settings import SideEntry, set_sides
from fleetdesk.campaign.operations.ships import NewShip, add_ships
from fleetdesk.campaign.scenarios import start_scenario
from fleetdesk.campaign.snapshot import Settings, named
from fleetdesk.rules.dockyard.service import put_in_state
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.house import HouseRules
from fleetdesk.rules.reference import resource_bytes
from fleetdesk.rules.routes.star_map import NO_SOURCE, Source, StarSystem, grains
from fleetdesk.rules.ships.condition import Fault
from fleetdesk.rules.ships.notation import parse_designs
from fleetdesk.rules.weeks import DEFAULT_START, FIRST_WEEK, LAST_WEEK, WEEKS_A_YEAR, week_text

MOST_SEED = 2**63 - 1
FIRST_SIDE = SideEntry("Home Fleet")


def new_campaign(
    path: Path,
    start_week: int = DEFAULT_START,
    sides: Sequence[SideEntry] = (FIRST_SIDE,),
    seed: int | None = None,
    *,
    sample: bool = False,
    scenario: str | None = None,
    incoming: Incoming | None = None,
    roll_ages: bool = False,
) -> Campaign:
    if not FIRST_WEEK <= start_week <= LAST_WEEK:
        raise UserError(f"A campaign must start between {week_text(FIRST_WEEK)} and {week_text(LAST_WEEK)}.")
    if seed is not None and abs(seed) > MOST_SEED:
        raise UserError("A seed can have at most 18 digits.")

    def populate(edit: Edit) -> None:
        import_designs(edit, parse_designs(resource_bytes("stock-designs.toml").decode()), stock=True)
        if sample:
            _add_sample_fleet(edit)
        elif not scenario:
            set_sides(edit, sides)
        if scenario:
            start_scenario(edit, scenario)
        if incoming:
            import_all(edit, incoming, next(iter(edit.snapshot.sides)), roll_ages=roll_ages)

    settings = Settings(start_week, start_week, secrets.randbelow(10**9) if seed is None else seed, HouseRules())
    return Campaign.create(path, settings, populate)


class _SampleShip(Struct):
    name: str
    design: str
    year: int
    week: int
    group: str = ""
    fuel: int | None = None
    repair_weeks: int = 0
    faults: tuple[Fault, ...] = ()


class _SampleSystem(Struct):
    name: str
    x: float
    y: float
    fuel: str = ""
    avoid: bool = False


class _Sample(Struct):
    side: str
    berths: int
    places: dict[str, str]
    ships: list[_SampleShip]
    systems: list[_SampleSystem]


def _add_sample_fleet(edit: Edit) -> None:
    sample = msgspec.toml.decode(resource_bytes("sample-campaign.toml"), type=_Sample)
    set_sides(edit, [SideEntry(sample.side, sample.berths)])
    sources = {source.label: source for source in Source}
    edit.save_systems(
        StarSystem(
            edit.new_id(StarSystem),
            each.name,
            grains(Fraction(each.x)),
            grains(Fraction(each.y)),
            sources=sources.get(each.fuel, NO_SOURCE),
            avoid=each.avoid,
        )
        for each in sample.systems
    )
    snapshot = edit.snapshot
    [side_id] = snapshot.sides
    ship_ids = add_ships(
        edit,
        [
            NewShip(
                entry.name,
                named(snapshot.designs.values(), entry.design, "design").id,
                side_id,
                commissioned=snapshot.week - (entry.year - 1) * WEEKS_A_YEAR - (entry.week - 1),
                group=entry.group,
                location=sample.places[entry.group],
                fuel_fp=None if entry.fuel is None else Fraction(entry.fuel),
            )
            for entry in sample.ships
        ],
    )
    for ship_id, entry in zip(ship_ids, sample.ships, strict=True):
        if entry.repair_weeks:
            ship = put_in_state(edit.snapshot.ship(ship_id), State.REPAIR, entry.repair_weeks, snapshot.calendar)
            edit.save_ships([replace(ship, faults=entry.faults)])
