"""An open campaign file, and the one gate through which it changes."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar
from uuid import uuid4

import msgspec
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from fleetdesk.campaign import loading, saving
from fleetdesk.campaign.edit import Edit
from fleetdesk.campaign.snapshot import ALL_NEW, Change, Settings, Snapshot
from fleetdesk.rules.dice import Dice, LogEntry
from fleetdesk.rules.errors import UserError
from fleetdesk.store import journal
from fleetdesk.store.database import Database

P = ParamSpec("P")
T = TypeVar("T")

SUFFIX = ".fleetdesk"


class Campaign:
    snapshot: Snapshot
    undo_label: str | None
    redo_label: str | None

    def __init__(self, database: Database) -> None:
        self._database = database
        self._listeners: list[Callable[[Change], None]] = []
        self._seen_version: tuple[int, int] | None = None
        self._unannounced = Change()
        try:
            with database.reading() as connection:
                journal.start_recording(connection)
                self._catch_up(connection)
        except (msgspec.MsgspecError, DBAPIError, LookupError, ValueError, TypeError, ArithmeticError) as error:
            database.close()
            raise UserError(f"{database.path.name} is damaged, and has been left as it is.") from error
        except BaseException:
            database.close()
            raise
        self._unannounced = Change()

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(Database.open(path))

    @classmethod
    def create(cls, path: Path, settings: Settings, populate: Callable[[Edit], object]) -> Self:
        """Make a new file, never over an old one. Its opening state cannot be undone."""
        with (
            new_file(path) as draft,
            closing(Database.lay_out(draft)) as database,
            database.writing() as connection,
        ):
            saving.save_settings(connection, settings, first=True)
            edit = Edit(connection, loading.load_snapshot(connection))
            populate(edit)
            edit.finish()
        return cls.open(path)

    @property
    def path(self) -> Path:
        return self._database.path

    def close(self) -> None:
        self._database.close()

    def save_copy(self, path: Path) -> None:
        with new_file(path) as draft:
            self._database.copy_to(draft)

    def back_up(self) -> None:
        self._database.back_up()

    def listen(self, listener: Callable[[Change], None]) -> None:
        self._listeners.append(listener)

    def apply(self, operation: Callable[Concatenate[Edit, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run an operation as one transaction and one undo step. If it raises, nothing has changed."""
        return self.apply_with(None, operation, *args, **kwargs)

    def apply_with(
        self, dice: Dice | None, operation: Callable[Concatenate[Edit, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """As `apply`, with other dice than the campaign's own."""
        with self._announcing():
            with self._database.writing() as connection:
                self._catch_up(connection)
                step_id = journal.open_step(connection)
                edit = Edit(connection, self.snapshot, dice)
                result = operation(edit, *args, **kwargs)
                snapshot, change = edit.finish()
                if change:
                    journal.close_step(connection, step_id, edit.label)
                else:
                    journal.forget(connection, [step_id])
            if change:
                self.snapshot, self.undo_label, self.redo_label = snapshot, edit.label, None
                self._unannounced |= change
            return result

    def rehearse(
        self, operation: Callable[Concatenate[Edit, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> tuple[T, Snapshot]:
        """What an operation would return and leave, with nothing changed."""
        with self._announcing(), self._database.writing() as connection:
            self._catch_up(connection)
            connection.exec_driver_sql("SAVEPOINT rehearsal")
            journal.open_step(connection)
            edit = Edit(connection, self.snapshot)
            outcome = operation(edit, *args, **kwargs), edit.snapshot
            connection.exec_driver_sql("ROLLBACK TO rehearsal")
            return outcome

    def undo(self) -> str | None:
        """Returns the label of the step undone, if there was one."""
        return self._reverse(redo=False)

    def redo(self) -> str | None:
        return self._reverse(redo=True)

    def log(self) -> list[LogEntry]:
        with self._database.reading() as connection:
            return loading.load_log(connection)

    def notice_outside_changes(self) -> bool:
        """Pick up whatever a command or another window has done to the file, and say if there was anything."""
        with self._announcing(), self._database.reading() as connection:
            return self._catch_up(connection)

    def _reverse(self, *, redo: bool) -> str | None:
        with self._announcing():
            with self._database.writing() as connection:
                if self._catch_up(connection):
                    raise UserError(
                        f"Another program has just changed {self.path.name}. Check the Edit menu, then try again."
                    )
                if (reversal := journal.reverse(connection, redo=redo)) is None:
                    return None
                label, touched = reversal
                snapshot, change = loading.refreshed(connection, self.snapshot, touched)
                labels = _labels(connection)
            self.snapshot, (self.undo_label, self.redo_label) = snapshot, labels
            self._unannounced |= change
            return label

    def _catch_up(self, connection: Connection) -> bool:
        if (version := self._database.outside_version()) == self._seen_version:
            return False
        before = self._seen_version and (self.snapshot, self.undo_label, self.redo_label)
        self.snapshot = loading.load_snapshot(connection)
        self.undo_label, self.redo_label = _labels(connection)
        self._seen_version, self._unannounced = version, ALL_NEW
        return before != (self.snapshot, self.undo_label, self.redo_label)

    @contextmanager
    def _announcing(self) -> Iterator[None]:
        try:
            yield
        finally:
            change, self._unannounced = self._unannounced, Change()
            if change:
                for listener in self._listeners:
                    listener(change)


def _labels(connection: Connection) -> tuple[str | None, str | None]:
    undo, redo = journal.next_step(connection, redo=False), journal.next_step(connection, redo=True)
    return undo[1] if undo else None, redo[1] if redo else None


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """An empty file to fill, which takes the name `path` only once it is whole."""
    draft = path.with_name(f".{uuid4().hex}{SUFFIX}")
    try:
        if path.exists():
            raise FileExistsError
        draft.touch()
        try:
            yield draft
            path.touch(exist_ok=False)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError:
        raise UserError(f"{path} already exists. Choose another name.") from None
    except OSError as error:
        raise UserError(f"Cannot make {path}: {error.strerror}.") from error


def unused_path(folder: Path, stem: str) -> Path:
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    return next(path for name in names if not (path := folder / f"{name}{SUFFIX}").exists())
