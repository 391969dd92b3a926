"""Undoing a change. Whatever has been played or altered since then stays as it is."""

import sqlite3
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from crib.core.errors import CribError
from crib.storage.both_files import both_files, is_sound
from crib.storage.database import Database
from crib.storage.folder import CARD_HISTORY
from crib.storage.games import first_shared_game
from crib.storage.migrations import SCHEMAS
from crib.storage.people import person_with_id
from crib.storage.undo.log import (
    Change,
    ChangedRow,
    HalfDoneError,
    NoSuchChangeError,
    forget_part,
    from_blob,
    game_digest,
    numbered_change,
    parts_of,
)
from crib.storage.undo.tables import DataTable, DataTables, Key, Parent, Row
from crib.storage.undo.times import CORRECTION, keep_label, later_times, without_times

RUNNING_SUMS = {"situations": "seen", "trained": "seen"}
"""Tables that later play adds to, each with the column that counts. An undo subtracts from them."""
_OWNERS = {
    "club_people": ("clubs",),
    "night_people": ("club_nights",),
    "club_nights": (),
    "night_tables": (),
}
"""All that the rows of these tables belong to. A member who stays keeps no club, and a night that
stays keeps no table whose game has gone."""


class CannotUndoError(CribError):
    def __init__(self, later: str | None = None) -> None:
        advice = f"first undo “{later}”" if later else "first undo the changes that came after it"
        super().__init__(f"that cannot be undone while a later change stands in its way; {advice}")


@dataclass
class Undone:
    """What an undo does. Games are given by their numbers."""

    change: Change
    removed: list[int] = field(default_factory=list)
    """Games that the change added."""
    returned: list[int] = field(default_factory=list)
    """Games that it deleted."""
    reverted: list[int] = field(default_factory=list)
    """Games that it altered."""
    kept: list[int] = field(default_factory=list)
    """Games that stay as they are, because they or their match have moved on since."""
    keeps_more: bool = False
    """Whether anything else stays, such as a person who has played since, or a setting."""


def undo(db: Database, number: int) -> Generator[None, None, Undone]:
    """Undo a change, or else refuse and change nothing. It is then dropped from the log.

    A long one is undone as it was made, with a step for each part. After a kill or a fault, the
    parts that remain can still be undone.
    """
    parts = len(parts_of(db, number))
    if parts > 1:
        yield from _try_on_a_copy(db, number)  # So that a refusal does not come halfway.
    try:
        return (yield from undo_parts(db, number))
    except CribError as error:
        if 0 < len(parts_of(db, number)) < parts:
            advice = "Only part of the change was undone; undo it again to finish"
            raise HalfDoneError(f"{error.sentence} {advice}") from error
        raise


def preview_undo(db: Database, number: int) -> Generator[None, None, Undone]:
    """Return what `undo` would do now, and change nothing."""
    if len(parts_of(db, number)) > 1:
        return (yield from _try_on_a_copy(db, number))
    undone = Undone(numbered_change(db, number))
    with suppress(_OnlyLookingError), _undoing(db, with_cards=True):
        _Undoing(db, DataTables(db), number, undone).run()
        raise _OnlyLookingError
    return undone


class _OnlyLookingError(Exception):
    """Rolls a trial back."""


def undo_parts(db: Database, number: int) -> Generator[None, None, Undone]:
    """Undo each part of a change in a transaction of its own, the last first."""
    undone, own_tables = Undone(numbered_change(db, number)), DataTables(db)
    while True:
        part = _last_part(db, number)
        changed = from_blob(db, _logged(db, part)[1])["changed"]
        with_cards = any(table not in own_tables for table, _, _ in changed)
        with _undoing(db, with_cards=with_cards):
            if part != _last_part(db, number):  # Another window is making it, or undoing it.
                continue
            _Undoing(db, DataTables(db) if with_cards else own_tables, part, undone).run()
            forget_part(db, part)
        if part == number:
            return undone
        yield
        db.give_way()


