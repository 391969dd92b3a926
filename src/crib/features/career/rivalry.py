"""The figures of one rivalry. Both people get the same ones, with the sides swapped."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from crib.core.match import SKUNK_POINTS, WIN_POINTS
from crib.features.career.glance import FORM_GAMES
from crib.features.career.rivalry_first_crib import FirstCrib, first_crib
from crib.features.career.rivalry_lead import LeadHistory, lead_history
from crib.features.career.rivals import Rival
from crib.storage import careers, rivalries
from crib.storage.database import Database
from crib.storage.people import Person, numbers_of, people_numbered
from crib.storage.results import BestHand, Venue
from crib.storage.rivalries import Course, LikeGames, Meeting, SharedGame
from crib.storage.scope import Scope, scope_of
from crib.storage.stored_game import Seat
from crib.storage.ticks import moment_of, ticks


@dataclass(frozen=True, slots=True, kw_only=True)
class RivalSide:
    """What one of the two has done against the other."""

    name: str
    wins: int
    skunks: int
    """Given, of any degree."""
    double_skunks: int
    """Those of the skunks that were double or worse."""
    streak: int
    """Their wins since the other last won."""
    longest_streak: int
    biggest_win: int | None
    spread: int | None
    """The sum of their margins, or None if no game has a score."""
    best_hand: BestHand | None = None
    mean_hand: float | None = None
    mean_crib: float | None = None

    @property
    def game_points(self) -> int:
        return WIN_POINTS * (self.wins - self.skunks) + SKUNK_POINTS * self.skunks


class YearOfGames(NamedTuple):
    year: int
    wins: int
    losses: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Rivalry:
    rival: Rival
    venue: Venue | None
    """The one that the figures are narrowed to."""
    venues: dict[Venue, int]
    """The finished games at each, as rivals or partners, however the rest is narrowed."""
    ours: RivalSide
    theirs: RivalSide
    third_won: int
    without_score: int
    """Of the games that one of the two won."""
    wins_together: int
    losses_together: int
    first_crib: FirstCrib
    lead: LeadHistory | None
    """None until one of them has won."""
    years: tuple[YearOfGames, ...]
    recent: tuple[Meeting, ...]
    """The last games that one of them won, oldest first."""

    @property
    def decided(self) -> int:
        return self.ours.wins + self.theirs.wins


def load_rivalry(db: Database, person: Person, rival: Rival, venue: Venue | None = None) -> Rivalry:
    """Return a person's rivalry, at one venue or all. It is kept until the file next changes."""
    return db.remembered(("rivalry", person, rival, venue), lambda: _read(db, person, rival, venue))


def games_with(
    db: Database, person: Person, rival: Rival, venue: Venue | None, before: int | None, limit: int
) -> list[SharedGame]:
    """Return a person's newest ended games against or beside a rival, below any number given."""
    scope = replace(scope_of(db, person, rival.label), venue=venue)
    return rivalries.shared_games(db, scope, _numbers(db, rival), before, limit)


def _numbers(db: Database, rival: Rival) -> tuple[int, ...]:
    return () if rival.computer else tuple(numbers_of(db, Person(rival.label, rival.id)))


def _read(db: Database, person: Person, rival: Rival, venue: Venue | None) -> Rivalry:
    everywhere, numbers = scope_of(db, person, rival.label), _numbers(db, rival)
    scope = replace(everywhere, venue=venue)
    label = Seat.of(people_numbered(db, scope.numbers)[scope.numbers[0]]).label
    finished, course = rivalries.like_games(db, scope), rivalries.course(db, scope)
    decided = [group for group in finished if group.won is not None]
    ours = _side(db, scope, decided, course, label, won=True)
    theirs = _side(db, scope, decided, course, rival.label, won=False)
    if not rival.computer:
        their_scope = scope_of(db, Person(rival.label, rival.id), label)
        theirs = _with_hands(db, theirs, replace(their_scope, venue=venue))
    against = rivalries.finished_by_venue(db, everywhere)
    beside = rivalries.finished_as_partners(db, everywhere, numbers)
    chosen = [venue] if venue else list(Venue)
    return Rivalry(
        rival=rival,
        venue=venue,
        venues={each: against[each] + beside[each, True] + beside[each, False] for each in Venue},
        ours=_with_hands(db, ours, scope),
        theirs=theirs,
        third_won=sum(group.games for group in finished if group.won is None),
        without_score=sum(group.games - group.scored for group in decided),
        wins_together=sum(beside[each, True] for each in chosen),
        losses_together=sum(beside[each, False] for each in chosen),
        first_crib=first_crib(decided),
        lead=lead_history(course) if course.outcomes else None,
        years=tuple(_years(course)),
        recent=tuple(rivalries.latest_meetings(db, scope, FORM_GAMES)),
    )


def _side(
    db: Database, scope: Scope, decided: Sequence[LikeGames], course: Course, name: str, won: bool
) -> RivalSide:
    """Return the side that `won` the player's wins, or else the other."""
    wins = [group for group in decided if group.won == won]
    streaks = course.outcomes.split("0" if won else "1")
    spread = sum(group.gaps if group.won == won else -group.gaps for group in decided)
    return RivalSide(
        name=name,
        wins=sum(group.games for group in wins),
        skunks=sum(group.games for group in wins if group.skunk > 0),
        double_skunks=sum(group.games for group in wins if group.skunk > 1),
        streak=len(streaks[-1]),
        longest_streak=max(map(len, streaks)),
        biggest_win=rivalries.biggest_gap(db, scope, won=won),
        spread=spread if any(group.scored for group in decided) else None,
    )


def _with_hands(db: Database, side: RivalSide, scope: Scope) -> RivalSide:
    hand, crib = rivalries.mean_shows(db, scope)
    return replace(side, best_hand=careers.best_hand(db, scope), mean_hand=hand, mean_crib=crib)


def _years(course: Course) -> Iterator[YearOfGames]:
    """Yield each year that had a game, by the local calendar."""
    start = 0
    while start < len(course.endings):
        year = moment_of(course.endings[start]).astimezone().year
        last_moment = ticks(datetime(year, 12, 31, 23, 59, 59, 999_999).astimezone())
        end = bisect_right(course.endings, last_moment, lo=start + 1)
        wins = course.outcomes.count("1", start, end)
        yield YearOfGames(year, wins, end - start - wins)
        start = end
