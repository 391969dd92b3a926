"""The computer's side of live games: its choices, and its lessons."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from crib.core.cards import Cards
from crib.core.errors import CribError
from crib.core.events import DealEnded, Event
from crib.core.rules import STANDARD, Rules
from crib.core.view import View
from crib.engine import EngineUnavailableError
from crib.engine.options import covers
from crib.live.scout import Scout
from crib.players.base import Player, Reasons
from crib.players.roster import make_player
from crib.storage.card_history import CardHistory
from crib.storage.database import StorageError
from crib.storage.games import StoredGame
from crib.storage.scouted import DamagedDealError

if TYPE_CHECKING:
    from crib.engine.analysis import Engine

NOTICEABLE_SECONDS = 2
WARMING_UP = "The expert is getting ready. The first time, this can take half a minute."
LOOKING_BACK = "The expert is going over the deals that {} has played."
NO_TUTOR = "The tutor needs the expert's engine, which did not load, so it will not stop you."
NO_TUTOR_HERE = "The tutor knows only the standard and short games, so it will not stop you here."
PARTNER = "expert"
"""A computer partner plays its best, whoever the opponents are."""


class Computer:
    """Plays on without the card history if that fails, and tells the player once."""

    def __init__(
        self, folder: Path, notify: Callable[[str], None], scouting: Callable[[], bool]
    ) -> None:
        """`scouting` says whether the expert may note and use a player's habits."""
        self.notify = notify
        self.on_wait = notify
        self._scouting, self._scout = scouting, Scout()
        self._prepared_for: set[str] = set()
        self._told: set[str] = set()
        self._history: CardHistory | None = None
        try:
            self._history = CardHistory(folder)
        except StorageError as error:
            self._do_without_history(error)

    def close(self) -> None:
        if self._history is not None:
            self._history.close()
            self._history = None

    def prepare(self, game: StoredGame) -> None:
        """In the background, load the engine and its book, and draw the picture of the player."""
        from crib.engine import loading

        def load() -> None:
            # A fault will come again when the expert moves, and be told then.
            with suppress(CribError):
                sound, history = loading.engine(), self._history
                if game.opponent == "expert" and history and self._scouting():
                    self._scout.picture(history.scouted, game.player, sound)

        if game.uid not in self._prepared_for:
            self._prepared_for.add(game.uid)
            loading.begin()
            threading.Thread(target=load, daemon=True).start()

    def engine(self) -> Engine:
        """The engine. If that means a wait that the player would notice, they are told why."""
        from crib.engine import loading

        if not loading.ready(within=NOTICEABLE_SECONDS):
            self.on_wait(WARMING_UP)
        return loading.engine()

    def adviser(self, rules: Rules = STANDARD) -> Engine | None:
        """The engine, or None where it does not know the table or cannot load."""
        try:
            return self.engine() if covers(rules) else None
        except EngineUnavailableError:
            return None

    def tutor(self, rules: Rules) -> Engine | None:
        """As `adviser`, but the player is told once if there is none."""
        engine = self.adviser(rules)
        if engine is None:
            self._once(self.notify, NO_TUTOR if covers(rules) else NO_TUTOR_HERE)
        return engine

    def choose(self, game: StoredGame, view: View) -> tuple[Cards, Reasons | None]:
        try:
            return self._player(game, view.seat).explain(view)
        except StorageError as error:
            self._do_without_history(error)
            return self._player(game, view.seat).explain(view)

    def learn(self, game: StoredGame, events: Iterable[Event]) -> bool:
        """Learn each full deal among the events, once. Returns whether none is left to learn."""
        if not covers(game.rules):
            return True
        if (history := self._history) is None:
            return False
        deals = [e.deal for e in events if isinstance(e, DealEnded) and e.deal.complete]
        seat = game.rules.left_of(game.seat)
        try:
            for deal in deals:
                with history.lesson(game.uid, deal.number) as new:
                    if new and game.opponent == "classic":
                        self._player(game, seat).observe(deal, seat)
                    if new and self._scouting():
                        history.scouted.add(game.player, game.uid, game.seat, deal)
        except StorageError as error:
            self._do_without_history(error)
            return False
        return True

    def _player(self, game: StoredGame, seat: int) -> Player:
        name = _seated(game, seat)
        if name == "classic" and covers(game.rules) and self._history is not None:
            from crib.players.classic import Classic

            return Classic(self._history)
        if name == "expert" and covers(game.rules):
            return self._expert(game.player, self.engine())
        return make_player(name, rules=game.rules)

    def _expert(self, player: str, sound: Engine) -> Player:
        from crib.players.expert import Expert

        if (history := self._history) is None or not self._scouting():
            return Expert()
        if self._scout.will_be_slow(history.scouted, player):
            self._once(self.on_wait, LOOKING_BACK.format(player))
        try:
            picture, deals = self._scout.picture(history.scouted, player, sound)
        except DamagedDealError as error:
            self._once(self.notify, f"{error.sentence} Until then it plays as against a stranger.")
            return Expert()
        return Expert(engine=picture, scouted=deals)

    def _once(self, tell: Callable[[str], None], notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            tell(notice)

    def _do_without_history(self, error: StorageError) -> None:
        self.close()
        self.notify(
            f"{error.sentence} Your games and career are safe. For now the computer"
            " plays without what it has learned."
        )


def counter(game: StoredGame, seat: int) -> Player:
    """Who claims and calls for a computer's seat."""
    name = _seated(game, seat)
    # The expert counts as truly as any, and that is no reason to wait for its engine.
    return make_player("classic" if name == "expert" else name, rules=game.rules)


def _seated(game: StoredGame, seat: int) -> str:
    return PARTNER if game.rules.side(seat) == game.rules.side(game.seat) else game.opponent
