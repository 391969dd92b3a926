"""Finding stored games. Each query has a name, and no caller passes SQL."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from math import inf
from typing import Any, TypeVar

from crib.core.errors import CribError
from crib.core.setup import Setup
from crib.notation.actions import read_action
from crib.notation.forks import read_fork
from crib.notation.match import read_place, read_replay
from crib.storage.database import Database
from crib.storage.departures import unpack_departures
from crib.storage.people import Person, numbers_of, people_numbered
from crib.storage.stored_game import Seat, SeatKind, Status, StoredGame
from crib.storage.ticks import moment_of, ticks

_Item = TypeVar("_Item")
_GAMES_A_READ = 250
_LONGEST_NUMBER = 18
_SELECT = """SELECT id, uid, started, ended, status, assisted, hints, version, taken_back,
    corrected, match_place, table_name, counting, seed, replay, scores, opening, live, departures,
    (SELECT json_group_array(json_array(seat, kind, person, name,
            iif(kind = 'guest', (SELECT uid FROM people WHERE people.id = person), NULL)))
        FROM seats WHERE game = games.id)
    FROM games"""
_HAS_CARDS = "EXISTS (SELECT 1 FROM moves WHERE game = games.id AND action GLOB 'deal *')"
"""Of some games only the result is known."""


class NoSuchGameError(CribError):
    """A game that the play history does not hold."""


# Anyone's games, each from the side of its first player


def get_game(db: Database, number: int) -> StoredGame | None:
    """Return the game with that number in this file, if there is one."""
    return db.remembered(("game", number), lambda: _first(_find_games(db, "games.id = ?", number)))


def game_with_uid(db: Database, uid: str) -> StoredGame | None:
    """Return the game that has that id in every file, if it is in this one."""
    return _first(_find_games(db, "uid = ?", uid))


def game_known_as(db: Database, uid: str) -> StoredGame | None:
    """Return the game with that id, or the one that a record with that id has corrected."""
    return _first(_find_games(db, "uid = ?1 OR corrected_as = ?1 ORDER BY uid != ?1", uid))


def number_with_uid(db: Database, uid: str) -> tuple[int, bool] | None:
    """Return the number of the game with that id, and whether it was corrected."""
    found = db.query("SELECT id, corrected IS NOT NULL FROM games WHERE uid = ?", uid)
    return next(((number, bool(corrected)) for number, corrected in found), None)


def number_corrected_as(db: Database, uid: str) -> int | None:
    """Return the number of the game that a record with that id has corrected."""
    number: int | None = db.query("SELECT max(id) FROM games WHERE corrected_as = ?", uid)[0][0]
    return number


def has_any_game(db: Database) -> bool:
    return bool(db.query("SELECT 1 FROM games LIMIT 1"))


def game_uids(db: Database) -> set[str]:
    return {uid for (uid,) in db.query("SELECT uid FROM games")}


def was_deleted(db: Database, uid: str) -> bool:
    """Return whether somebody chose to delete the game with that id."""
    return bool(db.query("SELECT 1 FROM deleted_games WHERE uid = ?", uid))


def deleted_ids(db: Database) -> set[str]:
    """Return the ids of the games that somebody chose to delete."""
    return {uid for (uid,) in db.query("SELECT uid FROM deleted_games WHERE uid IS NOT NULL")}


def is_at_a_club(db: Database, uid: str) -> bool:
    return bool(db.query("SELECT 1 FROM night_tables WHERE game = ?", uid))


def games_at_tables(db: Database) -> set[str]:
    """Return the uid of every game that is at a night of any club."""
    return {uid for (uid,) in db.query("SELECT game FROM night_tables")}


def numbered_game(db: Database, typed: int | str) -> StoredGame:
    """Return the game whose number was typed, or raise `NoSuchGameError`."""
    number = str(typed).strip().removeprefix("#")
    if not (number.isdecimal() and len(number) <= _LONGEST_NUMBER):
        raise NoSuchGameError("name a game by its number, as the list of games has it")
    if (game := get_game(db, int(number))) is None:
        raise NoSuchGameError(f"there is no game {int(number)}")
    return game


def game_numbers(db: Database) -> list[int]:
    """Return every game's number, without reading its heading, which may be damaged."""
    return sorted(number for (number,) in db.query("SELECT id FROM games"))


