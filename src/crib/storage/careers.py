"""The sums that careers are made of, each over the totals or the summaries in a scope."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from math import inf
from typing import Any

from crib.core.cards import Card
from crib.core.match import SKUNK_POINTS, WIN_POINTS
from crib.storage.chance import Sample
from crib.storage.database import Database
from crib.storage.games import games_before_fork
from crib.storage.migrations.totals import COST_SCALE
from crib.storage.results import AMOUNTS, BestHand, Result
from crib.storage.scope import IN_COMPANY, Scope, conditions, rows_in, sql_list, totals_in
from crib.storage.ticks import moment_of, ticks

_MARGIN = "abs(score - their_score) * iif(won, 1, -1)"
_POINTS = f"iif(skunk, {SKUNK_POINTS}, {WIN_POINTS})"
_TALLY = f"count(*), total(iif(won, {_POINTS}, 0)), total(won), total({_MARGIN})"
_TOTALS = {
    "games": "sum(games * (won >= 0))",
    "wins": "sum(games * (won = 1))",
    "scored": "sum(scored)",
    "margin": "sum(iif(won = 1, gaps, -gaps))",
    **{
        f"skunks {how} {degree}": f"sum(games * (won = {won} AND skunk = {degree}))"
        for how, won in (("given", 1), ("taken", 0))
        for degree in range(1, 5)
    },
    **{name: f"sum({name})" for name in ("abandoned", "assisted", "replayed", *AMOUNTS)},
}
_COSTS = ("tosses", "toss_win", "toss_points", "plays", "play_win", "play_points")
_ANALYSED = "CROSS JOIN analyses USING (game, seat)"
LATEST = "ORDER BY ended DESC, started DESC, game DESC LIMIT ?"
_BETWEEN = "won IS NOT NULL AND ended >= ? AND ended < ?"
_USUAL_STREAK = 8

# Results


def totals(db: Database, scope: Scope) -> Counter[str]:
    """Return the sums of the games."""
    rows, values = totals_in(scope)
    (sums,) = db.query(f"SELECT {', '.join(_TOTALS.values())} FROM {rows}", *values)
    return Counter({name: total or 0 for name, total in zip(_TOTALS, sums, strict=True)})


def games_by_rivals(db: Database, scope: Scope) -> dict[str, int]:
    """Return how many games have ended against each value of `summaries.rivals`."""
    rows, values = totals_in(scope)
    return dict(db.query(f"SELECT rivals, sum(games) FROM {rows} GROUP BY rivals", *values))


def wins_and_losses(db: Database, scope: Scope) -> tuple[int, int]:
    """Return the games won and lost. A head-to-head leaves out those that a third player won."""
    rows, values = totals_in(scope)
    query = f"SELECT total(games * (won = 1)), total(games * (won = 0)) FROM {rows}"
    ((wins, losses),) = db.query(query, *values)
    third_won, _ = at_three(db, scope)
    return int(wins), int(losses) - third_won


def records_by_rivals(db: Database, scope: Scope) -> dict[str, tuple[int, int, datetime]]:
    """Return a whole career's games finished, wins and last ending, by `summaries.rivals`."""
    rows, values = totals_in(scope)
    query = f"""SELECT rivals, {_TOTALS["games"]}, {_TOTALS["wins"]},
            (SELECT max(ended) FROM summaries
            WHERE person IN {sql_list(scope.numbers)} AND rivals = ours.rivals)
        FROM {rows} AS ours GROUP BY rivals"""
    return {
        rivals: (games, wins, moment_of(ended))
        for rivals, games, wins, ended in db.query(query, *values)
    }


def rivals_at_three(db: Database, scope: Scope) -> set[str]:
    """Return the values of `summaries.rivals` that have been met at a table of three."""
    rows, values = totals_in(scope)
    query = f"SELECT rivals FROM {rows} WHERE table_name = 'three'"
    return {rivals for (rivals,) in db.query(query, *values)}


