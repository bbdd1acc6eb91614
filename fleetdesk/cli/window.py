"""The one way from the command line to the window."""

from pathlib import Path


def show_window(campaign: Path | None) -> int:
    from fleetdesk.gui.launch import launch

    return launch(campaign)
