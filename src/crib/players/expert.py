"""The expert: whichever toss or play the engine gives the most of what is at stake."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from crib.core.cards import Cards
from crib.core.events import FinishedDeal
from crib.core.rules import Rules
from crib.core.view import Phase, View
from crib.engine import loading
from crib.engine.options import WIN_A_POINT, Option
from crib.players.base import OPTIONS_EXPLAINED, Player, Reasons

if TYPE_CHECKING:
    from crib.engine.evaluator import Evaluator

LEEWAY = 0.05
"""Points. It plays the book's card instead of its own best where that gives up no more."""
SOLVED_LEEWAY = 12
"""Times as much, in the last holes. There the solution knows more than the search does."""


class Expert(Player):
    """Plays the engine's best option. With `board=False` it plays for points and ignores the score.

    Between cards that are all but equal it mixes as the solved play does, so that a card says as
    little as it can about the rest of the hand.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        engine: Evaluator | None = None,
        board: bool = True,
        leeway: float = LEEWAY,
        scouted: int = 0,
    ) -> None:
        """Make an expert.

        Given no `engine`, it plays any table as against strangers. `scouted` is how many of the
        opponent's deals the `engine` has learned from.
        """
        self.engine = engine
        self._for_strangers: dict[Rules, Evaluator] = {}
        self._random = Random(seed)
        self._board, self._leeway, self._scouted = board, leeway, scouted

    def evaluator_at(self, rules: Rules) -> Evaluator:
        """Return the evaluator that it plays by at a table."""
        if self.engine:
            return self.engine
        if rules not in self._for_strangers:
            self._for_strangers[rules] = loading.evaluator(rules).against_a_stranger()
        return self._for_strangers[rules]

    def choose(self, view: View) -> Cards:
        if view.phase is Phase.PLAY and len({card.rank for card in view.playable}) == 1:
            return (min(view.playable),)
        return self.pick(view, self.evaluator_at(view.rules).options(view, board=self._board)).cards

    def explain(self, view: View) -> tuple[Cards, Reasons]:
        options = self.evaluator_at(view.rules).options(view, board=self._board)
        return self.pick(view, options).cards, _reasons(options, view) | {"scouted": self._scouted}

    def pick(self, view: View, options: Sequence[Option]) -> Option:
        best = options[0]
        if self._board and (solved := self.evaluator_at(view.rules).solved_odds(view)):
            (ranks,) = self._random.choices(list(solved), list(solved.values()))
            drawn = next(o for o in options if tuple(sorted(c.rank for c in o.cards)) == ranks)
            return drawn if _is_close(drawn, best, SOLVED_LEEWAY * self._leeway) else best
        if view.phase is Phase.TOSS:
            return best
        close = {o.cards[0].rank: o for o in reversed(options) if _is_close(o, best, self._leeway)}
        if len(close) < 2 or not (odds := self.evaluator_at(view.rules).book_odds(view)):
            return best
        (rank,) = self._random.choices(list(odds), list(odds.values()))
        return close.get(rank, best)


class AdaptingExpert(Expert):
    """Learns how its opponent plays from every deal that it observes."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        from crib.engine.profile import Profile

        self.profile = Profile(loading.engine())

    def observe(self, deal: FinishedDeal, seat: int) -> None:
        self.profile.observe(deal, 1 - seat)
        self.engine, self._scouted = self.profile.engine(), self.profile.deals


def _is_close(option: Option, best: Option, leeway: float) -> bool:
    if best.win is None or option.win is None:
        return best.points - option.points < leeway
    # In a lopsided game a point is worth less, and in a certain one nothing may be risked.
    point = WIN_A_POINT * 4 * best.win * (1 - best.win)
    return best.value - option.value < leeway * point


def _reasons(options: Sequence[Option], view: View) -> Reasons:
    rows = [
        {
            "cards": [card.code for card in option.cards],
            "points": round(option.points, 3),
            "win": None if option.win is None else round(option.win, 4),
            "skunks": round(option.skunk - option.skunked, 4),
        }
        for option in options[:OPTIONS_EXPLAINED]
    ]
    return {"by": "expert", "ask": view.phase.value, "stakes": view.rules.stakes, "options": rows}
