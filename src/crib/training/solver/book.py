"""A mark for every choice at every slot, into the book that the engine reads, and back.

The engine's c/book.c describes the book. Most slots are never reached and many are alike, so it is
about a tenth of the size of the marks.
"""

from array import array

import numpy as np

from crib.engine.hands import FIRST, RANKS
from crib.training.draft import Array
from crib.training.solver.slots import BRANCHES, ROOT, cards_held, children, places

STEPS = 14
OF_TWO = np.array([0, 1, 1 + STEPS // 2, 1 + STEPS], np.uint8)
"""The marks that a choice between two last cards can have."""
_MARKS = {held: (FIRST[held + 1] - FIRST[held]) * (held - 1) for held in (2, 3, 4)}


def write_book(shape: Array, marks: Array) -> bytes:
    rows, row_of = _rows(shape, marks)
    forks = np.where(row_of, 2 * row_of + 1, 0)
    words, known, below = array("I", [0] * 3), dict[tuple[int, ...], int](), children(shape)
    for slot, role in np.argwhere(shape > BRANCHES)[::-1].tolist():
        following = forks[below[slot, role] :][:RANKS].ravel().tolist()
        if bits := sum(1 << at for at, fork in enumerate(following) if fork):
            fork = (int(row_of[slot, role]), bits, *filter(None, following))
            if known.setdefault(fork, len(words)) == len(words):
                words.extend(fork)
            forks[slot, role] = 2 * known[fork]
    words[:3] = array("I", [len(words), *forks[ROOT]])
    return words.tobytes() + rows


def read_book(shape: Array, book: bytes) -> Array:
    """Return the marks, for a book of this shape."""
    words, (starts, count) = memoryview(book[: len(book) // 4 * 4]).cast("I"), places(shape)
    rows, marks = np.frombuffer(book, np.uint8, offset=4 * words[0]), np.zeros(count, np.uint8)
    below, waiting = children(shape), [(ROOT, role, words[1 + role]) for role in (0, 1)]
    while waiting:
        slot, role, fork = waiting.pop()
        branches = fork != 0 and fork % 2 == 0
        row = words[fork // 2] if branches else fork // 2
        if row:
            held, start = int(cards_held(shape[slot, role])), starts[slot, role]
            width, size = _bits(held), _MARKS[held]
            packed = rows[row : row + -(-size * width // 8)]
            found = (packed[:, None] >> np.arange(0, 8, width) & 2**width - 1).ravel()[:size]
            marks[start : start + size] = OF_TWO[found] if held == 2 else found
        if branches:
            present = (at for at in range(2 * RANKS) if words[fork // 2 + 1] >> at & 1)
            for word, at in enumerate(present, fork // 2 + 2):
                waiting.append((below[slot, role] + at // 2, at % 2, words[word]))
    return marks


def _bits(held: int) -> int:
    return 2 if held == 2 else 4


def _rows(shape: Array, marks: Array) -> tuple[bytes, Array]:
    """Return each different row once, and where each fork's begins. A blank row is at 0."""
    packed, row_of, starts = bytearray(1), np.zeros(shape.shape, np.int64), places(shape)[0]
    for held, size in _MARKS.items():
        here, width = cards_held(shape) == held, _bits(held)
        rows = np.lib.stride_tricks.sliding_window_view(marks, size)[starts[here]]
        rows = (rows + 6) // 7 if held == 2 else rows
        rows = np.pad(rows, ((0, 0), (0, -size % (8 // width))))
        rows = np.bitwise_or.reduce(
            [rows[:, at :: 8 // width] << at * width for at in range(8 // width)]
        )
        # They come out sorted, which also makes the book compress better.
        different, which = np.unique(
            np.ascontiguousarray(rows).view(f"V{rows.shape[1]}"), return_inverse=True
        )
        row_of[here] = (len(packed) + which.ravel() * rows.shape[1]) * rows.any(axis=1)
        packed += different.tobytes()
    return bytes(packed), row_of
