"""Practice: a puzzle, its hint, and the marking of an answer."""

from dataclasses import dataclass, field
from typing import NamedTuple

from crib.api.routing import Routes
from crib.core.cards import Card, Cards
from crib.features.habits.catalogue import habit_named
from crib.features.practice import words
from crib.features.practice.practice import Practice, PuzzleGoneError, read_answer
from crib.features.practice.puzzles import CountPuzzle, PuzzleKind
from crib.table.session import Session
from crib.text.counting import Beat, cadence

ROUTES = Routes()


@dataclass(frozen=True)
class PuzzleRequest:
    kind: PuzzleKind | None = None
    daily: bool = False
    habit: str | None = None
    skip: list[str] = field(default_factory=list, metadata={"max_length": 500})


class Marking(NamedTuple):
    right: bool
    best: list[str] | int
    lines: tuple[str, ...]
    beats: list[Beat]
    """For a count: the right one, step by step."""
    progress: str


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
    habit: str | None = None
    """In a drill, a sentence that names the habit."""
    starter: Card | None = None
    crib: bool = False
    pile: Cards = ()
    total: int = 0
    choices: Cards = ()
    """The cards that may be chosen."""
    to_toss: int = 0
    """How many cards go to the crib at its table."""
    marked: Marking | None = None
    """How it went, for a daily puzzle that has been tried."""


class PuzzleHint(NamedTuple):
    best: Cards | int
    lines: list[str]


class PuzzleGone(NamedTuple):
    """The puzzle's game is no longer there, so the page goes on to the next."""

    gone: str = "That puzzle's game has been deleted or changed, so here is the next."


@ROUTES.add("POST", "/api/practice/next", slow=True)
def next_puzzle(session: Session, request: PuzzleRequest) -> ShownPuzzle:
    practice = Practice(session)
    if request.habit and not request.daily:
        source = practice.drill(habit_named(request.habit))
    else:
        source = practice.puzzles(request.kind, daily=request.daily, skip=request.skip)
    puzzle = next(each for each in source if request.daily or each.id not in request.skip)
    shown = ShownPuzzle(
        id=puzzle.id,
        kind=puzzle.kind,
        title=practice.title(puzzle),
        situation=words.situation(puzzle),
        question=words.question(puzzle),
        hand=puzzle.hand,
        position=puzzle.position,
        progress=practice.progress_line(puzzle),
    )
    if habit := practice.drilled(puzzle):
        shown = shown._replace(habit=words.drill_heading(habit))
    if request.daily and (tried := practice.daily_answer()):
        shown = shown._replace(marked=Marking(**tried.as_json(), beats=[], progress=shown.progress))
    if isinstance(puzzle, CountPuzzle):
        return shown._replace(starter=puzzle.starter, crib=puzzle.crib)
    view = puzzle.view
    choices = view.playable if puzzle.kind is PuzzleKind.PLAY else view.hand
    return shown._replace(
        starter=view.starter,
        pile=view.pile,
        total=view.total,
        choices=choices,
        to_toss=view.rules.tossed,
    )


@ROUTES.add("POST", "/api/practice/hint", slow=True)
def hint(session: Session, id: str) -> PuzzleHint | PuzzleGone:
    practice = Practice(session)
    try:
        puzzle = practice.find(id)
    except PuzzleGoneError:
        return PuzzleGone()
    return PuzzleHint(*practice.hint(puzzle))


@ROUTES.add("POST", "/api/practice/answer", slow=True)
def mark(session: Session, id: str, answer: str, helped: bool = False) -> Marking | PuzzleGone:
    practice = Practice(session)
    try:
        puzzle = practice.find(id)
    except PuzzleGoneError:
        return PuzzleGone()
    marked = practice.answer(puzzle, read_answer(puzzle, answer), helped=helped)
    beats = list(cadence(puzzle.items)) if isinstance(puzzle, CountPuzzle) else []
    progress = practice.progress_line(puzzle)
    return Marking(**marked.as_json(), beats=beats, progress=progress)
