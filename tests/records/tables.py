"""Games to export, and ways in which a person might have written them down."""

import re
from contextlib import closing

from crib.career.record import record_game
from crib.core.game import Game
from crib.core.view import Phase
from crib.players.loop import moves
from crib.storage import games
from crib.storage.games import Status
from crib.storage.play_history import open_play_history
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


def store(db, seed, *, stop=None, status=Status.ABANDONED, player="Ada", **heading):
    """Play a game into the history, all of it or `stop` moves."""
    stored = games.add_game(db, player=player, seed=seed, **{"opponent": "club", **heading})
    played = list(moves([AnyLegal(seed), AnyLegal(-seed)], Game.new(), seed))[:stop]
    with db.transaction():
        for number, (action, _, _) in enumerate(played):
            games.add_move(db, stored, number, games.Move(action))
        if seed % 3 == 0:
            games.mark_assisted(db, stored)
        if played and played[-1][1].phase is Phase.OVER:
            status = Status.FINISHED
        if status is not Status.PLAYING:
            ended = games.end_game(db, stored, status)
            record_game(db, ended, [event for *_, events in played for event in events])
    return played


def history(folder):
    db = open_play_history(folder)
    db.query("PRAGMA synchronous = OFF")
    return closing(db)


def dropping(text, *keys):
    return re.sub(rf"(?m)^ *({'|'.join(keys)}):.*\n", "", text)


def without_suits(text):
    return re.sub(r"\b(10|[2-9AJQK])[CDHS]\b", r"\1", text)


def without_calls(text):
    return re.sub(r", (go|last)| for \d+", "", text)


def as_typed(text):
    """Without what only the computer could know."""
    return dropping(text, "Crib record", "Table", "Id", "Seed", "Cut for deal", "Club")
