"""The computer's side of the tables: its choices, and its lessons."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from crib.core.actions import Action, Call, Claim
from crib.core.events import DealEnded, Event, FinishedDeal
from crib.core.shuffle import derive_seed
from crib.core.view import Phase, View
from crib.players.base import Player, Reasons
from crib.players.roster import make_player
from crib.storage import game_changes, games
from crib.storage.card_history import CardHistory
from crib.storage.database import DamagedFileError, Database, StorageError
from crib.storage.moves import events_of, load_moves
from crib.storage.stored_game import Status, StoredGame
from crib.table.listener import Listeners, UnreadableScoutingError


class AutomaticMove(NamedTuple):
    """A move that needs no person: a computer's choice, a deal, or a cut that nobody asks for."""

    action: Action
    reasons: Reasons | None = None
    notices: Sequence[str] = ()
    """For the player, on anything that the computer had to do without."""


class Computers:
    """Plays the computer's seats, and remembers nothing from one move to the next."""

    def move(self, stored: StoredGame, view: View) -> AutomaticMove:
        """Return a seat's toss, play, claim or call."""
        name, seed = stored.seats[view.seat].name, _seed_for(stored, view)
        if view.reckoning is None:
            return _move_by(make_player(name, seed, stored.rules), view)
        # The expert counts as truly as any, and that is no reason to load its engine.
        counter = make_player("classic" if name == "expert" else name, seed, stored.rules)
        if view.phase is Phase.CLAIM:
            return AutomaticMove(Claim(view.seat, counter.claim(view)))
        return AutomaticMove(Call(view.seat, counter.call(view)))

    def learn(self, stored: StoredGame, events: Iterable[Event]) -> list[str]:
        """Hear of events that have been saved. Return any notices for the player."""
        return []


class LearningComputers(Computers):
    """Plays with a folder's card history, and adds to it. If that fails, it plays on without."""

    def __init__(self, folder: Path, listeners: Listeners, *, create: bool = True) -> None:
        self._folder, self._listeners, self._create = folder, listeners, create

    @cached_property
    def history(self) -> CardHistory | None:
        """The card history, opened when first wanted. It is None once closed or given up."""
        return CardHistory(self._folder, create=self._create)

    def close(self) -> None:
        if history := vars(self).get("history"):
            history.close()
        self.history = None

    def move(self, stored: StoredGame, view: View) -> AutomaticMove:
        notices = []
        try:
            if player := self._learned_player(stored, view):
                return _move_by(player, view)
        except UnreadableScoutingError as error:
            notices = [f"{error.sentence} Until then it plays as against a stranger."]
        except StorageError as error:
            notices = [self._give_up_history(error)]
        return super().move(stored, view)._replace(notices=notices)

    def learn(self, stored: StoredGame, events: Iterable[Event]) -> list[str]:
        try:
            self._learn(stored, events)
        except StorageError as error:
            return [self._give_up_history(error)]
        return []

    def catch_up(self, db: Database) -> list[str]:
        """Learn any deals that a kill or a fault left unlearned. Return any notices."""
        for stored in games.games_to_teach(db):
            try:
                events = events_of(load_moves(db, stored))
            except DamagedFileError:
                continue  # One unreadable old game is no reason to stop play.
            notices = self.learn(stored, events)
            if teaches(stored) and self.history is None:
                return notices
            if stored.status is not Status.PLAYING:
                game_changes.mark_taught(db, stored)
        return []

    def _learn(self, stored: StoredGame, events: Iterable[Event]) -> None:
        """Learn each full deal among the events, unless it has been learned before."""
        if not teaches(stored) or (history := self.history) is None:
            return
        for deal in deals_that_teach(stored, events):
            with history.lesson(stored.uid, deal.number) as is_new:
                if not is_new:
                    continue
                if stored.opponent == "classic":
                    _classic(history).observe(deal, stored.rules.left_of(stored.seat))
                for listener in self._listeners():
                    listener.learn(history, stored, deal)

    def _learned_player(self, stored: StoredGame, view: View) -> Player | None:
        """Return a player that uses the card history for this move, if there is one."""
        name = stored.seats[view.seat].name
        learns = name in ("classic", "expert") and stored.rules.is_six_card_for_two
        if not learns or view.reckoning is not None or (history := self.history) is None:
            return None
        if name == "classic":
            return _classic(history)
        for listener in self._listeners():
            if expert := listener.expert(history, stored.person, _seed_for(stored, view)):
                return expert
        return None

    def _give_up_history(self, error: StorageError) -> str:
        """Stop using the card history, and return a notice that says so."""
        self.close()
        return (
            f"{error.sentence} Your games and career are safe. For now the computer"
            " plays without what it has learned."
        )


def deals_that_teach(stored: StoredGame, events: Iterable[Event]) -> list[FinishedDeal]:
    """Return the deals among a game's events that go to the card history."""
    if not teaches(stored):
        return []
    return [e.deal for e in events if isinstance(e, DealEnded) and e.deal.complete]


def teaches(stored: StoredGame) -> bool:
    """Return whether the computer learns from a game."""
    return (
        stored.rules.is_six_card_for_two
        and stored.against_computer
        and not stored.setup.from_position
    )


def _classic(history: CardHistory) -> Player:
    from crib.players.classic import Classic  # The first frame does without it.

    return Classic(history)


def _move_by(player: Player, view: View) -> AutomaticMove:
    cards, reasons = player.explain(view)
    return AutomaticMove(view.action(cards), reasons)


def _seed_for(stored: StoredGame, view: View) -> int:
    """Return the seed of the computer's dice for one move. It tells of no card.

    So the same game and the same moves get the same reply, on any device.
    """
    counted = None
    if view.reckoning is not None:
        counted = [card.code for card in view.reckoning.cards]
    moment = view.deal_number, view.phase.value, view.seat, len(view.plays), counted
    return derive_seed(stored.setup.seed or 0, f"computer/{moment}")
