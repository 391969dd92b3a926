"""The two records that the kernels work on.

Numba passes a record as one pointer, where each array would cost seven words and a reference
count at every call. The search makes some 100,000 calls for one lead.
"""

from typing import Any

import numpy as np

from crib.core.cards import rank_value
from crib.core.scoring import MAX_COUNT
from crib.engine.book import STEPS, Book, children, places
from crib.engine.habits import HABITS, OFF_BOOK
from crib.engine.hands import HANDS, KEEPS, NUMBER, RANKS, TOSSES
from crib.engine.tables import PEGS, TARGET, Array, Tables

Record = Any
"""One element of a structured array, whose fields a kernel reads as attributes."""

ROW = 16
"""Rows of 13 ranks are padded to whole vector registers."""
MAX_PILES = 1 << 16
MAX_SLOTS = 3_600_000
MAX_MARKS = 81_000_000
SHOWS = 64
"""More than a hand and a crib can total."""
REACH = 256
"""More than any score and a deal's points together."""
LEAF_MINE, LEAF_THEIRS = 32, 64
GO = RANKS
"""The branch of the search in which the opponent cannot play."""
DEPTH = 40
EXP_STEPS, EXP_RANGE = 32, 16

FACTS = np.dtype(
    [
        ("next_pile", "u2", (MAX_PILES, ROW)),
        ("points", "u1", (MAX_PILES, ROW)),
        ("comeback", "u1", (MAX_PILES, ROW)),
        ("total", "u1", (MAX_PILES,)),
        ("top", "u1", (MAX_PILES,)),
        ("value", "u1", (ROW,)),
        ("held", "u1", (len(HANDS),)),
        ("ranks", "u1", (len(HANDS), 4)),
        ("less", "u2", (len(HANDS), ROW)),
        ("more", "u2", (len(HANDS), ROW)),
        ("show", "u1", (len(HANDS), ROW)),
        ("decay", "f4", (EXP_STEPS * EXP_RANGE + 1,)),
        ("log_chance", "f4", (ROW,)),
        ("below", "i4", (MAX_SLOTS, 2)),
        ("place", "i4", (MAX_SLOTS, 2)),
        ("marks", "u1", (MAX_MARKS,)),
        ("tilt", "f4", (2, len(TOSSES), RANKS, len(TOSSES))),
        ("pegging", "f4", (2, len(KEEPS), PEGS, PEGS)),
        # [role, my score, their score]: my chance once the deal's points are all counted.
        ("after", "f4", (2, REACH, REACH)),
    ],
    align=True,
)
"""What never changes. Threads share it."""

GUESS = np.dtype([("weight", "f8"), ("show", "f4"), ("hand", "u2")], align=True)
"""Cards that the opponent may still hold, and what the whole hand would count."""

DESK = np.dtype(
    [
        # The opponent
        ("habits", "f4", (HABITS,)),
        ("liking", "f8", (2, len(HANDS))),
        # The question
        ("their_role", "i8"),
        ("my_need", "i8"),
        ("their_need", "i8"),
        ("grain", "f8"),
        ("leaf", "f4", (LEAF_MINE, LEAF_THEIRS)),
        # Scratch
        ("face_down", "i8", (ROW,)),
        ("appeal", "f4", (ROW,)),
        ("twin", "f4", (ROW,)),
        ("after", "u2", (ROW,)),
        ("room", "u1", (ROW,)),
        ("blocks", "f4"),
        ("comeback", "f4"),
        ("odds", "f8", (4,)),
        ("carry", "f8"),
        ("guesses", GUESS, (1 << 17,)),
        ("branch_size", "i8", (DEPTH, GO + 1)),
        ("branch_weight", "f8", (DEPTH, GO + 1)),
        # The answer
        ("answers", "f8", (RANKS, 2)),
        ("tally", "f8", (PEGS, PEGS)),
    ],
    align=True,
)
"""One question's workspace."""


def lay_out_facts(tables: Tables) -> Array:
    """Until there is a book, every slot leads to blank marks, and they take no memory."""
    facts = np.zeros(1, FACTS)
    facts["log_chance"][0] = np.log(np.arange(ROW) / STEPS + OFF_BOOK)
    piles = len(tables.pile_count)
    facts["next_pile"][0, :piles, :RANKS] = tables.next_pile
    facts["points"][0, :piles, :RANKS] = tables.pile_points
    facts["comeback"][0, :piles, :RANKS] = sum(
        (tables.pile_points[:, [reply]] > 0) * tables.pile_points[tables.next_pile[:, reply]]
        for reply in range(RANKS)
    )
    facts["total"][0, :piles] = tables.pile_count
    facts["top"][0, :piles] = tables.pile_top
    facts["value"][0] = [rank_value(r + 1) if r < RANKS else MAX_COUNT + 1 for r in range(ROW)]
    facts["show"][0, :, :RANKS] = tables.show
    facts["decay"][0] = np.exp(-np.arange(EXP_STEPS * EXP_RANGE + 1) / EXP_STEPS)
    facts["tilt"][0] = tables.tilt
    facts["pegging"][0] = tables.pegging
    facts["after"][0] = _after_the_deal(tables.dealer_wins)
    _lay_out_hands(facts[0])
    return facts


def lay_out_book(facts: Array, book: Book) -> None:
    facts["marks"][0, : len(book.marks)] = book.marks
    facts["place"][0, : len(book.shape)] = places(book.shape)[0]
    facts["below"][0, : len(book.shape)] = children(book.shape)


def _lay_out_hands(facts: Record) -> None:
    facts["held"] = [len(hand) for hand in HANDS]
    facts["ranks"] = [(*hand, 0, 0, 0, 0)[:4] for hand in HANDS]
    less, more = facts["less"], facts["more"]
    for number, hand in enumerate(HANDS):
        for at, rank in enumerate(hand):
            rest = NUMBER[hand[:at] + hand[at + 1 :]]
            less[number, rank], more[rest, rank] = rest, number


def _after_the_deal(dealer_wins: Array) -> Array:
    """Pone counts first, so wins if both are out. Otherwise pone deals next."""
    pone = np.zeros((REACH, REACH))
    pone[:TARGET, :TARGET] = dealer_wins
    pone[TARGET:] = 1
    return np.stack([pone, 1 - pone.T])
