"""A finished deal, as one seat met it."""

from collections.abc import Iterator
from dataclasses import replace

from crib.core.actions import Cut, Deal, Play, Toss
from crib.core.cards import Card, Cards, without
from crib.core.events import FinishedDeal
from crib.core.game import Game
from crib.core.rules import Counting
from crib.core.view import View


def choices_in(deal: FinishedDeal, seat: int) -> Iterator[tuple[View, Cards]]:
    """A seat's toss and then each card that it played, with its view at the time."""
    yield _as_dealt(deal).view(seat), deal.tosses[seat]
    for view, card in turns_in(deal, seat):
        yield view, (card,)


def turns_in(deal: FinishedDeal, seat: int) -> Iterator[tuple[View, Card]]:
    """Each card that a seat played in a deal, with its view at the time."""
    tosses = [Toss(place, cards) for place, cards in enumerate(deal.tosses)]
    *_, (game, _) = _as_dealt(deal).replay([*tosses, Cut(deal.starter)])
    for player, card in deal.plays:
        if game.turn is None:
            return  # Under muggins a deal may go on past what would otherwise have won.
        if player == seat:
            yield game.view(seat), card
        game, _ = game.apply(Play(player, card))


def _as_dealt(deal: FinishedDeal) -> Game:
    # Counted automatically, since claims change nothing in what is played.
    rules = replace(deal.rules, counting=Counting.AUTO)
    from_pack = without(deal.crib, sum(deal.tosses, ()))
    start = Game.new(rules, dealer=deal.dealer, scores=deal.scores)
    return start.apply(Deal(deal.dealt, from_pack))[0]
