"""Every report that is registered, by its name."""

from dataclasses import replace
from importlib import import_module
from types import ModuleType

from crib.core.errors import CribError
from crib.features import REPORTS, Query
from crib.storage.games import get_game
from crib.storage.stored_game import Status
from crib.table.session import Session
from crib.table.work import Work, as_work, finish
from crib.text.report import Report


def report(session: Session, name: str, query: Query = Query()) -> Report:  # noqa: B008
    """Make a report, changing nothing. Some wait for the engine, so hold no table's lock."""
    found: Report = _module(name).report(session, query)
    return found


def press(session: Session, name: str, button: str) -> str:
    """Do what a report's button says, and return a notice.

    Ask the button's `question` first, and for the report again after.
    """
    return finish(press_in_steps(session, name, button))


def press_in_steps(session: Session, name: str, button: str) -> Work[str]:
    actions = getattr(_module(name), "ACTIONS", {})
    if button not in actions:
        raise CribError(f"the {name} report has no button {button!r}")
    return as_work(actions[button](session))


def after_game(session: Session, number: int, *, brief: bool = False) -> list[Report]:
    """Return the reports that follow a game.

    With `brief`, each career is a few facts about the game's table.
    """
    game, found = get_game(session.db, number), []
    if not game or game.setup.from_position:
        return []
    for seat in game.players:
        theirs = Session(session.home, game.seats[seat].person)
        found.append(_module("career").after_game(theirs, game.table, brief=brief))
    replayable = game.status is Status.FINISHED and game.setup.seed is not None
    wanted = {
        "scorecard": game.match,
        "compare": replayable and game.setup.replay,
        "challenge": replayable,
    }
    found += [report(session, name, Query(str(game.id))) for name in wanted if wanted[name]]
    return [replace(each, choices={}, buttons=()) for each in found]


def _module(name: str) -> ModuleType:
    if name not in REPORTS:
        raise CribError(f"there is no report {name!r}; choose {', '.join(REPORTS)}")
    return import_module(f"crib.features.{REPORTS[name].module}")
