"""Positions reached by real actions, with made-up cards wherever the computer cannot see."""

from crib.core.actions import Cut, Deal, Play, Toss
from crib.core.cards import PACK, Card, without
from crib.core.events import DealEnded
from crib.core.game import Game
from crib.players.loop import moves
from tests.support import cards

ME, THEM = 0, 1


def at_toss(dealt, *, dealer):
    mine = cards(dealt)
    game, _ = Game.new(dealer=ME if dealer else THEM).apply(Deal((mine, without(PACK, mine)[:6])))
    return game.view(ME)


def at_play(hand, tossed, starter, plays):
    """`plays` marks the opponent's cards with a minus: "-3C TD -AH"."""
    played = [Play(THEM if code[0] == "-" else ME, Card(code[-2:])) for code in plays.split()]
    mine = (*(play.card for play in played if play.seat == ME), *cards(hand), *cards(tossed))
    shown = tuple(play.card for play in played if play.seat == THEM)
    # The highest cards, so that the opponent's goes are honest.
    theirs = (*shown, *without(PACK[::-1], (*mine, *shown, Card(starter))))[:6]
    dealer = ME if plays.startswith("-") else THEM
    tosses = [Toss(ME, cards(tossed)), Toss(THEM, theirs[4:])]
    actions = [Deal((mine, theirs)), *tosses, Cut(Card(starter)), *played]
    *_, (game, _) = Game.new(dealer=dealer).replay(actions)
    assert game.turn == ME
    return game.view(ME)


def finished_deals(players, seed, **table):
    for _, _, events in moves(players, Game.new(**table), seed):
        yield from (event.deal for event in events if isinstance(event, DealEnded))
