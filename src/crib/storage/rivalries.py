"""The games between two people, read so that each of them gets the same story."""

from typing import NamedTuple

from crib.storage.database import Database
from crib.storage.results import Venue
from crib.storage.scope import Scope, rows_in, sql_list


class Meeting(NamedTuple):
    """A finished game between two rivals, from the first one's side. SQLite gives 1 for True."""

    ended: int
    """In ticks."""
    won: int | None
    """None if a third player won."""
    skunk: int
    """The degree of the loser's skunk."""
    gap: int | None
    """Between the two scores, if they are known."""
    dealt_first: int | None
    """None if it is not known, and in a game of three."""


class SharedGame(NamedTuple):
    """An ended game that two people were both in."""

    number: int
    venue: Venue
    won: int | None
    """None unless it was finished."""
    together: bool
    """Whether they were partners."""


def meetings(db: Database, scope: Scope, rival_numbers: tuple[int, ...]) -> list[Meeting]:
    """Return the finished games against a scope's opponent, in the order of play.

    At a table of three, a summary sets its seat against the better of the others, who need not be
    the rival. So the rival's own summary is read too. A computer has none, and no numbers.
    """
    rows, values = rows_in(scope)
    # The plus has SQLite look the rival's row up by its game.
    query = f"""SELECT ours.ended,
            iif(NOT ours.won AND NOT rival.won, NULL, ours.won),
            ours.skunk,
            abs(ours.score - coalesce(rival.score, ours.their_score)),
            iif(ours.table_name = 'three', NULL, ours.dealt_first)
        FROM {rows} LEFT JOIN summaries AS rival
            ON rival.game = iif(ours.table_name = 'three', ours.game, NULL)
            AND +rival.person IN {sql_list(rival_numbers)}
        WHERE ours.won IS NOT NULL ORDER BY ours.ended, ours.started, ours.game"""
    return list(map(Meeting._make, db.query(query, *values)))


def mean_shows(db: Database, scope: Scope) -> tuple[float | None, float | None]:
    """Return the mean of a person's hands and of their own cribs, where any was counted."""
    rows, values = rows_in(scope)
    query = f"""SELECT
        total(dealer_hand_points + pone_hand_points) / sum(dealer_hand_count + pone_hand_count),
        total(dealer_crib_points) / sum(dealer_crib_count) FROM {rows}"""
    ((hand, crib),) = db.query(query, *values)
    return hand, crib


def shared_games(db: Database, scope: Scope, rival_numbers: tuple[int, ...]) -> list[SharedGame]:
    """Return the ended games against a scope's opponent or beside them, the newest number first."""

    def read() -> list[SharedGame]:
        found = _beside(db, scope, rival_numbers) | _against(db, scope)
        return [found[number] for number in sorted(found, reverse=True)]

    return db.remembered(("shared games", scope, rival_numbers), read)


def _against(db: Database, scope: Scope) -> dict[int, SharedGame]:
    rows, values = rows_in(scope)
    return _by_number(db.query(f"SELECT game, venue, won FROM {rows}", *values), together=False)


def _beside(db: Database, scope: Scope, partner_numbers: tuple[int, ...]) -> dict[int, SharedGame]:
    """Return the games as partners. A record that gives one person three seats names none."""
    rows, values = rows_in(Scope(scope.person, scope.numbers, "partners", venue=scope.venue))
    query = f"""SELECT ours.game, venue, won FROM {rows} CROSS JOIN seats AS partner
            ON partner.game = ours.game AND partner.seat = (ours.seat + 2) % 4
        WHERE +partner.person IN {sql_list(partner_numbers)}"""
    return _by_number(db.query(query, *values), together=True)


def _by_number(rows: list[tuple[int, str, int | None]], together: bool) -> dict[int, SharedGame]:
    venues = {venue.value: venue for venue in Venue}
    return {game: SharedGame(game, venues[venue], won, together) for game, venue, won in rows}
