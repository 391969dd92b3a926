"""Giving up a game or a match. A game in which no card was dealt leaves no trace."""

from contextlib import suppress

from crib.core.errors import CribError
from crib.features.matches.scorecard import close_match
from crib.features.new_game.choices import Choices
from crib.features.new_game.unfinished import (
    has_begun,
    is_with,
    match_in_play,
    matches_between_games,
)
from crib.storage.database import Database
from crib.storage.game_changes import drop_game
from crib.storage.games import NoSuchGameError, get_game
from crib.storage.moves import GameMovedOnError
from crib.storage.stored_game import SeatKind, Status, StoredGame
from crib.table.session import Session
from crib.table.table import Table

COST_OF_LEAVING = "It will have no winner. Its finished games stay in your career."


def cost(db: Database, game: StoredGame) -> list[str]:
    """Return sentences on what abandoning a game would cost. One by link is resigned instead."""
    if game.seats[game.seat].kind is SeatKind.GUEST:
        return []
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


def leave_match(session: Session, game: int) -> str:
    """Leave the match that a game is part of, between two of its games. Returns a notice."""
    with session.db.transaction():
        card = match_in_play(session, game)
        if card.latest.status is Status.PLAYING:
            raise CribError(f"game {card.latest.id} is in play; abandon it to give up its match")
        close_match(session.db, card.next_place.uid)
    return "You have left the match, which has no winner."


def match_to_leave(session: Session, choices: Choices) -> int:
    """Return the last game of a company's latest match that is between two games."""
    for card in matches_between_games(session):
        if is_with(session, card.latest, choices):
            return card.latest.id
    raise CribError("no match is between two games; to give up one that is in play, abandon it")


def give_up(session: Session, number: int, choices: Choices) -> bool:
    """Abandon a company's game, or leave the match that it ended, and return whether it could."""
    try:
        game = session.game(number)
    except NoSuchGameError:
        return False
    if not (session.has_seat(game) and is_with(session, game, choices)):
        return False
    if game.status is Status.PLAYING:
        abandon(session.table_of(number))
    elif number in (card.latest.id for card in matches_between_games(session)):
        leave_match(session, number)
    else:
        return False
    return True
