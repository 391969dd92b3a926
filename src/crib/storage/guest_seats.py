"""At a table that is played by link: which guest has each person's seat, and how they stand."""

from enum import StrEnum
from typing import Any, NamedTuple

from crib.storage.database import Database

_FOLLOWED = "EXISTS (SELECT 1 FROM games AS later WHERE later.id = next)"


class SeatState(StrEnum):
    VACANT = "vacant"
    OFFERED = "offered"
    """It is kept for a guest who has yet to accept a rematch."""
    SEATED = "seated"
    RESIGNED = "resigned"
    REPLACED = "replaced"
    """The computer has the seat now."""


class GuestSeat(NamedTuple):
    """A person's seat at a table by link. It is a row of `chairs`."""

    game: int
    seat: int
    state: SeatState = SeatState.VACANT
    guest: int | None = None
    player: int | None = None
    """The number, in the guest's own folder, of the player whose career the game joins."""
    read: int = 0
    """How many moves they had been shown when they last went on from a count."""
    muted: bool = False
    filed: bool = False
    """Whether the finished game is in their own folder."""
    next: int | None = None
    """The game that follows this one."""


def save_seat(db: Database, seat: GuestSeat) -> None:
    marks = ", ".join("?" * len(seat))
    _write(db, f"INSERT OR REPLACE INTO chairs VALUES ({marks})", *seat)


def set_state(db: Database, game: int, seat: int, state: SeatState) -> None:
    _write(db, "UPDATE chairs SET holding = ? WHERE game = ? AND seat = ?", state, game, seat)


def set_muted(db: Database, game: int, seat: int, *, muted: bool) -> None:
    _write(db, "UPDATE chairs SET muted = ? WHERE game = ? AND seat = ?", muted, game, seat)


def set_next_game(db: Database, game: int, following: int) -> None:
    """Note the game that follows one, unless another already does."""
    _write(db, f"UPDATE chairs SET next = ? WHERE game = ? AND NOT {_FOLLOWED}", following, game)


def mark_read(db: Database, game: int, seat: int, moves: int) -> None:
    """Note how far a seat has read. After a power cut, they may be shown a count again."""
    with db.without_waiting_for_the_disk():
        _write(db, "UPDATE chairs SET read = ? WHERE game = ? AND seat = ?", moves, game, seat)


def mark_read_by_all(db: Database, game: int, moves: int) -> None:
    _write(db, "UPDATE chairs SET read = ? WHERE game = ?", moves, game)


def mark_filed(db: Database, game: int, seat: int) -> None:
    _write(db, "UPDATE chairs SET filed = 1 WHERE game = ? AND seat = ?", game, seat)


def file_match_again(db: Database, match: str) -> None:
    """Have a match's last finished game filed again, so that each career hears how it ended."""
    last = "SELECT max(id) FROM games WHERE match_uid = ? AND status = 'finished'"
    _write(db, f"UPDATE chairs SET filed = 0 WHERE game = ({last})", match)


def delete_seat(db: Database, game: int, seat: int) -> None:
    _write(db, "DELETE FROM chairs WHERE game = ? AND seat = ?", game, seat)


def mark_moved(db: Database, game: int, moved: float) -> None:
    _write(db, "UPDATE games SET moved = ? WHERE id = ?", moved, game)


def last_moved(db: Database, game: int) -> float | None:
    """Return when a game last moved, in seconds since 1970, if it has begun."""
    return next(
        (moved for (moved,) in db.query("SELECT moved FROM games WHERE id = ?", game)), None
    )


def seats_at(db: Database, game: int) -> dict[int, GuestSeat]:
    """Return the people's seats at a game, by their place."""
    seats = (_guest_seat(*row) for row in db.query("SELECT * FROM chairs WHERE game = ?", game))
    return {each.seat: each for each in seats}


def seat_of(db: Database, guest: int | None, game: int) -> GuestSeat | None:
    return next(iter(_seats_of(db, guest, "game = ?", game)), None)


def guest_numbers(db: Database) -> list[int]:
    return [guest for (guest,) in db.query("SELECT id FROM guests ORDER BY id")]


def every_seat_of(db: Database, guest: int) -> list[GuestSeat]:
    return _seats_of(db, guest, "TRUE")


def seats_in_play(db: Database, guest: int | None) -> list[GuestSeat]:
    """Return the seats that a guest has or is offered at unfinished games, newest first."""
    return _seats_of(db, guest, "status = 'playing' AND holding != 'replaced'")


def taken_seats(db: Database, guest: int | None) -> list[GuestSeat]:
    """Return the seats in which a guest has sat down at unfinished games, newest first."""
    return _seats_of(db, guest, "status = 'playing' AND holding = 'seated'")


def last_seats(db: Database, guest: int | None) -> list[GuestSeat]:
    """Return a guest's seats at games that are over and that no other follows, newest first."""
    over = "status != 'playing' AND holding != 'replaced'"
    return _seats_of(db, guest, f"{over} AND NOT {_FOLLOWED}")


def unfiled_seats(db: Database, guest: int | None) -> list[GuestSeat]:
    """Return a guest's seats at finished games that their own folder lacks, newest first."""
    return _seats_of(db, guest, "status = 'finished' AND NOT filed AND holding != 'replaced'")


def _seats_of(db: Database, guest: int | None, condition: str, *values: object) -> list[GuestSeat]:
    query = f"""SELECT chairs.* FROM chairs CROSS JOIN games ON games.id = game
        WHERE guest = ? AND {condition} ORDER BY game DESC"""
    return [_guest_seat(*row) for row in db.query(query, guest, *values)]


def _write(db: Database, query: str, *values: object) -> None:
    with db.transaction():
        db.query(query, *values)


def _guest_seat(game: int, seat: int, state: str, *rest: Any) -> GuestSeat:
    return GuestSeat(game, seat, SeatState(state), *rest)
