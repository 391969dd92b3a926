"""Play history 3, second part: one summary for each game and seat, in place of running totals."""

import json
import sqlite3
import sys
from collections import Counter
from datetime import datetime
from typing import Any

from crib.core.errors import CribError
from crib.core.events import Event
from crib.core.setup import Setup
from crib.notation.actions import read_action
from crib.notation.match import read_replay
from crib.storage.results import Result, Summary
from crib.storage.schema import MigrationStep
from crib.storage.stored_game import Seat, SeatKind, Status, StoredGame

_NEW_TABLE = (
    # `rivals` is a JSON list of people's numbers and computers' names. It leads the key, so that a
    # career is summed by opponent without a sort. Only a finished game has a result, and that may
    # have no scores. `chance_seed` is the game's seed, if it has tallies of `chance`.
    """CREATE TABLE summaries (
        person INTEGER NOT NULL REFERENCES people,
        rivals TEXT NOT NULL,
        ended INTEGER NOT NULL,
        started INTEGER NOT NULL,
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        table_name TEXT NOT NULL,
        abandoned INTEGER NOT NULL,
        assisted INTEGER NOT NULL,
        replayed INTEGER NOT NULL,
        venue TEXT NOT NULL,
        dealt_first INTEGER,
        won INTEGER CHECK (won IN (0, 1)),
        score INTEGER,
        their_score INTEGER,
        skunk INTEGER,
        three_scores TEXT,
        dealer_hand_points INTEGER NOT NULL,
        dealer_hand_count INTEGER NOT NULL,
        dealer_crib_points INTEGER NOT NULL,
        dealer_crib_count INTEGER NOT NULL,
        dealer_pegging_points INTEGER NOT NULL,
        dealer_pegging_count INTEGER NOT NULL,
        pone_hand_points INTEGER NOT NULL,
        pone_hand_count INTEGER NOT NULL,
        pone_crib_points INTEGER NOT NULL,
        pone_crib_count INTEGER NOT NULL,
        pone_pegging_points INTEGER NOT NULL,
        pone_pegging_count INTEGER NOT NULL,
        counting_claims INTEGER NOT NULL,
        counting_right INTEGER NOT NULL,
        counting_missed INTEGER NOT NULL,
        counting_excess INTEGER NOT NULL,
        best_points INTEGER,
        best_cards TEXT,
        best_crib INTEGER,
        chance TEXT,
        chance_seed TEXT,
        has_cards INTEGER NOT NULL,
        PRIMARY KEY (person, rivals, ended, started, game, seat)
    ) STRICT, WITHOUT ROWID""",
    "CREATE UNIQUE INDEX summaries_by_game ON summaries (game, seat)",
    # In the order of play, so that streaks and nights are read without a sort.
    """CREATE INDEX summaries_in_order ON summaries
        (person, ended, started, game, table_name, won, score, their_score, skunk, best_points)""",
    """CREATE INDEX summaries_by_shame
        ON summaries (skunk, abs(score - their_score), ended, started, game) WHERE skunk > 0""",
)
_DROP_OLD = tuple(
    f"DROP TABLE {table}"
    for table in ("results", "totals", "best_hands", "analysis_totals", "players")
)
_WORTH_A_WORD = 500
"""So many games take long enough to replay that the player should be told why."""
_UNREADABLE = (CribError, ValueError, TypeError, KeyError, AttributeError)


def _summarise_old_games(db: sqlite3.Connection) -> None:
    """Replay every ended game. It is part of the migration, so no career is ever half made."""
    games = db.execute(
        """SELECT id, table_name, counting, seed, replay, started, ended, status, assisted
        FROM games WHERE ended IS NOT NULL AND scores IS NULL"""
    ).fetchall()
    if not games:
        return
    from crib.storage.summaries import ADD_SUMMARY, summary_row  # The first frame does without it.

    if len(games) >= _WORTH_A_WORD:
        waiting = f"Crib is bringing your {len(games):,} games up to date. This happens only once."
        print(waiting, file=sys.stderr, flush=True)
    for row in games:
        query = "SELECT coalesce(person, name), kind FROM seats WHERE game = ? ORDER BY seat"
        seats = db.execute(query, row[:1]).fetchall()
        try:
            game = _heading(seats, *row)
        except _UNREADABLE:
            continue
        try:
            summaries = _replayed(db, game)
        except _UNREADABLE:
            summaries = _results_alone(db, game)
        sitters = [sitter for sitter, _ in seats]
        db.executemany(ADD_SUMMARY, [summary_row(game, sitters, *s) for s in summaries.items()])


def _heading(seats: list[Any], *row: Any) -> StoredGame:
    number, table, counting, seed, replay, started, ended, status, assisted = row
    rules = Setup(table=table, counting=counting).rules
    if len(seats) != rules.seats:
        raise ValueError("its seats are not those of its table")
    return StoredGame(
        setup=Setup(
            table=table,
            counting=counting,
            seed=None if seed is None else int(seed),
            replay=read_replay(replay, rules) if replay else None,
        ),
        seats=tuple(Seat(str(sitter), SeatKind(kind), str(sitter)) for sitter, kind in seats),
        id=number,
        started=datetime.fromisoformat(started),
        ended=datetime.fromisoformat(ended),
        status=Status(status),
        assisted=bool(assisted),
    )


def _replayed(db: sqlite3.Connection, stored: StoredGame) -> dict[int, Summary]:
    from crib.storage.summarising import summarise_each  # The first frame does without it.

    rows = db.execute("SELECT action FROM moves WHERE game = ? ORDER BY number", (stored.id,))
    actions = [read_action(text) for (text,) in rows.fetchall()]
    game, events = stored.setup.start(), list[Event]()
    for action in actions:
        game, more = game.apply(action)
        events += more
    return summarise_each(stored, events, actions)


def _results_alone(db: sqlite3.Connection, game: StoredGame) -> dict[int, Summary]:
    """Return the summaries of a damaged game, which keeps its result and loses the rest."""
    rows = db.execute(
        """SELECT seat, won, score, their_score, skunk, three_scores FROM seats
        LEFT JOIN results ON results.game = seats.game AND player = person
        WHERE seats.game = ? AND kind = 'player'""",
        (game.id,),
    )
    summaries = {}
    for seat, won, score, their_score, skunk, three_scores in rows.fetchall():
        result = None
        if won is not None:
            three = tuple(json.loads(three_scores or "[]"))
            result = Result(bool(won), score, their_score, skunk, three)
        summaries[seat] = Summary(Counter(), Counter(), result, None)
    return summaries


SUMMARIES: tuple[MigrationStep, ...] = (*_NEW_TABLE, _summarise_old_games, *_DROP_OLD)
NO_SUMMARIES: tuple[MigrationStep, ...] = (*_NEW_TABLE, *_DROP_OLD)
"""For a file whose careers are never read, such as a hall."""
