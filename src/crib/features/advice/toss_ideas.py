"""The ideas of the toss. Each knows itself by the cards, and takes its size from the search."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from crib.core.cards import FIVE, JACK, PACK, Cards, without
from crib.core.scoring import Kind, count_of, score_hand
from crib.core.view import View
from crib.engine.options import TossOption, crib_stake, own_stake
from crib.features.advice.ideas import MOST, Idea, Points, in_points, named
from crib.text.seats import whose_crib
from crib.text.words import in_order

Ideas = Iterator[Idea]

LOW_CARD = 4
PLAINLY_MORE = 0.2
_KINDS = {Kind.FLUSH: "flush", Kind.RUN: "run", Kind.FIFTEEN: "fifteens", Kind.PAIR: "pair"}


class TwoTosses(NamedTuple):
    """Two tosses side by side, with what the better gains in each part of the deal."""

    view: View
    best: TossOption
    other: TossOption

    @property
    def hand(self) -> float:
        return own_stake(self.view) * (self.best.hand - self.other.hand)

    @property
    def crib(self) -> float:
        return crib_stake(self.view) * (self.best.crib - self.other.crib)

    @property
    def pegging(self) -> float:
        return self.best.pegging - self.other.pegging


def toss_ideas(tosses: TwoTosses) -> Ideas:
    """Yield the idea in each part that the better toss gains in, plainest first."""
    lowball = tosses.view.rules.lowball
    if tosses.hand > 0:
        yield keep_a_poor_hand(tosses) if lowball else keep_the_better_hand(tosses)
    if tosses.crib > 0:
        yield feed_the_crib(tosses) if crib_stake(tosses.view) > 0 else balk_the_crib(tosses)
    if tosses.pegging > 0:
        yield keep_pegging_cards(tosses)


def keep_the_better_hand(tosses: TwoTosses) -> Idea:
    """Return the flush, run, fifteens or pair that most of the hand's gain lies in."""
    view, best, other = tosses
    cost = f"tossing {named(other)} costs your hand {in_points(tosses.hand)} on average"
    if tosses.hand / 4 < -tosses.crib < tosses.hand - PLAINLY_MORE and view.rules.sides == 2:
        does = "adds to the" if view.owns_crib else "saves in their"
        cost += f", more than it {does} crib"
    elif view.owns_crib and tosses.crib > tosses.hand:
        cost += ", and your crib even more"
    kept, broken = _mean_by_kind(view, best.keep), _mean_by_kind(view, other.keep)
    kind = max(kept, key=lambda each: kept[each] - broken[each])
    if kept[kind] - broken[kind] >= MOST * tosses.hand:
        return Idea(_KINDS[kind], tosses.hand, Points.OURS, _keep(kind, best, other), cost)
    return Idea("hand", tosses.hand, Points.OURS, "Keep the better hand", cost)


def keep_a_poor_hand(tosses: TwoTosses) -> Idea:
    best, other = in_order(tosses.best.keep), in_order(tosses.other.keep)
    because = f"keeping {best} averages {in_points(tosses.hand)} less than keeping {other}"
    return Idea("poor-hand", tosses.hand, Points.OURS, "Break up your hand", because)


def feed_the_crib(tosses: TwoTosses) -> Idea:
    view, best, other = tosses
    crib, gift = crib_name(view), gift_in(best.toss, other.toss)
    advice = f"Give {crib} {gift}" if gift else f"Feed {crib}"
    because = _more_in_the_crib(best, other)
    return Idea("feed-crib", tosses.crib, _whose_points(view), advice, because)


def balk_the_crib(tosses: TwoTosses) -> Idea:
    view, best, other = tosses
    crib, gift = crib_name(view), gift_in(other.toss, best.toss)
    advice = f"Do not give {crib} {gift}" if gift else f"Give {crib} less"
    because = _more_in_the_crib(other, best)
    return Idea("balk-crib", tosses.crib, _whose_points(view), advice, because)


