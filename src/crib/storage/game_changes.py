"""Adding, numbering, reseating and deleting stored games."""

import json
from collections.abc import Iterable
from dataclasses import replace

from crib.notation.actions import pack_actions
from crib.notation.match import write_place, write_replay
from crib.storage.database import Database
from crib.storage.departures import Departure, pack_departures
from crib.storage.games import numbered_game
from crib.storage.people import add_person
from crib.storage.stored_game import CLUB_GAME, Seat, SeatKind, StoredGame
from crib.storage.ticks import ticks

_NEXT_NUMBER = """SELECT 1 + max(
    (SELECT coalesce(max(id), 0) FROM games), (SELECT coalesce(max(id), 0) FROM deleted_games))"""


def add_game(db: Database, game: StoredGame, actions: str | None = None) -> StoredGame:
    """Store a game with its opening, under a new number unless it has one, and any new person.

    A game that was played elsewhere brings all its `actions`, from `pack_actions` so that a long
    import holds its lock only briefly. It has nothing to teach.
    """
    setup, match, opening = game.setup, game.match, pack_actions(game.setup.opening)
    row = {
        "uid": game.uid,
        "table_name": setup.table,
        "counting": setup.counting,
        "seed": None if setup.seed is None else str(setup.seed),
        "replay": write_replay(setup.replay) if setup.replay else None,
        "scores": json.dumps(setup.scores) if setup.scores else None,
        "opening": opening if setup.opening else None,
        "started": game.started.isoformat(),
        "ended": game.ended.isoformat() if game.ended else None,
        "status": game.status.value,
        "assisted": game.assisted,
        "hints": game.hints,
        "taught": game.ended is not None,
        "corrected": ticks(game.corrected) if game.corrected else None,
        "match_uid": match.uid if match else None,
        "match_place": write_place(match) if match else None,
        "live": game.live,
        "departures": pack_departures(game.departures),
    }
    wanted = game.id or (db.numbering() if db.numbering else None)
    with db.transaction():
        ((number, version),) = db.query(
            f"INSERT INTO games ({', '.join(row)}, version, id) VALUES ({'?, ' * len(row)}"
            f" json_array_length(?), coalesce(?, ({_NEXT_NUMBER}))) RETURNING id, version",
            *(*row.values(), actions or opening, wanted),
        )
        db.query(
            "INSERT INTO moves (game, number, action) SELECT ?, key, value FROM json_each(?)",
            *(number, actions or opening),
        )
        db.query("UPDATE deleted_games SET uid = NULL WHERE uid = ?", game.uid)
        # The players are first, so that a new one keeps their name if a visitor shares it.
        for at, seat in sorted(
            enumerate(game.seats), key=lambda s: s[1].kind is not SeatKind.PLAYER
        ):
            put_in_seat(db, number, at, seat, at_a_club=game.uid.startswith(CLUB_GAME))
        seats = numbered_game(db, number).seats
    return replace(game, id=number, seats=seats, version=version)


def next_number(db: Database) -> int:
    """Return the lowest number that is above every one that this file has used."""
    return int(db.query(_NEXT_NUMBER)[0][0])


