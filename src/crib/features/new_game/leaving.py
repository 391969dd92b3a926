"""Giving up a game. One in which no card was dealt is dropped, and leaves no trace."""

from contextlib import suppress
from typing import NamedTuple

from crib.features.matches.scorecard import close_match
from crib.features.new_game import words
from crib.features.new_game.request import NewGame
from crib.features.new_game.waiting import LEAVING, standing, unfinished_game, unfinished_match
from crib.storage.database import Database
from crib.storage.games import Status, StoredGame, drop_game, get_game
from crib.storage.moves import GameMovedOnError
from crib.table.session import Session
from crib.table.table import Table


class LeavingQuestion(NamedTuple):
    """A question to put before a new game. To give up the old, ask `instead_of` its `game`."""

    game: int
    title: str
    lines: list[str]
    keep: str
    leave: str


def has_begun(db: Database, game: StoredGame) -> bool:
    return bool(db.query("SELECT 1 FROM moves WHERE game = ? AND action GLOB 'deal *'", game.id))


def cost(db: Database, game: StoredGame) -> list[str]:
    """Return sentences on what abandoning a game would cost."""
    lines = []
    if game.match:
        lines.append("That gives up the match too, which will have no winner.")
    if not has_begun(db, game):
        lines.append("No card has been dealt, so this game will leave no trace.")
    elif not game.setup.from_position:
        lines.append("Your career will count it as abandoned.")
    return lines


def abandon(table: Table) -> None:
    """Give up a table's game. One that has ended already is left as it is."""
    db = table.db
    with table.lock, suppress(GameMovedOnError):
        with db.transaction():
            game = get_game(db, table.number)
            if game and game.status is Status.PLAYING and not has_begun(db, game):
                drop_game(db, game.id)
                if game.match:
                    close_match(db, game.match.uid)
        table.abandon()


def in_the_way(session: Session, new_game: NewGame) -> LeavingQuestion | None:
    """Return what to ask before a new game, if another is in its way.

    The same people have one game at a time, and one match.
    """
    if new_game.start or new_game.resume is not None:
        return None
    people = new_game.people(session.player)
    game, match = unfinished_game(session, people), unfinished_match(session, people)
    if game and (has_begun(session.db, game) or (game.match and game.match.game > 1)):
        lines = [
            f"Game {game.id}, {words.company(game)}, is unfinished."
            " If you finish it first, your choices are kept for the next new game.",
            " ".join(["Or you can give it up.", *cost(session.db, game)]),
        ]
        return LeavingQuestion(
            game.id, "You have a game in play", lines, "Finish it first", "Abandon it"
        )
    if match and not game and not new_game.is_replay:
        lines = [standing(match), f"Or you can leave the match. {LEAVING}"]
        answers = "Go on with the match", "Leave the match"
        return LeavingQuestion(match.latest.id, "You have a match in play", lines, *answers)
    return None


def clear_the_way(session: Session, new_game: NewGame) -> None:
    """Give up the game or match that the player was asked about, and no other."""
    if (found := in_the_way(session, new_game)) and found.game == new_game.instead_of:
        game = session.game(found.game)
        if game.status is Status.PLAYING:
            abandon(session.table_of(game.id))
        elif game.match:
            close_match(session.db, game.match.uid)