def numbers_in_play(db: Database) -> list[int]:
    return [number for (number,) in db.query("SELECT id FROM games WHERE status = 'playing'")]


def games_to_teach(db: Database) -> list[StoredGame]:
    """Return the games whose deals may not all have reached the card history."""
    return _find_games(db, "NOT taught ORDER BY games.id")


def games_from_the_start(db: Database) -> list[StoredGame]:
    """Return every game that did not begin from a position, oldest first."""
    return _find_games(db, "scores IS NULL ORDER BY games.id")


def numbers_from_the_start(db: Database, person: Person | None) -> list[int]:
    """Return only the numbers of such games, oldest first: a person's, or anyone's."""
    query = f"SELECT id FROM games WHERE scores IS NULL AND {_seats_any(db, person)} ORDER BY id"
    return [number for (number,) in db.query(query)]


def last_to_end(db: Database, person: Person | None) -> StoredGame | None:
    """Return the last such game to end or, if none has ended, the last to begin."""
    query = f"""SELECT id FROM games WHERE scores IS NULL AND {_seats_any(db, person)}
        ORDER BY ended IS NULL, julianday(coalesce(ended, started)) DESC, id DESC LIMIT 1"""
    rows = db.query(query)
    return get_game(db, rows[0][0]) if rows else None


def numbers_begun_between(
    db: Database, person: Person, period: tuple[datetime, datetime] | None
) -> list[int]:
    """Return the numbers of a career's games that began in a period, or at any time, in order."""
    query = """SELECT DISTINCT game FROM summaries
        WHERE person IN (SELECT value FROM json_each(?)) AND started >= ? AND started < ?"""
    start, end = map(ticks, period) if period else (-inf, inf)
    found = db.query(query, json.dumps(numbers_of(db, person)), start, end)
    return sorted(number for (number,) in found)


def games_numbered(
    db: Database, person: Person | None, numbers: Sequence[int]
) -> Iterator[StoredGame]:
    """Yield games from their rising numbers, from any person's side. A few are read at a time."""
    condition = "id IN (SELECT value FROM json_each(?)) ORDER BY id"
    for some in _in_batches(numbers):
        if person is None:
            yield from _find_games(db, condition, json.dumps(some))
        else:
            yield from _games_of(db, person, condition, json.dumps(some))


