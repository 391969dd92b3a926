"""The hall of shame: the worst skunks that anyone has taken, the computer included."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from crib.features import Query
from crib.features.career.career import DEGREES
from crib.features.career.report import day
from crib.storage.careers import worst_skunks
from crib.storage.database import Database
from crib.storage.games import numbered_game
from crib.storage.stored_game import SeatKind
from crib.table.session import Session
from crib.text.report import Grid, Paragraph, Report
from crib.text.words import capital

HALL_SIZE = 10
_MOST_SEATS = 4


class Shame(NamedTuple):
    """One skunk."""

    loser: str
    winner: str
    computer_lost: bool
    skunk: int
    losing_score: int | None
    winning_score: int | None
    when: datetime

    @property
    def words(self) -> str:
        degree = "" if self.skunk == 1 else f"{DEGREES[self.skunk - 1]} "
        score = f", {self.winning_score} to {self.losing_score}" if self.winning_score else ""
        return f"{self.loser}, {degree}skunked by {self.winner}{score}, on {day(self.when)}"


def report(session: Session, _: Query) -> Report:
    hall = hall_of_shame(session.db)
    rows = [(f"{place}.", capital(entry.words)) for place, entry in enumerate(hall, 1)]
    empty = Paragraph("It is empty: nobody has been skunked yet.")
    data = {"skunks": [entry._asdict() | {"when": entry.when.isoformat()} for entry in hall]}
    return Report("Hall of shame", [Grid(("", ""), rows, (0,)) if hall else empty], data)


def hall_of_shame(db: Database) -> list[Shame]:
    """Return the worst skunks, worst first.

    Each player in a game has a result of their own, but a skunk is listed once.
    """
    hall: dict[int, Shame] = {}
    for number, seat, when, result in worst_skunks(db, HALL_SIZE * _MOST_SEATS):
        game = replace(numbered_game(db, number), seat=seat)
        if result.won:
            winner, loser = game.our_side, game.opponent
        else:
            winner, loser = game.opponent, game.our_side
        computer_lost = result.won and all(s.kind is SeatKind.COMPUTER for s in game.rivals)
        low, high = result.score, result.their_score
        if result.won:
            low, high = high, low
        hall.setdefault(number, Shame(loser, winner, computer_lost, result.skunk, low, high, when))
    return list(hall.values())[:HALL_SIZE]
