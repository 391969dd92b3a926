import json
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from crib.features.clubs.seating import seat_night
from crib.features.clubs.seating_pairs import pair_off

SIZES = range(4, 61)
NAMES = ["Ada", "Bob", "Cy", "Di", "Ed"]


def early_repeats(rounds, people, first=0):
    """The pairs who meet again, from a round on, before both have met all of these people."""
    met, found = {who: {who} for who in range(100)}, []
    for at, each in enumerate(rounds):
        for one, other in each.pairs:
            if at >= first and other in met[one] and not met[one] & met[other] >= set(people):
                found.append((one, other))
        for one, other in each.pairs:
            met[one].add(other)
            met[other].add(one)
    return found


def games_that_count(rounds):
    return Counter(w for each in rounds for pair in each.pairs for w in pair if w != each.extra)


def check_seats(rounds, people, first=0):
    sat_out = Counter(each.sitting_out for each in rounds[:first])
    for each in rounds[first:]:
        seated = [who for pair in each.pairs for who in pair]
        assert len(seated) == len(set(seated))
        assert set(seated) <= set(people)
        if not each.make_up:
            assert set(people) - set(seated) == {each.sitting_out} - {None}
        if each.sitting_out is not None:
            assert sat_out[each.sitting_out] == min(sat_out[who] for who in people)
            sat_out[each.sitting_out] += 1
    assert sum(each.extra is not None for each in rounds) <= 1


def test_every_size_meets_new_people_and_has_equal_games():
    for size in SIZES:
        for games in (1, 8, 9, size - 2, size - 1, size, size + 3):
            people = range(size)
            rounds = seat_night(people, games, Random(size))
            check_seats(rounds, people)
            assert sum(not each.make_up for each in rounds) == games
            assert early_repeats(rounds, people) == [], (size, games)
            assert games_that_count(rounds) == dict.fromkeys(people, games)


@pytest.mark.exhaustive
@pytest.mark.parametrize(("come", "go"), [(1, 0), (0, 1), (2, 1)])
def test_arriving_and_leaving_change_only_the_games_to_come(come, go):
    for size in SIZES:
        rng, after = Random(size), 1 + size % 7
        before, here = range(size), range(go, min(size + come, 60 + go))
        played = seat_night(before, 9, rng)[:after]
        rounds = seat_night(here, 9, rng, played=played)
        assert rounds[:after] == played
        check_seats(rounds, here, after)
        counts = games_that_count(rounds)
        assert all(counts[who] == (9 if who in before else 9 - after) for who in here), size
        if size > 11:  # With fewer, a repeat may be forced.
            assert early_repeats(rounds[:9], here, after) == [], size
            # Those who are left to make up their games may have met before the change.
            met_before = {frozenset(pair) for each in played for pair in each.pairs}
            assert set(map(frozenset, early_repeats(rounds, here, after))) <= met_before, size


@pytest.mark.parametrize("size", [8, 9, 10, 11, 20])
def test_the_search_finds_a_seating_that_needs_every_pair(size):
    people, games = range(size), size - 1 + size % 2
    played = seat_night(people, games, Random(1))[:3]
    rounds = seat_night(people, games, Random(2), played=played, make_up=False)
    pairs = sorted(tuple(sorted(pair)) for each in rounds for pair in each.pairs)
    assert pairs == list(combinations(people, 2))


def test_a_forced_repeat_is_seated_and_there_are_no_others():
    # The first four have all met, so two of them must meet again while two play the newcomers.
    played = seat_night(range(4), 5, Random(1))[:3]
    rounds = seat_night(range(6), 5, Random(1), played=played)
    assert len(early_repeats(rounds, range(6), 3)) == 2


def test_one_anchor_stays_and_the_others_move_one_seat():
    rounds = seat_night(range(10), 2, Random(1))
    before, after = ([*(a for a, _ in r.pairs), *(b for _, b in r.pairs[::-1])] for r in rounds)
    assert after == [before[0], *before[2:], before[1]]


def test_without_make_ups_those_who_sit_out_play_one_fewer():
    rounds = seat_night(range(11), 9, Random(1), make_up=False)
    assert sorted(games_that_count(rounds).values()) == [8] * 9 + [9] * 2


def test_pairing_off_costs_no_more_than_trying_every_way():
    def least(costs, free):
        one, *rest = free
        return min(
            costs[one][other] + (least(costs, [w for w in rest if w != other]) if rest[1:] else 0)
            for other in rest
        )

    rng = Random(1)
    for _ in range(200):
        costs = [[0] * 8 for _ in range(8)]
        for one, other in combinations(range(8), 2):
            costs[one][other] = costs[other][one] = int(rng.random() < 0.65)
        assert sum(costs[a][b] for a, b in pair_off(costs, rng)) == least(costs, range(8))


def test_the_seed_fixes_the_seats_and_no_data_folder_is_made(crib, home):
    first, again, other = (crib("seating", *NAMES, "--seed", seed).out for seed in (1, 1, 2))
    assert first == again != other
    assert not home.exists()


def test_json_keeps_make_ups_out_of_the_rounds_and_names_as_text(crib):
    names = ["007", "=1+1", "<b>", "Zoë", "5H"]
    found = json.loads(crib("seating", *names, "--games", 3, "--json").out)
    for pairs, sitter in zip(found["rounds"], found["sitting_out"], strict=True):
        assert sorted([*pairs[0], *pairs[1], sitter]) == sorted(names)
    ((one, other),) = found["make_up"]
    assert sorted(one + other) == sorted([*found["sitting_out"], found["extra"]])
    assert len(found["rounds"]) == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "at least 4 people, not 0"),
        (NAMES[:3], "at least 4 people, not 3"),
        ([f"P{n}" for n in range(61)], "at most 60 people, not 61"),
        ([*NAMES, " bob"], "bob is in the list twice"),
        ([*NAMES, " "], "name 6 in the list is blank"),
        ([*NAMES, "--games", 0], "from 1 to 999 games, not 0"),
    ],
)
def test_a_bad_list_is_refused(crib, arguments, cause):
    status, out, err = crib("seating", *arguments)
    assert (status, out) == (2, "")
    assert cause in err