def _last_part(db: Database, number: int) -> int:
    if not (parts := parts_of(db, number)):
        raise NoSuchChangeError
    return parts[0]


def _logged(db: Database, part: int) -> tuple[int, bytes]:
    """Return the last game's number when a part was written, and the part's packed rows."""
    if not (rows := db.query("SELECT last_game, other_rows FROM changes WHERE id = ?", part)):
        raise NoSuchChangeError
    last_game, blob = rows[0]
    return last_game, blob


@contextmanager
def _undoing(db: Database, *, with_cards: bool) -> Iterator[None]:
    """Hold a transaction, and put a broken reference into words."""
    try:
        with both_files(db) if with_cards else db.transaction():
            yield
    except sqlite3.IntegrityError as error:
        raise CannotUndoError from error


def _try_on_a_copy(db: Database, number: int) -> Generator[None, None, Undone]:
    """Undo a change in a copy of the data files. A trial in the real ones would lock them."""
    with TemporaryDirectory(prefix="crib-") as scratch:
        path, cards = Path(scratch, db.path.name), db.path.with_name(CARD_HISTORY)
        db.copy_to(path)
        yield
        if is_sound(cards):
            with closing(Database(cards, SCHEMAS[CARD_HISTORY])) as card_history:
                card_history.copy_to(path.with_name(CARD_HISTORY))
        with closing(Database(path, SCHEMAS[path.name])) as copy:
            copy.query("PRAGMA synchronous = OFF")
            return (yield from undo_parts(copy, number))


class _LoggedGame(NamedTuple):
    number: int
    digest: bytes | None
    old_rows: bytes | None
    old_moves: bytes | None


