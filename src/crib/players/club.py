"""The yardstick. Every strength figure is measured against it, so its play must never change.

All its sums are whole numbers, so that a tie is a tie on every machine.
"""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, perm, prod

from crib.core.cards import JACK, PACK, RANKS, SUITS, Card, Cards, ranks_of, without
from crib.core.rules import CRIB_SIZE
from crib.core.scoring import MAX_COUNT, count_of, points_of, rank_points, score_play
from crib.core.view import Phase, View
from crib.players.base import Player
from crib.players.hand_means import keeps, starter_count

Ranks = tuple[int, ...]

_ANY_SUIT = {rank: Card.of(rank, SUITS[0]) for rank in RANKS}


class Club(Player):
    """Tosses for the best mean hand and crib, and pegs with an eye on the reply."""

    def choose(self, view: View) -> Cards:
        # `max` takes the first of equals, which is the rule for ties.
        if view.phase is Phase.TOSS:
            tosses = _weigh_tosses(view)
            return max(tosses, key=tosses.__getitem__)
        if len(playable := view.playable) == 1:
            return playable
        plays, _ = weigh_plays(view)
        return (max(plays, key=plays.__getitem__),)


def crib_mean(toss: Cards) -> Fraction:
    """Return the mean crib of these ranks, unsuited, when the rest of it comes from the pack."""
    return Fraction(_crib_sum(ranks_of(toss)), _crib_count(len(toss)))


def _weigh_tosses(view: View) -> dict[Cards, int]:
    cribs = _crib_count(view.rules.tossed)
    starters = starter_count(view.dealt) * (1 if view.owns_crib else -1)
    return {
        toss: hand * cribs + _crib_sum(ranks_of(toss)) * starters
        for toss, hand in keeps(view.dealt, view.rules.tossed)
    }


def _crib_count(tossed: int) -> int:
    """Return the ways to draw, in order, the rest of a crib and then its starter."""
    return perm(len(PACK) - tossed, CRIB_SIZE + 1 - tossed)


@cache
def _crib_sum(ranks: Ranks) -> int:
    """Return a crib's points, summed over those ways. Each toss is worked out when first met."""
    toss = tuple(map(Card.of, ranks, SUITS))
    rest = without(PACK, toss)
    drawn = CRIB_SIZE + 1 - len(toss)
    left = Counter(card.rank for card in rest)
    total = 0
    for draw in combinations_with_replacement(RANKS, drawn):
        if ways := prod([comb(left[rank], draw.count(rank)) for rank in set(draw)]):
            starter, *others = (_ANY_SUIT[rank] for rank in draw)
            total += ways * factorial(drawn) * rank_points((*toss, *others), starter)

    draws_to_a_starter = perm(len(rest) - 1, drawn - 1)
    draws_with_its_jack = (drawn - 1) * perm(len(rest) - 2, drawn - 2)
    for starter in rest:
        if starter.rank != JACK:
            tossed_nobs = Card.of(JACK, starter.suit) in toss
            total += draws_to_a_starter if tossed_nobs else draws_with_its_jack
    return total


def weigh_plays(view: View) -> tuple[dict[Card, int], int]:
    """Return the value of each playable card, and how many of these units make a point."""
    assert view.starter is not None
    seen = [card.rank for card in {*view.dealt, view.starter, *[card for _, card in view.plays]}]
    unseen = len(PACK) - len(seen)
    held = view.held[view.rules.left_of(view.seat)]
    pile = tuple([card.rank for card in view.pile])
    values = {}
    for card in view.playable:
        made = scorers(pile).get(card.rank, 0)
        replies = scorers((*pile, card.rank)).items()
        risked = sum([points * (len(SUITS) - seen.count(rank)) for rank, points in replies])
        values[card] = 100 * (made * unseen - risked * held) + card.value * unseen
    return values, 100 * unseen


@lru_cache(maxsize=8192)
def scorers(ranks: Ranks) -> dict[int, int]:
    """Return the ranks that fit on a pile and score, with their points."""
    pile = [_ANY_SUIT[rank] for rank in ranks]
    room = MAX_COUNT - count_of(pile)
    return {
        rank: points_of(items)
        for rank, card in _ANY_SUIT.items()
        if card.value <= room
        and ranks.count(rank) < len(SUITS)
        and (items := score_play(pile, card))
    }
