"""Setting up a new game: a single one, the next of a match, a duplicate or a challenge."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from crib.core.actions import Appoint
from crib.core.duplicate import Deals, Replay
from crib.core.match import Length, Place
from crib.live.settings import Terms
from crib.notation.match import write_length
from crib.storage import games, matches
from crib.storage.database import Database
from crib.storage.games import Move, Status, StoredGame

if TYPE_CHECKING:
    from crib.career.matches import Scorecard


class Duplicate(NamedTuple):
    """A wish to play a finished game from the other seat."""

    game: str | None = None
    """Its number as typed. By default it is the player's latest."""


class Challenge(NamedTuple):
    """A wish to play the cards that a code stands for."""

    code: str


Wish = Length | Duplicate | Challenge


class FixedCards(NamedTuple):
    deals: Deals
    original: StoredGame | None = None


Plan = Length | FixedCards
"""A wish that has been checked."""


def plan_words(plan: Plan) -> str:
    if isinstance(plan, Length):
        return f"a match, {'to ' * plan.in_points}{write_length(plan)}"
    return f"the duplicate of game {plan.original.id}" if plan.original else "the challenge"


def make_plan(db: Database, player: str, wish: Wish) -> Plan:
    if isinstance(wish, Length):
        return wish
    from crib.career.duplicate import deals_of
    from crib.live.matches import finished_game
    from crib.notation.challenge import read_challenge

    if isinstance(wish, Challenge):
        return FixedCards(read_challenge(wish.code))
    original = finished_game(db, player, wish.game)
    return FixedCards(deals_of(db, original).from_the_left(), original)


def unfinished_match(db: Database, player: str) -> Scorecard | None:
    if (uid := matches.open_match(db, player)) is None:
        return None
    from crib.career.matches import load_scorecard

    card = load_scorecard(db, player, uid)
    return card if card and card.status is Status.PLAYING else None


def start_game(
    db: Database, player: str, terms: Terms, seed: int, length: Length | None
) -> StoredGame:
    """A game that starts with the cut for deal: on its own, or the first of a match."""
    place = Place(games.new_uid(), length, 1) if length else None
    stored = games.add_game(db, player=player, seed=seed, match=place, **terms._asdict())
    matches.set_open_match(db, player, place.uid if place else None)
    return stored


def continue_match(db: Database, card: Scorecard, seed: int) -> StoredGame:
    """A match keeps its opponent, table and counting, whatever the settings have become."""
    last = card.latest
    stored = games.add_game(
        db,
        player=last.player,
        opponent=last.opponent,
        table=last.table,
        counting=last.counting,
        seed=seed,
        match=card.next_place,
    )
    return _dealt_by(db, stored, card.next_dealer)


def start_replay(db: Database, player: str, terms: Terms, cards: FixedCards) -> StoredGame:
    deals, original = cards
    replay = Replay(deals.cuts, original.uid if original else None)
    stored = games.add_game(db, player=player, seed=deals.seed, replay=replay, **terms._asdict())
    return _dealt_by(db, stored, deals.dealer)


def _dealt_by(db: Database, stored: StoredGame, dealer: int | None) -> StoredGame:
    if dealer is not None:
        games.add_move(db, stored, 0, Move(Appoint(dealer)))
    return stored
