"""Reading users' files, and writing ours without ever leaving half of one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from charset_normalizer import from_bytes

from fleetdesk.rules.errors import UserError
from fleetdesk.rules.limits import MOST_FILE_BYTES

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SQLITE_HEADER = b"SQLite format 3\0"


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Put the file's name in front of whatever goes wrong with it."""
    try:
        yield
    except UserError as error:
        raise UserError(f"{path.name}: {error}") from error
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}.") from error


def read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MOST_FILE_BYTES + 1)
    if len(data) > MOST_FILE_BYTES:
        raise UserError(f"It is larger than the limit of {MOST_FILE_BYTES // 10**6} MB.")
    return data


def as_text(data: bytes) -> str:
    # Any bytes that are valid UTF-8 were meant as that, even where the library thinks Windows-1252 reads better.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0)
    match = min(matches, key=lambda each: each.encoding != "utf_8", default=None)
    if match is None or "\0" in (text := str(match)):
        raise UserError("It is not a text file.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_bytes(path: Path, data: bytes) -> None:
    with blaming(path):
        if path.is_file():
            with path.open("rb") as old:
                if old.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER:
                    raise UserError("That is a campaign file, and an export would destroy it. Choose another name.")
        elif path.exists():  # A device or a pipe, which must not be replaced.
            path.write_bytes(data)
            return
        draft = path.resolve().with_name(f".{uuid4().hex}.part")
        try:
            draft.write_bytes(data)
            draft.replace(path.resolve())
        finally:
            draft.unlink(missing_ok=True)
