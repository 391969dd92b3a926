"""The engine: every toss or play from one seat's view, with its points and its chance to win."""

import threading
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Self, TypeVar

import numpy as np

from crib.core.cards import without
from crib.core.errors import IllegalActionError, InvalidRulesError
from crib.core.rules import Rules
from crib.core.view import Phase, View
from crib.engine.book import Book
from crib.engine.hands import HANDS, RANKS, number_of
from crib.engine.kernels.belief import infer
from crib.engine.kernels.play import value_plays, value_shows
from crib.engine.kernels.policy import book_odds, features
from crib.engine.kernels.search import POINT
from crib.engine.kernels.toss import value_tosses
from crib.engine.layout import DESK, lay_out_book, lay_out_facts
from crib.engine.options import Holding, Option, PlayOption, TossOption, covers
from crib.engine.position import Story, indexes, needs, story_of, unseen_by
from crib.engine.tables import TARGET, Array, Tables

OUT_OF_REACH = 1000
SAMPLED_PLAYS = 3
"""After this many cards the tree is small enough to search whole."""

O = TypeVar("O", TossOption, PlayOption)  # noqa: E741


@dataclass(frozen=True, slots=True, kw_only=True)
class Effort:
    """What the engine may spend. docs/engine.md has what each is worth."""

    grain: float = 1e-3
    """Early in the play, lines less likely than this are sampled. At 0 the search is exact."""
    search_within: int = 4
    """With either side this near the end, a toss searches the play instead of using the table."""
    toss_grain: float = 3e-3
    inference: bool = True
    """Whether the opponent's hands are weighed by what they would keep and how they have played."""


class Engine:
    """Options come best first. With `board=False` the score is left out, and points decide."""

    def __init__(self, tables: Tables, read_book: Callable[[], Book] | None = None) -> None:
        self.tables = tables
        self.effort = Effort()
        self.facts = lay_out_facts(tables)
        # A list, so that the copies made by `but` see it emptied.
        self._unread = [read_book] if read_book else []
        self._reading = threading.Lock()
        self._local = threading.local()

    def open_book(self) -> None:
        """Read the solved play, if nothing has needed it yet. That takes most of a second."""
        with self._reading:
            if self._unread:
                lay_out_book(self.facts, self._unread[0]())
                self._unread.clear()

    def but(
        self,
        effort: Effort | None = None,
        *,
        habits: Array | None = None,
        liking: Array | None = None,
    ) -> Self:
        """The same engine with another effort or another opponent in mind. It costs nothing."""
        other = copy(self)
        other.effort = effort or self.effort
        other.tables = replace(
            self.tables,
            habits=self.tables.habits if habits is None else habits,
            liking=self.tables.liking if liking is None else liking,
        )
        return other

    def options(self, view: View, *, board: bool = True) -> Sequence[Option]:
        value = self.tosses if view.phase is Phase.TOSS else self.plays
        return value(view, board=board)

    def tosses(self, view: View, *, board: bool = True) -> list[TossOption]:
        _require(view, view.phase is Phase.TOSS and not view.tossed)
        if board and min(needs(view)) <= self.effort.search_within:
            self.open_book()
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
        value_plays(
            self.facts, desk, size, story.slot, story.pile, number_of(view.hand), story.last
        )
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

    def book_odds(self, view: View) -> dict[int, float]:
        """How often the solved play chooses each rank here. Empty where it has nothing to say."""
        odds = book_odds(self.facts, self._story(view).place, number_of(view.hand)).tolist()
        return {rank: chance for rank, chance in enumerate(odds, 1) if chance}

    def habits_shown(self, view: View) -> Array:
        """[rank, habit]: what each card that the seat could play would show of its habits."""
        assert view.starter is not None
        face_up = [view.starter.rank - 1, *(card.rank - 1 for _, card in view.plays)]
        desk, story = self.desk(*needs(view), grain=0), self._story(view)
        desk["face_down"][0, :RANKS] = 4 - np.bincount(face_up, minlength=RANKS)
        hand, held = number_of(view.hand), view.held[1 - view.seat]
        return features(self.facts, desk, story.place, story.pile, hand, held, needs(view)[0])

    def chance_before_deal(self, rules: Rules, mine: int, theirs: int, *, dealer: bool) -> float:
        """The chance of winning from these scores, before the cards are dealt."""
        _require_covered(rules)
        if max(mine, theirs) >= rules.target:
            return float(mine >= rules.target)
        mine, theirs = mine + TARGET - rules.target, theirs + TARGET - rules.target
        wins = self.tables.dealer_wins
        return float(wins[mine, theirs]) if dealer else 1 - float(wins[theirs, mine])

    def desk(self, my_need: int, their_need: int, *, grain: float) -> Array:
        """This thread's workspace, set for a question."""
        desk: Array | None = getattr(self._local, "desk", None)
        if desk is None:
            desk = self._local.desk = np.zeros(1, DESK)
        desk["habits"] = self.tables.habits
        desk["liking"] = self.tables.liking if self.effort.inference else 1
        desk["my_need"], desk["their_need"], desk["grain"] = my_need, their_need, grain
        return desk

    def _story(self, view: View) -> Story:
        self.open_book()
        return story_of(view, self.tables, self.facts)

    def _infer(self, view: View, board: bool) -> tuple[Array, Story, int]:
        _require(view, view.phase is Phase.PLAY and view.turn == view.seat)
        assert view.starter is not None
        desk = self.desk(
            *(needs(view) if board else (OUT_OF_REACH, OUT_OF_REACH)),
            grain=self.effort.grain if len(view.plays) < SAMPLED_PLAYS else 0,
        )
        story = self._story(view)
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
