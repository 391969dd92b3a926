"""Practice. A puzzle's ID finds it again, so the server keeps nothing between requests."""

from typing import Any

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.routing import Route

from crib.coach.puzzles import Count, Kind, Puzzle
from crib.core.cards import Cards
from crib.live.practice import Answer, Practice, read_answer
from crib.live.session import DEFAULT_NAME
from crib.narration import practice as words
from crib.narration.counting import cadence
from crib.web.http import endpoint
from crib.web.sitting import Sitting


class Wanted(BaseModel, extra="forbid"):
    kind: Kind | None = None
    skip: list[str] = Field(default=[], max_length=500)


class Named(BaseModel, extra="forbid"):
    id: str


class Attempt(Named):
    answer: str
    helped: bool = False


@endpoint(Wanted)
def next_puzzle(sitting: Sitting, _: Request, wanted: Wanted) -> dict[str, Any]:
    """The next puzzle, of one `kind` or any, without its answer. `skip` lists IDs to pass over."""
    practice = _practice(sitting)
    puzzle = next(each for each in practice.puzzles(wanted.kind) if each.id not in wanted.skip)
    return {
        "id": puzzle.id,
        "kind": puzzle.kind,
        "title": practice.title(puzzle),
        "situation": words.situation(puzzle),
        "question": words.question(puzzle),
        "hand": _codes(puzzle.hand),
        "crib": isinstance(puzzle, Count) and puzzle.crib,
        **_table(puzzle),
    }


@endpoint(Named)
def hint(sitting: Sitting, _: Request, named: Named) -> dict[str, Any]:
    """The best answer to a puzzle, and why."""
    practice = _practice(sitting)
    best, lines = practice.hint(practice.find(named.id))
    return {"best": _answer(best), "lines": lines}


@endpoint(Attempt)
def answer(sitting: Sitting, _: Request, attempt: Attempt) -> dict[str, Any]:
    """Mark an `answer`, which is cards or points as typed, and save when the puzzle comes back."""
    practice = _practice(sitting)
    puzzle = practice.find(attempt.id)
    outcome = practice.answer(puzzle, read_answer(puzzle, attempt.answer), helped=attempt.helped)
    beats = cadence(puzzle.items) if isinstance(puzzle, Count) else []
    return outcome.as_json() | {
        "beats": [{"words": beat.words, "cards": _codes(beat.cards)} for beat in beats]
    }


def _practice(sitting: Sitting) -> Practice:
    # The page says for itself that it is waiting.
    return Practice(sitting.session.db, sitting.session.player or DEFAULT_NAME, lambda _: None)


def _table(puzzle: Puzzle) -> dict[str, Any]:
    if isinstance(puzzle, Count):
        return {"starter": puzzle.starter.code, "pile": [], "total": 0, "choices": []}
    view = puzzle.view
    return {
        "starter": view.starter and view.starter.code,
        "pile": _codes(view.pile),
        "total": view.total,
        "choices": _codes(view.playable if puzzle.kind is Kind.PLAY else view.hand),
    }


def _answer(given: Answer) -> int | list[str]:
    return given if isinstance(given, int) else _codes(given)


def _codes(cards: Cards) -> list[str]:
    return [card.code for card in cards]


ROUTES = [
    Route("/api/practice/next", next_puzzle, methods=["POST"]),
    Route("/api/practice/hint", hint, methods=["POST"]),
    Route("/api/practice/answer", answer, methods=["POST"]),
]
