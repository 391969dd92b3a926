"""What every request shares: the session, and the game on the table."""

import threading

from crib.live.game import LiveGame
from crib.live.session import Session
from crib.storage.games import StoredGame, game_in_play


class Sitting:
    """Hold `lock` from looking at the game to changing it, but never through a review."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.lock = threading.RLock()
        self._game: LiveGame | None = None

    def game(self) -> LiveGame:
        """The player's game as the file has it now. One that has ended stays until `new_game`."""
        with self.lock:
            if self._game is None or self._game.player != self.session.player:
                return self.new_game()
            self._game.refresh()
            return self._game

    def unfinished(self) -> StoredGame | None:
        """The player's game in play. Unlike `game`, this never starts one."""
        player = self.session.player
        return game_in_play(self.session.db, player) if player else None

    def new_game(self) -> LiveGame:
        """Take up the player's unfinished game, or else start one; so twice is the same as once."""
        with self.lock:
            self._game = self.session.open_game()
            return self._game
