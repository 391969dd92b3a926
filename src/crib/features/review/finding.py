"""Reviews of stored games, for every front end."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from crib.core.actions import Deal, Play, Toss
from crib.core.errors import CribError
from crib.core.events import DealEnded
from crib.features.advice.expecting import analysis_version, expected_in
from crib.features.review import analysis
from crib.features.review.choices import NoChoiceError, ToldChoice
from crib.features.review.grading import findings_in, game_to_grade, grade_game
from crib.features.review.review import judge, review_game
from crib.features.review.story import Story
from crib.features.review.telling import tell_review
from crib.storage.careers import most_unanalysed
from crib.storage.database import DamagedFileError, StorageError
from crib.storage.games import (
    count_unanalysed,
    games_with_cards_ended_first,
    games_with_cards_in_play_first,
    games_with_withdrawn_grades,
    unanalysed_games,
)
from crib.storage.moves import events_of, load_moves
from crib.storage.people import Person
from crib.storage.scope import scope_of
from crib.storage.stored_game import Status, StoredGame
from crib.table.narrator import Narrator
from crib.table.session import Session
from crib.table.work import Work, finish

_GAMES_SEARCHED = 20
"""How far back to look for a game with a finished deal."""


class NothingToReviewError(CribError):
    """None of a game's deals is over."""


def story(session: Session, game: int | str | None = None) -> Story:
    return finish(story_in_steps(session, game, session.person))


def story_in_steps(session: Session, game: int | str | None, reader: Person) -> Work[Story]:
    """Review a game's finished deals from the player's seat.

    By default it is the game in play or the last. If it is over, their career gains its analysis.
    """
    stored = session.game(_current_game(session) if game is None else game)
    if not _has_a_finished_deal(session, stored):
        raise NothingToReviewError(f"game {stored.id} has no finished deal to review")
    version = analysis_version(session.db, stored.person)
    expecting = expected_in(session.db, stored)
    moves, given = load_moves(session.db, stored), len(stored.setup.opening)
    evaluator = expecting.evaluator(stored.rules)
    review = yield from review_game(evaluator, moves, stored.seat, given=given)
    counts = stored.status in (Status.FINISHED, Status.PARTIAL) and not stored.setup.from_position
    if counts and not is_analysed(session, stored):
        findings = findings_in(stored, version, list(review.decisions(stored.seat)))
        with suppress(StorageError):  # A read-only folder can still be studied.
            analysis.save_analysis(session.db, *findings)
    own = stored.seat_of(reader) == stored.seat
    return (yield from tell_review(stored, review, own=own, expecting=expecting))


def why_not(session: Session, game: int | str, move: int, cards: str, reader: Person) -> str:
    """Say why the best toss or play beats some cards, at one move of a deal that is over."""
    stored = session.game(game)
    moves = load_moves(session.db, stored)
    if move < 0 or not any(isinstance(event, DealEnded) for event in events_of(moves[move:])):
        raise NothingToReviewError(f"game {stored.id} has no move {move} in a finished deal")
    if not isinstance(action := moves[move].action, Toss | Play):
        raise NoChoiceError
    deal = next(each.action for each in reversed(moves[:move]) if isinstance(each.action, Deal))
    evaluator = expected_in(session.db, stored).evaluator(stored.rules)
    if (choice := judge(evaluator, moves[move - 1].game, action, deal)) is None:
        raise NoChoiceError
    narrator = Narrator.of(stored, shared=stored.seat_of(reader) != stored.seat)
    told = ToldChoice(choice, deal, narrator)
    return told.for_the_reader(told.why_not(cards))


def last_game(session: Session) -> int:
    """Return the number of the player's last ended game to review, or else of one in play."""
    latest = games_with_cards_ended_first(session.db, session.person, _GAMES_SEARCHED)
    return _first_to_review(session, latest)


def _current_game(session: Session) -> int:
    """Return the number of the player's game in play to review, or else of the last to end."""
    latest = games_with_cards_in_play_first(session.db, session.person, _GAMES_SEARCHED)
    return _first_to_review(session, latest)


def _first_to_review(session: Session, latest: Sequence[StoredGame]) -> int:
    """Return the number of the first of these games that has a finished deal."""
    found = (game for game in latest if _has_a_finished_deal(session, game))
    if (last := next(found, None)) is None:
        raise NothingToReviewError("there is nothing to review until a deal is over")
    for game in latest:  # One that was put aside for it may have been finished since.
        overlaps = game.status is Status.FINISHED and game.started < last.started
        if overlaps and game.ended and last.ended and game.ended > last.ended:
            last = game
    return last.id


def games_waiting(session: Session, *, imported: bool = True) -> list[StoredGame]:
    """Return the player's ended games whose analysis is missing or stale, newest first.

    Without `imported`, a game from elsewhere waits only if it has been analysed before.
    """
    version = analysis_version(session.db, session.person)
    most = _most_waiting(session, version)
    return unanalysed_games(session.db, session.person, version, imported=imported, limit=most)


def count_waiting(session: Session, table: str | None = None) -> int:
    """Return how many `games_waiting` has, at one table or at all."""
    version = analysis_version(session.db, session.person)
    most = _most_waiting(session, version, table)
    return count_unanalysed(session.db, session.person, version, table, most)


def _most_waiting(session: Session, version: str, table: str | None = None) -> int:
    """Return a count at which a search can stop. Usually it is 0, or only the last game."""
    return most_unanalysed(session.db, scope_of(session.db, session.person, table=table), version)


def any_game_waits(session: Session) -> bool:
    """Return whether `games_waiting` has any, without reading them all."""
    version = analysis_version(session.db, session.person)
    most = min(_most_waiting(session, version), 1)
    return bool(count_unanalysed(session.db, session.person, version, None, most))


def is_analysed(session: Session, game: StoredGame) -> bool:
    """Return whether a game's stored analysis is up to date."""
    return analysis.is_analysed(session.db, game, analysis_version(session.db, game.person))


def games_to_regrade(session: Session) -> list[StoredGame]:
    """Return the player's games whose grades were wrong, and were withdrawn with their puzzles."""
    return games_with_withdrawn_grades(session.db, session.person)


def analyse(session: Session, games: Iterable[StoredGame]) -> Work[list[int]]:
    """Analyse and store each game in turn. Return the numbers of any that cannot be read."""
    damaged = []
    for game in games:
        try:
            to_grade = game_to_grade(session.db, game)
        except DamagedFileError:
            damaged.append(game.id)
        else:
            findings = yield from grade_game(to_grade)
            analysis.save_analysis(session.db, *findings)
    return damaged


def _has_a_finished_deal(session: Session, game: StoredGame) -> bool:
    return any(isinstance(event, DealEnded) for event in events_of(load_moves(session.db, game)))
