"""What happens in a game's turns. Each operation returns what came of it, in words."""

from collections import Counter
from fractions import Fraction

from msgspec.structs import replace

from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.game import Piece, as_played, game_in_play, piece, thresholds_passed
from fleetdesk.rules.dice import Bystander
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import capitalised, counted, figure, first_few
from fleetdesk.rules.game import boarding, reinforcements
from fleetdesk.rules.game.boarding import Approach, Cargo, Defence
from fleetdesk.rules.game.state import GROUPS, Game, Party, Presence, Team, Unit
from fleetdesk.rules.limits import MOST_MARINES
from fleetdesk.rules.routes.traveller import traveller
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.ships.condition import after_hit

_RULE = "Game"


def next_game_turn(edit: Edit) -> list[str]:
    game = _resume(edit)
    if unfought := [
        edit.snapshot.ship(unit.ship_id).name
        for unit in game.units
        if unit.is_contested and unit.fought_in_turn < game.turn
    ]:
        raise UserError(f"The marines aboard {first_few(unfought)} have yet to fight this turn.")
    game = replace(game, turn=game.turn + 1)
    for arrival in game.arrivals:
        if arrival.cloaked and arrival.cloaked_turns and arrival.turn + arrival.cloaked_turns <= game.turn:
            game = _uncloaked(edit, game, arrival.group)
    if game.has_reinforcements and len(game.arrivals) < GROUPS:
        arrival = reinforcements.roll_arrival(game, Bystander(game.title), edit.scorer)
        game = replace(game, arrivals=(*game.arrivals, arrival))
    edit.label = f"turn {game.turn} of the game"
    unplotted = [str(each.group) for each in game.arrivals if each.cloaked and not each.cloaked_turns]
    return [
        *_save(edit, game),
        *([f"To be plotted under Reinforcements: blip {', '.join(unplotted)}."] if unplotted else []),
    ]


def plot_cloaked_run(edit: Edit, group: int, turns: int, plot: str) -> list[str]:
    """The group uncloaks by itself once it has been on the table for `turns`."""
    game = _resume(edit)
    arrivals = (
        replace(each, cloaked_turns=turns, plot=plot.strip()) if each.group == group else each for each in game.arrivals
    )
    edit.label = f"plotting blip {group}"
    return _save(edit, replace(game, arrivals=tuple(arrivals)))


def uncloak(edit: Edit, group: int) -> list[str]:
    edit.label = f"uncloaking blip {group}"
    return _save(edit, _uncloaked(edit, _resume(edit), group))


def _uncloaked(edit: Edit, game: Game, group: int) -> Game:
    names = [edit.snapshot.ship(unit.ship_id).name for unit in game.units if unit.group == group]
    edit.scorer.announce(
        reinforcements.RULE, f"Turn {game.turn}: blip {group} uncloaks as {', '.join(names) or 'nothing at all'}"
    )
    return replace(
        game, arrivals=tuple(replace(each, cloaked=False) if each.group == group else each for each in game.arrivals)
    )


def cross(
    edit: Edit, team: Team, from_id: int, to_id: int, cargo: Cargo, count: int, way: Approach | Defence
) -> list[str]:
    """Move marines, loot or empty shuttles: alongside after an approach, or by shuttle through a defence."""
    game = _resume(edit)
    source, target = _in_play(edit, game, from_id), _in_play(edit, game, to_id)
    check_crossing(team, source, target, cargo, count, way)
    own, there = source.unit.parties[team], target.unit.parties[team]
    shuttles, arrived = count if isinstance(way, Defence) else 0, count
    if isinstance(way, Defence):
        thrust = None if target.unit.holder is team else target.thrust
        arrived = boarding.roll_flight(count, way, thrust, target.ship, game.turn, edit.scorer)
    marines, loads = (cargo is Cargo.MARINES), (cargo is Cargo.LOOT)
    lifted = source.loot_in_place[: max(count - own.loads, 0)] if loads else []
    left = replace(
        own,
        marines=own.marines - count * marines,
        shuttles=own.shuttles - shuttles,
        loads=own.loads - (count - len(lifted)) * loads,
    )
    landed = Party(
        there.marines + arrived * marines,
        own.grade if marines else there.grade,
        there.shuttles + (arrived if shuttles else 0),
        there.loads + arrived * loads,
    )
    what = counted(arrived, {Cargo.MARINES: "marine unit", Cargo.LOOT: "load", Cargo.NOTHING: "empty shuttle"}[cargo])
    edit.scorer.note(target.ship, "Boarding", f"Turn {game.turn}: {what} aboard from {source.ship.name}")
    loot = tuple((Counter(source.unit.loot) - Counter(lifted)).elements())
    edit.label = f"the crossing to {target.ship.name}"
    return _save(
        edit, game, replace(source.unit, loot=loot).with_party(team, left), target.unit.with_party(team, landed)
    )


