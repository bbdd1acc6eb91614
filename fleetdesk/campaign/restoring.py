"""Bringing a backup back, as a new file, so that restoring overwrites nothing."""

import shutil
from pathlib import Path

from fleetdesk.campaign.campaign import Campaign, new_file, unused_path
from fleetdesk.store.backups import Backup, folder_for, glance, listed

__all__ = ["Backup", "folder_for", "glance", "listed", "restore"]


def restore(campaign: Path, backup: Backup) -> Campaign:
    path = unused_path(campaign.parent, f"{campaign.stem} as of {backup.saved.astimezone():%Y-%m-%d %H%M}")
    with new_file(path) as draft:
        shutil.copyfile(backup.path, draft)
    return Campaign.open(path)
