"""A folder's clubs as plain rows, with people by uid, to be compared with another folder's."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from crib.core.rules import STANDARD
from crib.features.clubs.stored import ClubSettings
from crib.features.joining.checking import (
    UnfitFolderError,
    require_clean,
    require_id,
    require_modest,
    unfit_if_it_fails,
)
from crib.notation.text import MAX_NAME
from crib.storage.database import Database

_HIGHEST = 9_999
"""No setting, and no number of a game or a table, is above this."""
_UID = "(SELECT uid FROM people WHERE id = {})"
_NUMBER = "(SELECT id FROM people WHERE uid = ?)"


class ClubRow(NamedTuple):
    uid: str
    name: str
    settings: ClubSettings
    changed: int


class NightRow(NamedTuple):
    uid: str
    club: str
    day: str
    games: int
    playing: int
    changed: int


class ListRow(NamedTuple):
    """Somebody on the list of a club or of a night."""

    owner: str
    """The uid of that club or night."""
    person: str
    standing: str | int
    changed: int


class TableRow(NamedTuple):
    game: str
    night: str
    number: int
    place: int
    one: str
    other: str | None
    uncounted: str | None
    one_spread: int | None
    other_spread: int | None
    changed: int


class ClubRows(NamedTuple):
    clubs: list[ClubRow]
    members: list[ListRow]
    nights: list[NightRow]
    present: list[ListRow]
    tables: list[TableRow]

    @property
    def people(self) -> set[str]:
        listed = {row.person for row in (*self.members, *self.present)}
        seated = (uid for row in self.tables for uid in (row.one, row.other, row.uncounted))
        return listed.union(filter(None, seated))

    def without(self, deleted: set[str]) -> "ClubRows":
        """Return the rows less those of the clubs and nights with these uids."""
        nights = [row for row in self.nights if deleted.isdisjoint((row.uid, row.club))]
        kept = {row.uid for row in nights}
        return ClubRows(
            [row for row in self.clubs if row.uid not in deleted],
            [row for row in self.members if row.owner not in deleted],
            nights,
            [row for row in self.present if row.owner in kept],
            [row for row in self.tables if row.night in kept],
        )


def club_rows(db: Database) -> ClubRows:
    person = _UID.format("person")
    seated = ", ".join(map(_UID.format, ("one", "other", "uncounted")))
    clubs = db.query(f"SELECT uid, name, changed, {', '.join(ClubSettings._fields)} FROM clubs")
    members = db.query(f"SELECT club, {person}, standing, changed FROM club_people")
    nights = db.query(f"SELECT {', '.join(NightRow._fields)} FROM club_nights")
    present = db.query(f"SELECT night, {person}, here, changed FROM night_people")
    tables = db.query(
        f"""SELECT game, night, number, place, {seated}, one_spread, other_spread, changed
        FROM night_tables ORDER BY night, number, place, game"""
    )
    return ClubRows(
        [ClubRow(uid, name, ClubSettings(*rest), changed) for uid, name, changed, *rest in clubs],
        [ListRow(*row) for row in members],
        [NightRow(*row) for row in nights],
        [ListRow(*row) for row in present],
        [TableRow(*row) for row in tables],
    )


def deleted_clubs(db: Database) -> set[str]:
    """Return the uids of the clubs and nights that were deleted, and have not been made again."""
    query = """SELECT uid FROM deleted_clubs
        EXCEPT SELECT uid FROM clubs EXCEPT SELECT uid FROM club_nights"""
    return {uid for (uid,) in db.query(query)}


def store_rows(db: Database, rows: ClubRows, gone: Iterable[str]) -> None:
    """Store rows in place of any that they update, after deleting the tables that are `gone`."""
    settings = ", ".join(ClubSettings._fields)
    marks = ", ".join("?" * (len(ClubSettings._fields) + 3))
    db.many("DELETE FROM night_tables WHERE game = ?", [(uid,) for uid in gone])
    _put(
        db,
        f"clubs (uid, name, changed, {settings}) VALUES ({marks})",
        ("name", "changed", *ClubSettings._fields),
        [(row.uid, row.name, row.changed, *row.settings) for row in rows.clubs],
    )
    _put(db, f"club_people VALUES (?, {_NUMBER}, ?, ?)", ("standing", "changed"), rows.members)
    _put(db, "club_nights VALUES (?, ?, ?, ?, ?, ?)", NightRow._fields[3:], rows.nights)
    _put(db, f"night_people VALUES (?, {_NUMBER}, ?, ?)", ("here", "changed"), rows.present)
    tables = f"night_tables VALUES (?, ?, ?, ?, {_NUMBER}, {_NUMBER}, {_NUMBER}, ?, ?, ?)"
    _put(db, tables, TableRow._fields[1:], rows.tables)


def _put(
    db: Database, into: str, columns: Iterable[str], rows: Iterable[tuple[object, ...]]
) -> None:
    updates = ", ".join(f"{column} = excluded.{column}" for column in columns)
    db.many(f"INSERT INTO {into} ON CONFLICT DO UPDATE SET {updates}", list(rows))


def check_rows(rows: ClubRows) -> None:
    """Refuse rows that Crib could not have written."""
    for club in rows.clubs:
        require_id(club.uid, "a club")
        require_clean(club.name, "a club's name", MAX_NAME)
        games, qualifying, *choices = club.settings
        is_sound = 0 < games <= _HIGHEST and 0 <= qualifying <= _HIGHEST and set(choices) <= {0, 1}
        _require(is_sound, "a club's settings make no sense")
    for night in rows.nights:
        with unfit_if_it_fails("a club night has no date"):
            day = date.fromisoformat(night.day)
        is_its_own = night.day == str(day) and night.uid == f"{night.club}-{day}"
        _require(is_its_own and 1 < day.year < date.max.year, "a club night has the wrong date")
        is_sound = 0 < night.games <= _HIGHEST and 0 <= night.playing <= _HIGHEST
        _require(is_sound, "a club night has a number that makes no sense")
    for table in rows.tables:
        require_id(table.game, "a club's game")
        _require(_is_sound(table), "a game at a club night makes no sense")
    require_modest("a club", *(row.changed for kind in rows for row in kind))


def _is_sound(table: TableRow) -> bool:
    spreads = [each for each in (table.one_spread, table.other_spread) if each is not None]
    return (
        0 < table.number <= _HIGHEST
        and 0 <= table.place <= _HIGHEST
        and table.one != table.other
        and all(table.other and 0 < abs(spread) <= STANDARD.target for spread in spreads)
    )


def _require(is_sound: bool, cause: str) -> None:
    if not is_sound:
        raise UnfitFolderError(cause)
