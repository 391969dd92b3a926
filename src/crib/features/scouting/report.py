"""What the expert has noticed of a player, for them to read or to have forgotten."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

from crib.engine import loading
from crib.features import Query
from crib.features.scouting.scouting import DEALS, Finding, Scouting, scout
from crib.features.scouting.stored import DamagedDealError, Scouted, scouting_keys
from crib.storage.database import Database
from crib.storage.folder import CARD_HISTORY
from crib.storage.migrations import CARD_SCHEMA
from crib.table.session import Session
from crib.table.settings import SCOUTING, Settings
from crib.text.report import Bar, Block, Button, Chart, Heading, Paragraph, Report
from crib.text.words import counted

ABOUT = (
    "The expert learns how you toss and peg from the cards that you have shown, once each deal is"
    " over. It never sees a hidden card."
)
METHOD = (
    "Each figure counts the times that you had the choice. Costs are against sound play, and two"
    " habits can share one."
)
OFF = "Scouting is off: no deals are noted, and the expert plays as if it had never met you."
FORGET_SPARES = "Your games, your career and what classic has learned are untouched."
_DAMAGED = "A deal that the expert noted is damaged. To mend that, have it forget your habits."


def report(session: Session, _: Query) -> Report:
    """Return the player's scouting report.

    Forgetting is the cure for a damaged deal, so the buttons come even with no findings.
    """
    try:
        return scouting_report(session, findings(session))
    except DamagedDealError:
        return scouting_report(session, Scouting(), _DAMAGED)


def findings(session: Session) -> Scouting:
    with _scouted(session) as scouted:
        deals = scouted.deals(scouting_keys(session.db, session.person), latest=DEALS)
    return scout(loading.engine(), deals) if deals else Scouting()


def scouting_report(session: Session, found: Scouting, fault: str = "") -> Report:
    on, habits = session.settings[SCOUTING] == "on", [_as_json(each) for each in found.findings]
    blocks: list[Block] = [
        Paragraph(ABOUT if on else OFF),
        Paragraph(fault or summary(found), "lead"),
    ]
    for each in found.findings:
        shares = {"You": each.times, "Sound play": each.sound_times}
        bars = [
            Bar(f"{who} {n / each.occasions:.0%}", n, f"{who}: {n} of {each.occasions}")
            for who, n in shares.items()
        ]
        blocks += [Heading(_habit(each)), Chart(_contrast(each), bars), Paragraph(_cost(each))]
    if habits:
        blocks.append(Paragraph(METHOD, "aside"))
    other = "off" if on else "on"
    buttons = [
        Button(other, f"Turn scouting {other}"),
        Button(
            "forget", "Forget my habits", f"Make the expert forget your habits? {FORGET_SPARES}"
        ),
    ]
    data = {"player": session.player, "on": on, "deals": found.deals, "games": found.games}
    title = f"Scouting report on {session.player}"
    return Report(title, blocks, data | {"habits": habits}, buttons=buttons)


def summary(found: Scouting) -> str:
    if not found.deals:
        return "It has no deals to go by. It notes those of the standard and short games."
    seen = f"In your last {counted(found.deals, 'deal')}, from {counted(found.games, 'game')},"
    return f"{seen} it has noticed{':' if found.findings else ' no habit that it can be sure of.'}"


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


def _as_json(finding: Finding) -> dict[str, Any]:
    return {
        "name": finding.trait.name,
        "occasions": finding.occasions,
        "times": finding.times,
        "sound_times": finding.sound_times,
        "points_a_game": round(finding.points, 3),
        "win_a_game": round(finding.win, 4),
        "lines": [_habit(finding), _contrast(finding), _cost(finding)],
    }


def _habit(finding: Finding) -> str:
    words, tenths = finding.trait.words, round(10 * finding.times / finding.occasions)
    if finding.times in (0, finding.occasions):
        return f"You {words} every time." if finding.times else f"You never {words}."
    ends = {0: "less than 1 time in 10", 10: "almost every time"}
    return f"You {words} {ends.get(tenths) or counted(tenths, 'time') + ' in 10'}."


def _contrast(finding: Finding) -> str:
    return (
        f"Too {'often' if finding.times > finding.sound_times else 'seldom'}:"
        f" {finding.times} of {finding.occasions} chances,"
        f" where sound play would take {finding.sound_times or 'none'}."
    )


def _cost(finding: Finding) -> str:
    if finding.points < 0.05 and finding.win < 0.001:
        return "It costs you next to nothing, but it makes you easier to read."
    return f"It costs you {finding.points:.1f} points a game, and {finding.win:.1%} in win chance."
