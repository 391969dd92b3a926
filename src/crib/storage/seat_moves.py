"""The seats at tables by link that another player has let somebody back into."""

from typing import NamedTuple

from crib.storage.database import Database


class SeatMove(NamedTuple):
    """A row of `seat_moves`. The guest, their player and their id are who had the seat before."""

    game: int
    seat: int
    deal: int
    let_in_by: str
    guest: int | None
    player: int | None
    uid: str


def add_move(db: Database, move: SeatMove) -> None:
    with db.transaction():
        db.query("INSERT INTO seat_moves VALUES (?, ?, ?, ?, ?, ?, ?)", *move)


def forget_from(db: Database, move: SeatMove) -> None:
    """Forget a move that is undone, and that seat's later moves in the game."""
    query = "DELETE FROM seat_moves WHERE game = ? AND seat = ? AND deal >= ?"
    with db.transaction():
        db.query(query, move.game, move.seat, move.deal)


def give_seat(db: Database, game: int, seat: int, guest: int | None, player: int | None) -> None:
    query = "UPDATE chairs SET guest = ?, player = ? WHERE game = ? AND seat = ?"
    with db.transaction():
        db.query(query, guest, player, game, seat)


def moves_in_match(db: Database, game: int, seat: int) -> list[SeatMove]:
    """Return a seat's moves in a game, and in the other games of its match, oldest first."""
    query = """SELECT seat_moves.* FROM seat_moves JOIN games ON games.id = game
        WHERE seat_moves.seat = ?2
        AND (game = ?1 OR match_uid = (SELECT match_uid FROM games WHERE id = ?1))
        ORDER BY game, deal"""
    return [SeatMove(*row) for row in db.query(query, game, seat)]


def seats_lost(db: Database, guest: int | None) -> list[SeatMove]:
    """Return the moves that took a seat from a guest who has not had it back, newest first."""
    query = """SELECT * FROM seat_moves AS moved WHERE guest = ?1
        AND NOT EXISTS (SELECT 1 FROM chairs WHERE chairs.game = moved.game AND chairs.guest = ?1)
        ORDER BY game DESC, deal DESC"""
    return [SeatMove(*row) for row in db.query(query, guest)]


def seat_lost(db: Database, guest: int | None, game: int) -> SeatMove | None:
    return next((move for move in seats_lost(db, guest) if move.game == game), None)
