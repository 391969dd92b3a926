"""The entry point: finds the command, and turns a fault into one line and an exit status."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

import typer
from typer.core import TyperGroup

from crib.cli.options import HomeOption
from crib.core.errors import CribError
from crib.notation.text import printable

COMMANDS = {
    "For players": {
        "play": "Resume your unfinished game, or start one.",
        "serve": "Play in your web browser.",
        "host": "Serve many people, who play one another by link.",
        "practice": "Solve puzzles, your own mistakes first.",
        "review": "Grade a game's moves, and tell luck from skill.",
        "stats": "Show a player's career.",
        "rivalry": "Set you and a rival side by side.",
        "scout": "Show your habits, and what the expert has learned from.",
        "scorecard": "Show how a match stands.",
        "compare": "Set a game beside its duplicate, and the expert.",
        "challenge": "Give the code with which a friend can play your cards.",
        "fingerprint": "Check that each deck was fixed before it was dealt.",
        "players": "List the players, or rename, merge or remove one.",
        "games": "List the games, with their numbers, or delete one.",
        "export": "Print a game, or all of them, as text.",
        "import": "Add a backup, or games that were exported or typed.",
        "backup": "Save everything as one file, for a phone or for safety.",
        "restore": "Put a backup in the place of everything here.",
        "undo": "Take back a deletion, a correction or an import.",
        "remarks": "Manage the computer's remarks, and see the hall of shame.",
        "seating": "Seat a club night, so that everyone meets somebody new.",
        "standings": "Show the places at a club night, or for its season.",
    },
    "For programs and analysis": {
        "score": "Count a hand and say why: crib score 5C 5D 5S JH 5H",
        "discard": "Rank the tosses from any hand, best first.",
        "peg": "Rank the cards that you could play, and guess theirs.",
        "match": "Measure computer players against each other.",
        "bot": "Answer the bot protocol, in lines of JSON.",
        "train": "Let the classic opponent learn by playing.",
    },
    "For working on Crib": {"tables": "Rebuild the expert's tables from nothing."},
}
"""Each is a module here with a `command`, or else a function in the module that it shares."""
_SHARED = {
    "reports": ("stats", "rivalry", "scout", "scorecard", "compare", "challenge", "fingerprint"),
    "records": ("games", "export"),
    "importing": ("import",),
    "backups": ("backup", "restore"),
    "analysis": ("discard", "peg"),
}

MISTAKE = 2
INTERRUPTED = 130


class _ByReader(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for readers, commands in COMMANDS.items():
            with formatter.section(readers):
                formatter.write_dl([(f"{name:<13}", words) for name, words in commands.items()])


def run() -> NoReturn:
    """Run the `crib` program, and exit with its status."""
    # Imports make many lasting objects and no garbage, so collecting often only slows start-up.
    gc.set_threshold(100_000)
    sys.exit(main())


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        if isinstance(raw := sys.stdout.buffer, io.FileIO):
            # Unbuffered, a write that the disk takes only in part would pass for a whole one.
            whole = io.BufferedWriter(io.FileIO(raw.fileno(), "w", closefd=False))
            sys.stdout = io.TextIOWrapper(whole, sys.stdout.encoding, line_buffering=True)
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
    except SystemExit as leaving:
        # Typer turns a closed pipe into status 1.
        if not isinstance(leaving.__context__, BrokenPipeError):
            raise
        return 0
    except OSError as error:
        _discard_output()
        if _reader_has_left(error):
            return 0
        parts = error.filename, error.strerror or error
        return _refuse(": ".join(str(part) for part in parts if part))
    return status if isinstance(status, int) else 0


def _with_command(arguments: list[str]) -> list[str]:
    """Return the arguments with a command.

    Plain `crib` means `crib play`, with any of its options.
    """
    rest = arguments
    while rest and rest[0].partition("=")[0] == "--home":
        rest = rest[1:] if "=" in rest[0] else rest[2:]
    if not rest or (rest[0].startswith("-") and rest[0] not in ("-h", "--help", "--version")):
        return ["play", *arguments]
    return arguments


def _app(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        cls=_ByReader,
        epilog="For a command's own options: crib COMMAND --help",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    # Only the command that was asked for is imported, which keeps start-up short.
    names = [name for commands in COMMANDS.values() for name in commands]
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


def _refuse(cause: str) -> int:
    print(f"crib: {printable(cause)}", file=sys.stderr)
    return MISTAKE


def _reader_has_left(error: OSError) -> bool:
    """Return whether the output is a closed pipe.

    Windows calls writing to a closed pipe an invalid argument.
    """
    invalid = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return invalid or isinstance(error, BrokenPipeError)


def _discard_output() -> None:
    """Drop any output that cannot be written.

    Python flushes again on exit, and would report the same fault with a traceback.
    """
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
