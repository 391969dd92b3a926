"""The engine: every toss or play from one seat's view, with its points and its chance to win."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeVar

import numpy as np

from crib.core.cards import without
from crib.core.errors import IllegalActionError, InvalidRulesError
from crib.core.rules import Rules
from crib.core.view import Phase, View
from crib.engine.hands import HANDS, number_of
from crib.engine.kernels.belief import infer
from crib.engine.kernels.play import value_plays, value_shows
from crib.engine.kernels.search import POINT
from crib.engine.kernels.toss import value_tosses
from crib.engine.layout import DESK, lay_out_facts
from crib.engine.options import Holding, Option, PlayOption, TossOption, covers
from crib.engine.position import Story, indexes, needs, story_of, unseen_by
from crib.engine.tables import TARGET, Array, Tables

OUT_OF_REACH = 1000

O = TypeVar("O", TossOption, PlayOption)  # noqa: E741


@dataclass(frozen=True, slots=True, kw_only=True)
class Effort:
    """What the engine may spend. docs/engine.md has what each is worth."""

    lead_grain: float = 1e-4
    """At pone's first lead, lines less likely than this are sampled. Later plays are exact."""
    search_within: int = 5
    """With either side this near the end, a toss searches the play instead of using the table."""
    toss_grain: float = 3e-3
    inference: bool = True
    """Whether the opponent's hands are weighed by what they would keep and how they have played."""


class Engine:
    """Options come best first. With `board=False` the score is left out, and points decide."""

    def __init__(self, tables: Tables, effort: Effort | None = None) -> None:
        self.tables = tables
        self.effort = effort or Effort()
        self.facts = lay_out_facts(tables)
        self._local = threading.local()

    def options(self, view: View, *, board: bool = True) -> Sequence[Option]:
        value = self.tosses if view.phase is Phase.TOSS else self.plays
        return value(view, board=board)

    def tosses(self, view: View, *, board: bool = True) -> list[TossOption]:
        _require(view, view.phase is Phase.TOSS and not view.tossed)
        # Sorted, so that the order of a typed hand cannot change the answer.
        dealt = sorted(view.dealt)
        splits = [(without(dealt, toss), toss) for toss in combinations(dealt, 2)]
        values = value_tosses(
            self.facts,
            self.desk(*needs(view), grain=self.effort.toss_grain),
            int(view.owns_crib),
            np.array([[card.index for card in keep + toss] for keep, toss in splits], np.int64),
            *unseen_by(view),
            board,
            self.effort.search_within,
        )
        sign = 1 if view.owns_crib else -1
        return _best_first(
            [
                TossOption(*split, hand, crib, pegs, hand + sign * crib + pegs, _chance(win, board))
                for split, (hand, crib, pegs, win) in zip(splits, values.tolist(), strict=True)
            ]
        )

    def plays(self, view: View, *, board: bool = True) -> list[PlayOption]:
        desk, story, size = self._infer(view, board)
        assert view.starter is not None
        if board:
            value_shows(
                self.facts,
                desk,
                size,
                int(view.owns_crib),
                indexes(view.kept),
                indexes(view.tossed),
                view.starter.index,
                *unseen_by(view),
                number_of(story.theirs),
                story.nobs_played(view.starter),
                story.flush(view.starter),
            )
        else:
            desk["leaf"] = 0
        value_plays(self.facts, desk, size, story.pile, number_of(view.hand), story.last)
        answers, now = desk["answers"][0].tolist(), self.tables.pile_points[story.pile].tolist()
        return _best_first(
            [
                PlayOption(card, now[rank], answers[rank][1], _chance(answers[rank][0], board))
                for card in sorted(view.playable)
                for rank in (card.rank - 1,)
            ]
        )

    def holdings(self, view: View) -> list[Holding]:
        """What the opponent may still hold when it is this seat's play, likeliest first."""
        desk, _, size = self._infer(view, board=True)
        found = [
            Holding(tuple(rank + 1 for rank in HANDS[hand]), weight)
            for weight, _, hand in desk["guesses"][0, :size].tolist()
        ]
        return sorted(found, key=lambda holding: -holding.chance)

    def chance_before_deal(self, rules: Rules, mine: int, theirs: int, *, dealer: bool) -> float:
        """The chance of winning from these scores, before the cards are dealt."""
        _require_covered(rules)
        if max(mine, theirs) >= rules.target:
            return float(mine >= rules.target)
        mine, theirs = mine + TARGET - rules.target, theirs + TARGET - rules.target
        wins = self.tables.dealer_wins
        return float(wins[mine, theirs] if dealer else 1 - wins[theirs, mine])

    def desk(self, my_need: int, their_need: int, *, grain: float) -> Array:
        """This thread's workspace, set for a question."""
        desk: Array | None = getattr(self._local, "desk", None)
        if desk is None:
            desk = self._local.desk = np.zeros(1, DESK)
            desk["habits"] = self.tables.habits
            desk["liking"] = self.tables.liking if self.effort.inference else 1
        desk["my_need"], desk["their_need"], desk["grain"] = my_need, their_need, grain
        return desk

    def _infer(self, view: View, board: bool) -> tuple[Array, Story, int]:
        _require(view, view.phase is Phase.PLAY and view.turn == view.seat)
        assert view.starter is not None
        desk = self.desk(
            *(needs(view) if board else (OUT_OF_REACH, OUT_OF_REACH)),
            grain=0 if view.plays else self.effort.lead_grain,
        )
        story = story_of(view, self.tables)
        if not self.effort.inference:
            story.plays[:, 0] = False
        size = infer(
            self.facts,
            desk,
            int(not view.owns_crib),
            unseen_by(view)[0],
            view.starter.rank - 1,
            story.plays,
            number_of(story.theirs),
            story.passed,
        )
        if not size:
            raise IllegalActionError("no unseen cards would have let the opponent say go")
        return desk, story, size


def _require_covered(rules: Rules) -> None:
    if not covers(rules):
        raise InvalidRulesError("the engine knows only the two-player game with six cards")


def _require(view: View, its_turn: bool) -> None:
    _require_covered(view.rules)
    if not its_turn:
        raise IllegalActionError("this seat has no such choice to make")


def _chance(win: float, board: bool) -> float | None:
    return min(max(win, 0.0), 1.0) if board else None


def _best_first(options: list[O]) -> list[O]:
    return sorted(options, key=lambda option: -(option.win or 0) - POINT * option.points)
