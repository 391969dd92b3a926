"""Why one toss beats another: the hand, the crib and the pegging, as far as each will count."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from crib.core.cards import PACK, Cards, without
from crib.core.scoring import hand_total
from crib.engine.courses import Course
from crib.engine.options import TossOption, crib_stake, own_stake
from crib.engine.question import needs, pone_first
from crib.features.advice.appraisal import Appraisal
from crib.features.advice.causes import (
    EQUAL_POINTS,
    Cause,
    against,
    chance_that,
    is_a_race_for_two,
    pegging_out,
)
from crib.text.seats import whose_crib
from crib.text.words import in_order, listed

COUNTED = 0.5
"""A part of the deal is spoken of only if it is counted at least this often."""


class ShowChances(NamedTuple):
    """The chance of each way that the deal can go, once the play has not ended the game."""

    reached: float
    pone_out: float
    dealer_out: float
    """By the hand alone."""

    @property
    def dealers_hand(self) -> float:
        """The chance that the dealer's hand is counted. Pone's is whenever the show is reached."""
        return self.reached - self.pone_out

    @property
    def crib(self) -> float:
        return self.dealers_hand - self.dealer_out


class Tosses:
    """The causes for which `best` beats `other`. Each compares them in that order."""

    def __init__(self, appraisal: Appraisal, best: TossOption, other: TossOption) -> None:
        self._appraisal, self._view = appraisal, appraisal.view
        self._best, self._other = best, other
        self._starters = without(PACK, self._view.dealt)
        self._hands = [self._totals(option.keep) for option in (best, other)]
        self._shows: list[ShowChances] = []
        if appraisal.board and is_a_race_for_two(self._view):
            self._shows = list(map(self._show, self._courses, self._hands))

    @cached_property
    def _courses(self) -> list[Course]:
        return [self._appraisal.course(option.cards) for option in (self._best, self._other)]

    @property
    def all_counted(self) -> bool:
        return all(show.crib >= COUNTED for show in self._shows)

    @property
    def trades(self) -> bool:
        """Whether the better toss gains in some part, whatever it gives up in the others."""
        return max(self._gains()) >= EQUAL_POINTS

    def sum_in_words(self) -> str:
        """Tell every part, rounded so that they add up to the difference as it is shown."""
        gains, whole = self._gains(), round(10 * (self._best.points - self._other.points))
        tenths = [round(10 * gain) for gain in gains]
        while extra := sum(tenths) - whole:
            way = 1 if extra > 0 else -1
            tenths[max(range(3), key=lambda at: way * (tenths[at] - 10 * gains[at]))] -= way
        wordings = self._hand_words, self._crib_words, _pegging_words
        parts = [(n, in_words(n / 10)) for n, in_words in zip(tenths, wordings, strict=True)]
        parts.sort(reverse=True)
        gained = [words for n, words in parts if n > 0]
        lost = [words for n, words in parts if n < 0]
        return ", though ".join(listed(each) for each in (gained, lost) if each)

    def points(self, *, mine: bool = True, theirs: bool = True) -> Iterator[Cause]:
        """Yield the causes that are sized in points, but none that is unlikely to be counted."""
        dealer = self._view.owns_crib
        hand, crib, _ = self._gains()
        hand_counted = [show.dealers_hand if dealer else show.reached for show in self._shows]
        if mine and all(chance >= COUNTED for chance in hand_counted):
            yield Cause(hand, self._hand_words(hand))
        if self.all_counted and (mine if dealer else theirs):
            yield Cause(crib, self._crib_words(crib))
        keep = f"with {in_order(self._best.keep)} in your hand"
        rules, stake = self._view.rules, own_stake(self._view)
        we_peg = "your side pegs" if rules.seats > rules.sides else "you peg"
        they_peg = "the nearer of your rivals pegs" if rules.sides > 2 else "they peg"
        if mine:
            ours, others = (chance_that(c, lambda pegs, _: pegs) for c in self._courses)
            words = f"{keep} {we_peg} {ours:.1f} on average, against {others:.1f}"
            yield Cause(stake * (ours - others), words)
        if theirs:
            ours, others = (chance_that(c, lambda _, pegs: pegs) for c in self._courses)
            words = f"{keep} {they_peg} {ours:.1f} on average, against {others:.1f}"
            yield Cause(stake * (others - ours), words)

    def for_the_game(self) -> Iterator[tuple[Cause, bool]]:
        """Yield the causes that are sized in chance, each with whether it is about their points."""
        view, shows = self._view, self._shows
        mine, theirs = pegging_out(view, *self._courses)
        keep = f"with {in_order(self._best.keep)} in your hand"
        yield mine._replace(words=f"{keep} {mine.words}"), False
        yield theirs._replace(words=f"{keep} {theirs.words}"), True
        # Of the deals that get as far as the show, or this would only repeat who pegs out.
        out = [show.pone_out / max(show.reached, 1e-9) for show in shows]
        size = (out[0] - out[1]) * shows[0].reached
        if view.owns_crib:
            yield Cause(-size, f"{keep} their pegs and hand put them out {against(*out)}"), True
            out = [show.dealer_out / max(show.dealers_hand, 1e-9) for show in shows]
            size = (out[0] - out[1]) * min(shows[0].dealers_hand, shows[0].crib + shows[1].crib)
            if not self.all_counted:
                words = f"if they fall short, your pegs and hand are enough {against(*out)}"
                yield Cause(size, words), False
        else:
            yield Cause(size, f"your pegs and hand are enough {against(*out)}"), False

    def reaching(self, holes: int) -> Cause:
        """Return how the keep gets so many holes by its count alone. It is sized in chance."""
        ours, others = (
            sum(n for points, n in hand.items() if points >= holes) for hand in self._hands
        )
        keep, all_of_them = in_order(self._best.keep), len(self._starters)
        how = f"{keep} is a sure {min(self._hands[0])}"
        if ours < all_of_them:
            how = f"{keep} counts {holes} or more with {ours} of the {all_of_them} starters"
        if others != ours:
            how += f", where {in_order(self._other.keep)} gets there with {others or 'none'}"
            if ours == all_of_them:
                how += f" of the {all_of_them} starters"
        return Cause((ours - others) / all_of_them, how if ours else "")

    def _totals(self, keep: Cards) -> Counter[int]:
        return Counter(hand_total(keep, starter) for starter in self._starters)

    def _gains(self) -> tuple[float, float, float]:
        """Return what the better toss gains in the hand, the crib and the pegging."""
        best, other, view = self._best, self._other, self._view
        return (
            own_stake(view) * (best.hand - other.hand),
            crib_stake(view) * (best.crib - other.crib),
            best.pegging - other.pegging,
        )

    def _hand_words(self, gain: float) -> str:
        change = _more_or_less(gain / own_stake(self._view))
        return f"the hand, {in_order(self._best.keep)}, counts {change}"

    def _crib_words(self, gain: float) -> str:
        stake = crib_stake(self._view)
        crib = whose_crib(self._view) if self._view.owns_crib else "their crib"
        words = f"{crib} gets {_more_or_less(gain / stake)}"
        return words if abs(stake) == 1 else f"{words} (which counts half, with two rivals)"

    def _show(self, course: Course, my_totals: Counter[int]) -> ShowChances:
        my_hand: Mapping[int, float] = {
            points: n / len(self._starters) for points, n in my_totals.items()
        }
        hands = pone_first(self._view, (my_hand, course.their_hand))
        mine, theirs = needs(self._view)
        found = [0.0, 0.0, 0.0]
        for pegs, chance in course.totals.items():
            pone_left, dealer_left = pone_first(self._view, (mine - pegs[0], theirs - pegs[1]))
            if min(pone_left, dealer_left) > 0:
                pone_out = _at_least(hands[0], pone_left)
                ways = 1, pone_out, (1 - pone_out) * _at_least(hands[1], dealer_left)
                found = [was + chance * way for was, way in zip(found, ways, strict=True)]
        return ShowChances(*(each / sum(course.totals.values()) for each in found))


def _more_or_less(points: float) -> str:
    return f"{abs(points):.1f} {'more' if points > 0 else 'less'}"


def _pegging_words(gain: float) -> str:
    return f"the pegging goes {abs(gain):.1f} {'better' if gain > 0 else 'worse'}"


def _at_least(chances: Mapping[int, float], points: int) -> float:
    return sum(chance for total, chance in chances.items() if total >= points)
