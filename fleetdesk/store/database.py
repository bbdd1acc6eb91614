"""Opening, creating and writing to the SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from fleetdesk.rules.errors import UserError
from fleetdesk.store import migrations
from fleetdesk.store.models import Base

APPLICATION_ID = int.from_bytes(b"FLTD")

_FILE_TROUBLES = {
    "SQLITE_READONLY_DBMOVED": "was moved or replaced while it was open. Open it again",
    "SQLITE_READONLY": "is read-only, or in a read-only folder. Save a copy elsewhere to change it",
    "SQLITE_BUSY": "is being changed by another program. Try again in a moment",
    "SQLITE_FULL": "cannot be saved, as the disk is full",
    "SQLITE_IOERR": "cannot be read or written. Check its disk",
    "SQLITE_CANTOPEN": "cannot be opened. Check that you may read and write in its folder",
    "SQLITE_NOTADB": "is not a fleetdesk campaign",
    "SQLITE_CORRUPT": "is damaged",
}


class Database:
    """One connection to one campaign file."""

    def __init__(self, path: Path) -> None:
        self.path = path

        def connect() -> sqlite3.Connection:
            # With no isolation level the driver sends no BEGIN of its own, so ours covers schema changes too.
            return sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None, timeout=3)

        with self._explaining_trouble():
            self._connection = create_engine("sqlite://", creator=connect, poolclass=NullPool).connect()
            self._connection.exec_driver_sql("PRAGMA foreign_keys = ON")

    @classmethod
    def open(cls, path: Path) -> Self:
        if not path.is_file():
            raise UserError(f"There is no campaign file at {path}.")
        database = cls(path)
        try:
            database._check_and_upgrade()
        except BaseException:
            database.close()
            raise
        return database

    @classmethod
    def lay_out(cls, empty_file: Path) -> Self:
        database = cls(empty_file)
        with database.writing() as connection:
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.exec_driver_sql(f"PRAGMA user_version = {migrations.current_version()}")
            Base.metadata.create_all(connection, checkfirst=False)
        return database

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    def outside_version(self) -> int:
        """A number that changes whenever another connection commits. Call it inside a transaction."""
        return self._pragma("data_version")

    def copy_to(self, empty_file: Path) -> None:
        with self._explaining_trouble():
            self._connection.exec_driver_sql("VACUUM INTO ?", (str(empty_file),))

    def _check_and_upgrade(self) -> None:
        with self.reading():
            application_id, version = self._pragma("application_id"), self._pragma("user_version")
        if application_id != APPLICATION_ID or version < 1:
            raise UserError(f"{self.path.name} is not a fleetdesk campaign.")
        if version > migrations.current_version():
            raise UserError(f"{self.path.name} was saved by a newer fleetdesk. Update fleetdesk to open it.")
        if version < migrations.current_version():
            with self._explaining_trouble():
                migrations.upgrade(self._connection, self.path, version)

    def _pragma(self, name: str) -> int:
        return int(self._connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self._explaining_trouble():
            try:
                self._connection.exec_driver_sql(begin)
                yield self._connection
                self._connection.exec_driver_sql("COMMIT")
            finally:
                self._connection.rollback()

    @contextmanager
    def _explaining_trouble(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            code = getattr(error.orig, "sqlite_errorname", "")
            for prefix, trouble in _FILE_TROUBLES.items():
                if code.startswith(prefix):
                    raise UserError(f"{self.path.name} {trouble}.") from error
            raise
