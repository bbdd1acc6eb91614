"""Starting a game from the campaign, and writing its results back."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.game import current_game, game_in_play, piece, points_of, thresholds_passed
from fleetdesk.campaign.operations.ships import NewShip, add_ships, remove_ships, with_fuel
from fleetdesk.campaign.snapshot import Snapshot, StoredDesign
from fleetdesk.rules.dice import chance_number
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import figure
from fleetdesk.rules.game.fire import Grade
from fleetdesk.rules.game.reinforcements import deal
from fleetdesk.rules.game.state import GROUPS, Game, Party, Presence, Team, Unit
from fleetdesk.rules.limits import MOST_UNITS
from fleetdesk.rules.names import Names, checked_name, with_suffix
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.ships.condition import systems

RULE = "Game"
# Where loot is kept, the likeliest first.
_LOOT_HOLDERS = ("reflex", "reflex-field", "quarters", "bay", "tank")


class Entry(Struct, frozen=True):
    """One unit of a force: a ship of the campaign's, or else a new ship of some design."""

    ship_id: int | None = None
    design_id: int | None = None
    free: bool = False
    reinforcement: bool = False
    marines: int = 0
    grade: Grade = Grade.MARINES
    shuttles: int = 0
    loot: int = 0


class Force(Struct, frozen=True):
    side_id: int
    entries: Sequence[Entry]
    limit: int = 0  # 0 is none.
    briefing: str = ""


class Terms(Struct, frozen=True):
    title: str
    cloaked: bool = False
    prizes_work: bool = False
    escape_ly: int = 0


def start_game(edit: Edit, terms: Terms, forces: tuple[Force, Force]) -> None:
    old, (attacker, defender) = edit.snapshot.only(Game), forces
    if (playing := current_game(edit.snapshot)) and not playing.written_back:
        raise UserError("Another game is being played. Finish or abandon it first.")
    if attacker.side_id == defender.side_id:
        raise UserError("The attacker and the defender must be different sides.")
    if not all(force.entries for force in forces) or sum(len(force.entries) for force in forces) > MOST_UNITS:
        raise UserError(f"Each side needs at least one ship, and a game can have {MOST_UNITS} in all.")
    put_game_away(edit)
    units: list[Unit] = []
    known = edit.snapshot.ships
    for team, force in zip(Team, forces, strict=True):
        own = [_unit(edit, team, force.side_id, entry) for entry in force.entries]
        if force.limit and (points := points_of(edit.snapshot, own)) > force.limit:
            raise UserError(
                f"{edit.snapshot.side(force.side_id).name} has {points:,} points, over its limit of {force.limit:,}."
            )
        units += own
    game = Game(
        id=old.id if old else edit.new_id(Game),
        title=checked_name(terms.title, "game"),
        side_ids=(attacker.side_id, defender.side_id),
        limits=(attacker.limit, defender.limit),
        briefings=(attacker.briefing, defender.briefing),
        units=tuple(units),
        extras=tuple(unit.ship_id for unit in units if unit.ship_id not in known),
        cloaked=terms.cloaked,
        prizes_work=terms.prizes_work,
        escape_ly=terms.escape_ly,
        most_score=sum(len(unit.loot) for unit in units),
        rolled={key: count for key, count in old.rolled.items() if key.startswith(f"{edit.snapshot.week} ")}
        if old
        else {},
    )
    edit.save_documents([game.with_units(*_dealt(edit.snapshot, game))])
    edit.scorer.announce(RULE, f"{game.title} begins")
    edit.label = f"setting up {game.title}"


def _unit(edit: Edit, team: Team, side_id: int, entry: Entry) -> Unit:
    if (ship_id := entry.ship_id) is None:
        stored = edit.snapshot.design(entry.design_id or 0)
        name = Names(ship.name for ship in edit.snapshot.ships.values()).claim_like(stored.name)
        [ship_id] = add_ships(edit, [NewShip(name, stored.id, side_id, None)])
    snapshot = edit.snapshot
    ship = snapshot.ship(ship_id)
    if ship.side_id != side_id or not ship.commissioned <= snapshot.week < ship.service_end:
        raise UserError(f"{ship.name} is not in {snapshot.side(side_id).name}’s service.")
    docked, is_defender = ship.state_at(snapshot.week) is not State.ACTIVE, team is Team.DEFENDER
    if docked and not is_defender:
        raise UserError(f"{ship.name} is not fit to fight this week.")
    own = Party(entry.marines, entry.grade, entry.shuttles)
    return Unit(
        ship_id,
        team,
        holder=team,
        checks_taken=thresholds_passed(ship, snapshot.design_of(ship)),
        parties=(Party(), own) if is_defender else (own, Party()),
        free=entry.free or docked,
        docked=docked,
        group=int(entry.reinforcement and is_defender and not docked),
        loot=_loot_holders(snapshot.design_of(ship), entry.loot) if is_defender else (),
    )


