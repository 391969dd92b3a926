"""Importing a file, which may be games as text or a backup."""

import json
from collections.abc import Collection
from typing import NamedTuple

from crib.api.asking import label_of
from crib.api.routing import JSON_LIMIT, Routes, SentFile
from crib.core.errors import CribError
from crib.features.backups import adding
from crib.features.backups.adding import AddedBackup, Offer
from crib.features.backups.packing import LARGEST_BACKUP, LARGEST_UNPACKED
from crib.features.clubs.importing import UNTIL_CHOSEN, ClubImport, plan_for_club
from crib.features.clubs.stored import club_with_id
from crib.features.friends import share
from crib.features.friends.guests import Guest, is_a_visitor, kept_home
from crib.features.records import importing
from crib.features.records.importing import AS_WRITTEN, ImportChoices, Imported, ReadFile
from crib.features.records.preview import ImportPreview, preview_of
from crib.features.records.records import Records
from crib.features.records.sheets.reading import ROLE_WORDS, Role, SheetChoices
from crib.features.records.words import imported_lines
from crib.notation.files import LARGEST_FILE, Chunks, chunks_after, chunks_of, first_bytes
from crib.storage.people import everyone
from crib.table.session import Session
from crib.table.work import Work

ROUTES = Routes()

_THE_FILE = "the record"


class ImportSummary(NamedTuple):
    added: tuple[int, ...]
    known: int
    in_play: int
    notes: tuple[str, ...]
    lines: list[str]
    updated: int
    """How many games here have gained moves, an ending, a score or a correction."""
    change: int | None
    """The number by which it can be undone, or None if nothing changed."""


class Labelled(NamedTuple):
    """Something to pick from a list."""

    value: str
    label: str


class PreviewPage(NamedTuple):
    preview: ImportPreview
    roles: list[Labelled]
    """What a column may hold."""
    people: list[Labelled]
    """Everyone here, whom a name may mean."""


@ROUTES.add("POST", "/api/import", LARGEST_FILE, slow=True)
def import_file(session: Session, request: SentFile) -> Work[ImportSummary]:
    """Import games as text, or add a backup without asking."""
    file = chunks_of(request)
    if backup := adding.backup_in(file):
        return (yield from _add(session, backup))
    return (yield from _import_text(session, file))


@ROUTES.add("POST", "/api/import/preview", LARGEST_FILE, slow=True)
def preview_text(session: Session, request: SentFile) -> Work[PreviewPage]:
    """Say what importing a sheet or records would do. A line of choices in JSON comes first."""
    choices, club, text = _choices_and_text(request)
    read = yield from _read(session, text, choices)
    if club:
        planned = yield from _into_club(session, read, club)
        preview = yield from planned.preview()
    else:
        preview = yield from preview_of(session.db, read)
    return PreviewPage(
        preview=preview,
        roles=[Labelled(role.value, words) for role, words in ROLE_WORDS.items()],
        people=[Labelled(person.uid, person.name) for person in everyone(session.db)],
    )


@ROUTES.add("POST", "/api/import/save", LARGEST_FILE, slow=True)
def save_text(session: Session, request: SentFile) -> Work[ImportSummary]:
    """Import what the same request has previewed."""
    choices, club, text = _choices_and_text(request)
    if not club:
        return (yield from _import_text(session, text, choices))
    read = yield from _read(session, text, choices)
    planned = yield from _into_club(session, read, club)
    done = yield from planned.save()
    lines = imported_lines(done._replace(notes=()))  # The preview has shown the notes.
    return _text_summary(done, [*lines, UNTIL_CHOSEN] if planned.mismatches else lines)


@ROUTES.add("POST", "/api/import/check", LARGEST_BACKUP, slow=True)
def check_backup(session: Session, request: bytes) -> Work[Offer]:
    """Say what adding a backup would do, and who in it would be taken for somebody here."""
    return adding.check_backup(kept_home(session).db, request, _most_unpacked(session))


