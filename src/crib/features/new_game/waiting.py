"""What some people have yet to play: an unfinished game, the rest of a match, or a plan."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from crib.core.errors import CribError
from crib.features.matches.scorecard import Scorecard, close_match, load_scorecard, open_matches
from crib.features.matches.words import dashed, match_title
from crib.features.new_game import words
from crib.features.new_game.plans import company_of, planning, store_plan, stored_plan
from crib.features.new_game.request import NewGame
from crib.storage import games
from crib.storage.games import SeatKind, Status, StoredGame
from crib.table.people import are_the_same
from crib.table.session import Session
from crib.text.words import listed

Kind = Literal["plan", "match"]
LEAVING = "It will have no winner. Its finished games stay in your career."


class Waiting(NamedTuple):
    """A plan, or a match that is between two games."""

    kind: Kind
    again: NewGame
    """For whom it waits."""
    words: str
    cancel: str
    """What to call cancelling it."""
    warning: str = ""
    """If there is one, ask first."""


def unfinished_game(session: Session, people: Sequence[str]) -> StoredGame | None:
    """Return the game in play between just these people, leaving aside any from a position."""
    for game in games.unfinished_games(session.db, session.person):
        if _is_theirs(session, game, people) and not game.setup.from_position:
            return game
    return None


def unfinished_match(session: Session, people: Sequence[str]) -> Scorecard | None:
    return next(
        (card for card in _matches(session) if _is_theirs(session, card.latest, people)), None
    )


def coming_next(session: Session, people: Sequence[str]) -> str | None:
    """Say what follows their unfinished game, or comes now, unless it is just another game."""
    plan, match = stored_plan(session, people), unfinished_match(session, people)
    if match and (not plan or plan.match):
        return f"game {match.next_place.game} of the match"
    return plan.words if plan else None


def when_planned(session: Session, people: Sequence[str]) -> str:
    """Return a sentence on when the queued match, duplicate or challenge will be played."""
    if not (plan := stored_plan(session, people)):
        return ""
    if plan.match and unfinished_match(session, people):
        return f"After this match comes {plan.words}."
    if unfinished_game(session, people):
        return f"After this game comes {plan.words}."
    return f"Next comes {plan.words}."


def waiting(session: Session) -> list[Waiting]:
    """Return the player's plans and then their matches between games, with any company."""
    found = []
    for company, plan in planning(session):
        whom = f"with {listed(company)}" if company else "against the computer"
        told = f"Queued {whom}: {plan.words}."
        found.append(Waiting("plan", NewGame(company=company), told, "Cancel it"))
    for card in _matches(session):
        if card.latest.status is not Status.PLAYING:
            again = NewGame.again(card.latest)
            found.append(Waiting("match", again, standing(card), "Leave the match", LEAVING))
    return found


def standing(card: Scorecard) -> str:
    match = f"{match_title(card.length)}, {words.company(card.latest)}"
    return f"{match}, stands at {dashed(card.tally)}. Game {card.next_place.game} is next."


def cancel(session: Session, people: Sequence[str], kind: Kind | None) -> str:
    """Cancel a plan or leave a match, and return a notice.

    With no `kind`, it is their plan if they have one, and otherwise their match.
    """
    with session.db.transaction():
        if kind != "match" and (plan := stored_plan(session, people)):
            store_plan(session, people, None)
            return f"Cancelled: {plan.words}."
        if kind == "plan" or not (card := unfinished_match(session, people)):
            raise CribError("no match is in play" if kind == "match" else "nothing is queued")
        if card.latest.status is Status.PLAYING:
            raise CribError(f"game {card.latest.id} is in play; abandon it to give up its match")
        close_match(session.db, card.next_place.uid)
        return "You have left the match, which has no winner."


def _matches(session: Session) -> Iterator[Scorecard]:
    for uid in open_matches(session.db, session.person):
        card = load_scorecard(session.db, session.person, uid)
        if not card or card.status is not Status.PLAYING:
            continue
        by_link = any(seat.kind is SeatKind.VISITOR for seat in card.latest.seats)
        if not by_link:
            yield card


def _is_theirs(session: Session, game: StoredGame, people: Sequence[str]) -> bool:
    """Return whether the others at a game of the player's are just these people."""
    others = [game.seats[at].person for at in game.players if at != game.seat]
    return are_the_same(others, company_of(session, people))
