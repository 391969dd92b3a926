"""The columns that every table of career figures has: whose games, against whom, where and when."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from crib.storage.database import Database
from crib.storage.games import SeatKind, group_games_with_people
from crib.storage.people import player_id

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


@dataclass(frozen=True, slots=True)
class Scope:
    """One player's games, against one opponent or all, at one table or all."""

    player: str
    opponent: str | None = None
    table: str | None = None
    also: tuple[str, ...] = ()
    """Where else games against that opponent are filed: for Bob, under "Bob and Cy"."""


def scope_of(db: Database, player: str, opponent: str | None, table: str | None) -> Scope:
    groups = rival_groups(db, player) if opponent else {}
    return Scope(player, opponent, table, tuple(g for g in groups if opponent in groups[g]))


def rival_groups(db: Database, player: str) -> dict[str, list[str]]:
    """Return the people behind each name that games against several rivals are filed under."""
    # A name can itself hold " and ", so the rivals are read from a game's seats.
    return {
        game.opponent: [seat.label for seat in game.rivals if seat.kind is not SeatKind.COMPUTER]
        for game in group_games_with_people(db, player)
        if len(game.rivals) > 1
    }


def where_in(db: Database, scope: Scope) -> tuple[str, list[object]]:
    wanted: dict[str, tuple[object, ...]] = {"player": (player_id(db, scope.player),)}
    if scope.opponent is not None:
        wanted["opponent"] = (scope.opponent, *scope.also)
    if scope.table is not None:
        wanted["table_name"] = (scope.table,)
    tests = [f"{column} IN ({', '.join('?' * len(wanted[column]))})" for column in wanted]
    return " AND ".join(tests), [value for values in wanted.values() for value in values]


def ticks(moment: datetime) -> int:
    """Return a moment as it is stored: in microseconds since 1970."""
    return (moment - _EPOCH) // _TICK


def moment_of(count: int) -> datetime:
    return _EPOCH + count * _TICK
