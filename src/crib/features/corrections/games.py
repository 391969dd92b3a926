"""Deleting a game, and correcting the record of one from a real table."""

from collections.abc import Iterable
from contextlib import suppress

from crib.core.errors import CribError
from crib.features.corrections.correction import Correction, Question
from crib.features.matches.scorecard import close_match, load_scorecard
from crib.features.records import checking
from crib.features.records.format.record import RecordError
from crib.features.records.replacing import put_in_place_of
from crib.notation.files import Line
from crib.storage.database import DamagedFileError, Database
from crib.storage.game_changes import delete_game
from crib.storage.people import forget_unseated
from crib.storage.stored_game import Status, StoredGame
from crib.table.session import Session
from crib.text.words import long_date

CAN_BE_UNDONE = "You can undo this afterwards."


def deletion(session: Session, number: int | str) -> Correction:
    db, game = session.db, session.game(number)
    careers = " and ".join(f"{person.name}'s" for person in game.people.values())
    noun = "careers" if len(game.people) > 1 else "career"
    lines = [_described(game), f"It leaves {careers} {noun}."]
    if game.status is Status.PLAYING:
        lines[1] = "It is still in play, and could not be finished."
    if game.match:
        lines.append("Its match is then scored without it.")

    def change() -> None:
        _keep_ended_match_closed(db, game)
        delete_game(db, game.id)
        forget_unseated(db)

    question = Question(f"Delete game {game.id}?", [*lines, CAN_BE_UNDONE], "Delete the game")
    return Correction(
        question, f"Game {game.id} is deleted.", change, lambda s: s.forget_game(game.uid)
    )


def replacement(
    session: Session, number: int | str, lines: Iterable[Line], name: str
) -> Correction:
    """Return the correction that puts the one game in a file in another's place and number.

    `name` is what messages call the file.
    """
    db, old = session.db, session.game(number)
    if old.setup.seed is not None:
        raise CribError(f"Crib dealt game {old.id} itself, so it can be deleted but not changed")
    try:
        new = checking.checked_in_place_of(db, old, lines)
    except RecordError as error:
        raise CribError(f"{name}, {error} (nothing was changed)") from error

    words = [_described(old), "The corrected game takes its place.", CAN_BE_UNDONE]
    question = Question(f"Replace game {old.id}?", words, "Replace the game")
    return Correction(
        question, f"Game {old.id} is corrected.", lambda: put_in_place_of(db, old, new)
    )


def _keep_ended_match_closed(db: Database, game: StoredGame) -> None:
    """Close the game's match if it has ended. Otherwise it would take up again, one game short."""
    if game.match:
        card = None
        with suppress(DamagedFileError):
            card = load_scorecard(db, game.person, game.match.uid)
        if not card or card.status is not Status.PLAYING:
            close_match(db, game.match.uid)


def _described(game: StoredGame) -> str:
    return f"{game.our_side} against {game.opponent}, {long_date(game.started.astimezone())}."
