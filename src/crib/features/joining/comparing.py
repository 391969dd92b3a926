"""Finding which games differ between two folders, in bulk and without replaying any."""

import json
from collections import Counter
from dataclasses import dataclass, field
from hashlib import sha256
from sys import intern
from typing import NamedTuple

from crib.features.joining.analyses import is_better
from crib.features.joining.files import DataFiles
from crib.features.joining.lessons import lesson_counts
from crib.notation.forks import first_original
from crib.storage.database import Database
from crib.table.work import Work

GAMES_A_STEP = 200
_GLANCES = """SELECT id, uid, seed NOTNULL, json_array(table_name, seed, corrected),
    json_array(status, ended, assisted),
    (SELECT count(reasons) || ' ' || total(length(reasons)) || coalesce(group_concat(remark), '')
        || char(10) || coalesce(group_concat(action), '') FROM moves WHERE game = games.id),
    (SELECT json_group_array(json_array(kind, (SELECT uid FROM people WHERE id = person)))
        FROM seats WHERE game = games.id),
    (SELECT json_group_object(seat, version) FROM analyses WHERE game = games.id)
    FROM games WHERE id > ? ORDER BY id LIMIT ?"""


class _Glance(NamedTuple):
    """Enough of a game to tell whether another copy differs, in little memory."""

    seating: bytes
    """A digest that two copies share only if each seat must have the same person in both."""
    whole: bytes
    """A digest of its moves, its notes and how it stands."""
    seats: str
    analyses: str


@dataclass
class Comparison:
    families: list[str] = field(default_factory=list)
    """Those of which the other folder may have more, in its order."""
    identical: int = 0
    """How many games it has in the other families."""
    same_people: set[tuple[str, str]] = field(default_factory=set)
    """The uid here, and then the uid there, of people who have the same seat in the same game."""


def compare(here: DataFiles, there: DataFiles) -> Work[Comparison]:
    ours = yield from _glances(here.db)
    theirs = yield from _glances(there.db)
    learned_here = lesson_counts(here.cards)
    yield
    learned_there = lesson_counts(there.cards) if here.cards else {}
    yield
    differing: set[str] = set()
    seatings: set[tuple[str, str]] = set()
    for uid, glance in theirs.items():
        mine = ours.get(uid)
        if mine and mine.seating == glance.seating and mine.seats != glance.seats:
            seatings.add((mine.seats, glance.seats))
        has_learned_more = learned_there.get(uid, 0) > learned_here.get(uid, 0)
        if mine is None or has_learned_more or _may_have_more(glance, mine):
            differing.add(first_original(uid))
    sizes = Counter(map(first_original, theirs))
    return Comparison(
        families=[family for family in sizes if family in differing],
        identical=sum(size for family, size in sizes.items() if family not in differing),
        same_people={
            (mine, other)
            for seats, their_seats in seatings
            for (_, mine), (_, other) in zip(_listed(seats), _listed(their_seats), strict=False)
            if mine and other and mine != other
        },
    )


def _may_have_more(theirs: _Glance, ours: _Glance) -> bool:
    if theirs == ours:
        return False
    if (theirs.seating, theirs.whole) != (ours.seating, ours.whole):
        return True
    kinds = zip(_listed(theirs.seats), _listed(ours.seats), strict=False)
    if any((their_kind, kind) == ("player", "visitor") for (their_kind, _), (kind, _) in kinds):
        return True
    analysed = json.loads(ours.analyses)
    offered = json.loads(theirs.analyses).items()
    return any(is_better(version, analysed.get(seat)) for seat, version in offered)


def _listed(seats: str) -> list[tuple[str, str | None]]:
    """Return each seat's kind and its person's uid."""
    return [(kind, uid) for kind, uid in json.loads(seats)]


def _glances(db: Database) -> Work[dict[str, _Glance]]:
    found, last = {}, 0
    while True:
        rows = db.query(_GLANCES, last, GAMES_A_STEP)
        for _, uid, is_dealt, setup, standing, moves, seats, analyses in rows:
            # People choose the ids of games at real tables, so there the moves must agree too.
            seating = _digest(setup if is_dealt else setup + moves)
            found[uid] = _Glance(
                seating, _digest(standing + moves), intern(seats), intern(analyses)
            )
        if len(rows) < GAMES_A_STEP:
            return found
        last = rows[-1][0]
        yield


def _digest(text: str) -> bytes:
    return sha256(text.encode()).digest()[:12]
