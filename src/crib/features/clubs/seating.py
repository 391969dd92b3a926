"""Who plays whom in each game of a club night."""

from collections.abc import Sequence
from random import Random

from crib.core.errors import CribError
from crib.features.clubs.seating_rounds import Meetings, Round, Who, draw_make_ups
from crib.features.clubs.seating_search import seat_the_rest

__all__ = ["FEWEST_PEOPLE", "MOST_GAMES", "MOST_PEOPLE", "Round", "seat_night"]

FEWEST_PEOPLE = 4
MOST_PEOPLE = 60
MOST_GAMES = 999


def seat_night(
    people: Sequence[Who],
    games: int,
    rng: Random,
    *,
    played: Sequence[Round[Who]] = (),
    make_up: bool = True,
) -> list[Round[Who]]:
    """Return the whole night: `games` rounds, `played` first, and then any make-up rounds.

    `played` are the rounds that stand, and `people` are those who are here for the rest. Nobody
    meets twice until they have met everyone, and nobody sits out twice until all have once. If
    arriving and leaving make a repeat unavoidable, the seating has as few as a search can find.
    """
    _check(people, games, begun=bool(played))
    if played:
        to_come = max(0, games - sum(not each.make_up for each in played))
        return [*played, *seat_the_rest(people, to_come, rng, played, make_up)]
    rounds = _move_one_seat(rng.sample(people, len(people)), games)
    if make_up:
        rounds += draw_make_ups(people, Meetings(rounds), rng)
    return rounds


def _check(people: Sequence[Who], games: int, *, begun: bool) -> None:
    if begun and len(people) < 2:
        raise CribError("at least 2 people must stay for the night to go on")
    if not begun and len(people) < FEWEST_PEOPLE:
        raise CribError(f"a night needs at least {FEWEST_PEOPLE} people, not {len(people)}")
    if len(people) > MOST_PEOPLE:
        raise CribError(f"a night can seat at most {MOST_PEOPLE} people, not {len(people)}")
    if len(set(people)) < len(people):
        raise CribError("somebody is in the list of people twice")
    if not 1 <= games <= MOST_GAMES:
        raise CribError(f"a night has from 1 to {MOST_GAMES} games, not {games}")


def _move_one_seat(people: list[Who], games: int) -> list[Round[Who]]:
    """Seat people along both sides of a row of tables, and move them one seat after each game.

    An anchor stays at the first table. With an odd number the anchor is an empty chair, and
    whoever comes to face it sits out.
    """
    anchor = None if len(people) % 2 else people.pop()
    rounds = []
    for _ in range(games):
        pairs = tuple((people[at], people[-at]) for at in range(1, len(people) // 2 + 1))
        if anchor is None:
            rounds.append(Round(pairs, sitting_out=people[0]))
        else:
            rounds.append(Round(((anchor, people[0]), *pairs)))
        people = [*people[1:], people[0]]
    return rounds
