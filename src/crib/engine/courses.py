"""How a deal goes on after a choice: `Tally` and `Courses`, in c/engine.h."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from itertools import product
from typing import NamedTuple, TypeVar

from crib.core.cards import JACK, PACK
from crib.core.view import View
from crib.engine.hands import RANKS
from crib.engine.question import needs, pone_first
from crib.engine.tables import PEGS

K = TypeVar("K")
_SPLITS, _SEATS = 15, 4


class Way(IntEnum):
    """What a card pegs for. One that pegs twice over is put down to its pair or its run."""

    NOTHING = 0
    FIFTEEN = 1
    THIRTY_ONE = 2
    PAIR = 3
    RUN = 4
    GO = 5
    """Or the last card."""


class FuturePeg(NamedTuple):
    theirs: bool
    """Whether it is a rival's. A partner's is not."""
    later: int
    """How many cards that player lays before this one, from now."""
    rank: int
    """0 for a go."""
    way: Way
    after: int = 0
    """How many seats to the left its player sits: 0 for this seat, and 2 for a partner."""


class Course(NamedTuple):
    """How a deal goes on after one choice, with this seat playing its best from then on.

    It stops when either player pegs out.
    """

    totals: Mapping[tuple[int, int], float]
    """The odds of each pair of totals in the rest of the play: this side's, then the rival's.

    With two rivals it is that of `needs`.
    """
    times: Mapping[FuturePeg, float]
    """How often each happens. For a toss it may be empty."""
    points: Mapping[FuturePeg, float]
    """What each comes to on average."""
    their_hand: Mapping[int, float]
    """For a toss, the chance of each total."""


_TOTALS = list(product(range(PEGS), range(PEGS)))
_CARDS = list(product(range(_SEATS), range(5), range(RANKS + 1), Way))
_SIZE = len(_TOTALS) + 2 * len(_CARDS)
_SHOWS = 64
_EDGE = _SPLITS * _SIZE + _SHOWS


def read_course(answer: bytes, at: int, view: View) -> Course:
    """Read one option's course from the engine's answer.

    `at` is the number of the toss, or of the rank.
    """
    floats = memoryview(answer).cast("f")
    tally = floats[at * _SIZE : (at + 1) * _SIZE].tolist()
    totals: dict[tuple[int, int], float] = {
        pair: chance for pair, chance in zip(_TOTALS, tally, strict=False) if chance
    }
    times, points = {}, {}
    figures = zip(tally[len(_TOTALS) :: 2], tally[len(_TOTALS) + 1 :: 2], strict=True)
    for (after, held, rank, way), (chance, mean) in zip(_CARDS, figures, strict=True):
        if chance:
            seat = (view.seat + after) % view.rules.seats
            theirs = view.rules.side(seat) != view.side
            now = min(view.held[seat], view.rules.kept)
            peg = FuturePeg(theirs, now - held, (rank + 1) % (RANKS + 1), way, after)
            times[peg], points[peg] = chance, mean
    return Course(totals, times, points, dict(enumerate(floats[_SPLITS * _SIZE : _EDGE].tolist())))


def as_played(course: Course, view: View, answer: bytes) -> Course:
    """Return a toss's course, with his heels, and tempered as its chance of winning is."""
    _, need = pone_first(view, needs(view))
    edge = memoryview(answer).cast("f")[_EDGE]
    odds = 1 / edge if view.owns_crib else edge
    jack = (4 - sum(card.rank == JACK for card in view.dealt)) / (len(PACK) - len(view.dealt))
    totals = []
    for pegs, chance in course.totals.items():
        pone, dealer = pone_first(view, pegs)
        heels = (0, need) if need <= 2 else (pone, dealer + 2)
        for pair, share in (((pone, dealer), 1 - jack), (heels, jack)):
            totals.append(
                (pone_first(view, pair), chance * share * (odds if pair[1] >= need else 1))
            )
    return course._replace(totals=summed(totals))


def mean_course(courses: Sequence[Course]) -> Course:
    return Course(
        mean_of([each.totals for each in courses]),
        mean_of([each.times for each in courses]),
        mean_of([each.points for each in courses]),
        courses[0].their_hand,
    )


def mean_of(tables: Sequence[Mapping[K, float]]) -> dict[K, float]:
    return summed((key, number / len(tables)) for each in tables for key, number in each.items())


def summed(pairs: Iterable[tuple[K, float]]) -> dict[K, float]:
    sums: dict[K, float] = defaultdict(float)
    for key, number in pairs:
        sums[key] += number
    return dict(sums)
