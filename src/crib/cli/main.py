"""The entry point: finds the command, and turns a fault into one line and an exit status."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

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
_EVERYDAY_OPTIONS = {"--player", "--opponent", "--home"}

MISTAKE = 2
INTERRUPTED = 130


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
        status = _run_command(arguments)
        sys.stdout.flush()
    except CribError as error:
        return _refuse(str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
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
    return status


def _run_command(arguments: list[str]) -> int:
    """Run a command, and return its status.

    The everyday start does without Typer, which would add a quarter to the wait for the table.
    """
    if (options := _everyday_options(arguments)) is not None:
        from crib.cli.playing import play_as_usual

        play_as_usual(options.get("--player"), options.get("--opponent"), options.get("--home"))
        return 0
    from crib.cli.parsing import parse_and_run

    return parse_and_run(COMMANDS, arguments)


def _everyday_options(arguments: list[str]) -> dict[str, str] | None:
    """Return the options of `crib play` if they are all everyday ones, each with its value."""
    command, names, values = arguments[0], arguments[1::2], arguments[2::2]
    if command != "play" or len(names) != len(values) or not set(names) <= _EVERYDAY_OPTIONS:
        return None
    return dict(zip(names, values, strict=True))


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
