"""Adding a backup to what is here: the question first, and then the join."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from crib.core.errors import CribError
from crib.features.backups.packing import LARGEST_UNPACKED, unpacked
from crib.features.clubs.joining import join_clubs
from crib.features.corrections.correction import Question
from crib.features.joining.adding import BRIEFLY, add_planned
from crib.features.joining.files import DataFiles, opened_files, with_cards
from crib.features.joining.people import Namesake
from crib.features.joining.plan import Plan, plan_join
from crib.features.joining.words import arrivals, asides
from crib.features.scorekeeper.joining import join_boards
from crib.notation.files import Chunks, first_bytes
from crib.storage.database import Database
from crib.storage.folder import CARD_HISTORY, PLAY_HISTORY
from crib.storage.migrations import UNSUMMARISED_PLAY_SCHEMA
from crib.table.work import Work
from crib.text.words import counted, listed

_NOTHING_NEW = "There is nothing new in that backup."
_ZIP_START = b"PK\x03\x04"


class Offer(NamedTuple):
    """What adding a backup would do."""

    question: Question | None
    """None if it has nothing new."""
    lines: list[str]
    """The question's, or else those that say so."""
    namesakes: list[Namesake]


class AddedBackup(NamedTuple):
    added: list[int]
    """The numbers of the new games."""
    updated: int
    """How many games here have gained moves, an ending or a correction."""
    known: int
    deleted: int
    """How many of its games stay deleted."""
    change: int | None
    """The number by which it can be undone, or None if nothing changed."""
    lines: list[str]


class OpenBackup(NamedTuple):
    """A backup that is unpacked, beside the folder that it may join."""

    here: DataFiles
    there: DataFiles

    def plan(self) -> Work[Plan]:
        return plan_join(self.here, self.there, join_clubs, join_boards)

    def add(
        self, plan: Plan, apart: Collection[str] = (), seconds: float = BRIEFLY
    ) -> Work[AddedBackup]:
        """Carry out a plan. The namesakes in `apart`, by name or by id, stay two people."""
        refused = refused_namesakes(plan.namesakes, apart)
        games, change = list[int](), None
        lines = [_NOTHING_NEW]
        if plan.comparison.families or offer_of(plan).question:
            count = plan.new_games.total()
            label = (
                f"Added a backup with {counted(count, 'new game')}." if count else "Added a backup."
            )
            games, change = yield from add_planned(
                self.here, self.there, plan, label, refused=[n.id for n in refused], seconds=seconds
            )
        if change:
            lines = [f"Added {listed(arrivals(plan))}." if arrivals(plan) else "Added the backup."]
        lines += asides(plan)
        for namesake in plan.namesakes:
            lines.append(_kept_apart(namesake) if namesake in refused else _made_one(namesake))
        return AddedBackup(games, plan.later_games, plan.known, plan.stay_deleted, change, lines)


def backup_in(file: Chunks) -> bytes | None:
    """Return a whole file if it is a backup, sound or not. A spreadsheet may be a zip too."""
    if first_bytes(file, len(_ZIP_START)) != _ZIP_START:
        return None
    content, names = b"".join(file()), (PLAY_HISTORY, CARD_HISTORY)
    return content if any(name.encode() in content for name in names) else None


@contextmanager
def open_backup(
    db: Database, backup: bytes, largest: int = LARGEST_UNPACKED
) -> Iterator[OpenBackup]:
    """Open a backup to join it to a play history, unless it unpacks to over `largest` bytes."""
    with (
        unpacked(backup, largest, UNSUMMARISED_PLAY_SCHEMA) as folder,
        opened_files(folder) as there,
        with_cards(db) as here,
    ):
        yield OpenBackup(here, there)


def check_backup(db: Database, backup: bytes, largest: int = LARGEST_UNPACKED) -> Work[Offer]:
    """Return what adding a backup would do. Nothing is stored."""
    with open_backup(db, backup, largest) as opened:
        yield
        return offer_of((yield from opened.plan()))


def add_backup(
    db: Database, backup: bytes, apart: Collection[str] = (), largest: int = LARGEST_UNPACKED
) -> Work[AddedBackup]:
    """Add a backup without asking. The namesakes in `apart`, by name or by id, stay two people."""
    with open_backup(db, backup, largest) as opened:
        yield
        plan = yield from opened.plan()
        return (yield from opened.add(plan, apart))


def offer_of(plan: Plan) -> Offer:
    coming = arrivals(plan)
    if not (coming or plan.namesakes):
        return Offer(None, [_NOTHING_NEW, *asides(plan)], [])
    lines = [f"This adds {listed(coming)}."] if coming else []
    lines += [*asides(plan), "Nothing here is removed, and you can undo this afterwards."]
    return Offer(Question("Add this backup?", lines, "Add it"), lines, plan.namesakes)


def refused_namesakes(namesakes: list[Namesake], apart: Collection[str]) -> list[Namesake]:
    """Return the namesakes that were named, and refuse a name that is none of theirs."""
    found = []
    for typed in apart:
        named = [n for n in namesakes if typed.casefold() in (n.id, n.name.casefold())]
        if not named:
            raise CribError(
                f"nobody called {typed[:80]} would be taken for somebody here; nothing was changed"
            )
        found += named
    return found


def _made_one(namesake: Namesake) -> str:
    return f"{namesake.name} in the backup is taken for the {namesake.name} who was already here."


def _kept_apart(namesake: Namesake) -> str:
    return f"There are now two people called {namesake.name}, and a number tells them apart."
