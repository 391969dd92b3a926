"""Storing the games of an import, once they have all been checked."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from crib.core.errors import CribError
from crib.core.match import Place
from crib.features.joining.games import join_game, outcome_of
from crib.features.joining.matches import earlier_places, placed_in_match
from crib.features.joining.versions import JoinOutcome, Version
from crib.features.records.format.record import RecordError, on_line
from crib.storage import game_changes, games
from crib.storage.database import Database
from crib.storage.families import MoveRow
from crib.storage.moves import action_texts
from crib.storage.results import Result, Summary
from crib.storage.stored_game import StoredGame
from crib.storage.summaries import store_summaries

_GAMES_A_STEP = 10


class ReadyGame(NamedTuple):
    """A game that is ready to store, in little enough memory to keep a career of them."""

    line: int
    game: StoredGame
    actions: str
    summaries: dict[int, Summary]
    """By seat."""
    outline: bytes
    is_dated: bool
    """Whether its record says when it was played."""
    is_version: bool = False
    """Whether it is another version of a game that is here, or that is earlier in the file."""

    @property
    def result(self) -> Result | None:
        return self.summaries[self.game.seat].result

    @property
    def version(self) -> Version:
        return Version(self.game, [MoveRow(action) for action in json.loads(self.actions)])


@dataclass
class StoredRecords:
    added: list[int] = field(default_factory=list)
    """The numbers of the new games."""
    updated: int = 0
    """How many games here have gained moves, an ending, a score or a correction."""
    forks: int = 0
    """How many of the new games went on differently from one that was here."""


def news_in(db: Database, ready: ReadyGame, places: dict[Place, StoredGame]) -> JoinOutcome | None:
    """Return what another version of a game would add. If it is nothing, note its place."""
    outcome = outcome_of(db, ready.version)
    if outcome.is_new or outcome.is_later:
        return outcome
    if ready.game.match and outcome.here:
        places[ready.game.match] = outcome.here.game
    return None


def store(db: Database, ready_games: Iterable[ReadyGame]) -> StoredRecords:
    """Store a few checked games with their part in careers, all or none."""
    done = StoredRecords()
    with db.transaction():
        for _ in store_in_steps(db, ready_games, {}, done):
            pass
    return done


def store_in_steps(
    db: Database,
    ready_games: Iterable[ReadyGame],
    places: dict[Place, StoredGame],
    done: StoredRecords,
) -> Iterator[None]:
    """Store checked games, count them in `done`, and yield wherever a transaction may end.

    `places` has the game here for each place in a match, as the file names them.
    """
    places = dict(places)
    for at, ready in enumerate(ready_games):
        if at and at % _GAMES_A_STEP == 0:
            yield
        match = ready.game.match
        earlier = earlier_places(match) if match else ()
        before = next((places[place] for place in earlier if place in places), None)
        if not ready.is_version:
            if (stored := _added_meanwhile(db, ready)) is None:
                # A clash is a slip if somebody typed the game, or if the file clashes with itself.
                may_fork = ready.game.setup.seed is not None and match not in places
                stored = _add(db, ready, before, may_fork=may_fork)
                done.added.append(stored.id)
        elif news_in(db, ready, places):
            outcome, stored = join_game(db, ready.version, before=before)
            if outcome.is_new:
                done.added.append(stored.id)
            done.updated += outcome.is_later
            done.forks += outcome.is_fork
        else:
            continue
        if match:
            places[match] = stored


def _added_meanwhile(db: Database, ready: ReadyGame) -> StoredGame | None:
    """Return the game if another window has stored it since it was checked.

    Were that a fault, this import would take back games that the other has counted as known.
    """
    stored = games.game_with_uid(db, ready.game.uid)
    if stored and action_texts(db, stored.id) != json.loads(ready.actions):
        raise RecordError(ready.line, "another window has just added this game; try again")
    return stored


def _add(
    db: Database, ready: ReadyGame, before: StoredGame | None, *, may_fork: bool
) -> StoredGame:
    game = ready.game
    if may_fork:
        game = placed_in_match(db, game, before)
    with on_line(ready.line):
        require_places(db, game)
    stored = game_changes.add_game(db, game, ready.actions)
    store_summaries(db, stored, ready.summaries)
    return stored


def require_places(db: Database, game: StoredGame) -> None:
    for seat in game.players:
        require_place(db, replace(game, seat=seat))


def require_place(db: Database, game: StoredGame) -> None:
    """Refuse a game that cannot belong to its player's match of that name."""
    if (place := game.match) is None:
        return
    for other in games.match_games(db, game.person, place.uid):
        if other.id == game.id or other.seat not in other.players:
            continue
        if other.match and other.match.game == place.game:
            raise CribError(f"the match {place.uid} already has a game {place.game}")
        if _terms(other) != _terms(game):
            raise CribError(
                f"the match {place.uid} has another length, table, seat or kind of opponent;"
                " give this one a name of its own"
            )


def _terms(game: StoredGame) -> object:
    is_dealt = game.setup.seed is not None  # A real table's people may be written in any order.
    players = {(at if is_dealt else None, name.casefold()) for at, name in game.players.items()}
    length = game.match.length if game.match else None
    return length, game.table, players, game.against_computer
