"""The people and computers whom a player has played, and the story of each rivalry."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from crib.features import Query
from crib.features.career import glance
from crib.features.career.career import TrackRecord, load_record
from crib.features.career.report import average_margin, record_facts
from crib.features.career.rivals import Rival, find_rival, load_rivals
from crib.storage.careers import outcomes
from crib.storage.scope import scope_of
from crib.table.session import Session
from crib.text.report import (
    Block,
    Facts,
    Fold,
    Heading,
    Highlight,
    Highlights,
    Link,
    Links,
    Paragraph,
    Point,
    Report,
    Trend,
)
from crib.text.ticks import round_ticks
from crib.text.words import capital, counted

NOBODY_YET = "Everyone you play will be here, computers too, with your record against each."
_MOST_POINTS = 60


def report(session: Session, query: Query) -> Report:
    """Return the rivalry that is named by id or label, or else the record against everyone."""
    rivals = load_rivals(session.db, session.person)
    choices = {"": "Everyone"} | {rival.label: capital(rival.label) for rival in rivals}
    if query.choice:
        rival = find_rival(session.db, session.person, query.choice)
        return replace(rivalry_report(session, rival), choices=choices, chosen=rival.label)
    rows = [(capital(rival.label), record_words(rival)) for rival in rivals]
    blocks: list[Block] = [Facts(rows) if rows else Paragraph(NOBODY_YET)]
    blocks.append(Links([Link("The hall of shame", "shame", "")]))
    return Report("People", blocks, choices=choices)


def record_words(rival: Rival) -> str:
    """Say how the player stands against someone, and how they have done as partners."""
    against, together = _standing(rival.wins, rival.losses), _as_partners(rival)
    if together and rival.wins + rival.losses:
        return f"{against}. {together}"
    return together or against


def _as_partners(rival: Rival) -> str:
    wins, losses = rival.wins_together, rival.losses_together
    return f"As partners, you have won {wins:,} and lost {losses:,}" if wins + losses else ""


def _standing(wins: int, losses: int) -> str:
    if wins > losses:
        return f"You lead, {wins:,} to {losses:,}"
    if wins < losses:
        return f"You trail, {wins:,} to {losses:,}"
    return f"Level at {wins:,} each" if wins else "No result yet"


def rivalry_report(session: Session, rival: Rival) -> Report:
    name, scope = capital(rival.label), scope_of(session.db, session.person, rival.label)
    record = load_record(session.db, scope)
    blocks: list[Block] = [Paragraph(f"You have not finished a game against {name} yet.")]
    if record.games:
        blocks = [
            Highlights(_highlights(record, name)),
            *glance.recent_form(record),
            *_lead_over_time(outcomes(session.db, scope)),
            Fold("All the figures"),
            Facts(list(record_facts(record))),
        ]
    if together := _as_partners(rival):
        blocks.insert(1 if record.games else 0, Paragraph(f"{together}."))
    return Report(f"You and {name}", blocks)


def _highlights(record: TrackRecord, name: str) -> list[Highlight]:
    return [
        Highlight(f"{record.wins:,}", "You won"),
        Highlight(f"{record.losses:,}", f"{name} won"),
        average_margin(record),
        glance.skunks(record),
    ]


def _lead_over_time(results: str) -> Iterator[Block]:
    """Yield the wins less the losses as they stood after each game, given `careers.outcomes`."""
    if (games := len(results)) < 2:
        return
    leads = list(accumulate((1 if won == "1" else -1 for won in results), initial=0))
    shown = sorted({round(games * at / _MOST_POINTS) for at in range(_MOST_POINTS + 1)})
    points = [
        Point(at, leads[at], f"After {counted(at, 'game')}" if at else "At the start")
        for at in shown
    ]
    lead = leads[-1]
    caption = f"You are {counted(abs(lead), 'game')} {'ahead' if lead > 0 else 'behind'}."
    ticks = round_ticks(point.value for point in points)
    yield Heading("Your lead over time")
    yield Trend(caption if lead else "You are level.", points, ticks)
