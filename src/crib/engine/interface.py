"""What `engine.wasm` can be asked, as c/interface.c has it."""

from enum import IntEnum
from pathlib import Path

COMPILED = Path(__file__).with_name("engine.wasm")


class QuestionKind(IntEnum):
    """What can be asked. Numbers are little-endian, and a seat is as `question.py` packs it.

    An outcome is four floats, as in `options.Outcome`.
    """

    LOAD_TABLES = 0
    """Takes the tables. It comes first, and once."""
    LOAD_BOOK = 1
    """Takes the book. Until then the engine goes by habits alone."""
    TOSSES_WORTH = 2
    """A seat. For each of 15 tosses, doubles for the hand, crib and pegging, and an outcome."""
    PLAYS_WORTH = 3
    """A seat. For each rank, an outcome and a float for net points. Nothing if no hand fits."""
    HOLDINGS = 4
    """A seat. For each hand that they could hold: a double for its chance, 4 bytes, its number."""
    LEAF = 5
    """A seat. 32 × 64 outcomes of the play, by my pegs and all that they score."""
    ODDS = 6
    """A seat. Doubles: the book's chance of each rank, and then that of the question's habits."""
    PLAY_HABITS_SHOWN = 7
    """A seat. As `ODDS`, and then floats: for each rank, how much of each habit it calls on."""
    TOSS_HABITS_SHOWN = 8
    """A seat. Floats: for each of 15 tosses, how much of each habit of tossing it calls on."""
    TALLY = 9
    """A seat whose first four cards are kept. 16 × 16 floats: the chance of each pair of pegs."""
    LIKING = 10
    """Doubles for the habits of tossing. Doubles: `Tables.liking` for such a player."""
    SPLIT_ODDS = 11
    """As `LIKING`, and then floats: for each role and six ranks, the chance of each toss."""
    FIT = 12
    """Choices and a prior, as `fitting.py` packs them. Doubles: the weights."""
    COURSES = 13
    """A seat. How the deal goes on after each toss or rank, as `courses.py` reads it."""
    LOAD_LAST_HOLES = 14
    """Takes the solutions of the last holes. Until then they are played as any others."""
    SOLVED_ODDS = 15
    """A seat. Doubles: the odds of each toss, or each rank. All 0 outside the last holes."""

    # The sampling evaluator's. A seat is as `sampler.py` packs it.
    LOAD_KNOWLEDGE = 32
    """Takes what is known of a table, in the place of any other's."""
    OPTIONS_WORTH = 33
    """A seat. For each toss or rank: doubles for its points, hand and crib, and an outcome."""
    SAMPLED_COURSES = 34
    """A seat. As `COURSES`, with the ranks that could be played in order."""
    SAMPLED_HOLDINGS = 35
    """A seat. As `HOLDINGS`, for the seat on its left."""
    BEFORE_THE_DEAL = 36
    """Each side's need as 16 bits, the dealer's last. Floats: the chance that each wins."""
    LEARN_TO_PEG = 37
    """A `Practice` of c/sampling.h. The network, after learning from that many deals."""
    PEG_EVERY_KEEP = 38
    """A `Practice`. Floats: what the play is worth to each seat with each keep."""
    SCORE_DEALS = 39
    """A `Practice`. For each deal, 32 pairs of bytes: a side, and what it scored next."""
