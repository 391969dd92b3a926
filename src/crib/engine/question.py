"""A seat's view as the engine takes it: `Question`, in c/engine.h."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from struct import Struct
from typing import TypeVar

from crib.core.cards import PACK
from crib.core.view import View
from crib.engine.habits import HABITS
from crib.engine.hands import HANDS
from crib.engine.options import stakes_of
from crib.engine.tables import LAST_HOLES, LAST_STREET

IN_THE_RACE = 16
"""A player who needs more holes than this is not in a race to peg out."""
SELDOM_IN_A_RACE, SELDOM_ON_THE_STREET = 0.2, 0.5
"""The picture's rarest keeps are its slips, and on the last street a toss does not count on them.

Those with less than this `liking` lose more than half of it. Each is set so that the two seats'
chances add up to 1. A race needs less, as its best toss is played out with both seats alike.
"""

T = TypeVar("T")

_INDEX = attrgetter("index")
_SEAT = Struct("<5f2h6B6s3B8s8s1x")


@dataclass(frozen=True, slots=True, kw_only=True)
class Effort:
    """What the engine may spend. docs/engine.md has what each is worth."""

    grain: float = 1e-3
    """Early in the play, lines less likely than this are sampled. At 0 the search is exact."""
    search_within: tuple[int, int] = (4, 7)
    """With pone or the dealer this near the end, a toss searches the play, and not the table."""
    toss_grain: float = 1e-3
    by_habit: float = 0.3
    """A toss's search takes this seat to play by habit, in lines less likely than this."""
    inference: bool = True
    """Whether the opponent's hands are weighed by what they would keep and how they have played."""
    solved: bool = True
    """Whether the opponent is taken to toss and play as solved, in the last holes."""


@dataclass(frozen=True)
class Picture:
    """What the opponent is supposed to keep and play."""

    habits: Sequence[float]
    liking: Sequence[float]
    """As `Tables.liking`."""

    @cached_property
    def packed(self) -> tuple[list[bytes], bytes]:
        """The liking for each role, and the habits."""
        liking, habits = array("d", self.liking).tobytes(), array("f", self.habits).tobytes()
        assert (len(self.liking), len(self.habits)) == (2 * len(HANDS), HABITS)
        return [liking[: len(liking) // 2], liking[len(liking) // 2 :]], habits


_NO_LIKING = array("d", [1] * len(HANDS)).tobytes()


def needs(view: View) -> tuple[int, int]:
    """Return the holes left to this seat's side, and to the rival who is nearest the end."""
    rivals = [score for side, score in enumerate(view.scores) if side != view.side]
    return view.rules.target - view.scores[view.side], view.rules.target - max(rivals)


def pone_first(view: View, pair: tuple[T, T]) -> tuple[T, T]:
    """Reorder this seat's and the opponent's as pone's and the dealer's.

    It also turns them back.
    """
    return (pair[1], pair[0]) if view.owns_crib else pair


def searches(view: View, effort: Effort) -> bool:
    """Return whether a toss is valued by searching the play.

    Who pegs first matters only in a race, with one of the players nearly out.
    """
    pone, dealer = pone_first(view, needs(view))
    return in_a_race(view) and (
        pone <= effort.search_within[0] or dealer <= effort.search_within[1]
    )


def in_a_race(view: View) -> bool:
    return max(needs(view)) <= IN_THE_RACE


def _seldom(view: View) -> float:
    if view.tossed or max(needs(view)) > LAST_STREET:
        return 0
    return SELDOM_IN_A_RACE if in_a_race(view) else SELDOM_ON_THE_STREET


def in_the_last_holes(view: View, effort: Effort) -> bool:
    """Return whether the deal may go by a solution. It does if the play began there too."""
    return effort.solved and max(needs(view)) <= LAST_HOLES


def question(view: View, picture: Picture, effort: Effort, grain: float, *, board: bool) -> bytes:
    """Pack a seat's view as a question for the engine.

    Before the toss the cards are sorted, so that their order cannot change the answer.
    """
    role = 1 if view.owns_crib else 0
    likings, habits = picture.packed
    cards = (*view.kept, *view.tossed) if view.tossed else sorted(view.dealt, key=_INDEX)
    seat = _SEAT.pack(
        *stakes_of(view.rules),
        _seldom(view) if board and effort.inference else 0,
        *needs(view),
        *(role, board, effort.inference, searches(view, effort)),
        *(board and in_a_race(view), board and in_the_last_holes(view, effort)),
        bytes([card.index for card in cards]),
        view.starter.index if view.starter else len(PACK),
        *(view.total, len(view.plays)),
        bytes([card.index for _, card in view.plays]),
        bytes([seat != view.seat for seat, _ in view.plays]),
    )
    liking = likings[1 - role] if effort.inference else _NO_LIKING
    by_habit = effort.by_habit if board and not view.tossed else 0
    return b"".join((liking, array("d", [grain, by_habit]).tobytes(), habits, seat))
