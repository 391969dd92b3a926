"""Par, as `crib tables` found it. This module is light, so that a board can be drawn by it."""

import json
from functools import cache
from pathlib import Path

PAR = Path(__file__).with_name("par.json")


@cache
def par_needs() -> list[int]:
    """Return the most holes that are, as often as not, made by one's next count and each one after.

    The first is for pone in this deal. The second is for the dealer, by the end of the next, when
    they count first. So they alternate, in the order in which the two players' chances come.
    """
    needs: list[int] = json.loads(PAR.read_text())
    return needs


def par_holes(target: int, pone: int, dealer: int) -> tuple[int, int]:
    """Return par for pone and for the dealer, at these scores before a deal.

    Whoever would get out first at an average pace is measured against the hole from which that
    just works. The other is measured against the hole from which they would get out before that.
    """
    needs, scores = par_needs(), (pone, dealer)
    first = next(at for at, need in enumerate(needs) if scores[at % 2] + need >= target)
    other = first - 1 if first else 1
    if first % 2 == 0:
        return target - needs[first], target - needs[other]
    return target - needs[other], target - needs[first]
