"""A whole game between programs."""

from collections.abc import Iterator, Sequence

from crib.core.actions import Action, Call, Claim
from crib.core.errors import InvalidRulesError
from crib.core.events import DealEnded, Event
from crib.core.game import Game
from crib.core.rules import STANDARD, Rules
from crib.core.shuffle import new_seed, routine_action
from crib.core.view import Phase
from crib.players.base import Player


def moves(
    players: Sequence[Player], game: Game, seed: int
) -> Iterator[tuple[Action, Game, list[Event]]]:
    """Play a game out. Yields each action with the game after it and its events."""
    if len(players) != game.rules.seats:
        raise InvalidRulesError(f"this table seats {game.rules.seats}, not {len(players)}")
    choosing = (Phase.PLAY, Phase.TOSS)
    while (seat := game.turn) is not None:
        action: Action
        if game.phase in choosing:
            view = game.view(seat)
            action = view.action(players[seat].choose(view))
        elif game.reckoning is None:
            action = routine_action(game, seed)
        elif game.phase is Phase.CLAIM:
            action = Claim(seat, players[seat].claim(game.view(seat)))
        else:
            action = Call(seat, players[seat].call(game.view(seat)))
        game, events = game.apply(action)
        for event in events:
            if isinstance(event, DealEnded) and event.deal.complete:
                for place, player in enumerate(players):
                    player.observe(event.deal, place)
        yield action, game, events


def play_game(
    players: Sequence[Player], *, rules: Rules = STANDARD, seed: int | None = None
) -> Game:
    """Seat the players in order, play from the cut for deal, and return the finished game."""
    *_, (_, game, _) = moves(players, Game.new(rules), new_seed() if seed is None else seed)
    return game
