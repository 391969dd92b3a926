"""Stored games: how each began, who sat where, and how it stands. `moves` has their actions."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple, Self

from crib.core.errors import CribError
from crib.core.match import Place
from crib.core.rules import Rules, Stakes
from crib.core.setup import Setup
from crib.notation.actions import pack_actions, read_action
from crib.notation.match import read_place, read_replay, write_place, write_replay
from crib.storage.database import Database
from crib.storage.people import add_player, player_id

_LONGEST_NUMBER = 18
_SELECT = """SELECT games.id, uid, seat, started, ended, status, assisted, hints, version,
    taken_back, match_place, table_name, counting, seed, replay, scores, opening,
    (SELECT json_group_array(json_array(s.seat, coalesce(players.name, s.name), s.kind))
        FROM seats AS s LEFT JOIN players ON players.id = s.player WHERE s.game = games.id)
    FROM games CROSS JOIN seats ON seats.game = games.id"""
_FIRST_PLAYER = """seat = (SELECT seat FROM seats WHERE game = games.id
    ORDER BY kind != 'player', seat LIMIT 1)"""
"""A game by link has none, and is then from its first seat."""
_HAS_CARDS = "EXISTS (SELECT 1 FROM moves WHERE game = games.id AND action GLOB 'deal *')"
"""Of some games only the result is known."""
_NEXT_NUMBER = """SELECT 1 + max(
    (SELECT coalesce(max(id), 0) FROM games), (SELECT coalesce(max(id), 0) FROM deleted_games))"""


class NoSuchGameError(CribError):
    """A game that the play history does not hold."""


class Status(StrEnum):
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"
    PARTIAL = "partial"
    """Some deals from a real table, of a game whose end is not known."""


class SeatKind(StrEnum):
    PLAYER = "player"
    COMPUTER = "computer"
    VISITOR = "visitor"
    """A person who has no career in this file: one from a real table, or by link."""


class Seat(NamedTuple):
    name: str
    """A computer's is its name on the roster."""
    kind: SeatKind = SeatKind.PLAYER

    @property
    def label(self) -> str:
        """The name as careers file it. The roster is in lower case, so a person's name never is."""
        return self.name if self.kind is SeatKind.COMPUTER else self.name[0].upper() + self.name[1:]


def now() -> datetime:
    return datetime.now(UTC)


def new_uid() -> str:
    return os.urandom(8).hex()


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredGame:
    """A game, from the side of one of its players. Whoever that is, it is the same game."""

    setup: Setup
    seats: tuple[Seat, ...]
    seat: int = 0
    """That player's."""
    id: int = 0
    """The game's number in this file."""
    uid: str = field(default_factory=new_uid)
    """Its name everywhere else."""
    started: datetime = field(default_factory=now)
    ended: datetime | None = None
    status: Status = Status.PLAYING
    assisted: bool = False
    hints: bool = True
    """Whether hints and the tutor are allowed."""
    match: Place | None = None
    version: int = 0
    """It rises with every move and every take-back, as the count of moves does not."""
    taken_back: int = 0
    """The version that the latest take-back made."""

    def __post_init__(self) -> None:
        # The stakes are not stored, since they follow from the match.
        stakes = Stakes.GAME_POINTS if self.match and self.match.length.in_points else Stakes.WIN
        if self.setup.stakes != stakes:
            object.__setattr__(self, "setup", replace(self.setup, stakes=stakes.value))

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def table(self) -> str:
        return self.setup.table

    @property
    def player(self) -> str:
        return self.seats[self.seat].name

    @property
    def players(self) -> dict[int, str]:
        """The names of those who have a career here, by seat."""
        return {at: s.name for at, s in enumerate(self.seats) if s.kind is SeatKind.PLAYER}

    @property
    def rivals(self) -> list[Seat]:
        """Whoever is on another side, each once."""
        side = self.rules.side
        return sorted({s for at, s in enumerate(self.seats) if side(at) != side(self.seat)})

    @property
    def opponent(self) -> str:
        """The rivals, as the player's career files them: "classic", "Bob", "Bob and classic"."""
        return " and ".join(seat.label for seat in self.rivals)

    @property
    def our_side(self) -> str:
        """The player, with their partner if that is a player too: "Ann", "Ann and Cy"."""
        side = self.rules.side
        names = (name for at, name in self.players.items() if side(at) == side(self.seat))
        return " and ".join(sorted(names))

    @property
    def against_computer(self) -> bool:
        """Whether every other seat is a computer's."""
        return sum(seat.kind is not SeatKind.COMPUTER for seat in self.seats) == 1

    def seat_of(self, player: str) -> int | None:
        folded = player.casefold()
        return next((at for at, name in self.players.items() if name.casefold() == folded), None)

    def for_player(self, player: str) -> Self:
        """Return the game from that player's side, if they have a seat."""
        return self if (seat := self.seat_of(player)) is None else replace(self, seat=seat)

    def for_each_player(self) -> Iterator[Self]:
        return (replace(self, seat=seat) for seat in self.players)


