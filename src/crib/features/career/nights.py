"""Game points, games won and spread, as clubs keep them: for a night, a season and all time."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from operator import add
from typing import NamedTuple

from crib.storage import careers
from crib.storage.database import Database
from crib.storage.scope import Scope
from crib.text.words import counted

NIGHT_ENDS = timedelta(hours=4)
"""A game that ends before four in the morning belongs to the night before."""
SEASON_BEGINS = 8
"""August, so that no winter is split."""


class Tally(NamedTuple):
    games: int = 0
    game_points: int = 0
    wins: int = 0
    spread: int = 0

    def __str__(self) -> str:
        return f"{self.game_points}/{self.wins} {self.spread:+}"

    @property
    def key(self) -> str:
        """What a club card means, with this one for the example."""
        return (
            f"{self} means {counted(self.game_points, 'game point')},"
            f" {counted(self.wins, 'game')} won and a spread of {self.spread:+}. A win is 2 game"
            " points, and a skunk 3. The spread is your points less theirs."
        )

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*map(add, self, other))


class Latest(NamedTuple):
    """The last night on which a game was finished, and its season."""

    night: date
    that_night: Tally
    that_season: Tally

    def as_json(self) -> dict[str, object]:
        return {
            "night": {"date": self.night.isoformat(), **self.that_night._asdict()},
            "season": {"name": season_name(season_of(self.night)), **self.that_season._asdict()},
        }


def season_of(night: date) -> int:
    """Return the year in which a night's season began."""
    return night.year if night.month >= SEASON_BEGINS else night.year - 1


def season_name(season: int) -> str:
    return f"{season}-{(season + 1) % 100:02}"


def latest(db: Database, scope: Scope) -> Latest | None:
    if (ended := careers.last_finish(db, scope)) is None:
        return None
    night = night_of(ended)
    return Latest(night, night_tally(db, scope, night), season_tally(db, scope, season_of(night)))


def night_tally(db: Database, scope: Scope, night: date) -> Tally:
    start, end = _beginning(night), _beginning(night + timedelta(days=1))
    return Tally(*careers.tally_between(db, scope, start, end))


def season_tally(db: Database, scope: Scope, season: int) -> Tally:
    start, end = _season_beginning(season), _season_beginning(season + 1)
    return Tally(*careers.tally_between(db, scope, start, end))


def seasons_played(db: Database, scope: Scope) -> Iterator[int]:
    """Yield each season in which a game was finished, the latest first."""
    before = None
    while ended := careers.last_finish(db, scope, before):
        season = season_of(night_of(ended))
        yield season
        before = min(ended, _season_beginning(season))


def nights_in(db: Database, scope: Scope, season: int) -> dict[date, Tally]:
    """Return the tally of each night of a season, the latest first."""
    nights: dict[date, Tally] = {}
    start, end = _season_beginning(season), _season_beginning(season + 1)
    for ended, sums in careers.tallies_by_moment(db, scope, start, end):
        night = night_of(ended)
        nights[night] = nights[night].plus(Tally(*sums)) if night in nights else Tally(*sums)
    return nights


def _beginning(night: date) -> datetime:
    return (datetime.combine(night, time()) + NIGHT_ENDS).astimezone()


def _season_beginning(season: int) -> datetime:
    return _beginning(date(season, SEASON_BEGINS, 1))


def night_of(ended: datetime) -> date:
    return (ended.astimezone().replace(tzinfo=None) - NIGHT_ENDS).date()