def records_by_partner(db: Database, scope: Scope) -> dict[int, tuple[int, int, datetime]]:
    """Return the games finished, the wins and the last ending, by the number of a human partner.

    A record that gives one person all the other seats names no partner.
    """
    rows, values = rows_in(scope, IN_COMPANY)
    query = f"""SELECT partner.person, count(won), total(won), max(ended) FROM {rows}
        CROSS JOIN seats AS partner
            ON partner.game = ours.game AND partner.seat = (ours.seat + 2) % 4
        WHERE table_name = 'partners' AND partner.person NOT IN {sql_list(scope.numbers)}
        AND partner.person IS NOT NULL AND NOT EXISTS (SELECT 1 FROM seats
            WHERE game = ours.game AND +person = partner.person AND seat != partner.seat)
        GROUP BY partner.person"""
    return {
        partner: (games, int(wins), moment_of(ended))
        for partner, games, wins, ended in db.query(query, *values)
    }


def result_of(db: Database, game: int, seat: int) -> Result | None:
    query = """SELECT won, score, their_score, skunk FROM summaries
        WHERE game = ? AND seat = ? AND won IS NOT NULL"""
    return next((Result(bool(won), *rest) for won, *rest in db.query(query, game, seat)), None)


def best_hand(db: Database, scope: Scope) -> BestHand | None:
    """Return the best hand or crib. Of equal ones, the first held stands."""
    rows, values = rows_in(scope, "summaries_by_hand")
    found = db.query(
        f"""SELECT best_points, best_cards, best_crib, ended FROM {rows}
        ORDER BY best_points DESC, ended, game LIMIT 1""",
        *values,
    )
    if not found:
        return None
    points, codes, crib, ended = found[0]
    with _readable(db, "a best hand"):
        if not codes:
            return BestHand(points, (), None, bool(crib), moment_of(ended))
        *cards, starter = map(Card, codes.split())
        return BestHand(points, tuple(cards), starter, bool(crib), moment_of(ended))


def outcomes(db: Database, scope: Scope) -> str:
    """Return every finished game in the order of play, as `1` for a win and `0` for a loss."""
    rows, values = won_or_lost(scope)
    query = (
        f"SELECT group_concat(won, '') FROM (SELECT won FROM {rows} ORDER BY ended, started, game)"
    )
    return db.query(query, *values)[0][0] or ""


def streak(db: Database, scope: Scope) -> int:
    """Return the present run: wins above zero, losses below. It reads little further back."""
    limit = _USUAL_STREAK
    while True:
        latest = [result.won for result in reversed(latest_results(db, scope, limit))]
        length = next((at for at, won in enumerate(latest) if won != latest[0]), len(latest))
        if length < limit:
            return length if latest and latest[0] else -length
        limit *= _USUAL_STREAK


def latest_results(db: Database, scope: Scope, limit: int) -> list[Result]:
    """Return the last games to finish, oldest first."""
    rows, values = won_or_lost(scope)
    found = db.query(f"SELECT won, score, their_score, skunk FROM {rows} {LATEST}", *values, limit)
    return [Result(bool(won), *rest) for won, *rest in reversed(found)]


def latest_games(db: Database, scope: Scope, skipped: int, limit: int) -> list[int]:
    """Return the numbers of the last games to end, newest first, after passing over so many."""
    rows, values = rows_in(scope)
    found = db.query(f"SELECT game FROM {rows} {LATEST} OFFSET ?", *values, limit, skipped)
    return [game for (game,) in found]


def at_three(db: Database, scope: Scope) -> tuple[int, int]:
    """Return what a head-to-head owes to games of three.

    There the rival need not be the best other. It is the games that the third won, and what to add
    to the margins to make them the rival's.
    """
    if not scope.opponent_numbers:
        return 0, 0
    rows, values = rows_in(scope, IN_COMPANY)
    ((neither, points),) = db.query(
        f"""SELECT total(NOT ours.won AND NOT rival.won), total(ours.their_score - rival.score)
        FROM {rows} CROSS JOIN summaries AS rival ON {rivals_row(scope)}
        WHERE ours.table_name = 'three'""",
        *values,
    )
    return int(neither), int(points)