def add_game(db: Database, game: StoredGame, actions: str | None = None) -> StoredGame:
    """Store a game with its opening, under a new number unless it has one, and any new player.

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
        "match_uid": match.uid if match else None,
        "match_place": write_place(match) if match else None,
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
        seats = tuple(put_in_seat(db, number, at, seat) for at, seat in enumerate(game.seats))
    return replace(game, id=number, seats=seats, version=version)


def reserve_number(db: Database, at_least: int = 0) -> int:
    """Return a number that this file will give to no game unasked."""
    with db.transaction():
        ((number,),) = db.query(f"SELECT max(({_NEXT_NUMBER}), ?)", at_least)
        db.query("INSERT INTO deleted_games VALUES (?)", number)
    return int(number)


def delete_game(db: Database, *numbers: int) -> None:
    """Remove every row that names each game. If one has ended, running totals still count it."""
    listed, each = json.dumps(numbers), "SELECT value FROM json_each(?)"
    with db.transaction():
        for table, column in (*db.tables_naming("games"), ("games", "id")):
            db.query(f"DELETE FROM {table} WHERE {column} IN ({each})", listed)
        db.query(f"INSERT OR IGNORE INTO deleted_games {each}", listed)
        db.query(
            "DELETE FROM matches_in_play"
            " WHERE NOT EXISTS (SELECT 1 FROM games WHERE match_uid = matches_in_play.uid)"
        )


def redraw(db: Database, game: StoredGame) -> None:
    """Have every window read a game afresh, as after a take-back, before it moves again."""
    later = "max(version, ?) + 1"
    query = f"UPDATE games SET version = {later}, taken_back = {later} WHERE id = ?"
    db.query(query, game.version, game.version, game.id)


def mark_taught(db: Database, game: StoredGame) -> None:
    with db.transaction():
        db.query("UPDATE games SET taught = 1 WHERE id = ?", game.id)


def put_in_seat(db: Database, game: int, at: int, seat: Seat) -> Seat:
    """Store who sits in a seat, and return it with a player's name as it was first spelt."""
    who: tuple[int | None, str | None] = (None, seat.name)
    with db.transaction():
        if seat.kind is SeatKind.PLAYER:
            seat = Seat(add_player(db, seat.name))
            who = (player_id(db, seat.name), None)
        db.query("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?)", game, at, seat.kind, *who)
    return seat


# Anyone's games, each from the side of its first player


def get_game(db: Database, number: int) -> StoredGame | None:
    """Return the game with that number in this file, if there is one."""
    return _first(_find_games(db, "games.id = ?", number))


def game_with_uid(db: Database, uid: str) -> StoredGame | None:
    """Return the game that has that id in every file, if it is in this one."""
    return _first(_find_games(db, "uid = ?", uid))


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


def games_to_teach(db: Database) -> list[StoredGame]:
    """Return the games whose deals may not all have reached the card history."""
    return _find_games(db, "NOT taught ORDER BY games.id")