def keep_pegging_cards(tosses: TwoTosses) -> Idea:
    view, best, other = tosses
    low, others_low = (sum(c.value <= LOW_CARD for c in each.keep) for each in (best, other))
    advice = "Think of the play"
    if low > others_low and not view.rules.lowball:
        advice = "Keep low cards for the play"
    if abs(tosses.hand + tosses.crib) + PLAINLY_MORE < min(abs(tosses.hand), abs(tosses.crib)) / 2:
        advice = "Hand and crib about cancel, so pegging decides"
    better = f"does {in_points(tosses.pegging)} better in the pegging"
    because = f"keeping {in_order(best.keep)} {better} than {in_order(other.keep)}"
    return Idea("pegging", tosses.pegging, Points.BOTH, advice, because)


def crib_name(view: View) -> str:
    """Return whose crib it is, in few words."""
    if view.owns_crib or view.rules.seats == 2:
        return whose_crib(view)
    return "a rival's crib" if view.rules.sides > 2 else "your opponents' crib"


def _whose_points(view: View) -> Points:
    return Points.OURS if view.owns_crib else Points.THEIRS


def _keep(kind: Kind, best: TossOption, other: TossOption) -> str:
    """Return advice to keep what a hand holds before the cut, or else what it may be cut."""
    held, others = _bare_by_kind(best.keep)[kind], _bare_by_kind(other.keep)[kind]
    if held <= others:
        return f"Keep the better chance of {'fifteens' if kind is Kind.FIFTEEN else f'a {kind}'}"
    if kind is Kind.FLUSH:
        return "Keep the flush"
    if kind is Kind.RUN:
        return "Keep the double run" if held > len(best.keep) else "Keep the run together"
    if kind is Kind.FIFTEEN:
        return "Keep your fifteens" if held > 2 else "Keep your fifteen"
    return {2: "Keep your pair", 4: "Keep both pairs"}.get(held, "Keep the cards alike")


def _bare_by_kind(keep: Cards) -> Counter[Kind]:
    """Return the points among the cards themselves, by kind."""
    # A starter far from the cards in rank cannot lengthen a run, and so hide it.
    starter = max(without(PACK, keep), key=lambda s: min(abs(s.rank - c.rank) for c in keep))
    points: Counter[Kind] = Counter()
    for item in score_hand(keep, starter):
        cards = without(item.cards, (starter,))
        if item.kind is Kind.FLUSH:
            points[item.kind] += len(cards)
        elif cards == item.cards and item.kind is not Kind.NOBS:
            points[item.kind] += item.points
    return points


def _mean_by_kind(view: View, keep: Cards) -> dict[Kind, float]:
    """Return a hand's mean points of each kind, less what the starter's suit adds."""
    starters = without(PACK, view.dealt)
    means = dict.fromkeys((Kind.FIFTEEN, Kind.PAIR, Kind.RUN), 0.0)
    for _, group in groupby(sorted(starters), key=lambda card: card.rank):
        alike = list(group)
        for item in score_hand(keep, alike[0]):
            if item.kind in means:
                means[item.kind] += item.points * len(alike) / len(starters)
    return means | {Kind.FLUSH: _bare_by_kind(keep)[Kind.FLUSH]}


def gift_in(rich: Cards, poor: Cards) -> str | None:
    """Name what makes one toss good for a crib, if the other lacks it."""
    return next((gift for gift in _gifts(rich) if gift not in _gifts(poor)), None)


def _gifts(toss: Cards) -> list[str]:
    ranks = sorted(card.rank for card in toss)
    apart = ranks[-1] - ranks[0] if len(toss) == 2 else None
    has = {
        "a pair": apart == 0,
        "a five": FIVE in ranks,
        "a fifteen": count_of(toss) == 15,
        "cards that make five": len(toss) == 2 and count_of(toss) == FIVE,
        "touching cards": apart == 1,
        "close cards": apart is not None and apart <= 2,
        "a jack": JACK in ranks,
    }
    return [gift for gift, is_there in has.items() if is_there]


def _more_in_the_crib(richer: TossOption, poorer: TossOption) -> str:
    more = in_points(richer.crib - poorer.crib)
    return f"tossing {named(richer)} puts {more} more in the crib than tossing {named(poorer)}"
