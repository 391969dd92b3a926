"""Records into the play history: all of them, or none."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from crib.core.errors import CribError
from crib.core.match import Place
from crib.core.setup import Setup
from crib.features.joining.games import IMPORT
from crib.features.joining.versions import forks_sentence
from crib.features.records.format.departures import borne_out
from crib.features.records.format.reader import read_records
from crib.features.records.format.record import IN_PLAY, GameRecord, RecordError, on_line
from crib.features.records.format.writer import Moves
from crib.features.records.identity import (
    KnownResults,
    id_by_plays,
    id_of,
    name_undated,
    other_ids,
    outline,
    repeated_id,
)
from crib.features.records.naming import NameBook, written_seat
from crib.features.records.replay import checked_moves
from crib.features.records.sheets.reading import Sheet
from crib.features.records.sheets.sheet import sheet_or_lines
from crib.features.records.storing import ReadyGame, has_news, require_places, store
from crib.notation.actions import pack_actions
from crib.notation.files import Line
from crib.notation.forks import first_original
from crib.storage import games, stored_game
from crib.storage.database import Database
from crib.storage.families import games_in_family
from crib.storage.moves import load_moves
from crib.storage.people import Person, every_name_of, person_with_id, player_names
from crib.storage.results import Result
from crib.storage.stored_game import SeatKind, Status, StoredGame
from crib.storage.summarising import summarise_each
from crib.storage.undo.recording import undoable
from crib.text.words import counted


class Imported(NamedTuple):
    added: tuple[int, ...]
    """The numbers of the new games."""
    known: int
    in_play: int
    """Games that were left out because they are still being played."""
    players: tuple[str, ...] = ()
    """Whose careers the new games joined."""
    notes: tuple[str, ...] = ()
    """What was passed over."""
    updated: int = 0
    """Games here that have gained moves, an ending or a correction."""
    change: int | None = None
    """The number by which it can be undone, or None if nothing changed."""

    def as_json(self) -> dict[str, Any]:
        counts = {"added": list(self.added), "known": self.known, "in_play": self.in_play}
        return counts | {"notes": list(self.notes), "updated": self.updated, "change": self.change}


class _CheckedGame(NamedTuple):
    ready: ReadyGame
    moves: Moves
    older_id: str
    """What the first release would have called it."""


def import_lines(db: Database, lines: Iterable[Line], name: str, asker: Person) -> Imported:
    """Import a file called `name`. A game that names no player is the `asker`'s."""
    found, names = sheet_or_lines(lines, asker.name, player_names(db)), NameBook(db, asker)
    if isinstance(found, Sheet):
        name_undated(db, found.games, names)
        imported = import_records(db, found.games, names, found.notes)
    else:
        imported = import_records(db, read_records(found, asker.name), names)
    if not (imported.added or imported.updated or imported.known or imported.in_play):
        raise CribError(f"there is no game in {name}")
    return imported


def import_records(
    db: Database, records: Iterable[GameRecord], names: NameBook, notes: Iterable[str] = ()
) -> Imported:
    new: dict[str, ReadyGame] = {}
    to_store: list[ReadyGame] = []
    places: dict[Place, StoredGame] = {}
    known = in_play = 0
    titles: list[int] = []
    now, results = stored_game.now(), KnownResults(db)
    # Nothing is locked until every game has been checked, so other windows can play on.
    for record in records:
        titles += record.titles
        if record.headers.status == IN_PLAY:
            in_play += 1
            continue
        checked = _check(record, names, now)
        ready, game = checked.ready, checked.ready.game
        result, time = ready.summaries[game.seat].result, 1
        if not (record.deals or record.headers.uid):
            time = results.count(game.uid)
            game = replace(game, uid=repeated_id(game.uid, time))
            if record.headers.started and results.take(game, result):
                known += 1
                continue
        stored = games.game_known_as(db, game.uid) or _under_older_id(db, record, checked)
        if record.headers.uid and _is_version(db, game, stored, new):
            if has_news(db, ready, places):
                to_store.append(ready._replace(is_version=True))
            else:
                known += 1
        elif stored and stored.status is Status.PLAYING:
            in_play += 1
        elif stored:
            if not stored.corrected:  # If it was, this may well be the record with the slip.
                _require_same(ready, _stored_outline(db, stored, game), f"game {stored.id}")
            known += 1
        elif earlier := new.get(game.uid):
            if earlier.outline != outline(_seat_in(game, earlier.game), checked.moves):
                _require_same(ready, earlier.outline, f"the game at line {earlier.line}")
            known += 1
        elif _is_told_already(record, game, result, results) or any(
            uid in new or games.game_known_as(db, uid)
            for uid in _other_ids(record, checked, names, time)
        ):
            known += 1
        else:
            new[game.uid] = ready._replace(game=game)
            to_store.append(new[game.uid])
            results.add(game, {seat: each.result for seat, each in ready.summaries.items()})
    players = sorted({name for each in new.values() for name in each.game.players.values()})
    notes = [*notes, *names.notes]
    if titles:
        lines = ", ".join(map(str, titles[:5]))
        if len(titles) > 5:
            lines += " and others"
        notes = [*notes, f"Taken for a title, and left out: line {lines}."]
    if not to_store:
        return Imported((), known, in_play, notes=tuple(notes))
    with undoable(db, IMPORT, "") as change:
        added, updated, forks = store(db, to_store, places)
        change.label = f"Imported {counted(len(added) + updated, 'game')}."
    known += len(to_store) - len(added) - updated
    notes += forks_sentence(forks)
    return Imported(tuple(added), known, in_play, tuple(players), tuple(notes), updated, change.id)


