"""The review, practice and the analyser. None holds a table's lock while it thinks."""

from dataclasses import dataclass, field

from crib.api.routing import Data, Routes
from crib.api.table import usual_window, window_on
from crib.features.advice.analyser import OWN_HAND, TypedHand
from crib.features.advice.ranking_words import TOSS_KEY, best_starters, chances_shown, toss_data
from crib.features.advice.tutor import NoHintsError
from crib.features.friends.guests import Guest
from crib.features.practice import words
from crib.features.practice.practice import Practice, read_answer
from crib.features.practice.puzzles import CountPuzzle, PuzzleKind
from crib.features.review.finding import story_in_steps
from crib.storage.games import unfinished_games
from crib.storage.people import find_player
from crib.table.session import Session
from crib.table.window import Window
from crib.table.work import Work
from crib.text.counting import cadence

ROUTES = Routes()

_OF_A_STEP = (
    *("deal", "heading", "chance", "percent", "move", "spread", "lines", "judgement", "reason"),
    *("columns", "alternatives", "position"),
)


@dataclass(frozen=True)
class PuzzleWanted:
    kind: PuzzleKind | None = None
    daily: bool = False
    skip: list[str] = field(default_factory=list, metadata={"max_length": 500})


@ROUTES.add("GET", "/api/review", slow=True)
def review(session: Session, game: str | None = None, player: str | None = None) -> Work[Data]:
    name = find_player(session.db, player, session.player, anyone=True) or session.player
    told = yield from story_in_steps(Session(session.home, name), game, session.player)
    steps = [
        {part: getattr(step, part) for part in _OF_A_STEP}
        | {"verdict": step.grade and step.grade.verdict, "own_mistake": step.is_own_mistake}
        for step in told.steps
    ]
    whose = {"game": told.game, "player": told.player, "players": told.players}
    whose["named"] = told.named
    summary = {"title": told.title, "summary": told.summary, "mistakes": told.mistakes}
    return whose | summary | {"steps": steps}


@ROUTES.add("POST", "/api/practice/next", slow=True)
def next_puzzle(session: Session, request: PuzzleWanted) -> Data:
    practice = Practice(session)
    source = practice.puzzles(request.kind, daily=request.daily)
    puzzle = next(each for each in source if request.daily or each.id not in request.skip)
    cards: Data = {"crib": False, "pile": [], "total": 0, "choices": []}
    if isinstance(puzzle, CountPuzzle):
        cards |= {"crib": puzzle.crib, "starter": puzzle.starter}
    else:
        view = puzzle.view
        choices = view.playable if puzzle.kind is PuzzleKind.PLAY else view.hand
        cards |= {"starter": view.starter, "pile": view.pile, "total": view.total}
        cards |= {"choices": choices}
    return cards | {
        "id": puzzle.id,
        "kind": puzzle.kind,
        "title": practice.title(puzzle),
        "situation": words.situation(puzzle),
        "question": words.question(puzzle),
        "hand": puzzle.hand,
        "position": puzzle.position,
        "progress": words.progress_line(practice.progress()),
    }


@ROUTES.add("POST", "/api/practice/hint", slow=True)
def hint(session: Session, id: str) -> Data:
    practice = Practice(session)
    best, lines = practice.hint(practice.find(id))
    return {"best": best, "lines": lines}


@ROUTES.add("POST", "/api/practice/answer", slow=True)
def attempt(session: Session, id: str, answer: str, helped: bool = False) -> Data:
    practice = Practice(session)
    puzzle = practice.find(id)
    marked = practice.answer(puzzle, read_answer(puzzle, answer), helped=helped)
    beats = cadence(puzzle.items) if isinstance(puzzle, CountPuzzle) else []
    return marked.as_json() | {"beats": beats, "progress": words.progress_line(practice.progress())}


@ROUTES.add("POST", "/api/analyser", slow=True)
def analyse(
    session: Session,
    text: str,
    dealer: bool | None = None,
    score: str | None = None,
    agreed: bool = False,
    game: int | None = None,
    holder: int | None = None,
) -> Data:
    """The hand in play gets only a `warning`, unless that is `agreed`."""
    for window in session.windows_in_play() if isinstance(session, Guest) else ():
        if window.number == game:
            raise NoHintsError
        TypedHand(
            window, text, dealer=dealer, score=score
        )  # It refuses the hand that is held there.
    question = TypedHand(_game_in_hand(session, game, holder), text, dealer=dealer, score=score)
    if question.would_mark and not agreed:
        return {"warning": OWN_HAND}
    ranking, notes, table, report = question.answer()
    data = toss_data(ranking, (TOSS_KEY, *notes))
    for option, spread in zip(data["options"], ranking.ranges, strict=True):
        option["starters"] = best_starters(spread, ranking.position.hand)
    return data | {
        "heading": report.title,
        "table": table,
        "chances": chances_shown(ranking.options),
    }


def _game_in_hand(session: Session, game: int | None, holder: int | None) -> Window | None:
    """The game that the page came from, if it is still theirs to play, or else their usual one."""
    if game and any(game == each.id for each in unfinished_games(session.db, session.player)):
        return window_on(session, game, holder=holder)
    return usual_window(session)
