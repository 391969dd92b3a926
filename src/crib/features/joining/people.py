"""Joining the people of two folders: their names, and who is whom."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby
from typing import NamedTuple

from crib.features.joining.checking import require_clean, require_id, require_modest
from crib.notation.text import MAX_NAME
from crib.storage.database import Database
from crib.storage.ticks import ticks_now

_LONGEST_FOLDED = 3 * MAX_NAME
"""One letter may fold to three."""
_COLUMNS = "uid, name, named, plays_here, same_as, same_changed"
_TOGETHER = """SELECT one.uid, other.uid FROM (
        SELECT DISTINCT a.person AS first, b.person AS second
        FROM seats AS a JOIN seats AS b ON b.game = a.game AND b.person > a.person
        UNION SELECT one, other FROM night_tables WHERE one_spread != -other_spread)
    JOIN people AS one ON one.id = first JOIN people AS other ON other.id = second"""


class PersonRow(NamedTuple):
    uid: str
    name: str
    named: int
    plays_here: bool
    same_as: str | None
    same_changed: int


class Namesake(NamedTuple):
    """Somebody in the other folder who has the name of somebody here, under another id."""

    name: str
    id: str
    """Theirs in the other folder."""
    id_here: str


class JoinedPeople(NamedTuple):
    changed: list[PersonRow]
    """The rows to store, which are new here or differ."""
    newcomers: list[str]
    """The names of those who are nobody here."""
    updated: int
    """How many people here are renamed, merged or separated, or become players."""
    namesakes: list[Namesake]
    """Each is taken for the person here, unless refused."""
    made_one: list[str]
    """The uid of each person into whom this join merges another."""
    mains: dict[str, str]
    """By everyone's uid, that of the person whom they will be."""


def people_rows(db: Database) -> dict[str, PersonRow]:
    rows = db.query(f"SELECT {_COLUMNS} FROM people ORDER BY id")
    return {row[0]: PersonRow(*row)._replace(plays_here=bool(row[3])) for row in rows}


def join_people(
    here: Database,
    there: Database,
    same_seats: Iterable[tuple[str, str]],
    left_out: Collection[str],
    refused: Collection[str] = (),
) -> JoinedPeople:
    """Return the people as they would be after a join. Nothing is stored.

    `same_seats` pairs the uids of people who must be one. Those `left_out` do not arrive or
    become players. The namesakes whose ids are `refused` stay two people.
    """
    ours = people_rows(here)
    theirs = {
        uid: row._replace(plays_here=False) if uid in left_out else row
        for uid, row in people_rows(there).items()
        if uid in ours or uid not in left_out
    }
    rows = dict(ours)
    for uid, row in theirs.items():
        _check(row)
        rows[uid] = _later(ours[uid], row, ours.values()) if uid in ours else row
    groups = _Groups(rows, here.query(_TOGETHER) + there.query(_TOGETHER), ours, theirs)
    for one, other in sorted(same_seats):
        if other in rows and groups.could_be_one(one, other):
            groups.make_one(one, other)
    groups.pass_on_names()
    updated = sum(_is_news(row, rows[uid]) for uid, row in ours.items())
    updated += sum(uid in ours for uid in groups.made_one)
    namesakes = groups.namesakes()
    for namesake in namesakes:
        if namesake.id not in refused:
            groups.make_one(namesake.id_here, namesake.id)
    groups.keep_labels()
    return JoinedPeople(
        changed=[row for uid, row in rows.items() if row != ours.get(uid)],
        newcomers=[rows[uid].name for uid in groups.only_there()],
        updated=updated,
        namesakes=namesakes,
        made_one=sorted({groups.main(uid) for uid in groups.made_one}),
        mains={uid: groups.main(uid) for uid in rows},
    )


def store_people(here: Database, there: Database, joined: JoinedPeople) -> None:
    """Store the people, with every name that they have had in either folder."""
    names = {
        (row.uid, row.name.casefold()) for db in (here, there) for row in people_rows(db).values()
    }
    names |= set(
        there.query("SELECT uid, old.folded FROM former_names AS old JOIN people ON id = person")
    )
    here.many(
        f"""INSERT INTO people ({_COLUMNS}, folded) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
        ON CONFLICT (uid) DO UPDATE SET ({_COLUMNS}, folded) = (?1, ?2, ?3, ?4, ?5, ?6, ?7)""",
        [(*row, row.name.casefold()) for row in joined.changed],
    )
    here.many(
        """INSERT OR IGNORE INTO former_names
        SELECT id, ?2 FROM people WHERE uid = ?1 AND folded != ?2""",
        [(uid, name) for uid, name in names if len(name) <= _LONGEST_FOLDED],
    )


def _check(row: PersonRow) -> None:
    require_id(row.uid, "a person")
    require_clean(row.name, "a person's name", MAX_NAME)
    require_modest("a person", row.named, row.same_changed)


