"""How one's own toss and the starter change what the opponent is likely to have tossed."""

from array import array

import numpy as np

from crib.engine.analysis import Engine
from crib.engine.fitting import Weights
from crib.engine.hands import HANDS, RANKS, TOSSES
from crib.engine.interface import QuestionKind
from crib.training.draft import Array
from crib.training.sixes import RANK_COUNTS, every_six, ways_from


def tilt(engine: Engine, toss_habits: Weights) -> Array:
    """Return `Tables.tilt`, by summing over every six ranks that could be dealt."""
    sixes, _, tosses = every_six()
    answer = engine.machine.ask(QuestionKind.SPLIT_ODDS, array("d", toss_habits).tobytes())
    likings = np.frombuffer(answer, "<f8", 2 * len(HANDS))
    splits = np.frombuffer(answer, "<f4", offset=likings.nbytes).reshape(2, *tosses.shape)

    pairs = RANK_COUNTS[TOSSES]
    left = (4 - pairs[:, None] - np.eye(RANKS, dtype=int)).reshape(-1, RANKS)
    dealt, tossed = ways_from(left, sixes), ways_from(left, pairs)
    tilts = []
    for liking, split_odds in zip(likings.reshape(2, -1), splits, strict=True):
        odds = np.zeros((len(sixes), len(TOSSES)), np.float32)
        np.add.at(odds, (np.arange(len(sixes))[:, None], tosses - TOSSES.start), split_odds)
        exact, simple = dealt @ odds, tossed * liking[TOSSES]
        tilts.append(exact / np.maximum(simple, 1e-9) * (simple.sum(1) / exact.sum(1))[:, None])
    return np.reshape(tilts, (2, len(TOSSES), RANKS, -1))
