"""Lines out and lines in. Nothing here needs more than a teletype has."""

import io
import sys
import textwrap
from collections.abc import Iterable

from crib.notation.text import to_ascii

WIDTH = 79
MAX_ANSWER = 1000


class Quit(Exception):  # noqa: N818 (leaving is not an error)
    """The player has left, by word or by the end of input."""


class Console:
    def __init__(self) -> None:
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        self._echoed = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()

    def say(self, *lines: str) -> None:
        self.say_all(lines)

    def say_all(self, lines: Iterable[str]) -> None:
        for line in lines:
            print("\n".join(_wrapped(line)), flush=True)

    def ask(self, question: str) -> str:
        while True:
            print("\n".join(_wrapped(question)), end=" ", flush=True)
            line = self._read()
            if not self._echoed:
                print()
            if len(line) <= MAX_ANSWER:
                return line.replace("\ufeff", "").strip()
            self.say(f"An answer can be {MAX_ANSWER} characters long at most.")

    def _read(self) -> str:
        line = rest = sys.stdin.readline(MAX_ANSWER + 1) if sys.stdin else ""
        if not line:
            print()
            raise Quit
        while len(rest) > MAX_ANSWER and not rest.endswith("\n"):
            rest = sys.stdin.readline(MAX_ANSWER + 1)
        return line


def _wrapped(line: str) -> list[str]:
    line = to_ascii(line)
    if len(line) < WIDTH:
        return [line]
    indent = " " * (min(len(line) - len(line.lstrip()), 8) + 2)
    # One column is left for the space that follows a question.
    return textwrap.wrap(line, WIDTH - 1, subsequent_indent=indent, break_on_hyphens=False)
