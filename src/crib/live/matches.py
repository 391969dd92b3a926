"""Scorecards, comparisons and challenge codes on request. Nothing here changes anything."""

from collections.abc import Callable
from typing import Any, NamedTuple

from crib.career.duplicate import Comparison, compare, deals_of
from crib.career.matches import Scorecard, load_scorecard
from crib.core.errors import CribError
from crib.core.rules import Rules
from crib.engine.options import covers
from crib.narration.matches import challenge_lines, comparison_lines, occasion, scorecard_lines
from crib.notation.challenge import write_challenge
from crib.storage import games, matches
from crib.storage.database import Database
from crib.storage.games import Status, StoredGame


class NothingToShowError(CribError):
    """The player has no such game or match."""


class Told(NamedTuple):
    """One answer twice over: as sentences, and as data to lay out."""

    lines: list[str]
    data: dict[str, Any]


class Matches:
    """A game is named by its number, or the number as typed; by default it is the latest."""

    def __init__(self, db: Database, player: str, adviser: Callable[[Rules], object]) -> None:
        """`adviser` waits for the expert's engine, and gives None if it cannot load."""
        self._db, self._player, self._adviser = db, player, adviser

    def opening(self, game: int) -> list[str]:
        """What to say as a game opens. For a single game with new cards there is nothing."""
        stored = _numbered(self._db, game)
        uid = stored.replay and stored.replay.original
        return occasion(stored, games.game_with_uid(self._db, uid) if uid else None)

    def in_match(self, game: int) -> bool:
        """If so, abandoning the game gives up the match."""
        return _numbered(self._db, game).match is not None

    def closing(self, game: int) -> list[Told]:
        """What follows a game: any scorecard, any comparison, and its code if it was finished."""
        stored = _numbered(self._db, game)
        told = [self.scorecard(game)] if stored.match else []
        if stored.status is Status.FINISHED:
            told += [self.comparison(game)] if stored.replay else []
            told.append(self.challenge(game))
        return told

    def scorecard(self, game: int | str | None = None) -> Told:
        card = self._scorecard(game)
        return Told(scorecard_lines(card), card.as_json())

    def comparison(self, game: int | str | None = None) -> Told:
        """The computer plays the cards out, which takes a moment."""
        found = self._comparison(finished_game(self._db, self._player, game))
        return Told(comparison_lines(found), found.as_json())

    def challenge(self, game: int | str | None = None) -> Told:
        stored = finished_game(self._db, self._player, game)
        code = write_challenge(deals_of(self._db, stored))
        data = {"game": stored.id, "table": stored.table, "code": code}
        return Told(challenge_lines(stored.id, code), data)

    def _scorecard(self, game: int | str | None) -> Scorecard:
        db, player = self._db, self._player
        if game in (None, ""):
            uid = matches.open_match(db, player) or matches.latest_match(db, player)
            missing = "there has been no match yet"
        else:
            stored = _numbered(db, game)
            player, uid = stored.player, stored.match.uid if stored.match else None
            missing = f"game {stored.id} is not part of a match"
        if card := load_scorecard(db, player, uid):
            return card
        raise NothingToShowError(missing)

    def _comparison(self, stored: StoredGame) -> Comparison:
        deals_of(self._db, stored)  # A refusal should not wait for the engine.
        without_engine = covers(stored.rules) and self._adviser(stored.rules) is None
        return compare(self._db, stored, "club" if without_engine else "expert")


def finished_game(db: Database, player: str, game: int | str | None) -> StoredGame:
    """The game named, in any state, or else the last that Crib dealt and the player finished."""
    if game not in (None, ""):
        return _numbered(db, game)
    condition = "player = ? AND status = 'finished' AND seed IS NOT NULL"
    order = "ORDER BY ended DESC, games.id DESC LIMIT 1"
    for stored in games.find_games(db, f"{condition} {order}", games.player_id(db, player)):
        return stored
    raise NothingToShowError(f"{player} has not yet finished a game that Crib dealt")


def _numbered(db: Database, game: int | str | None) -> StoredGame:
    from crib.live.review import numbered_game

    return numbered_game(db, str(game))
