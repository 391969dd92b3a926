"""Why one card beats another in the play, from how the engine sees the rest of it going."""

from collections.abc import Iterator
from typing import NamedTuple

from crib.core.cards import TEN, Card
from crib.core.scoring import MAX_COUNT, hand_total, score_play
from crib.core.view import View
from crib.engine.courses import Course, FuturePeg, Way, summed
from crib.engine.options import PlayOption
from crib.engine.question import needs
from crib.features.advice.appraisal import Appraisal
from crib.features.advice.causes import (
    Cause,
    against,
    chance_that,
    pegging_out,
    percent,
)
from crib.notation.cards import rank_name
from crib.text.counting import peg_reason
from crib.text.words import listed

MOST_REPLIES = 2
MOST_A_TIME = 6
STRONG_GUESS = 0.6
LEAST_GAP = 0.04
"""Between a sound opponent and a plain one, for it to be what a choice depends on."""

_WAYS = {Way.FIFTEEN: "fifteen", Way.THIRTY_ONE: "thirty-one", Way.PAIR: "a pair", Way.RUN: "a run"}
_ALIKE = ("second", "third", "fourth")


class Reply(NamedTuple):
    """A card with which the opponent would score straight back."""

    mean: float
    chance: float
    ranks: tuple[int, ...]
    pegs: str


class Plays:
    """The causes for which `best` beats `other`. Each compares them in that order.

    At lowball the two change places, since what would commend a card there condemns it.
    """

    def __init__(self, appraisal: Appraisal, best: PlayOption, other: PlayOption) -> None:
        self._appraisal, self._view = appraisal, appraisal.view
        if self._view.rules.lowball:
            best, other = other, best
        self._best, self._other = best, other
        self._courses = appraisal.course(best.cards), appraisal.course(other.cards)

    def points(self, *, mine: bool = True, theirs: bool = True) -> Iterator[Cause]:
        """Yield the causes in my pegs, in theirs, or in both. They are sized in points."""
        best, other = self._best, self._other
        if mine and best.now > other.now:
            pegs = peg_reason(score_play(self._view.pile, best.card))
            yield Cause(best.now - other.now, f"{best.card} pegs {pegs} at once")
        if theirs:
            yield from self._reply()
        ways = [way for way in Way if way is not Way.NOTHING]
        if mine:
            yield from (self._later(way, theirs=False) for way in ways)
        if theirs:
            yield from (self._later(way, theirs=True) for way in ways)

    def for_the_game(self) -> Iterator[tuple[Cause, bool]]:
        """Yield the causes that are sized in chance, each with whether it is about their pegs."""
        view = self._view
        need, their_need = needs(view)
        mine, theirs = pegging_out(view, *self._courses)
        yield from ((mine, False), (theirs, True))
        assert view.starter is not None
        hand = hand_total(view.kept, view.starter)
        if not view.owns_crib and hand < need:
            enough = [
                chance_that(c, lambda a, b: a + hand >= need and b < their_need)
                for c in self._courses
            ]
            words = (
                f"your hand counts {hand}, and you peg the other {need - hand} {against(*enough)}"
            )
            yield Cause(enough[0] - enough[1], words), False

    def _reply(self) -> Iterator[Cause]:
        view, best, other = self._view, self._best.card, self._other.card
        safe, risky = (
            replies(view, *pair) for pair in zip((best, other), self._courses, strict=True)
        )
        if not risky:
            return
        shown = [r for r in risky[:MOST_REPLIES] if r.mean >= risky[0].mean / 3]
        told = [
            f"{_card(view, other, r.ranks)} makes {r.pegs} ({percent(r.chance)} likely)"
            for r in shown
        ]
        costs = [sum(reply.mean for reply in each) for each in (risky, safe)]
        instead = f"{costs[1]:.1f}" if safe else "nothing"
        cost = f"so their reply averages {costs[0]:.1f}, against {instead} after {best}"
        yield Cause(costs[0] - costs[1], f"after {other}, {listed(told, 'or')}, {cost}")

    def _later(self, way: Way, *, theirs: bool) -> Cause:
        """Return the cause that lies in one side's later pegs of one kind."""

        def counts(peg: FuturePeg) -> bool:
            # This card and the reply to it are causes of their own.
            is_later = peg.later > 0 or peg.after > 1 or way is Way.GO
            return (peg.theirs, peg.way) == (theirs, way) and is_later

        def points_by_rank(course: Course) -> dict[int, float]:
            return summed((peg.rank, n) for peg, n in course.points.items() if counts(peg))

        def times_in_100(course: Course) -> float:
            return 100 * sum(n for peg, n in course.times.items() if counts(peg))

        partnered = self._view.rules.seats > self._view.rules.sides
        # The card after which that side pegs more comes first: for them, that is the worse card.
        if theirs:
            side, first, second = "they", self._other, self._best
            poorer, richer = self._courses
        else:
            side = "you and your partner" if partnered else "you"
            first, second = self._best, self._other
            richer, poorer = self._courses
        high, low = points_by_rank(richer), points_by_rank(poorer)
        most, least = sum(high.values()), sum(low.values())
        size = most - least
        if way is Way.GO:
            what = f"{side} take a go or the last card"
        else:
            ranks = sorted(rank for rank in high if high[rank] - low.get(rank, 0) >= size / 3)
            mostly = _mostly_with(ranks, held=not (theirs or partnered))
            what = f"{side} make {_WAYS[way]} later{mostly}"
        more, fewer = times_in_100(richer), times_in_100(poorer)
        often = f"{more:.0f} times in 100 deals, against {fewer:.0f}"
        if size > MOST_A_TIME * (more - fewer) / 100:  # It is the size of the score that differs.
            often = f"for {most:.1f} points on average, against {least:.1f}"
        return Cause(size, f"after {first.card} {what} {often} after {second.card}")