def _is_version(
    db: Database, game: StoredGame, stored: StoredGame | None, new: Mapping[str, ReadyGame]
) -> bool:
    """Return whether a record with an id joins a game that is known, as one in a backup would.

    It does if Crib dealt them both, or if it was corrected. Any other difference is a slip.
    """
    if game.setup.seed is None:
        other = new[game.uid].game if game.uid in new else stored
        if other is None or other.uid != game.uid or game.corrected is None:
            return False
        return other.corrected is None or other.corrected < game.corrected
    known = games_in_family(db, first_original(game.uid))
    if game.uid in new:
        known.append(new[game.uid].game)
    return any(other.setup.seed == game.setup.seed for other in known)


def _is_told_already(
    record: GameRecord, game: StoredGame, result: Result | None, results: KnownResults
) -> bool:
    """Return whether a bare result with an id of its own is here from the opponent's side."""
    if record.deals or not record.headers.uid:
        return False
    return results.take_from_the_other_side(game, result)


def _other_ids(record: GameRecord, checked: _CheckedGame, names: NameBook, time: int) -> set[str]:
    """Return what a game with no id is called under a former name, or from the other side."""
    if record.headers.uid:
        return set()
    game, dated = checked.ready.game, bool(record.headers.started)
    found = set(other_ids(game, checked.moves, names, dated=dated)) - {game.uid}
    return {repeated_id(uid, time) for uid in found}


def _seat_in(game: StoredGame, other: StoredGame) -> int:
    """Return where the person whose side `other` is from sits in another telling of it."""
    seat = game.seat_of(other.person)
    return other.seat if seat is None else seat


def _stored_outline(db: Database, stored: StoredGame, game: StoredGame) -> bytes:
    moves = [(move.action, (move.game, move.events)) for move in load_moves(db, stored)]
    return outline(_seat_in(stored, game), moves)


def _under_older_id(db: Database, record: GameRecord, checked: _CheckedGame) -> StoredGame | None:
    """Return the game if it is stored under the id that the first release gave it.

    That id was shared by short games that were not the same, so the rest must agree too.
    """
    game = checked.ready.game
    stored = games.game_with_uid(db, checked.older_id) if checked.older_id != game.uid else None
    if stored and stored.for_person(game.person).opponent == game.opponent:
        same_day = not record.headers.started or stored.started == game.started
        if same_day and _stored_outline(db, stored, game) == checked.ready.outline:
            return stored
    return None


def checked_in_place_of(db: Database, old: StoredGame, lines: Iterable[Line]) -> ReadyGame:
    """Return the one game of a record, under an old game's number.

    It inherits a player and a date. Its uid is still its own.
    """
    records = list(read_records(lines, old.player))
    if not records:
        raise CribError("that record has no game in it")
    record, *more = records
    if more:
        raise RecordError(more[0].line, "a second game begins here, and only one can be corrected")
    if record.headers.status == IN_PLAY:
        raise RecordError(record.line, "a game must be finished or abandoned, not in play")
    _drop_ids_of_retyped_names(db, record)
    ready = _check(record, NameBook(db, old.person, former_names=False), old.started).ready
    game = replace(ready.game, id=old.id)
    if (twin := games.game_known_as(db, game.uid)) and twin.id != old.id:
        raise RecordError(record.line, f"this game is already here, as game {twin.id}")
    with on_line(record.line):
        require_places(db, game)
    return ready._replace(game=game)


def _drop_ids_of_retyped_names(db: Database, record: GameRecord) -> None:
    """Let a corrected name mean somebody else, even if it was changed beside their id too."""
    headers = record.headers
    for seat, uid in list(headers.people.items()):
        if person := person_with_id(db, uid):
            names = [person.name.casefold(), *every_name_of(db, person)]
            if headers.sitters[seat][1].casefold() not in names:
                del headers.people[seat]


def _check(record: GameRecord, names: NameBook, now: datetime) -> _CheckedGame:
    headers = record.headers
    names.require_a_player(headers.player)
    with on_line(record.line):
        seats = tuple(
            written_seat(key, name, headers.people.get(at, ""))
            for at, (key, name) in enumerate(headers.sitters)
        )
        seated = names.seated(seats)
    moves, status = checked_moves(record)
    started = headers.started or headers.ended or now
    # It is known by the same player's side, whichever seat is written first.
    players = [(s.name.casefold(), at) for at, s in enumerate(seats) if s.kind is SeatKind.PLAYER]
    _, seat = min(players)
    game = StoredGame(
        setup=Setup(
            table=headers.table, counting=headers.counting, seed=headers.seed, replay=headers.replay
        ),
        seats=seats,
        seat=seat,
        uid=headers.uid or "",
        started=started,
        ended=headers.ended or started,
        status=Status(status),
        assisted=headers.assisted,
        hints=len(players) == 1,
        match=headers.match,
        corrected=headers.corrected,
        departures=borne_out(headers.departures, moves),
    )
    # An id is made from the names as they are written, so that a renaming does not change it.
    older_id = headers.uid or id_by_plays(game, moves)
    if not headers.uid:
        game = replace(game, uid=id_of(game, moves, dated=bool(headers.started)))
    actions = [action for action, _ in moves]
    events = [event for _, (_, events) in moves for event in events]
    game = replace(game, seats=seated)
    summaries = summarise_each(game, events, actions)
    ready = ReadyGame(record.line, game, pack_actions(actions), summaries, outline(seat, moves))
    return _CheckedGame(ready, moves, older_id)


def _require_same(checked: ReadyGame, other: bytes, where: str) -> None:
    if checked.outline != other:
        cause = f"this is {where} with different moves: take it out, or give it an Id of its own"
        raise RecordError(checked.line, cause)
