"""The player: a card's value is what the rules give it plus what the card history adds."""

from crib.core.cards import Card, Cards
from crib.core.events import FinishedDeal
from crib.core.view import Phase, View
from crib.players.base import Player, Reasons
from crib.players.classic.discard import weigh_tosses
from crib.players.classic.learning import HUNDREDTHS, history_share, lessons, teaches
from crib.players.classic.outlook import Candidate, Outlook
from crib.players.classic.rules import basic_play, basic_value, highest, rule_points
from crib.players.classic.situations import situations
from crib.players.hand_means import starter_count
from crib.storage.card_history import History, Records

TOSSES_EXPLAINED = 3

_Weighed = tuple[Candidate, tuple[int, ...], float]
"""A card, its situations, and the history's share of its value."""


class Classic(Player):
    """Plays by the eighteen rules and by a card history, if it is given one.

    It adds each deal that it observes to that history, unless `learns` is false.
    """

    def __init__(self, history: History | None = None, *, learns: bool = True) -> None:
        self._history = history
        self._learns = learns

    def choose(self, view: View) -> Cards:
        if view.phase is Phase.TOSS:
            return weigh_tosses(view)[0][1]
        return (self.play(Outlook.in_view(view)),)

    def play(self, position: Outlook) -> Card:
        """Return the card to play, for those who run the play without a game around it."""
        if self._history is None or len(position.playable) == 1:
            return basic_play(position)
        return _best(self._weigh(position)[0])

    def explain(self, view: View) -> tuple[Cards, Reasons]:
        if view.phase is Phase.TOSS:
            return _explain_toss(view)
        weighed, records = self._weigh(Outlook.in_view(view))
        cards = [_card_reasons(card, records) for card in weighed]
        return (_best(weighed),), {"by": "classic", "ask": "play", "cards": cards}

    def observe(self, deal: FinishedDeal, seat: int) -> None:
        if self._history is not None and self._learns and teaches(deal):
            self._history.add(lessons(deal, seat))

    def _weigh(self, position: Outlook) -> tuple[list[_Weighed], Records]:
        candidates = [Candidate(position, card) for card in position.playable]
        filed = [situations(candidate) for candidate in candidates]
        # One look for all the cards, since another process may be adding to the history.
        records = {} if self._history is None else self._history.look_up(sum(filed, ()))
        pairs = zip(candidates, filed, strict=True)
        return [(card, keys, history_share(keys, records)) for card, keys in pairs], records


def _best(weighed: list[_Weighed]) -> Card:
    return highest(
        [candidate.card for candidate, _, _ in weighed],
        [basic_value(candidate) + share for candidate, _, share in weighed],
    )


def _card_reasons(weighed: _Weighed, records: Records) -> Reasons:
    candidate, keys, share = weighed
    return {
        "card": candidate.card.code,
        "rules": {str(number): points for number, points in rule_points(candidate).items()},
        "history": share,
        "evidence": [
            {"situation": key, "seen": r.seen, "missed": round(r.missed / HUNDREDTHS / r.seen, 2)}
            for key in keys
            if (r := records.get(key))
        ],
    }


def _explain_toss(view: View) -> tuple[Cards, Reasons]:
    best = weigh_tosses(view)[:TOSSES_EXPLAINED]
    starters = starter_count(view.dealt)
    return best[0][1], {
        "by": "classic",
        "ask": "toss",
        "own_crib": view.owns_crib,
        "tosses": [
            {
                "cards": [card.code for card in toss],
                "hand": round(hand / starters, 4),
                "crib": crib // starters,
            }
            for _, toss, hand, crib in best
        ],
    }