def check_crossing(team: Team, source: Piece, target: Piece, cargo: Cargo, count: int, way: Approach | Defence) -> None:
    own, there, name = source.unit.parties[team], target.unit.parties[team], source.ship.name
    if source.unit.ship_id == target.unit.ship_id or count < 1:
        raise UserError("Choose another ship to go to, and something to send.")
    if isinstance(way, Approach) and (way.faults or cargo is Cargo.NOTHING):
        raise UserError(f"They cannot cross: {', and '.join(way.faults) or 'empty shuttles must fly'}.")
    if isinstance(way, Defence) and count > own.shuttles:
        raise UserError(
            f"There {'is' if own.shuttles == 1 else 'are'} {counted(own.shuttles, 'shuttle')} aboard {name},"
            " and each holds one thing."
        )
    if cargo is Cargo.LOOT and count > (loads := source.loads_for(team)):
        uncaptured = " It must be captured first." if source.loot_in_place and not source.unit.is_captured else ""
        raise UserError(f"{name} has {counted(loads, 'load')} to take.{uncaptured}")
    if cargo is Cargo.MARINES:
        if count > own.marines:
            raise UserError(f"{name} has only {counted(own.marines, 'marine unit')} to send.")
        if there.marines and there.grade is not own.grade:
            raise UserError(f"The troops already aboard {target.ship.name} are of another grade, and cannot be mixed.")
        if there.marines + count > MOST_MARINES:
            raise UserError(f"A side can have at most {MOST_MARINES} marine units aboard one ship.")


def fight_round(edit: Edit, ship_id: int) -> list[str]:
    game = _resume(edit)
    unit, ship, *_ = piece(edit.snapshot, game, game.unit(ship_id))
    if not game.turn or not unit.is_contested or unit.fought_in_turn == game.turn:
        raise UserError(
            "The marines have fought this turn." if unit.is_contested else f"There is no fight aboard {ship.name}."
        )
    edit.label = f"the fight aboard {ship.name}"
    return _save(edit, game, boarding.roll_round(unit, ship, game.turn, edit.scorer))


def threshold_check(edit: Edit, ship_id: int) -> list[str]:
    game = _resume(edit)
    unit, ship, *_ = _in_play(edit, game, ship_id)
    if unit.is_contested and unit.fought_in_turn < game.turn:
        raise UserError("Marines fight before threshold checks.")
    edit.label = f"{ship.name}’s threshold check"
    return _save(edit, game, boarding.roll_threshold(unit, ship, game.turn, edit.scorer))


def escape(edit: Edit, ship_id: int) -> list[str]:
    game = _resume(edit)
    played = _in_play(edit, game, ship_id)
    unit, ship, drive = played.unit, played.ship, traveller(played.ship, played.design, edit.snapshot.rules)
    if not played.works:
        raise UserError(f"Nobody can use {ship.name}’s systems.")
    if drive.range_ly < max(game.escape_ly, 1):
        raise UserError(f"{ship.name} has no working FTL drive{' that reaches so far' if drive.range_ly else ''}.")
    if (burn_fp := drive.burn_fp_per_ly * game.escape_ly) > played.fuel_fp:
        raise UserError(
            f"{ship.name} needs {figure(burn_fp)} FP to jump {game.escape_ly} LY, and has {figure(played.fuel_fp)}."
        )
    edit.scorer.note(
        ship, _RULE, f"Turn {game.turn}: escapes with {counted(played.loads_for(unit.holder), 'load')} of loot"
    )
    edit.label = f"{ship.name}’s escape"
    return _save(edit, game, replace(unit, presence=Presence.ESCAPED, fuel_change_fp=unit.fuel_change_fp - burn_fp))


def set_damage(edit: Edit, damaged: Ship) -> list[str]:
    """The game keeps whatever this ship has beyond the damage that it came with."""
    game, ship = _resume(edit), edit.snapshot.ship(damaged.id)
    unit = replace(
        game.unit(ship.id),
        faults=tuple((Counter(damaged.faults) - Counter(ship.faults)).elements()),
        hull_lost=max(damaged.hull_damage - ship.hull_damage, 0),
        armour_lost=max(damaged.armour_damage - ship.armour_damage, 0),
    )
    edit.label = f"damage to {_public_name(game, unit, ship)}"
    return _save(edit, game, unit)


