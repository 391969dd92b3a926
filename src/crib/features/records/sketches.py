"""What a deal that was only partly noted can be checked against, and what follows from it."""

from collections.abc import Sequence
from dataclasses import replace

from crib.core.actions import Skip
from crib.core.cards import JACK, RANKS, SUITS, Cards
from crib.core.errors import CribError
from crib.core.game import Game
from crib.core.rules import Counting
from crib.core.scoring import POSSIBLE_HANDS, hand_total
from crib.core.view import Phase
from crib.features.records.layout import Layout
from crib.features.records.stand_ins import Counted, stand_ins
from crib.notation.cards import UNSEEN, Mark

Scores = tuple[int | None, ...]

BEST_COUNT = 29
_MOST_PEGGED = 32
"""Thirty in the play, and his heels."""


def sketch_cards(layout: Layout, shows: Sequence[Counted]) -> Cards:
    """Return cards that bear out the counts of the hands that were seen.

    The rest stand for nothing.
    """
    marks = list(layout.marks)
    # Hands get the highest, which allow every go. The starter must not be a jack.
    order = [rank for rank in reversed(RANKS) if rank != JACK]
    for place in (place for place, mark in enumerate(marks) if mark == UNSEEN):
        held = [mark.rank for mark in marks]
        marks[place] = Mark(next(rank for rank in order if held.count(rank) < len(SUITS)), "")
    filled = replace(layout, marks=marks)
    aims = [show if _is_seen(layout, show) else show._replace(points=None) for show in shows]
    free = [show._replace(points=None) for show in shows]
    for tried in (
        aims,
        *([*aims[:at], free[at], *aims[at + 1 :]] for at in range(len(aims))),
        free,
    ):
        if cards := stand_ins(filled, tried):
            return cards
    raise AssertionError("a deal of one pack can always be given suits")


def check_counts(layout: Layout, shows: Sequence[Counted], cards: Cards, whose: list[str]) -> None:
    for show, what in zip(shows, whose, strict=True):
        if show.points is None:
            continue
        if show.points not in POSSIBLE_HANDS:
            raise CribError(f"{what} cannot count {show.points}")
        if _is_seen(layout, show) and (worth := _worth(layout, show, cards)) != show.points:
            raise CribError(f"{what} counts {worth}, not {show.points}")


def closing_skip(
    game: Game,
    layout: Layout,
    shows: Sequence[Counted],
    cards: Cards,
    scores: Scores,
    labels: Sequence[str],
) -> Skip:
    """Return the skip over the rest of the deal.

    Where the scores and every count are sure, so is the pegging.
    """
    rules = game.rules
    owners = [(game.dealer + step) % rules.seats for step in (*range(1, rules.seats + 1), 0)]
    pegs: list[int | None] = [None] * rules.seats
    counts = tuple([show.points if at >= game.shown else None for at, show in enumerate(shows)])
    if not game.scores_known or rules.counting is Counting.MUGGINS:
        return Skip(scores, counts, tuple(pegs))
    for side, score in enumerate(scores):
        if score is None or score == rules.target:
            continue
        left = [s for s, seat in zip(shows, owners, strict=True) if rules.side(seat) == side]
        left = [show for show in left if shows.index(show) >= game.shown]
        bounds = [_bounds(layout, show, cards) for show in left]
        least, most = (game.scores[side] + sum(b[end] for b in bounds) for end in (0, 1))
        playing = game.phase is Phase.PLAY
        if rules.target in scores:  # The win may have come before these were counted.
            least = game.scores[side]
        if score < least:
            raise CribError(f"{labels[side]} has at least {least} by now, not {score}")
        still_to_peg = _MOST_PEGGED * rules.seats // rules.sides if playing else 0
        if score > most + still_to_peg:
            raise CribError(
                f"{labels[side]} cannot go from {game.opening_scores[side]} to {score} in this"
                " deal; if deals were left out, give the score before this one too"
            )
        if playing and least == most and rules.target not in scores and rules.seats == rules.sides:
            first_deal = game.deal_number == 1 and not any(game.opening_scores)
            head_start = rules.head_start if first_deal and side != game.dealer else 0
            pegs[side] = score - least + game.scores[side] - game.opening_scores[side] - head_start
    return Skip(scores, counts, tuple(pegs))


def _is_seen(layout: Layout, show: Counted) -> bool:
    return all(layout.marks[place].rank for place in (*show.places, layout.starter))


def _worth(layout: Layout, show: Counted, cards: Cards) -> int:
    hand = [cards[place] for place in show.places]
    return hand_total(hand, cards[layout.starter], crib=show.crib)


def _bounds(layout: Layout, show: Counted, cards: Cards) -> tuple[int, int]:
    """Return the least and the most that a hand or crib can have counted."""
    if show.points is not None:
        return show.points, show.points
    if not _is_seen(layout, show):
        return 0, BEST_COUNT
    worth, hand = _worth(layout, show, cards), [layout.marks[place] for place in show.places]
    if all(mark.suit for mark in (*hand, layout.marks[layout.starter])):
        return worth, worth
    suits, ranks = {mark.suit for mark in hand} - {""}, {mark.rank for mark in hand}
    most = worth
    if JACK in ranks:  # It may be nobs.
        most += 1
    if len(suits) < 2 and len(ranks) == len(hand):  # It may be a flush.
        most += len(hand) + 1
    return worth, most
