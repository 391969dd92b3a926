"""The last deal as a race to two holes: the last ones, or a skunk line and the last one."""

from collections.abc import Iterator, Mapping
from itertools import accumulate, combinations_with_replacement
from typing import NamedTuple

from crib.core.cards import PACK, RANKS, Card, Cards, without
from crib.core.scoring import hand_total, rank_points
from crib.core.view import View
from crib.engine.courses import summed
from crib.engine.options import DOUBLE_SKUNK, SKUNK, Option, TossOption
from crib.engine.question import needs, pone_first
from crib.features.advice.appraisal import Appraisal
from crib.features.advice.grades import AtStake, at_stake
from crib.features.advice.standing import is_the_last_deal
from crib.features.advice.two_plays import of_rank

Odds = Mapping[int, float]
"""The chance of each number of points."""

NOTHING: Odds = {0: 1.0}
GOOD_LUCK = 8
LEAST_SKUNK = 0.005
HOLDINGS_COUNTED = 100
"""So many of the hands that they may hold, evenly spread, stand for them all."""


class Goal(NamedTuple):
    """What a choice near the end is for."""

    mine: int
    theirs: int
    """The holes that each side needs."""
    chances: tuple[float, float]
    """Of reaching the goal, after the better move and after the other."""
    line: str = ""
    """The skunk line's name, if one side's holes are to that."""
    line_is_mine: bool = False

    @property
    def gap(self) -> float:
        return self.chances[0] - self.chances[1]


def goal_of(appraisal: Appraisal, best: Option, other: Option) -> Goal | None:
    """Return the skunk line if it is most of the gap, or the game if this deal may end it."""
    view = appraisal.view
    if best.win is None or other.win is None:
        return None
    mine, theirs = needs(view)
    stake = at_stake(view.rules, appraisal.options)
    if stake is AtStake.DOUBLE:
        name, short = "double skunk", DOUBLE_SKUNK - 1
        giving, escaping = (best.doubles, other.doubles), (1 + best.doubles, 1 + other.doubles)
        is_mine = mine > theirs
    else:
        name, short = "skunk", SKUNK - 1
        giving, escaping = (best.skunk, other.skunk), (1 - best.skunked, 1 - other.skunked)
        is_mine = escaping[0] - escaping[1] > giving[0] - giving[1]
    line = Goal(mine, theirs - short, giving, name)
    if is_mine:
        line = Goal(mine - short, theirs, escaping, name, line_is_mine=True)
    is_most = best.value - other.value >= 2 * (best.win - other.win)
    matters = is_most or stake in (AtStake.SKUNK, AtStake.DOUBLE)
    if matters and line.gap >= LEAST_SKUNK and min(line.mine, line.theirs) > 0:
        return line
    # A deal that only luck would make the last is spoken of if it is what changed the move.
    luck = GOOD_LUCK if best.points < other.points else 0
    return Goal(mine, theirs, (best.win, other.win)) if is_the_last_deal(view, luck=luck) else None


class Deal(NamedTuple):
    """What one move leaves to be scored. The parts are taken to be independent."""

    pegs: Mapping[tuple[int, int], float]
    hand: Odds
    crib: Odds
    their_hand: Odds


