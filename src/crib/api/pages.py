"""The reports, any of which the page can draw."""

from crib.api import play, reports
from crib.api.routing import Data, Routes, as_data
from crib.features import REPORTS, Query
from crib.table.session import Session
from crib.table.work import Work
from crib.text.report import Report

ROUTES = Routes()
OF_A_TABLE = ("why", "fair", "rules")
"""The reports that read only the game named, and tell no card before its deal is over."""


@ROUTES.add("GET", "/api/reports")
def registry(_: Session) -> Data:
    return {
        name: {"title": each.title, "purpose": each.purpose, "argument": each.argument}
        for name, each in REPORTS.items()
    }


@ROUTES.add("GET", "/api/report", slow=True)
def report(session: Session, name: str, choice: str = "", game: int | None = None) -> Data:
    if game and (there := session.at(game)) is not session and there.game(game).ended is None:
        # A game by link reaches the session's own folder only when it is over.
        session, game = (there, game) if name in OF_A_TABLE else (session, None)
    return _drawable(reports.report(session, name, Query(choice, game)))


@ROUTES.add("POST", "/api/report/press", slow=True)
def press(session: Session, name: str, button: str) -> Work[Data]:
    return {"notice": (yield from reports.press_in_steps(session, name, button))}


@ROUTES.add("GET", "/api/table/result", slow=True)
def result(session: Session, game: int) -> Data:
    """What follows a game."""
    return {
        "reports": [_drawable(r) for r in reports.after_game(session, game, brief=True)],
        "coming": play.coming_next(session, play.about(session, game).again),
    }


def _drawable(found: Report) -> Data:
    return {
        "title": found.title,
        "blocks": [{"kind": type(b).__name__.lower(), **as_data(b)} for b in found.blocks],
        "choices": found.choices,
        "chosen": found.chosen,
        "buttons": found.buttons,
    }
