"""Practice: a puzzle, its hint, and the marking of an answer."""

from dataclasses import dataclass, field
from typing import NamedTuple

from crib.api.routing import Routes
from crib.core.cards import Card, Cards
from crib.features.practice import words
from crib.features.practice.practice import Practice, read_answer
from crib.features.practice.puzzles import CountPuzzle, PuzzleKind
from crib.table.session import Session
from crib.text.counting import Beat, cadence

ROUTES = Routes()


@dataclass(frozen=True)
class PuzzleRequest:
    kind: PuzzleKind | None = None
    daily: bool = False
    skip: list[str] = field(default_factory=list, metadata={"max_length": 500})


class ShownPuzzle(NamedTuple):
    """A puzzle, without its answer."""

    id: str
    kind: PuzzleKind
    title: str
    situation: list[str]
    question: str
    hand: Cards
    position: str | None
    """An ID for /api/table/sit, if the puzzle can be played on."""
    progress: str
    starter: Card | None = None
    crib: bool = False
    pile: Cards = ()
    total: int = 0
    choices: Cards = ()
    """The cards that may be chosen."""


class PuzzleHint(NamedTuple):
    best: Cards | int
    lines: list[str]


class Marking(NamedTuple):
    right: bool
    best: list[str] | int
    lines: tuple[str, ...]
    beats: list[Beat]
    """For a count: the right one, step by step."""
    progress: str


@ROUTES.add("POST", "/api/practice/next", slow=True)
def next_puzzle(session: Session, request: PuzzleRequest) -> ShownPuzzle:
    practice = Practice(session)
    source = practice.puzzles(request.kind, daily=request.daily)
    puzzle = next(each for each in source if request.daily or each.id not in request.skip)
    shown = ShownPuzzle(
        id=puzzle.id,
        kind=puzzle.kind,
        title=practice.title(puzzle),
        situation=words.situation(puzzle),
        question=words.question(puzzle),
        hand=puzzle.hand,
        position=puzzle.position,
        progress=words.progress_line(practice.progress()),
    )
    if isinstance(puzzle, CountPuzzle):
        return shown._replace(starter=puzzle.starter, crib=puzzle.crib)
    view = puzzle.view
    choices = view.playable if puzzle.kind is PuzzleKind.PLAY else view.hand
    return shown._replace(starter=view.starter, pile=view.pile, total=view.total, choices=choices)


@ROUTES.add("POST", "/api/practice/hint", slow=True)
def hint(session: Session, id: str) -> PuzzleHint:
    practice = Practice(session)
    return PuzzleHint(*practice.hint(practice.find(id)))


@ROUTES.add("POST", "/api/practice/answer", slow=True)
def mark(session: Session, id: str, answer: str, helped: bool = False) -> Marking:
    practice = Practice(session)
    puzzle = practice.find(id)
    marked = practice.answer(puzzle, read_answer(puzzle, answer), helped=helped)
    beats = list(cadence(puzzle.items)) if isinstance(puzzle, CountPuzzle) else []
    progress = words.progress_line(practice.progress())
    return Marking(**marked.as_json(), beats=beats, progress=progress)
