"""The all-rounder, who goes by average points. It sits in for `classic` at the other tables."""

from collections import Counter
from math import comb
from typing import NamedTuple

from crib.core.cards import PACK, Cards, rank_value
from crib.core.scoring import MAX_COUNT
from crib.core.view import Phase, View, room_passed
from crib.engine.options import point_stakes
from crib.players.base import OPTIONS_EXPLAINED, Player, Reasons
from crib.players.club import Ranks, crib_mean, scorers
from crib.players.hand_means import keeps, starter_count

CARDS_AHEAD = 2
GAME = 20
"""Reaching the target, in points. It outweighs anything that one count can bring."""
SPARE = 0.01
"""For each pip played. Small cards are worth keeping for a go, and at lowball worth shedding."""


class AllRounder(Player):
    """Plays for average points.

    It heeds the score only where a card in the play could end the game.
    """

    def choose(self, view: View) -> Cards:
        if view.phase is Phase.TOSS:
            return weigh_tosses(view)[0].cards
        return view.playable if len(view.playable) == 1 else weigh_plays(view)[0].cards

    def explain(self, view: View) -> tuple[Cards, Reasons]:
        options = weigh_tosses(view) if view.phase is Phase.TOSS else weigh_plays(view)
        return options[0].cards, {
            "by": "all-rounder",
            "ask": view.phase.value,
            "lowball": view.rules.lowball,
            "options": [
                {"cards": [card.code for card in option.cards], "worth": round(option.worth, 3)}
                for option in options[:OPTIONS_EXPLAINED]
            ],
        }


class WeighedToss(NamedTuple):
    cards: Cards
    worth: float
    hand: float
    crib: float
    """The mean of the whole crib, whoever owns it."""


def weigh_tosses(view: View) -> list[WeighedToss]:
    """Return every toss, best first, by what its mean hand and crib are worth to this seat."""
    stake = point_stakes(view.rules, view.side)
    for_hand, for_crib = stake[view.side], stake[view.rules.side(view.dealer)]
    starters = starter_count(view.dealt)
    weighed = []
    for toss, points in keeps(tuple(sorted(view.dealt)), view.rules.tossed):
        hand, crib = points / starters, float(crib_mean(toss))
        weighed.append(WeighedToss(toss, for_hand * hand + for_crib * crib, hand, crib))
    return sorted(weighed, key=lambda option: -option.worth)


class WeighedPlay(NamedTuple):
    cards: Cards
    worth: float
    now: int
    """What the card pegs at once, the go aside."""


class _Line(NamedTuple):
    """One way in which the count could go on."""

    pile: Ranks
    total: int
    hand: Ranks
    held: tuple[int, ...]
    """By seat, and 0 for one that can play no more in this count."""
    scores: tuple[int, ...]
    ahead: int


def weigh_plays(view: View) -> list[WeighedPlay]:
    """Return every playable card, best first, looking two more cards ahead in this count.

    Another seat is taken to hold any of the unseen cards that its gos allow, and to play the one
    that scores most at once, or least at lowball.
    """
    pile = tuple([card.rank for card in view.pile])
    hand = tuple([card.rank for card in view.hand])
    held = tuple([0 if seat in view.gone else cards for seat, cards in enumerate(view.held)])
    line = _Line(pile, view.total, hand, held, view.scores, CARDS_AHEAD)
    search = _Search(view)
    spare = SPARE * point_stakes(view.rules, view.side)[view.side]
    weighed = [
        WeighedPlay(
            (card,),
            search.play(line, view.seat, card.rank) + spare * card.value,
            scorers(pile).get(card.rank, 0),
        )
        for card in sorted(view.playable)
    ]
    return sorted(weighed, key=lambda option: -option.worth)


class _Search:
    def __init__(self, view: View) -> None:
        self._rules, self._seat = view.rules, view.seat
        self._stakes = point_stakes(view.rules, view.side)
        self._known = len(view.pile)
        seen = {*view.dealt, view.starter, *[card for _, card in view.plays]}
        self._unseen = [
            Counter([card.rank for card in PACK if card.value > room and card not in seen])
            for room in room_passed(view)
        ]

    def play(self, line: _Line, seat: int, rank: int) -> float:
        """Return the worth of a seat's card and of what follows it."""
        points, total = scorers(line.pile).get(rank, 0), line.total + rank_value(rank)
        side, scores = self._rules.side(seat), line.scores
        worth = self._peg(scores, side, points)
        if not line.ahead or total == MAX_COUNT or scores[side] + points >= self._rules.target:
            return worth
        hand = line.hand
        if seat == self._seat:
            at = hand.index(rank)
            hand = hand[:at] + hand[at + 1 :]
        held, scores = _plus(line.held, seat, -1), _plus(scores, side, points)
        after = _Line((*line.pile, rank), total, hand, held, scores, line.ahead - 1)
        return worth + self._turn(after, self._rules.left_of(seat), seat)

    def _turn(self, line: _Line, seat: int, last: int) -> float:
        """Return the worth of a seat's turn, where `last` played the last card."""
        worth, stuck = 0.0, 1.0
        if seat == self._seat:
            if fits := {r for r in line.hand if line.total + rank_value(r) <= MAX_COUNT}:
                return max([self.play(line, seat, rank) for rank in fits])
        elif line.held[seat]:
            replies, stuck = self._replies(line, seat)
            for rank, chance in replies:  # From Python 3.12, `sum` rounds in another way.
                worth += chance * self.play(line, seat, rank)
        if not stuck:
            return worth
        if seat == last:
            return worth + stuck * self._peg(line.scores, self._rules.side(last), 1)
        passed = line._replace(held=_plus(line.held, seat, -line.held[seat]))
        return worth + stuck * self._turn(passed, self._rules.left_of(seat), last)

    def _replies(self, line: _Line, seat: int) -> tuple[list[tuple[int, float]], float]:
        """Return the chance that a seat plays each rank, and the chance that it cannot play."""
        points, supposed = scorers(line.pile), line.pile[self._known + 1 :]
        by_points: dict[int, dict[int, int]] = {}
        left = 0
        for rank, unseen in self._unseen[seat].items():
            if (cards := unseen - supposed.count(rank)) > 0:
                left += cards
                if line.total + rank_value(rank) <= MAX_COUNT:
                    by_points.setdefault(points.get(rank, 0), {})[rank] = cards
        held = min(line.held[seat], left)
        hands, replies, none_yet = comb(left, held), [], 1.0
        for made in sorted(by_points, reverse=not self._rules.lowball):
            alike = sum(by_points[made].values())
            left -= alike
            none = comb(left, held) / hands
            # At the end of a line only the points matter, so one rank stands for its equals.
            shares = by_points[made] if line.ahead else {next(iter(by_points[made])): alike}
            replies += [(rank, (none_yet - none) * cards / alike) for rank, cards in shares.items()]
            none_yet = none
        return replies, none_yet

    def _peg(self, scores: tuple[int, ...], side: int, points: int) -> float:
        return self._stakes[side] * (
            GAME if scores[side] + points >= self._rules.target else points
        )


def _plus(row: tuple[int, ...], at: int, amount: int) -> tuple[int, ...]:
    return (*row[:at], row[at] + amount, *row[at + 1 :])
