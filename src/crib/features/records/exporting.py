"""Stored games as records."""

from dataclasses import replace

from crib.core.actions import Action
from crib.core.game import Step
from crib.core.view import Phase
from crib.features.records.format.record import IN_PLAY, Headers
from crib.features.records.format.writer import write_record
from crib.storage.database import Database
from crib.storage.moves import load_moves
from crib.storage.stored_game import SeatKind, Status, StoredGame

_KEYS = {SeatKind.PLAYER: "player", SeatKind.VISITOR: "opponent", SeatKind.COMPUTER: "computer"}


def export_game(db: Database, game: StoredGame) -> str:
    """Return a game's record.

    A game in play loses its seed and the deal in hand, which would give the cards away.
    """
    if game.seat not in game.players:  # A record is told by one of its players.
        game = replace(game, seat=min(game.players, default=game.seat))
    moves = moves_of(db, game)
    playing = game.status is Status.PLAYING
    while playing and moves and moves[-1][1][0].phase not in (Phase.DRAW, Phase.DEAL):
        moves.pop()
    return write_record(headers_of(game), moves)


def moves_of(db: Database, game: StoredGame) -> list[tuple[Action, Step]]:
    return [(move.action, (move.game, move.events)) for move in load_moves(db, game)]


def headers_of(game: StoredGame) -> Headers:
    """Return the headers of a game's record, as its seat tells it."""
    playing = game.status is Status.PLAYING
    headers = Headers(
        player=game.player,
        opponent=game.rivals[0].name,
        computer=game.rivals[0].kind is SeatKind.COMPUTER,
        table=game.table,
        counting=game.setup.counting,
        seat=game.seat,
        started=game.started,
        ended=game.ended,
        status=IN_PLAY if playing else game.status.value,
        assisted=game.assisted,
        uid=game.uid,
        seed=None if playing else game.setup.seed,
        match=game.match,
        replay=game.setup.replay,
        people={at: seat.uid for at, seat in enumerate(game.seats) if seat.uid},
        corrected=game.corrected,
        departures=game.departures,
    )
    seats = [(_KEYS[seat.kind], seat.name) for seat in game.seats]
    # Version 1 has room neither for other seatings nor for a score to beat.
    if headers.sitters != seats or (headers.replay and headers.replay.mark):
        headers.seats = seats
    return headers