def worst_skunks(db: Database, limit: int) -> list[tuple[int, int, datetime, Result]]:
    """Return each skunk with its game, seat and time: the worst first, and then the latest.

    A game has a row for each of its players, and none for its visitors.
    """
    rows = db.query(
        """SELECT game, seat, ended, won, score, their_score, skunk
        FROM summaries CROSS JOIN seats USING (game, seat) WHERE skunk > 0 AND kind = 'player'
        ORDER BY skunk DESC, abs(score - their_score) DESC, ended DESC, started DESC, game DESC
        LIMIT ?""",
        limit,
    )
    with _readable(db, "a result"):
        return [
            (game, seat, moment_of(ended), Result(bool(won), *rest))
            for game, seat, ended, won, *rest in rows
        ]


# Nights and matches


def last_finish(db: Database, scope: Scope, before: datetime | None = None) -> datetime | None:
    rows, values = rows_in(scope)
    query = f"SELECT ended FROM {rows} WHERE won IS NOT NULL AND ended < ? {LATEST}"
    found = db.query(query, *values, ticks(before) if before else inf, 1)
    return moment_of(found[0][0]) if found else None


def tally_between(db: Database, scope: Scope, start: datetime, end: datetime) -> list[int]:
    """Return the games finished in a period, their game points, the wins and the spread."""
    rows, values = rows_in(scope)
    query = f"SELECT {_TALLY} FROM {rows} WHERE {_BETWEEN}"
    return [int(total) for total in db.query(query, *values, ticks(start), ticks(end))[0]]


def tallies_by_moment(
    db: Database, scope: Scope, start: datetime, end: datetime
) -> list[tuple[datetime, list[int]]]:
    """Return the same figures for each moment at which games finished, the latest first."""
    rows, values = rows_in(scope)
    query = f"SELECT ended, {_TALLY} FROM {rows} WHERE {_BETWEEN} GROUP BY 1 ORDER BY 1 DESC"
    found = db.query(query, *values, ticks(start), ticks(end))
    return [(moment_of(ended), [*map(int, sums)]) for ended, *sums in found]


def match_sums(db: Database, scope: Scope) -> list[Any]:
    """Return a row for each match, the latest first.

    It has the last game and its end, the length in words, the wins, the losses, each side's game
    points, the spread, and at a table of three each game's scores, as JSON with commas between.
    """
    tests, values = conditions(scope)
    rows = f"(SELECT * FROM summaries INDEXED BY summaries_by_game WHERE {tests}) AS ours"
    # SQLite takes `game` from the row that `max` picks.
    sums = f"""SELECT game, max(ours.ended) AS last,
            substr(match_place, 1, instr(match_place, ',') - 1),
            sum(won), sum(NOT won), sum(iif(won, {_POINTS}, 0)), sum(iif(won, 0, {_POINTS})),
            sum({_MARGIN}), group_concat(three_scores)
        FROM games INDEXED BY games_by_match CROSS JOIN {rows} ON games.id = game
        WHERE match_uid IS NOT NULL AND won IS NOT NULL"""
    found = db.query(f"{sums} AND match_uid NOT GLOB '*-fork-*' GROUP BY match_uid", *values)
    # A match that went on differently on two devices is two, which share their first games.
    forks = "SELECT DISTINCT match_uid FROM games WHERE match_uid GLOB '*-fork-*'"
    for (fork,) in db.query(forks):
        theirs = "(match_uid = ? OR game IN (SELECT value FROM json_each(?)))"
        shared = json.dumps(games_before_fork(db, fork))
        found += db.query(f"{sums} AND {theirs} GROUP BY NULL", *values, fork, shared)
    return sorted(found, key=lambda row: (row[1], row[0]), reverse=True)


# The luck of the cards


def chance_totals(db: Database, scope: Scope) -> Counter[str]:
    """Return the sum of the games' tallies of chance."""
    rows, values = totals_in(scope, "chance_totals")
    sums = ", ".join(f"sum({part})" for part in Sample._fields)
    found = db.query(f"SELECT figure, {sums} FROM {rows} GROUP BY figure", *values)
    return Counter(
        {
            f"{figure} {part}": amount
            for figure, *amounts in found
            for part, amount in zip(Sample._fields, amounts, strict=True)
        }
    )


def has_counted_seed(db: Database, scope: Scope, seed: int) -> bool:
    """Return whether any ended game of the person's has put these decks in their tallies."""
    query = f"SELECT 1 FROM summaries WHERE person IN {sql_list(scope.numbers)}"
    return bool(db.query(f"{query} AND chance_seed = ? LIMIT 1", str(seed)))


