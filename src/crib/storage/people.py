"""People: their permanent ids, their labels, and who has turned out to be whom.

Other tables refer to a person by their number in this file. A merger changes none of those rows:
it is one fact, `same_as`, which is followed whenever somebody is read.
"""

import json
import os
import re
from collections.abc import Iterable
from datetime import date
from itertools import count
from typing import NamedTuple

from crib.core.errors import CribError
from crib.notation.text import MAX_NAME
from crib.storage.database import Database
from crib.storage.ticks import ticks_now

_LISTED = "(SELECT value FROM json_each(?))"


class Person(NamedTuple):
    """Somebody who has a career, or who will have once they are stored."""

    name: str
    """Their label, which nobody else here has: "Bob", or "Bob (2)" for a second Bob."""
    uid: str = ""
    """Their permanent id. Until they have one, they are whoever has that label."""

    def is_same(self, other: "Person") -> bool:
        if self.uid and other.uid:
            return self.uid == other.uid
        return self.name.casefold() == other.name.casefold()


NOBODY = Person("Nobody", "nobody")
"""Who is asking when it could be any of several players. Nothing can be saved as theirs."""


class WhoAreYouError(CribError):
    def __init__(self) -> None:
        super().__init__(
            "first say who you are: choose your name on the Play page, or give --player to a"
            " command"
        )


def new_person(name: str) -> Person:
    """Return somebody new, even if another has their name. `add_person` stores them."""
    return Person(name, os.urandom(8).hex())


# Finding people


def person_with_id(db: Database, uid: str) -> Person | None:
    """Return the person with a permanent id, or whoever they have been merged into."""

    def read() -> Person | None:
        rows = db.query("SELECT id FROM people WHERE uid = ?", uid)
        return people_numbered(db, rows[0])[rows[0][0]] if rows else None

    return db.remembered(("person", uid), read)


def person_called(db: Database, typed: str) -> Person | None:
    """Return the person with that label, in any case, or with that id."""
    folded = typed.casefold()
    if found := namesakes(db, typed):
        return found[0]
    if numbered := re.fullmatch(r"(.+) \(\d+\)", folded):
        # A long name is cut short to make room for its number.
        rows = db.query("SELECT id FROM people WHERE instr(folded, ?) = 1", numbered[1])
        alike = people_numbered(db, [number for (number,) in rows]).values()
        return next((person for person in alike if person.name.casefold() == folded), None)
    return person_with_id(db, folded)


def namesakes(db: Database, name: str) -> list[Person]:
    """Return everyone with a name, in the order of their labels."""
    rows = db.query("SELECT id FROM people WHERE folded = ? ORDER BY named, id", name.casefold())
    if not rows:
        return []
    merged = main_numbers(db)
    numbers = [number for (number,) in rows if number not in merged]
    found = people_numbered(db, numbers)
    return [found[number] for number in numbers]


def person_once_called(db: Database, name: str) -> Person | None:
    """Return who had a name before they were renamed or merged, unless several did."""
    rows = db.query(
        "SELECT person FROM former_names WHERE folded = ?1"
        " UNION SELECT id FROM people WHERE folded = ?1",
        name.casefold(),
    )
    found = set(people_numbered(db, [number for (number,) in rows]).values()) if rows else set()
    return found.pop() if len(found) == 1 else None


def every_name_of(db: Database, person: Person) -> list[str]:
    """Return each name that a person has or has had, folded."""
    rows = db.query(
        f"SELECT folded FROM former_names WHERE person IN {_LISTED}"
        f" UNION SELECT folded FROM people WHERE id IN {_LISTED}",
        *[json.dumps(numbers_of(db, person))] * 2,
    )
    return [name for (name,) in rows]


def name_of(db: Database, person: Person) -> str:
    """Return a stored person's name, without any number that their label has."""
    return str(db.query("SELECT name FROM people WHERE id = ?", numbers_of(db, person)[0])[0][0])


def names_by_id(db: Database) -> dict[str, str]:
    """Return the same for everyone."""
    return dict(db.query("SELECT uid, name FROM people"))


def when_named(db: Database, person: Person) -> int:
    """Return when a stored person got the name that they have, in ticks."""
    return int(db.query("SELECT named FROM people WHERE id = ?", numbers_of(db, person)[0])[0][0])


