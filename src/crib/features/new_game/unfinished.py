"""What a player has yet to finish: any number of games, and of matches between two games."""

from contextlib import suppress

from crib.core.errors import CribError
from crib.features.matches.scorecard import Scorecard, load_scorecard, open_matches
from crib.features.new_game.choices import Choices
from crib.features.new_game.ways import Fresh, NextOfMatch, Resume
from crib.storage import games
from crib.storage.database import DamagedFileError, Database
from crib.storage.stored_game import SeatKind, Status, StoredGame
from crib.table.people import are_the_same, person_meant
from crib.table.session import Session
from crib.table.settings import COUNTING, OPPONENT, TABLE


def has_begun(db: Database, game: StoredGame) -> bool:
    """Return whether a card has been dealt."""
    return bool(db.query("SELECT 1 FROM moves WHERE game = ? AND action GLOB 'deal *'", game.id))


def games_in_play(session: Session) -> list[StoredGame]:
    """Return the player's unfinished games, the one begun last first."""
    found = games.unfinished_games(session.db, session.person)
    return sorted(found, key=lambda game: game.started.timestamp(), reverse=True)


def game_in_play(session: Session, number: int) -> StoredGame:
    """Return an unfinished game of the player's, or refuse with the reason."""
    game = _own_game(session, number)
    if game.status is not Status.PLAYING:
        raise CribError(f"game {number} is over")
    return game


def matches_between_games(session: Session) -> list[Scorecard]:
    """Return the player's matches whose next game has not been started, the latest first."""
    cards = []
    for uid in open_matches(session.db, session.person):
        with suppress(DamagedFileError):  # One unreadable game must not stop all play.
            cards.append(load_scorecard(session.db, session.person, uid))
    return [c for c in cards if c and _goes_on_here(c) and c.latest.status is not Status.PLAYING]


def match_in_play(session: Session, number: int) -> Scorecard:
    """Return the unfinished match that a game is part of, or refuse with the reason."""
    game = _own_game(session, number)
    card = load_scorecard(session.db, session.person, game.match.uid if game.match else None)
    if card is None:
        raise CribError(f"game {number} is not part of a match")
    if not _goes_on_here(card):
        raise CribError(f"the match of game {number} is over")
    return card


def usual_way(session: Session, choices: Choices) -> Resume | NextOfMatch | Fresh:
    """Return what `Usual` comes to. A game from a position is never taken up unasked."""
    for game in games_in_play(session):
        if not game.setup.from_position and _suits(session, game, choices):
            return Resume(game.id)
    for card in matches_between_games(session):
        if _suits(session, card.latest, choices):
            return NextOfMatch(card.latest.id)
    return Fresh(choices)


def is_with(session: Session, game: StoredGame, choices: Choices) -> bool:
    """Return whether the others at a game of the player's are just the company chosen."""
    others = [game.seats[at].person for at in game.players if at != game.seat]
    return are_the_same(others, [person_meant(session.db, n) for n in choices.company if n])


def _suits(session: Session, game: StoredGame, choices: Choices) -> bool:
    """Return whether a game agrees with all that was chosen."""
    chosen, length = choices.remembered, game.match.length if game.match else None
    computers = [seat.name for seat in game.rivals if seat.kind is SeatKind.COMPUTER]
    return (
        is_with(session, game, choices)
        and _has_the_partner(session, game, choices)
        and all(chosen.get(OPPONENT, name) == name for name in computers)
        and chosen.get(TABLE, game.table) == game.table
        and chosen.get(COUNTING, game.setup.counting) == game.setup.counting
        and choices.match_length(length) == length
        and (game.hints or not choices.hints)
        and not _wants_other_cards(session, game)
    )


def _has_the_partner(session: Session, game: StoredGame, choices: Choices) -> bool:
    """Return whether the seat opposite is as chosen, if the choices name all four seats."""
    if len(choices.company) < 3:
        return True
    if len(game.seats) < 4:
        return False
    name, opposite = choices.company[1], game.seats[(game.seat + 2) % 4]
    if not name:
        return opposite.kind is SeatKind.COMPUTER
    return opposite.person.is_same(person_meant(session.db, name))


def _wants_other_cards(session: Session, game: StoredGame) -> bool:
    """Return whether a seed was given for new games, and this one is new but for its seed."""
    if session.home.seeds.waiting in (None, game.setup.seed) or game.setup.replay:
        return False
    return not (has_begun(session.db, game) or (game.match and game.match.game > 1))


def _own_game(session: Session, number: int) -> StoredGame:
    game = session.game(number)
    if game.seat_of(session.person) is None:
        raise CribError(f"{session.player} has no seat in game {number}")
    return game


def _goes_on_here(card: Scorecard) -> bool:
    by_link = any(seat.kind is SeatKind.VISITOR for seat in card.latest.seats)
    return card.status is Status.PLAYING and not by_link
