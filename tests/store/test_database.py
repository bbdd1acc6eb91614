import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from fleetdesk.campaign.campaign import Campaign
from fleetdesk.campaign.founding import new_campaign
from fleetdesk.campaign.operations.ships import ShipChanges, edit_ships
from fleetdesk.rules.errors import UserError
from fleetdesk.store import backups, migrations
from fleetdesk.store.database import Database
from fleetdesk.store.models import Base, LogRow
from tests.store.victims import rebuild_ships
from tests.support import CASES, every_row, ship


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.mark.parametrize("version", range(1, migrations.current_version() + 1))
def test_a_campaign_of_each_format_opens_whole_with_todays_tables(version, tmp_path):
    path = tmp_path / "old.fleetdesk"
    run_sql(path, (CASES / f"format-{version}.sql").read_text(encoding="utf-8"))
    with closing(Campaign.open(path)) as campaign:
        kept = ship(campaign, "Žižka")
        assert (str(kept.fuel_fp), campaign.snapshot.group_name(kept), len(kept.faults)) == ("22/7", "Picket", 1)
        assert campaign.snapshot.design_of(kept).bill.points == 43
        assert [each.locked for each in kept.absences].count(True) == 1
        assert campaign.snapshot.rules.slip_weeks == 8
    with closing(Database.open(path)) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_a_migration_keeps_children_and_a_copy_of_the_old_file(sample_path, monkeypatch):
    before = every_row(sample_path)
    version = migrations.current_version()
    monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, rebuild_ships])
    Database.open(sample_path).close()
    assert every_row(sample_path) == before | {"ship": [(*row, None) for row in before["ship"]]}
    [backup] = backups.listed(sample_path)
    assert (backup.reason, every_row(backup.path)) == (f"format {version}", before)


def test_a_failed_migration_changes_nothing(sample_path, monkeypatch):
    before = every_row(sample_path)
    steps = [*migrations.STEPS, rebuild_ships, lambda operations: operations.execute("DELETE FROM side")]
    monkeypatch.setattr(migrations, "STEPS", steps)
    with pytest.raises(UserError, match="could not be upgraded"):
        Database.open(sample_path)
    assert every_row(sample_path) == before


def spoil_the_log(path):
    """Opening reads nothing from that table, so only a check of the whole file can find this."""
    with closing(sqlite3.connect(path)) as connection:
        [[page]] = connection.execute("SELECT rootpage FROM sqlite_schema WHERE name = ?", [LogRow.__tablename__])
        [[size]] = connection.execute("PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_text("name,design\n" * 50), "not a fleetdesk campaign"),
        (lambda path: path.write_bytes(b""), "not a fleetdesk campaign"),
        (lambda path: path.write_bytes(path.read_bytes()[:60_000]), "damaged"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "not a fleetdesk campaign"),
        (lambda path: run_sql(path, "PRAGMA user_version = 999"), "newer fleetdesk"),
        (lambda path: run_sql(path, "UPDATE campaign SET house_rules = '{'"), "damaged"),
        (lambda path: run_sql(path, "DROP TABLE fault"), "damaged"),
        (spoil_the_log, "damaged"),
    ],
)
def test_a_foreign_damaged_or_newer_file_is_refused_untouched(sample_path, spoil, words):
    spoil(sample_path)
    before = sample_path.read_bytes()
    with pytest.raises(UserError, match=words):
        Campaign.open(sample_path)
    assert sample_path.read_bytes() == before


def test_a_new_campaign_never_overwrites_and_leaves_nothing_if_it_fails(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(UserError, match="already exists"):
        new_campaign(tmp_path / "notes")
    with pytest.raises(UserError, match="at least one side"):
        new_campaign(tmp_path / "new.fleetdesk", sides=[])
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("notes", "mine")]


def test_a_file_name_is_never_read_as_a_uri(tmp_path):
    new_campaign(tmp_path / "100% #1 Žižka.fleetdesk").close()
    assert [path.name for path in tmp_path.iterdir()] == ["100% #1 Žižka.fleetdesk"]


def test_two_programs_on_one_file_keep_each_others_work(campaign):
    kestrel = ship(campaign, "Kestrel").id
    with closing(Campaign.open(campaign.path)) as other:
        other.apply(edit_ships, [kestrel], ShipChanges(name="Windhover"))
    campaign.apply(edit_ships, [kestrel], ShipChanges(location="Sol"))
    assert ship(campaign, "Windhover").location == "Sol"


def test_a_copy_of_an_open_file_holds_every_action(campaign, tmp_path):
    campaign.apply(edit_ships, [1], ShipChanges(name="Renamed"))
    campaign.save_copy(tmp_path / "saved.fleetdesk")
    for copy in (shutil.copy(campaign.path, tmp_path / "copied.fleetdesk"), tmp_path / "saved.fleetdesk"):
        with closing(Campaign.open(copy)) as opened:
            assert opened.snapshot == campaign.snapshot