def players(db: Database) -> list[Person]:
    """Return everyone who has played here, in the order of their labels."""
    rows = db.query("SELECT id FROM people WHERE plays_here")
    found = set(people_numbered(db, [number for (number,) in rows]).values())
    return sorted(found, key=lambda person: person.name.casefold())


def everyone(db: Database) -> list[Person]:
    """Return the players and their opponents, in the order of their labels."""
    rows = db.query("SELECT id FROM people")
    found = set(people_numbered(db, [number for (number,) in rows]).values())
    return sorted(found, key=lambda person: person.name.casefold())


def player_names(db: Database) -> list[str]:
    return [person.name for person in players(db)]


def plays_here(db: Database, person: Person) -> bool:
    query = f"SELECT 1 FROM people WHERE plays_here AND id IN {_LISTED}"
    return db.remembered(
        ("plays here", person), lambda: bool(db.query(query, json.dumps(numbers_of(db, person))))
    )


def night_shared(db: Database, one: Person, other: Person) -> date | None:
    """Return the day of a club night at which two people have a table together, if any."""
    ours, theirs = (json.dumps(numbers_of(db, person)) for person in (one, other))
    both = f"one IN {_LISTED} AND other IN {_LISTED}"
    rows = db.query(
        f"SELECT day FROM night_tables JOIN club_nights ON uid = night WHERE {both} OR {both}",
        *(ours, theirs, theirs, ours),
    )
    return date.fromisoformat(rows[0][0]) if rows else None


# Their numbers in this file


def numbers_of(db: Database, person: Person) -> list[int]:
    """Return a person's number and then those of all merged into them, or none if not stored."""
    found = person if person.uid else person_called(db, person.name)
    rows = db.query("SELECT id FROM people WHERE uid = ?", found.uid) if found else []
    if not rows:
        return []
    merged = main_numbers(db)
    main = merged.get(rows[0][0], rows[0][0])
    return [main, *sorted(number for number in merged if merged[number] == main)]


def people_numbered(db: Database, numbers: Iterable[int]) -> dict[int, Person]:
    """Return who each of these numbers now means."""
    merged = main_numbers(db)
    mains = {number: merged.get(number, number) for number in numbers}
    rows = db.query(
        f"""SELECT id, uid, name, folded FROM people
        WHERE folded IN (SELECT folded FROM people WHERE id IN {_LISTED}) ORDER BY named, id""",
        json.dumps(list(mains.values())),
    )
    found: dict[int, Person] = {}
    last_places: dict[str, int] = {}
    for number, uid, name, folded in rows:
        if number in merged:
            continue
        if folded in last_places:
            last_places[folded], label = _next_label(db, name, last_places[folded])
        else:
            last_places[folded], label = 1, name
        found[number] = Person(label, uid)
    return {number: found[main] for number, main in mains.items() if main in found}


def _next_label(db: Database, name: str, last_place: int) -> tuple[int, str]:
    """Return a namesake's place and label, passing over any label that is somebody's name."""
    for place in count(last_place + 1):
        mark = f" ({place})"
        label = name[: MAX_NAME - len(mark)].rstrip() + mark
        if not db.query("SELECT 1 FROM people WHERE folded = ?", label.casefold()):
            break
    return place, label


def main_numbers(db: Database) -> dict[int, int]:
    """Return the number of everyone who is merged, with the number of the person they now are.

    Two devices may have merged in opposite directions. The oldest fact of a circle is ignored.
    """
    facts = db.query(
        """SELECT one.id, other.id FROM people AS one INDEXED BY people_merged
        CROSS JOIN people AS other ON other.uid = one.same_as
        WHERE one.same_as IS NOT NULL ORDER BY one.same_changed DESC, one.uid"""
    )
    links: dict[int, int] = {}

    def end_of(number: int) -> int:
        while number in links:
            number = links[number]
        return number

    for one, other in facts:
        if end_of(other) != one:
            links[one] = other
    return {number: end_of(number) for number in links}


# Changing people


def add_person(db: Database, person: Person, *, playing: bool = True) -> int:
    """Store a person if they are new, and return their number.

    With `playing`, they have now played here.
    """
    if person == NOBODY:
        raise WhoAreYouError
    with db.transaction():
        if numbers := numbers_of(db, person):
            if playing:
                query = "UPDATE people SET plays_here = 1 WHERE id = ? AND NOT plays_here"
                db.query(query, numbers[0])
            return numbers[0]
        name, uid = person if person.uid else new_person(person.name)
        ((number,),) = db.query(
            "INSERT INTO people (uid, name, folded, named, plays_here) VALUES (?, ?, ?, ?, ?)"
            " RETURNING id",
            *(uid, name, name.casefold(), _time_to_name(db, name), playing),
        )
    return int(number)


