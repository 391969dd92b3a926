"""Games to export, and ways in which a person might have written them down."""

import re
from contextlib import contextmanager

from crib.api.play import open_home
from crib.core.setup import Setup
from crib.core.view import Phase
from crib.features.records.records import Records
from crib.players.loop import moves
from crib.storage.game_changes import add_game
from crib.storage.moves import Move, add_moves, end_game, events_of
from crib.storage.people import Person
from crib.storage.stored_game import Seat, SeatKind, Status, StoredGame
from crib.storage.summaries import record_game
from crib.table.session import Session
from tests.support import AnyLegal

ONE_DEAL = """\
Player: Ada
Opponent: Bob
Status: abandoned
Bob deals
Ada: 5 5 J 4 toss 2 9
Starter: 3
Play: 4 7 J K 5 8 5 9
Show: Ada 13, Bob 5, crib 4
"""


def store(session, seed, *, stop=None, status=Status.ABANDONED, seats=None, match=None, **setup):
    """Play a game into the history, all of it or `stop` moves."""
    db, setup = session.db, Setup(seed=seed, **setup)
    seats = seats or (Seat.of(session.person), computer("club"))
    players = [AnyLegal(seed * (-1) ** at + at // 2) for at in range(len(seats))]
    played = [Move(*move) for move in moves(players, setup.start(), seed)][:stop]
    hints = sum(seat.kind is SeatKind.PLAYER for seat in seats) == 1
    game = StoredGame(setup=setup, seats=seats, assisted=seed % 3 == 0, hints=hints, match=match)
    with db.transaction():
        stored = add_moves(db, add_game(db, game), 0, played)
        if played and played[-1].game.phase is Phase.OVER:
            status = Status.FINISHED
        if status is not Status.PLAYING:
            ended = end_game(db, stored, status)
            if not setup.from_position:
                record_game(db, ended, events_of(played))
    return played


def computer(name):
    return Seat(name, SeatKind.COMPUTER)


@contextmanager
def history(folder):
    with open_home(folder) as home:
        yield Session(home, Person("Ada"))


def everything(session):
    return "".join(Records(session, everyone=True).export_all())


def load(session, text):
    return Records(session).import_bytes(text.encode())


def dropping(text, *keys):
    return re.sub(rf"(?m)^ *({'|'.join(keys)}):.*\n", "", text)


def without_suits(text):
    return re.sub(r"\b(10|[2-9AJQK])[CDHS]\b", r"\1", text)


def without_calls(text):
    return re.sub(r", (go|last)| for \d+", "", text)


def as_typed(text):
    """Without what only the computer could know."""
    return dropping(text, "Crib record", "Table", "Id", "Seed", "Cut for deal", "Club")
