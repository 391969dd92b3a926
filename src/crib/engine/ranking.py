"""From the engine's floats to options and holdings in order, alike at every table."""

from collections.abc import Callable
from struct import iter_unpack
from typing import Any, TypeVar

from crib.core.rules import Rules
from crib.engine.hands import HANDS
from crib.engine.options import Holding, Outcome, PlayOption, TossOption, skunks_at, stakes_of

POINT = 2e-5
"""A point's worth in chance of winning, over and above. It decides where the game is decided."""

O = TypeVar("O", TossOption, PlayOption)  # noqa: E741


def outcome_reader(rules: Rules, board: bool) -> Callable[..., dict[str, Any]]:
    """Return a function that turns the four floats of an outcome into an option's fields."""
    stakes = stakes_of(rules)
    single, double = skunks_at(rules)

    def read(win: float, skunk: float, skunked: float, doubles: float) -> dict[str, Any]:
        if not board:
            return {"win": None}
        skunk, skunked = (_chance(skunk), _chance(skunked)) if single else (0.0, 0.0)
        win, doubles = _chance(win), doubles if double else 0.0
        value = Outcome(win, skunk, skunked, doubles).at(stakes)
        return {"win": win, "skunk": skunk, "skunked": skunked, "doubles": doubles, "value": value}

    return read


def _chance(rough: float) -> float:
    """Round a chance that is all but 0 or 1.

    The engine's floats have seven digits, and a certainty should come out as one.
    """
    if rough < 1e-6:
        return 0.0
    if rough > 1 - 1e-6:
        return 1.0
    return rough


def best_first(options: list[O]) -> list[O]:
    """Sort the options, best first.

    Those that differ only by rounding keep the order of their cards.
    """
    return sorted(options, key=lambda option: -round(option.value + POINT * option.points, 9))


def read_holdings(answer: bytes) -> list[Holding]:
    """Return the hands in an answer of `Guess`es, as c/engine.h has them, likeliest first."""
    found = [
        Holding(tuple(rank + 1 for rank in HANDS[hand]), weight)
        for weight, hand in iter_unpack("<d4xH2x", answer)
    ]
    return sorted(found, key=lambda holding: -holding.chance)
