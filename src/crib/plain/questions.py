"""Asking until there is an answer, with the commands working all the while."""

from collections.abc import Callable
from typing import TypeVar

from crib.core.errors import CribError
from crib.plain.commands import find_command
from crib.plain.conversation import Conversation
from crib.storage.database import StorageError
from crib.storage.moves import GameMovedOnError

T = TypeVar("T")


def attempt(talk: Conversation, answer: str, take: Callable[[str], T]) -> T | None:
    """Run the answer as a command, or else take it. None means that the question stands."""
    try:
        if found := find_command(answer):
            command, rest = found
            command.run(talk, rest)
            return None
        return take(answer)
    except (StorageError, GameMovedOnError):
        raise
    except CribError as error:
        talk.console.say(error.sentence)
        return None


def ask(talk: Conversation, question: str, default: str, take: Callable[[str], T]) -> T:
    """Ask a question that has a usual answer, which Enter and `auto` both give."""

    def or_default(answer: str) -> T | None:
        if answer.lower() == "hint":
            talk.console.say(f"Press Enter to answer: {default}.")
            return None
        return take(default if answer.lower() in ("", "auto") else answer)

    while True:
        answer = talk.console.ask(f"{question} [{default}]:")
        if (taken := attempt(talk, answer, or_default)) is not None:
            return taken


def confirm(talk: Conversation, question: str, default: str = "no") -> bool:
    def yes_or_no(answer: str) -> bool:
        if answer.lower() not in ("y", "yes", "n", "no"):
            raise CribError("answer yes or no")
        return answer.lower().startswith("y")

    return ask(talk, f"{question} Type yes or no", default, yes_or_no)
