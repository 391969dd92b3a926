"""A game's cards, fixed so that they can be played again."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from crib.core.actions import Action, Cut, Deal
from crib.core.cards import PACK
from crib.core.game import Game
from crib.core.rules import Rules, rules_for
from crib.core.shuffle import pack_to_cut, routine_action

Cuts = tuple[int, ...]
"""Where the pack is cut for each deal's starter, from 1. After the last, it is the middle."""


class ScoreToBeat(NamedTuple):
    """How a challenge's maker did with its cards."""

    scores: tuple[int, ...]
    """Their side's first, and then round to the left."""
    opponent: str | None = None
    """The computer that they played, unless it was a person."""


class Replay(NamedTuple):
    """Marks a game whose cards had been dealt before."""

    cuts: Cuts
    original: str | None = None
    """The id of the game that this duplicates, or None for a challenge."""
    mark: ScoreToBeat | None = None

    @property
    def kind(self) -> str:
        return "challenge" if self.original is None else "duplicate"


class Deals(NamedTuple):
    """All that fixes the cards of a game, for a player in seat 0."""

    table: str
    seed: int
    dealer: int
    """Of the first deal."""
    cuts: Cuts
    mark: ScoreToBeat | None = None

    @classmethod
    def played(cls, table: str, seed: int, seat: int, moves: Iterable[tuple[Action, Game]]) -> Self:
        """The cards that a seat had, from each action and the game after it."""
        rules, dealer, cuts = rules_for(table), 0, []
        for action, game in moves:
            if isinstance(action, Deal) and game.deal_number == 1:
                dealer = (game.dealer - seat) % rules.seats
            elif isinstance(action, Cut):
                cuts.append(pack_to_cut(game, seed).index(action.starter) + 1)
        while cuts and cuts[-1] == middle(rules):
            cuts.pop()
        return cls(table, seed, dealer, tuple(cuts))

    def from_the_left(self) -> Self:
        """The same game for the player on the left.

        Hands are dealt from the dealer's left, so moving the dealer back moves every hand round.
        """
        return self._replace(dealer=(self.dealer - 1) % rules_for(self.table).seats)


def left_to_cut(rules: Rules) -> int:
    return len(PACK) - rules.seats * rules.dealt - rules.crib_from_pack


def middle(rules: Rules) -> int:
    return left_to_cut(rules) // 2


def fixed_cut(game: Game, seed: int, cuts: Cuts) -> Action:
    """The cut for this deal's starter."""
    at = cuts[game.deal_number - 1] if game.deal_number <= len(cuts) else None
    return routine_action(game, seed, cut_at=at)
