"""A strategy rounded into the book's marks, and back."""

import numpy as np

from crib.engine.hands import FIRST
from crib.training.draft import Array
from crib.training.solver.book import STEPS, read_book, write_book
from crib.training.solver.facts import kernel
from crib.training.solver.slots import BRANCHES, places
from crib.training.solver.solver import Solver

RARE = 0.05
"""A card played less often than this is left out, along with what remains of early iterations."""
LAST_CHOICE_STEP = 7
"""Nearly all of the book is the choice between two last cards, so that is always, never or half."""


def pack(solver: Solver) -> bytes:
    """Return the solver's strategy as a book.

    It is rounded, and without the hands that the rounded strategy never brings to a slot.
    """
    rounded = _strategy(solver, _marks(solver, solver.average))
    return write_book(solver.shape, _marks(solver, solver.as_played(rounded)))


def unpack(solver: Solver, book: bytes) -> Array:
    return _strategy(solver, read_book(solver.shape, book))


def _strategy(solver: Solver, marks: Array) -> Array:
    strategy, shape = np.zeros_like(solver.average), solver.shape
    _read(shape.ravel(), solver.starts.ravel(), strategy, places(shape)[0].ravel(), marks)
    return strategy


def _marks(solver: Solver, strategy: Array) -> Array:
    starts, count = places(solver.shape)
    marks = np.zeros(count, np.uint8)
    _write(solver.shape.ravel(), solver.starts.ravel(), strategy, starts.ravel(), marks)
    return marks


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
