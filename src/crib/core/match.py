"""A match: its length, the standing of each side, and when it is over."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crib.core.errors import InvalidRulesError
from crib.core.events import Won
from crib.core.rules import Rules

LONGEST = 99
WIN_POINTS, SKUNK_POINTS = 2, 3


@dataclass(frozen=True, slots=True)
class Length:
    """The best of so many games, or else the first to so many game points."""

    number: int
    in_points: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.number <= LONGEST:
            unit = "game points" if self.in_points else "games"
            raise InvalidRulesError(f"a match is from 1 to {LONGEST} {unit}, not {self.number}")


class Place(NamedTuple):
    """Where a game stands in a match."""

    uid: str
    """The match's name everywhere."""
    length: Length
    game: int
    """Counted from 1."""


class Standing(NamedTuple):
    points: int
    wins: int
    spread: int


def game_points(won: Won) -> int:
    return SKUNK_POINTS if won.skunk else WIN_POINTS


def spread(rules: Rules, scores: Sequence[int], side: int) -> int:
    """How far a side finished ahead of its best rival. At lowball, lower is ahead."""
    rivals = [score for other, score in enumerate(scores) if other != side]
    return min(rivals) - scores[side] if rules.lowball else scores[side] - max(rivals)


def standings(rules: Rules, results: Sequence[Won]) -> list[Standing]:
    """By side."""
    return [
        Standing(
            points=sum(game_points(won) for won in results if won.side == side),
            wins=sum(won.side == side for won in results),
            spread=sum(spread(rules, won.scores, side) for won in results),
        )
        for side in range(rules.sides)
    ]


def leader(length: Length, table: Sequence[Standing]) -> int | None:
    """The side in front, or None if nothing parts the best two."""
    ranks = [tuple(side) if length.in_points else (side.wins, side.spread) for side in table]
    return ranks.index(max(ranks)) if ranks.count(max(ranks)) == 1 else None


def winner(length: Length, table: Sequence[Standing]) -> int | None:
    """The side that has won. A match that is still level after its last game goes on."""
    if length.in_points:
        decided = max(side.points for side in table) >= length.number
    else:
        best, second, *_ = wins = sorted((side.wins for side in table), reverse=True)
        left = length.number - sum(wins)
        decided = left <= 0 or best > second + left
    return leader(length, table) if decided else None


def next_dealer(rules: Rules, won: Won, last_dealer: int) -> int | None:
    """The loser deals: of partners, the next in turn. Three sides cut for it, so it is None."""
    if rules.sides != 2:
        return None
    seat = rules.left_of(last_dealer)
    return rules.left_of(seat) if rules.side(seat) == won.side else seat


def played_out(rules: Rules, scores: Sequence[int], loser: int) -> tuple[int, ...]:
    """The result if a side resigns: every peg moves on as far, so the margins stay as they are."""
    out = (
        loser
        if rules.lowball
        else max((s for s in range(rules.sides) if s != loser), key=scores.__getitem__)
    )
    step = rules.target - scores[out]
    return tuple(
        rules.target if side == out else min(score + step, rules.target - 1)
        for side, score in enumerate(scores)
    )
