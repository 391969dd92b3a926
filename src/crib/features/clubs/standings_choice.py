"""Finding the club, and the night or season, whose standings were asked for."""

import re
from datetime import date

from crib.core.errors import CribError
from crib.features.career.nights import season_name, season_of
from crib.features.clubs.season import club_seasons
from crib.features.clubs.standings_report import night_report, season_report
from crib.features.clubs.stored import StoredClub, all_clubs, club_called
from crib.features.clubs.stored_nights import club_nights, find_night
from crib.notation.text import clean_line
from crib.storage.database import Database
from crib.storage.ticks import moment_of
from crib.text.report import Report
from crib.text.words import counted, listed, long_date

LATEST = "latest"


def chosen_standings(db: Database, club: StoredClub, day: str | None, season: str | None) -> Report:
    """Return the standings of the day or the season that was typed, or else of the latest night."""
    if day is not None and season is not None:
        raise CribError("choose a date or a season, not both")
    if season is not None:
        return season_report(db, club, _season_named(db, club, season))
    wanted = None if day is None else _day_named(day)
    if wanted and (night := find_night(db, club, wanted)):
        return night_report(db, night)
    if not (nights := club_nights(db, club)):
        raise CribError(f"{club.name} has had no night yet")
    if wanted:
        nearest = min(nights, key=lambda night: abs(night.day - wanted)).day
        raise CribError(f"{club.name} has no night on {wanted}; the nearest is on {nearest}")
    return night_report(db, nights[0])


def chosen_club(db: Database, name: str | None, day: str | None) -> StoredClub:
    """Return the club that was named to the command, or else the only one."""
    if not (clubs := all_clubs(db)):
        raise CribError(_how_to_begin(db, None if day is None else _day_named(day)))
    names = listed([club.name for club in clubs], "or")
    if name is None:
        if len(clubs) > 1:
            raise CribError(f"choose a club with --club: {names}")
        return clubs[0]
    name = clean_line(name, what="club's name", limit=200)
    if club := club_called(db, name):
        return club
    raise CribError(f"there is no club called {name}; choose {names}")


def _how_to_begin(db: Database, day: date | None) -> str:
    if games := _games_between_people(db, day):
        when = f" on {long_date(day)}" if day else ""
        return (
            f"there is no club yet, but Crib has {counted(games, 'game')} between people{when};"
            " to file games under a club, import their sheet again with:"
            " crib import FILE --club NAME"
        )
    return "there is no club yet; start one under People, or with: crib import FILE --club NAME"


def _games_between_people(db: Database, day: date | None) -> int:
    """Count the games that two people finished on a day, or else on any day."""
    rows = db.query(
        "SELECT max(ended) FROM summaries WHERE won IS NOT NULL GROUP BY game HAVING count(*) = 2"
    )
    return sum(day in (None, moment_of(ended).astimezone().date()) for (ended,) in rows)


def _day_named(typed: str) -> date:
    try:
        return date.fromisoformat(typed.strip())
    except ValueError:
        raise CribError("write the date as year, month and day, such as 2026-11-17") from None


def _season_named(db: Database, club: StoredClub, typed: str) -> int:
    typed = typed.strip()
    if typed == LATEST:
        return next(iter(club_seasons(db, club)), season_of(date.today()))
    if re.match(r"[12]\d{3}", typed) and typed in (typed[:4], season_name(int(typed[:4]))):
        return int(typed[:4])
    raise CribError("name a season by the year in which it began, such as 2026 for 2026-27")
