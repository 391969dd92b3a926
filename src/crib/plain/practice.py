"""Puzzles in plain text."""

from collections.abc import Iterator
from itertools import islice

from crib.coach.puzzles import Puzzle
from crib.core.errors import CribError
from crib.live.practice import Practice, read_answer
from crib.narration import practice as words
from crib.narration.rules import RULES
from crib.plain.console import Console, Quit
from crib.storage.database import StorageError

ROUND = 10

_HELP = (
    "Type cards as 5H or 10D, or by rank alone; type a count as a number. Or type:",
    "  hint    the best answer; the puzzle then does not count as solved",
    "  auto    give that answer",
    "  skip    go to the next puzzle",
    "  rules   the rules of cribbage",
    "  back    stop practising, and return to your game if you came from one",
    "  quit    leave; your progress is saved",
)


class _Back(Exception):  # noqa: N818 (stopping is not an error)
    """The player has had enough puzzles."""


def practise(
    console: Console, practice: Practice, puzzles: Iterator[Puzzle], limit: int = ROUND
) -> None:
    """Ask a round of puzzles. Raises `Quit` if the player leaves."""
    console.say("Practice. Type help at any prompt, or back to stop.")
    marks = []
    try:
        for number, puzzle in enumerate(islice(puzzles, limit), 1):
            console.say("", f"Puzzle {number} of {limit}. {practice.title(puzzle)}.")
            console.say(*words.situation(puzzle), words.cards_in_words(puzzle))
            if (mark := _ask(console, practice, puzzle)) is not None:
                marks.append(mark)
    except _Back:
        pass
    finally:
        if marks:
            console.say("", words.score_line(sum(marks), len(marks)))


def _ask(console: Console, practice: Practice, puzzle: Puzzle) -> bool | None:
    """Whether the player got it right unaided, or None if they skipped it."""
    helped = False
    while True:
        match (typed := console.ask(words.question(puzzle))).lower():
            case "quit" | "exit":
                raise Quit
            case "back":
                raise _Back
            case "skip":
                return None
            case "help" | "?" | "":
                console.say_all(_HELP)
            case "rules":
                for heading, paragraphs in RULES:
                    console.say("", f"{heading}.", *paragraphs)
            case "hint":
                helped = True
                console.say_all(practice.hint(puzzle)[1])
            case word:
                helped |= word == "auto"
                try:
                    answer = (
                        practice.hint(puzzle)[0] if word == "auto" else read_answer(puzzle, typed)
                    )
                    outcome = practice.answer(puzzle, answer, helped=helped)
                except StorageError:
                    raise
                except CribError as error:
                    console.say(error.sentence)
                else:
                    console.say_all(outcome.lines)
                    return outcome.right and not helped
