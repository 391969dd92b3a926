"""Checking one record against the rules, which makes it a game that is ready to store."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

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
from crib.notation.actions import pack_actions
from crib.notation.files import Line
from crib.storage import games
from crib.storage.database import Database
from crib.storage.people import every_name_of, person_with_id
from crib.storage.stored_game import SeatKind, Status, StoredGame
from crib.storage.summarising import summarise_each


class CheckedGame(NamedTuple):
    ready: ReadyGame
    moves: Moves
    older_id: str
    """What the first release would have called it."""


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


def check_record(record: GameRecord, names: NameBook, now: datetime) -> CheckedGame:
    """Replay a record through the rules, and seat its people. With no date, it began `now`."""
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
    is_dated = bool(headers.started or headers.ended)
    packed = pack_actions(actions)
    ready = ReadyGame(record.line, game, packed, summaries, outline(seat, moves), is_dated)
    return CheckedGame(ready, moves, older_id)
