"""What cards, stored games and other devices say of a club's games, in one form to compare."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import combinations
from typing import NamedTuple

from crib.features.clubs.stored_nights import NightTable
from crib.storage.database import Database
from crib.storage.people import Person, people_numbered
from crib.storage.stored_game import CLUB_GAME
from crib.storage.ticks import moment_of

UNNUMBERED = f"{CLUB_GAME}any-"
"""How the uid of a game begins if its card gave it no number, so that Crib chose one."""

Spreads = tuple[int | None, int | None]


class Win(NamedTuple):
    winner: Person
    margin: int | None
    """None if the game has no score."""

    def agrees_with(self, other: "Win") -> bool:
        margins = {self.margin, other.margin} - {None}
        return self.winner == other.winner and len(margins) < 2

    def spread_of(self, person: Person) -> int | None:
        """Return the spread as that person's card would have it."""
        if self.margin is None:
            return None
        return self.margin if person == self.winner else -self.margin


class BoardGame(NamedTuple):
    """A stored game that two people finished with real cards."""

    id: int
    uid: str
    day: date
    people: tuple[Person, Person]
    win: Win
    corrected: int
    """When, in ticks, or 0 if it never was."""


def board_games(db: Database) -> dict[str, BoardGame]:
    """Return every such game by its uid, in the order of play."""
    rows = db.query(
        """SELECT games.id, uid, summaries.started, summaries.person, loser.person,
            abs(score - their_score), coalesce(corrected, 0)
        FROM games CROSS JOIN summaries ON summaries.game = games.id
        CROSS JOIN seats AS loser ON loser.game = games.id AND loser.seat = 1 - summaries.seat
        WHERE seed IS NULL AND won AND loser.person IS NOT NULL
            AND NOT EXISTS (SELECT 1 FROM seats WHERE game = games.id AND seat = 2)
        ORDER BY summaries.started, games.id"""
    )
    people = people_numbered(db, {number for row in rows for number in row[3:5]})
    games = {}
    for number, uid, started, winner, loser, margin, corrected in rows:
        day, pair = moment_of(started).astimezone().date(), (people[winner], people[loser])
        games[uid] = BoardGame(number, uid, day, pair, Win(pair[0], margin), corrected)
    return games


def wins_on_cards(table: NightTable) -> dict[Person, Win]:
    """Return what each person's card says at a table, for those that have been entered."""
    wins = {}
    for at, spread in enumerate(table.spreads):
        if spread and len(table.people) == 2:
            wins[table.people[at]] = Win(table.people[at if spread > 0 else 1 - at], abs(spread))
    return wins


def all_agree(wins: Iterable[Win]) -> bool:
    return all(one.agrees_with(other) for one, other in combinations(wins, 2))


def spreads_in_dispute(people: Sequence[Person], side: Person, its: Win, other: Win) -> Spreads:
    """Return two wins that disagree as a table holds them, with the first on the card of `side`.

    A table has only spreads, so without both margins it is left with no result.
    """
    if its.margin is None or other.margin is None:
        return None, None
    first, second = ((its if person == side else other).spread_of(person) for person in people)
    return first, second


def has_its_own_number(table: NightTable) -> bool:
    """Return whether a table's number came from the seating or from a card, and is no guess."""
    return table.game.startswith(CLUB_GAME) and not table.game.startswith(UNNUMBERED)
