"""Seating the rest of a night, after somebody has arrived late or left early.

No formula fits that, and a round that looks fine can leave a later one with no way out. So the
rounds are drawn once, and then a few at a time are drawn again for as long as there is a fault.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from crib.features.clubs.seating_rounds import Meetings, Round, Who, draw_make_ups, draw_round

_MOST_TRIES = 600
_MOST_WORK = 1_000_000
"""The bound for a large night, in pairs of people looked at. A clock would make seeds differ."""
_MOST_REDRAWN = 4
_SMALL_NIGHT = 12
"""Up to so many people and games, the order of the rounds matters, and starting over is cheap."""


class _Faults(NamedTuple):
    """What is wrong with a seating, the gravest first."""

    out_of_turn: int
    spare_extras: int
    early_repeats: int
    repeats: int
    """A third meeting counts for more than a second."""

    @property
    def break_a_promise(self) -> bool:
        return bool(self.out_of_turn or self.spare_extras or self.early_repeats)


def seat_the_rest(
    people: Sequence[Who], games: int, rng: Random, played: Sequence[Round[Who]], make_up: bool
) -> list[Round[Who]]:
    """Return so many more rounds and their make-up games: the best that the search finds."""

    def redrawn(rounds: Sequence[Round[Who]], places: Sequence[int]) -> list[Round[Who]]:
        kept = {at: each for at, each in enumerate(rounds[:games]) if at not in places}
        meetings = Meetings([*played, *kept.values()])
        for at in places:
            kept[at] = draw_round(people, meetings, rng)
            meetings.add(kept[at])
        make_ups = draw_make_ups(people, meetings, rng) if make_up else []
        return [*(kept[at] for at in range(games)), *make_ups]

    best = redrawn([], range(games))
    faults, faulty = _judge(people, played, best)
    work_a_try = len(people) * (len(people) + len(played) + games)
    for _ in range(min(_MOST_TRIES, _MOST_WORK // work_a_try)):
        if not faults.break_a_promise:
            break
        if max(len(people), games) <= _SMALL_NIGHT and rng.random() < 0.25:
            tried = redrawn(best, range(rng.randint(0, rng.choice(faulty)), games))
        else:
            tried = redrawn(best, _places_to_redraw(games, faulty, rng))
        its_faults, its_faulty = _judge(people, played, tried)
        # Taking one that is just as good lets the search walk out of a dead end.
        if its_faults <= faults:
            best, faults, faulty = tried, its_faults, its_faulty
    return best


def _places_to_redraw(games: int, faulty: Sequence[int], rng: Random) -> list[int]:
    """Choose a few rounds at random, one of them with a fault, and the order to draw them in."""
    places = rng.sample(range(games), min(games, rng.randint(1, _MOST_REDRAWN)))
    at_fault = rng.choice(faulty)
    if at_fault < games and at_fault not in places:
        places.append(at_fault)
    if rng.random() < 0.5:
        places.sort()
    return places


def _judge(
    people: Sequence[Who], played: Sequence[Round[Who]], rounds: Sequence[Round[Who]]
) -> tuple[_Faults, list[int]]:
    """Return the faults of some rounds, and the places of the rounds that have them."""
    meetings = Meetings(played)
    out_of_turn = early_repeats = repeats = 0
    faulty = []
    for at, each in enumerate(rounds):
        early = len(repeats_too_soon(each, people, meetings))
        sitter = each.sitting_out
        too_soon = sitter is not None and sitter not in meetings.next_to_sit_out(people)
        if early or too_soon or each.extra is not None:
            faulty.append(at)
        out_of_turn += too_soon
        early_repeats += early
        repeats += sum(meetings.met[one].get(other, 0) for one, other in each.pairs)
        meetings.add(each)
    extras = sum(each.extra is not None for each in rounds)
    return _Faults(out_of_turn, max(0, extras - 1), early_repeats, repeats), faulty


def repeats_too_soon(
    seated: Round[Who], people: Sequence[Who], before: Meetings[Who]
) -> list[tuple[Who, Who]]:
    """Return the pairs who meet again while one of the two has yet to meet somebody here."""
    return [
        (one, other)
        for one, other in seated.pairs
        if other in before.met[one]
        and not (before.has_met_all(one, people) and before.has_met_all(other, people))
    ]