def games_from_the_start(db: Database) -> list[StoredGame]:
    """Return every game that did not begin from a position, oldest first."""
    return _find_games(db, "scores IS NULL ORDER BY games.id")


def games_from_positions(db: Database) -> list[StoredGame]:
    """Return every game that began from a position."""
    return _find_games(db, "scores IS NOT NULL")


def games_in_match(db: Database, uid: str) -> list[StoredGame]:
    """Return the games of a match, whoever played them, oldest first."""
    return _find_games(db, "match_uid = ? ORDER BY games.id", uid)


def games_with_visitor(db: Database, name: str) -> list[StoredGame]:
    """Return the games in which a visitor of exactly that name sat."""
    seated = "SELECT game FROM seats WHERE kind = 'visitor' AND name = ?"
    return _find_games(db, f"games.id IN ({seated})", name)


def finished_duplicates(db: Database, original: StoredGame) -> list[StoredGame]:
    """Return the finished duplicates of a game, oldest first."""
    condition = "replay IS NOT NULL AND seed = ? AND status = 'finished' ORDER BY games.id"
    replays = _find_games(db, condition, str(original.setup.seed))
    return [g for g in replays if g.setup.replay and g.setup.replay.original == original.uid]


# One player's games, each from that player's side


def player_games(db: Database, player: str) -> list[StoredGame]:
    """Return all of a player's games, oldest first."""
    return _games_of(db, player, "TRUE ORDER BY games.id")


def player_games_from_the_start(db: Database, player: str) -> list[StoredGame]:
    """Return a player's games that did not begin from a position, oldest first."""
    return _games_of(db, player, "scores IS NULL ORDER BY games.id")


def unfinished_games(db: Database, player: str) -> list[StoredGame]:
    """Return a player's games that are still in play, newest first."""
    return _games_of(db, player, "status = 'playing' ORDER BY games.id DESC")


def games_at_table(db: Database, player: str, table: str) -> list[StoredGame]:
    """Return a player's games at one table, such as "standard"."""
    return _games_of(db, player, "table_name = ?", table)


def group_games_with_people(db: Database, player: str) -> list[StoredGame]:
    """Return a player's games of three or four seats in which another person sat."""
    people = "SELECT count(*) FROM seats AS s WHERE s.game = games.id AND s.kind != 'computer'"
    return _games_of(db, player, f"table_name IN ('three', 'partners') AND ({people}) > 1")


def latest_game(db: Database, player: str) -> StoredGame | None:
    """Return a player's newest game, in any state."""
    return _first(_games_of(db, player, "TRUE ORDER BY games.id DESC LIMIT 1"))


def latest_dealt_game(db: Database, player: str) -> StoredGame | None:
    """Return the newest game that Crib dealt to a player, in any state."""
    return _first(_games_of(db, player, "seed IS NOT NULL ORDER BY games.id DESC LIMIT 1"))


def latest_replayable_game(db: Database, player: str) -> StoredGame | None:
    """Return the last game that a player finished, of those that Crib dealt from the start."""
    condition = """status = 'finished' AND seed IS NOT NULL AND scores IS NULL
        ORDER BY ended DESC, games.id DESC LIMIT 1"""
    return _first(_games_of(db, player, condition))


def match_games(db: Database, player: str, uid: str) -> list[StoredGame]:
    """Return a player's games in one match, in the order of play."""
    found = _games_of(db, player, "match_uid = ?", uid)
    return sorted(found, key=lambda game: game.match.game if game.match else 0)


def latest_match_game(db: Database, player: str) -> StoredGame | None:
    """Return a player's newest game that is part of a match."""
    return _first(_games_of(db, player, "match_uid IS NOT NULL ORDER BY games.id DESC LIMIT 1"))


def games_in_open_matches(db: Database, player: str) -> list[StoredGame]:
    """Return a player's games in the matches that have not been closed, newest first."""
    return _games_of(db, player, "match_uid IN matches_in_play ORDER BY games.id DESC")