def _loot_holders(stored: StoredDesign, loads: int) -> tuple[str, ...]:
    holders = [system.id for kind in _LOOT_HOLDERS for system in systems(stored) if system.type == kind]
    return (*holders, *[""] * loads)[:loads]


def _dealt(snapshot: Snapshot, game: Game) -> list[Unit]:
    """The groups are numbered at random, so that the empty one cannot be guessed."""
    coming = [unit for unit in game.units if unit.group]
    occasion = (snapshot.settings.seed, snapshot.week, sum(game.rolled.values()), "deal")
    numbers = sorted(range(1, GROUPS + 1), key=lambda number: chance_number(*occasion, number))
    hands = deal([snapshot.design_of(snapshot.ships[unit.ship_id]).bill.points for unit in coming])
    return [replace(unit, group=numbers[hand]) for unit, hand in zip(coming, hands, strict=True)]


def write_back(edit: Edit, prize_ids: Collection[int]) -> None:
    """Of the captured ships, those in `prize_ids` change sides. The others are left to their owners."""
    snapshot, game = edit.snapshot, game_in_play(edit.snapshot)
    ships: list[Ship] = []
    names = Names(ship.name for ship in snapshot.ships.values())
    for unit in game.units:
        old, played = snapshot.ships[unit.ship_id], piece(snapshot, game, unit)
        if snapshot.week >= old.service_end:
            continue
        ship = with_fuel(snapshot, played.ship, played.fuel_fp)
        results = [text for text in ship.fault_texts(played.design) if text not in old.fault_texts(played.design)]
        if played.fuel_fp != snapshot.fuel_fp(old):
            results.append(f"{figure(played.fuel_fp)} FP left")
        if unit.presence is Presence.DESTROYED or not played.hull_left:
            ship, results = replace(ship, fate=State.DESTROYED, fate_week=snapshot.week), ["Destroyed"]
        elif unit.is_captured and unit.ship_id in prize_ids:
            captor = snapshot.side(game.side_ids[unit.holder])
            ships.append(_prize(edit, ship, names.claim_like(with_suffix(ship.name, "(prize)")), captor.id))
            ship, results = (
                replace(ship, fate=State.CAPTURED, fate_week=snapshot.week),
                [f"Captured by {captor.name}", *results],
            )
        if results:
            edit.scorer.note(ship, RULE, "; ".join(results))
        ships.append(ship)
    edit.save_ships(ships)
    edit.save_documents([replace(game, written_back=True)])
    edit.scorer.announce(
        RULE, f"{game.title} ends" + (f", with a score of {game.score} of {game.most_score}" if game.most_score else "")
    )
    edit.label = f"the results of {game.title}"


def _prize(edit: Edit, ship: Ship, name: str, side_id: int) -> Ship:
    """The same hull with the same age and timeline, on the captor's books from this week."""
    absences = tuple(replace(each, id=None) for each in ship.absences)
    return replace(
        ship,
        id=edit.new_id(Ship),
        name=name,
        side_id=side_id,
        group_id=None,
        absences=absences,
        entered=edit.snapshot.week,
    )


def put_game_away(edit: Edit) -> None:
    """Anything that has not been written back is forgotten. The count of its dice is kept, for the next game."""
    if game := edit.snapshot.only(Game):
        if extras := [ship_id for ship_id in game.extras if ship_id in edit.snapshot.ships]:
            remove_ships(edit, extras)
        edit.save_documents([replace(game, units=(), extras=(), side_ids=(0, 0), written_back=True)])
        if not game.written_back:
            edit.scorer.announce(RULE, f"{game.title} is abandoned, and nothing that happened in it stands")
        edit.label = f"{'putting away' if game.written_back else 'abandoning'} {game.title}"