def mark_hit(edit: Edit, ship_id: int, system_id: str) -> list[str]:
    """Or clear it, if this game gave it."""
    ship = as_played(edit.snapshot, ship_id)
    faults = after_hit(edit.snapshot.design_of(ship).design, ship.faults, system_id)
    return set_damage(edit, replace(ship, faults=faults))


def mark_boxes(edit: Edit, ship_id: int, hull: int, armour: int) -> list[str]:
    """The boxes lost in all. None that the ship came with can be cleared."""
    return set_damage(edit, replace(as_played(edit.snapshot, ship_id), hull_damage=hull, armour_damage=armour))


def rule_on_unit(
    edit: Edit, ship_id: int, parties: tuple[Party, Party], holder: Team, fuel_fp: Fraction, group: int
) -> list[str]:
    """A referee's word against the dice."""
    game = _resume(edit)
    played = piece(edit.snapshot, game, game.unit(ship_id))
    if fuel_fp > (capacity_fp := played.design.bill.fuel.capacity_fp):
        raise UserError(f"{played.ship.name} holds {figure(capacity_fp)} FP.")
    change_fp = fuel_fp - edit.snapshot.fuel_fp(edit.snapshot.ship(ship_id))
    unit = replace(played.unit, holder=holder, fuel_change_fp=change_fp, group=group).with_parties(parties)
    if unit != played.unit:
        counts = " against ".join(
            f"{each.marines} marines, {each.shuttles} shuttles and {each.loads} loads" for each in parties
        )
        edit.scorer.note(played.ship, "Referee", f"Turn {game.turn}: set to {counts}, with {figure(fuel_fp)} FP")
    edit.label = f"the ruling on {_public_name(game, unit, played.ship)}"
    return _save(edit, game, unit)


def set_fuel(edit: Edit, ship_id: int, fuel_fp: Fraction) -> None:
    game, snapshot = _resume(edit), edit.snapshot
    _save(edit, game, replace(game.unit(ship_id), fuel_change_fp=fuel_fp - snapshot.fuel_fp(snapshot.ship(ship_id))))


def _public_name(game: Game, unit: Unit, ship: Ship) -> str:
    """Both players can see the Undo button."""
    return ship.name if game.is_in_sight(unit) else "an unseen ship"


def _resume(edit: Edit) -> Game:
    game = game_in_play(edit.snapshot)
    edit.scorer.rolled.update(game.rolled)
    return game


def _in_play(edit: Edit, game: Game, ship_id: int) -> Piece:
    played = piece(edit.snapshot, game, game.unit(ship_id))
    if not game.turn:
        raise UserError("The game has not begun.")
    if played.unit.presence is not Presence.IN_PLAY or not game.is_in_sight(played.unit):
        raise UserError(f"{played.ship.name} is not on the table, or is cloaked.")
    return played


def _save(edit: Edit, game: Game, *changed: Unit) -> list[str]:
    """Also settles what follows from any change: a unit's destruction, or its changing hands."""
    for unit in changed:
        played, old = piece(edit.snapshot, game, unit), game.unit(unit.ship_id)
        if unit.presence is not Presence.ESCAPED:
            unit = replace(unit, presence=Presence.IN_PLAY if played.hull_left else Presence.DESTROYED)
        if unit.presence is Presence.DESTROYED and old.presence is not Presence.DESTROYED:
            edit.scorer.note(played.ship, _RULE, f"Turn {game.turn}: destroyed, with all aboard")
        elif unit.holder != old.holder:
            captor = edit.snapshot.side(game.side_ids[unit.holder]).name
            edit.scorer.note(
                played.ship, _RULE, f"Turn {game.turn}: {'captured' if unit.is_captured else 'retaken'} by {captor}"
            )
        if not unit.has_boarders:
            unit = replace(unit, checks_taken=thresholds_passed(played.ship, played.design))
        if unit.presence is Presence.ESCAPED and unit.is_captured:  # A prize carries off what is still in its holds.
            party = replace(unit.parties[unit.holder], loads=played.loads_for(unit.holder))
            unit = replace(unit, loot=()).with_party(unit.holder, party)
        game = game.with_units(unit)
    in_sight = {unit.ship_id for unit in game.units if game.is_in_sight(unit)}
    # What happens on the table is in both players' logs.
    edit.scorer.entries[:] = [
        replace(entry, side_id=None) if entry.ship_id in in_sight else entry for entry in edit.scorer.entries
    ]
    edit.save_documents([replace(game, rolled=dict(edit.scorer.rolled))])
    entries = ((entry.result.partition(": ")[2], entry.dice) for entry in edit.scorer.entries)
    return [f"{capitalised(text)}{f' (rolled {dice})' if dice else ''}." for text, dice in entries]
