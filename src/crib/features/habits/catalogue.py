"""Every habit that Crib looks for, and how each is recognised from the cards."""

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from crib.core.cards import FIVE, JACK, RANKS, Card, Cards, without
from crib.core.errors import CribError
from crib.core.scoring import MAX_COUNT, Kind, count_of, points_of, rank_points, score_play
from crib.core.view import Phase, View

_ONE_OF_EACH = [Card.of(rank, "C") for rank in RANKS]
_NEAR_THE_END = 26


class Habit(NamedTuple):
    """A kind of move. It is a fault only where another move is clearly better."""

    name: str
    """It is stored, and typed."""
    title: str
    advice: str
    phase: Phase
    shown_by: Callable[[View, Cards], bool]
    """Whether a choice of cards is that kind of move."""
    lowball: bool = False

    def belongs_to(self, view: View) -> bool:
        return view.phase is self.phase and view.rules.lowball == self.lowball

    def can_arise(self, view: View) -> bool:
        """Return whether a seat has a choice between this kind of move and another."""
        if not self.belongs_to(view):
            return False
        if view.phase is Phase.TOSS:
            choices = combinations(view.hand, view.rules.tossed)
        else:
            choices = combinations(view.playable, 1)
        return len({self.shown_by(view, cards) for cards in choices}) == 2


# The toss


def _has(rank: int, cards: Cards) -> bool:
    return any(card.rank == rank for card in cards)


def _are_apart(ranks: int, cards: Cards) -> bool:
    return len(cards) == 2 and abs(cards[0].rank - cards[1].rank) == ranks


def _work_together(cards: Cards) -> bool:
    """Return whether a toss has a five, a fifteen, a pair or the start of a run."""
    close = any(_are_apart(ranks, cards) for ranks in (0, 1, 2))
    return close or _has(FIVE, cards) or count_of(cards) in (5, 15)


def _in_sight(keep: Cards) -> int:
    """Return what some kept cards score before the starter is cut."""
    return rank_points(keep[:-1], keep[-1]) + (len(keep) if _is_flush(keep) else 0)


def _is_flush(keep: Cards) -> bool:
    return len({card.suit for card in keep}) == 1


@lru_cache(maxsize=4)
def _least_and_most(hand: Cards, kept: int) -> tuple[int, int]:
    points = [_in_sight(keep) for keep in combinations(hand, kept)]
    return min(points), max(points)


def _keeps_most(view: View, toss: Cards) -> bool:
    return _in_sight(without(view.hand, toss)) == _least_and_most(view.hand, view.rules.kept)[1]


def _keeps_least(view: View, toss: Cards) -> bool:
    return _in_sight(without(view.hand, toss)) == _least_and_most(view.hand, view.rules.kept)[0]


def _is_greedy(view: View, toss: Cards) -> bool:
    """Return whether a toss keeps the most points, but feeds their crib or starves its own."""
    return _keeps_most(view, toss) and _work_together(toss) != view.owns_crib


# The play


def _pegs(view: View, card: Card) -> int:
    return points_of(score_play(view.pile, card))


def _leads(view: View, cards: Cards, *values: int) -> bool:
    return not view.pile and cards[0].value in values


def _leads_a_single(view: View, cards: Cards) -> bool:
    """Return whether a lead is not from a pair, in a hand that has one other than fives."""
    ranks = [card.rank for card in view.hand]
    pairs = {rank for rank in ranks if ranks.count(rank) > 1 and rank != FIVE}
    return not view.pile and bool(pairs) and cards[0].rank not in pairs


def _pairs_the_lead(view: View, cards: Cards) -> bool:
    return len(view.pile) == 1 and view.pile[0].rank == cards[0].rank


