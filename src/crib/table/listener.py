"""How a feature follows the tables, which know nothing of it."""

from collections.abc import Callable, Sequence

from crib.core.errors import CribError
from crib.core.events import Event, FinishedDeal
from crib.players.base import Player
from crib.storage.card_history import CardHistory
from crib.storage.moves import Move
from crib.storage.people import Person
from crib.storage.stored_game import StoredGame


class UnreadableScoutingError(CribError):
    """The expert's notes on one player cannot be read. It can still play without them."""


class Listener:
    """Hears what happens at the tables. Override what is of interest."""

    def opened(self, stored: StoredGame) -> None:
        """Hear that a table is on screen, so that slow work may begin."""

    def remark(self, stored: StoredGame, move: Move, earlier: Sequence[Event]) -> str | None:
        """Return what the computer says of a move. This is in the transaction that saves it."""
        return None

    def ending(self, stored: StoredGame, events: Sequence[Event]) -> None:
        """Hear that a career game is finished or abandoned, in the transaction that ends it."""

    def ended(self, stored: StoredGame) -> None:
        """Hear that a game is finished, once that is saved."""

    def learn(self, history: CardHistory, stored: StoredGame, deal: FinishedDeal) -> None:
        """Hear of a full deal against the computer, once, in the card history's transaction."""

    def expert(
        self, history: CardHistory, person: Person, seed: int | None = None
    ) -> Player | None:
        """Return an expert that knows this player better than it would a stranger."""
        return None


Listeners = Callable[[], Sequence[Listener]]
"""Gives the listeners, which need not be made until they are first wanted."""
