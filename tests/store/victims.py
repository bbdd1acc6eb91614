"""Programs that work on a campaign until they are killed. Each reports its start, and each action that it finishes."""

from itertools import count

import alembic.operations  # noqa: F401  Loaded before the clock starts, so that kills land in the migration itself.
import sqlalchemy as sa

from fleetdesk.campaign.campaign import Campaign
from fleetdesk.campaign.operations.imports import import_all
from fleetdesk.campaign.operations.ships import ShipChanges, edit_ships
from fleetdesk.exchange.incoming import read_incoming
from fleetdesk.store import migrations
from fleetdesk.store.database import Database

BATCH = 12


def rebuild_ships(operations):
    with operations.batch_alter_table("ship", recreate="always") as table:
        table.add_column(sa.Column("motto", sa.String))


def editing(path, reports):
    campaign = Campaign.open(path)
    for step in count():
        reports.send(step)
        campaign.apply(edit_ships, list(campaign.snapshot.ships), ShipChanges(location=f"Step {step + 1}"))


def importing(path, reports):
    campaign, roster = Campaign.open(path), path.with_suffix(".csv")
    for step in count():
        reports.send(step)
        rows = (f"Step {step + 1} hull {number},Frigate,Step {step + 1},3\n" for number in range(BATCH))
        roster.write_text("name,design,group,age\n" + "".join(rows))
        campaign.apply(import_all, read_incoming([roster]))


def add_column(operations, number):
    with operations.batch_alter_table("ship", recreate="always") as table:
        table.add_column(sa.Column(f"step_{number}", sa.String))


def migrating(path, reports):
    for step in count():
        reports.send(step)
        migrations.STEPS.append(lambda operations, step=step: add_column(operations, step + 1))
        Database.open(path).close()
