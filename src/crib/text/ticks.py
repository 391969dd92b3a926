"""Round values to mark up the side of a chart."""

from collections.abc import Iterable
from math import ceil, floor, log10
from typing import NamedTuple

_MOST_GAPS = 4


class Tick(NamedTuple):
    value: float
    label: str


def round_ticks(values: Iterable[float], unit: str = "", *, least_step: float = 1) -> list[Tick]:
    """Return a few evenly spaced ticks, lowest first, that take in zero and all the values.

    They are 1, 2 or 5 times a power of ten apart, and have signs if any is below zero.
    """
    every = [0, *values]
    low, high = min(every), max(every)
    rough = max((high - low) / _MOST_GAPS, least_step)
    power = 10.0 ** floor(log10(rough))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= rough)
    first, last = floor(low / step), ceil(high / step)
    ticks = []
    for place in range(first, max(last, first + 1) + 1):
        value = round(place * step, 6)
        sign = "+" if low < 0 < value else ""
        ticks.append(Tick(value, f"{sign}{value:,g}{unit}"))
    return ticks
