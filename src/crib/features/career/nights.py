"""Game points, games won and spread, as clubs keep them: for a night, a season and all time."""

from collections import defaultdict
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from crib.core.match import SKUNK_POINTS, WIN_POINTS
from crib.storage.database import Database
from crib.storage.scope import Scope, moment_of, ticks, where_in

NIGHT_ENDS = timedelta(hours=4)
"""A game that ends before four in the morning belongs to the night before."""
SEASON_BEGINS = 8
"""August, so that no winter is split."""

_SUMS = f"""count(*), total(iif(won, iif(skunk, {SKUNK_POINTS}, {WIN_POINTS}), 0)), total(won),
    total(abs(score - their_score) * iif(won, 1, -1))"""


class Tally(NamedTuple):
    games: int = 0
    game_points: int = 0
    wins: int = 0
    spread: int = 0

    def __str__(self) -> str:
        return f"{self.game_points}/{self.wins} {self.spread:+}"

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
    where, values = where_in(db, scope)
    rows = db.query(f"SELECT ended FROM results WHERE {where} ORDER BY ended DESC LIMIT 1", *values)
    if not rows:
        return None

    def since(first: date) -> Tally:
        begins = ticks((datetime.combine(first, time()) + NIGHT_ENDS).astimezone())
        query = f"SELECT {_SUMS} FROM results WHERE {where} AND ended >= ?"
        return Tally(*map(int, db.query(query, *values, begins)[0]))

    night = night_of(moment_of(rows[0][0]))
    return Latest(night, since(night), since(date(season_of(night), SEASON_BEGINS, 1)))


def every_night(db: Database, scope: Scope) -> dict[date, Tally]:
    """Return each night's tally, the latest first."""
    where, values = where_in(db, scope)
    query = f"SELECT ended, {_SUMS} FROM results WHERE {where} GROUP BY ended ORDER BY ended DESC"
    nights: dict[date, Tally] = defaultdict(Tally)
    for ended, *sums in db.query(query, *values):
        night = night_of(moment_of(ended))
        nights[night] = nights[night].plus(Tally(*map(int, sums)))
    return dict(nights)


def night_of(ended: datetime) -> date:
    return (ended.astimezone().replace(tzinfo=None) - NIGHT_ENDS).date()
