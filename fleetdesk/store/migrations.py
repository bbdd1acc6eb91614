"""Bringing an older campaign file up to today's tables."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, delete

from fleetdesk.rules.errors import UserError
from fleetdesk.store.models import UndoImageRow, UndoStepRow

if TYPE_CHECKING:
    from alembic.operations import Operations

# The first step takes format 1 to format 2, and so on. A released step never changes.
STEPS: "list[Callable[[Operations], None]]" = []


def current_version() -> int:
    return 1 + len(STEPS)


def upgrade(connection: Connection, path: Path) -> None:
    """Run every step that the file lacks, all or nothing."""
    from alembic.migration import MigrationContext
    from alembic.operations import Operations

    # Altering a table recreates it, which with foreign keys on would take its children too.
    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
    try:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        version = connection.exec_driver_sql("PRAGMA user_version").scalar_one()  # Another program may have done it.
        operations = Operations(MigrationContext.configure(connection))
        for step in STEPS[version - 1 :]:
            step(operations)
        # Undo images have the old tables' shape.
        connection.execute(delete(UndoImageRow))
        connection.execute(delete(UndoStepRow))
        if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise UserError(f"{path.name} could not be upgraded, and has not been changed.")
        connection.exec_driver_sql(f"PRAGMA user_version = {current_version()}")
        connection.commit()
    finally:
        connection.rollback()
        connection.exec_driver_sql("PRAGMA foreign_keys = ON")
