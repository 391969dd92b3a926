"""New positions that put one habit to the test."""

from collections.abc import Container, Iterator
from itertools import islice
from random import Random

from crib.core.rules import STANDARD, TABLES, Rules
from crib.core.shuffle import SEED_BITS
from crib.core.view import Phase, View
from crib.features.advice.appraisal import appraise
from crib.features.habits.catalogue import Habit
from crib.features.habits.occasions import CLEARLY, harm
from crib.features.practice.puzzles import ChoicePuzzle, close_game, drill_puzzle
from crib.notation.position import position_id, view_from_id
from crib.players.loop import moves
from crib.players.roster import make_player, opponents_at

SHARE_RIGHT = 0.3
"""How often a position is sought in which the habit's move is right, so that no rule will do."""
MOST_WEIGHED, MOST_SAMPLED = 30, 12
"""Positions put to the engine for one puzzle: with six cards for two, and at the slower tables."""
MOST_DEALS = 400
GAPS = ((7, (0.007, 0.02)), (4, (0.012, 0.04)), (0, (0.025, 1.0)))
"""From each level up, the win chance that should lie between the right move and the wrong."""


def table_for(habit: Habit, usual: Rules) -> Rules:
    """Return the player's usual table, or else one at which the habit can arise."""
    if habit.lowball:
        return TABLES["lowball"]
    return STANDARD if usual.lowball else usual


def new_position(
    habit: Habit, rules: Rules, level: float, luck: Random, seen: Container[str] = ()
) -> ChoicePuzzle:
    """Return a puzzle on a habit, whose ID is not among those `seen`.

    The search is bounded: if no position is as hard as was wanted, the nearest will do.
    """
    least, most = next(gaps for lowest, gaps in GAPS if level >= lowest)
    seek_right = luck.random() < SHARE_RIGHT

    def unfitness(gap: float) -> float:
        """Return 0 for what is sought, and most where neither move is clearly better."""
        if gap <= -CLEARLY:
            return 0.0 if seek_right else 2.0
        if gap < CLEARLY:
            return 3.0
        return max(least - gap, gap - most, 0) + (0.5 if seek_right else 0)

    found: list[tuple[float, ChoicePuzzle]] = []
    most_weighed = MOST_WEIGHED if rules.is_six_card_for_two else MOST_SAMPLED
    for view in islice(_positions(habit, rules, luck), most_weighed):
        puzzle = drill_puzzle(habit, view)
        gap = harm(habit, view, appraise(view).options)
        if gap is not None and puzzle.id not in seen:
            found.append((unfitness(gap), puzzle))
            if not found[-1][0]:
                break
    if not found:  # Such as a pair to toss, at a table where each tosses one card.
        return new_position(habit, table_for(habit, STANDARD), level, luck, seen)
    return min(found, key=lambda each: each[0])[1]


def _positions(habit: Habit, rules: Rules, luck: Random) -> Iterator[View]:
    """Yield choices in which a habit could arise, at most one a deal.

    Steady players who need no engine make the moves that lead to them, which is many times quicker.
    """
    name = "club" if "club" in opponents_at(rules) else "classic"
    players = [make_player(name, luck.getrandbits(SEED_BITS), rules) for _ in range(rules.seats)]
    end = Phase.CUT if habit.phase is Phase.TOSS else Phase.SHOW
    for _ in range(MOST_DEALS):
        views = []
        for _, game, _ in moves(players, close_game(rules, luck), luck.getrandbits(SEED_BITS)):
            if game.turn is None or game.phase is end:
                break
            if game.phase is habit.phase and habit.can_arise(view := game.view(game.turn)):
                views.append(view)
        if views:
            yield view_from_id(position_id(luck.choice(views)))