def replies(view: View, card: Card, course: Course) -> list[Reply]:
    """Return the next player's replies that would score on a card, costliest first.

    Ranks that score alike are one.
    """
    found: dict[str, list[FuturePeg]] = {}
    for peg in course.times:
        if peg.after != 1 or peg.later or peg.way in (Way.NOTHING, Way.GO):
            continue
        # After a go, that player's next card scores in another count.
        reply = Card.of(peg.rank, "C")
        fits = view.total + card.value + reply.value <= MAX_COUNT
        if fits and (items := score_play((*view.pile, card), reply)):
            found.setdefault(peg_reason(items), []).append(peg)
    alike = [
        Reply(
            sum(course.points[p] for p in pegs),
            sum(course.times[p] for p in pegs),
            tuple(p.rank for p in pegs),
            words,
        )
        for words, pegs in found.items()
    ]
    return sorted((reply for reply in alike if reply.chance >= 0.005), reverse=True)


def _holds(appraisal: Appraisal, rank: int) -> float:
    return sum(chance for held, chance in appraisal.holdings.items() if rank in held)


def _card(view: View, after: Card, ranks: tuple[int, ...]) -> str:
    """Name a reply, as "a 4 or 7", "a ten-card" or "a third K"."""
    if len(ranks) > 2 and min(ranks) >= TEN:
        return "a ten-card"
    pile = (*view.pile, after)
    alike = next((at for at, card in enumerate(reversed(pile)) if (card.rank,) != ranks), len(pile))
    if alike > 1:
        return f"a {_ALIKE[alike - 1]} {rank_name(after.rank)}"
    return _a(listed([rank_name(rank) for rank in ranks], "or"))


def _a(name: str) -> str:
    return f"{'an' if name[0] in 'A8' else 'a'} {name}"


def _mostly_with(ranks: list[int], *, held: bool) -> str:
    """Return a clause on the cards that most often make a score, if they are only one or two."""
    if not 0 < len(ranks) < 3:
        return ""
    names = listed([rank_name(rank) for rank in ranks], "or")
    cards = f"your {names}" if held else _a(names)
    return f", mostly with {cards},"
