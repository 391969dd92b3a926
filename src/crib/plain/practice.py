"""Puzzles in plain text."""

from collections.abc import Iterator
from itertools import islice

from crib.core.errors import CribError
from crib.core.rules import STANDARD
from crib.features.advice.why_not import WHY_NOT
from crib.features.play_on.start import FromPosition
from crib.features.practice import words
from crib.features.practice.practice import Practice, read_answer
from crib.features.practice.puzzles import Puzzle
from crib.features.rules.report import rules_text
from crib.plain.console import Console, Quit
from crib.storage.database import StorageError

ROUND = 10

_HELP = (
    "Type cards as 5H or 10D, or by rank alone; type a count as a number. Or type:",
    "  hint    the best answer; the puzzle then does not count as solved",
    "  why not and some cards: why the best answer beats them; it counts as a hint",
    "  auto    give that answer",
    "  skip    go to the next puzzle",
    "  play    play a game on from the puzzle before this one",
    "  rules   the rules of cribbage",
    "  back    stop practising, and return to your game if you came from one",
    "  quit    leave; your progress is saved",
)


class _Back(Exception):  # noqa: N818 (stopping is not an error)
    """The player has had enough puzzles."""

    def __init__(self, start: FromPosition | None = None) -> None:
        self.start = start


def practise(
    console: Console, practice: Practice, puzzles: Iterator[Puzzle], limit: int = ROUND
) -> FromPosition | None:
    """Ask a round of puzzles, and return any to play on from. Raise `Quit` if the player leaves."""
    console.say("Practice. Type help at any prompt, or back to stop.")
    marks, last = [], None
    try:
        for number, puzzle in enumerate(islice(puzzles, limit), 1):
            if number == 1:
                if habit := practice.drilled(puzzle):
                    console.say(words.drill_heading(habit))
                console.say(practice.progress_line(puzzle))
            if last:
                console.say("To play on from that position, type play.")
            console.say("", f"Puzzle {number} of {limit}. {practice.title(puzzle)}.")
            console.say(*words.situation(puzzle), words.cards_in_words(puzzle))
            if (mark := _ask(console, practice, puzzle, last)) is not None:
                marks.append(mark)
            last = FromPosition(puzzle.position) if puzzle.position else None
        if last and not console.interactive:  # A script has no answer ready for another question.
            console.say_all(words.play_on(puzzle))
            return None
        return last if last and console.agreed("Play on from that position?") else None
    except _Back as back:
        return back.start
    finally:
        if marks:
            console.say("", words.score_line(sum(marks), len(marks)))
            console.say(practice.progress_line(puzzle))


def _ask(
    console: Console, practice: Practice, puzzle: Puzzle, last: FromPosition | None
) -> bool | None:
    """Ask a puzzle. Return whether the player got it right unaided, or None if they skipped it."""
    helped = False
    while True:
        match (typed := console.ask(words.question(puzzle))).lower():
            case "quit" | "exit":
                raise Quit
            case "back":
                raise _Back
            case "play" | "play on":
                if last:
                    raise _Back(last)
                console.say("Type play just after a puzzle on a toss or a play.")
            case "skip":
                return None
            case "help" | "?" | "":
                console.say_all(_HELP)
            case "rules":
                for heading, paragraphs in rules_text(STANDARD):
                    console.say("", f"{heading}.", *paragraphs)
            case "hint":
                helped = True
                console.say_all(practice.hint(puzzle)[1])
            case word:
                try:
                    if asked := WHY_NOT.match(typed):
                        console.say(practice.why_not(puzzle, typed[asked.end() :].strip(" ?")))
                        helped = True
                        continue
                    if word == "auto":
                        helped = True
                        answer, _ = practice.hint(puzzle)
                    else:
                        answer = read_answer(puzzle, typed)
                    outcome = practice.answer(puzzle, answer, helped=helped)
                except StorageError:
                    raise
                except CribError as error:
                    console.say(error.sentence)
                else:
                    console.say_all(outcome.lines)
                    return outcome.right and not helped
