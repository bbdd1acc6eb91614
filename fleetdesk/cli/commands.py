"""The list of commands, and choosing among them."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from fleetdesk.cli import calculators, campaigns, dockyard, files, odds, printing, routes
from fleetdesk.cli.window import show_window
from fleetdesk.rules.errors import UserError, suggest


def open_window(
    campaign: Annotated[Path | None, typer.Argument(help="The last one used, if omitted.")] = None,
) -> None:
    """Open the window. This is also what happens when no command is given."""
    raise typer.Exit(show_window(campaign))


COMMANDS: dict[str, Callable[..., None]] = {
    "open": open_window,
    "new": campaigns.new,
    "status": campaigns.status,
    "advance": dockyard.advance,
    "recall": dockyard.recall,
    "schedule": dockyard.schedule,
    "route": routes.route,
    "percentage": dockyard.percentage,
    "war": dockyard.war,
    "costs": dockyard.costs,
    "import": files.import_files,
    "export": files.export,
    "print": printing.print_pack,
    "price": calculators.price,
    "transfer": calculators.transfer,
}


def run_command(arguments: list[str]) -> int:
    app = typer.Typer(
        help="A fleet manager for Full Thrust. Give a campaign file, or nothing, to open the window.",
        epilog="`fleetdesk COMMAND --help` explains a command, and `fleetdesk --version` gives the version.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name, command in COMMANDS.items():
        app.command(name)(command)
    chances = typer.Typer(help="Work out exact odds.", rich_markup_mode=None)
    for command in odds.COMMANDS:
        chances.command()(command)
    app.add_typer(chances, name="odds")
    try:
        app(_with_command(arguments), prog_name="fleetdesk")
    except SystemExit as stop:
        return int(stop.code or 0)
    return 0


def _with_command(arguments: list[str]) -> list[str]:
    if arguments and (arguments[0] in (*COMMANDS, "odds") or arguments[0].startswith("-")):
        return arguments
    if arguments and not Path(arguments[0]).is_file():
        raise UserError(
            f"“{arguments[0]}” is neither a command nor a file." + suggest(arguments[0], (*COMMANDS, "odds"))
        )
    return ["open", *arguments]
