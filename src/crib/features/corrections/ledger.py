"""Taking games out of careers and putting them back, in the caller's transaction.

A game here is from one player's side, and stands for its part in that player's career.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from crib.core.actions import Deal
from crib.features.career.results import add_to_totals
from crib.features.career.summary import Summary, add_summary, summarise
from crib.storage.database import DamagedFileError, Database
from crib.storage.games import StoredGame, games_at_table
from crib.storage.moves import events_of, load_moves
from crib.storage.people import player_id
from crib.storage.scope import ticks

_PAIRING = "player = ? AND opponent = ? AND table_name = ?"
_SUMS = ("assisted", "tosses", "toss_win", "toss_points", "plays", "play_win", "play_points")


def take_out(db: Database, games: Iterable[StoredGame]) -> None:
    pairings = defaultdict(list)
    for game in filter(_counts, games):
        pairings[game.player, game.opponent, game.table].append(game)
    for leaving in pairings.values():
        _take_from_pairing(db, leaving)


def put_in(db: Database, games: Iterable[StoredGame]) -> None:
    for game in filter(_counts, games):
        if summary := _summary(db, game):
            add_summary(db, game, summary)
        owner = game.id, player_id(db, game.player)
        db.query(
            "UPDATE analyses SET opponent = ? WHERE game = ? AND player = ?", game.opponent, *owner
        )


def total_analyses(db: Database) -> None:
    db.query("DELETE FROM analysis_totals")
    db.query(
        f"""INSERT INTO analysis_totals
        SELECT player, opponent, table_name, count(*), {", ".join(f"sum({c})" for c in _SUMS)}
        FROM analyses GROUP BY player, opponent, table_name"""
    )


def _take_from_pairing(db: Database, leaving: Sequence[StoredGame]) -> None:
    """Take games out of one pairing's totals.

    It subtracts if that will do, since counting the rest afresh replays them all.
    """
    first, numbers = leaving[0], {game.id for game in leaving}
    key = player_id(db, first.player), first.opponent, first.table
    _delete_results(db, leaving)
    best = {game for (game,) in db.query(f"SELECT game FROM best_hands WHERE {_PAIRING}", *key)}
    summaries = [] if best & numbers else [s for game in leaving if (s := _summary(db, game))]
    if len(summaries) == len(leaving):
        for summary in summaries:
            add_to_totals(db, first, {name: -amount for name, amount in summary.amounts.items()})
        db.query(f"DELETE FROM totals WHERE {_PAIRING} AND total = 0", *key)
        return
    for table in ("totals", "best_hands"):
        db.query(f"DELETE FROM {table} WHERE {_PAIRING}", *key)
    at_table = filter(_counts, games_at_table(db, first.player, first.table))
    staying = [g for g in at_table if g.opponent == first.opponent and g.id not in numbers]
    _delete_results(db, staying)
    put_in(db, staying)


def _delete_results(db: Database, games: Sequence[StoredGame]) -> None:
    keys = [(player_id(db, g.player), ticks(g.ended or g.started), g.id) for g in games]
    db.many("DELETE FROM results WHERE player = ? AND ended = ? AND game = ?", keys)


def _counts(game: StoredGame) -> bool:
    return game.ended is not None and not game.setup.from_position


def _summary(db: Database, game: StoredGame) -> Summary | None:
    """Return a game's summary, or None if it is damaged, which must not bar its own removal."""
    try:
        moves = load_moves(db, game)
        deals = [move.action for move in moves if isinstance(move.action, Deal)]
        return summarise(game, events_of(moves), deals)
    except (DamagedFileError, ValueError):
        return None
