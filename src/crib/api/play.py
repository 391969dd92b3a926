"""Sitting down at a table, and playing there."""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from crib.engine.options import covers
from crib.features import LISTENERS
from crib.features.advice import tutor
from crib.features.advice.tutor import Hint
from crib.features.new_game import leaving, starting, waiting, words
from crib.features.new_game.leaving import LeavingQuestion
from crib.features.new_game.request import NewGame
from crib.features.new_game.waiting import Kind, Waiting
from crib.storage import games
from crib.storage.games import Status
from crib.storage.people import player_names
from crib.storage.settings import anyone_has_chosen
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
    reviewable: bool
    seed: int | None
    """What fixed the cards. It is a secret until the game is finished."""
    again: NewGame
    """For the next game with the same people."""


def open_home(
    folder: Path, *, jobs: JobRunner | None = None, seed: int | None = None, create: bool = True
) -> Home:
    """Open a data folder, with the features listening. Without `create`, no file is made."""

    def listeners(home: Home) -> list[Listener]:
        return [import_module(f"crib.features.{n}.listener").LISTENER(home) for n in LISTENERS]

    return Home(folder, listeners, jobs=jobs, seed=seed, create=create)


def must_ask_opponent(home: Home, new_game: NewGame) -> bool:
    """Return whether this is a first start, with no opponent chosen or implied."""
    settled = new_game.opponent is not None or new_game.resume is not None or any(new_game.company)
    return not settled and not anyone_has_chosen(home.db, OPPONENT.name)


def check(session: Session, new_game: NewGame) -> None:
    """Refuse a request that cannot be met, before anything is asked or stored."""
    starting.check(session, new_game)


def plan(session: Session, new_game: NewGame) -> str:
    """Queue a match, duplicate or challenge without sitting down. Returns when it will come."""
    starting.choose(session, new_game)
    return waiting.when_planned(session, new_game.people(session.player))


def players(session: Session) -> list[str]:
    """Return the names of everyone who plays here."""
    return player_names(session.db)


def coming_next(session: Session, new_game: NewGame) -> str | None:
    """Return in words what `sit_down` would start, unless that is just another game."""
    return waiting.coming_next(session, new_game.people(session.player))


def starts_at_once(session: Session, new_game: NewGame) -> bool:
    """Return whether a match, duplicate or challenge would take the place of the company's game."""
    return starting.starts_at_once(session, new_game)


def queued(session: Session, new_game: NewGame | None = None) -> list[Waiting]:
    """Return the plans and the matches between two games, of that company or else of any."""
    found = waiting.waiting(session)
    return [each for each in found if not new_game or each.again.is_for(new_game.company)]


def cancel(session: Session, new_game: NewGame, kind: Kind | None = None) -> str:
    """Drop that company's plan, or leave their match between two games. Returns a notice."""
    return waiting.cancel(session, new_game.people(session.player), kind)


def in_the_way(session: Session, new_game: NewGame) -> LeavingQuestion | None:
    """Return what to ask before a new game. Nothing is stored, so backing out is free."""
    starting.check(session, new_game)
    return leaving.in_the_way(session, new_game)


def abandon(window: Window) -> None:
    """Give a game up. If no card was dealt it is dropped, and one by link is resigned."""
    window.refresh()
    if isinstance(window.table, TableByLink):
        window.abandon()
    else:
        leaving.abandon(window.table)


def sit_down(session: Session, new_game: NewGame) -> Window:
    """Return a window on the company's unfinished game, their match's next, or a new one."""
    game, notices = starting.game_for(session, new_game)
    window = session.window(game.id)
    window.notices += [*notices, *session.home.computers.catch_up(session.db)]
    return window


def unfinished(session: Session) -> list[About]:
    """Return the player's unfinished games, newest first. `NewGame(resume=N)` takes one up."""
    return [about(session, game.id) for game in games.unfinished_games(session.db, session.person)]


def about(session: Session, number: int) -> About:
    """Describe a game. One that was dropped is known for as long as its table is."""
    session = session.at(number)
    game = session.side_of(games.get_game(session.db, number) or session.table_of(number).stored)
    return About(
        number=game.id,
        company=words.company(game),
        aim=words.aim(game.rules),
        label=words.label(session.db, game),
        occasion=words.occasion(session.db, game),
        in_match=game.match is not None,
        cost=leaving.cost(session.db, game),
        counts=not game.setup.from_position,
        reviewable=covers(game.rules),
        seed=game.setup.seed if game.status is Status.FINISHED else None,
        again=NewGame.again(game),
    )


def warm_up(window: Window) -> None:
    """Start whatever slow work the game will need. Call this once the table is on screen."""
    window.table.put_on_screen()


def answer(window: Window, given: Answer) -> None:
    """Answer the prompt. If the tutor objects, no move is made, and the next prompt says why."""
    with window.turn() as (view, _):
        tutored = bool(given.cards) and not given.insist and _is_tutored(window, view.seat)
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
