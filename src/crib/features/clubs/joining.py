"""Joining another folder's clubs to those here: their settings, people, nights and tables."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeVar

from crib.features.clubs.joining_rows import (
    ClubRow,
    ClubRows,
    ListRow,
    NightRow,
    TableRow,
    check_rows,
    club_rows,
    deleted_clubs,
    store_rows,
)
from crib.features.clubs.joining_tables import DeviceTable, JoinedTables
from crib.features.clubs.outcomes import board_games
from crib.features.clubs.stored import Membership
from crib.features.joining.checking import unfit_if_it_fails
from crib.features.joining.clubs import JoinedClubs
from crib.storage.database import Database
from crib.storage.game_changes import delete_game, forget_deletions
from crib.storage.games import deleted_ids, game_with_uid
from crib.storage.stored_game import CLUB_GAME
from crib.text.words import counted, listed

_Row = TypeVar("_Row", ClubRow, NightRow, ListRow)
_MOST_NAMED = 3


def join_clubs(
    here: Database, there: Database, mains: Mapping[str, str], retold: Mapping[str, str]
) -> JoinedClubs:
    """Return what the clubs there would bring here, or raise `UnfitFolderError`. It only reads.

    `mains` has the uid of whoever each person is after the join, and `retold` the uid here of each
    game there that somebody else has told of.
    """
    everything = club_rows(there)
    check_rows(everything)
    ours, not_deleted = club_rows(here), everything.without(deleted_clubs(here))
    doubles = _nights_under_another_name(here, there, ours, not_deleted, mains)
    theirs = not_deleted.without(doubles)
    tables = _joined_tables(here, there, ours.tables, theirs.tables, mains)
    rows = ClubRows(
        _later(ours.clubs, theirs.clubs, lambda row: row.uid),
        _later(ours.members, theirs.members, lambda row: (row.owner, row.person)),
        _later(ours.nights, theirs.nights, lambda row: row.uid),
        _later(ours.present, theirs.present, lambda row: (row.owner, row.person)),
        [row._replace(game=retold.get(row.game, row.game)) for row in tables.rows],
    )

    def store() -> None:
        if tables.withdrawn:
            delete_game(here, *tables.withdrawn)
        forget_deletions(here, tables.revived)
        store_rows(here, rows, tables.gone)

    return JoinedClubs(
        held_back=tables.held_back,
        left_behind=_left_behind(here, everything, theirs),
        revived=set(tables.revived),
        people=theirs.people,
        former_people=everything.people - theirs.people,
        arrivals=_arrivals(ours, rows, tables, mains),
        asides=_asides(everything, not_deleted, tables.disputes, len(doubles)),
        store=store,
    )


def _later(
    ours: Iterable[_Row], theirs: Iterable[_Row], key: Callable[[_Row], Hashable]
) -> list[_Row]:
    """Return their rows that are new, or that changed later. A tie ends alike everywhere."""
    known = {key(row): (row.changed, row) for row in ours}
    return [row for row in theirs if key(row) not in known or (row.changed, row) > known[key(row)]]


def _nights_under_another_name(
    here: Database, there: Database, ours: ClubRows, theirs: ClubRows, mains: Mapping[str, str]
) -> set[str]:
    """Return the uids of new nights there, most of whose results another club has here that day."""
    known, days = {row.uid for row in ours.nights}, {row.day for row in ours.nights}
    new = [row for row in theirs.nights if row.uid not in known and row.day in days]
    if not new:
        return set()
    tables_here = _by_night(here, ours.tables, mains)
    with unfit_if_it_fails("a game at a club night cannot be read"):
        tables_there = _by_night(there, theirs.tables, mains)

    def results(tables: Iterable[DeviceTable]) -> set[object]:
        return {(table.pair, win) for table in tables for win in table.wins}

    that_day: dict[str, set[object]] = defaultdict(set)
    for night in ours.nights:
        that_day[night.day] |= results(tables_here[night.uid])
    doubles = set()
    for night in new:
        told = results(tables_there[night.uid])
        if 2 * len(told & that_day[night.day]) > len(told):
            doubles.add(night.uid)
    return doubles


def _left_behind(here: Database, everything: ClubRows, kept: ClubRows) -> set[str]:
    """Return the games of the nights that are left out, which could be here under other uids."""
    uids = {row.game for row in everything.tables} - {row.game for row in kept.tables}
    return {uid for uid in uids if uid.startswith(CLUB_GAME) and not game_with_uid(here, uid)}


def _joined_tables(
    here: Database,
    there: Database,
    ours: list[TableRow],
    theirs: list[TableRow],
    mains: Mapping[str, str],
) -> JoinedTables:
    joined = JoinedTables()
    if not theirs:
        return joined
    # A game is at one night only, and stays at the one that it has here.
    nights = {row.game: row.night for row in ours}
    theirs = [row for row in theirs if nights.get(row.game, row.night) == row.night]
    with unfit_if_it_fails("a game at a club night cannot be read"):
        nights_there = _by_night(there, theirs, mains)
    nights_here = _by_night(here, ours, mains)
    for night, tables in nights_there.items():
        joined.join_night(nights_here[night], tables)
    return joined


def _by_night(
    db: Database, rows: Iterable[TableRow], mains: Mapping[str, str]
) -> dict[str, list[DeviceTable]]:
    games, deleted = board_games(db), deleted_ids(db)
    nights: dict[str, list[DeviceTable]] = defaultdict(list)
    for row in rows:
        game, was_deleted = games.get(row.game), row.game in deleted
        nights[row.night].append(DeviceTable(row, game, mains, was_deleted=was_deleted))
    return nights


def _arrivals(
    ours: ClubRows, rows: ClubRows, tables: JoinedTables, mains: Mapping[str, str]
) -> list[str]:
    clubs, nights = {row.uid: row for row in ours.clubs}, {row.uid: row for row in ours.nights}
    names = [row.name for row in rows.clubs if row.uid not in clubs]
    changed = [row for row in rows.clubs if row.uid in clubs and row[:-1] != clubs[row.uid][:-1]]
    members = _news(ours.members, rows.members, mains)
    gone_kinds = Membership.GONE, Membership.GONE_GUEST
    members = [row for row in members if row.owner in clubs or row.standing not in gone_kinds]
    touched = {
        row.uid for row in rows.nights if row.uid in nights and row[:-1] != nights[row.uid][:-1]
    }
    touched |= {row.owner for row in _news(ours.present, rows.present, mains)}
    touched |= {row.night for row in rows.tables}
    gone = set(tables.gone)
    touched |= {row.night for row in ours.tables if row.game in gone}
    found = []
    if names:
        called = f" called {listed(names)}" if len(names) <= _MOST_NAMED else ""
        found.append(f"{'a club' if len(names) == 1 else counted(len(names), 'club')}{called}")
    counts = (
        (len(changed), "the name or the settings of {}", "club"),
        (len(members), "{}", "club membership"),
        (sum(row.uid not in nights for row in rows.nights), "{}", "club night"),
        (len(touched & nights.keys()), "more of the seating or the cards of {}", "club night"),
    )
    return found + [words.format(counted(count, noun)) for count, words, noun in counts if count]


def _news(ours: list[ListRow], arriving: list[ListRow], mains: Mapping[str, str]) -> list[ListRow]:
    """Return the arriving rows that say something new, once people who are one are taken as one."""

    def latest(rows: Iterable[ListRow]) -> dict[tuple[str, str], ListRow]:
        in_order = sorted(rows, key=lambda row: row.changed)
        return {(row.owner, mains.get(row.person, row.person)): row for row in in_order}

    before, after = latest(ours), latest([*ours, *arriving])
    return [
        row
        for key, row in after.items()
        if key not in before or row.standing != before[key].standing
    ]


def _asides(everything: ClubRows, kept: ClubRows, disputes: int, doubles: int) -> list[str]:
    found = []
    if disputes:
        found.append(
            f"The cards disagree on {counted(disputes, 'club game')}. Such a game does not count"
            " until you choose, on its night’s page."
        )
    if doubles:
        found.append(
            f"Crib already has the games of {counted(doubles, 'club night')} under another"
            " club’s name, and leaves the backup’s copy out."
        )
    clubs = {row.uid for row in kept.clubs}
    for club in [row for row in everything.clubs if row.uid not in clubs][:_MOST_NAMED]:
        found.append(f"The club {club.name}, which you deleted here, stays deleted.")
    if nights := sum(row.club in clubs for row in everything.nights) - len(kept.nights):
        stay = "stays" if nights == 1 else "stay"
        found.append(f"{counted(nights, 'club night')} that you deleted here {stay} deleted.")
    return found