def _later(ours: PersonRow, theirs: PersonRow, everyone: Iterable[PersonRow]) -> PersonRow:
    """Return one person's row with the later name, and the later word on who they are."""
    named = max(ours, theirs, key=lambda row: (row.named, row.name))
    if named is theirs and ours.name == theirs.name:
        name = ours.name.casefold()
        if any(row.uid != ours.uid and row.name.casefold() == name for row in everyone):
            named = ours  # When they were named also decides which of two namesakes is "Bob (2)".
    merged = max(ours, theirs, key=lambda row: (row.same_changed, row.same_as or ""))
    plays_here = ours.plays_here or theirs.plays_here
    return PersonRow(
        ours.uid, named.name, named.named, plays_here, merged.same_as, merged.same_changed
    )


def _is_news(old: PersonRow, new: PersonRow) -> bool:
    return (old.name, old.plays_here, old.same_as) != (new.name, new.plays_here, new.same_as)


class _Groups:
    """The rows that are one person, as `storage.people` will read them. It alters the rows."""

    def __init__(
        self,
        rows: dict[str, PersonRow],
        together: Iterable[tuple[str, str]],
        ours: Collection[str],
        theirs: Collection[str],
    ) -> None:
        self._rows, self._ours, self._theirs = rows, ours, theirs
        self._sat_with: dict[str, set[str]] = defaultdict(set)
        for one, other in together:
            self._sat_with[one].add(other)
            self._sat_with[other].add(one)
        self._links: dict[str, str] = {}
        self._members = {uid: {uid} for uid in rows}
        """By the uid of each person who is not merged into another."""
        self.made_one: list[str] = []
        for row in sorted(rows.values(), key=lambda row: (-row.same_changed, row.uid)):
            if row.same_as not in rows or self.main(row.same_as) == row.uid:
                continue
            if self._sat_together(row.uid, row.same_as):  # The other folder shows them to be two.
                rows[row.uid] = row._replace(same_as=None, same_changed=row.same_changed + 1)
            else:
                self._link(row.uid, row.same_as)

    def main(self, uid: str) -> str:
        while uid in self._links:
            uid = self._links[uid]
        return uid

    def could_be_one(self, one: str, other: str) -> bool:
        """Return whether two people might be one. Not if either folder has them both, as two."""
        first, second = self._members[self.main(one)], self._members[self.main(other)]
        known_apart = any(
            any(uid in folder for uid in first) and any(uid in folder for uid in second)
            for folder in (self._ours, self._theirs)
        )
        return not known_apart and not self._sat_together(one, other)

    def make_one(self, one: str, other: str) -> None:
        """Merge two people. A player's own name beats a visitor's, and then the later one does."""
        mains = self._rows[self.main(one)], self._rows[self.main(other)]
        merged, main = sorted(mains, key=lambda row: (self._plays(row.uid), row.named, row.uid))
        for row, same_as in ((merged, main.uid), (main, None)):
            if row.same_as != same_as:
                changed = max(ticks_now(), row.same_changed + 1)
                self._rows[row.uid] = row._replace(same_as=same_as, same_changed=changed)
        self._link(merged.uid, main.uid)
        self.made_one.append(main.uid)

    def pass_on_names(self) -> None:
        """Give each person a name that they took on a device that had not heard of their merger."""
        for uid in sorted(self._links):
            row, main = self._rows[uid], self._rows[self.main(uid)]
            if row.named > max(row.same_changed, main.named) and row.name != main.name:
                self._rows[main.uid] = main._replace(name=row.name, named=row.named)

    def only_there(self) -> list[str]:
        return [uid for uid in self._members if not self._is_in(uid, self._ours)]

    def namesakes(self) -> list[Namesake]:
        """Return the pairs of one name, where the name points to one person on each side."""
        found = []
        for _, alike in groupby(sorted(self._members, key=self._folded), key=self._folded):
            uids = list(alike)
            ours = self._likeliest([uid for uid in uids if not self._is_in(uid, self._theirs)])
            theirs = self._likeliest([uid for uid in uids if not self._is_in(uid, self._ours)])
            if ours and theirs and self.could_be_one(ours, theirs):
                found.append(Namesake(self._rows[ours].name, theirs, ours))
        return found

    def keep_labels(self) -> None:
        """Have each newcomer follow any namesake here, who so keeps the label that they have."""
        latest: dict[str, int] = {}
        for uid in (uid for uid in self._members if self._is_in(uid, self._ours)):
            latest[self._folded(uid)] = max(self._rows[uid].named, latest.get(self._folded(uid), 0))
        for uid in self.only_there():
            if self._rows[uid].named < latest.get(self._folded(uid), 0):
                self._rows[uid] = self._rows[uid]._replace(named=latest[self._folded(uid)])

    def _likeliest(self, uids: list[str]) -> str | None:
        likely = [uid for uid in uids if self._plays(uid)] or uids
        return likely[0] if len(likely) == 1 else None

    def _link(self, merged: str, into: str) -> None:
        self._members[self.main(into)] |= self._members.pop(merged)
        self._links[merged] = into

    def _sat_together(self, one: str, other: str) -> bool:
        others = self._members[self.main(other)]
        return any(self._sat_with[uid] & others for uid in self._members[self.main(one)])

    def _is_in(self, main: str, folder: Collection[str]) -> bool:
        return any(uid in folder for uid in self._members[main])

    def _plays(self, main: str) -> bool:
        return any(self._rows[uid].plays_here for uid in self._members[main])

    def _folded(self, uid: str) -> str:
        return self._rows[uid].name.casefold()
