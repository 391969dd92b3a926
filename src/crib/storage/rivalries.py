"""The games between two people, read so that each of them gets the same story."""

import json
from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import NamedTuple, cast

from crib.storage.careers import LATEST, rivals_row, won_or_lost
from crib.storage.database import Database
from crib.storage.results import Venue
from crib.storage.scope import IN_COMPANY, Scope, rows_in, sql_list, totals_in

_GAP = "abs(ours.score - coalesce(rival.score, ours.their_score))"
_DECIDED = "(ours.won OR rival.won IS NOT 0)"


class Meeting(NamedTuple):
    """A game that one of two rivals won, from the first one's side. SQLite gives 1 for True."""

    ended: int
    """In ticks."""
    won: int
    skunk: int
    """The degree of the loser's skunk."""
    gap: int | None
    """Between the two scores, if they are known."""


class LikeGames(NamedTuple):
    """Some finished games between two rivals that went the same way."""

    won: int | None
    """None if a third player won."""
    skunk: int
    dealt_first: int | None
    """None if it is not known, and in a game of three."""
    games: int
    scored: int
    """How many have scores."""
    gaps: int
    """The sum of the gaps between those."""


class Course(NamedTuple):
    """The games that one of two rivals won, in the order of play."""

    outcomes: str
    """With `1` for a win and `0` for a loss."""
    endings: Sequence[int]
    """In ticks."""


class SharedGame(NamedTuple):
    """An ended game that two people were both in."""

    number: int
    venue: Venue
    together: bool
    """Whether they were partners."""


def like_games(db: Database, scope: Scope) -> list[LikeGames]:
    """Return the finished games against a scope's opponent, in groups."""
    totals, values = totals_in(scope)
    rows, _ = rows_in(scope, IN_COMPANY)
    query = f"""SELECT won, skunk, nullif(dealt_first, -1), games, scored, gaps FROM {totals}
        WHERE won >= 0 AND table_name != 'three'
        UNION ALL SELECT iif(NOT ours.won AND NOT rival.won, NULL, ours.won), ours.skunk, NULL,
            count(*), count(ours.score), coalesce(sum({_GAP}), 0)
        FROM {rows} {_with_rival(scope)}
        WHERE ours.table_name = 'three' AND ours.won IS NOT NULL GROUP BY 1, 2"""
    return list(map(LikeGames._make, db.query(query, *values, *values)))


def biggest_gap(db: Database, scope: Scope, *, won: bool) -> int | None:
    """Return the margin of the biggest win against a scope's opponent, or the biggest loss."""
    scored, values = rows_in(scope, "summaries_by_gap")
    in_company, _ = rows_in(scope, IN_COMPANY)
    query = f"""SELECT max(gap) FROM (
        SELECT * FROM (SELECT abs(score - their_score) AS gap FROM {scored}
            WHERE won = {won:d} AND table_name != 'three' ORDER BY gap DESC LIMIT 1)
        UNION ALL SELECT {_GAP} FROM {in_company} {_with_rival(scope)}
        WHERE ours.table_name = 'three' AND ours.won = {won:d} AND {_DECIDED})"""
    return cast(int | None, db.query(query, *values, *values)[0][0])


def course(db: Database, scope: Scope) -> Course:
    rows, values = won_or_lost(scope)
    query = f"""SELECT group_concat(won, ''), json_group_array(ended)
        FROM (SELECT won, ended FROM {rows} ORDER BY ended, started, game)"""
    ((outcomes, endings),) = db.query(query, *values)
    return Course(outcomes or "", json.loads(endings))


def latest_meetings(db: Database, scope: Scope, limit: int) -> list[Meeting]:
    """Return the last games that one of the two won, oldest first."""
    rows, values = won_or_lost(scope)
    query = f"""SELECT ours.ended, ours.won, ours.skunk, {_GAP}
        FROM (SELECT * FROM {rows} {LATEST}) AS ours {_with_rival(scope)}
        ORDER BY ours.ended, ours.started, ours.game"""
    return list(map(Meeting._make, db.query(query, *values, limit)))


def _with_rival(scope: Scope) -> str:
    """Return the join that gives a game of three the rival's own summary. A computer has none.

    There a summary sets its seat against the better of the others, who need not be the rival.
    """
    return f"LEFT JOIN summaries AS rival ON ours.table_name = 'three' AND {rivals_row(scope)}"


def mean_shows(db: Database, scope: Scope) -> tuple[float | None, float | None]:
    """Return the mean of a person's hands and of their own cribs, where any was counted."""
    rows, values = totals_in(scope)
    query = f"""SELECT
        total(dealer_hand_points + pone_hand_points) / sum(dealer_hand_count + pone_hand_count),
        total(dealer_crib_points) / sum(dealer_crib_count) FROM {rows}"""
    ((hand, crib),) = db.query(query, *values)
    return hand, crib


def finished_by_venue(db: Database, scope: Scope) -> Counter[Venue]:
    rows, values = totals_in(scope)
    query = f"SELECT venue, sum(games) FROM {rows} WHERE won >= 0 GROUP BY venue"
    return Counter({Venue(venue): games for venue, games in db.query(query, *values)})


def finished_as_partners(
    db: Database, scope: Scope, partner_numbers: tuple[int, ...]
) -> Counter[tuple[Venue, bool]]:
    """Return how many games were finished beside somebody, by venue and whether they were won."""
    rows, values = _beside(scope, partner_numbers)
    query = f"SELECT venue, won, count(*) FROM {rows} AND won IS NOT NULL GROUP BY 1, 2"
    found = db.query(query, *values)
    return Counter({(Venue(venue), bool(won)): games for venue, won, games in found})


def shared_games(
    db: Database, scope: Scope, rival_numbers: tuple[int, ...], before: int | None, limit: int
) -> list[SharedGame]:
    """Return the newest ended games against or beside an opponent, below any number given."""
    rows, values = rows_in(scope, "summaries_by_number")
    sources = {False: (f"{rows} WHERE TRUE", values), True: _beside(scope, rival_numbers)}
    found = []
    for together, (rows, values) in sources.items():
        query = f"SELECT ours.game, venue FROM {rows} AND ours.game < ? ORDER BY 1 DESC LIMIT ?"
        games = db.query(query, *values, before or inf, limit)
        found += [SharedGame(number, Venue(venue), together) for number, venue in games]
    return sorted(found, reverse=True)[:limit]


def _beside(scope: Scope, partner_numbers: tuple[int, ...]) -> tuple[str, list[object]]:
    """Return the games as partners, up to a condition that may be added to, and its values.

    A record that gives one person three seats names no partner.
    """
    everyone = Scope(scope.person, scope.numbers, "partners", venue=scope.venue)
    rows, values = rows_in(everyone, IN_COMPANY)
    beside = f"""{rows} CROSS JOIN seats AS partner
            ON partner.game = ours.game AND partner.seat = (ours.seat + 2) % 4
        WHERE +partner.person IN {sql_list(partner_numbers)}
        AND rivals NOT IN ({", ".join("?" * len(scope.rivals))})"""
    return beside, [*values, *scope.rivals]
