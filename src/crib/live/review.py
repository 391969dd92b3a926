"""Reviews of stored games, for every front end."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from crib.coach.coverage import require_covered
from crib.coach.review import review_game
from crib.coach.stored import moves_of, save_review
from crib.core.errors import CribError
from crib.core.events import DealEnded
from crib.engine.options import VERSION, covers
from crib.narration.review import tell_review
from crib.narration.story import Story
from crib.storage import analysis, games
from crib.storage.database import DamagedFileError, Database, StorageError
from crib.storage.games import Status, StoredGame

if TYPE_CHECKING:
    from crib.engine.analysis import Engine

_LONGEST_NUMBER = 18


class NothingToReviewError(CribError):
    """No such game, or none of its deals is over."""


def numbered_game(db: Database, typed: str) -> StoredGame:
    number = typed.strip().removeprefix("#")
    if not (number.isdecimal() and len(number) <= _LONGEST_NUMBER):
        raise NothingToReviewError("name a game by its number, as crib games lists it")
    if (game := games.get_game(db, int(number))) is None:
        raise NothingToReviewError(f"there is no game {int(number)}")
    return game


def latest_game(db: Database, player: str, *, in_play_first: bool) -> StoredGame:
    """The player's newest game that has a deal to review. One in play comes first or last."""
    order = f"status = 'playing' {'DESC' if in_play_first else 'ASC'}, games.id DESC"
    latest = games.find_games(
        db, f"player = ? ORDER BY {order} LIMIT 20", games.player_id(db, player)
    )
    if game := next((game for game in latest if _has_a_finished_deal(db, game)), None):
        return game
    raise NothingToReviewError("there is nothing to review until a deal is over")


def review(db: Database, game: StoredGame, engine: Callable[[], Engine]) -> Story:
    """Review a game's finished deals. If it is over, the career gains its analysis."""
    require_covered(game.rules, f"a review of game {game.id}")
    if not _has_a_finished_deal(db, game):
        raise NothingToReviewError(f"game {game.id} has no finished deal to review")
    found = review_game(engine(), moves_of(db, game), game.seat)
    if game.status is Status.FINISHED and not analysis.is_analysed(db, game, VERSION):
        with suppress(StorageError):  # A read-only folder can still be studied.
            save_review(db, game, found)
    return tell_review(game, found)


def games_waiting(db: Database, player: str) -> list[StoredGame]:
    """The finished games, imported ones too, that this engine has not analysed."""
    waiting = analysis.games_to_analyse(db, player, VERSION, imported=True)
    return [game for game in waiting if covers(game.rules)]


def analyse(db: Database, waiting: Iterable[StoredGame], engine: Callable[[], Engine]) -> list[int]:
    """Analyse and store each game in turn. Returns the numbers of any that cannot be read."""
    damaged = []
    for game in waiting:
        try:
            moves = moves_of(db, game)
        except DamagedFileError:
            damaged.append(game.id)
        else:
            save_review(db, game, review_game(engine(), moves, game.seat))
    return damaged


def _has_a_finished_deal(db: Database, game: StoredGame) -> bool:
    return any(isinstance(e, DealEnded) for _, _, events in moves_of(db, game) for e in events)
