"""What a terminal says at the end of a game."""

from crib.api import reports
from crib.storage.games import get_game
from crib.storage.stored_game import Status
from crib.table.session import Session
from crib.text.report import Report


def closing_lines(session: Session, number: int) -> tuple[str, ...]:
    """Return a game's headline, and then its score. One that was abandoned has neither."""
    from crib.features.result.outcome import outcome  # The first prompt does without it.

    game = get_game(session.db, number)  # One that was left before any deal has been dropped.
    return outcome(session, number).lines if game and game.status is Status.FINISHED else ()


def closing_reports(session: Session, number: int, *, brief: bool = False) -> list[Report]:
    """Return this game's news, such as its match's scorecard, and then the careers."""
    found = reports.after_game(session, number, brief=brief)
    careers = len(session.game(number).players) if found else 0
    return found[careers:] + found[:careers]
