"""Joining what `crib train` taught. Each step can be taken again, and adds nothing twice."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crib.features.joining.checking import checked_records
from crib.features.joining.files import DataFiles
from crib.features.joining.lessons import GameDeal, add_lessons, learned_deals, lesson_counts
from crib.notation.forks import first_original
from crib.storage.card_history import EVERY_SITUATION, Record, Records, add_records, add_to_run
from crib.storage.database import Database
from crib.storage.families import games_in_family
from crib.table.work import Work

ROWS_A_STEP = 500
NOTHING = Record(0, 0, 0)
_LOWEST = -(2**63)


class Run(NamedTuple):
    uid: str
    started: int
    saves: int


def new_runs(here: Database, there: Database) -> list[Run]:
    """Return the runs that have gone further there, less any from before a reset here."""
    known = dict(here.query("SELECT uid, saves FROM training_runs"))
    runs = [Run(*row) for row in there.query("SELECT * FROM training_runs ORDER BY started")]
    reset = _last_reset(here)
    return [run for run in runs if run.saves > known.get(run.uid, 0) and run.started > reset]


def pages_of_run(cards: Database, run: Run) -> Iterator[Records]:
    query = """SELECT situation, seen, missed, favoured FROM trained
        WHERE run = ? AND situation >= ? ORDER BY situation LIMIT ?"""
    first = _LOWEST
    while page := checked_records(cards.query(query, run.uid, first, ROWS_A_STEP)):
        yield page
        first = max(page) + 1


def add_run(here: Database, there: Database, run: Run) -> Iterator[None]:
    """Add what a run taught there and has not taught here, a few rows at each step."""
    # Until its last step, the run is here with no saves, so adding it again carries on.
    here.query("INSERT OR IGNORE INTO training_runs VALUES (?, ?, 0)", run.uid, run.started)
    query = """SELECT situation, seen, missed, favoured FROM trained
        WHERE run = ? AND situation BETWEEN ? AND ?"""
    for page in pages_of_run(there, run):
        known = checked_records(here.query(query, run.uid, min(page), max(page)))
        add_to_run(here, run.uid, _excess(page, known))
        yield
    here.query("UPDATE training_runs SET saves = ? WHERE uid = ?", run.saves, run.uid)


def new_old_learning(here: Database, there: Database) -> list[str]:
    """Return the names of the older card histories that have gone into that one and not this.

    In those, training and lessons are mixed. After a reset here, none is wanted.
    """
    query = "SELECT digest FROM old_learning"
    new = set(there.query(query)) - set(here.query(query))
    return [] if _last_reset(here) else sorted(digest for (digest,) in new)


def old_training(here: DataFiles, there: DataFiles) -> Work[Records]:
    """Return what to add here of an older card history's training, once its deals are learned.

    That training cannot be told from the lessons, and some of it may be here already. So it takes
    the card history there, less its runs, and adds the deals that only this side has learned. Where
    a situation has then been seen more often than here, the difference is training.
    """
    if here.cards is None or there.cards is None:
        return {}
    theirs = yield from untrained(there.cards)
    counts_here, counts_there = lesson_counts(here.cards), lesson_counts(there.cards)
    families_there = {first_original(uid) for uid in counts_there}
    differing = {
        first_original(uid) for uid, n in counts_here.items() if n != counts_there.get(uid)
    }
    if len(families_there) < len(differing):  # It is quicker to see if there was any training.
        taught: dict[int, Record] = {}
        for family in families_there:
            add_lessons(taught, _learned(there, family).values())
            yield
        if not _excess(theirs, taught):
            return {}
    for family in differing:
        known = _learned(there, family)
        add_lessons(theirs, (d for key, d in _learned(here, family).items() if key not in known))
        yield
    return _excess(theirs, (yield from untrained(here.cards)))


def add_old_training(here: Database, records: Records, names: Iterable[str]) -> Iterator[None]:
    situations = sorted(records)
    for at in range(0, len(situations), ROWS_A_STEP):
        add_records(here, {key: records[key] for key in situations[at : at + ROWS_A_STEP]})
        yield
    here.many("INSERT OR IGNORE INTO old_learning VALUES (?)", [(name,) for name in names])


def _learned(files: DataFiles, family: str) -> dict[object, GameDeal]:
    return learned_deals(files, games_in_family(files.db, family))


def untrained(cards: Database) -> Work[dict[int, Record]]:
    """Return a card history's records, less the share of every run."""
    found: dict[int, Record] = {}
    query = "SELECT * FROM situations WHERE situation >= ? ORDER BY situation LIMIT ?"
    first = _LOWEST
    while page := checked_records(cards.query(query, first, ROWS_A_STEP)):
        found |= page
        first = max(page) + 1
        yield
    for row in cards.query("SELECT * FROM training_runs"):
        for page in pages_of_run(cards, Run(*row)):
            found |= {key: _less(found.get(key, NOTHING), page[key]) for key in page}
            yield
    return found


def _excess(records: Records, known: Records) -> Records:
    """Return what must be added to the known records where the others have seen more."""
    differences = {key: _less(records[key], known.get(key, NOTHING)) for key in records}
    return {key: record for key, record in differences.items() if record.seen > 0}


def _less(record: Record, other: Record) -> Record:
    return Record(
        record.seen - other.seen, record.missed - other.missed, record.favoured - other.favoured
    )


def _last_reset(cards: Database) -> int:
    rows = cards.query("SELECT forgotten FROM forgettings WHERE subject = ?", EVERY_SITUATION)
    return rows[0][0] if rows else 0
