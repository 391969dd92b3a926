"""Play history 3: each match, duplicate or challenge that was queued becomes an unfinished game.

All of such a game follows from what was stored, so that two copies of one folder make it alike.
"""

import json
import sqlite3
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Any

from crib.core.actions import Appoint
from crib.core.duplicate import Deals, Replay
from crib.core.errors import CribError
from crib.core.match import Place
from crib.core.rules import TABLES
from crib.core.setup import Setup
from crib.core.shuffle import derive_seed
from crib.notation.actions import pack_actions, read_action, write_action
from crib.notation.challenge import read_challenge
from crib.notation.match import read_length, read_replay, write_place, write_replay
from crib.storage.schema import MigrationStep

_OPPONENTS = ("novice", "classic", "club", "expert", "random")


def _start_plans(db: sqlite3.Connection) -> None:
    plans = db.execute(
        """SELECT person, uid, player_settings.name, value FROM player_settings
        JOIN people ON id = person WHERE player_settings.name GLOB 'next *' ORDER BY 1, 3"""
    ).fetchall()
    started = {person: _when_queued(db, person) for person, *_ in plans}
    for person, person_uid, key, text in plans:
        uid = sha256(ascii(("plan", person_uid, key, text)).encode()).hexdigest()[:16]
        company = db.execute(
            "SELECT id FROM people WHERE uid IN (SELECT value FROM json_each(?)) ORDER BY folded",
            (key.removeprefix("next "),),
        )
        people = [person, *(number for (number,) in company)]
        # One that cannot be read could not have been played either.
        with suppress(CribError, ValueError, TypeError):
            _start(db, uid, json.loads(text), people, started[person])


def _when_queued(db: sqlite3.Connection, person: int) -> datetime:
    """Return a time at which a plan's game is still taken up after any that it waited for."""
    ((first_in_play, last),) = db.execute(
        """SELECT min(iif(status = 'playing', started, NULL)), max(coalesce(ended, started))
        FROM games JOIN seats ON game = games.id WHERE person = ?""",
        (person,),
    ).fetchall()
    with suppress(ValueError, TypeError):
        if first_in_play:
            return datetime.fromisoformat(first_in_play) - timedelta(seconds=1)
        return datetime.fromisoformat(last)
    return datetime(2026, 1, 1, tzinfo=UTC)


def _start(
    db: sqlite3.Connection, uid: str, plan: dict[str, Any], people: list[int], started: datetime
) -> None:
    chosen = dict(db.execute("SELECT name, value FROM settings"))
    chosen.update(
        db.execute("SELECT name, value FROM player_settings WHERE person = ?", people[:1])
    )
    place, theirs = None, None
    if plan.get("match"):
        place = Place(uid, read_length(plan["match"]), 1)
        table = _table_for(len(people), chosen.get("table", ""))
        setup = Setup(table=table, seed=derive_seed(int(uid, 16), "queued match"))
    else:
        if plan.get("duplicate"):
            deals, theirs = _duplicate(db, plan["duplicate"], people[0])
        else:
            deals = read_challenge(plan.get("challenge") or "")
            theirs = deals.mark.opponent if deals.mark else None
        replay = Replay(deals.cuts, plan.get("duplicate"), deals.mark)
        setup = Setup(
            table=deals.table, seed=deals.seed, replay=replay, opening=(Appoint(deals.dealer),)
        )
    lowball, counting = setup.rules.lowball, chosen.get("counting")
    if counting in ("gentle", "muggins"):
        setup = replace(setup, counting="gentle" if lowball else counting)
    allowed = [name for name in _OPPONENTS if not (lowball and name == "club")]
    wanted = (None if plan.get("opponent") else theirs, chosen.get("opponent"), "classic")
    opponent = next(name for name in wanted if name in allowed)
    if len(people) <= setup.rules.seats:
        number = _add_game(db, uid, setup, place, started, hints=len(people) == 1)
        _seat(db, number, setup, people, str(opponent))


def _table_for(people: int, usual: str) -> str:
    if usual in TABLES and people <= TABLES[usual].seats:
        return usual
    return {3: "three", 4: "partners"}.get(people, "standard")


def _duplicate(db: sqlite3.Connection, uid: str, person: int) -> tuple[Deals, str | None]:
    """Return a game's cards from the seat on the player's left, and the computer on that seat."""
    number, table, counting, seed, replay = db.execute(
        "SELECT id, table_name, counting, seed, replay FROM games WHERE uid = ?", (uid,)
    ).fetchone()
    seats = db.execute(
        "SELECT person, name FROM seats WHERE game = ? ORDER BY seat", (number,)
    ).fetchall()
    sitters = [each for each, _ in seats]
    seat = sitters.index(person if person in sitters else next(filter(None, sitters), -1))
    setup = Setup(table=table, counting=counting)
    game, moves = setup.start(), []
    for (text,) in db.execute("SELECT action FROM moves WHERE game = ? ORDER BY number", (number,)):
        game, _ = game.apply(action := read_action(text))
        moves.append((action, game))
    deals = Deals.played(table, int(seed), seat, moves)
    if replay:
        deals = deals._replace(cuts=read_replay(replay, setup.rules).cuts)
    return deals.from_the_left(), seats[(seat + 1) % len(seats)][1]


def _add_game(
    db: sqlite3.Connection,
    uid: str,
    setup: Setup,
    place: Place | None,
    started: datetime,
    *,
    hints: bool,
) -> int:
    used = "SELECT id FROM games UNION ALL SELECT id FROM deleted_games"
    (number,) = db.execute(f"SELECT 1 + coalesce(max(id), 0) FROM ({used})").fetchone()
    row = {
        "id": number,
        "uid": uid,
        "table_name": setup.table,
        "counting": setup.counting,
        "seed": str(setup.seed),
        "replay": write_replay(setup.replay) if setup.replay else None,
        "opening": pack_actions(setup.opening) if setup.opening else None,
        "started": started.isoformat(),
        "assisted": False,
        "taught": False,
        "hints": hints,
        "version": len(setup.opening),
        "match_uid": place.uid if place else None,
        "match_place": write_place(place) if place else None,
    }
    marks = ", ".join("?" * len(row))
    db.execute(f"INSERT INTO games ({', '.join(row)}) VALUES ({marks})", tuple(row.values()))
    for at, action in enumerate(setup.opening):
        move = number, at, write_action(action)
        db.execute("INSERT INTO moves (game, number, action) VALUES (?, ?, ?)", move)
    if place:
        db.execute("INSERT INTO matches_in_play VALUES (?)", (place.uid,))
    return int(number)


def _seat(
    db: sqlite3.Connection, game: int, setup: Setup, people: list[int], opponent: str
) -> None:
    side = setup.rules.side
    for at, person in enumerate(people):
        db.execute("INSERT INTO seats VALUES (?, ?, 'player', ?, NULL)", (game, at, person))
    for at in range(len(people), setup.rules.seats):
        name = "expert" if side(at) in map(side, range(len(people))) else opponent
        db.execute("INSERT INTO seats VALUES (?, ?, 'computer', NULL, ?)", (game, at, name))


PLANS: tuple[MigrationStep, ...] = (
    _start_plans,
    "DELETE FROM player_settings WHERE name GLOB 'next *'",
)