def rename_person(db: Database, person: Person, name: str) -> None:
    """Give a person another name, and remember the one that they had."""
    with db.transaction():
        number = numbers_of(db, person)[0]
        db.query(
            "INSERT OR IGNORE INTO former_names SELECT id, folded FROM people WHERE id = ?", number
        )
        db.query(
            "UPDATE people SET name = ?, folded = ?, named = max(?, named + 1) WHERE id = ?",
            *(name, name.casefold(), _time_to_name(db, name), number),
        )


def _time_to_name(db: Database, name: str) -> int:
    """Return the time, but later than any namesake's, so that they keep their labels."""
    query = "SELECT max(?, coalesce(max(named) + 1, 0)) FROM people WHERE folded = ?"
    return int(db.query(query, ticks_now(), name.casefold())[0][0])


def merge_people(db: Database, person: Person, into: Person) -> None:
    """Record that one person is another, whose name and settings they now have."""
    with db.transaction():
        _set_same_as(db, numbers_of(db, into)[0], None)
        _set_same_as(db, numbers_of(db, person)[0], into.uid)


def merged_into(db: Database, person: Person) -> list[Person]:
    """Return everyone who has been merged into a person, each with the name that they had."""
    query = f"SELECT name, uid FROM people WHERE id IN {_LISTED} ORDER BY id"
    return [Person(*row) for row in db.query(query, json.dumps(numbers_of(db, person)[1:]))]


def separate_person(db: Database, merged: Person) -> None:
    """Undo the merger of one of those that `merged_into` lists."""
    with db.transaction():
        ((number,),) = db.query("SELECT id FROM people WHERE uid = ?", merged.uid)
        # A fact that was ignored as part of a circle must not come into force instead.
        _set_same_as(db, numbers_of(db, merged)[0], None)
        _set_same_as(db, number, None)


def _set_same_as(db: Database, number: int, uid: str | None) -> None:
    db.query(
        """UPDATE people SET same_as = ?1, same_changed = max(?2, same_changed + 1)
        WHERE id = ?3 AND same_as IS NOT ?1""",
        *(uid, ticks_now(), number),
    )


def retire_player(db: Database, person: Person) -> None:
    """Delete a player's settings, practice and analysis. They stay in any games, as a visitor."""
    with db.transaction():
        numbers = json.dumps(numbers_of(db, person))
        for table in ("player_settings", "practice", "daily"):
            db.query(f"DELETE FROM {table} WHERE person IN {_LISTED}", numbers)
        theirs = f"SELECT game, seat FROM seats WHERE person IN {_LISTED}"
        for table in ("occasions", "errors", "analyses"):
            db.query(f"DELETE FROM {table} WHERE (game, seat) IN ({theirs})", numbers)
        uids = f"SELECT uid FROM people WHERE id IN {_LISTED}"
        db.query(f"DELETE FROM settings WHERE name = 'player' AND value IN ({uids})", numbers)
        db.query(f"UPDATE seats SET kind = 'visitor' WHERE person IN {_LISTED}", numbers)
        db.query(f"UPDATE people SET plays_here = 0 WHERE id IN {_LISTED}", numbers)


def forget_unseated(db: Database) -> None:
    """Delete the visitors who are left in no game and no club."""
    with db.transaction():
        merged = main_numbers(db)
        rows = db.query(
            """SELECT id, plays_here OR EXISTS (SELECT 1 FROM seats WHERE person = id) OR id IN (
                SELECT person FROM club_people WHERE standing IN ('member', 'guest')
                UNION ALL SELECT person FROM night_people WHERE here
                UNION ALL SELECT one FROM night_tables
                UNION ALL SELECT other FROM night_tables WHERE other IS NOT NULL)
            FROM people"""
        )
        wanted = {merged.get(number, number) for number, is_wanted in rows if is_wanted}
        gone = json.dumps([n for n, _ in rows if merged.get(n, n) not in wanted])
        for table, column in (*db.tables_naming("people"), ("people", "id")):
            db.query(f"DELETE FROM {table} WHERE {column} IN {_LISTED}", gone)
