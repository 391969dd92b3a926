"""Two cards side by side: where, in the rest of the play, the better one gains its points."""

from collections.abc import Callable, Collection
from enum import Enum, auto
from typing import NamedTuple

from crib.core.cards import SUITS, Card, Cards, ranks_of, without
from crib.core.scoring import MAX_COUNT, points_of, score_play
from crib.engine.courses import FuturePeg, Way, summed
from crib.engine.options import PlayOption, point_stakes
from crib.features.advice.appraisal import Appraisal

MAKES = {Way.FIFTEEN: "fifteen", Way.THIRTY_ONE: "thirty-one", Way.PAIR: "a pair", Way.RUN: "a run"}
SCORES = tuple(MAKES)


class By(Enum):
    """Which card pegs. A go belongs with the later cards."""

    THIS_CARD = auto()
    THE_REPLY = auto()
    MY_LATER_CARDS = auto()
    PARTNER = auto()
    THEIR_LATER_CARDS = auto()


LATER = (By.MY_LATER_CARDS, By.PARTNER, By.THEIR_LATER_CARDS)
OUR_CARDS = (By.THIS_CARD, By.MY_LATER_CARDS, By.PARTNER)
THEIR_CARDS = (By.THE_REPLY, By.THEIR_LATER_CARDS)


class Gain(NamedTuple):
    by: By
    peg: FuturePeg
    size: float
    """In points, for the better card. So a rival's peg after the other card is above zero."""


class TwoPlays:
    def __init__(self, appraisal: Appraisal, best: PlayOption, other: PlayOption) -> None:
        self.view, self.best, self.other = appraisal.view, best, other
        self._courses = {option.card: appraisal.course(option.cards) for option in (best, other)}
        self._gains = [*self._pegs_after(best.card, 1), *self._pegs_after(other.card, -1)]

    def gain(self, *by: By, ways: Collection[Way] = tuple(Way)) -> float:
        """Return what the better card gains through the pegs of those cards, in those ways."""
        return self.gain_where(lambda gain: gain.by in by and gain.peg.way in ways)

    def gain_where(self, test: Callable[[Gain], bool]) -> float:
        return sum(gain.size for gain in self._gains if test(gain))

    def chief_ranks(self, by: By, way: Way) -> list[int]:
        """Return the ranks that most of a gain comes by, largest first."""
        sizes = summed((g.peg.rank, g.size) for g in self._gains if (g.by, g.peg.way) == (by, way))
        largest = max(sizes.values(), default=0)
        ranks = [rank for rank, size in sizes.items() if size >= largest / 3 > 0]
        return sorted(ranks, key=lambda rank: -sizes[rank])

    def scorer(self, way: Way) -> Card | None:
        """Return the card that the better play keeps, by which it gains most in one way."""
        held = {card.rank: card for card in self.held_after(self.best.card)}
        held |= {self.other.card.rank: self.other.card}
        return next((held[r] for r in self.chief_ranks(By.MY_LATER_CARDS, way) if r in held), None)

    def is_better_kept(self, way: Way) -> bool:
        """Return whether the other card, if kept, pegs more in one way than the better would."""
        if self.other.card.rank in ranks_of(self.held_after(self.other.card)):
            return False  # Either move keeps one of that rank.
        ranks, mine = (self.best.card.rank, self.other.card.rank), (By.MY_LATER_CARDS, way)
        return self.gain_where(lambda g: (g.by, g.peg.way) == mine and g.peg.rank in ranks) > 0

    def replies(self, card: Card) -> dict[int, float]:
        """Return the chance that the next player lays each rank on a card."""
        times = self._courses[card].times.items()
        return summed((peg.rank, n) for peg, n in times if self._is_reply(card, peg))

    def risk(self, card: Card, way: Way) -> float:
        """Return what the reply to a card pegs in one way, on average."""
        points = self._courses[card].points.items()
        return sum(n for peg, n in points if peg.way is way and self._is_reply(card, peg))

    def count_after(self, card: Card) -> int:
        return self.view.total + card.value

    def held_after(self, card: Card) -> Cards:
        return without(self.view.hand, (card,))

    def pegs(self, *cards: Card) -> int:
        """Return what the last of these cards pegs if they are laid next.

        It is 0 if they do not fit, or would need more of a rank than the pack has.
        """
        ranks = [card.rank for card in (*self.view.pile, *cards)]
        if self.view.total + sum(card.value for card in cards) > MAX_COUNT:
            return 0
        if ranks.count(cards[-1].rank) > len(SUITS):
            return 0
        return points_of(score_play((*self.view.pile, *cards[:-1]), cards[-1]))

    def _pegs_after(self, card: Card, sign: int) -> list[Gain]:
        view, rules = self.view, self.view.rules
        stakes = point_stakes(rules, view.side)
        gains = []
        for peg, points in self._courses[card].points.items():
            stake = stakes[rules.side((view.seat + peg.after) % rules.seats)]
            gains.append(Gain(self._whose(card, peg), peg, sign * stake * points))
        return gains

    def _whose(self, card: Card, peg: FuturePeg) -> By:
        if peg.theirs:
            return By.THE_REPLY if self._is_reply(card, peg) else By.THEIR_LATER_CARDS
        if peg.after:
            return By.PARTNER
        return By.MY_LATER_CARDS if peg.later or peg.way is Way.GO else By.THIS_CARD

    def _is_reply(self, card: Card, peg: FuturePeg) -> bool:
        if peg.after != 1 or peg.later or not peg.rank:
            return False
        # After a go, that player's next card belongs to another count.
        return self.count_after(card) + of_rank(peg.rank).value <= MAX_COUNT


def of_rank(rank: int) -> Card:
    """Return a card to stand for a rank in the play, where suits do not matter."""
    return Card.of(rank, "C")
