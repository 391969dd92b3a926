"""The same cards in other hands: a game, its duplicate, and the best computer in each seat."""

from collections.abc import Sequence
from typing import NamedTuple

from crib.core.actions import Action
from crib.core.duplicate import Deals, fixed_cut
from crib.core.events import DealEnded
from crib.core.game import Game
from crib.core.match import spread
from crib.core.rules import rules_for
from crib.core.shuffle import derive_seed, routine_action
from crib.core.view import Phase
from crib.features import Query
from crib.features.matches.replays import deals_of, game_to_replay
from crib.features.matches.words import final_score
from crib.players.roster import make_player
from crib.storage.database import Database
from crib.storage.games import finished_duplicates, game_with_uid
from crib.storage.moves import final_game
from crib.storage.stored_game import SeatKind, StoredGame
from crib.table.session import Session
from crib.text.report import Block, Heading, Paragraph, Report


class SeatResult(NamedTuple):
    """A finished game, from one seat."""

    won: bool
    scores: tuple[int, ...]
    """That seat's side first, and then round to the left."""
    spread: int

    @property
    def words(self) -> str:
        return f"{'won' if self.won else 'lost'}, {final_score(self.scores)}"


def report(session: Session, query: Query) -> Report:
    """Return a game beside its duplicate and the computer's result.

    The computer plays the cards out, which takes a moment.
    """
    db, asked = session.db, game_to_replay(session, query)
    deals_of(db, asked)  # It refuses a game that cannot be replayed.
    games = [game.for_person(asked.person) for game in _pair(db, asked)]
    blocks: list[Block] = []
    rows, ours, theirs = [], 0, 0
    for game in games:
        real = _seat_result(final_game(db, game), game.seat)
        standard = _seat_result(play_out(deals_of(db, game), _computers_for(game)), 0)
        ours, theirs = ours + real.spread, theirs + standard.spread
        replay = game.setup.replay.kind if game.setup.replay else None
        kind = f", the {replay or 'original'}" if replay or len(games) > 1 else ""
        blocks += [
            Heading(f"Game {game.id}{kind}, against {game.opponent}"),
            Paragraph(f"{game.our_side} {real.words}."),
            Paragraph(f"The expert, in that seat, {standard.words}."),
        ]
        row = {"game": game.id, "player": game.player, "opponent": game.opponent, "replay": replay}
        rows.append(row | {"outcome": real._asdict(), "computer": standard._asdict()})
    if len({game.player for game in games}) == 1:
        words = f"{asked.player} {ours:+}, the expert {theirs:+}"
        label = "Spread over both games" if len(games) > 1 else "Spread"
        blocks.append(Paragraph(f"{label}: {words}.", "lead"))
    return Report("The same cards, compared", blocks, {"computer": "expert", "games": rows})


def play_out(deals: Deals, names: Sequence[str]) -> Game:
    """Play fixed cards with these computers, by seat. It ends the same way every time."""
    rules = rules_for(deals.table)
    players = [
        make_player(name, derive_seed(deals.seed, f"seat/{seat}"), rules)
        for seat, name in enumerate(names)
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


def _pair(db: Database, game: StoredGame) -> list[StoredGame]:
    """Return a game with its original or its latest duplicate, the original first."""
    if game.setup.replay and (uid := game.setup.replay.original):
        original = game_with_uid(db, uid)
        return [original, game] if original else [game]
    return [game, *finished_duplicates(db, game)[-1:]]


def _computers_for(game: StoredGame) -> list[str]:
    """Return the computer for each seat, starting from the player's.

    A computer opponent plays again, and the expert for the rest.
    """
    seats = game.seats[game.seat :] + game.seats[: game.seat]
    return [
        name if game.rules.side(at) and kind is SeatKind.COMPUTER else "expert"
        for at, (name, kind, _) in enumerate(seats)
    ]


def _seat_result(game: Game, seat: int) -> SeatResult:
    side, scores = game.rules.side(seat), game.scores
    lead = spread(game.rules, scores, side)
    return SeatResult(game.winner == side, scores[side:] + scores[:side], lead)
