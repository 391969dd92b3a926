"""Games played through a session, with no engine."""

import random

from crib.core.events import DealEnded
from crib.live.game import Prompt
from crib.live.session import Session


def sit(home, **options):
    session = Session(home, **{"player": "Ada", "opponent": "novice", **options})
    session.db.query("PRAGMA synchronous = OFF")
    return session


def finish(game, seed=0, most=None):
    """Make any legal moves, and cut anywhere, until the game or `most` deals are over."""
    chance = random.Random(seed)
    while game.prompt is not Prompt.OVER and len(game.log.deals) != most:
        view = game.view
        if game.prompt is Prompt.TOSS:
            game.choose(chance.sample(view.hand, view.rules.tossed))
        elif game.prompt is Prompt.PLAY:
            game.choose([chance.choice(view.playable)])
        elif game.prompt is Prompt.CUT:
            game.cut(chance.randint(1, game.cards_to_cut))
        else:
            game.step()
    return game


def deals(game):
    return [entry.event.deal for entry in game.log.entries if isinstance(entry.event, DealEnded)]
