"""The same cards in other hands: a game, its duplicate, and the best computer in each seat."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from crib.core.actions import Action
from crib.core.duplicate import Deals, fixed_cut
from crib.core.errors import CribError
from crib.core.events import DealEnded
from crib.core.game import Game
from crib.core.match import spread
from crib.core.rules import rules_for
from crib.core.shuffle import derive_seed, routine_action
from crib.core.view import Phase
from crib.players.roster import make_player, opponents_at, plays_as_all_rounder
from crib.storage import games
from crib.storage.database import Database
from crib.storage.games import Status, StoredGame


class CannotReplayError(CribError):
    """A game whose cards cannot be dealt again."""


class Outcome(NamedTuple):
    """A finished game, from one seat."""

    won: bool
    scores: tuple[int, ...]
    """That seat's side first, and then round to the left."""
    spread: int


class Attempt(NamedTuple):
    """A person's game, and what the computer made of the same cards against the same opponent."""

    stored: StoredGame
    outcome: Outcome
    computer: Outcome


@dataclass(frozen=True, slots=True)
class Comparison:
    computer: str
    """Who set the standard: `expert`, or the best there is at the table."""
    attempts: tuple[Attempt, ...]
    """The original first."""

    def as_json(self) -> dict[str, Any]:
        return {
            "computer": self.computer,
            "games": [
                {
                    "game": stored.id,
                    "player": stored.player,
                    "opponent": stored.opponent,
                    "replay": stored.replay and stored.replay.kind,
                    "outcome": outcome._asdict(),
                    "computer": computer._asdict(),
                }
                for stored, outcome, computer in self.attempts
            ],
        }


def deals_of(db: Database, stored: StoredGame) -> Deals:
    """The cards that the player had. A game that is not finished keeps its secret."""
    if stored.status is not Status.FINISHED:
        state = "is still in play" if stored.status is Status.PLAYING else "was abandoned"
        raise CannotReplayError(f"game {stored.id} {state}; only a finished game can be replayed")
    if stored.seed is None:
        raise CannotReplayError(
            f"Crib did not deal game {stored.id}, so it does not know the order of the packs"
        )
    moves = [(move.action, game) for move, (game, _) in games.load_moves(db, stored)]
    deals = Deals.played(stored.table, stored.seed, stored.seat, moves)
    # A replay that ended sooner than its original still has the later cuts.
    return deals._replace(cuts=stored.replay.cuts) if stored.replay else deals


def compare(db: Database, stored: StoredGame, best: str) -> Comparison:
    """Set a game beside its original or its latest duplicate, with `best` in each one's seat."""
    attempts = [_attempt(db, game, best) for game in _pair(db, stored)]
    name = "all-rounder" if plays_as_all_rounder(best, stored.rules) else best
    return Comparison(name, tuple(attempts))


def _pair(db: Database, stored: StoredGame) -> list[StoredGame]:
    if stored.replay and stored.replay.original:
        original = games.game_with_uid(db, stored.replay.original)
        return [original, stored] if original else [stored]
    condition = "replay IS NOT NULL AND seed = ? AND status = 'finished' ORDER BY games.id"
    replays = games.find_games(db, condition, str(stored.seed))
    return [stored, *[g for g in replays if g.replay and g.replay.original == stored.uid][-1:]]


def _attempt(db: Database, stored: StoredGame, best: str) -> Attempt:
    deals = deals_of(db, stored)
    _, (game, _) = games.load_moves(db, stored)[-1]
    known = stored.opponent in opponents_at(stored.rules)
    computers = play_out(deals, best, stored.opponent if known else best)
    return Attempt(stored, _outcome(game, stored.seat), _outcome(computers, 0))


def play_out(deals: Deals, name: str, opponent: str) -> Game:
    """Play fixed cards with `name` in seat 0. It ends the same way every time."""
    rules = rules_for(deals.table)
    players = [
        make_player(opponent if seat else name, derive_seed(deals.seed, f"seat/{seat}"), rules)
        for seat in range(rules.seats)
    ]
    game = Game.new(rules, dealer=deals.dealer)
    while (seat := game.turn) is not None:
        if game.phase in (Phase.TOSS, Phase.PLAY):
            view = game.view(seat)
            action: Action = view.action(players[seat].choose(view))
        elif game.phase is Phase.CUT:
            action = fixed_cut(game, deals.seed, deals.cuts)
        else:
            action = routine_action(game, deals.seed)
        game, events = game.apply(action)
        if isinstance(ended := events[-1], DealEnded):
            for place, player in enumerate(players):
                player.observe(ended.deal, place)
    return game


def _outcome(game: Game, seat: int) -> Outcome:
    side, scores = game.rules.side(seat), game.scores
    lead = spread(game.rules, scores, side)
    return Outcome(game.winner == side, scores[side:] + scores[:side], lead)