# The coach's analysis. Costs are decisions, win chance and points: of the tosses, then the plays.


def analysis_totals(db: Database, scope: Scope) -> Sequence[Any]:
    """Return how many games were analysed and assisted, and then their costs."""
    rows, values = totals_in(scope, "cost_totals")
    counts = ("games", "assisted", "tosses", "plays")
    sums = (
        f"coalesce(sum({name}) / {1 if name in counts else float(COST_SCALE)}, 0)"
        for name in ("games", "assisted", *_COSTS)
    )
    return tuple(db.query(f"SELECT {', '.join(sums)} FROM {rows}", *values)[0])


def most_unanalysed(db: Database, scope: Scope, version: str) -> int:
    """Return how many games have cards, were not abandoned and lack that version's analysis."""
    (results, values), (costs, _) = totals_in(scope), totals_in(scope, "cost_totals")
    query = f"""SELECT (SELECT total(gradable) FROM {results})
        - (SELECT total(gradable) FROM {costs} WHERE version = ?)"""
    return int(db.query(query, *values, *values, version)[0][0])


def count_mistakes(db: Database, scope: Scope) -> int:
    """Return how many mistakes practice can set."""
    rows, values = totals_in(scope, "mistake_totals")
    return int(db.query(f"SELECT total(games) FROM {rows}", *values)[0][0])


def latest_analyses(db: Database, scope: Scope, limit: int) -> list[Any]:
    """Return the costs in each of the last games analysed, newest first."""
    rows, values = rows_in(scope)
    limit = min(limit, _count_analysed(db, scope))
    return db.query(f"SELECT {', '.join(_COSTS)} FROM {rows} {_ANALYSED} {LATEST}", *values, limit)


def unassisted_analyses(db: Database, scope: Scope, limit: int, version: str) -> list[Any]:
    """Return the table, decisions and win chance lost in the last games that had no help."""
    costs, values = totals_in(scope, "cost_totals")
    query = f"SELECT total(games - assisted) FROM {costs} WHERE version = ?"
    limit = min(limit, int(db.query(query, *values, version)[0][0]))
    rows, values = rows_in(scope)
    return db.query(
        f"""SELECT ours.table_name, tosses + plays, toss_win + play_win FROM {rows} {_ANALYSED}
        WHERE NOT analyses.assisted AND version = ? AND tosses + plays {LATEST}""",
        *(*values, version, limit),
    )


def latest_occasions(db: Database, scope: Scope, limit: int) -> list[Any]:
    """Return the number, end, table and occasions of the last games analysed, oldest first."""
    rows, values = rows_in(scope)
    return db.query(
        f"""SELECT game, ended, table_name, found
        FROM (SELECT game, seat, ended, started, table_name FROM {rows} {_ANALYSED} {LATEST})
        CROSS JOIN occasions USING (game, seat) ORDER BY ended, started, game""",
        *(*values, min(limit, _count_analysed(db, scope))),
    )


def _count_analysed(db: Database, scope: Scope) -> int:
    """Return a count at which a search for analyses can stop, short of the start of a career."""
    rows, values = totals_in(scope, "cost_totals")
    return int(db.query(f"SELECT total(games) FROM {rows}", *values)[0][0])


def won_or_lost(scope: Scope) -> tuple[str, list[object]]:
    """Return the games won or lost. A head-to-head leaves out those that a third player won."""
    rows, values = rows_in(scope, "" if scope.opponent is None else "summaries_by_rivals")
    if not scope.opponent_numbers:
        return f"{rows} WHERE won IS NOT NULL", values
    lost_too = f"SELECT 1 FROM summaries AS rival WHERE {rivals_row(scope)} AND NOT rival.won"
    decided = f"won OR table_name != 'three' OR NOT EXISTS ({lost_too})"
    return f"{rows} WHERE won IS NOT NULL AND ({decided})", values


def rivals_row(scope: Scope) -> str:
    # The plus has SQLite look the row up by its game.
    return f"rival.game = ours.game AND +rival.person IN {sql_list(scope.opponent_numbers)}"


@contextmanager
def _readable(db: Database, what: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, OverflowError) as error:
        raise db.damaged(f"{what} is unreadable: {error}") from error
