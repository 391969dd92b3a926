"""Reviews of stored games, for every front end."""

from collections.abc import Iterable
from contextlib import suppress

from crib.core.errors import CribError
from crib.core.events import DealEnded
from crib.core.view import Phase
from crib.engine import loading
from crib.engine.options import VERSION, covers, require_covered
from crib.features.review import analysis
from crib.features.review.habits import habit_of
from crib.features.review.review import Review, review_game
from crib.features.review.story import Story
from crib.features.review.telling import tell_review
from crib.storage.database import DamagedFileError, StorageError
from crib.storage.games import Status, StoredGame, games_of
from crib.storage.moves import events_of, load_moves
from crib.table.session import Session
from crib.table.work import Work, finish

_HAS_CARDS = "EXISTS (SELECT 1 FROM moves WHERE game = games.id AND action GLOB 'deal *')"
"""Of some games only the result is known."""


class NothingToReviewError(CribError):
    """None of a game's deals is over."""


def story(session: Session, game: int | str | None = None) -> Story:
    return finish(story_in_steps(session, game, session.player))


def story_in_steps(session: Session, game: int | str | None, reader: str) -> Work[Story]:
    """A game's finished deals, from the session's seat: by default, the game in play or the last.

    If it is over, their career gains its analysis.
    """
    stored = session.game(last_game(session, in_play_first=True) if game is None else game)
    require_covered(stored.rules, f"a review of game {stored.id}")
    if not _has_a_finished_deal(session, stored):
        raise NothingToReviewError(f"game {stored.id} has no finished deal to review")
    review = yield from _review(session, stored)
    counts = stored.status in (Status.FINISHED, Status.PARTIAL) and not stored.setup.from_position
    if counts and not analysis.is_analysed(session.db, stored, VERSION):
        with suppress(StorageError):  # A read-only folder can still be studied.
            _save(session, stored, review)
    own = stored.seat_of(reader) == stored.seat
    return (yield from tell_review(stored, review, own=own))


def last_game(session: Session, *, in_play_first: bool = False) -> int:
    """The session's latest game that has a deal to review. One in play comes first or last."""
    order = f"status = 'playing' {'DESC' if in_play_first else 'ASC'}, games.id DESC"
    latest = games_of(session.db, session.player, f"{_HAS_CARDS} ORDER BY {order} LIMIT 20")
    found = (game for game in latest if _has_a_finished_deal(session, game))
    if (last := next(found, None)) is None:
        raise NothingToReviewError("there is nothing to review until a deal is over")
    for game in latest:  # One that was put aside for it may have been finished since.
        overlaps = game.status is Status.FINISHED and game.started < last.started
        if overlaps and game.ended and last.ended and game.ended > last.ended:
            last = game
    return last.id


def games_waiting(session: Session, *, imported: bool = True) -> list[StoredGame]:
    """The session's ended games that this engine has not analysed, newest first.

    Without `imported`, a game from elsewhere waits only if it has been analysed before.
    """
    analysed = "SELECT 1 FROM analyses WHERE game = games.id AND player = seats.player"
    condition = f"""status IN ('finished', 'partial') AND scores IS NULL
        AND NOT EXISTS ({analysed} AND version = ?)
        AND (? OR seed IS NOT NULL OR EXISTS ({analysed}))
        AND {_HAS_CARDS}
        ORDER BY games.id DESC"""
    waiting = games_of(session.db, session.player, condition, VERSION, imported)
    return [game for game in waiting if covers(game.rules)]


def games_to_regrade(session: Session) -> list[StoredGame]:
    """Those whose grades were found to be wrong, and were withdrawn with their puzzles."""
    withdrawn = "SELECT game FROM analyses WHERE player = seats.player AND version = ''"
    return games_of(session.db, session.player, f"seed IS NULL AND games.id IN ({withdrawn})")


def analyse(session: Session, games: Iterable[StoredGame]) -> Work[list[int]]:
    """Analyse and store each game in turn. Returns the numbers of any that cannot be read."""
    damaged = []
    for game in games:
        try:
            review = yield from _review(session, game)
        except DamagedFileError:
            damaged.append(game.id)
        else:
            _save(session, game, review)
    return damaged


def _review(session: Session, game: StoredGame) -> Work[Review]:
    moves = load_moves(session.db, game)
    return review_game(loading.engine(), moves, game.seat, given=len(game.setup.opening))


def _save(session: Session, game: StoredGame, review: Review) -> None:
    """Keep what the career and practice need of a finished game: the player's own costs."""
    errors = [
        analysis.Error(game.id, move, g.cost, g.points, g.verdict, habit_of(c.view, g), c.exact)
        for move, c in review.decisions(game.seat)
        if (g := c.grade).is_error and g.win is not None
    ]
    toss, play = (review.costs(game.seat, phase) for phase in (Phase.TOSS, Phase.PLAY))
    analysis.save_analysis(session.db, game, VERSION, toss, play, errors)


def _has_a_finished_deal(session: Session, game: StoredGame) -> bool:
    return any(isinstance(event, DealEnded) for event in events_of(load_moves(session.db, game)))
