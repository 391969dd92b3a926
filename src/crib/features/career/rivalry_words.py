"""The words that a rivalry's report, its picture and its list of games share."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from crib.core.errors import CribError
from crib.features.career.report import day
from crib.features.career.rivalry import Rivalry, RivalSide
from crib.features.career.rivalry_lead import LeadHistory
from crib.storage.results import Venue
from crib.storage.rivalries import SharedGame
from crib.text.report import Point, Trend
from crib.text.ticks import round_ticks
from crib.text.words import counted, long_date

WHERE = {Venue.BOARD: "at a real board", Venue.SCREEN: "at one screen", Venue.LINK: "by link"}
VENUE_LABELS = {Venue.BOARD: "Real board", Venue.SCREEN: "One screen", Venue.LINK: "By link"}
NOT_KNOWN = "not known"


class BothSides(NamedTuple):
    label: str
    ours: str
    theirs: str


def venue_named(typed: str) -> Venue | None:
    """Return the venue that a word names, or None for no word, which means all of them."""
    if not typed:
        return None
    try:
        return Venue(typed.casefold())
    except ValueError:
        raise CribError(
            f"{typed!r} is no place where games are played; choose board, screen or link"
        ) from None


def where_and_how(game: SharedGame) -> str:
    return f"{WHERE[game.venue]}, on the same side" if game.together else WHERE[game.venue]


def as_partners(wins: int, losses: int) -> str:
    return f"As partners, you have won {wins:,} and lost {losses:,}" if wins + losses else ""


def span(rivalry: Rivalry) -> str:
    """Say how many games one of them has won, and since when: "812 games since 3 May 1986"."""
    if not rivalry.lead:
        return ""
    games = counted(rivalry.decided, "game")
    if rivalry.venue:
        games += f" {WHERE[rivalry.venue]}"
    first, last = (rivalry.lead.line[at].when.astimezone().date() for at in (0, -1))
    return f"{games} {'on' if first == last else 'since'} {long_date(first)}"


def comparisons(rivalry: Rivalry) -> Iterator[BothSides]:
    """Yield the figures of both sides. One that is known of neither is left out."""
    figures: list[tuple[str, Callable[[RivalSide], float | None], str]] = [
        ("Games won", lambda side: side.wins, ","),
        ("Game points", lambda side: side.game_points, ","),
        ("Skunks given", lambda side: side.skunks, ","),
        ("Double skunks", lambda side: side.double_skunks, ","),
        ("Current streak", lambda side: side.streak, ","),
        ("Longest streak", lambda side: side.longest_streak, ","),
        ("Biggest win", lambda side: side.biggest_win, ","),
        ("Spread", lambda side: side.spread, "+,"),
        ("Best hand", lambda side: side.best_hand.points if side.best_hand else None, ","),
        ("Average hand", lambda side: side.mean_hand, ".1f"),
        ("Average crib", lambda side: side.mean_crib, ".1f"),
    ]
    for label, figure_of, form in figures:
        cells = []
        for side in rivalry.ours, rivalry.theirs:
            if (figure := figure_of(side)) is not None:
                cells.append(format(figure, form).replace("+0", "0"))
            elif label == "Biggest win" and not side.wins:
                cells.append("none yet")
            else:
                cells.append(NOT_KNOWN)
        if figure_of(rivalry.ours) is not None or figure_of(rivalry.theirs) is not None:
            yield BothSides(label, *cells)


def lead_trend(lead: LeadHistory, caption: str) -> Trend:
    """Return the lead as a line. Games are evenly spaced, since a sheet may give many one date."""
    points = [Point(each.games, each.lead, day(each.when)) for each in lead.line]
    return Trend(caption, points, round_ticks(point.value for point in points))
