"""Checking one record against the rules, which makes it a game that is ready to store."""

import json
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from crib.core.errors import CribError
from crib.core.setup import Setup
from crib.features.records.format.departures import borne_out
from crib.features.records.format.reader import read_records
from crib.features.records.format.record import IN_PLAY, GameRecord, RecordError, on_line
from crib.features.records.format.writer import Moves
from crib.features.records.identity import id_by_plays, id_of, outline
from crib.features.records.naming import NameBook, written_seat
from crib.features.records.replay import checked_moves
from crib.features.records.storing import ReadyGame, require_places
from crib.notation.actions import pack_actions, read_action
from crib.notation.files import Line
from crib.storage import games
from crib.storage.database import Database
from crib.storage.people import every_name_of, person_with_id
from crib.storage.results import Summary
from crib.storage.stored_game import Seat, SeatKind, Status, StoredGame
from crib.storage.summarising import summarise_each


class CheckedGame:
    """A record that has been replayed. Its moves are left behind when it is pickled."""

    def __init__(self, ready: ReadyGame, older_id: str, moves: Moves | None = None) -> None:
        self.ready, self._moves = ready, moves
        self.older_id = older_id
        """What the first release would have called it."""

    @property
    def moves(self) -> Moves:
        if self._moves is None:
            actions = list(map(read_action, json.loads(self.ready.actions)))
            steps = self.ready.game.setup.start().replay(actions)
            self._moves = list(zip(actions, steps, strict=True))
        return self._moves

    def __reduce__(self) -> tuple[type["CheckedGame"], tuple[ReadyGame, str]]:
        return CheckedGame, (self.ready, self.older_id)


class Replayed:
    """A record's moves, and what follows from them whoever played and whenever."""

    def __init__(self, record: GameRecord) -> None:
        self.moves, self.status = checked_moves(record)
        self.packed = pack_actions([action for action, _ in self.moves])
        self._summaries: dict[tuple[int, ...], dict[int, Summary]] = {}

    def summaries(self, game: StoredGame) -> dict[int, Summary]:
        """Return what the game adds to each career, by seat."""
        seats = tuple(game.people)
        found = self._summaries.get(seats)
        if found is None or any(each.best_hand for each in found.values()):  # That has a date.
            found = self._summaries[seats] = _summaries(game, self.moves)
        return found


def _summaries(game: StoredGame, moves: Moves) -> dict[int, Summary]:
    events = [event for _, (_, events) in moves for event in events]
    return summarise_each(game, events, [action for action, _ in moves])


class Replays:
    """Replays the records of one import. A long sheet has few results, so each is replayed once."""

    def __init__(self) -> None:
        self._results: dict[object, Replayed] = {}

    def of(self, record: GameRecord) -> Replayed:
        headers = record.headers
        is_bare = not (record.deals or record.draws or headers.match or headers.seed is not None)
        if not (is_bare and record.result):
            return Replayed(record)
        terms = headers.table, headers.counting, headers.seat, headers.status
        recalled = record.skunk, record.first_dealer, *record.best_hands.items()
        key = terms, recalled, *record.result.figures
        if key not in self._results:
            self._results[key] = Replayed(record)
        return self._results[key]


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
    ready = check_record(record, NameBook(db, old.person, former_names=False), old.started).ready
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


def check_record(
    record: GameRecord,
    names: NameBook,
    now: datetime,
    replays: Replays | None = None,
    checked: CheckedGame | None = None,
) -> CheckedGame:
    """Replay a record through the rules, and seat its people. With no date, it began `now`.

    If it has been `checked` as written already, only its people are left to find.
    """
    names.require_a_player(record.headers.player)
    with on_line(record.line):
        seated = names.seated(written_seats(record))
    checked = checked or check_as_written(record, now, replays)
    ready = checked.ready
    if seated != ready.game.seats:
        ready = ready._replace(game=replace(ready.game, seats=seated))
        if ready.game.people.keys() != ready.summaries.keys():  # Two names are one person.
            ready = ready._replace(summaries=_summaries(ready.game, checked.moves))
        checked.ready = ready
    return checked


def written_seats(record: GameRecord) -> tuple[Seat, ...]:
    people, sitters = record.headers.people, enumerate(record.headers.sitters)
    return tuple(written_seat(key, name, people.get(at, "")) for at, (key, name) in sitters)


def check_as_written(
    record: GameRecord, now: datetime, replays: Replays | None = None
) -> CheckedGame:
    """Replay a record, and leave its names as they are. It needs no data file."""
    headers, seats = record.headers, written_seats(record)
    replayed = replays.of(record) if replays else Replayed(record)
    moves = replayed.moves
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
        status=Status(replayed.status),
        assisted=headers.assisted,
        hints=len(players) == 1,
        match=headers.match,
        corrected=headers.corrected,
        departures=borne_out(headers.departures, moves),
    )
    # An id is made from the names as they are written, so that a renaming does not change it.
    older_id = headers.uid or id_by_plays(game, moves)
    uid = headers.uid or id_of(game, moves, dated=bool(headers.started))
    if not headers.uid:
        game = replace(game, uid=uid)
    summaries, packed = replayed.summaries(game), replayed.packed
    is_dated = bool(headers.started or headers.ended)
    ready = ReadyGame(record.line, game, packed, summaries, outline(seat, moves), is_dated)
    return CheckedGame(ready, older_id, moves)
