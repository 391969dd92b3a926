"""A strategy rounded into the book's marks, and back."""

import numpy as np

from crib.engine.hands import FIRST
from crib.training.draft import Array
from crib.training.solver.book import STEPS, read_book, write_book
from crib.training.solver.facts import kernel
from crib.training.solver.slots import BRANCHES, places, strategy_starts
from crib.training.solver.solver import Solver

RARE = 0.05
"""A card played less often than this is left out, along with what remains of early iterations."""
LAST_CHOICE_STEP = 7
"""Nearly all of the book is the choice between two last cards, so that is always, never or half."""


def pack(solver: Solver) -> bytes:
    """Return the solver's strategy as a book.

    It is rounded, and without the hands that the rounded strategy never brings to a slot.
    """
    rounded = strategy_of(solver.shape, marks_of(solver.shape, solver.average))
    return write_book(solver.shape, marks_of(solver.shape, solver.as_played(rounded)))


def unpack(solver: Solver, book: bytes) -> Array:
    return strategy_of(solver.shape, read_book(solver.shape, book))


def strategy_of(shape: Array, marks: Array) -> Array:
    starts, entries = strategy_starts(shape)
    strategy = np.zeros(entries, np.float32)
    _read(shape.ravel(), starts.ravel(), strategy, places(shape)[0].ravel(), marks)
    return strategy


def marks_of(shape: Array, strategy: Array) -> Array:
    starts, count = places(shape)
    marks = np.zeros(count, np.uint8)
    _write(shape.ravel(), strategy_starts(shape)[0].ravel(), strategy, starts.ravel(), marks)
    return marks


def overwrite(shape: Array, strategy: Array, first_cards: Array) -> None:
    """Make a strategy play as that of a trunk does, and elsewhere only its likeliest card."""
    _overwrite(shape.ravel(), strategy_starts(shape)[0].ravel(), strategy, first_cards)


@kernel()
def _overwrite(shape: Array, starts: Array, strategy: Array, first_cards: Array) -> None:
    for fork in range(len(shape)):
        held = shape[fork] % BRANCHES
        for hand in range(FIRST[held + 1] - FIRST[held] if held > 1 else 0):
            at, likeliest, given = starts[fork] + hand * held, 0, False
            for card in range(held):
                if strategy[at + card] > strategy[at + likeliest]:
                    likeliest = card
                given |= at < len(first_cards) and first_cards[at + card] > 0
            for card in range(held if strategy[at + likeliest] else 0):
                strategy[at + card] = first_cards[at + card] if given else card == likeliest


@kernel()
def _write(shape: Array, starts: Array, strategy: Array, places: Array, marks: Array) -> None:
    for fork in range(len(shape)):
        held = shape[fork] % BRANCHES
        step = LAST_CHOICE_STEP if held == 2 else 1
        for hand in range(FIRST[held + 1] - FIRST[held] if held > 1 else 0):
            at = starts[fork] + hand * held
            total = kept = so_far = 0.0
            for card in range(held):
                total += strategy[at + card]
            for card in range(held):
                kept += strategy[at + card] * (strategy[at + card] > RARE * total)
            for card in range(held - 1 if kept > 0 else 0):
                so_far += strategy[at + card] * (strategy[at + card] > RARE * total)
                mark = 1 + step * round(STEPS / step * so_far / kept)
                marks[places[fork] + hand * (held - 1) + card] = mark


@kernel()
def _read(shape: Array, starts: Array, strategy: Array, places: Array, marks: Array) -> None:
    for fork in range(len(shape)):
        held = shape[fork] % BRANCHES
        for hand in range(FIRST[held + 1] - FIRST[held] if held > 1 else 0):
            at, before = places[fork] + hand * (held - 1), 1
            for card in range(held if marks[at] else 0):
                mark = marks[at + card] if card < held - 1 else STEPS + 1
                strategy[starts[fork] + hand * held + card] = mark - before
                before = mark
