"""The `dealer` command. One module a subcommand, each imported only when it is run."""

import io
import sys
from importlib import import_module
from typing import NoReturn

import click

from dealer.cli.output import complain
from dealer.errors import DealerError

COMMANDS = (
    "serve",
    "demo",
    "read",
    "scan",
    "coup",
    "odds",
    "roads",
    "drill",
    "history",
    "doctor",
    "bench",
    "train",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"dealer.cli.{cmd_name}"), cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="baccarat-dealer")
def dealer() -> None:
    """An assistant for a physical baccarat table. With no command, opens the table."""


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        sys.exit(dealer.main(prog_name="dealer", standalone_mode=False))
    except DealerError as error:
        complain(str(error))
    except click.ClickException as error:
        complain(error.format_message())
    except click.Abort:
        sys.exit(130)
    sys.exit(2)
