"""Lines of play: the very cards by which one move scores and the other does not."""

from collections.abc import Sequence
from typing import NamedTuple

from crib.core.cards import ACE, JACK, KING, QUEEN, TEN, Card
from crib.core.scoring import MAX_COUNT, Kind, score_play
from crib.engine.courses import Way
from crib.features.advice.two_plays import MAKES, TwoPlays, of_rank
from crib.text.words import listed

MOST_REPLIES = 2
_NAMES = {ACE: "ace", JACK: "jack", QUEEN: "queen", KING: "king"}


class Line(NamedTuple):
    """My next card scores, after the better card and a reply or a go."""

    worth: float
    """What it pegs on average."""
    replies: list[int]
    """Likeliest first, and empty for a go."""
    answer: Card
    words: str


def line_on_a_reply(plays: TwoPlays, way: Way) -> Line | None:
    """Return my best answer in one way, on replies that the other card would not answer as well."""
    best, other = plays.best.card, plays.other.card
    if plays.view.rules.seats > 2:
        return None
    lines = []
    for answer in plays.held_after(best):
        worth = {
            rank: chance * points
            for rank, chance in plays.replies(best).items()
            if (points := _pegs_for(plays, way, best, of_rank(rank), answer))
            > _most_for(plays, way, other, of_rank(rank))
        }
        if worth:
            ranks = sorted(worth, key=lambda rank: -worth[rank])
            likely = [rank for rank in ranks if worth[rank] >= worth[ranks[0]] / 10]
            makes = score_name(plays, way, best, of_rank(likely[0]))
            words = f"if they play {any_of(likely)} on {best}, your {answer} makes {makes}"
            lines.append(Line(sum(worth.values()), likely, answer, words))
    return max(lines, default=None)


def line_on_a_go(plays: TwoPlays, way: Way) -> Line | None:
    """Return my card that scores in one way straight after the better card, if they say go."""
    best, count = plays.best.card, plays.count_after(plays.best.card)
    if count + TEN <= MAX_COUNT:
        return None
    chance = 1 - sum(plays.replies(best).values())
    go = "they say go" if plays.view.rules.seats == 2 else "the others say go"
    for answer in plays.held_after(best):
        points = _pegs_for(plays, way, best, answer)
        if points > _most_for(plays, way, plays.other.card):
            makes = score_name(plays, way, best)
            words = f"{best} makes {count}, and if {go}, your {answer} makes {makes}"
            return Line(chance * points, [], answer, words)
    return None


def way_of(plays: TwoPlays, *cards: Card) -> Way:
    """Return what the last of these cards would peg for, as a course puts it down."""
    if not plays.pegs(*cards):
        return Way.NOTHING
    kinds = {item.kind for item in score_play((*plays.view.pile, *cards[:-1]), cards[-1])}
    if Kind.RUN in kinds:
        return Way.RUN
    if kinds - {Kind.FIFTEEN, Kind.THIRTY_ONE}:
        return Way.PAIR
    return Way.FIFTEEN if Kind.FIFTEEN in kinds else Way.THIRTY_ONE


def score_name(plays: TwoPlays, way: Way, *laid: Card) -> str:
    """Name what the next card makes in one way. A pair on a pair is three alike."""
    ranks = [card.rank for card in (*plays.view.pile, *laid)]
    if way is not Way.PAIR or ranks[-2:] != [ranks[-1]] * 2:
        return MAKES[way]
    return "four alike" if ranks[-3:] == [ranks[-1]] * 3 else "three alike"


def rank_name(rank: int) -> str:
    return _NAMES.get(rank, str(rank))


def any_of(ranks: Sequence[int]) -> str:
    """Name some ranks, as "an 8", "a 4 or 7" or "a ten-card"."""
    if sum(rank >= TEN for rank in ranks) > 2:
        return "a ten-card"
    names = listed([rank_name(rank) for rank in sorted(ranks[:MOST_REPLIES])], "or")
    return f"{'an' if names.startswith(('ace', '8')) else 'a'} {names}"


def _pegs_for(plays: TwoPlays, way: Way, *cards: Card) -> int:
    return plays.pegs(*cards) if way_of(plays, *cards) is way else 0


def _most_for(plays: TwoPlays, way: Way, mine: Card, *reply: Card) -> int:
    """Return the most that my next card could peg in one way, after one of mine and any reply."""
    answers = plays.held_after(mine)
    return max((_pegs_for(plays, way, mine, *reply, card) for card in answers), default=0)