def _leaves_a_run(view: View, cards: Cards) -> bool:
    """Return whether a card pegs nothing itself, and the next player could make a run on it."""
    pile = (*view.pile, *cards)
    if not view.pile or _pegs(view, cards[0]) or not view.held[view.rules.left_of(view.seat)]:
        return False
    replies = (reply for reply in _ONE_OF_EACH if count_of(pile) + reply.value <= MAX_COUNT)
    return any(item.kind is Kind.RUN for reply in replies for item in score_play(pile, reply))


def _follows_with(pick: Callable[..., int], view: View, cards: Cards) -> bool:
    """Return whether a card that pegs nothing is the highest or the lowest that could follow."""
    rank = pick(card.rank for card in view.playable)
    return bool(view.pile) and cards[0].rank == rank and not _pegs(view, cards[0])


_USUAL = (
    Habit(
        "five_to_theirs",
        "You toss fives to their crib",
        "A five makes fifteen with every ten and picture card, so keep it if you can.",
        Phase.TOSS,
        lambda view, toss: not view.owns_crib and _has(FIVE, toss),
    ),
    Habit(
        "pair_to_theirs",
        "You toss pairs to their crib",
        "A pair gives them two points, and often grows. Look for two cards that are far apart.",
        Phase.TOSS,
        lambda view, toss: not view.owns_crib and _are_apart(0, toss),
    ),
    Habit(
        "fifteen_to_theirs",
        "You toss fifteens to their crib",
        "Add up the two cards before you let them go. A seven and an eight are among the worst.",
        Phase.TOSS,
        lambda view, toss: not view.owns_crib and count_of(toss) == 15,
    ),
    Habit(
        "touching_to_theirs",
        "You toss touching cards to their crib",
        "Cards such as a six and a seven grow into runs. Give them two that are far apart.",
        Phase.TOSS,
        lambda view, toss: not view.owns_crib and _are_apart(1, toss),
    ),
    Habit(
        "jack_to_theirs",
        "You toss jacks to their crib",
        "A jack can score for nobs, and fits into runs. A king or a queen gives less away.",
        Phase.TOSS,
        lambda view, toss: not view.owns_crib and _has(JACK, toss),
    ),
    Habit(
        "broke_flush",
        "You break up a flush",
        "Look at the suits before you toss. A hand that is all of one suit scores a point a card.",
        Phase.TOSS,
        lambda view, toss: not _is_flush(without(view.hand, toss)),
    ),
    Habit(
        "starved_own_crib",
        "You starve your own crib",
        "The crib is yours, so give it a five, a pair, a fifteen or two cards that are close.",
        Phase.TOSS,
        lambda view, toss: view.owns_crib and not _work_together(toss),
    ),
    Habit(
        "weak_hand",
        "You break up your best hand",
        "Count each hand that you could keep. Give up points only if the crib makes up for them.",
        Phase.TOSS,
        lambda view, toss: not _keeps_most(view, toss),
    ),
    Habit(
        "greedy_hand",
        "You keep the most points and forget the crib",
        "It can pay to keep a point or two less, to help your own crib or to spoil theirs.",
        Phase.TOSS,
        _is_greedy,
    ),
    Habit(
        "lead_five",
        "You lead a five",
        "Any ten or picture card then makes fifteen. A card under five is the safest lead.",
        Phase.PLAY,
        lambda view, cards: _leads(view, cards, 5),
    ),
    Habit(
        "lead_ten",
        "You lead a ten or a picture card",
        "Players keep their fives, and a five makes fifteen. A card under five is safer.",
        Phase.PLAY,
        lambda view, cards: _leads(view, cards, 10),
    ),
    Habit(
        "lead_middle",
        "You lead a six, seven, eight or nine",
        "They can make fifteen on it. Lead one only when you hold a card that pegs back.",
        Phase.PLAY,
        lambda view, cards: _leads(view, cards, 6, 7, 8, 9),
    ),
    Habit(
        "lead_single",
        "You hold a pair and lead another card",
        "Lead from the pair. If they pair your card, you play the third for six points.",
        Phase.PLAY,
        _leads_a_single,
    ),
    Habit(
        "pair_lead",
        "You pair the lead when it is bait",
        "Players often lead from a pair. You peg two, and their third card pegs six.",
        Phase.PLAY,
        _pairs_the_lead,
    ),
    Habit(
        "took_bait",
        "You take points that cost you more",
        "Before you peg, ask what they can peg back, and whether you can afford it.",
        Phase.PLAY,
        lambda view, cards: _pegs(view, cards[0]) > 0 and not _pairs_the_lead(view, cards),
    ),
    Habit(
        "missed_points",
        "You pass up points in the pegging",
        "At every turn, look for a fifteen, a pair, a run or thirty-one.",
        Phase.PLAY,
        lambda view, cards: _pegs(view, cards[0]) < max(_pegs(view, c) for c in view.playable),
    ),
    Habit(
        "five_or_21",
        "You make the count 5 or 21",
        "Any ten or picture card then pegs two, and there are sixteen of them in the pack.",
        Phase.PLAY,
        lambda view, cards: bool(view.pile) and view.total + cards[0].value in (5, 21),
    ),
    Habit(
        "opened_run",
        "You let them make a run",
        "Play three or more away from their card, unless you can carry the run on yourself.",
        Phase.PLAY,
        _leaves_a_run,
    ),
    Habit(
        "follow_low",
        "You spend your low cards too soon",
        "Keep a low card for the end of the count, where it takes the go or makes thirty-one.",
        Phase.PLAY,
        lambda view, cards: _follows_with(min, view, cards),
    ),
    Habit(
        "follow_high",
        "You follow with your highest card",
        "First ask what count it leaves them, and what you will have left to answer with.",
        Phase.PLAY,
        lambda view, cards: _follows_with(max, view, cards),
    ),
)

