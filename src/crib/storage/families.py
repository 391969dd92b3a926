"""The versions of one game, which are its family: the game itself, and any forks of it."""

from collections.abc import Sequence
from typing import NamedTuple

from crib.storage.database import Database
from crib.storage.departures import pack_departures
from crib.storage.game_changes import redraw
from crib.storage.games import get_game
from crib.storage.stored_game import StoredGame

_IN_FAMILY = "uid = ?1 OR uid BETWEEN ?1 || '-fork-' AND ?1 || '-fork.'"


class MoveRow(NamedTuple):
    """A move as it is stored, neither read nor replayed."""

    action: str
    reasons: str | None = None
    remark: str | None = None


def games_in_family(db: Database, family: str) -> list[StoredGame]:
    """Return every version of a game, oldest first."""
    numbers = db.query(f"SELECT id FROM games WHERE {_IN_FAMILY}", family)
    return [game for (number,) in sorted(numbers) if (game := get_game(db, number))]


def any_was_deleted(db: Database, family: str) -> bool:
    return bool(db.query(f"SELECT 1 FROM deleted_games WHERE {_IN_FAMILY}", family))


def corrected_as(db: Database, game: StoredGame) -> str | None:
    """Return the uid that a corrected game's record would have had as a game of its own."""
    uid: str | None = db.query("SELECT corrected_as FROM games WHERE id = ?", game.id)[0][0]
    return uid


def people_as_written(db: Database, game: StoredGame) -> dict[int, str]:
    """Return the uid of the person with whom each seat was written, whatever merger came since."""
    query = "SELECT seat, uid FROM seats JOIN people ON people.id = person WHERE game = ?"
    return dict(db.query(query, game.id))


def seat_as_written(db: Database, game: StoredGame, people: dict[int, str]) -> None:
    """Give seats to exactly those people, so that each keeps theirs if a merger is undone."""
    db.many(
        """UPDATE seats SET person = people.id FROM people
        WHERE game = ? AND seat = ? AND people.uid = ? AND person != people.id""",
        [(game.id, seat, uid) for seat, uid in people.items()],
    )


def move_rows(db: Database, game: StoredGame) -> list[MoveRow]:
    query = "SELECT action, reasons, remark FROM moves WHERE game = ? ORDER BY number"
    return [MoveRow(*row) for row in db.query(query, game.id)]


def add_notes(db: Database, game: StoredGame, moves: Sequence[MoveRow]) -> None:
    """Give a game's stored moves the computer's reasons and remarks."""
    db.many(
        "UPDATE moves SET reasons = ?, remark = ? WHERE game = ? AND number = ?",
        [(m.reasons, m.remark, game.id, at) for at, m in enumerate(moves) if m.reasons or m.remark],
    )


def replace_moves(db: Database, game: StoredGame, moves: Sequence[MoveRow]) -> None:
    """Store all of a game's moves and how it stands, and have every window read it afresh.

    Its summaries go, for the caller to make again.
    """
    for table in ("moves", "summaries"):
        db.query(f"DELETE FROM {table} WHERE game = ?", game.id)
    rows = [(game.id, number, *move) for number, move in enumerate(moves)]
    db.many("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", rows)
    db.query(
        """UPDATE games SET status = ?1, ended = ?2, assisted = ?3, version = version + ?4,
            taught = taught AND ?2 NOTNULL, departures = ?6 WHERE id = ?5""",
        *(game.status.value, game.ended.isoformat() if game.ended else None),
        *(game.assisted, len(moves), game.id, pack_departures(game.departures)),
    )
    redraw(db, game)
