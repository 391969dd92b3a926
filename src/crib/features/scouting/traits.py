"""Things that a player can be seen to do, which an opponent could count on."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from crib.core.cards import FIVE, JACK, RANKS, Card, Cards
from crib.core.scoring import MAX_COUNT, Kind, count_of, score_play
from crib.core.view import View

Test = Callable[[View, Cards], bool]

_ONE_OF_EACH = [Card.of(rank, "C") for rank in RANKS]


class Trait(NamedTuple):
    name: str
    words: str
    """What follows "You"."""
    shown_by: Test
    """Whether a choice of cards would show it."""


def _leading(test: Callable[[View, Card], bool]) -> Test:
    return lambda view, cards: not view.plays and test(view, cards[0])


def _following(test: Callable[[View, Card], bool]) -> Test:
    return lambda view, cards: bool(view.pile) and test(view, cards[0])


def _tossing(test: Callable[[Card, Card], bool], *, own: bool) -> Test:
    return lambda view, cards: view.owns_crib == own and test(*cards)


def _pegs(kind: Kind, view: View, card: Card) -> bool:
    return any(item.kind is kind for item in score_play(view.pile, card))


def _leaves_a_run(view: View, card: Card) -> bool:
    """Return whether a card pegs nothing itself, and could be answered with a run."""
    pile = (*view.pile, card)
    replies = (reply for reply in _ONE_OF_EACH if count_of(pile) + reply.value <= MAX_COUNT)
    return (
        view.held[1 - view.seat] > 0
        and not score_play(view.pile, card)
        and any(item.kind is Kind.RUN for reply in replies for item in score_play(pile, reply))
    )


def _has_twin(view: View, card: Card) -> bool:
    return sum(other.rank == card.rank for other in view.hand) > 1


def _is_highest(view: View, card: Card) -> bool:
    return card.rank == max(other.rank for other in view.playable)


def _is_lowest(view: View, card: Card) -> bool:
    return card.rank == min(other.rank for other in view.playable)


PLAY_TRAITS = (
    Trait("lead_low", "lead a card under five", _leading(lambda _, card: card.rank < FIVE)),
    Trait("lead_five", "lead a five", _leading(lambda _, card: card.rank == FIVE)),
    Trait("lead_ten", "lead a ten or a picture card", _leading(lambda _, card: card.value == 10)),
    Trait("lead_from_pair", "lead from a pair", _leading(_has_twin)),
    Trait(
        "pair_lead",
        "pair the lead",
        _following(lambda view, card: len(view.plays) == 1 and _pegs(Kind.PAIR, view, card)),
    ),
    Trait(
        "pair_later",
        "take a pair later in the play",
        _following(lambda view, card: len(view.plays) > 1 and _pegs(Kind.PAIR, view, card)),
    ),
    Trait("fifteen", "take a fifteen", _following(partial(_pegs, Kind.FIFTEEN))),
    Trait("run", "take a run", _following(partial(_pegs, Kind.RUN))),
    Trait("thirty_one", "take thirty-one", _following(partial(_pegs, Kind.THIRTY_ONE))),
    Trait(
        "five_or_21",
        "leave a count of 5 or 21 on the table",
        _following(lambda view, card: view.total + card.value in (5, 21)),
    ),
    Trait("invite_run", "leave the computer a run to make", _following(_leaves_a_run)),
    Trait("follow_high", "follow with your highest card", _following(_is_highest)),
    Trait("follow_low", "follow with your lowest card", _following(_is_lowest)),
)

_TOSSES: dict[str, tuple[str, Callable[[Card, Card], bool]]] = {
    "five": ("a five", lambda a, b: FIVE in (a.rank, b.rank)),
    "jack": ("a jack", lambda a, b: JACK in (a.rank, b.rank)),
    "pair": ("a pair", lambda a, b: a.rank == b.rank),
    "fifteen": ("a fifteen", lambda a, b: count_of((a, b)) == 15),
    "touching": ("touching cards", lambda a, b: abs(a.rank - b.rank) == 1),
    "low": ("a card under five", lambda a, b: min(a.rank, b.rank) < FIVE),
}

TOSS_TRAITS = tuple(
    Trait(f"{name}_to_{crib}", f"toss {what} to {whose} crib", _tossing(test, own=own))
    for crib, whose, own in (("own", "your own", True), ("theirs", "the computer's", False))
    for name, (what, test) in _TOSSES.items()
)
