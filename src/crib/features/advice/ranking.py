"""Every choice in one position, best first, with what a person wants to see beside them."""

from collections import defaultdict
from typing import NamedTuple

from crib.core.cards import PACK, Cards, without
from crib.core.errors import IllegalActionError, InvalidCardsError
from crib.core.scoring import hand_total
from crib.core.view import Phase
from crib.engine.options import Holding, PlayOption, TossOption
from crib.features.advice.appraisal import Appraisal, appraise
from crib.features.advice.described import possible_views
from crib.features.advice.reasons import Reason, reason_for_best, why_not
from crib.notation.cards import pick_cards
from crib.notation.position import Position


class HandRange(NamedTuple):
    """The least and the most that a kept hand can score."""

    low: int
    high: int
    best_starters: Cards


class TossRanking(NamedTuple):
    position: Position
    appraisal: Appraisal
    options: list[TossOption]
    ranges: list[HandRange]


class PlayRanking(NamedTuple):
    position: Position
    appraisal: Appraisal
    options: list[PlayOption]
    holdings: list[Holding]

    @property
    def rank_chances(self) -> dict[int, float]:
        """The chance that the player on the left holds each rank, likeliest first."""
        chances: dict[int, float] = defaultdict(float)
        for holding in self.holdings:
            for rank in set(holding.ranks):
                chances[rank] += holding.chance
        return dict(sorted(chances.items(), key=lambda item: -item[1]))


def rank_tosses(position: Position) -> TossRanking:
    appraisal = appraise(position.view(), board=position.scores is not None)
    options = [option for option in appraisal.options if isinstance(option, TossOption)]
    starters = without(PACK, position.hand)
    return TossRanking(position, appraisal, options, [_range(o.keep, starters) for o in options])


def rank_plays(position: Position) -> PlayRanking:
    """Rank the cards that could be played.

    Values are averaged over the discards and the starter, where those were left out.
    """
    appraisal = appraise(*possible_views(position), board=position.scores is not None)
    options = [option for option in appraisal.options if isinstance(option, PlayOption)]
    holdings = [Holding(*each) for each in appraisal.holdings.items() if all(each)]
    return PlayRanking(position, appraisal, options, sorted(holdings, key=lambda h: -h.chance))


def reason_asked_for(appraisal: Appraisal, typed: str | None) -> Reason:
    """Return why the best move beats the one typed or, with none, the one that tempts most."""
    if typed is None:
        return reason_for_best(appraisal)
    view = appraisal.view
    cards = pick_cards(typed, view.hand, prefer=view.hand) if typed.strip() else ()
    wanted = view.rules.tossed if view.phase is Phase.TOSS else 1
    if len(cards) != wanted:
        what = "one card" if wanted == 1 else "two cards"
        raise InvalidCardsError(f"to ask why not, name {what} that you could {view.phase}")
    if view.phase is Phase.PLAY and cards[0] not in view.playable:
        raise IllegalActionError(f"{cards[0]} would take the count past 31")
    return why_not(appraisal, cards)


def _range(keep: Cards, starters: Cards) -> HandRange:
    totals = {starter: hand_total(keep, starter) for starter in starters}
    high = max(totals.values())
    return HandRange(min(totals.values()), high, tuple(s for s in starters if totals[s] == high))
