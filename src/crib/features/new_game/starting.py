"""Starting a game. It begins at once, beside any that are unfinished, and twice is as once."""

from dataclasses import replace

from crib.core.actions import Play, Toss
from crib.engine import NoEngineError
from crib.engine.loading import require_runtime
from crib.features.matches.scorecard import close_match, load_scorecard, open_match, open_matches
from crib.features.new_game.checking import check
from crib.features.new_game.making import Started, new_game, next_game
from crib.features.new_game.unfinished import game_in_play, games_in_play, match_in_play, usual_way
from crib.features.new_game.ways import NewGame, NextOfMatch, Resume, Usual, Way, choices_of
from crib.players.roster import DEFAULT_OPPONENT
from crib.storage.database import DamagedFileError
from crib.storage.game_changes import add_game
from crib.storage.moves import load_moves
from crib.storage.people import add_person
from crib.storage.stored_game import Seat, SeatKind, Status, StoredGame
from crib.table.people import namesake_warning, person_meant
from crib.table.session import Session

_SEED_WAITS = "This game was dealt already, so the seed is for your next new one."


def start(session: Session, way: Way) -> Started:
    """Return the game to sit down to, which is stored if it is new. Choices are remembered."""
    check(session, way)
    choices = choices_of(way)
    warnings = [namesake_warning(session.db, name) for name in choices.company if name]
    if isinstance(way, Resume):
        return Started(game_in_play(session, way.game), [])
    with session.db.transaction():
        if choices.remembered:
            add_person(session.db, session.person)
            session.settings.remember(choices.remembered)
        game, notices = _game_for(session, way)
    return Started(game, [*filter(None, warnings), *notices])


def _game_for(session: Session, way: Way) -> Started:
    match way:
        case Usual(choices):
            return _game_for(session, usual_way(session, choices))
        case Resume(number):
            game = game_in_play(session, number)
            waits = session.home.seeds.waiting not in (None, game.setup.seed)
            return Started(game, [_SEED_WAITS] if waits else [])
        case NextOfMatch(number):
            card = match_in_play(session, number)
            if card.latest.status is Status.PLAYING:
                return Started(card.latest, [])
            return Started(add_game(session.db, next_game(session, card)), [])
        case _:
            return _new(session, way)


def _new(session: Session, way: NewGame) -> Started:
    """Store a new game, unless one just like it is waiting."""
    seed = session.home.seeds.waiting
    game, notices = _playable(new_game(session, way), way)
    for other in games_in_play(session):
        seed_suits = game.setup.replay or seed in (None, other.setup.seed)
        if seed_suits and _is_as_good(session, other, game):
            return Started(other, notices)
    _close_ended_matches(session)
    if game.match:
        open_match(session.db, game.match.uid)
    return Started(add_game(session.db, game), notices)


def _playable(started: Started, way: NewGame) -> Started:
    """Where the expert cannot run, refuse it if it was asked for, and otherwise seat another.

    It sits down unasked as a remembered opponent, or as the player's partner.
    """
    game, notices = started
    expert, other = Seat("expert", SeatKind.COMPUTER), Seat(DEFAULT_OPPONENT, SeatKind.COMPUTER)
    try:
        if expert in game.seats:
            require_runtime()
    except NoEngineError as error:
        if way.choices.opponent == "expert":
            raise
        seats = tuple(other if seat == expert else seat for seat in game.seats)
        return Started(replace(game, seats=seats), [*notices, error.sentence])
    return started


def _is_as_good(session: Session, old: StoredGame, new: StoredGame) -> bool:
    """Return whether a game is like a new one, and has the same cards or has not been played."""
    if _terms(session, old) != _terms(session, new):
        return False
    try:
        moves = load_moves(session.db, old)
    except DamagedFileError:
        return False
    if new.setup.replay:
        return old.setup.seed == new.setup.seed
    made = (move.action for move in moves[len(old.setup.opening) :])
    return not any(isinstance(each, Toss | Play) and each.seat in old.players for each in made)


def _terms(session: Session, game: StoredGame) -> tuple[object, ...]:
    """Return all that a player could tell a game by, before its first move."""
    setup, opened = game.setup, game.setup.start()
    for action in setup.opening:
        opened, _ = opened.apply(action)
    seats = [
        seat.name if seat.kind is SeatKind.COMPUTER else person_meant(session.db, seat.name)
        for seat in game.seats
    ]
    place = (game.match.length, game.match.game) if game.match else None
    return seats, game.hints, place, setup.replay, setup.scores, opened.view(game.seat)


def _close_ended_matches(session: Session) -> None:
    for uid in open_matches(session.db, session.person):
        card = load_scorecard(session.db, session.person, uid)
        if not card or card.status is not Status.PLAYING:
            close_match(session.db, uid)
