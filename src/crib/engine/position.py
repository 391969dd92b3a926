"""A view in the numbers that the kernels take."""

from dataclasses import dataclass

import numpy as np

from crib.core.cards import JACK, Card, Cards
from crib.core.scoring import MAX_COUNT
from crib.core.view import View
from crib.engine.book import ROOT
from crib.engine.hands import RANKS
from crib.engine.kernels.search import ME, NOBODY, THEM
from crib.engine.kernels.shows import FLUSH_KEPT
from crib.engine.tables import Array, Tables

SUITED_BY_CHANCE = (1.0, 1.0, 1 / 4, 3 / 64, 0.0)
"""By cards played: how often they are of one suit, from different ranks that are not a flush."""


def indexes(cards: Cards) -> Array:
    return np.array([card.index for card in cards], np.int64)


def unseen_by(view: View) -> tuple[Array, Array]:
    """How many of each rank the seat has not seen, and which cards."""
    ranks, cards = [4] * RANKS, [1] * 52
    starter = () if view.starter is None else (view.starter,)
    for card in (*view.dealt, *starter, *(card for seat, card in view.plays if seat != view.seat)):
        ranks[card.rank - 1] -= 1
        cards[card.index] = 0
    return np.array(ranks, np.int64), np.array(cards, np.int64)


def needs(view: View) -> tuple[int, int]:
    """The holes left to this seat, and to the opponent."""
    target = view.rules.target
    return target - view.scores[view.seat], target - view.scores[1 - view.seat]


@dataclass(frozen=True, slots=True)
class Story:
    """The play so far, when it is this seat's turn."""

    plays: Array
    """The rows that `belief.infer` takes."""
    theirs: Cards
    passed: int
    """The most room that there was when the opponent could not play."""
    slot: int
    place: int
    """Where the book has this seat's choice."""
    pile: int
    last: int

    def nobs_played(self, starter: Card) -> bool:
        return Card.of(JACK, starter.suit) in self.theirs

    def flush(self, starter: Card) -> float:
        """The mean flush, if the opponent's four ranks all differ."""
        suits = {card.suit for card in self.theirs}
        if len(suits) > 1:
            return 0.0
        otherwise = (1 - FLUSH_KEPT) * SUITED_BY_CHANCE[len(self.theirs)]
        return FLUSH_KEPT / (FLUSH_KEPT + otherwise) * (4 + (starter.suit in suits))


def story_of(view: View, tables: Tables, facts: Array) -> Story:
    below, places, slot = facts["below"], facts["place"], ROOT
    rows: list[tuple[int, ...]] = []
    pile, last, passed, my_cards, their_pegs = 0, NOBODY, 0, view.rules.kept, 0
    for seat, card in (*view.plays, (view.seat, None)):
        room = MAX_COUNT - tables.pile_count.item(pile)
        count_ended = pile != 0 and (view.total == 0 if card is None else card.value > room)
        if count_ended or (pile != 0 and seat == view.seat and last == ME):
            passed = max(passed, room)
        if count_ended:
            their_pegs += last == THEM
            pile = 0
        role = int(seat == view.dealer)
        place = places.item(0, slot, role)
        if card is None:
            break
        rank, last = card.rank - 1, ME if seat == view.seat else THEM
        rows.append((last == THEM, rank, pile, my_cards, -their_pegs, place))
        slot = below.item(0, slot, role) + rank
        my_cards -= last == ME
        their_pegs += (last == THEM) * tables.pile_points.item(pile, rank)
        pile = tables.next_pile.item(pile, rank)
    plays = np.array(rows, np.int64).reshape(-1, 6)
    plays[:, 4] += needs(view)[1] + their_pegs
    theirs = tuple([card for seat, card in view.plays if seat != view.seat])
    return Story(plays, theirs, passed, slot, place, pile, last)