def _in_batches(items: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
    return (items[at : at + _GAMES_A_READ] for at in range(0, len(items), _GAMES_A_READ))


def latest_games_from_the_start(
    db: Database, person: Person | None, before: int | None, limit: int
) -> list[StoredGame]:
    """Return the newest such games below any number that is given: a person's, or anyone's."""
    condition = "scores IS NULL AND games.id < ? ORDER BY games.id DESC LIMIT ?"
    if person is None:
        return _find_games(db, condition, before or inf, limit)
    return _games_of(db, person, condition, before or inf, limit)


def games_from_positions(db: Database) -> list[StoredGame]:
    """Return every game that began from a position."""
    return _find_games(db, "scores IS NOT NULL")


def games_in_match(db: Database, uid: str) -> list[StoredGame]:
    """Return the games of a match, whoever played them, oldest first."""
    return _find_games(db, "match_uid = ? ORDER BY games.id", uid)


def games_before_fork(db: Database, uid: str) -> list[int]:
    """Return the numbers of the games that a match shares with the one that it is a fork of."""
    if (fork := read_fork(uid)) is None:
        return []
    rows = db.query("SELECT id, match_place FROM games WHERE match_uid = ?", fork.original)
    own = [number for number, place in rows if read_place(place).game < fork.at]
    return games_before_fork(db, fork.original) + own


def finished_duplicates(db: Database, original: StoredGame) -> list[StoredGame]:
    """Return the finished duplicates of a game, oldest first."""
    condition = "replay IS NOT NULL AND seed = ? AND status = 'finished' ORDER BY games.id"
    replays = _find_games(db, condition, str(original.setup.seed))
    return [g for g in replays if g.setup.replay and g.setup.replay.original == original.uid]


# One person's games, each from that person's side


def player_games(db: Database, person: Person) -> list[StoredGame]:
    """Return all of a person's games, oldest first."""
    numbers = numbers_of(db, person)
    seated = f"id IN (SELECT game FROM seats WHERE {_is_among(numbers)})"
    return _read(db, f"{seated} ORDER BY id", (), numbers)


def unfinished_games(db: Database, person: Person) -> list[StoredGame]:
    """Return a person's games that are still in play, newest first."""
    return _games_of(db, person, "status = 'playing' ORDER BY games.id DESC")


def count_games(db: Database, person: Person) -> int:
    query = f"SELECT count(DISTINCT game) FROM seats WHERE {_is_theirs(db, person)}"
    return int(db.query(query)[0][0])


def first_shared_game(db: Database, person: Person, other: Person) -> StoredGame | None:
    """Return the oldest game in which two people both sat."""
    fewer, more = sorted((person, other), key=lambda each: _count_ended(db, each))
    shared = f"""SELECT min(game) FROM seats AS one WHERE {_is_theirs(db, fewer)}
        AND EXISTS (SELECT 1 FROM seats WHERE game = one.game AND +{_is_theirs(db, more)})"""
    return _first(_games_of(db, person, f"id = ({shared})"))


def _count_ended(db: Database, person: Person) -> int:
    query = (
        "SELECT total(games) FROM result_totals WHERE person IN (SELECT value FROM json_each(?))"
    )
    return int(db.query(query, json.dumps(numbers_of(db, person)))[0][0])


def games_in_shared_matches(db: Database, person: Person, other: Person) -> list[StoredGame]:
    """Return a person's games in matches that have the same name as one of another's."""
    theirs = f"""SELECT match_uid FROM games INDEXED BY games_by_match WHERE match_uid IS NOT NULL
        AND EXISTS (SELECT 1 FROM seats WHERE game = games.id AND +{_is_theirs(db, other)})"""
    return _games_of(db, person, f"match_uid IN ({theirs})")


def latest_game(db: Database, person: Person) -> StoredGame | None:
    """Return a person's newest game, in any state."""
    newest = f"SELECT game FROM seats WHERE {_is_theirs(db, person)} ORDER BY game DESC LIMIT 1"
    return _first(_games_of(db, person, f"id = ({newest})"))


def latest_game_of_each(db: Database) -> Iterator[tuple[Person, StoredGame]]:
    """Yield the same for everyone who has a game. Of merged people's, the newest comes last."""
    query = """SELECT id, (SELECT max(game) FROM seats WHERE person = people.id AND kind != 'guest')
        AS newest FROM people WHERE newest IS NOT NULL ORDER BY newest"""
    for some in _in_batches(db.query(query)):
        newest = dict(some)
        games = {game.id: game for game in games_numbered(db, None, [*newest.values()])}
        people = people_numbered(db, newest)
        for person, game in newest.items():
            if game in games and person in people:
                yield people[person], games[game].for_person(people[person])


def latest_dealt_game(db: Database, person: Person) -> StoredGame | None:
    """Return the newest game that Crib dealt to a player, in any state."""
    return _first(_games_of(db, person, "seed IS NOT NULL ORDER BY games.id DESC LIMIT 1"))


def latest_replayable_game(db: Database, person: Person) -> StoredGame | None:
    """Return the last game that a player finished, of those that Crib dealt from the start."""
    condition = """status = 'finished' AND seed IS NOT NULL AND scores IS NULL
        ORDER BY ended DESC, games.id DESC LIMIT 1"""
    return _first(_games_of(db, person, condition))


def match_games(db: Database, person: Person, uid: str) -> list[StoredGame]:
    """Return a person's games in one match, in the order of play."""
    borrowed = json.dumps(games_before_fork(db, uid))
    condition = """games.id IN
        (SELECT id FROM games WHERE match_uid = ? UNION ALL SELECT value FROM json_each(?))"""
    found = _games_of(db, person, condition, uid, borrowed)
    return sorted(found, key=lambda game: game.match.game if game.match else 0)


def latest_match_game(db: Database, person: Person) -> StoredGame | None:
    """Return a person's newest game that is part of a match."""
    return _first(_games_of(db, person, "match_uid IS NOT NULL ORDER BY games.id DESC LIMIT 1"))


def games_in_open_matches(db: Database, person: Person) -> list[StoredGame]:
    """Return a person's games in the matches that have not been closed, newest first."""
    return _games_of(db, person, "match_uid IN matches_in_play ORDER BY games.id DESC")


def first_games_of_matches(db: Database, person: Person, limit: int) -> list[StoredGame]:
    """Return the first game of each of a person's latest matches, newest first."""
    condition = "match_uid IS NOT NULL GROUP BY match_uid ORDER BY min(games.id) DESC LIMIT ?"
    return _games_of(db, person, condition, limit)


def games_with_cards_in_play_first(db: Database, person: Person, limit: int) -> list[StoredGame]:
    """Return a person's games that have a deal: those in play, then the rest, each newest first."""
    order = "status = 'playing' DESC, games.id DESC"
    return _latest_with_cards(db, person, order, limit)


def games_with_cards_ended_first(db: Database, person: Person, limit: int) -> list[StoredGame]:
    """Return a person's games that have a deal: those ended, then the rest, each newest first."""
    order = "status = 'playing' ASC, games.id DESC"
    return _latest_with_cards(db, person, order, limit)


def _latest_with_cards(db: Database, person: Person, order: str, limit: int) -> list[StoredGame]:
    # Only a game in play, or from a position, has no summary.
    likely = """SELECT * FROM (SELECT game FROM summaries INDEXED BY summaries_with_cards
            WHERE has_cards AND person IN (SELECT value FROM json_each(?1))
            ORDER BY game DESC LIMIT ?2)
        UNION ALL SELECT id FROM games WHERE status = 'playing'
        UNION ALL SELECT id FROM games WHERE scores IS NOT NULL"""
    condition = f"games.id IN ({likely}) AND {_HAS_CARDS} ORDER BY {order} LIMIT ?2"
    return _games_of(db, person, condition, json.dumps(numbers_of(db, person)), limit)


def unanalysed_games(
    db: Database, person: Person, version: str, *, imported: bool, limit: int = -1
) -> list[StoredGame]:
    """Return a person's games that await analysis by that version of the engine, newest first.

    Without `imported`, a game from elsewhere is among them only if it has been analysed before.
    """
    condition = f"{_awaits_analysis(db, person)} ORDER BY games.id DESC LIMIT ?"
    return _games_of(db, person, condition, version, imported, limit)


def count_unanalysed(
    db: Database, person: Person, version: str, table: str | None, most: int
) -> int:
    """Count those games, imported ones included, at a table or at all. It stops at `most`."""
    query = f"""SELECT count(*) FROM (SELECT 1 FROM games WHERE {_awaits_analysis(db, person)}
        AND table_name = coalesce(?, table_name) ORDER BY games.id DESC LIMIT ?)"""
    return int(db.query(query, version, True, table, most)[0][0])


def _awaits_analysis(db: Database, person: Person) -> str:
    """Return a condition that takes the engine's version, and whether imported games count."""
    # Another person's record of a game seldom has this one's cards.
    return f"""status IN ('finished', 'partial') AND scores IS NULL AND EXISTS (
            SELECT 1 FROM seats LEFT JOIN analyses USING (game, seat)
            WHERE game = games.id AND +{_is_theirs(db, person)} AND analyses.version IS NOT ?
            AND (seed IS NOT NULL OR analyses.version IS NOT NULL OR (? AND kind = 'player')))
        AND {_HAS_CARDS}"""


def games_with_withdrawn_grades(db: Database, person: Person) -> list[StoredGame]:
    """Return a person's imported games whose grades were withdrawn when the file was upgraded."""
    withdrawn = f"""SELECT game FROM analyses CROSS JOIN seats USING (game, seat)
        WHERE version = '' AND {_is_theirs(db, person)}"""
    return _games_of(db, person, f"seed IS NULL AND games.id IN ({withdrawn})")


# Reading rows


def _find_games(db: Database, condition: str, *values: object) -> list[StoredGame]:
    """Return the games that meet a condition in SQL, which may end in an order and a limit."""
    return _read(db, condition, values)


def _games_of(db: Database, person: Person, condition: str, *values: object) -> list[StoredGame]:
    """Return one person's games that meet such a condition, each from their side."""
    numbers = numbers_of(db, person)
    # The plus has SQLite look a seat up by its game.
    seated = f"EXISTS (SELECT 1 FROM seats WHERE game = games.id AND +{_is_among(numbers)})"
    return _read(db, f"{seated} AND {condition}", values, numbers) if numbers else []


def _is_theirs(db: Database, person: Person) -> str:
    return _is_among(numbers_of(db, person))


def _seats_any(db: Database, person: Person | None) -> str:
    """Return the condition that a game is a person's. With no person, every game meets it."""
    if person is None:
        return "TRUE"
    return f"id IN (SELECT game FROM seats WHERE {_is_theirs(db, person)})"


def _is_among(numbers: Sequence[int]) -> str:
    """Return the condition that a seat is in the career of one of these people."""
    return f"person IN ({', '.join(map(str, numbers))}) AND kind != 'guest'"


def _first(games: Sequence[StoredGame]) -> StoredGame | None:
    return games[0] if games else None


def _read(
    db: Database, condition: str, values: Sequence[object], side: Sequence[int] = ()
) -> list[StoredGame]:
    """Return games, from the side of the person with those numbers or of their first player."""
    rows = db.query(f"{_SELECT} WHERE {condition}", *values)
    try:
        seatings = {text: sorted(json.loads(text)) for text in {row[-1] for row in rows}}
        numbers = {seat[2] for seats in seatings.values() for seat in seats if seat[3] is None}
        people = people_numbered(db, numbers) if numbers else {}
        seated = {text: _seats(seats, people) for text, seats in seatings.items()}
        person = next((people[number] for number in side if number in people), None)
        return [_stored_game(seated[row[-1]], person, *row[:-1]) for row in rows]
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise db.damaged(f"a game's heading is unreadable: {error}") from error


def _seats(rows: list[Any], people: dict[int, Person]) -> tuple[Seat, ...]:
    if [row[0] for row in rows] != list(range(len(rows))):
        raise ValueError("one of its seats is missing")
    return tuple(
        Seat.of(people[number], SeatKind(kind))
        if name is None
        else Seat(name, SeatKind(kind), uid or "")
        for _, kind, number, name, uid in rows
    )


@lru_cache(maxsize=64)  # A move reads its game's heading several times over.
def _stored_game(seats: tuple[Seat, ...], person: Person | None, *row: Any) -> StoredGame:
    number, uid, started, ended, status, assisted, hints, version, taken_back = row[:9]
    corrected, match, table, counting, seed, replay, scores, opening, live, departures = row[9:]
    setup = Setup(
        table=table,
        counting=counting,
        seed=None if seed is None else int(seed),
        scores=tuple(json.loads(scores)) if scores else None,
        opening=tuple(map(read_action, json.loads(opening))) if opening else (),
    )
    if len(seats) != setup.rules.seats:
        raise ValueError(f"its seats are not those of the {table} table")
    game = StoredGame(
        setup=replace(setup, replay=read_replay(replay, setup.rules)) if replay else setup,
        seats=seats,
        seat=next((at for at, seat in enumerate(seats) if seat.kind is SeatKind.PLAYER), 0),
        id=number,
        uid=uid,
        started=datetime.fromisoformat(started),
        ended=datetime.fromisoformat(ended) if ended else None,
        status=Status(status),
        assisted=bool(assisted),
        hints=bool(hints),
        match=read_place(match) if match else None,
        version=version,
        taken_back=taken_back,
        corrected=None if corrected is None else moment_of(corrected),
        live=bool(live),
        departures=unpack_departures(departures, setup.rules) if departures else (),
    )
    return game.for_person(person) if person and person != game.person else game