def renumber(db: Database, old: int, new: int) -> None:
    """Give a game another number, which must be unused."""
    with db.transaction():
        db.query("PRAGMA defer_foreign_keys = ON")
        for table, column in (*db.tables_naming("games"), ("games", "id")):
            db.query(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", new, old)


def reserve_number(db: Database, at_least: int = 0) -> int:
    """Return a number that this file will give to no game unasked."""
    with db.transaction():
        ((number,),) = db.query(f"SELECT max(({_NEXT_NUMBER}), ?)", at_least)
        db.query("INSERT INTO deleted_games (id) VALUES (?)", number)
    return int(number)


def delete_game(db: Database, *numbers: int) -> None:
    """Remove every row that names each game, and remember its number and its uid."""
    listed, each = json.dumps(numbers), "SELECT value FROM json_each(?)"
    with db.transaction():
        remember = "INSERT OR REPLACE INTO deleted_games (id, uid) SELECT id, uid FROM games"
        db.query(f"{remember} WHERE id IN ({each})", listed)
        db.query(
            f"DELETE FROM practice WHERE game IN (SELECT uid FROM games WHERE id IN ({each}))",
            listed,
        )
        for table, column in (*db.tables_naming("games"), ("games", "id")):
            db.query(f"DELETE FROM {table} WHERE {column} IN ({each})", listed)
        db.query(
            "DELETE FROM matches_in_play"
            " WHERE NOT EXISTS (SELECT 1 FROM games WHERE match_uid = matches_in_play.uid)"
        )


def drop_game(db: Database, *numbers: int) -> None:
    """Delete games that nobody chose to delete, so that a backup may still bring them."""
    with db.transaction():
        delete_game(db, *numbers)
        db.many("UPDATE deleted_games SET uid = NULL WHERE id = ?", [(n,) for n in numbers])


def forget_deletions(db: Database, uids: Iterable[str]) -> None:
    """Let a backup bring the games with these uids, though they were deleted."""
    query = "UPDATE deleted_games SET uid = NULL WHERE uid IN (SELECT value FROM json_each(?))"
    with db.transaction():
        db.query(query, json.dumps(list(uids)))


def erase_games_in_play(db: Database) -> None:
    """Drop every unfinished game from a copy, and leave nothing of them on its free pages."""
    playing = db.query("SELECT id FROM games WHERE status = 'playing'")
    drop_game(db, *(number for (number,) in playing))
    db.query("VACUUM")


def redraw(db: Database, game: StoredGame) -> None:
    """Have every window read a game afresh, as after a take-back, before it moves again."""
    later = "max(version, ?) + 1"
    query = f"UPDATE games SET version = {later}, taken_back = {later} WHERE id = ?"
    db.query(query, game.version, game.version, game.id)


def add_departure(db: Database, game: StoredGame, departure: Departure) -> None:
    departures = pack_departures((*game.departures, departure))
    with db.transaction():
        db.query("UPDATE games SET departures = ? WHERE id = ?", departures, game.id)


def mark_taught(db: Database, game: StoredGame) -> None:
    with db.transaction():
        db.query("UPDATE games SET taught = 1 WHERE id = ?", game.id)


def mark_corrected_as(db: Database, number: int, uid: str) -> None:
    """Note the uid that a corrected game's new record would have had as a game of its own."""
    with db.transaction():
        db.query("UPDATE games SET corrected_as = ? WHERE id = ?", uid, number)


def correct_heading(db: Database, game: StoredGame) -> None:
    """Store a game's place in a match, and when it was corrected."""
    match, corrected = game.match, ticks(game.corrected) if game.corrected else None
    with db.transaction():
        db.query(
            "UPDATE games SET match_uid = ?, match_place = ?, corrected = ? WHERE id = ?",
            *(match.uid if match else None, write_place(match) if match else None),
            *(corrected, game.id),
        )


def put_in_seat(db: Database, game: int, at: int, seat: Seat, *, at_a_club: bool = False) -> None:
    """Store who sits in a seat, and the person too if they are new.

    A player has now played here, unless the game was at a club.
    """
    person, name = None, None
    with db.transaction():
        if seat.kind in (SeatKind.COMPUTER, SeatKind.GUEST):
            name = seat.name
        if name is None or seat.uid:
            person = add_person(
                db, seat.person, playing=seat.kind is SeatKind.PLAYER and not at_a_club
            )
        row = game, at, seat.kind, person, name
        db.query("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?)", *row)


def make_player_of(db: Database, game: int, seat: int) -> None:
    """Make a game the own record of the visitor in that seat."""
    with db.transaction():
        db.query("UPDATE seats SET kind = 'player' WHERE game = ? AND seat = ?", game, seat)