def first_games_of_matches(db: Database, player: str, limit: int) -> list[StoredGame]:
    """Return the first game of each of a player's latest matches, newest first."""
    condition = "match_uid IS NOT NULL GROUP BY match_uid ORDER BY min(games.id) DESC LIMIT ?"
    return _games_of(db, player, condition, limit)


def games_with_cards_in_play_first(db: Database, player: str, limit: int) -> list[StoredGame]:
    """Return a player's games that have a deal: those in play, then the rest, each newest first."""
    order = "status = 'playing' DESC, games.id DESC"
    return _games_of(db, player, f"{_HAS_CARDS} ORDER BY {order} LIMIT ?", limit)


def games_with_cards_ended_first(db: Database, player: str, limit: int) -> list[StoredGame]:
    """Return a player's games that have a deal: those ended, then the rest, each newest first."""
    order = "status = 'playing' ASC, games.id DESC"
    return _games_of(db, player, f"{_HAS_CARDS} ORDER BY {order} LIMIT ?", limit)


def unanalysed_games(
    db: Database, player: str, version: str, *, imported: bool
) -> list[StoredGame]:
    """Return a player's games that await analysis by that version of the engine, newest first.

    Without `imported`, a game from elsewhere is among them only if it has been analysed before.
    """
    analysed = "SELECT 1 FROM analyses WHERE game = games.id AND player = seats.player"
    condition = f"""status IN ('finished', 'partial') AND scores IS NULL
        AND NOT EXISTS ({analysed} AND version = ?)
        AND (? OR seed IS NOT NULL OR EXISTS ({analysed}))
        AND {_HAS_CARDS}
        ORDER BY games.id DESC"""
    return _games_of(db, player, condition, version, imported)


def games_with_withdrawn_grades(db: Database, player: str) -> list[StoredGame]:
    """Return a player's imported games whose grades were withdrawn when the file was upgraded."""
    withdrawn = "SELECT game FROM analyses WHERE player = seats.player AND version = ''"
    return _games_of(db, player, f"seed IS NULL AND games.id IN ({withdrawn})")


# Reading rows


def _find_games(db: Database, condition: str, *values: object) -> list[StoredGame]:
    """Return the games that meet a condition in SQL, which may end in an order and a limit."""
    return _read(db, f"{_FIRST_PLAYER} AND {condition}", values)


def _games_of(db: Database, player: str, condition: str, *values: object) -> list[StoredGame]:
    """Return one player's games that meet such a condition, each from their side."""
    return _read(db, f"player = ? AND {condition}", (player_id(db, player), *values))


def _first(games: Sequence[StoredGame]) -> StoredGame | None:
    return games[0] if games else None


def _read(db: Database, condition: str, values: Sequence[object]) -> list[StoredGame]:
    rows = db.query(f"{_SELECT} WHERE {condition}", *values)
    try:
        return [_stored_game(*row) for row in rows]
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise db.damaged(f"a game's heading is unreadable: {error}") from error


@lru_cache(maxsize=64)  # A move reads its game's heading several times over.
def _stored_game(*row: Any) -> StoredGame:
    number, uid, seat, started, ended, status, assisted, hints, version, taken_back = row[:10]
    match, table, counting, seed, replay, scores, opening, seats = row[10:]
    setup = Setup(
        table=table,
        counting=counting,
        seed=None if seed is None else int(seed),
        scores=tuple(json.loads(scores)) if scores else None,
        opening=tuple(map(read_action, json.loads(opening))) if opening else (),
    )
    seated = {at: Seat(name, SeatKind(kind)) for at, name, kind in json.loads(seats)}
    if sorted(seated) != list(range(setup.rules.seats)):
        raise ValueError(f"its seats are not those of the {table} table")
    return StoredGame(
        setup=replace(setup, replay=read_replay(replay, setup.rules)) if replay else setup,
        seats=tuple(seated[at] for at in sorted(seated)),
        seat=seat,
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
    )
