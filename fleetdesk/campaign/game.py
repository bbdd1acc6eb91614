"""A game's units together with the campaign's ships that they are."""

from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from fleetdesk.campaign.snapshot import Snapshot, StoredDesign
from fleetdesk.rules.dockyard.service import fitted_to
from fleetdesk.rules.dockyard.states import State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.figures import counted
from fleetdesk.rules.game.boarding import Defence
from fleetdesk.rules.game.reinforcements import chances_of_reaching
from fleetdesk.rules.game.state import GROUPS, Game, Presence, Team, Unit
from fleetdesk.rules.ship import Ship
from fleetdesk.rules.ships.condition import FTL, Effect, thrust_left, working_systems

_POINT_DEFENCES = ("pds", "pdaf", "adaf", "ads")


class Piece(NamedTuple):
    unit: Unit
    ship: Ship  # With the game's damage and fuel laid over the campaign's.
    design: StoredDesign
    works: bool  # Whoever holds it can use its systems.

    @property
    def thrust(self) -> int:
        return thrust_left(self.design.design, self.ship.faults) if self.works else 0

    @property
    def fuel_fp(self) -> Fraction:
        return self.design.bill.fuel.capacity_fp if self.ship.fuel_fp is None else self.ship.fuel_fp

    @property
    def hull_left(self) -> int:
        return self.design.bill.hull_boxes - self.ship.hull_damage

    @property
    def loot_in_place(self) -> list[str]:
        destroyed = {fault.system for fault in self.ship.faults if fault.effect is Effect.FAILED}
        return [system for system in self.unit.loot if system not in destroyed]

    @property
    def checks_due(self) -> int:
        return max(thresholds_passed(self.ship, self.design) - self.unit.checks_taken, 0)

    @property
    def can_jump(self) -> bool:
        return not self.unit.docked and any(each.id == FTL for each in working_systems(self.design, self.ship.faults))

    def aboard(self, team: Team) -> str:
        party = self.unit.parties[team]
        loads = party.loads + (len(self.loot_in_place) if team is self.unit.holder else 0)
        counts = {
            f"{loads} loot": loads,
            party.troops: party.marines,
            counted(party.shuttles, "shuttle"): party.shuttles,
        }
        return ", ".join(text for text, count in counts.items() if count and self.hull_left)

    @property
    def defence(self) -> Defence:
        working = working_systems(self.design, self.ship.faults) if self.works else []
        beams = sum(
            each.type == "c-battery" or (each.type == "beam" and "class" not in dict(each.fitting.options))
            for each in working
            if each.fitting
        )
        return Defence(sum(each.type in _POINT_DEFENCES for each in working), beams)

    def loads_for(self, team: Team) -> int:
        """The loot that this team could carry off. What is in place takes a capture first."""
        takes = self.unit.is_captured and self.unit.holder is team
        return self.unit.parties[team].loads + (len(self.loot_in_place) if takes else 0)


def thresholds_passed(ship: Ship, design: StoredDesign) -> int:
    """One for each hull row that is finished, short of the last."""
    return sum(end <= ship.hull_damage for end in accumulate(design.bill.hull_rows[:-1]))


def _stored_game(snapshot: Snapshot) -> Game | None:
    game = snapshot.only(Game)
    return game if game and all(map(snapshot.sides.__contains__, game.side_ids)) else None


def current_game(snapshot: Snapshot) -> Game | None:
    """Without any ship that has since been removed from the campaign."""
    game = _stored_game(snapshot)
    return game and replace(game, units=tuple(unit for unit in game.units if unit.ship_id in snapshot.ships))


def game_in_play(snapshot: Snapshot) -> Game:
    if (game := current_game(snapshot)) is None or game.written_back:
        raise UserError("No game is being played.")
    return game


def piece(snapshot: Snapshot, game: Game, unit: Unit) -> Piece:
    ship = snapshot.ships[unit.ship_id]
    stored, fuel_fp, capacity_fp = snapshot.design_of(ship), snapshot.fuel_fp(ship), snapshot.capacity_fp(ship)
    if not game.written_back:
        fuel_fp = min(max(fuel_fp + unit.fuel_change_fp, Fraction(0)), capacity_fp)
        faults = (*ship.faults, *(each for each in unit.faults if each.stacks or each not in ship.faults))
        hull = min(max(ship.hull_damage + unit.hull_lost, 0), stored.bill.hull_boxes)
        ship = replace(ship, faults=faults, armour_damage=max(ship.armour_damage + unit.armour_lost, 0))
        ship = replace(fitted_to(ship, stored), hull_damage=hull)
        if hull == stored.bill.hull_boxes and unit.presence is Presence.IN_PLAY:  # Its design has been corrected.
            unit = replace(unit, presence=Presence.DESTROYED)
    works = not unit.docked and (game.prizes_work or not unit.is_captured)
    return Piece(unit, replace(ship, fuel_fp=None if fuel_fp == capacity_fp else fuel_fp), stored, works)


def piece_in_play(snapshot: Snapshot, ship_id: int) -> Piece | None:
    if (game := _stored_game(snapshot)) is None or game.written_back or ship_id not in snapshot.ships:
        return None
    return next((piece(snapshot, game, unit) for unit in game.units if unit.ship_id == ship_id), None)


def as_played(snapshot: Snapshot, ship_id: int) -> Ship:
    """With whatever a game has done to it so far. This is the ship that users see and mark, in every panel."""
    if (played := piece_in_play(snapshot, ship_id)) is None:
        return snapshot.ship(ship_id)
    is_wreck = played.unit.presence is Presence.DESTROYED
    return replace(played.ship, fate=State.DESTROYED, fate_week=snapshot.week) if is_wreck else played.ship


def holder_of(snapshot: Snapshot, ship_id: int) -> Team | None:
    """None for a ship that is in no game. Fuel passes only between ships for which this is the same."""
    return played.unit.holder if (played := piece_in_play(snapshot, ship_id)) else None


def points_of(snapshot: Snapshot, units: list[Unit]) -> int:
    """Free units count for nothing."""
    return sum(snapshot.design_of(snapshot.ships[unit.ship_id]).bill.points for unit in units if not unit.free)


def parity_by_turn(snapshot: Snapshot, game: Game) -> dict[int, Fraction]:
    """The chance that the defender has brought on as many points as the attacker started with."""
    target = points_of(snapshot, [unit for unit in game.units if unit.team is Team.ATTACKER])
    defenders = [unit for unit in game.units if unit.team is Team.DEFENDER]
    points = [points_of(snapshot, [unit for unit in defenders if unit.group == group]) for group in range(GROUPS + 1)]
    so_far = list(accumulate((points[arrival.group] for arrival in game.arrivals), initial=points[0]))
    waiting = [points[group] for group in range(1, GROUPS + 1) if not game.arrival(group)]
    chances = [*(Fraction(each >= target) for each in so_far[:-1]), *chances_of_reaching(target, so_far[-1], waiting)]
    return dict(enumerate(chances[1:], 1))


def standing(game: Game, unit: Unit) -> str:
    if unit.presence is not Presence.IN_PLAY:
        return unit.presence.capitalize()
    if not game.is_in_sight(unit):
        return f"Cloaked, blip {unit.group}" if game.has_arrived(unit) else f"To come, group {unit.group}"
    return (
        "Boarded" if unit.is_contested else "Captured" if unit.is_captured else "In dock" if unit.docked else "In play"
    )