_AT_LOWBALL = (
    Habit(
        "lowball_kept_five",
        "At lowball, you keep a five",
        "A five makes fifteen with every ten and picture card, so let it go if you can.",
        Phase.TOSS,
        lambda view, toss: _has(FIVE, without(view.hand, toss)),
    ),
    Habit(
        "lowball_fed_own_crib",
        "At lowball, you feed your own crib",
        "Your crib counts against you, so give it two cards that are far apart.",
        Phase.TOSS,
        lambda view, toss: view.owns_crib and _work_together(toss),
    ),
    Habit(
        "lowball_spared_their_crib",
        "At lowball, you give their crib too little",
        "Their crib counts against them, so give it a five, a pair or two cards that are close.",
        Phase.TOSS,
        lambda view, toss: not view.owns_crib and not _work_together(toss),
    ),
    Habit(
        "lowball_kept_points",
        "At lowball, you keep more points than you need to",
        "Break up your pairs, fifteens and runs, and keep cards that are far apart.",
        Phase.TOSS,
        lambda view, toss: not _keeps_least(view, toss),
    ),
    Habit(
        "lowball_pegged",
        "At lowball, you peg when you need not",
        "Before you play a card, see whether it makes a fifteen, a pair, a run or thirty-one.",
        Phase.PLAY,
        lambda view, cards: _pegs(view, cards[0]) > min(_pegs(view, c) for c in view.playable),
    ),
    Habit(
        "lowball_took_go",
        "At lowball, you take the count close to 31",
        "If nobody else can play, the go is yours. Leave room for another card if you can.",
        Phase.PLAY,
        lambda view, cards: _NEAR_THE_END <= view.total + cards[0].value < MAX_COUNT,
    ),
)

HABITS = {
    habit.name: habit for habit in (*_USUAL, *(each._replace(lowball=True) for each in _AT_LOWBALL))
}
"""By name. Of two that one move shows, the more particular comes first."""


def habit_named(typed: str) -> Habit:
    """Return a habit by its name, in either case, and with spaces or dashes between its words."""
    name = "_".join(typed.lower().replace("-", " ").split())
    if name not in HABITS:
        raise CribError(f"there is no habit of that name; choose from {', '.join(HABITS)}")
    return HABITS[name]
