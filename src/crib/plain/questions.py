"""Asking until there is an answer, with the commands working all the while."""

from collections.abc import Callable
from typing import TypeVar

from crib.core.errors import CribError
from crib.plain.commands import find_command
from crib.plain.sitting import Sitting
from crib.storage.database import StorageError
from crib.storage.games import GameMovedOnError

T = TypeVar("T")


def attempt(sitting: Sitting, answer: str, take: Callable[[str], T]) -> T | None:
    """Run the answer as a command, or else take it. None means that the question stands."""
    try:
        if found := find_command(answer):
            command, rest = found
            command.run(sitting, rest)
            return None
        return take(answer)
    except (StorageError, GameMovedOnError):
        raise
    except CribError as error:
        sitting.console.say(error.sentence)
        return None


def ask(sitting: Sitting, question: str, default: str, take: Callable[[str], T]) -> T:
    """A question with a usual answer, which Enter and `auto` both give."""

    def or_default(answer: str) -> T | None:
        if answer.lower() == "hint":
            sitting.console.say(f"Press Enter to answer: {default}.")
            return None
        return take(default if answer.lower() in ("", "auto") else answer)

    while True:
        answer = sitting.console.ask(f"{question} [{default}]:")
        if (taken := attempt(sitting, answer, or_default)) is not None:
            return taken


def confirm(sitting: Sitting, question: str, default: str = "no") -> bool:
    def yes_or_no(answer: str) -> bool:
        if answer.lower() not in ("y", "yes", "n", "no"):
            raise CribError("answer yes or no")
        return answer.lower().startswith("y")

    return ask(sitting, f"{question} Type yes or no", default, yes_or_no)
