"""The last holes: solving each pair of needs, and packing as much of that as can be shipped.

The engine's c/last_holes.c reads the result.
"""

from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from crib.engine.hands import FIRST, HANDS, KEEPS, RANKS
from crib.engine.tables import LAST_HOLES
from crib.training.draft import Array, DraftTables
from crib.training.sixes import RANK_COUNTS, WHOLE_PACK, ways_from
from crib.training.solver.book import write_book
from crib.training.solver.packing import marks_of, overwrite, strategy_of
from crib.training.solver.race import ORDERS, RaceSolver, Strategy
from crib.training.solver.slots import ROOT, cards_held, children, strategy_starts, trunk
from crib.training.workshop import Workshop

Needs = tuple[int, int]
"""Pone's and the dealer's."""
EVERY_PAIR: list[Needs] = list(product(range(1, LAST_HOLES + 1), range(1, LAST_HOLES + 1)))

CARDS_SHIPPED = 4
LEAST_REACH = 2e-3
"""The last of those cards is shipped only after three that fall at least this often."""
LEAST_LIKING = 2**-3
"""The play of a keep that is made less readily than this is not shipped."""
PARTS = 3
"""A hand's mixture of cards is rounded to so many parts. Among many hands that evens out."""
LIKING_STEPS, APPEAL_STEPS = 4, 2
"""As c/last_holes.c has them."""

_PLACES = 5 ** np.arange(RANKS)[::-1]
_CODES = RANK_COUNTS @ _PLACES
"""A hand's ranks in base 5. They add up as hands do, and fall as a keep's number rises."""
_WAYS = ways_from(WHOLE_PACK, RANK_COUNTS)[0]
_HEELS_WINS = np.array([np.zeros(len(KEEPS)), np.ones(len(KEEPS))])


class Solution(NamedTuple):
    """What is shipped for one pair of needs. Each array is by role and keep."""

    liking: Array
    appeal: Array
    book: bytes
    chances: Array
    """Of winning."""
    gain: float
    """Of a best reply to it, with the solver's likeliest card wherever the book has none."""


def last_holes(shop: Workshop, draft: DraftTables, copies: Sequence[int], iterations: int) -> bytes:
    """Solve every pair of needs, with a checkpoint after each, and return the packed solutions."""
    solver, solved = RaceSolver(draft, copies), dict[Needs, Solution]()
    for number in shop.track(range(len(EVERY_PAIR)), "The last holes"):
        pone, dealer = needs = EVERY_PAIR[number]
        heels = solved[pone, dealer - 2].chances if dealer > 2 else _HEELS_WINS
        solve = partial(_solve, solver, needs, heels, iterations)
        solved[needs] = shop.once(f"holes-{pone}-{dealer}", solve)
    gains = [solution.gain for solution in solved.values()]
    shop.say(
        f"In the last holes a best reply gains {np.mean(gains):.2%}, at most {max(gains):.2%}."
    )
    return packed(list(solved.values()))


def packed(solutions: Sequence[Solution]) -> bytes:
    likings, appeals = [each.liking for each in solutions], [each.appeal for each in solutions]
    tables = np.array([likings, appeals], np.int8).tobytes()
    chances = np.clip([each.chances for each in solutions], 0, 1)
    tables += np.round(255 * chances).astype(np.uint8).tobytes()
    books = [each.book + bytes(-len(each.book) % 4) for each in solutions]
    book_at = np.cumsum([4 * len(books) + len(tables), *map(len, books[:-1])])
    return b"".join((book_at.astype("<u4").tobytes(), tables, *books))


def _solve(solver: RaceSolver, needs: Needs, heels: Array, iterations: int) -> Solution:
    strategy = solver.solve(needs, heels, iterations)
    chances = solver.best_replies(needs, heels, strategy)
    liking, appeal, book, shipped = rounded_off(solver, strategy, 2 * iterations)
    return Solution(liking, appeal, book, chances, solver.gain(needs, heels, shipped))


