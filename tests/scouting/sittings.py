"""Live games in which the person plays in a marked way."""

from crib.core.view import Phase
from crib.live.game import Prompt
from crib.live.session import Session


def highest(view):
    """Tosses its lowest cards, and always plays its highest."""
    if view.phase is Phase.TOSS:
        return tuple(sorted(view.hand)[:2])
    return (max(view.playable),)


def play(game, style=highest, until=lambda game: game.prompt is Prompt.OVER):
    while not until(game):
        if game.prompt in (Prompt.TOSS, Prompt.PLAY):
            game.choose(style(game.view))
        else:
            game.auto()
    return game


def deals_done(count):
    return lambda game: len(game.log.deals) == count


def sit_for(home, games, style=highest, *, player="Ann", **options):
    """Returns the deals that were shown in full."""
    with Session(home, player=player, **{"opponent": "club", "seed": 1} | options) as session:
        played = [play(session.open_game(), style) for _ in range(games)]
    return [deal for game in played for deal in game.log.deals if deal.complete]
