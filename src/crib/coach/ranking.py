"""Every choice in one position, best first, with what a person wants to see beside them."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from statistics import fmean
from typing import TYPE_CHECKING

from crib.coach.described import possible_views
from crib.core.cards import PACK, Cards, without
from crib.core.scoring import hand_total
from crib.core.view import View
from crib.engine.options import Holding, PlayOption, TossOption
from crib.notation.position import Position

if TYPE_CHECKING:
    from crib.engine.analysis import Engine


@dataclass(frozen=True, slots=True)
class HandRange:
    """The least and the most that a kept hand can score."""

    low: int
    high: int
    best_starters: Cards


@dataclass(frozen=True, slots=True)
class TossRanking:
    position: Position
    view: View
    options: list[TossOption]
    ranges: list[HandRange]


@dataclass(frozen=True, slots=True)
class PlayRanking:
    position: Position
    view: View
    """It holds only the cards that the position names."""
    options: list[PlayOption]
    holdings: list[Holding]

    @property
    def rank_chances(self) -> dict[int, float]:
        """The chance that the opponent holds at least one of each rank, likeliest first."""
        chances: dict[int, float] = defaultdict(float)
        for holding in self.holdings:
            for rank in set(holding.ranks):
                chances[rank] += holding.chance
        return dict(sorted(chances.items(), key=lambda item: -item[1]))


def rank_tosses(engine: Engine, position: Position) -> TossRanking:
    view = position.view()
    options = engine.tosses(view, board=position.scores is not None)
    starters = without(PACK, view.dealt)
    return TossRanking(position, view, options, [_range(o.keep, starters) for o in options])


def rank_plays(engine: Engine, position: Position) -> PlayRanking:
    """Values are averaged over the discards and the starter, where those were left out."""
    views = possible_views(position)
    answers = [engine.plays(view, board=position.scores is not None) for view in views]
    options = answers[0]
    if len(views) > 1:
        points = [{option.card: option.points for option in answer} for answer in answers]
        options = [replace(o, points=fmean(each[o.card] for each in points)) for o in options]
        options.sort(key=lambda option: (-option.points, option.card))
    chances: dict[tuple[int, ...], float] = defaultdict(float)
    for view in views:
        for holding in engine.holdings(view):
            chances[holding.ranks] += holding.chance / len(views)
    holdings = [Holding(ranks, chance) for ranks, chance in chances.items() if ranks and chance]
    holdings.sort(key=lambda holding: -holding.chance)
    known = views[0]._replace(
        dealt=views[0].kept + position.discards, tossed=position.discards, starter=position.starter
    )
    return PlayRanking(position, known, options, holdings)


def _range(keep: Cards, starters: Cards) -> HandRange:
    totals = {starter: hand_total(keep, starter) for starter in starters}
    high = max(totals.values())
    return HandRange(min(totals.values()), high, tuple(s for s in starters if totals[s] == high))
