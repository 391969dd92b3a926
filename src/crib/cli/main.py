"""The entry point: finds the command, and turns a fault into one line and an exit status."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import typer

from crib.cli.options import Home
from crib.core.errors import CribError
from crib.notation.text import printable

COMMANDS = (
    "play",
    "serve",
    "score",
    "discard",
    "peg",
    "stats",
    "review",
    "scout",
    "scorecard",
    "compare",
    "challenge",
    "fingerprint",
    "practice",
    "games",
    "export",
    "import",
    "remarks",
    "match",
    "train",
    "bot",
    "tables",
)
"""Each is a module here with a `command`: a function, or a `Typer` of subcommands."""

MISTAKE = 2
INTERRUPTED = 130


def run() -> NoReturn:
    """The `crib` program."""
    # Imports make many lasting objects and no garbage, so collecting often only slows start-up.
    gc.set_threshold(100_000)
    status = main()
    loading = sys.modules.get("crib.engine.loading")
    if loading is not None and loading.busy():
        # An orderly exit would take the compiler apart under its own thread, and could crash.
        sys.stdout.flush()
        os._exit(status)
    sys.exit(status)


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot spell is no reason to stop.
        sys.stdout.reconfigure(errors="replace")
    arguments = _with_command(list(sys.argv[1:] if arguments is None else arguments))
    try:
        status = _app(arguments)(args=arguments, prog_name="crib", standalone_mode=False)
        sys.stdout.flush()
    except CribError as error:
        return _refuse(str(error))
    except typer.Abort:
        return INTERRUPTED
    except typer.TyperException as error:
        return _refuse(error.format_message())
    except BrokenPipeError:
        _discard_output()
        return 0
    except OSError as error:
        _discard_output()
        return _refuse(": ".join(str(part) for part in (error.filename, error.strerror) if part))
    return status if isinstance(status, int) else 0


def _with_command(arguments: list[str]) -> list[str]:
    """Plain `crib` means `crib play`, with any of its options."""
    rest = arguments
    while rest and rest[0].partition("=")[0] == "--home":
        rest = rest[1:] if "=" in rest[0] else rest[2:]
    if not rest or (rest[0].startswith("-") and rest[0] not in ("-h", "--help", "--version")):
        return ["play", *arguments]
    return arguments


def _app(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    # Only the command that was asked for is imported, which keeps start-up short.
    for name in [name for name in COMMANDS if name in arguments[:1]] or COMMANDS:
        command = import_module(f"crib.cli.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"crib {version('crib-cribbage')}")
        raise typer.Exit


def _root(
    home: Home = None,
    version: bool = typer.Option(
        False, "--version", callback=_show_version, is_eager=True, help="Show the version."
    ),
) -> None:
    """Cribbage against the computer. With no command, it resumes your game or starts one."""
    if home is not None:
        os.environ["CRIB_HOME"] = str(home)


def _refuse(cause: str) -> int:
    print(f"crib: {printable(cause)}", file=sys.stderr)
    return MISTAKE


def _discard_output() -> None:
    """Python flushes again on exit, and would report the same fault with a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
