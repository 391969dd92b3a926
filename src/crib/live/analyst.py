"""Analysing finished games in the background. What a quit cuts off is done at a later sitting."""

import threading
from contextlib import suppress

from crib.core.errors import CribError
from crib.engine.options import VERSION, covers
from crib.storage.analysis import games_to_analyse
from crib.storage.database import DamagedFileError, Database
from crib.storage.games import StoredGame

REST_SECONDS = 0.05
"""Between games, so that a backlog leaves the processor to the game in play."""
LAST_GAME_SECONDS = 0.3
"""The longest that quitting waits for the game in hand."""


class Analyst:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._closing = threading.Event()
        self._using_db = threading.Lock()
        self._one_at_a_time = threading.Lock()

    def catch_up(self, player: str, *, after: float = 0) -> threading.Thread:
        """Start on a player's games in so many seconds. Imported ones wait to be asked for."""
        thread = threading.Thread(target=self._run, args=(player, after), daemon=True)
        thread.start()
        return thread

    def close(self) -> None:
        """After this, the database is not touched again."""
        with self._using_db:
            self._closing.set()
        if self._one_at_a_time.acquire(timeout=LAST_GAME_SECONDS):
            self._one_at_a_time.release()

    def _run(self, player: str, after: float) -> None:
        if self._closing.wait(after):
            return
        # Nobody asked for this work, so a fault is not news: the career says what it covers.
        with self._one_at_a_time, suppress(CribError):
            for game in self._waiting(player):
                with suppress(DamagedFileError):
                    self._analyse(game)
                if self._closing.wait(REST_SECONDS):
                    return

    def _waiting(self, player: str) -> list[StoredGame]:
        with self._using_db:
            if self._closing.is_set():
                return []
            games = games_to_analyse(self._db, player, VERSION, imported=False)
        return [game for game in games if covers(game.rules)]

    def _analyse(self, game: StoredGame) -> None:
        from crib.coach.review import review_game
        from crib.coach.stored import moves_of, save_review
        from crib.engine import loading

        with self._using_db:
            if self._closing.is_set():
                return
            moves = moves_of(self._db, game)
            loading.begin()
        while not loading.ready():
            if self._closing.wait(REST_SECONDS):
                return
        review = review_game(loading.engine(), moves, game.seat)
        with self._using_db:
            if not self._closing.is_set():
                save_review(self._db, game, review)
