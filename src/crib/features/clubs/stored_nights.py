"""A club's nights as they are stored: who came, who plays whom, and the results that count."""

import json
from collections.abc import Iterable
from datetime import date
from hashlib import sha256
from typing import NamedTuple

from crib.core.match import SKUNK_POINTS, WIN_POINTS
from crib.features.clubs.stored import StoredClub
from crib.storage.database import Database
from crib.storage.people import Person, add_person, people_numbered
from crib.storage.stored_game import CLUB_GAME
from crib.storage.ticks import ticks_now


class Night(NamedTuple):
    club: StoredClub
    day: date
    games: int
    """How many each person plays. Any game with a higher number is a make-up game."""
    playing: int = 0
    """The number of the game that is being played, or 0 before the first."""

    @property
    def uid(self) -> str:
        return f"{self.club.uid}-{self.day}"


class NightTable(NamedTuple):
    """Two people who play one of a night's games, or one who sits it out."""

    game: str
    """The uid that its game has, or will have."""
    number: int
    """The game's, from 1."""
    place: int
    """The table's number from 1, or 0 for somebody who sits out."""
    people: tuple[Person, ...]
    uncounted: Person | None = None
    """Whoever plays it as an extra game, which is not on their card."""
    spreads: tuple[int | None, int | None] = (None, None)
    """What each person's card was said to have, from their own side."""


class NightResult(NamedTuple):
    """One person's side of a game that was played at a night."""

    day: date
    number: int
    person: Person
    won: bool
    game_points: int
    spread: int
    """Their score less the other's, or 0 if the game has no score."""
    game: str
    counts: bool


# Nights


def club_nights(db: Database, club: StoredClub) -> list[Night]:
    """Return a club's nights, the latest first."""
    query = "SELECT day, games, playing FROM club_nights WHERE club = ? ORDER BY day DESC"
    return [Night(club, date.fromisoformat(day), *rest) for day, *rest in db.query(query, club.uid)]


def find_night(db: Database, club: StoredClub, day: date) -> Night | None:
    query = "SELECT games, playing FROM club_nights WHERE club = ? AND day = ?"
    rows = db.query(query, club.uid, day.isoformat())
    return Night(club, day, *rows[0]) if rows else None


def find_or_make_night(db: Database, club: StoredClub, day: date) -> Night:
    with db.transaction():
        if (night := find_night(db, club, day)) is None:
            night = Night(club, day, club.settings.games)
            save_night(db, night)
    return night


def save_night(db: Database, night: Night) -> None:
    """Store a night, and note that it or its seating has changed."""
    with db.transaction():
        db.query(
            """INSERT INTO club_nights VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (uid) DO UPDATE
            SET games = excluded.games, playing = excluded.playing,
                changed = max(excluded.changed, changed + 1)""",
            *(night.uid, night.club.uid, night.day.isoformat()),
            *(night.games, night.playing, ticks_now()),
        )


def delete_night(db: Database, night: Night) -> None:
    """Delete a night. Its games stay."""
    with db.transaction():
        db.query("INSERT OR IGNORE INTO deleted_clubs VALUES (?)", night.uid)
        for table in ("night_tables", "night_people"):
            db.query(f"DELETE FROM {table} WHERE night = ?", night.uid)
        db.query("DELETE FROM club_nights WHERE uid = ?", night.uid)


# Who came


def people_here(db: Database, night: Night) -> list[Person]:
    """Return those who are checked in and have not left, in the order of their labels."""
    query = "SELECT person, here FROM night_people WHERE night = ? ORDER BY changed"
    rows = db.query(query, night.uid)
    people = people_numbered(db, [number for number, _ in rows])
    is_here = {people[number]: here for number, here in rows}
    return sorted(filter(is_here.get, is_here), key=lambda person: person.name.casefold())


def set_here(db: Database, night: Night, person: Person, here: bool) -> None:
    with db.transaction():
        db.query(
            """INSERT INTO night_people VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
            SET here = excluded.here, changed = max(excluded.changed, changed + 1)""",
            *(night.uid, add_person(db, person, playing=False), here, ticks_now()),
        )


# Tables


def game_uid(night: Night, number: int, people: Iterable[Person]) -> str:
    """Return the uid of some stored people's game at a night, which every device agrees on."""
    key = " ".join([night.uid, str(number), *sorted(person.uid for person in people)])
    return CLUB_GAME + sha256(key.encode()).hexdigest()[:16]


def night_tables(db: Database, night: Night) -> list[NightTable]:
    """Return a night's tables, by game and then by place."""
    rows = db.query(
        """SELECT game, number, place, one, other, uncounted, one_spread, other_spread
        FROM night_tables WHERE night = ? ORDER BY number, place, game""",
        night.uid,
    )
    people = people_numbered(db, {number for row in rows for number in row[3:6] if number})
    tables = []
    for game, number, place, one, other, uncounted, *spreads in rows:
        sitting = (people[one], people[other]) if other else (people[one],)
        tables.append(
            NightTable(game, number, place, sitting, people.get(uncounted), tuple(spreads))
        )
    return tables


def save_tables(db: Database, night: Night, tables: Iterable[NightTable]) -> None:
    """Store tables, in place of any for the same games."""
    numbers: dict[Person | None, int | None] = {None: None}
    with db.transaction():
        for table in tables:
            one, other, *_ = *table.people, None
            named = one, other, table.uncounted
            for person in named:
                if person and person not in numbers:
                    numbers[person] = add_person(db, person, playing=False)
            # Anyone who has since been merged keeps their own number, so they can be separated.
            db.query(
                """INSERT INTO night_tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT DO UPDATE SET night = excluded.night, number = excluded.number,
                    place = excluded.place, uncounted = excluded.uncounted,
                    one_spread = excluded.one_spread, other_spread = excluded.other_spread,
                    changed = max(excluded.changed, changed + 1)""",
                *(table.game, night.uid, table.number, table.place),
                *(numbers[person] for person in named),
                *(*table.spreads, ticks_now()),
            )


def delete_tables(db: Database, tables: Iterable[NightTable]) -> None:
    with db.transaction():
        query = "DELETE FROM night_tables WHERE game IN (SELECT value FROM json_each(?))"
        db.query(query, json.dumps([table.game for table in tables]))


# Results


def all_results(db: Database, club: StoredClub, first: date, last: date) -> list[NightResult]:
    """Return both sides of each game as it is now stored, with extra games too."""
    rows = db.query(
        """SELECT day, number, summaries.person, uncounted, won, skunk,
            coalesce(score - their_score, 0), games.uid
        FROM club_nights CROSS JOIN night_tables ON night = club_nights.uid
        CROSS JOIN games ON games.uid = night_tables.game
        CROSS JOIN summaries ON summaries.game = games.id
        WHERE club = ? AND day BETWEEN ? AND ? AND won IS NOT NULL ORDER BY day, number""",
        *(club.uid, first.isoformat(), last.isoformat()),
    )
    people = people_numbered(db, {number for row in rows for number in row[2:4] if number})
    days = {day: date.fromisoformat(day) for day in {row[0] for row in rows}}
    results = []
    for day, number, who, uncounted, won, skunk, spread, game in rows:
        points = (SKUNK_POINTS if skunk else WIN_POINTS) if won else 0
        person, counts = people[who], people[who] != people.get(uncounted)
        results.append(
            NightResult(days[day], number, person, bool(won), points, spread, game, counts)
        )
    return results
