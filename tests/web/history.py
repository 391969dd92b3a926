"""A past for Ann, for the pages to show."""

from crib.live.game import Prompt
from tests.records.tables import history, store


def add_games(home, *seeds, player="Ann", **heading):
    """Finished games of careless play."""
    with history(home) as db:
        for seed in seeds:
            store(db, seed, player=player, **heading)


def play_until_toss(game, deal):
    while not (game.prompt is Prompt.TOSS and game.view.deal_number == deal):
        match game.prompt:
            case Prompt.TOSS:
                game.choose(game.view.hand[:2])
            case Prompt.PLAY:
                game.choose(game.view.playable[:1])
            case Prompt.CUT:
                game.cut()
            case _:
                game.step()
