"""Storing one summary for each ended game and person's seat. `careers` adds them up."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence

from crib.core.events import Event
from crib.core.rules import Rules
from crib.storage.database import Database
from crib.storage.moves import events_of, load_moves
from crib.storage.results import AMOUNTS, Summary
from crib.storage.stored_game import Status, StoredGame
from crib.storage.summarising import summarise_each
from crib.storage.ticks import ticks

_COLUMNS = (
    *("person", "rivals", "ended", "started", "game", "seat", "table_name"),
    *("abandoned", "assisted", "replayed", "venue", "dealt_first"),
    *("won", "score", "their_score", "skunk", "three_scores"),
    *AMOUNTS,
    *("best_points", "best_cards", "best_crib", "chance", "chance_seed", "has_cards"),
)
ADD_SUMMARY = f"""INSERT INTO summaries ({", ".join(_COLUMNS)})
    VALUES ({", ".join("?" * len(_COLUMNS))})"""


def summarise_game(db: Database, stored: StoredGame) -> None:
    """Replay a stored game and write its summaries, in place of any that it had.

    One that is in play, or that began from a position, has none.
    """
    if stored.ended is None or stored.setup.from_position:
        return
    moves = load_moves(db, stored)
    actions = [move.action for move in moves]
    store_summaries(db, stored, summarise_each(stored, events_of(moves), actions))


def record_game(db: Database, stored: StoredGame, events: Sequence[Event]) -> None:
    """Write the summaries of a game that Crib dealt and that has just ended, given its events."""
    store_summaries(db, stored, summarise_each(stored, events))


def store_summaries(db: Database, stored: StoredGame, summaries: Mapping[int, Summary]) -> None:
    """Write a stored game's summaries, which are given by seat."""
    query = "SELECT coalesce(person, name) FROM seats WHERE game = ? ORDER BY seat"
    with db.transaction():
        sitters = [sitter for (sitter,) in db.query(query, stored.id)]
        db.query("DELETE FROM summaries WHERE game = ?", stored.id)
        db.many(ADD_SUMMARY, [summary_row(stored, sitters, *each) for each in summaries.items()])


def summary_row(
    game: StoredGame, sitters: Sequence[int | str], seat: int, summary: Summary
) -> list[object]:
    """Return the values for `ADD_SUMMARY`. A sitter is a person's number or a computer's name."""
    assert game.ended is not None
    result, hand, finished = summary.result, summary.best_hand, game.status is Status.FINISHED
    row: list[object] = [sitters[seat], _rivals(game.rules, sitters, seat)]
    row += [ticks(game.ended), ticks(game.started), game.id, seat, game.table]
    row += [game.status is Status.ABANDONED, finished and game.assisted]
    row += [finished and game.setup.replay is not None, game.venue.value, summary.dealt_first]
    if result:
        three_scores = json.dumps(result.three_scores) if result.three_scores else None
        row += [result.won, result.score, result.their_score, result.skunk, three_scores]
    else:
        row += [None] * 5
    row += [summary.amounts[name] for name in AMOUNTS]
    if hand:
        codes = " ".join(card.code for card in (*hand.cards, hand.starter) if card)
        row += [hand.points, codes, hand.crib]
    else:
        row += [None] * 3
    seed = str(game.setup.seed) if summary.chance else None
    return [*row, _packed(summary.chance), seed, summary.has_cards]


def _rivals(rules: Rules, sitters: Sequence[int | str], seat: int) -> str:
    """Return who sat against a seat, as text that is the same however they sat: `[7, "club"]`."""
    others = {each for at, each in enumerate(sitters) if rules.side(at) != rules.side(seat)}
    return json.dumps(sorted(others - {sitters[seat]}, key=str))


def _packed(chance: Counter[str]) -> str | None:
    """Return the tallies of chance as JSON, with a list for the parts of each figure."""
    figures: dict[str, list[int]] = {}
    for name, amount in chance.items():
        figures.setdefault(name.rpartition(" ")[0], []).append(amount)
    return json.dumps(figures, separators=(",", ":")) if figures else None
