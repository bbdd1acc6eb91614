"""The entry point: `fleetdesk [CAMPAIGN]` opens the window, and the commands need no display."""

import gc
import io
import sys
from pathlib import Path

from fleetdesk import __version__
from fleetdesk.cli.window import show_window
from fleetdesk.rules.errors import UserError

BAD_INPUT = 2


def main() -> None:
    # A console that cannot show a name must not lose the whole result over it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    tune_collector()
    sys.exit(run(sys.argv[1:]))


def tune_collector() -> None:
    # Snapshots hold no cycles, and at the usual threshold the collector spends a third of a load looking for some.
    gc.set_threshold(100_000)


def run(arguments: list[str]) -> int:
    try:
        match arguments:
            case ["--version"]:
                print(f"fleetdesk {__version__}")
                return 0
            case []:
                return show_window(None)
            case [name] if name.endswith(".fleetdesk"):
                return show_window(Path(name))
        from fleetdesk.cli.commands import run_command  # The window opens sooner without the parser.

        return run_command(arguments)
    except UserError as error:
        print(f"fleetdesk: {error}", file=sys.stderr)
        return BAD_INPUT