def rounded_off(
    solver: RaceSolver, strategy: Strategy, sweeps: int
) -> tuple[Array, Array, bytes, Strategy]:
    """Return a `Solution`'s liking, appeal and book, and the strategy of one who goes by them.

    The play that was given is overwritten. Like a search, it does not mix beyond the book.
    """
    appeal = np.array([_appeal(solver, each, sweeps) for each in strategy.keeps])
    keeps = np.array([solver.kept(_odds(solver, each)) for each in appeal])
    liking = _liking(keeps)
    shipped = liking >= LEAST_LIKING
    steps = np.round(LIKING_STEPS * np.log2(np.maximum(liking, LEAST_LIKING / 4)))
    shape = trunk(solver.shape, CARDS_SHIPPED)
    marks = marks_of(shape, _where_reached(shape, strategy.play, shipped))
    overwrite(solver.shape, strategy.play, strategy_of(shape, marks))
    steps = np.where(liking >= LEAST_LIKING / 4, steps, np.iinfo(np.int8).min)
    return steps, appeal, write_book(shape, marks), Strategy(keeps, strategy.play)


def _liking(keeps: Array) -> Array:
    liking: Array = keeps / _WAYS[KEEPS] * _WAYS[KEEPS].sum()
    return liking


def _odds(solver: RaceSolver, appeal: Array) -> Array:
    """Return the odds of each split of each six, for one who goes by each keep's appeal."""
    odds: Array = np.exp2(appeal / APPEAL_STEPS)[solver.splits]
    odds /= odds.sum(axis=0)
    return odds


def _appeal(solver: RaceSolver, keeps: Array, sweeps: int) -> Array:
    """Return an appeal for each keep, such that keeps are made about as often as these are.

    The opponent meets only the keep, so one number for each does as well as odds for every six.
    """
    wanted, appeal, limits = _liking(keeps) + 1e-4, np.zeros(len(KEEPS)), np.iinfo(np.int8)
    step = np.zeros(len(KEEPS))
    for _ in range(sweeps):
        made = _liking(solver.kept(_odds(solver, appeal))) + 1e-4
        # With momentum, since a keep that always beats another must get far above it.
        step = 0.85 * step + APPEAL_STEPS * np.log2(wanted / made)
        appeal = np.clip(appeal + step, limits.min, limits.max)
    return np.round(appeal)


def _where_reached(shape: Array, play: Array, shipped: Array) -> Array:
    """Return the play of the keeps that are `shipped`, without its rarer lines."""
    (starts, entries), below = strategy_starts(shape), children(shape)
    kept = np.zeros(entries, np.float32)
    # Each has a slot, how often it is reached, the cards played, and each role's among them.
    waiting = [(ROOT, 1.0, 0, np.zeros((2, RANKS), int))]
    while waiting:
        slot, reach, cards, played = waiting.pop()
        role = cards % 2
        held = int(cards_held(shape[slot, role]))
        if not held or (cards == CARDS_SHIPPED - 1 and reach < LEAST_REACH):
            continue
        hands = slice(FIRST[held], FIRST[held + 1])
        row = slice(starts[slot, role], starts[slot, role] + held * len(HANDS[hands]))
        wholes = np.searchsorted(-_CODES[KEEPS], -(_CODES[hands] + played[role] @ _PLACES))
        weights = play[row].reshape(-1, held) * shipped[role, wholes, None]
        so_far = weights.cumsum(axis=1) / np.maximum(weights.sum(axis=1, keepdims=True), 1e-30)
        kept[row] = np.diff(np.round(PARTS * so_far), prepend=0).ravel()
        if cards < CARDS_SHIPPED - 1 and weights.any():
            chances = weights * (ORDERS[wholes] * _WAYS[KEEPS][wholes])[:, None]
            by_rank = np.bincount(np.ravel(HANDS[hands]), chances.ravel()) / chances.sum()
            for rank in by_rank.nonzero()[0]:
                after = played.copy()
                after[role, rank] += 1
                waiting.append((below[slot, role] + rank, reach * by_rank[rank], cards + 1, after))
    return kept
