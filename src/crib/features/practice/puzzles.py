"""Puzzles, and the making of fresh ones that have a clear answer but not an obvious one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from random import Random

from crib.core.cards import PACK, Card, Cards, ranks_of
from crib.core.game import Game
from crib.core.rules import Rules
from crib.core.scoring import Item, points_of, rank_points, score_hand
from crib.core.shuffle import SEED_BITS
from crib.core.view import Phase, View
from crib.engine import loading
from crib.engine.options import Option, PlayOption, TossOption
from crib.features.advice.appraisal import Appraisal, appraise
from crib.features.advice.expecting import Expecting
from crib.features.habits.catalogue import Habit
from crib.features.habits.occasions import is_wrong
from crib.notation.actions import write_codes
from crib.notation.position import position_id, view_from_id

_LEAST_TO_GO, _WIDEST_LEAD = 21, 8
"""In a close game a point is worth enough win chance for the best move to stand out."""

DRILL = "HABIT-"
"""A drill's ID goes on with the habit's name, and then the position."""
STANDS_FOR = "+"
"""In the ID of a stand-in, it comes between the puzzle that is due and the new one."""


class PuzzleKind(StrEnum):
    TOSS = "toss"
    PLAY = "play"
    COUNT = "count"


@dataclass(frozen=True, slots=True)
class ChoicePuzzle:
    """A position in which to find the best toss or play."""

    own_id: str
    view: View
    game: int | None = None
    """The game in which the player got it wrong."""
    day: date | None = None
    """The day whose puzzle it is."""
    expecting: Expecting = Expecting.SOUND
    """One from a game is judged as that game's review judged it."""
    habit: Habit | None = None
    """The habit that it puts to the test."""
    stands_for: str = ""
    """The ID of a puzzle that is due, in whose place this is set."""

    @property
    def id(self) -> str:
        return _full_id(self.own_id, self.stands_for)

    def is_right(self, appraisal: Appraisal, cards: Cards) -> bool:
        """Return whether an answer is no error and, in a drill, no lapse."""
        if (
            (habit := self.habit)
            and habit.shown_by(self.view, cards)
            and is_wrong(habit, self.view, appraisal.options)
        ):
            return False
        return not appraisal.grade(cards).is_error

    def appraisal(self) -> Appraisal:
        return appraise(self.view, expecting=self.expecting)

    @property
    def kind(self) -> PuzzleKind:
        return PuzzleKind.TOSS if self.view.phase is Phase.TOSS else PuzzleKind.PLAY

    @property
    def hand(self) -> Cards:
        return tuple(sorted(self.view.hand))

    @property
    def position(self) -> str:
        """Its ID for `FromPosition`."""
        return position_id(self.view)


@dataclass(frozen=True, slots=True)
class CountPuzzle:
    """A hand or a crib to count."""

    hand: Cards
    starter: Card
    crib: bool
    stands_for: str = ""
    kind = PuzzleKind.COUNT
    position = None

    @property
    def id(self) -> str:
        cards = write_codes((*self.hand, self.starter))
        return _full_id(f"{'CRIB' if self.crib else 'HAND'}-{cards}", self.stands_for)

    @property
    def items(self) -> tuple[Item, ...]:
        return score_hand(self.hand, self.starter, crib=self.crib)

    @property
    def points(self) -> int:
        return points_of(self.items)


Puzzle = ChoicePuzzle | CountPuzzle


def _full_id(own: str, stands_for: str) -> str:
    return f"{stands_for}{STANDS_FOR}{own}" if stands_for else own


def scheduled_as(puzzle_id: str) -> str:
    """Return the ID under which a puzzle's answers are kept: its own, or the one it stands for."""
    return puzzle_id.partition(STANDS_FOR)[0]


def drill_prefix(habit: Habit) -> str:
    return f"{DRILL}{habit.name.upper()}-"


def drill_puzzle(habit: Habit, view: View) -> ChoicePuzzle:
    return ChoicePuzzle(drill_prefix(habit) + position_id(view), view, habit=habit)


def close_game(rules: Rules, luck: Random) -> Game:
    """Return a game that is about to be dealt, at a close score."""
    score = luck.randint(_WIDEST_LEAD, rules.target - _LEAST_TO_GO)
    rivals = [score + luck.randint(-_WIDEST_LEAD, _WIDEST_LEAD) for _ in range(rules.sides - 1)]
    return Game.new(rules, dealer=0, scores=(score, *rivals))


def accepted(appraisal: Appraisal) -> list[Option]:
    """Return the best option, and those that cannot be faulted."""
    return [option for option in appraisal.options if not appraisal.grade(option.cards).is_error]


def fresh_count(luck: Random) -> CountPuzzle:
    """Return a hand with several things to find, of more than one sort."""
    while True:
        starter, *hand = luck.sample(PACK, 5)
        puzzle = CountPuzzle(tuple(sorted(hand)), starter, crib=luck.random() < 0.25)
        items = puzzle.items
        if len(items) >= 3 and len({item.kind for item in items}) >= 2:
            return puzzle


def fresh_choice(rules: Rules, kind: PuzzleKind, luck: Random) -> ChoicePuzzle:
    while True:
        for view, options in _decisions(rules, kind, luck):
            if view.phase == kind.value and _worth_asking(view, options):
                name = position_id(view)
                return ChoicePuzzle(name, view_from_id(name))


def _decisions(
    rules: Rules, kind: PuzzleKind, luck: Random
) -> Iterator[tuple[View, Sequence[Option]]]:
    """Return the choices of one deal between experts.

    So the opponent's plays mean what the engine takes them to.
    """
    game = close_game(rules, luck)
    seed = luck.getrandbits(SEED_BITS)
    end = Phase.CUT if kind is PuzzleKind.TOSS else Phase.SHOW
    return loading.evaluator(rules).self_play(game, seed, until=end)


def _worth_asking(view: View, options: Sequence[Option]) -> bool:
    """Return whether one answer is right, suits aside, and is not the obvious one.

    That is the most points in sight or, at lowball, the fewest.
    """
    pick = min if view.rules.lowball else max
    if tosses := [option for option in options if isinstance(option, TossOption)]:
        obvious = pick(tosses, key=lambda o: (rank_points(o.keep[:-1], o.keep[-1]), o.hand))
        return obvious is not tosses[0] and _has_one_answer(view, but_not=obvious.cards)
    plays = [option for option in options if isinstance(option, PlayOption)]
    if any(play.now for play in plays):
        return plays[0].now != pick(play.now for play in plays) and _has_one_answer(view)
    return len({ranks_of(each.cards) for each in plays}) >= 3 and _has_one_answer(view)


def _has_one_answer(view: View, but_not: Cards = ()) -> bool:
    right = [option.cards for option in accepted(appraise(view))]
    return len(set(map(ranks_of, right))) == 1 and but_not not in right
