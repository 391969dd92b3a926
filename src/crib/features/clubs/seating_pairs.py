"""Pairing people off, so that as many pairs as possible have never met."""

from collections import deque
from collections.abc import Sequence
from random import Random


def pair_off(costs: Sequence[Sequence[int]], rng: Random) -> list[tuple[int, int]]:
    """Pair off an even number of people at random, given what each pair costs.

    It makes as many of the cheapest pairs as there can be, and does the same with those left over.
    Person 0 chooses first, taking the earliest in the list of those who cost the least.
    """
    pairs: list[tuple[int, int]] = []
    free = list(range(len(costs)))
    while free:
        least = min(costs[one][other] for one in free for other in free if one < other)
        choices = {
            one: [other for other in free if other != one and costs[one][other] == least]
            for one in free
        }
        for one in free:
            if one != 0 and choices[one]:
                turn = rng.randrange(len(choices[one]))
                choices[one] = choices[one][turn:] + choices[one][:turn]
        mates = _most_pairs(choices)
        pairs += [(one, other) for one, other in mates.items() if one < other]
        free = [one for one in free if one not in mates]
    return pairs


def _most_pairs(choices: dict[int, list[int]]) -> dict[int, int]:
    """Return each person's mate in a largest matching, by Edmonds's blossom algorithm."""
    mates: dict[int, int] = {}
    for one in choices:
        if one not in mates:
            _PathSearch(choices, mates, one).add_pair()
    return mates


class _PathSearch:
    """A search for a chain of swaps that gives one more person a mate, and takes nobody's away."""

    def __init__(self, choices: dict[int, list[int]], mates: dict[int, int], root: int) -> None:
        self.choices, self.mates = choices, mates
        self.parents: dict[int, int] = {}
        self.bases = {one: one for one in choices}
        """Who stands for each person, once an odd circle that they are in has been shrunk."""
        self.outer = {root}
        self.queue = deque([root])

    def add_pair(self) -> None:
        while self.queue:
            one = self.queue.popleft()
            for other in self.choices[one]:
                if self.bases[one] == self.bases[other] or self.mates.get(one) == other:
                    continue
                if other in self.outer:
                    self._shrink(one, other)
                elif other not in self.parents:
                    self.parents[other] = one
                    if other not in self.mates:
                        self._swap_back_from(other)
                        return
                    self._reach(self.mates[other])

    def _reach(self, one: int) -> None:
        if one not in self.outer:
            self.outer.add(one)
            self.queue.append(one)

    def _swap_back_from(self, end: int | None) -> None:
        while end is not None:
            parent = self.parents[end]
            former = self.mates.get(parent)
            self.mates[end], self.mates[parent] = parent, end
            end = former

    def _way_to_root(self, one: int) -> list[int]:
        way = [self.bases[one]]
        while way[-1] in self.mates:
            way.append(self.bases[self.parents[self.mates[way[-1]]]])
        return way

    def _shrink(self, one: int, other: int) -> None:
        """Treat the odd circle that these two close as a single person."""
        first_way = self._way_to_root(one)
        base = next(each for each in self._way_to_root(other) if each in first_way)
        circle = set()
        for at, child in ((one, other), (other, one)):
            while self.bases[at] != base:
                mate = self.mates[at]
                circle |= {self.bases[at], self.bases[mate]}
                self.parents[at] = child
                at, child = self.parents[mate], mate
        for each in self.choices:
            if self.bases[each] in circle:
                self.bases[each] = base
                self._reach(each)
