"""A player at a glance: a few large figures, recent form, and their level over time."""

from collections.abc import Iterator, Sequence

from crib.features import Query
from crib.features.career import glance
from crib.features.career.career import TrackRecord, load_record
from crib.features.career.report import analyse_some, average_margin, day, games_won
from crib.features.review.error_rates import level_history
from crib.features.review.finding import any_game_waits
from crib.features.review.level import SCALE, Level
from crib.storage.scope import scope_of
from crib.table.session import Session
from crib.text.report import (
    Block,
    Button,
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
from crib.text.ticks import Tick
from crib.text.words import capital, counted

WELCOME = "Finish a game, and your wins, your form and your level will appear here."
ACTIONS = {"analyse": analyse_some}

_NO_LEVEL = (
    "Your level measures your choices, not your luck. It comes from the games that you"
    " finish without help, once the coach has gone over them."
)
_LEVEL_TICKS = [Tick(level, f"{capital(name)} {level}") for name, level, _ in reversed(SCALE)]


def report(session: Session, _: Query) -> Report:
    """Return the player's summary. Its data has how many games they have finished."""
    scope = scope_of(session.db, session.person)
    record = load_record(session.db, scope)
    if not record.games:
        return Report(session.player, [Paragraph(WELCOME)], {"games": 0})
    levels = level_history(session.db, scope)
    blocks = [
        Highlights(list(_highlights(record, levels.get(0)))),
        *glance.recent_form(record),
        *_level_blocks(levels),
        Links([Link("Nights and seasons", "nights", "")]),
    ]
    buttons = [Button("analyse", "Bring my level up to date")] if any_game_waits(session) else []
    return Report(session.player, blocks, {"games": record.games}, buttons=buttons)


def _highlights(record: TrackRecord, level: Level | None) -> Iterator[Highlight]:
    yield games_won(record)
    if level:
        yield Highlight(f"{level.level:.1f}", "Level", "out of 10")
    else:
        yield glance.skunks(record)
    best = record.longest_winning_streak
    if record.streak > 1:
        yield Highlight(str(record.streak), "Wins in a row", f"your best is {best}")
    else:
        yield Highlight(str(best), "Best streak", "win in a row" if best == 1 else "wins in a row")
    if hand := record.best_hand:
        yield Highlight(str(hand.points), "Best crib" if hand.crib else "Best hand", day(hand.when))
    else:
        yield average_margin(record)


def _level_blocks(levels: dict[int, Level]) -> Sequence[Block]:
    """Return the level now and over time, given what it was so many games ago."""
    blocks: list[Block] = [Heading("Your level")]
    if not levels:
        return [*blocks, Paragraph(_NO_LEVEL, "aside")]
    now = levels[0]
    if len(levels) == 1:
        blocks.append(Paragraph(now.headline))
    else:
        points = [
            Point(-ago, level.level, f"{counted(ago, 'game')} ago" if ago else "Now")
            for ago, level in levels.items()
        ]
        blocks.append(Trend(now.headline, points, _LEVEL_TICKS))
    return [*blocks, Fold("Details"), Paragraph(now.details, "aside")]
