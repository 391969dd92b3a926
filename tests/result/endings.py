"""Games that end in a chosen way."""

from crib.core.actions import Appoint, Cut, Deal, Skip, Toss
from crib.core.cards import Card
from crib.core.setup import Setup
from crib.storage import game_changes, moves
from crib.storage.stored_game import Seat, SeatKind, Status, StoredGame
from crib.storage.summaries import record_game

CLUB = Seat("club", SeatKind.COMPUTER)


def finished(session, *scores, others=(CLUB,), match=None, **setup):
    """Store a game that ended at these scores, and return it."""
    setup, db = Setup(seed=1, **setup), session.db
    game, made = setup.start(), []
    for action in (Appoint(0), Skip(scores)):
        game, events = game.apply(action)
        made.append(moves.Move(action, game, events))
    with db.transaction():
        stored = StoredGame(setup=setup, seats=(Seat.of(session.person), *others), match=match)
        stored = moves.add_moves(db, game_changes.add_game(db, stored), 0, made)
        stored = moves.end_game(db, stored, Status.FINISHED)
        record_game(db, stored, moves.events_of(made))
    return stored


def cards(codes):
    return tuple(map(Card, codes.split()))


def perfect_game(session):
    """A window on a game in which the player is about to lead from a hand that wins with 29."""
    opening = (
        Appoint(1),
        Deal((cards("5H 5S 5C JD AH 2H"), cards("9S 9C KH QH 3S 4C")), ()),
        Toss(0, cards("AH 2H")),
        Toss(1, cards("3S 4C")),
        Cut(Card("5D")),
    )
    setup = Setup(seed=1, scores=(95, 95), opening=opening)
    seats = Seat.of(session.person), Seat("novice", SeatKind.COMPUTER)
    return session.window(
        game_changes.add_game(session.db, StoredGame(setup=setup, seats=seats)).id
    )
