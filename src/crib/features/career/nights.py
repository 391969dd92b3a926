"""Game points, games won and spread, as clubs keep them: for a night, a season and all time."""

from collections import defaultdict
from datetime import date, datetime, time, timedelta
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
        return Tally(*map(sum, zip(self, other, strict=True)))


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

    def since(first: date) -> Tally:
        begins = (datetime.combine(first, time()) + NIGHT_ENDS).astimezone()
        return Tally(*careers.tally_since(db, scope, begins))

    night = night_of(ended)
    return Latest(night, since(night), since(date(season_of(night), SEASON_BEGINS, 1)))


def every_night(db: Database, scope: Scope) -> dict[date, Tally]:
    """Return each night's tally, the latest first."""
    nights: dict[date, Tally] = defaultdict(Tally)
    for ended, sums in careers.tallies_by_moment(db, scope):
        night = night_of(ended)
        nights[night] = nights[night].plus(Tally(*sums))
    return dict(nights)


def night_of(ended: datetime) -> date:
    return (ended.astimezone().replace(tzinfo=None) - NIGHT_ENDS).date()
