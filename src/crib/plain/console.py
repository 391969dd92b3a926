"""Lines out and lines in. Nothing here needs more than a teletype has."""

import io
import os
import shutil
import sys
import textwrap
from collections.abc import Iterable
from contextlib import suppress

from crib.core.errors import CribError
from crib.notation.files import decoded
from crib.notation.text import to_ascii
from crib.table.presses import LONG, TOO_QUICK, Guard

WIDTH = 79
MAX_ANSWER = 1000
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"
"""The scrollback goes last, since some terminals push a cleared screen into it."""


class Quit(Exception):  # noqa: N818 (leaving is not an error)
    """The player has left, by word or by the end of input."""


class Console:
    def __init__(self) -> None:
        if isinstance(sys.stdin, io.TextIOWrapper):
            _read_leniently(sys.stdin)
        self.interactive = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()

    def say(self, *lines: str) -> None:
        self.say_all(lines)

    def say_all(self, lines: Iterable[str]) -> None:
        for line in lines:
            print("\n".join(_wrapped(line, WIDTH)), flush=True)

    def ask(self, question: str) -> str:
        while True:
            # One column is left for the space that follows a question.
            print("\n".join(_wrapped(question, WIDTH - 1)), end=" ", flush=True)
            line = self._read()
            if not self.interactive:
                print()
            if len(line) <= MAX_ANSWER:
                return line.replace("\ufeff", "").strip()
            self.say(f"An answer can be {MAX_ANSWER} characters long at most.")

    def ask_another(self, question: str) -> str:
        """Ask whoever comes to the keyboard next. The last person's Enter does not answer it."""
        guard = Guard()
        guard.changed(LONG)
        while not (answer := self.ask(question)) and self.interactive and not guard.takes("enter"):
            self.say(TOO_QUICK)
        return answer

    def agreed(self, question: str) -> bool:
        """Ask a question, and return whether the answer was yes.

        Anything but yes is no, and no command but quit works here.
        """
        answer = self.ask(f"{question} Type yes or no [no]:").lower()
        if answer in ("quit", "exit"):
            raise Quit
        return answer in ("y", "yes")

    def wipe(self) -> None:
        """Put all that has been said out of sight. A pipe has no sight, and gets a blank line."""
        if not sys.stdout.isatty():
            print()
        elif os.environ.get("TERM", os.environ.get("WT_SESSION")) and not is_simple_terminal():
            print(_CLEAR, end="", flush=True)
        else:
            print("\n" * shutil.get_terminal_size().lines, flush=True)

    def _read(self) -> str:
        try:
            line = rest = sys.stdin.readline(MAX_ANSWER + 1) if sys.stdin else ""
        except OSError:
            line = rest = ""
        except KeyboardInterrupt:
            print()  # The question's line is still open.
            raise
        if not line:
            if self.interactive and not sys.stdout.isatty():  # The terminal has been closed.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            print()
            raise Quit
        while len(rest) > MAX_ANSWER and not rest.endswith("\n"):
            rest = sys.stdin.readline(MAX_ANSWER + 1)
        if line.isascii() or sys.stdin.isatty():
            return line
        with suppress(CribError):
            line = decoded(line.encode(errors="surrogateescape"), "the answer")
        return line


def _read_leniently(stream: io.TextIOWrapper) -> None:
    """Make a stream take any bytes.

    A pipe is read as a file is, whatever the system's own encoding.
    """
    wanted = (stream.encoding, "replace") if stream.isatty() else ("utf-8", "surrogateescape")
    # A second console must not try again: it cannot be done once a line has been read.
    if (stream.encoding, stream.errors) != wanted:
        stream.reconfigure(encoding=wanted[0], errors=wanted[1])


def is_simple_terminal() -> bool:
    terminal = os.environ.get("TERM", "").lower()
    # `vte` is GNOME's terminal, not one of DEC's.
    return terminal in ("dumb", "unknown") or (terminal.startswith("vt") and terminal[:3] != "vte")


def _wrapped(line: str, width: int) -> list[str]:
    line = to_ascii(line)
    if len(line) <= width:
        return [line]
    indent = " " * (min(len(line) - len(line.lstrip()), 8) + 2)
    return textwrap.wrap(line, width, subsequent_indent=indent, break_on_hyphens=False)
