"""Renaming, merging and removing players, and renaming the visitors of imported games."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from crib.core.errors import CribError
from crib.features.corrections import ledger
from crib.features.corrections.correction import Correction, Question
from crib.features.corrections.games import KEPT_FIRST, discard
from crib.features.matches.scorecard import close_match
from crib.features.records.importing import require_place, visitor_named, visitor_spellings
from crib.notation.text import clean_name
from crib.storage import people
from crib.storage.database import Database
from crib.storage.games import (
    Seat,
    SeatKind,
    Status,
    StoredGame,
    games_with_visitor,
    player_games,
    put_in_seat,
    redraw,
)
from crib.text.words import counted


class GameCount(NamedTuple):
    name: str
    games: int
    """As many as the list of games has."""


def everyone(db: Database) -> dict[str, list[GameCount]]:
    players = """SELECT players.name, count(games.id) FROM players
        LEFT JOIN seats ON player = players.id LEFT JOIN games ON games.id = game AND scores IS NULL
        GROUP BY players.id ORDER BY folded"""
    visitors = """SELECT name, count(DISTINCT game) FROM seats WHERE kind = 'visitor'
        GROUP BY name ORDER BY name"""
    queries = {"players": players, "visitors": visitors}
    return {kind: [GameCount(*row) for row in db.query(query)] for kind, query in queries.items()}


def renaming(db: Database, old: str, new: str, *, visitor: bool = False) -> Correction:
    """Return the correction that renames or merges someone.

    `old` is a player if there is one of that name, unless a `visitor` is meant.
    """
    folded, new, visitors = clean_name(old).casefold(), clean_name(new), visitor_spellings(db)
    if folded in visitors and (visitor or people.player_id(db, folded) is None):
        return _visitor_renaming(db, visitors.pop(folded), new, visitors)
    if visitor:
        raise CribError(f"no imported game has an opponent called {clean_name(old)}")
    old = _known(db, old)
    merging = people.player_id(db, new) not in (None, people.player_id(db, old))
    new = _known(db, new) if merging else new
    games = player_games(db, old)
    changed = _reseated(games, Seat(old), Seat(new))
    if merging:
        for game in changed:
            require_place(db, game)

    def change() -> None:
        # A career is filed by its player's number, which only a merger changes.
        moved = _refiled(games, changed, {} if merging else {old: new})
        ledger.take_out(db, [before for before, _ in moved])
        people.rename_player(db, old, new)
        _rename_in_plans(db, old, new)
        _finish(db, games, [after for _, after in moved])

    question, done = None, f"{old} is now called {new}."
    if merging:
        lines = [
            f"{new} is already a player, and would gain {old}'s {counted(len(games), 'game')}.",
            f"They would be one player, with {new}'s settings.",
        ]
        question = Question(f"Merge {old} into {new}?", [*lines, KEPT_FIRST], "Merge them")
        done = f"{old} is merged into {new}."
    return Correction(question, done, change, lambda scouted: scouted.move(old, new))


def removal(db: Database, name: str) -> Correction:
    """Return the correction that removes a player.

    Whoever shared a game with them keeps it, as one against a visitor.
    """
    name = _known(db, name)
    games = player_games(db, name)
    kept = [g for g in games if len(g.players) > 1 and g.status is not Status.PLAYING]
    lost = [g for g in games if len(g.players) == 1 or g.status is Status.PLAYING]
    guest = visitor_named(name, visitor_spellings(db))

    def change() -> None:
        discard(db, lost)
        moved = _refiled(kept, [_with(game, Seat(name), guest) for game in kept], {})
        ledger.take_out(db, [*kept, *(before for before, _ in moved)])
        for game in kept:
            put_in_seat(db, game.id, game.seat, guest)
            if game.match:
                close_match(db, game.match.uid)
        people.remove_player(db, name)
        _rename_in_plans(db, name, None)
        _finish(db, kept, [after for _, after in moved])

    lines = [f"This deletes {name}'s career, practice, settings and {counted(len(lost), 'game')}."]
    if unfinished := sum(len(game.players) > 1 for game in lost):
        lines.append(f"That includes {counted(unfinished, 'game')} in play with other people.")
    if kept:
        lines.append(f"Other players keep the {counted(len(kept), 'game')} that they shared.")
    question = Question(f"Remove {name}?", [*lines, KEPT_FIRST], "Remove the player")
    return Correction(question, f"{name} is removed.", change, lambda scouted: scouted.forget(name))


def _visitor_renaming(db: Database, old: str, typed: str, others: dict[str, str]) -> Correction:
    known, was = set(others.values()), Seat(old, SeatKind.VISITOR)
    new = visitor_named(typed, others)
    games = games_with_visitor(db, old)
    moved = _refiled(games, _reseated(games, was, new), {})

    def change() -> None:
        ledger.take_out(db, [before for before, _ in moved])
        db.query("UPDATE seats SET name = ? WHERE kind = 'visitor' AND name = ?", new.name, old)
        _finish(db, games, [after for _, after in moved])

    question = None
    if new.name in known:
        lines = [f"The {counted(len(games), 'game')} with {old} would count as {new.name}'s."]
        question = Question(f"Merge {old} into {new.name}?", [*lines, KEPT_FIRST], "Merge them")
    return Correction(question, f"{old} is now called {new.name}.", change)


def _known(db: Database, typed: str) -> str:
    name = people.find_player(db, typed, None, anyone=True)
    if name is None or people.player_id(db, name) is None:
        raise CribError("there are no players yet")
    return name


def _reseated(games: Sequence[StoredGame], old: Seat, new: Seat) -> list[StoredGame]:
    """Return the games as they would be. Nobody can sit in two seats of one."""
    another_name = old.name.casefold() != new.name.casefold()
    for game in games:
        names = (seat.name.casefold() for seat in game.seats if seat.kind is not SeatKind.COMPUTER)
        if another_name and new.name.casefold() in names:
            raise CribError(
                f"{old.name} and {new.name} both sat in game {game.id}, so they cannot be one"
                " person; if that game is a slip too, put it right first"
            )
    return [_with(game, old, new) for game in games]


def _with(game: StoredGame, old: Seat, new: Seat) -> StoredGame:
    return replace(game, seats=tuple(new if seat == old else seat for seat in game.seats))


def _refiled(
    games: Sequence[StoredGame], changed: Sequence[StoredGame], same: Mapping[str, str]
) -> list[tuple[StoredGame, StoredGame]]:
    """Return each player's side that is filed elsewhere afterwards.

    `same` has names that only change.
    """
    sides = (
        (replace(game, seat=after.seat), after)
        for game, new in zip(games, changed, strict=True)
        for after in new.for_each_player()
    )
    return [
        (before, after)
        for before, after in sides
        if (same.get(before.player, before.player), before.opponent)
        != (after.player, after.opponent)
    ]


def _finish(db: Database, games: Sequence[StoredGame], sides: Sequence[StoredGame]) -> None:
    ledger.put_in(db, sides)
    ledger.total_analyses(db)
    for game in games:
        if game.status is Status.PLAYING:
            redraw(db, game)


def _rename_in_plans(db: Database, old: str, new: str | None) -> None:
    """Rename a player in the games that wait to start.

    What waits its turn is kept under the names of its company. With no `new`, it is dropped.
    """
    plans = """SELECT player, folded, own.name, value FROM player_settings AS own
        JOIN players ON id = player WHERE own.name GLOB 'next *'"""
    for player, owner, key, plan in db.query(plans):
        company = json.loads(key.removeprefix("next "))
        if new and old.casefold() in company:
            company = sorted({new.casefold() if n == old.casefold() else n for n in company})
        db.query("DELETE FROM player_settings WHERE player = ? AND name = ?", player, key)
        if owner not in company and (new or old.casefold() not in company):
            row = player, f"next {json.dumps(company)}", plan
            db.query("INSERT OR IGNORE INTO player_settings VALUES (?, ?, ?)", *row)
