"""Stored games as records."""

from crib.core.view import Phase
from crib.notation.record import IN_PLAY, Heading
from crib.notation.record_writer import write_record
from crib.players.roster import OPPONENTS
from crib.storage.database import Database
from crib.storage.games import Status, StoredGame, load_moves


def export_game(db: Database, game: StoredGame) -> str:
    """A game in play loses its seed and the deal in hand, which would give the cards away."""
    moves = [(move.action, step) for move, step in load_moves(db, game)]
    playing = game.status is Status.PLAYING
    while playing and moves and moves[-1][1][0].phase not in (Phase.DRAW, Phase.DEAL):
        moves.pop()
    heading = Heading(
        player=game.player,
        opponent=game.opponent,
        computer=game.opponent in OPPONENTS,
        table=game.table,
        counting=game.counting,
        seat=game.seat,
        started=game.started,
        ended=game.ended,
        status=IN_PLAY if playing else game.status.value,
        assisted=game.assisted,
        uid=game.uid,
        seed=None if playing else game.seed,
        match=game.match,
        replay=game.replay,
    )
    return write_record(heading, moves)
