"""The evaluator for five-card, three-handed, partners and lowball, which samples hidden cards."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from struct import Struct, iter_unpack, pack
from typing import Any, Self

from crib.core.cards import PACK, Cards, without
from crib.core.errors import IllegalActionError
from crib.core.rules import Rules
from crib.core.scoring import points_of, score_play
from crib.core.view import Phase, View
from crib.engine.courses import Course, read_course
from crib.engine.evaluator import Evaluator
from crib.engine.interface import QuestionKind
from crib.engine.machine import Machine
from crib.engine.options import Holding, PlayOption, TossOption, point_stakes, stakes_of
from crib.engine.ranking import best_first, outcome_reader, read_holdings

STRANGER = 0.5
"""The chance that a rival of whom nothing is known is a plain player."""
MOST_SIDES = 3

_SEAT_VIEW = Struct("<6f2i3h2B6s3B16s16s3x")


@dataclass(frozen=True, slots=True)
class Sampler(Evaluator):
    """Draws the hidden cards many times, and plays each option out against each draw."""

    machine: Machine
    knowledge: bytes
    plain: float = 0.0
    """The chance that a rival is a plain player. A partner is always taken to be sound."""
    fewest: int = 400
    """Worlds to draw at least."""
    tolerance: float = 0.002
    """It draws more until the gap between two options has this standard error, or one is clear."""
    most: int = 16_000
    """It stops there, counting each option in each world."""

    def against_a_stranger(self) -> Self:
        return replace(self, plain=STRANGER)

    def against_a_plain_player(self) -> Self:
        return replace(self, plain=1.0)

    def tosses(self, view: View, *, board: bool = True) -> list[TossOption]:
        if view.phase is not Phase.TOSS:
            raise IllegalActionError("this seat has no such choice to make")
        dealt, rules = tuple(sorted(view.dealt)), view.rules
        stakes = point_stakes(rules, view.side)
        options = []
        for toss, (points, hand, crib, chances) in zip(
            _tosses(view), self._worths(view, board), strict=True
        ):
            pegging = points - stakes[view.side] * hand - stakes[rules.side(view.dealer)] * crib
            keep = without(dealt, toss)
            options.append(TossOption(keep, toss, hand, crib, pegging, points, **chances))
        return best_first(options)

    def plays(self, view: View, *, board: bool = True) -> list[PlayOption]:
        if view.phase is not Phase.PLAY:
            raise IllegalActionError("this seat has no such choice to make")
        worths = dict(zip(_ranks(view), self._worths(view, board), strict=True))
        options = []
        for card in sorted(view.playable):
            points, _, _, chances = worths[card.rank]
            now = points_of(score_play(view.pile, card))
            options.append(PlayOption(card, now, points, **chances))
        return best_first(options)

    def courses(self, view: View, *, board: bool = True) -> Callable[[Cards], Course]:
        answer = self._ask(QuestionKind.SAMPLED_COURSES, view, board)

        def course(cards: Cards) -> Course:
            if view.phase is Phase.PLAY:
                return read_course(answer, _ranks(view).index(cards[0].rank), view)
            return read_course(answer, _tosses(view).index(tuple(sorted(cards))), view)

        return course

    def holdings(self, view: View) -> list[Holding]:
        return read_holdings(self._ask(QuestionKind.SAMPLED_HOLDINGS, view, board=True))

    def chances_before_deal(
        self, rules: Rules, scores: Sequence[int], dealer: int
    ) -> tuple[float, ...]:
        sides = range(rules.sides)
        for side in sides:
            if scores[side] >= rules.target:
                return tuple(float(each == rules.winner(side)) for each in sides)
        needs = pack(f"<{rules.sides}h", *_needs(rules, scores, dealer))
        answer = self.machine.ask(QuestionKind.BEFORE_THE_DEAL, needs, knowledge=self.knowledge)
        chances = memoryview(answer).cast("f")
        return tuple(chances[(side - dealer - 1) % rules.sides] for side in sides)

    def _worths(
        self, view: View, board: bool
    ) -> Iterator[tuple[float, float, float, dict[str, Any]]]:
        """Yield each option's points, hand and crib, and the fields that hold its chances."""
        chances = outcome_reader(view.rules, board)
        answer = self._ask(QuestionKind.OPTIONS_WORTH, view, board)
        for points, hand, crib, *outcome in iter_unpack("<3d4f", answer):
            yield points, hand, crib, chances(*outcome)

    def _ask(self, kind: QuestionKind, view: View, board: bool) -> bytes:
        to_toss = view.phase is Phase.TOSS and not view.tossed
        to_play = view.phase is Phase.PLAY and view.turn == view.seat
        if not (to_toss or to_play):
            raise IllegalActionError("this seat has no such choice to make")
        answer = self.machine.ask(kind, self._question(view, board), knowledge=self.knowledge)
        if not answer:
            raise IllegalActionError("no unseen cards would have let the others say go")
        return answer

    def _question(self, view: View, board: bool) -> bytes:
        """Pack a view as `SeatView`, in c/sampling.h.

        It seeds the sampling, so it holds nothing that should not matter, such as the cards' order.
        """
        rules = view.rules

        def place(seat: int) -> int:
            return (seat - view.dealer - 1) % rules.seats

        needs = _needs(rules, view.scores if board else (0,) * rules.sides, view.dealer)
        return _SEAT_VIEW.pack(
            *stakes_of(rules),
            *(self.plain, self.tolerance, self.fewest, self.most),
            *needs,
            *[0] * (MOST_SIDES - rules.sides),
            *(place(view.seat), board),
            bytes([card.index for card in (*sorted(view.kept), *sorted(view.tossed))]),
            view.starter.index if view.starter else len(PACK),
            *(view.total, len(view.plays)),
            bytes([card.index for _, card in view.plays]),
            bytes([place(seat) for seat, _ in view.plays]),
        )


def _needs(rules: Rules, scores: Sequence[int], dealer: int) -> list[int]:
    """Return the holes that each side needs, in the order of play, so the dealer's are last."""
    return [rules.target - scores[rules.side(dealer + 1 + at)] for at in range(rules.sides)]


def _tosses(view: View) -> list[Cards]:
    return list(combinations(sorted(view.dealt), view.rules.tossed))


def _ranks(view: View) -> list[int]:
    return sorted({card.rank for card in view.playable})