class _Undoing:
    def __init__(self, db: Database, tables: DataTables, number: int, undone: Undone) -> None:
        self._db, self._tables = db, tables
        self._number, self._undone = number, undone
        self._is_correction = undone.change.kind == CORRECTION
        self._last_game, blob = _logged(db, number)
        logged = from_blob(db, blob)
        # A card history that is damaged is not attached, and its rows are passed over.
        self._rows = [ChangedRow(*row) for row in logged["changed"] if row[0] in self._tables]
        self._old_parents = {Parent(*parent): row for parent, row in logged["parents"]}
        self._needed: set[Parent] = set()
        """What the rows that have been put back refer to."""
        self._live_matches: set[str] = set()

    def run(self) -> None:
        self._db.query("PRAGMA defer_foreign_keys = ON")
        self._undo_games()
        for row in self._rows:
            if row.table in RUNNING_SUMS:
                self._subtract(row)
        rows = [row for row in self._rows if row.table not in RUNNING_SUMS]
        for name, before, after in rows:
            if before and after:
                self._revert(self._tables[name], before, after)
        self._remove([(name, after) for name, before, after in rows if after and not before])
        for name, before, after in rows:
            if before and not after:
                self._return(self._tables[name], before)
        self._return_parents()
        self._keep_mergers()

    # Games

    def _undo_games(self) -> None:
        query = """SELECT number, digest, old_rows, old_moves FROM changed_games
            WHERE change = ? ORDER BY number"""
        games = [_LoggedGame(*row) for row in self._db.query(query, self._number)]
        moved_on = {g.number for g in games if game_digest(self._tables, g.number) != g.digest}
        matches = dict(self._db.query("SELECT id, match_uid FROM games WHERE match_uid NOTNULL"))
        self._live_matches = {
            match for game, match in matches.items() if game in moved_on or game > self._last_game
        }
        for game in games:
            if game.number in moved_on:
                self._leave(game)
            elif self._would_break_match(game, matches.get(game.number)):
                self._undone.kept.append(game.number)
            elif game.old_rows is None:
                self._remove_game(game.number)
        # These come second, since a game that has just gone may have had the id of one of them.
        for game in games:
            if (
                game.old_rows
                and game.number not in moved_on
                and game.number not in self._undone.kept
            ):
                self._put_back(game, from_blob(self._db, game.old_rows))

    def _would_break_match(self, game: _LoggedGame, match: str | None) -> bool:
        """Return whether undoing a game would take a result from a match that has gone on since."""
        if match not in self._live_matches:
            return False
        if game.old_rows is None:
            return True
        return bool(from_blob(self._db, game.old_rows)["games"][0]["status"] == "playing")

    def _leave(self, game: _LoggedGame) -> None:
        """Leave a game that has moved on, unless undoing a later change would clear the way."""
        later = """SELECT whole.label FROM changed_games JOIN changes AS part ON part.id = change
            JOIN changes AS whole ON whole.id = coalesce(part.part_of, part.id)
            WHERE number = ? AND change > ? ORDER BY change DESC"""
        if game.old_rows and (labels := self._db.query(later, game.number, self._number)):
            raise CannotUndoError(labels[0][0])
        if self._tables["games"].get((game.number,)):
            self._undone.kept.append(game.number)

    def _remove_game(self, number: int) -> None:
        for table in sorted(self._tables.of_games, key=lambda table: table.name == "games"):
            table.delete_game(number)
        # A window may still show it, so its number is never given to another game.
        self._db.query("INSERT OR IGNORE INTO deleted_games (id) VALUES (?)", number)
        self._undone.removed.append(number)

    def _put_back(self, game: _LoggedGame, rows: dict[str, list[Row]]) -> None:
        games, (heading,) = self._tables["games"], rows.pop("games")
        twins = [row["id"] for row in games.rows_with("uid", [heading["uid"]])]
        if twins not in ([], [game.number]):  # It has come back by another way.
            self._undone.kept += twins
            return
        if game.old_moves:
            rows["moves"] = from_blob(self._db, game.old_moves)
        if present := games.get((game.number,)):
            # A version that no window has seen makes each of them read the game afresh.
            version = max(present["version"], heading["version"]) + 1
            if self._is_correction:
                heading |= later_times("games", heading, present)
            games.update((game.number,), heading | {"version": version, "taken_back": version})
            self._undone.reverted.append(game.number)
        else:
            games.insert([heading])
            self._undone.returned.append(game.number)
        for name in rows:
            self._tables[name].delete_game(game.number)
        for name, old in rows.items():
            self._insert(self._tables[name], old)

    # Other rows

    def _subtract(self, row: ChangedRow) -> None:
        table, before, after = self._tables[row.table], row.before or {}, row.after or {}
        key = table.key_of(before or after)
        now = table.get(key) or dict(zip(table.key, key, strict=True))
        sums = {
            column: now.get(column, 0) - after.get(column, 0) + before.get(column, 0)
            for column in table.columns
            if column not in table.key
        }
        table.delete(key)
        if sums[RUNNING_SUMS[row.table]] > 0:
            table.insert([now | sums])

    def _revert(self, table: DataTable, before: Row, after: Row) -> None:
        """Give a row its old values, unless one of them has been altered again."""
        old = {column: value for column, value in before.items() if value != after[column]}
        now = table.get(table.key_of(after))
        if not now or any(now[c] != after[c] for c in without_times(table.name, old)):
            self._note_kept(table)
            return
        if old.get("same_as"):
            _require_never_together(self._db, now["uid"], old["same_as"])
        times = later_times(table.name, old, now) if self._is_correction else {}
        # A time that has moved on since does not go back.
        old = {c: value for c, value in old.items() if c in times or now[c] == after[c]}
        if not old:
            return
        table.update(table.key_of(after), old | times)
        self._needed.update(self._tables.parents_of(table.name, old))
        if "named" in times:
            keep_label(self._db, now["id"], old["named"])

    def _remove(self, added: list[tuple[str, Row]]) -> None:
        """Remove the added rows, but for any that is altered or in use, and what belongs to it."""
        going: dict[tuple[str, Key], Row] = {}
        staying: list[tuple[str, Row]] = []
        for name, row in added:
            key = self._tables[name].key_of(row)
            now = self._tables[name].get(key)
            if now is None:
                continue
            is_live_match = name == "matches_in_play" and row["uid"] in self._live_matches
            if is_live_match or without_times(name, now) != without_times(name, row):
                staying.append((name, now))
            else:
                going[name, key] = row
        staying += [(place[0], going.pop(place)) for place in self._in_use(going)]
        while staying:
            for name, _ in staying:
                self._note_kept(self._tables[name])
            places = self._belonging_to(staying, going) | self._in_use(going)
            staying = [(place[0], going.pop(place)) for place in places]
        for name, key in going:
            self._tables[name].delete(key)

    def _in_use(self, going: dict[tuple[str, Key], Row]) -> set[tuple[str, Key]]:
        """Return those of the rows to which some row refers that is not itself going."""
        used = set()
        for table in self._tables.values():
            for column, parent, parent_column in table.references:
                target = parent_column or self._tables[parent].key[0]
                places = {row[target]: at for at, row in going.items() if at[0] == parent}
                for row in table.rows_with(column, list(places)) if places else ():
                    if (table.name, table.key_of(row)) not in going:
                        used.add(places[row[column]])
        return used

    def _belonging_to(
        self, owners: Iterable[tuple[str, Row]], going: dict[tuple[str, Key], Row]
    ) -> set[tuple[str, Key]]:
        """Return those of the rows that refer to one of the owners."""
        kept = {Parent(name, *cell) for name, row in owners for cell in row.items()}
        return {
            place
            for place, row in going.items()
            for parent in self._tables.parents_of(place[0], row)
            if parent in kept and parent.table in _OWNERS.get(place[0], (parent.table,))
        }

    def _return(self, table: DataTable, row: Row) -> None:
        now = table.get(table.key_of(row))
        if now is None:
            self._insert(table, [row])
        elif now != row:
            _require_the_same_one(now, row)
            self._note_kept(table)

    def _keep_mergers(self) -> None:
        """Leave a person merged into one whom the change added, if that one stays.

        What they have played since was stored as the newcomer's, and belongs in their one career.
        """
        people = [row for row in self._rows if row.table == "people"]
        added = [row.after["uid"] for row in people if row.after and not row.before]
        staying = {row["uid"] for row in self._tables["people"].rows_with("uid", added)}
        for _, before, after in people:
            if not (before and after and after["same_as"] in staying):
                continue
            now = self._tables["people"].get((after["id"],))
            if now and now["same_changed"] == before["same_changed"]:  # Not separated since.
                merger = {column: after[column] for column in ("same_as", "same_changed")}
                self._tables["people"].update((after["id"],), merger)

    def _return_parents(self) -> None:
        """Bring back what the returned rows need and a later change removed, such as a person."""
        while self._needed:
            parent = self._needed.pop()
            old, now = self._old_parents.get(parent), self._tables.find(parent)
            if old and now:
                _require_the_same_one(now, old)
            elif old:
                self._insert(self._tables[parent.table], [old])

    def _insert(self, table: DataTable, rows: list[Row]) -> None:
        table.insert(rows)
        for row in rows:
            self._needed.update(self._tables.parents_of(table.name, row))

    def _note_kept(self, table: DataTable) -> None:
        if table.file == "main":  # What the computer has learned is nothing to tell of.
            self._undone.keeps_more = True


def _require_never_together(db: Database, uid: str, other_uid: str) -> None:
    """Refuse to make two people one again if they have since sat in the same game."""
    one, other = person_with_id(db, uid), person_with_id(db, other_uid)
    if one and other and one != other and (game := first_shared_game(db, one, other)):
        raise CribError(
            f"that cannot be undone, because {one.name} and {other.name} both sat in game"
            f" {game.id}, and so cannot be one person"
        )


def _require_the_same_one(now: Row, old: Row) -> None:
    """Refuse to go on if a row's number has since been given to someone else."""
    if now.get("uid") != old.get("uid"):
        raise CannotUndoError
