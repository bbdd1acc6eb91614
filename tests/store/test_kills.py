"""A program is killed at 200 random moments. Each time, the file holds every finished action and no half of one."""

import multiprocessing
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from functools import partial
from random import Random

import pytest

from fleetdesk.campaign.campaign import Campaign
from fleetdesk.store import backups, migrations
from fleetdesk.store.database import Database
from tests.store import victims
from tests.support import every_row


@pytest.fixture(scope="module")
def processes():
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    multiprocessing.set_forkserver_preload([victims.__name__])
    return multiprocessing.get_context("forkserver")


def kills(processes, victim, sample, folder, times):
    """Yields each file that is left, and the number of actions that were reported finished in it."""
    random = Random(victim.__name__)
    for number in range(times):
        path, (reports, sender) = shutil.copy(sample, folder / f"{number}.fleetdesk"), processes.Pipe(duplex=False)
        process = processes.Process(target=victim, args=(path, sender))
        process.start()
        sender.close()
        finished = [reports.recv() for _ in range(random.randint(1, 2))]
        time.sleep(random.uniform(0, 0.025))
        assert process.is_alive()
        process.kill()
        process.join()
        with reports, suppress(EOFError):
            while True:
                finished.append(reports.recv())
        yield path, finished[-1]


def test_killed_while_editing(processes, pristine_sample, tmp_path):
    before = every_row(pristine_sample)
    for path, finished in kills(processes, victims.editing, pristine_sample, tmp_path, 80):
        with closing(Campaign.open(path)) as campaign:
            places = {ship.location for ship in campaign.snapshot.ships.values()}
            steps = len(list(iter(campaign.undo, None)))
        assert steps in (finished, finished + 1)
        assert places == {f"Step {steps}"} or not steps
        assert every_row(path) == before


def test_killed_while_importing(processes, pristine_sample, tmp_path):
    before = every_row(pristine_sample)
    for path, finished in kills(processes, victims.importing, pristine_sample, tmp_path, 70):
        with closing(Campaign.open(path)) as campaign:
            added = [ship for ship in campaign.snapshot.ships.values() if ship.name.startswith("Step")]
            steps = len(list(iter(campaign.undo, None)))
        assert steps in (finished, finished + 1)
        assert len(added) == steps * victims.BATCH
        assert all(ship.absences and ship.group_id for ship in added)
        assert every_row(path) == before


def test_killed_while_migrating(processes, pristine_sample, tmp_path, monkeypatch):
    before, released = every_row(pristine_sample), migrations.STEPS
    for path, finished in kills(processes, victims.migrating, pristine_sample, tmp_path, 50):
        with closing(sqlite3.connect(path)) as connection:
            assert connection.execute("PRAGMA user_version").fetchone()[0] - 1 - len(released) in (
                finished,
                finished + 1,
            )
        steps = [partial(victims.add_column, number=number) for number in range(1, finished + 2)]
        monkeypatch.setattr(migrations, "STEPS", [*released, *steps])
        Database.open(path).close()
        assert every_row(path) == before | {"ship": [(*row, *[None] * len(steps)) for row in before["ship"]]}
        assert every_row(backups.listed(path)[-1].path) == before
