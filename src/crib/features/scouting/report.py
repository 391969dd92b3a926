"""What the expert has learned from, with the player's habits, and the way to have it forget."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import NamedTuple

from crib.features import Query
from crib.features.habits import words
from crib.features.habits.report import listing, players_habits
from crib.features.scouting.stored import DamagedDealError, Scouted, scouting_keys
from crib.storage.database import Database
from crib.storage.folder import CARD_HISTORY
from crib.storage.migrations import CARD_SCHEMA
from crib.table.session import Session
from crib.table.settings import SCOUTING, Settings
from crib.text.report import Block, Button, Heading, Paragraph, Report
from crib.text.words import counted

ABOUT = (
    "The expert learns how you toss and peg from the cards that you have shown, once each deal is"
    " over. It never sees a hidden card."
)
DEALS = 300
"""The latest are read, and counted."""
OFF = "Scouting is off: no deals are noted, and the expert plays as if it had never met you."
FORGET_SPARES = (
    "Your games, your career, your list of habits and what classic has learned are untouched."
)
_DAMAGED = "A deal that the expert noted is damaged. To mend that, have it forget your habits."


class Scouting(NamedTuple):
    """How much the expert has to go by."""

    deals: int = 0
    games: int = 0


def report(session: Session, _: Query) -> Report:
    """Return the player's scouting report.

    Forgetting is the cure for a damaged deal, so the buttons come even then.
    """
    try:
        return scouting_report(session, noted(session))
    except DamagedDealError:
        return scouting_report(session, Scouting(), _DAMAGED)


def noted(session: Session) -> Scouting:
    with _scouted(session) as scouted:
        deals = scouted.deals(scouting_keys(session.db, session.person), latest=DEALS)
    return Scouting(len(deals), len({each.game for each in deals}))


def scouting_report(session: Session, found: Scouting, fault: str = "") -> Report:
    on, theirs = session.settings[SCOUTING] == "on", players_habits(session)
    blocks: list[Block] = [
        Paragraph(ABOUT if on else OFF),
        Paragraph(fault or summary(found)),
        Heading("Your habits"),
        *listing(theirs),
    ]
    # An occasion is a choice in which sound play never makes the habit's move.
    habits = [words.as_json(each) | {"sound_times": 0} for each in theirs.habits]
    other = "off" if on else "on"
    buttons = [
        Button(other, f"Turn scouting {other}"),
        Button(
            "forget",
            "Make the expert forget",
            f"Make the expert forget your habits? {FORGET_SPARES}",
        ),
    ]
    data = {"player": session.player, "on": on, "deals": found.deals, "games": found.games}
    title = f"Scouting report on {session.player}"
    return Report(title, blocks, data | {"habits": habits}, buttons=buttons)


def summary(found: Scouting) -> str:
    if not found.deals:
        return "It has no deals to go by. It notes those of the standard and short games."
    deals, games = counted(found.deals, "deal"), counted(found.games, "game")
    return f"It has learned from your last {deals}, in {games}."


def switch(choice: str, session: Session, *, everyone: bool = False) -> str:
    Settings(session.db, None if everyone else session.person)[SCOUTING] = choice
    return f"Scouting is {choice}. {SCOUTING.lines[choice]}"


def forget(session: Session) -> str:
    with _scouted(session) as scouted:
        if deals := scouted.forget(scouting_keys(session.db, session.person)):
            return f"The expert has forgotten {counted(deals, 'deal')} of {session.player}'s."
    return f"The expert had nothing on {session.player} to forget."


ACTIONS = {"on": partial(switch, "on"), "off": partial(switch, "off"), "forget": forget}


@contextmanager
def _scouted(session: Session) -> Iterator[Scouted]:
    """Open the card history afresh, so that a fault in it is told whenever it is asked."""
    with closing(Database(session.home.folder / CARD_HISTORY, CARD_SCHEMA, create=False)) as db:
        yield Scouted(db)
