"""The coach's analyses of games that have the same moves in both folders."""

from collections.abc import Iterator
from typing import NamedTuple

from crib.engine.options import VERSION
from crib.features.advice.expecting import engine_of
from crib.features.advice.grades import Verdict
from crib.features.habits.occasions import Occasion
from crib.features.habits.stored import load_occasions
from crib.features.joining.checking import MOST_MOVES
from crib.features.joining.versions import JoinOutcome, Version
from crib.features.review.analysis import Costs, Error
from crib.storage.database import Database
from crib.storage.stored_game import SeatKind

_LARGEST_COST = 1e6
_LONGEST_NAME = 80


class SeatAnalysis(NamedTuple):
    seat: int
    version: str
    toss: Costs
    play: Costs
    errors: list[Error]
    occasions: list[Occasion] | None


def is_better(version: str, known: str | None) -> bool:
    """Return whether an analysis by that version of the engine should replace what is here.

    An older engine's is better than none. One with no version has been withdrawn.
    """
    return bool(version) and (not known or engine_of(version) == VERSION != engine_of(known))


def arriving_analyses(here: Database, there: Database, outcome: JoinOutcome) -> list[SeatAnalysis]:
    """Return the analyses there that would be true here, and are wanted.

    One that makes no sense is left behind, since the coach can make it again.
    """
    arriving, kept = outcome.arriving, outcome.stored or outcome.here
    if kept is None or kept.course != arriving.course or kept.corrected != arriving.corrected:
        return []
    known = {}
    if (old := outcome.here) and (old.course, old.corrected) == (kept.course, kept.corrected):
        query = """SELECT seat, analyses.version FROM analyses JOIN games ON games.id = game
            WHERE uid = ?"""
        known = dict(here.query(query, old.game.uid))
    return [
        analysis
        for analysis in _analyses(there, arriving)
        if is_better(analysis.version, known.get(analysis.seat)) and _fits(analysis, arriving)
    ]


def _analyses(db: Database, version: Version) -> Iterator[SeatAnalysis]:
    number = version.game.id
    for seat, engine, *costs in db.query(
        """SELECT seat, version, tosses, toss_win, toss_points, plays, play_win, play_points
        FROM analyses WHERE game = ?""",
        number,
    ):
        errors = db.query(
            """SELECT game, move, win, points, verdict, habit, puzzle FROM errors
            WHERE game = ? AND seat = ?""",
            *(number, seat),
        )
        toss, play = Costs(*costs[:3]), Costs(*costs[3:])
        yield SeatAnalysis(
            seat,
            engine,
            toss,
            play,
            [Error(*row) for row in errors],
            load_occasions(db, number, seat),
        )


def _fits(analysis: SeatAnalysis, version: Version) -> bool:
    """Return whether the coach could have made an analysis of that game."""
    game, seat = version.game, analysis.seat
    if not 0 <= seat < len(game.seats) or game.seats[seat].kind is SeatKind.COMPUTER:
        return False
    if game.ended is None or len(analysis.version) > _LONGEST_NAME:
        return False
    if not all(0 <= costs.decisions <= MOST_MOVES for costs in (analysis.toss, analysis.play)):
        return False
    choices = (f"toss {seat} ", f"play {seat} ")
    own_moves = {at for at, move in enumerate(version.moves) if move.action.startswith(choices)}
    if not all(each.move in own_moves for each in analysis.occasions or ()):
        return False
    costs: list[Costs | Error] = [analysis.toss, analysis.play, *analysis.errors]
    return all(abs(each.win) + abs(each.points) < _LARGEST_COST for each in costs) and all(
        error.move in own_moves
        and error.verdict in tuple(Verdict)
        and len(error.habit) <= _LONGEST_NAME
        for error in analysis.errors
    )