@ROUTES.add("POST", "/api/import/add", LARGEST_BACKUP + JSON_LIMIT, slow=True)
def add_backup(session: Session, request: bytes) -> Work[ImportSummary]:
    """Add a backup. A line comes before it: a JSON list of the namesakes to keep apart, by id."""
    line, _, backup = request.partition(b"\n")
    return _add(session, backup, _ids_in(line))


def _read(session: Session, text: Chunks, choices: ImportChoices) -> Work[ReadFile]:
    records = Records(session, on_all_cores=not isinstance(session, Guest))
    if is_a_visitor(session):
        choices = choices._replace(most_rows=share.MOST_ROWS)
    return records.read_bytes(text, _THE_FILE, choices)


def _into_club(session: Session, read: ReadFile, club: str) -> Work[ClubImport]:
    return plan_for_club(session.db, read, club_with_id(session.db, club).name)


def _add(session: Session, backup: bytes, apart: Collection[str] = ()) -> Work[ImportSummary]:
    done = yield from adding.add_backup(
        kept_home(session).db, backup, apart, _most_unpacked(session)
    )
    return _summary(done)


def _most_unpacked(session: Session) -> int:
    """Return the most bytes to which a backup may unpack. Only what is new in it takes room."""
    return share.SHARE if is_a_visitor(session) else LARGEST_UNPACKED


def _ids_in(line: bytes) -> list[str]:
    try:
        ids = json.loads(line[:JSON_LIMIT])
    except (ValueError, RecursionError):
        ids = None
    if not (isinstance(ids, list) and all(isinstance(e, str) and e.isprintable() for e in ids)):
        raise CribError("the backup must follow one line with a JSON list of ids, such as []")
    return ids


def _summary(done: AddedBackup) -> ImportSummary:
    return ImportSummary(
        tuple(done.added), done.known, 0, (), done.lines, done.updated, done.change
    )


def _choices_and_text(request: SentFile) -> tuple[ImportChoices, str, Chunks]:
    """Return the choices and any club's id, which a first line has in JSON, and then the file."""
    file = chunks_of(request)
    line = first_bytes(file, JSON_LIMIT).partition(b"\n")[0]
    text = chunks_after(file, len(line) + 1)
    try:
        sent = json.loads(line)
        roles = {heading: Role(role) for heading, role in sent.get("roles", {}).items()}
        sheet = SheetChoices(roles, sent.get("day_first"), sent.get("same_sheet"))
        people = sent.get("people", {})
        anyway, all_anyway = set(sent.get("anyway", ())), sent.get("all_anyway") is True
        club = sent.get("club", "")
        is_sound = (
            isinstance(sheet.day_first, bool | None)
            and isinstance(sheet.same_sheet, bool | None)
            and isinstance(club, str)
            and club.isprintable()
            and all(isinstance(who, str) for who in people.values())
            and all(isinstance(number, int) for number in anyway)
        )
    except (ValueError, TypeError, AttributeError, RecursionError):
        is_sound = False
    if not is_sound:
        raise CribError("the record must follow one line with its choices in JSON, such as {}")
    return ImportChoices(sheet, people, anyway, all_anyway), club, text


def _import_text(
    session: Session, text: Chunks, choices: ImportChoices = AS_WRITTEN
) -> Work[ImportSummary]:
    read = yield from _read(session, text, choices)
    done = yield from importing.import_file(session.db, read)
    lines, player = imported_lines(done), label_of(session)
    if player and (others := [n for n in done.players if n.casefold() != player.casefold()]):
        lines.append(f"To see the games of {' and '.join(others)}, change who is playing.")
    return _text_summary(done, lines)


def _text_summary(done: Imported, lines: list[str]) -> ImportSummary:
    counts = done.added, done.known, done.in_play
    return ImportSummary(*counts, done.notes, lines, done.updated, done.change)
