"""A finished deal, as one seat met it."""

from collections.abc import Iterator
from dataclasses import replace

from crib.core.actions import Cut, Deal, Play, Toss
from crib.core.cards import Card, without
from crib.core.events import FinishedDeal
from crib.core.game import Game
from crib.core.rules import Counting
from crib.core.view import View


def turns_in(deal: FinishedDeal, seat: int) -> Iterator[tuple[View, Card]]:
    """Each card that a seat played in a deal, with its view at the time."""
    from_pack = without(deal.crib, sum(deal.tosses, ()))
    tosses = [Toss(place, cards) for place, cards in enumerate(deal.tosses)]
    # Counted automatically, since claims change nothing in what is played.
    start = Game.new(
        replace(deal.rules, counting=Counting.AUTO), dealer=deal.dealer, scores=deal.scores
    )
    *_, (game, _) = start.replay([Deal(deal.dealt, from_pack), *tosses, Cut(deal.starter)])
    for player, card in deal.plays:
        if game.turn is None:
            return  # Under muggins a deal may go on past what would otherwise have won.
        if player == seat:
            yield game.view(seat), card
        game, _ = game.apply(Play(player, card))
