"""Stored games as records."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from crib.core.actions import Action
from crib.core.game import Step
from crib.core.view import Phase
from crib.features.records.format.lines import how_many, left_out
from crib.features.records.format.record import IN_PLAY, Headers
from crib.features.records.format.writer import write_record
from crib.notation.actions import read_action
from crib.storage.database import DamagedFileError, Database
from crib.storage.games import NoSuchGameError, numbered_game
from crib.storage.moves import action_texts, load_moves
from crib.storage.people import Person
from crib.storage.stored_game import SeatKind, Status, StoredGame
from crib.table.cores import map_on_cores

_KEYS = {SeatKind.PLAYER: "player", SeatKind.VISITOR: "opponent", SeatKind.COMPUTER: "computer"}
_GAMES_A_BATCH = 20
FEWEST_FOR_CORES = 400
"""Fewer games are written before other processes could have started."""


class _Unwritten(NamedTuple):
    number: int
    game: StoredGame | None
    """None if it cannot be read."""
    actions: list[str]
    is_deleted: bool = False


class Export:
    """Many games as one file, of which only a few are in memory at a time."""

    def __init__(self, db: Database, numbers: Sequence[int], person: Person | None) -> None:
        """The games are told from the side of any `person`."""
        self._db, self._numbers, self._person = db, numbers, person
        self.unreadable: list[int] = []
        """The numbers of the damaged games that have been left out."""

    def pieces(self, *, on_all_cores: bool) -> Generator[str, None, None]:
        """Yield the file a game at a time, and then a comment on each that is left out."""
        count, is_first = len(self._numbers), True
        deleted: list[int] = []
        inline = not on_all_cores or count < FEWEST_FOR_CORES
        with closing(map_on_cores(_write_batch, self._batches(), inline=inline)) as batches:
            for batch in batches:
                for number, text, is_deleted in batch:
                    if text is None:
                        (deleted if is_deleted else self.unreadable).append(number)
                    elif is_first:
                        yield text.replace("\n", f"\n{how_many(count)}\n", 1) if count > 1 else text
                        is_first = False
                    else:
                        yield "\n\n" + text
        for numbers, why in (self.unreadable, "damaged"), (deleted, "deleted"):
            for number in numbers:
                yield f"\n{left_out(number, why)}\n"

    def _batches(self) -> Iterator[list[_Unwritten]]:
        for start in range(0, len(self._numbers), _GAMES_A_BATCH):
            yield [self._read(number) for number in self._numbers[start : start + _GAMES_A_BATCH]]

    def _read(self, number: int) -> _Unwritten:
        try:
            game, actions = numbered_game(self._db, number), action_texts(self._db, number)
        except DamagedFileError:
            return _Unwritten(number, None, [])
        except NoSuchGameError:
            return _Unwritten(number, None, [], is_deleted=True)
        return _Unwritten(number, game.for_person(self._person) if self._person else game, actions)


def _write_batch(batch: list[_Unwritten]) -> list[tuple[int, str | None, bool]]:
    """Return each game's number, its record if it can be replayed, and whether it was deleted."""
    return [(each.number, _written(each), each.is_deleted) for each in batch]


def _written(unwritten: _Unwritten) -> str | None:
    if (game := unwritten.game) is None:
        return None
    try:
        actions = list(map(read_action, unwritten.actions))
        moves = list(zip(actions, game.setup.start().replay(actions), strict=True))
    except (ValueError, TypeError, AttributeError):
        return None
    has_a_winner = bool(moves) and moves[-1][1][0].winner is not None
    if game.status is Status.FINISHED and not has_a_winner:
        return None  # Its last moves are lost, so an import would refuse the whole file.
    return _record(game, moves)


def export_game(db: Database, game: StoredGame) -> str:
    """Return a game's record."""
    return _record(game, moves_of(db, game))


def _record(game: StoredGame, moves: list[tuple[Action, Step]]) -> str:
    """Return the record of a game's moves.

    A game in play loses its seed and the deal in hand, which would give the cards away.
    """
    if game.seat not in game.players:  # A record is told by one of its players.
        game = replace(game, seat=min(game.players, default=game.seat))
    playing = game.status is Status.PLAYING
    while playing and moves and moves[-1][1][0].phase not in (Phase.DRAW, Phase.DEAL):
        moves.pop()
    return write_record(headers_of(game), moves)


def moves_of(db: Database, game: StoredGame) -> list[tuple[Action, Step]]:
    return [(move.action, (move.game, move.events)) for move in load_moves(db, game)]


def headers_of(game: StoredGame) -> Headers:
    """Return the headers of a game's record, as its seat tells it."""
    playing = game.status is Status.PLAYING
    headers = Headers(
        player=game.player,
        opponent=game.rivals[0].name,
        computer=game.rivals[0].kind is SeatKind.COMPUTER,
        table=game.table,
        counting=game.setup.counting,
        seat=game.seat,
        started=game.started,
        ended=game.ended,
        status=IN_PLAY if playing else game.status.value,
        assisted=game.assisted,
        uid=game.uid,
        seed=None if playing else game.setup.seed,
        match=game.match,
        replay=game.setup.replay,
        people={at: seat.uid for at, seat in enumerate(game.seats) if seat.uid},
        corrected=game.corrected,
        departures=game.departures,
    )
    seats = [(_KEYS[seat.kind], seat.name) for seat in game.seats]
    # Version 1 has room neither for other seatings nor for a score to beat.
    if headers.sitters != seats or (headers.replay and headers.replay.mark):
        headers.seats = seats
    return headers
