"""A round of a club night, and the drawing of one more from those that are already seated."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from crib.features.clubs.seating_pairs import pair_off

Who = TypeVar("Who", bound=Hashable)

_NEVER = 10**9
"""The cost of a pair that must not be made."""


@dataclass(frozen=True)
class Round(Generic[Who]):
    """The games that are played at one time."""

    pairs: tuple[tuple[Who, Who], ...]
    """In the order of their tables."""
    sitting_out: Who | None = None
    make_up: bool = False
    """Whether it follows the night's games, for those who sat one out."""
    extra: Who | None = None
    """Who plays a make-up game only to give somebody an opponent. It does not count for them."""


class Meetings(Generic[Who]):
    """Who has met whom in some rounds, who has sat out, and who is still owed a game."""

    def __init__(self, rounds: Iterable[Round[Who]] = ()) -> None:
        self.met: defaultdict[Who, Counter[Who]] = defaultdict(Counter)
        self.sat_out: Counter[Who] = Counter()
        self.owed: Counter[Who] = Counter()
        for each in rounds:
            self.add(each)

    def add(self, seated: Round[Who]) -> None:
        for one, other in seated.pairs:
            self.met[one][other] += 1
            self.met[other][one] += 1
            if seated.make_up:
                self.owed.subtract(who for who in (one, other) if who != seated.extra)
        if seated.sitting_out is not None:
            self.sat_out[seated.sitting_out] += 1
            self.owed[seated.sitting_out] += 1

    def has_met_all(self, one: Who, people: Sequence[Who]) -> bool:
        met = self.met[one]
        return all(other in met or other == one for other in people)

    def next_to_sit_out(self, people: Sequence[Who]) -> list[Who]:
        fewest = min(self.sat_out[who] for who in people)
        return [who for who in people if self.sat_out[who] == fewest]


def draw_round(people: Sequence[Who], meetings: Meetings[Who], rng: Random) -> Round[Who]:
    """Draw a round with as few repeats as it can have, in which anyone who sits out is due to."""
    order = rng.sample(people, len(people))
    # Somebody who has only just arrived is the last to be asked to sit out.
    order.sort(key=lambda who: not meetings.met[who])
    due = meetings.next_to_sit_out(order)
    pairs, odd_one = _draw(order, meetings, [0 if who in due else _NEVER for who in order], rng)
    return Round(pairs, odd_one)


def draw_make_ups(people: Sequence[Who], meetings: Meetings[Who], rng: Random) -> list[Round[Who]]:
    """Draw the rounds that give back the games that were sat out, and add them to `meetings`."""
    rounds: list[Round[Who]] = []
    while owed := [who for who in people if meetings.owed[who] > 0]:
        rounds.append(_draw_make_up(people, rng.sample(owed, len(owed)), meetings, rng))
        meetings.add(rounds[-1])
    return rounds


def _draw_make_up(
    people: Sequence[Who], owed: list[Who], meetings: Meetings[Who], rng: Random
) -> Round[Who]:
    others = [who for who in people if who not in owed]
    debts = [meetings.owed[who] for who in owed]
    if not others or (max(debts) > 1 and len(owed) > 1):
        # Another round must follow, so an odd one out can wait for it.
        waiting = [0 if debt == min(debts) else _NEVER for debt in debts]
        return Round(_draw(owed, meetings, waiting, rng)[0], make_up=True)
    rng.shuffle(others)
    strangers = {who: min(others, key=meetings.met[who].__getitem__) for who in owed}
    costs = [meetings.met[who][strangers[who]] for who in owed]
    pairs, odd_one = _draw(owed, meetings, costs, rng)
    if odd_one is None:
        return Round(pairs, make_up=True)
    extra = strangers[odd_one]
    return Round((*pairs, (odd_one, extra)), make_up=True, extra=extra)


def _draw(
    people: Sequence[Who], meetings: Meetings[Who], odd_costs: Sequence[int], rng: Random
) -> tuple[tuple[tuple[Who, Who], ...], Who | None]:
    """Return pairs and any odd one out, given what it costs for each person to be that one."""
    counts = [meetings.met[one] for one in people]
    costs = [[met.get(other, 0) for other in people] for met in counts]
    if len(people) % 2 == 0:
        return tuple((people[one], people[other]) for one, other in pair_off(costs, rng)), None
    # An empty chair goes first in the list, and whoever draws it is the odd one out.
    costs = [[0, *odd_costs], *([odd, *row] for odd, row in zip(odd_costs, costs, strict=True))]
    (_, odd_one), *pairs = sorted(pair_off(costs, rng))
    return tuple((people[one - 1], people[other - 1]) for one, other in pairs), people[odd_one - 1]
