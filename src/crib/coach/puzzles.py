"""Puzzles, and the making of fresh ones that have a clear answer but not an obvious one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING

from crib.coach.grades import grade
from crib.core.cards import PACK, Card, Cards
from crib.core.game import Game
from crib.core.scoring import Item, points_of, rank_points, score_hand
from crib.core.shuffle import SEED_BITS, routine_action
from crib.core.view import Phase, View
from crib.engine.options import Option, PlayOption, TossOption
from crib.notation.actions import write_codes
from crib.notation.position import position_id, view_from_id

if TYPE_CHECKING:
    from crib.engine.analysis import Engine

_HIGHEST_SCORE, _WIDEST_LEAD = 100, 8
"""In a close game a point is worth enough win chance for the best move to stand out."""


class Kind(StrEnum):
    TOSS = "toss"
    PLAY = "play"
    COUNT = "count"


@dataclass(frozen=True, slots=True)
class Choice:
    """Find the best toss or play."""

    id: str
    view: View
    game: int | None = None
    """The game in which the player got it wrong."""

    @property
    def kind(self) -> Kind:
        return Kind.TOSS if self.view.phase is Phase.TOSS else Kind.PLAY

    @property
    def hand(self) -> Cards:
        return tuple(sorted(self.view.hand))


@dataclass(frozen=True, slots=True)
class Count:
    """Count a hand or a crib."""

    hand: Cards
    starter: Card
    crib: bool
    kind = Kind.COUNT

    @property
    def id(self) -> str:
        return f"{'CRIB' if self.crib else 'HAND'}-{write_codes((*self.hand, self.starter))}"

    @property
    def items(self) -> tuple[Item, ...]:
        return score_hand(self.hand, self.starter, crib=self.crib)

    @property
    def points(self) -> int:
        return points_of(self.items)


Puzzle = Choice | Count


def accepted(options: Sequence[Option]) -> list[Option]:
    """The best option, and those too near it to fault."""
    return [option for option in options if not grade(options, option.cards).is_error]


def fresh_count(luck: Random) -> Count:
    """A hand with several things to find, of more than one sort."""
    while True:
        starter, *hand = luck.sample(PACK, 5)
        puzzle = Count(tuple(sorted(hand)), starter, crib=luck.random() < 0.25)
        items = puzzle.items
        if len(items) >= 3 and len({item.kind for item in items}) >= 2:
            return puzzle


def fresh_choice(engine: Engine, kind: Kind, luck: Random) -> Choice:
    while True:
        for view, options in _decisions(engine, kind, luck):
            if view.phase == kind.value and _worth_asking(options):
                name = position_id(view)
                return Choice(name, view_from_id(name))


def _decisions(engine: Engine, kind: Kind, luck: Random) -> Iterator[tuple[View, Sequence[Option]]]:
    """One deal between experts, so that the opponent's plays mean what the engine takes them to."""
    score = luck.randint(_WIDEST_LEAD, _HIGHEST_SCORE)
    game = Game.new(dealer=0, scores=(score, score + luck.randint(-_WIDEST_LEAD, _WIDEST_LEAD)))
    seed = luck.getrandbits(SEED_BITS)
    end = Phase.CUT if kind is Kind.TOSS else Phase.SHOW
    while game.turn is not None and game.phase is not end:
        if game.phase in (Phase.TOSS, Phase.PLAY):
            view = game.view(game.turn)
            options = engine.options(view)
            yield view, options
            game, _ = game.apply(view.action(options[0].cards))
        else:
            game, _ = game.apply(routine_action(game, seed))


def _worth_asking(options: Sequence[Option]) -> bool:
    """One answer is right, suits aside, and it is not just to take the most points in sight."""
    right = accepted(options)
    if len(set(map(_ranks, right))) > 1:
        return False
    if tosses := [option for option in options if isinstance(option, TossOption)]:
        obvious = max(tosses, key=lambda o: (rank_points(o.keep[:3], o.keep[3]), o.hand))
        return obvious not in right
    plays = [option for option in options if isinstance(option, PlayOption)]
    most = max(play.now for play in plays)
    return plays[0].now < most or (most == 0 and len(set(map(_ranks, plays))) >= 3)


def _ranks(option: Option) -> tuple[int, ...]:
    return tuple(sorted(card.rank for card in option.cards))