class Race:
    """Sizes each part of the deal in chance, by giving the other move that part of the better."""

    def __init__(self, appraisal: Appraisal, best: Option, other: Option, goal: Goal) -> None:
        self.view, self.goal = appraisal.view, goal
        self.best, self.other = _deals(appraisal, best, other)
        (won, lost), (others_won, others_lost) = self._ends(self.best), self._ends(self.other)
        undecided = 2 - won - lost - others_won - others_lost
        left = sum(goal.chances) - won - others_won
        self._afterwards = min(max(left / undecided, 0), 1) if undecided > 0 else 0.5
        """The chance of the goal, when this deal does not settle it."""

    def gain(self, *parts: str) -> float:
        """Return what the better move gains through some fields of `Deal`."""
        lent = self.other._replace(**{part: getattr(self.best, part) for part in parts})
        lost = self.best._replace(**{part: getattr(self.other, part) for part in parts})
        with_it = self._chance(lent) + self._chance(self.best)
        return (with_it - self._chance(self.other) - self._chance(lost)) / 2

    @property
    def is_by_my_pegs(self) -> bool:
        """Whether the gain in the play lies more in this side's pegs than in the rival's."""
        mine, theirs = (
            [
                summed((pegs[at], n) for pegs, n in deal.pegs.items())
                for deal in (self.best, self.other)
            ]
            for at in (0, 1)
        )

        def chance(my_pegs: Odds, their_pegs: Odds) -> float:
            pegs = {(a, b): x * y for a, x in my_pegs.items() for b, y in their_pegs.items()}
            return self._chance(self.best._replace(pegs=pegs))

        return chance(mine[0], theirs[1]) >= chance(mine[1], theirs[0])

    def _chance(self, deal: Deal) -> float:
        won, lost = self._ends(deal)
        return won + (1 - won - lost) * self._afterwards

    def _ends(self, deal: Deal) -> tuple[float, float]:
        """Return the chances that this deal brings the goal, and that it ends all hope of it."""
        view = self.view
        pone_needs, dealer_needs = pone_first(view, (self.goal.mine, self.goal.theirs))
        pones_hand, dealers_hand = pone_first(view, (deal.hand, deal.their_hand))
        pone_shows = _at_least(pones_hand, pone_needs)
        dealer_shows = _at_least(_together(dealers_hand, deal.crib), dealer_needs)
        pone = dealer = 0.0
        for pegs, chance in deal.pegs.items():
            pones, dealers = pone_first(view, pegs)
            pone_left, dealer_left = pone_needs - pones, dealer_needs - dealers
            if dealer_left <= 0:
                first = 0.5 if pone_left <= 0 else 0.0  # The totals do not say who was first.
                pone, dealer = pone + chance * first, dealer + chance * (1 - first)
            else:
                first = pone_shows[max(pone_left, 0)]
                pone += chance * first
                dealer += chance * (1 - first) * dealer_shows[dealer_left]
        whole = sum(deal.pegs.values())
        mine, theirs = pone_first(view, (pone / whole, dealer / whole))
        return (theirs, mine) if view.rules.lowball else (mine, theirs)


def counts_first(view: View) -> bool:
    return view.rules.left_of(view.dealer) == view.seat


def _deals(appraisal: Appraisal, *options: Option) -> Iterator[Deal]:
    """Yield what each move leaves. With three or four players, only my own hand is known."""
    view = appraisal.view
    starters = (view.starter,) if view.starter else without(PACK, view.dealt)
    for option in options:
        course = appraisal.course(option.cards)
        is_toss = isinstance(option, TossOption)
        toss = option.cards if is_toss else view.tossed
        keep = without(view.dealt, toss)
        hand = summed((hand_total(keep, starter), 1 / len(starters)) for starter in starters)
        if view.rules.seats > 2:
            yield Deal(course.totals, hand, NOTHING, NOTHING)
        else:
            their_hand = course.their_hand if is_toss else _their_hand(appraisal)
            yield Deal(course.totals, hand, _crib(view, toss, starters), their_hand)


def _crib(view: View, toss: Cards, starters: Cards) -> Odds:
    """Return the odds of a crib's totals, if any two unseen cards join the toss."""
    unseen = summed((card.rank, 1) for card in without(PACK, view.dealt))
    cuts = summed((starter.rank, 1) for starter in starters)
    totals = []
    for low, high in combinations_with_replacement(RANKS, 2):
        lows, highs = unseen.get(low, 0), unseen.get(high, 0)
        ways = lows * (lows - 1) / 2 if low == high else lows * highs
        crib = (*toss, of_rank(low), of_rank(high))
        for rank in cuts if ways else ():
            if (left := unseen[rank] - (rank == low) - (rank == high)) > 0:
                totals.append((rank_points(crib, of_rank(rank)), ways * left))
    whole = sum(ways for _, ways in totals)
    return summed((points, ways / whole) for points, ways in totals)


def _their_hand(appraisal: Appraisal) -> Odds:
    """Return the odds of their hand's totals, from what they have played and may still hold."""
    view = appraisal.view
    assert isinstance(view.starter, Card)
    played = [card for seat, card in view.plays if seat != view.seat]
    totals, so_far = [], 0.0
    for ranks, chance in sorted((appraisal.holdings or {(): 1.0}).items()):
        draws = round((so_far + chance) * HOLDINGS_COUNTED) - round(so_far * HOLDINGS_COUNTED)
        so_far += chance
        if draws:
            hand = (*played, *map(of_rank, ranks))
            totals.append((rank_points(hand, view.starter), draws / HOLDINGS_COUNTED))
    return summed(totals)


def _together(one: Odds, other: Odds) -> Odds:
    return summed((a + b, x * y) for a, x in one.items() if x for b, y in other.items())


def _at_least(odds: Odds, most: int) -> list[float]:
    """Return the chance of at least 0 points, of at least 1, and so on up to `most`."""
    return [1 - less for less in accumulate((odds.get(n, 0) for n in range(most)), initial=0)]
