"""Two opponents with marked styles, which the expert's learning was not tuned on."""

from crib.core.cards import Card, Cards
from crib.core.scoring import points_of, score_play
from crib.core.view import Phase, View
from crib.players.base import Player
from crib.players.hand_means import keeps


def _gap(view: View, card: Card) -> int:
    return abs(card.rank - view.pile[-1].rank) if view.pile else 13


class Timid(Player):
    """Starves the other crib, leads low, fears pairs, and keeps its distance from the last card."""

    def choose(self, view: View) -> Cards:
        if view.phase is Phase.TOSS:
            wide = 0 if view.owns_crib else 15
            return max(
                keeps(view.dealt),
                key=lambda k: k.points + wide * abs(k.toss[0].rank - k.toss[1].rank),
            ).toss

        def liking(card: Card) -> tuple[int, ...]:
            pegs = points_of(score_play(view.pile, card))
            return pegs if _gap(view, card) else -1, min(_gap(view, card), 3), -card.rank

        return (max(view.playable, key=liking),)


class Brash(Player):
    """Ignores the crib, leads high, takes every point, and crowds the last card to start a run."""

    def choose(self, view: View) -> Cards:
        if view.phase is Phase.TOSS:
            return max(keeps(view.dealt), key=lambda keep: keep.points).toss

        def liking(card: Card) -> tuple[int, ...]:
            return points_of(score_play(view.pile, card)), -_gap(view, card), card.rank

        return (max(view.playable, key=liking),)
