"""The figures of one rivalry. Both people get the same ones, with the sides swapped."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from operator import attrgetter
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
from crib.storage.rivalries import Meeting, SharedGame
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
    db: Database, person: Person, rival: Rival, venue: Venue | None = None
) -> list[SharedGame]:
    """Return a person's ended games against a rival or beside them, the newest number first."""
    scope = replace(scope_of(db, person, rival.label), venue=venue)
    return rivalries.shared_games(db, scope, _numbers(db, rival))


def _numbers(db: Database, rival: Rival) -> tuple[int, ...]:
    return () if rival.computer else tuple(numbers_of(db, Person(rival.label, rival.id)))


def _read(db: Database, person: Person, rival: Rival, venue: Venue | None) -> Rivalry:
    everywhere, numbers = scope_of(db, person, rival.label), _numbers(db, rival)
    scope = replace(everywhere, venue=venue)
    label = Seat.of(people_numbered(db, scope.numbers)[scope.numbers[0]]).label
    finished = rivalries.meetings(db, scope, numbers)
    decided = [game for game in finished if game.won is not None]
    ours, theirs = _sides(decided, label, rival.label)
    if not rival.computer:
        their_scope = scope_of(db, Person(rival.label, rival.id), label)
        theirs = _with_hands(db, theirs, replace(their_scope, venue=venue))
    shared = rivalries.shared_games(db, everywhere, numbers)
    together = [game.won for game in shared if game.together and venue in (None, game.venue)]
    venues = Counter(game.venue for game in shared if game.won is not None)
    return Rivalry(
        rival=rival,
        venue=venue,
        venues={each: venues[each] for each in Venue},
        ours=_with_hands(db, ours, scope),
        theirs=theirs,
        third_won=len(finished) - len(decided),
        without_score=sum(game.gap is None for game in decided),
        wins_together=together.count(1),
        losses_together=together.count(0),
        first_crib=first_crib(decided),
        lead=lead_history(decided) if decided else None,
        years=tuple(_years(decided)),
        recent=tuple(decided[-FORM_GAMES:]),
    )


def _sides(decided: Sequence[Meeting], our_name: str, their_name: str) -> list[RivalSide]:
    outcomes = "".join(["1" if game.won else "0" for game in decided])
    margins = [game.gap if game.won else -game.gap for game in decided if game.gap is not None]

    def side(name: str, won: int, sign: int) -> RivalSide:
        wins = [game for game in decided if game.won == won]
        skunks = [game.skunk for game in wins if game.skunk]
        streaks = outcomes.split(str(1 - won))
        return RivalSide(
            name=name,
            wins=len(wins),
            skunks=len(skunks),
            double_skunks=sum(degree > 1 for degree in skunks),
            streak=len(streaks[-1]),
            longest_streak=max(map(len, streaks)),
            biggest_win=max([game.gap for game in wins if game.gap is not None], default=None),
            spread=sign * sum(margins) if margins else None,
        )

    return [side(our_name, won=1, sign=1), side(their_name, won=0, sign=-1)]


def _with_hands(db: Database, side: RivalSide, scope: Scope) -> RivalSide:
    hand, crib = rivalries.mean_shows(db, scope)
    return replace(side, best_hand=careers.best_hand(db, scope), mean_hand=hand, mean_crib=crib)


def _years(decided: Sequence[Meeting]) -> Iterator[YearOfGames]:
    """Yield each year that had a game, by the local calendar."""
    start = 0
    while start < len(decided):
        year = moment_of(decided[start].ended).astimezone().year
        last_moment = ticks(datetime(year, 12, 31, 23, 59, 59, 999_999).astimezone())
        end = bisect_right(decided, last_moment, lo=start + 1, key=attrgetter("ended"))
        wins = [game.won for game in decided[start:end]].count(1)
        yield YearOfGames(year, wins, end - start - wins)
        start = end
