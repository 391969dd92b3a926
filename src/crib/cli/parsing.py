"""Reads the command line with Typer, and calls the command that it names."""

import os
from collections.abc import Mapping
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from crib.cli.options import HomeOption
from crib.core.errors import CribError

Commands = Mapping[str, Mapping[str, str]]
"""For each kind of reader, the names of their commands, with a line on each."""

_SHARED = {
    "reports": ("stats", "rivalry", "scout", "scorecard", "compare", "challenge", "fingerprint"),
    "records": ("games", "export"),
    "importing": ("import",),
    "backups": ("backup", "restore"),
    "analysis": ("discard", "peg"),
}


def parse_and_run(commands: Commands, arguments: list[str]) -> int:
    """Run the command and return its status. A mistake in the arguments is a `CribError`."""
    try:
        status = _app(commands, arguments)(args=arguments, prog_name="crib", standalone_mode=False)
    except typer.Abort:
        raise KeyboardInterrupt from None
    except typer.TyperException as error:
        raise CribError(error.format_message()) from error
    return status if isinstance(status, int) else 0


def _app(commands: Commands, arguments: list[str]) -> typer.Typer:
    class ByReader(TyperGroup):
        def format_commands(self, ctx: Any, formatter: Any) -> None:
            for readers, theirs in commands.items():
                with formatter.section(readers):
                    formatter.write_dl([(f"{name:<13}", words) for name, words in theirs.items()])

    app = typer.Typer(
        cls=ByReader,
        epilog="For a command's own options: crib COMMAND --help",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    # Only the command that was asked for is imported, which keeps start-up short.
    names = [name for theirs in commands.values() for name in theirs]
    asked = arguments[:1] if arguments[0] in names else arguments
    for name in names:
        command = _command(name) if name in asked else lambda: None
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _command(name: str) -> Any:
    """Import a command, which is a function or a `Typer` of subcommands."""
    for module, names in _SHARED.items():
        if name in names:
            return getattr(import_module(f"crib.cli.{module}"), f"{name}_command")
    return import_module(f"crib.cli.{name}").command


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"crib {version('crib-cribbage')}")
        raise typer.Exit


def _root(
    home: HomeOption = None,
    version: bool = typer.Option(
        False, "--version", callback=_show_version, is_eager=True, help="Show the version."
    ),
) -> None:
    """Cribbage, against the computer or each other. With no command, it plays."""
    if home is not None:
        os.environ["CRIB_HOME"] = str(home)
