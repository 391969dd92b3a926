"""What the expert, the coach and the review ask of the engine, at any table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Self

from crib.core.cards import Cards
from crib.core.game import Game
from crib.core.rules import Rules
from crib.core.shuffle import routine_action
from crib.core.view import Phase, View
from crib.engine.courses import Course
from crib.engine.options import Holding, Option, PlayOption, TossOption


class Evaluator(ABC):
    """Values the choices in one seat's view, and is told nothing else. See `loading.evaluator`.

    Options come best first. With `board=False` the score is left out, and points decide. The same
    view always gets the same answer. It expects sound play of the others, unless it has been told
    to expect a stranger or a plain player.
    """

    @abstractmethod
    def tosses(self, view: View, *, board: bool = True) -> list[TossOption]:
        """Return every toss that the seat could make."""

    @abstractmethod
    def plays(self, view: View, *, board: bool = True) -> list[PlayOption]:
        """Return every card that the seat could play."""

    @abstractmethod
    def courses(self, view: View, *, board: bool = True) -> Callable[[Cards], Course]:
        """Return a function that says how the deal goes on after each option's cards."""

    @abstractmethod
    def holdings(self, view: View) -> list[Holding]:
        """Return what the player on this seat's left may still hold, likeliest first."""

    @abstractmethod
    def chances_before_deal(
        self, rules: Rules, scores: Sequence[int], dealer: int
    ) -> tuple[float, ...]:
        """Return each side's chance of winning from its score, when that seat is about to deal.

        One of the scores may have reached the target.
        """

    @abstractmethod
    def against_a_stranger(self) -> Self:
        """Return an evaluator that expects rivals who are partly sound and partly plain."""

    @abstractmethod
    def against_a_plain_player(self) -> Self:
        """Return an evaluator that expects rivals to take the points in sight, and give few."""

    def book_odds(self, view: View) -> dict[int, float]:
        """Return how often a solved play chooses each rank here. Empty where none is solved."""
        return {}

    def solved_odds(self, view: View) -> dict[tuple[int, ...], float]:
        """Return how often a solution of this very score makes each toss or play, by its ranks.

        The ranks are lowest first. Empty where the score is not solved.
        """
        return {}

    def options(self, view: View, *, board: bool = True) -> Sequence[Option]:
        """Return the seat's tosses or its plays, whichever it has to make."""
        value = self.tosses if view.phase is Phase.TOSS else self.plays
        return value(view, board=board)

    def self_play(
        self, game: Game, seed: int, *, until: Phase
    ) -> Iterator[tuple[View, Sequence[Option]]]:
        """Yield each choice, with its options, as every seat takes the best."""
        while game.turn is not None and game.phase is not until:
            if game.phase in (Phase.TOSS, Phase.PLAY):
                view = game.view(game.turn)
                options = self.options(view)
                yield view, options
                game, _ = game.apply(view.action(options[0].cards))
            else:
                game, _ = game.apply(routine_action(game, seed))
