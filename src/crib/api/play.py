"""Sitting down at a table, and playing there."""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from crib.features import LISTENERS
from crib.features.advice import tutor
from crib.features.advice.tutor import Hint
from crib.features.new_game import checking, leaving, starting, words
from crib.features.new_game.choices import Choices
from crib.features.new_game.unfinished import games_in_play, matches_between_games, usual_way
from crib.features.new_game.ways import Fresh, NextOfMatch, Resume, Way
from crib.storage import games
from crib.storage.people import player_names
from crib.storage.settings import anyone_has_chosen
from crib.storage.stored_game import Status, StoredGame
from crib.table.by_link import TableByLink
from crib.table.home import Home
from crib.table.listener import Listener
from crib.table.prompts import CHOICES, Answer
from crib.table.session import Session
from crib.table.settings import OPPONENT, TUTOR, Settings
from crib.table.window import Window
from crib.table.work import JobRunner


class About(NamedTuple):
    """What is being played at a table."""

    number: int
    company: str
    """Who plays whom."""
    aim: str
    label: str
    """A few words on any match, replay or position, to keep in sight."""
    occasion: list[str]
    """Sentences on any match, replay or position."""
    in_match: bool
    """If so, abandoning the game gives up the match."""
    cost: list[str]
    """Sentences on what abandoning it would mean."""
    counts: bool
    """Whether it goes into careers."""
    seed: int | None
    """What fixed the cards. It is a secret until the game is finished."""
    again: Choices
    """For the next game with the same people."""


class BetweenGames(NamedTuple):
    """A match whose next game has not been started."""

    game: int
    """The number of its latest."""
    words: str


class Following(NamedTuple):
    """What to offer once a game is over."""

    way: Way
    words: str | None
    """None if it is just another game."""


def open_home(
    folder: Path, *, jobs: JobRunner | None = None, seed: int | None = None, create: bool = True
) -> Home:
    """Open a data folder, with the features listening. Without `create`, no file is made."""

    def listeners(home: Home) -> list[Listener]:
        return [import_module(f"crib.features.{n}.listener").LISTENER(home) for n in LISTENERS]

    return Home(folder, listeners, jobs=jobs, seed=seed, create=create)


def must_ask_opponent(home: Home, way: Way) -> bool:
    """Return whether this is a first start, with no opponent chosen or implied."""
    if isinstance(way, Resume | NextOfMatch):
        return False
    settled = way.choices.opponent is not None or any(way.choices.company)
    return not settled and not anyone_has_chosen(home.db, OPPONENT.name)


def check(session: Session, way: Way) -> None:
    """Refuse a request that cannot be met, before anything is asked or stored."""
    checking.check(session, way)


def players(session: Session) -> list[str]:
    """Return the names of everyone who plays here."""
    return player_names(session.db)


def following(session: Session, number: int) -> Following:
    """Return the next game of a game's match, or else what those people would usually play."""
    matches, again = matches_between_games(session), about(session, number).again
    its_match = [NextOfMatch(number) for card in matches if card.latest.id == number]
    match way := its_match[0] if its_match else usual_way(session, again):
        case Resume(game):
            return Following(way, f"your unfinished game, {about(session, game).company}")
        case NextOfMatch(game):
            place = next(card.next_place for card in matches if card.latest.id == game)
            return Following(way, f"game {place.game} of the match")
        case Fresh():
            return Following(way, None)


def between_games(session: Session) -> list[BetweenGames]:
    """Return the player's matches that are between two games. `NextOfMatch` takes one up."""
    cards = matches_between_games(session)
    return [BetweenGames(card.latest.id, words.standing(card)) for card in cards]


def leave_match(session: Session, game: int) -> str:
    """Leave the match that a game is part of, between two games. Returns a notice."""
    return leaving.leave_match(session, game)


def abandon(window: Window) -> None:
    """Give a game up. If no card was dealt it is dropped, and one by link is resigned."""
    window.refresh()
    if isinstance(window.table, TableByLink):
        window.abandon()
    else:
        leaving.abandon(window.table)


def sit_down(session: Session, way: Way) -> Window:
    """Return a window on the game that is asked for."""
    game, notices = starting.start(session, way)
    window = session.window(game.id)
    window.notices += [*notices, *session.home.computers.catch_up(session.db)]
    return window


def unfinished(session: Session) -> list[About]:
    """Return the player's unfinished games, newest first. `Resume` takes one up."""
    return [about(session, game.id) for game in games_in_play(session)]


def about(session: Session, number: int) -> About:
    """Describe a game. One that was dropped is known for as long as its table is."""
    session = session.at(number)
    return describe(session, games.get_game(session.db, number) or session.table_of(number).stored)


def describe(session: Session, stored: StoredGame) -> About:
    """Describe a game that has just been read from the session's folder."""
    game = session.side_of(stored)
    return About(
        number=game.id,
        company=words.company(game),
        aim=words.aim(game.rules),
        label=words.label(session.db, game),
        occasion=words.occasion(session.db, game),
        in_match=game.match is not None,
        cost=leaving.cost(session.db, game),
        counts=not game.setup.from_position,
        seed=game.setup.seed if game.status is Status.FINISHED else None,
        again=Choices.again(game),
    )


def warm_up(window: Window) -> None:
    """Start whatever slow work the game will need. Call this once the table is on screen."""
    window.table.put_on_screen()


def answer(window: Window, given: Answer) -> None:
    """Answer the prompt. If the tutor objects, no move is made, and the next prompt says why."""
    tutored = False
    if given.cards and not given.insist:
        with window.turn() as (view, _):
            tutored = _is_tutored(window, view.seat)
    window.objection = tutor.objection(window, given.cards) if tutored else None
    if window.objection is None:
        window.answer(given)


def hint(window: Window) -> Hint:
    """Return the best move or the right count, and why. Asking marks the game as assisted."""
    return tutor.hint(window)


def auto(window: Window) -> None:
    """Answer any prompt: a choice as a hint would, even where none is offered, and so assisted."""
    with window.turn() as (_, ask):
        choosing = ask in CHOICES
    window.answer(tutor.best_answer(window) if choosing else Answer())


def _is_tutored(window: Window, seat: int) -> bool:
    stored = window.table.stored
    return stored.hints and Settings(window.table.db, stored.seats[seat].person)[TUTOR] == "on"
