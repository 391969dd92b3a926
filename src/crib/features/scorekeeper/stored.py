"""Kept games in the play history: one row each, with its taps."""

import json
from contextlib import suppress
from dataclasses import astuple, dataclass
from datetime import datetime
from typing import Any

from crib.core.errors import CribError
from crib.core.rules import Rules, rules_for
from crib.features.scorekeeper.tally import Tally, Tap, TapKind, check_tap
from crib.notation.text import clean_name
from crib.storage.database import Database
from crib.storage.people import Person, person_called, person_with_id

_FINISHED_KEPT = 5
"""So many finished games keep their taps, so that a winning peg can still be undone."""
_FORGOTTEN = "Somebody"


class NoKeptGameError(CribError):
    def __init__(self) -> None:
        super().__init__("that game is not on the board any more; it was finished or given up")


@dataclass(frozen=True)
class KeptGame:
    uid: str
    table: str
    people: tuple[Person, ...]
    """By seat. A newcomer has no id until the game is filed, and then nobody has a name."""
    dealer: int
    """Who had the crib when the game was set out."""
    started: datetime
    taps: tuple[Tap, ...] = ()
    ended: datetime | None = None
    filed_as: str | None = None
    """The id of the game that it became in the careers."""

    @property
    def rules(self) -> Rules:
        return rules_for(self.table)

    def tally(self) -> Tally:
        return Tally(self.rules, self.dealer, self.taps)


def people_now(db: Database, kept: KeptGame) -> tuple[Person, ...]:
    """Return who is in each seat, after any renaming, merger or removal.

    Somebody who has been removed, or merged into another of the players, is a newcomer again.
    """
    found = [
        person_with_id(db, person.uid) if person.uid else person_called(db, person.name)
        for person in kept.people
    ]
    people = []
    for seat, (was, now) in enumerate(zip(kept.people, found, strict=True)):
        is_taken = now is not None and now.uid != was.uid and found.count(now) > 1
        if now is None or is_taken:
            now = Person(was.name or f"{_FORGOTTEN} {seat + 1}")
        people.append(now)
    return tuple(people)


def kept_game(db: Database, uid: str) -> KeptGame:
    if found := _read(db.query("SELECT * FROM kept_games WHERE uid = ?", uid)):
        return found[0]
    raise NoKeptGameError


def kept_game_beginning(db: Database, start_of_uid: str) -> KeptGame | None:
    """Return a game whose id begins with these letters and digits."""
    found = _read(db.query("SELECT * FROM kept_games WHERE uid GLOB ? || '*'", start_of_uid))
    return found[0] if found else None


def unfinished_kept_games(db: Database) -> list[KeptGame]:
    """Return those that are in no career yet, the one begun last first."""
    return _read(db.query("SELECT * FROM kept_games WHERE filed_as ISNULL ORDER BY started DESC"))


def latest_kept_game(db: Database) -> KeptGame | None:
    found = _read(db.query("SELECT * FROM kept_games ORDER BY started DESC LIMIT 1"))
    return found[0] if found else None


def save_kept_game(db: Database, kept: KeptGame) -> None:
    taps = json.dumps([astuple(tap) for tap in kept.taps], separators=(",", ":"))
    with db.transaction():
        db.query(
            """INSERT INTO kept_games VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (uid)
            DO UPDATE SET (people, taps, ended, filed_as) = (?3, ?5, ?7, ?8)""",
            *(kept.uid, kept.table, json.dumps(kept.people), kept.dealer, taps),
            *(kept.started.isoformat(), kept.ended and kept.ended.isoformat(), kept.filed_as),
        )


def delete_kept_game(db: Database, uid: str) -> None:
    with db.transaction():
        db.query("DELETE FROM kept_games WHERE uid = ?", uid)


def note_given_up(db: Database, kept: KeptGame) -> None:
    """Remember a game's id and how many taps it had, so that a backup does not bring it back."""
    with db.transaction():
        db.query("INSERT OR REPLACE INTO given_up_games VALUES (?, ?)", kept.uid, len(kept.taps))


def was_given_up(db: Database, kept: KeptGame) -> bool:
    """Return whether a game from elsewhere was given up here, and has gone no further since."""
    query = "SELECT 1 FROM given_up_games WHERE uid = ? AND taps >= ?"
    return bool(db.query(query, kept.uid, len(kept.taps)))


def clear_away_finished(db: Database) -> None:
    """Delete the rows of all but the last few games that have gone into careers."""
    old = "SELECT uid FROM kept_games WHERE filed_as NOTNULL ORDER BY ended DESC LIMIT -1 OFFSET ?"
    with db.transaction():
        db.query(f"DELETE FROM kept_games WHERE uid IN ({old})", _FINISHED_KEPT)


def _read(rows: list[Any]) -> list[KeptGame]:
    """Return the games of some rows. One that is damaged is passed over, so that Play opens."""
    games = []
    for row in rows:
        with suppress(CribError, ValueError, TypeError, AttributeError):
            games.append(_game_of(row))
    return games


def _game_of(row: Any) -> KeptGame:
    uid, table, people, dealer, taps, started, ended, filed_as = row
    kept = KeptGame(
        uid=uid,
        table=table,
        people=tuple(
            Person(clean_name(name) if name else "", str(its_id))
            for name, its_id in json.loads(people)
        ),
        dealer=dealer,
        started=datetime.fromisoformat(started),
        taps=tuple(
            Tap(its_id, TapKind(kind), int(seat), int(points))
            for its_id, kind, seat, points in json.loads(taps)
        ),
        ended=datetime.fromisoformat(ended) if ended else None,
        filed_as=filed_as,
    )
    rules = kept.rules
    if len(kept.people) != rules.seats or not 0 <= dealer < rules.seats:
        raise ValueError("the seats do not fit the table")
    for tap in kept.taps:
        check_tap(rules, tap)
    return kept
