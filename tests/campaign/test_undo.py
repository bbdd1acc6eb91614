"""Every operation is applied, undone and redone, and the whole database compared each time."""

import inspect
import pkgutil
from contextlib import closing
from importlib import import_module

import pytest

from fleetdesk.campaign import operations
from fleetdesk.campaign.campaign import Campaign
from fleetdesk.campaign.operations import (
    ships,
    visits,
)
from fleetdesk.campaign.operations.ships import NewShip, ShipChanges
from fleetdesk.rules.errors import UserError
from fleetdesk.store import journal
from tests.campaign.operation_cases import CASES
from tests.support import NOW, every_row, visit


def unwrapped(operation):
    return getattr(operation, "func", operation)


def assert_holds(campaign, rows, snapshot):
    assert every_row(campaign.path) == rows
    assert campaign.snapshot == snapshot
    assert list(campaign.snapshot.ships) == list(snapshot.ships)
    with closing(Campaign.open(campaign.path)) as reopened:
        assert reopened.snapshot == snapshot


@pytest.mark.parametrize(
    ("operation", "arguments"), CASES, ids=[unwrapped(operation).__name__ for operation, _ in CASES]
)
def test_apply_undo_redo(campaign, operation, arguments):
    arguments = arguments(campaign)
    before = every_row(campaign.path), campaign.snapshot
    campaign.apply(operation, *arguments)
    after, label = (every_row(campaign.path), campaign.snapshot), campaign.undo_label
    assert after[0] != before[0]
    assert label
    for _ in range(2):
        assert_holds(campaign, *after)
        assert campaign.undo() == label
        assert_holds(campaign, *before)
        assert campaign.redo() == label


def test_every_operation_has_a_case():
    modules = [
        import_module(f"{operations.__name__}.{each.name}") for each in pkgutil.iter_modules(operations.__path__)
    ]
    functions = {function for module in modules for _, function in inspect.getmembers(module, inspect.isfunction)}
    labelled = {
        each for each in functions if "edit.label" in inspect.getsource(each) and not each.__name__.startswith("_")
    }
    assert labelled <= {unwrapped(operation) for operation, _ in CASES}


def test_a_refused_operation_leaves_no_trace(campaign):
    before = every_row(campaign.path), campaign.snapshot
    with pytest.raises(UserError, match="already a ship"):
        campaign.apply(ships.add_ships, [NewShip("Fine", 1, 1, NOW, "New group"), NewShip("kestrel", 1, 1, NOW)])
    assert_holds(campaign, *before)
    assert campaign.undo() is None


def test_an_action_that_changes_nothing_keeps_redo_and_one_that_does_ends_it(campaign):
    campaign.apply(ships.edit_ships, [1], ShipChanges(name="One"))
    campaign.undo()
    campaign.apply(visits.shift_visits, [visit(campaign, "Danube", 3)], 0)
    assert (campaign.undo_label, campaign.redo_label) == (None, "change to Aconcagua")
    campaign.apply(ships.edit_ships, [2], ShipChanges(name="Two"))
    assert campaign.redo() is None


def test_undo_outlasts_the_program_and_forgets_the_oldest_steps(sample_path, monkeypatch):
    monkeypatch.setattr(journal, "MOST_STEPS", 3)
    with closing(Campaign.open(sample_path)) as campaign:
        for number in range(5):
            campaign.apply(ships.edit_ships, [1], ShipChanges(name=f"Name {number}"))
    with closing(Campaign.open(sample_path)) as campaign:
        while campaign.undo():
            pass
        assert campaign.snapshot.ship(1).name == "Name 1"
        while campaign.redo():
            pass
        assert campaign.snapshot.ship(1).name == "Name 4"


def test_an_id_is_never_used_twice(campaign):
    first = campaign.apply(ships.add_ships, [NewShip("One", 1, 1, NOW)])
    campaign.undo()
    assert campaign.apply(ships.add_ships, [NewShip("Two", 1, 1, NOW)]) > first
