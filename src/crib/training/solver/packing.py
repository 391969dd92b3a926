"""A strategy into the book's four bits a choice, and back."""

import numpy as np

from crib.engine.book import BRANCHES, STEPS, Book, places
from crib.engine.hands import FIRST
from crib.engine.jit import kernel
from crib.engine.tables import Array
from crib.training.solver.solver import Solver

RARE = 0.05
"""A card played less often than this is left out, along with what remains of early iterations."""
LAST_CHOICE_STEP = 7
"""Nearly all of the book is the choice between two last cards, so that is always, never or half."""


def pack(solver: Solver) -> Book:
    """Rounded, and without the hands that the rounded strategy never brings to a slot."""
    rounded = _book(solver, solver.average)
    return _book(solver, solver.as_played(unpack(solver, rounded)))


def unpack(solver: Solver, book: Book) -> Array:
    strategy = np.zeros_like(solver.average)
    marks = np.stack([book.marks & 15, book.marks >> 4], axis=1).ravel()
    _read(
        solver.shape.ravel(), solver.starts.ravel(), strategy, places(book.shape)[0].ravel(), marks
    )
    return strategy


def _book(solver: Solver, strategy: Array) -> Book:
    starts, count = places(solver.shape)
    marks = np.zeros(count + count % 2, np.uint8)
    _write(solver.shape.ravel(), solver.starts.ravel(), strategy, starts.ravel(), marks)
    return Book(solver.shape, marks[::2] | marks[1::2] << 4)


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
