"""The reports, any of which the page can draw."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from crib.api import reports
from crib.api.routing import Notice, Routes, Tagged
from crib.features import REPORTS, Query
from crib.table.session import Session
from crib.table.work import Work
from crib.text.report import Block, Button, Report

ROUTES = Routes()
OF_A_TABLE = ("why", "fair", "rules")
"""The reports that read only the game named, and tell no card before its deal is over."""


class ListedReport(NamedTuple):
    title: str
    purpose: str
    argument: str


class ShownReport(NamedTuple):
    """A `Report`, less its data for programs."""

    title: str
    blocks: list[Tagged[Block]]
    choices: Mapping[str, str]
    chosen: str
    buttons: Sequence[Button]


@ROUTES.add("GET", "/api/reports")
def list_reports(_: Session) -> dict[str, ListedReport]:
    return {
        name: ListedReport(each.title, each.purpose, each.argument)
        for name, each in REPORTS.items()
    }


@ROUTES.add("GET", "/api/report", slow=True)
def report(session: Session, name: str, choice: str = "", game: int | None = None) -> ShownReport:
    if game and (there := being_played_by_link(session, game)):
        of_its_match = name == "scorecard" and choice in ("", str(game)) and there.game(game).match
        if name in OF_A_TABLE or of_its_match:
            session = there
        else:
            game = None
    return shown(reports.report(session, name, Query(choice, game)))


@ROUTES.add("POST", "/api/report/press", slow=True)
def press(session: Session, name: str, button: str) -> Work[Notice]:
    notice = yield from reports.press_in_steps(session, name, button)
    return Notice(notice)


def being_played_by_link(session: Session, game: int) -> Session | None:
    """Return the player's session in the hall, while a game there is in play.

    It reaches their own folder only when it is over.
    """
    there = session.at(game)
    return there if there is not session and there.game(game).ended is None else None


def shown(found: Report) -> ShownReport:
    blocks = [Tagged(block) for block in found.blocks]
    return ShownReport(found.title, blocks, found.choices, found.chosen, found.buttons)
