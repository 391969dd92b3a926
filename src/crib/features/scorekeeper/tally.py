"""How a kept game stands, worked out from every tap that it has had."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from crib.core import match
from crib.core.errors import CribError
from crib.core.events import Won
from crib.core.rules import Rules
from crib.core.scoring import PERFECT_HAND, POSSIBLE_HANDS

HAND_SCORES = sorted(POSSIBLE_HANDS - {0})
"""What a hand that scores can be worth."""
_LONGEST_ID = 32


class TapKind(StrEnum):
    PEG = "peg"
    HAND = "hand"
    """A pegging that is known to be one hand or crib, since it was counted from its cards."""
    CRIB = "crib"
    """The crib passes to the seat."""
    UNDO = "undo"
    """It takes back the last of those three that still stands."""
    BEST = "best"
    """The players say what the seat's best hand was. No points means that it is not known."""


@dataclass(frozen=True)
class Tap:
    id: str
    """Of the page's own making. A tap that arrives twice is taken once."""
    kind: TapKind
    seat: int = 0
    points: int = 0


def check_tap(rules: Rules, tap: Tap) -> None:
    """Refuse a tap that makes no sense at this table."""
    if not (0 < len(tap.id) <= _LONGEST_ID and tap.id.isascii() and tap.id.isalnum()):
        raise CribError(f"a tap's id is from 1 to {_LONGEST_ID} letters and digits")
    if not 0 <= tap.seat < rules.seats:
        raise CribError(f"this game has {rules.seats} players, so nobody has that seat")
    if tap.kind is TapKind.PEG and not 1 <= tap.points <= PERFECT_HAND:
        raise CribError(f"a score is from 1 to {PERFECT_HAND} points")
    is_hand = tap.kind is TapKind.HAND or (tap.kind is not TapKind.PEG and tap.points != 0)
    if is_hand and tap.points not in HAND_SCORES:
        raise CribError(f"no hand can be pegged for {tap.points}")


class Tally:
    """The scores, the dealer and any winner after some taps."""

    def __init__(self, rules: Rules, dealer: int, taps: Iterable[Tap]) -> None:
        """`dealer` had the crib when the game was set out."""
        self.rules, self._set_out_dealer = rules, dealer
        self.steps: list[Tap] = []
        """The peggings and passings of the crib that stand, in order."""
        self._totals = [0] * rules.sides
        self._said_best: dict[int, int] = {}
        for tap in taps:
            self._take(tap)

    def _take(self, tap: Tap) -> None:
        side = self.rules.side(tap.seat)
        if tap.kind is TapKind.UNDO:
            if self.steps:
                last = self.steps.pop()
                self._totals[self.rules.side(last.seat)] -= last.points
        elif tap.kind is TapKind.BEST:
            self._said_best[tap.seat] = tap.points
        elif self.won:
            return  # The game ends with the winning peg, whatever was tapped after it.
        elif tap.kind is not TapKind.CRIB:
            self.steps.append(tap)
            self._totals[side] += tap.points
        elif tap.seat != self.dealer:
            self.steps.append(Tap(tap.id, TapKind.CRIB, tap.seat))

    @property
    def scores(self) -> tuple[int, ...]:
        """By side. The pegs stop at the target."""
        return tuple(min(total, self.rules.target) for total in self._totals)

    @property
    def won(self) -> Won | None:
        scores = self.scores
        if self.rules.target not in scores:
            return None
        side = self.rules.winner(scores.index(self.rules.target))
        return Won(side, scores, self.rules.skunk(min(scores)))

    @property
    def dealer(self) -> int:
        passed = [step.seat for step in self.steps if step.kind is TapKind.CRIB]
        return passed[-1] if passed else self._set_out_dealer

    @property
    def first_dealer(self) -> int:
        """Who had the crib at the first pegging. Passing it before then corrects a slip."""
        dealer = self._set_out_dealer
        for step in self.steps:
            if step.kind is not TapKind.CRIB:
                break
            dealer = step.seat
        return dealer

    def peggings(self, side: int) -> list[int]:
        """Return the points of each of a side's peggings, in order."""
        return [s.points for s in self.steps if s.points and self.rules.side(s.seat) == side]

    def back_peg(self, side: int) -> int:
        return sum(self.peggings(side)[:-1])

    def possible_hands(self, seat: int) -> list[int]:
        """Return what a seat's best hand could have been, given its side's score."""
        return [n for n in HAND_SCORES if n <= self._totals[self.rules.side(seat)]]

    @property
    def best_hands(self) -> dict[int, int]:
        """By seat: what the players said, or else the most that was counted from cards."""
        counted = [step for step in self.steps if step.kind is TapKind.HAND]
        best = {step.seat: step.points for step in sorted(counted, key=lambda step: step.points)}
        best |= self._said_best
        return {
            seat: best[seat] for seat in sorted(best) if best[seat] in self.possible_hands(seat)
        }

    def next_first_dealer(self, won: Won) -> int:
        """Return who deals first in the next game: the loser, or of three the one who came last."""
        dealer = match.next_dealer(self.rules, won, self.dealer)
        return won.scores.index(min(won.scores)) if dealer is None else dealer
