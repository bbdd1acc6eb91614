"""Opening, creating and writing to the SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from os.path import samestat
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from fleetdesk.rules.errors import UserError
from fleetdesk.store import backups, migrations
from fleetdesk.store.models import Base

APPLICATION_ID = int.from_bytes(b"FLTD")
BUSY_SECONDS = 3

_FILE_TROUBLES = {
    "SQLITE_READONLY": "is read-only, or in a read-only folder. Save a copy elsewhere to change it",
    "SQLITE_BUSY": "is being changed by another program. Try again in a moment",
    "SQLITE_FULL": "cannot be saved, as the disk is full",
    "SQLITE_IOERR": "cannot be read or written. Check that its disk is there, and has room",
    "SQLITE_CANTOPEN": "cannot be opened. Check that you may read and write in its folder",
    "SQLITE_NOTADB": "is not a fleetdesk campaign",
    "SQLITE_CORRUPT": "is damaged, and has been left as it is",
}


class Database:
    """One connection to one campaign file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._outside_writes = 0
        self._has_written = False
        with self._explaining_trouble():
            self._seen = path.stat()
            # With no isolation level the driver sends no BEGIN of its own, so ours covers schema changes too.
            self._driver = sqlite3.connect(
                f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None, timeout=BUSY_SECONDS
            )
            self._connection = create_engine("sqlite://", creator=lambda: self._driver, poolclass=NullPool).connect()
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
        if not self._connection.closed:
            with suppress(UserError, OSError):
                self._look_at_file()  # This is the last chance to rescue work from a file that was replaced.
        self._connection.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection
        self._has_written = True

    def outside_version(self) -> tuple[int, int]:
        """It changes whenever another program writes the file. Call it inside a transaction."""
        return self._pragma("data_version"), self._outside_writes

    def back_up(self, reason: str = "") -> None:
        with self.reading():
            self._pragma("schema_version")  # Takes the lock, waiting only as long as any other read would.
            try:
                self._keep_copy(reason)
            except (OSError, sqlite3.Error) as error:
                cause = getattr(error, "strerror", None) or error
                raise UserError(f"No backup of {self.path.name} could be made in its folder: {cause}.") from error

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
        with self.reading() as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise UserError(f"{self.path.name} {_FILE_TROUBLES['SQLITE_CORRUPT']}.")
        if version < migrations.current_version():
            self.back_up(f"format {version}")
            with self._explaining_trouble():
                migrations.upgrade(self._connection, self.path)

    def _keep_copy(self, reason: str) -> None:
        backups.take(self._driver, self.path, datetime.fromtimestamp(self._seen.st_mtime, UTC), reason)

    def _look_at_file(self) -> None:
        """A sync client can swap the file, or write over it, behind SQLite's back."""
        if not self.path.exists() or not samestat(now := self.path.stat(), self._seen):
            advice = "Open it again, or keep this version with Save As."
            if self._has_written:
                with suppress(OSError, sqlite3.Error):
                    self._keep_copy("replaced while open")
                    advice = "Your version is among its backups. Open it again, or keep yours with Save As."
            raise UserError(f"{self.path.name} was moved or replaced while it was open. {advice}")
        if now.st_mtime_ns != self._seen.st_mtime_ns:
            # Two copies with as many commits look alike to SQLite, which would go on trusting its cache.
            self._driver.execute("PRAGMA shrink_memory")
            self._seen, self._outside_writes = now, self._outside_writes + 1

    def _pragma(self, name: str) -> int:
        return int(self._connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self._explaining_trouble():
            try:
                self._look_at_file()
                self._connection.exec_driver_sql(begin)
                changes = self._driver.total_changes
                yield self._connection
                self._connection.exec_driver_sql("COMMIT")
                if self._driver.total_changes != changes:
                    with suppress(OSError):
                        self._seen = now if samestat(now := self.path.stat(), self._seen) else self._seen
            finally:
                self._connection.rollback()

    @contextmanager
    def _explaining_trouble(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UserError(f"{error.filename or self.path}: {error.strerror}.") from error
        except (DBAPIError, sqlite3.Error) as error:
            code = getattr(getattr(error, "orig", error), "sqlite_errorname", "")
            for prefix, trouble in _FILE_TROUBLES.items():
                if code.startswith(prefix):
                    raise UserError(f"{self.path.name} {trouble}.") from error
            raise
