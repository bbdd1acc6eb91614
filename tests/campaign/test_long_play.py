"""Thousands of mixed operations, with undo, redo and reopening, against a plain list of the states passed through."""

from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest

from fleetdesk.campaign.campaign import Campaign
from fleetdesk.campaign.mobilisation import options
from fleetdesk.campaign.operations import condition, readiness, ships, time, visits
from fleetdesk.campaign.operations.ships import NewShip, ShipChanges
from fleetdesk.campaign.operations.visits import VisitId
from fleetdesk.campaign.status import ship_status
from fleetdesk.rules.dockyard.states import ABSENT_STATES, State
from fleetdesk.rules.errors import UserError
from fleetdesk.rules.ships.condition import systems
from tests.campaign.operation_cases import CASES
from tests.support import AWKWARD_NAMES

STEPS = 500


class Watched(Campaign):
    def __init__(self, database):
        super().__init__(database)
        self.past, self.future, self.changes = (), (), []
        self.listen(self.changes.append)

    def apply_with(self, *arguments, **options):
        before = self.snapshot
        self.changes.clear()
        try:
            result = super().apply_with(*arguments, **options)
        except UserError:
            assert self.snapshot is before
            raise
        if self.changes:
            self.past, self.future = (*self.past, before), ()
        return result


def any_operation(campaign, random):
    snapshot = campaign.snapshot
    ship, week = random.choice(list(snapshot.ships.values())), snapshot.week + random.randint(-3, 40)
    visit = VisitId(ship.id, next((each.id for each in ship.absences if each.end > week), 0))
    design_id, lengths = random.choice(list(snapshot.designs)), tuple(random.randint(0, 6) for _ in range(4))
    name = f"{random.choice(AWKWARD_NAMES)} {random.randrange(30)}"
    changes = (
        ShipChanges(name=name),
        ShipChanges(group=name),
        ShipChanges(fuel_fp=Fraction(random.randrange(300), 7)),
        ShipChanges(commissioned=week - random.randrange(1100)),
        ShipChanges(state=random.choice(list(State))),
    )
    return random.choice(
        [
            (ships.add_ships, [NewShip(name, design_id, ship.side_id, random.choice([None, week - 300, week]))]),
            (ships.edit_ships, [ship.id], random.choice(changes)),
            (ships.remove_ships, [ship.id]),
            (visits.shift_visits, [visit], random.randint(-20, 30)),
            (visits.reshape_visit, visit, week, lengths),
            (visits.add_visits, [ship.id], random.choice(list(ABSENT_STATES)), week, lengths),
            (random.choice([visits.cancel_visits, visits.rebook_visits]), [visit]),
            (visits.convert_in_refit, visit, design_id),
            (condition.mark_system, ship.id, random.choice(list(systems(snapshot.design_of(ship)))).id),
            (condition.set_hull_damage, ship.id, random.randrange(9)),
            (condition.send_for_repair, [ship.id], random.randint(1, 6)),
            (readiness.call_up, [each.order for each in options(snapshot, ship, max(week, snapshot.week))]),
            (time.advance_to, snapshot.week + random.randint(1, 9)),
            (time.set_war, random.random() < 0.5),
        ]
    )


def any_known_case(campaign, random):
    operation, prepare = random.choice(CASES)
    try:
        return operation, *prepare(campaign)
    except (UserError, LookupError, StopIteration, AttributeError):  # The ships that the case names have moved on.
        return any_operation(campaign, random)


def check_ships(snapshot):
    for ship in snapshot.ships.values():
        periods, status = list(ship.periods()), ship_status(snapshot, ship, snapshot.week)
        assert all(one.end <= following.start for one, following in pairwise(periods)), ship
        assert 0 <= status.fuel_fp <= status.capacity_fp


@pytest.mark.parametrize("seed", range(6))
def test_long_play(sample_path, seed):
    random, campaign, applied = Random(seed), Watched.open(sample_path), 0
    for _ in range(STEPS):
        before, choice = campaign.snapshot, random.random()
        if choice < 0.7:
            with suppress(UserError):
                campaign.apply(*(any_operation if choice < 0.5 else any_known_case)(campaign, random))
                applied += 1
        elif choice < 0.88:
            assert bool(campaign.undo()) == bool(campaign.past)
            if campaign.past:
                assert campaign.snapshot == campaign.past[-1]
                campaign.past, campaign.future = campaign.past[:-1], (*campaign.future, before)
        elif choice < 0.97:
            assert bool(campaign.redo()) == bool(campaign.future)
            if campaign.future:
                assert campaign.snapshot == campaign.future[-1]
                campaign.past, campaign.future = (*campaign.past, before), campaign.future[:-1]
        else:
            campaign.close()
            closed, campaign = campaign, Watched.open(sample_path)
            campaign.past, campaign.future = closed.past, closed.future
            assert campaign.snapshot == before
            check_ships(before)
    assert applied > STEPS / 3
    for earlier in reversed(campaign.past):
        campaign.undo()
        assert campaign.snapshot == earlier
    campaign.close()
