"""Copies of a campaign, in a folder beside it. Each is named for the moment at which that state was saved."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

NEWEST_KEPT = 10
# Beyond those, the first of each day, week or month is kept, up to these ages.
_SPACINGS = ((timedelta(days=14), "%Y-%m-%d"), (timedelta(weeks=13), "%G-W%V"), (timedelta.max, "%Y-%m"))
_STAMP = "%Y-%m-%d %H%M%S.%f UTC"


class Backup(NamedTuple):
    saved: datetime
    reason: str  # One with a reason is never thinned away.
    path: Path


def folder_for(campaign: Path) -> Path:
    return campaign.resolve().with_name(f"{campaign.resolve().name}.backups")


def listed(campaign: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder_for(campaign).glob("*.fleetdesk"):
        stamp, _, reason = path.stem.partition(", ")
        with suppress(ValueError):  # Anything else in the folder is not ours to touch.
            found.append(Backup(datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC), reason, path))
    return sorted(found, reverse=True)


def take(source: sqlite3.Connection, campaign: Path, saved: datetime, reason: str = "") -> None:
    """Does nothing if that state is already kept."""
    path = folder_for(campaign) / f"{', '.join(filter(None, (saved.strftime(_STAMP), reason)))}.fleetdesk"
    if path.exists():
        return
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        draft.touch(campaign.stat().st_mode if campaign.exists() else 0o600)  # No more public than the campaign.
        with closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    for backup in surplus(listed(campaign), datetime.now(UTC)):
        backup.path.unlink(missing_ok=True)


def surplus(newest_first: Iterable[Backup], now: datetime) -> list[Backup]:
    older = [each for each in newest_first if not each.reason][NEWEST_KEPT:]
    firsts = {
        each.saved.strftime(next(form for age, form in _SPACINGS if now - each.saved < age)): each for each in older
    }
    return [each for each in older if each not in firsts.values()]


def glance(backup: Backup) -> tuple[int, str] | None:
    """Its campaign week and last action, if it can be read. Opening it as a campaign might upgrade it."""
    action = "SELECT label FROM undo_step WHERE NOT is_redo ORDER BY id DESC"
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{backup.path.as_uri()}?mode=ro", uri=True)) as copy:
        for week, label in copy.execute(f"SELECT week, ({action}) FROM campaign"):
            return week, label or ""
    return None
