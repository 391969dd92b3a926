"""The reason where no one idea makes most of the gap: its two chief parts, in players' words."""

from collections.abc import Iterator
from typing import NamedTuple

from crib.core.scoring import MAX_COUNT
from crib.engine.courses import Way
from crib.engine.options import crib_stake
from crib.features.advice.figures import doing
from crib.features.advice.ideas import fits, in_points, named
from crib.features.advice.play_ideas import FIFTEEN, HIGH_COUNT, LOW_CARD, passed_up
from crib.features.advice.standing import as_it_stands
from crib.features.advice.toss_ideas import TwoTosses, crib_name, gift_in
from crib.features.advice.two_plays import LATER, MAKES, SCORES, By, TwoPlays
from crib.text.words import capital, in_order

IN_SIGHT = 2
"""What a player can see on the table is told before a later gain up to this many times as large."""
_MANY = {Way.FIFTEEN: "fifteens", Way.THIRTY_ONE: "thirty-ones", Way.PAIR: "pairs", Way.RUN: "runs"}


class Merit(NamedTuple):
    weight: float
    """What the better move gains by it in points, times `IN_SIGHT` if it can be seen."""
    words: str
    """What the move does, to follow "it"."""


def plain_sum(moves: TwoTosses | TwoPlays, *, by_points: bool) -> str:
    """Say that a move is better, on points or at this score, and the chief things that it does."""
    best, other = moves.best, moves.other
    advice = passed_up(moves) if isinstance(moves, TwoPlays) else None
    claim = f"{advice.lower()} and play {named(best)}" if advice else None
    if by_points:
        gap = in_points(best.points - other.points)
        claim = capital(claim or f"{doing(best)} beats {named(other)} by {gap}")
    else:
        claim = f"{as_it_stands(moves.view)}, {claim or f'{doing(best)} beats {named(other)}'}"
    merits = [m for m in _merits(moves) if m.weight > 0 and fits(f"{claim}: it {m.words}")]
    if not merits:
        return f"{claim}, though it gains no points on average."
    first, *others = sorted(merits, reverse=True)
    for second in others:
        both = f"{claim}: it {first.words}, and {second.words}."
        if second.weight >= first.weight / 4 and fits(both):
            return both
    return f"{claim}: it {first.words}."


def _merits(moves: TwoTosses | TwoPlays) -> Iterator[Merit]:
    if isinstance(moves, TwoTosses):
        yield from _of_a_toss(moves)
    elif moves.view.rules.lowball:
        yield from _of_a_lowball_play(moves)
    else:
        yield Merit(IN_SIGHT * moves.gain(By.THIS_CARD), "scores more at once")
        yield from _against_the_reply(moves)
        yield _for_the_go(moves)
        yield from _of_later_cards(moves)


def _of_a_toss(tosses: TwoTosses) -> Iterator[Merit]:
    view, best, other = tosses
    crib = crib_name(view)
    if crib_stake(view) > 0:
        yield Merit(tosses.crib, f"gives {crib} {gift_in(best.toss, other.toss) or 'more'}")
    elif gift := gift_in(other.toss, best.toss):
        yield Merit(tosses.crib, f"keeps {gift} out of {crib}")
    else:
        yield Merit(tosses.crib, f"gives {crib} less")
    yield Merit(tosses.hand, f"keeps a {'poorer' if view.rules.lowball else 'better'} hand")
    yield Merit(tosses.pegging, "keeps better cards for pegging")


def _against_the_reply(plays: TwoPlays) -> Iterator[Merit]:
    count = plays.count_after(plays.best.card)
    words = {
        Way.FIFTEEN: "gives away fewer fifteens",
        Way.THIRTY_ONE: "gives away fewer thirty-ones",
        Way.PAIR: "is less likely to be paired",
        Way.RUN: "gives away fewer runs"
        if plays.risk(plays.best.card, Way.RUN)
        else "offers no run",
    }
    if count > FIFTEEN:
        words[Way.FIFTEEN] = "takes the count past fifteen"
    elif count <= LOW_CARD:
        words[Way.FIFTEEN] = "is too low for a fifteen"
    for way in SCORES:
        yield Merit(IN_SIGHT * plays.gain(By.THE_REPLY, ways=[way]), words[way])


def _for_the_go(plays: TwoPlays) -> Merit:
    best, other = plays.best.card, plays.other.card
    count, size = plays.count_after(best), plays.gain(*LATER, ways=[Way.GO, Way.THIRTY_ONE])
    if HIGH_COUNT <= count < MAX_COUNT and best.value > other.value:
        return Merit(IN_SIGHT * size, f"makes {count} for a likely go")
    if other.value <= LOW_CARD and other.value < best.value:
        return Merit(IN_SIGHT * size, f"saves {other} for the go or thirty-one")
    if plays.gain(*LATER, ways=[Way.GO]) < size / 2:
        return Merit(size, "does better in the race to thirty-one")
    side = "your side" if plays.view.rules.seats > plays.view.rules.sides else "you"
    return Merit(size, f"gets {side} the go more often")


def _of_later_cards(plays: TwoPlays) -> Iterator[Merit]:
    """Yield what each player's later cards peg, the end of the count aside."""
    ways = (Way.RUN, Way.PAIR, Way.FIFTEEN)

    def chief_way(by: By) -> Way:
        return max(ways, key=lambda way: plays.gain(by, ways=[way]))

    way = chief_way(By.MY_LATER_CARDS)
    cards = plays.scorer(way) or in_order(plays.held_after(plays.best.card))
    mine = f"leaves {cards} more chance of {MAKES[way]}"
    if cards == plays.other.card:
        mine = f"keeps {cards} to make {MAKES[way]}"
    for by, words in (
        (By.MY_LATER_CARDS, mine),
        (By.PARTNER, f"helps your partner to {MAKES[chief_way(By.PARTNER)]}"),
        (By.THEIR_LATER_CARDS, f"lets them peg fewer {_MANY[chief_way(By.THEIR_LATER_CARDS)]}"),
    ):
        yield Merit(plays.gain(by, ways=ways), words)


def _of_a_lowball_play(plays: TwoPlays) -> Iterator[Merit]:
    theirs = By.THE_REPLY, By.THEIR_LATER_CARDS
    yield Merit(IN_SIGHT * plays.gain(By.THIS_CARD), "scores less at once")
    yield Merit(plays.gain(*LATER, ways=[Way.GO]), "leaves them the go more often")
    for way, many in _MANY.items():
        yield Merit(plays.gain(*theirs, ways=[way]), f"forces more {many} on them")
        yield Merit(plays.gain(By.MY_LATER_CARDS, ways=[way]), f"forces fewer {many} on you")
