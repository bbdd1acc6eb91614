"""Full disks, read-only folders, sync clients and other programs."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from fleetdesk.campaign.campaign import Campaign
from fleetdesk.campaign.operations.ships import NewShip, ShipChanges, add_ships, edit_ships
from fleetdesk.campaign.restoring import restore
from fleetdesk.rules.errors import UserError
from fleetdesk.store import backups, database
from tests.support import CASES, NOW, every_row

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and limits")
NOBODY = 65534


def rename(campaign, ship_id, name):
    campaign.apply(edit_ships, [ship_id], ShipChanges(name=name))


def test_a_full_disk_loses_nothing_and_the_action_works_once_there_is_room(campaign):
    before, fleet = every_row(campaign.path), [NewShip(f"Hull {number}", 1, 1, NOW) for number in range(300)]
    limit = campaign._database._driver.execute
    limit("PRAGMA max_page_count = 1")
    with pytest.raises(UserError, match="the disk is full"):
        campaign.apply(add_ships, fleet)
    assert (every_row(campaign.path), len(campaign.snapshot.ships)) == (before, len(before["ship"]))
    limit("PRAGMA max_page_count = 1000000")
    assert len(campaign.apply(add_ships, fleet)) == 300


@posix_only
def test_a_write_that_the_system_cuts_short_loses_nothing(sample_path):
    before, room = every_row(sample_path), sample_path.stat().st_size + 8192
    program = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room})); import fleetdesk.__main__"
    arguments = [sys.executable, "-B", "-c", program, "import", sample_path, CASES / "roster-1000.csv"]
    ended = subprocess.run(arguments, capture_output=True, text=True)
    assert (ended.returncode, "has room" in ended.stderr or "disk is full" in ended.stderr) == (2, True)
    assert every_row(sample_path) == before


@contextmanager
def read_only(folder):
    """Permissions do not bind root, so it steps down for the while."""
    user = os.geteuid()
    folder.chmod(0o555)
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)


@posix_only
@pytest.mark.parametrize("file_mode", [0o444, 0o666])
def test_a_campaign_in_a_read_only_folder_opens_and_says_why_it_cannot_change(campaign, file_mode):
    with TemporaryDirectory(dir="/tmp") as folder:
        (path := Path(shutil.copy(campaign.path, folder))).chmod(file_mode)
        with read_only(path.parent), closing(Campaign.open(path)) as opened:
            with pytest.raises(UserError, match="No backup"):
                opened.back_up()
            with pytest.raises(UserError, match="read-only"):
                rename(opened, 1, "New")
            assert opened.snapshot == campaign.snapshot
        assert path.read_bytes() == campaign.path.read_bytes()


@pytest.fixture
def theirs(sample_path, tmp_path):
    """The same campaign, with one action done on another machine."""
    with closing(Campaign.open(shutil.copy(sample_path, tmp_path / "theirs.fleetdesk"))) as other:
        rename(other, 2, "Theirs")
    return other.path


@posix_only
@pytest.mark.parametrize("tries_again", [False, True])
def test_a_file_swapped_by_a_sync_client_keeps_both_versions(campaign, theirs, tries_again):
    rename(campaign, 1, "Ours")
    their_bytes = theirs.read_bytes()
    theirs.replace(campaign.path)
    if tries_again:
        with pytest.raises(UserError, match="Your version is among its backups"):
            rename(campaign, 3, "Later")
    campaign.close()
    assert campaign.path.read_bytes() == their_bytes
    with closing(restore(campaign.path, backups.listed(campaign.path)[0])) as ours:
        assert ours.snapshot == campaign.snapshot


def test_a_file_written_over_in_place_is_read_afresh(campaign, theirs):
    rename(campaign, 1, "Ours")
    shutil.copy2(theirs, campaign.path)
    assert campaign.notice_outside_changes()
    rename(campaign, 3, "Later")
    with closing(Campaign.open(campaign.path)) as reopened:
        assert reopened.snapshot == campaign.snapshot
    assert [campaign.snapshot.ship(each).name for each in (2, 3)] == ["Theirs", "Later"]


def test_a_file_that_another_program_is_writing_is_left_to_it(sample_path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    with closing(Campaign.open(sample_path)) as campaign, closing(sqlite3.connect(sample_path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(UserError, match="being changed by another program"):
            rename(campaign, 1, "Ours")
        other.rollback()
        rename(campaign, 1, "Ours")


def test_undo_never_takes_back_an_action_that_it_has_not_shown(campaign, command):
    rename(campaign, 1, "Ours")
    command("advance", campaign.path, "--weeks", 1)
    with pytest.raises(UserError, match="has just changed"):
        campaign.undo()
    assert (campaign.snapshot.week, campaign.undo_label) == (NOW + 1, "advancing to 2183-W02")


def test_only_a_command_that_changes_the_campaign_backs_it_up(sample_path, command):
    before = every_row(sample_path)
    command("status", sample_path)
    assert backups.listed(sample_path) == []
    command("advance", sample_path, "--weeks", 1)
    assert [every_row(each.path) for each in backups.listed(sample_path)] == [before]
    sample_path.write_bytes(sample_path.read_bytes()[:9000])
    assert "Its backups are in" in command("status", sample_path, status=2)


def test_backups_thin_with_age():
    start, kept = datetime(2027, 1, 1, tzinfo=UTC), []
    for number in range(730 * 3):
        now = start + timedelta(hours=8 * number)
        kept.insert(0, backups.Backup(now, "format 1" if number == 5 else "", Path(str(number))))
        gone = backups.surplus(kept, now)
        kept = [each for each in kept if each not in gone]
    ages = [now - each.saved for each in kept]
    assert ages[:10] == [timedelta(hours=8 * number) for number in range(10)]
    assert {age.days for age in ages} >= set(range(14))
    assert len({(each.saved.year, each.saved.month) for each in kept}) == 24
    assert [each.reason for each in kept[-2:]] == ["format 1", ""]
    assert len(kept) < 60
