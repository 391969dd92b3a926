"""Adding up each person's card for a night, and placing people by their cards."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from itertools import groupby
from typing import NamedTuple

from crib.core.match import SKUNK_POINTS, WIN_POINTS
from crib.features.career.nights import Tally
from crib.features.clubs.stored import ClubSettings, StoredClub, club_people
from crib.features.clubs.stored_nights import Night
from crib.storage.database import Database
from crib.storage.people import Person, people_numbered


class CardTotal(NamedTuple):
    """The sums at the foot of a card, or of several."""

    games: int
    game_points: int
    wins: int
    spread: int
    plus: int
    """The spreads of the wins alone."""
    unscored: int
    """How many of the games have no score, and so add nothing to the spread."""

    @property
    def tally(self) -> Tally:
        return Tally(self.games, self.game_points, self.wins, self.spread)


class Placing(NamedTuple):
    """One row of the standings."""

    person: Person
    is_guest: bool
    total: CardTotal
    points: int = 0
    """Toward the season. On a night, nobody has any."""
    nights: int = 1
    place: int = 0
    is_tied: bool = False

    @property
    def rank_before_plus(self) -> tuple[int, ...]:
        return self.points, self.total.game_points, self.total.wins, self.total.spread


def night_standings(db: Database, night: Night) -> list[Placing]:
    """Return everyone who has a game that counts, best first."""
    guests = guests_of(db, night.club)
    cards = cards_by_person(db, night.club, night.day, night.day)
    rows = [Placing(person, person in guests, card) for person, (card,) in cards.items()]
    return placed(rows, night.club.settings)


def guests_of(db: Database, club: StoredClub) -> set[Person]:
    return {who for who, status in club_people(db, club).items() if status.is_guest}


def placed(rows: Iterable[Placing], settings: ClubSettings) -> list[Placing]:
    """Put rows in order with their places. After two in second place comes the fourth."""

    def rank(row: Placing) -> tuple[int, ...]:
        return *row.rank_before_plus, row.total.plus if settings.plus_points else 0

    by_name = sorted(rows, key=lambda row: row.person.name.casefold())
    found: list[Placing] = []
    for _, group in groupby(sorted(by_name, key=rank, reverse=True), rank):
        level, place = list(group), len(found) + 1
        found += [row._replace(place=place, is_tied=len(level) > 1) for row in level]
    return found


def added_up(cards: Iterable[CardTotal]) -> CardTotal:
    return CardTotal(*map(sum, zip(*cards, strict=True)))


def cards_by_person(
    db: Database, club: StoredClub, first: date, last: date
) -> dict[Person, list[CardTotal]]:
    """Return each person's card for every night that they played, from the first day to the last.

    The sums are of the games as they are now stored, less each person's extra games.
    """
    rows = db.query(
        """SELECT summaries.person, uncounted, day,
            count(*), sum(CASE WHEN NOT won THEN 0 WHEN skunk THEN ? ELSE ? END), sum(won),
            coalesce(sum(score - their_score), 0), coalesce(sum(max(score - their_score, 0)), 0),
            count(*) - count(score - their_score)
        FROM club_nights CROSS JOIN night_tables ON night = club_nights.uid
        CROSS JOIN games ON games.uid = night_tables.game
        CROSS JOIN summaries ON summaries.game = games.id
        WHERE club = ? AND day BETWEEN ? AND ? AND won IS NOT NULL
        GROUP BY day, summaries.person, uncounted""",
        *(SKUNK_POINTS, WIN_POINTS, club.uid, first.isoformat(), last.isoformat()),
    )
    people = people_numbered(db, {number for row in rows for number in row[:2] if number})
    cards: dict[Person, dict[str, CardTotal]] = defaultdict(dict)
    for number, uncounted, day, *sums in rows:
        person, card = people[number], CardTotal(*sums)
        if person != people.get(uncounted):
            nights = cards[person]
            nights[day] = added_up([nights[day], card]) if day in nights else card
    return {person: list(nights.values()) for person, nights in cards.items()}
