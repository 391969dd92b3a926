import random

import pytest

from crib.api.play import open_home
from crib.core.errors import IllegalActionError
from crib.features.career.career import load_career
from crib.storage.moves import GameMovedOnError
from crib.storage.people import Person
from crib.table.prompts import Answer, Ask
from tests.windows import sit, step, until


def learned(home):
    db = home.computers.history.db
    queries = ("* FROM situations", "deal FROM lessons", "deal FROM scouted")
    return [db.query(f"SELECT {query}") for query in queries]


@pytest.mark.parametrize("counting", ["auto", "muggins"])
def test_a_game_with_take_backs_is_the_same_game_learned_and_counted_once(tmp_path, counting):
    chance, ends = random.Random(1), []
    for name, often in (("straight", 0), ("undone", 0.2)):
        with open_home(tmp_path / name, seed=3) as home:
            window = sit(home, opponent="classic", table="short", counting=counting)
            while (update := window.look()).prompt.ask is not Ask.OVER:
                if update.prompt.can_take_back and chance.random() < often:
                    window.take_back()
                else:
                    step(window)
            career = load_career(home.db, Person("Ada"))
            assert (career.games, career.assisted) == (1, bool(often))
            actions = [move.action for move in window.table.moves]
            ends.append((actions, learned(home), career.dealer, career.pone, career.counting))
    assert ends[0] == ends[1]


def test_each_take_back_undoes_one_choice_as_far_as_the_toss(here):
    window = sit(here)
    seen = [until(window, lambda u: u.prompt.ask is Ask.TOSS and u.frames[-1].deal == 2)]
    until(window, Ask.PLAY)
    while (update := window.look()).prompt.ask is Ask.PLAY:
        seen.append(update)
        step(window)
    for earlier in reversed(seen):
        window.take_back()
        now = window.look()
        assert now.afresh and now.assisted
        assert now.frames[-1][:-4] == earlier.frames[-1][:-4]
    with pytest.raises(IllegalActionError, match="no choice in this deal"):
        window.take_back()


def test_a_deal_that_is_over_stands(here):
    window = sit(here)
    assert not until(window, lambda u: u.frames[-1].deal_over).prompt.can_take_back
    with pytest.raises(IllegalActionError, match="that deal is over"):
        window.take_back()
    assert not window.look().assisted


def test_a_second_window_follows_a_move_that_was_taken_back_and_replaced(here, elsewhere):
    first = sit(here)
    hand = until(first, Ask.TOSS).frames[-1].hand
    first.answer(Answer(hand[:2]))
    (second := sit(elsewhere)).look()
    count = len(first.table.moves)
    first.look(), first.take_back(), first.look(), first.answer(Answer(hand[4:]))
    assert len(first.table.moves) == count
    with pytest.raises(GameMovedOnError):
        second.answer(Answer())
    update = second.look()
    assert update.afresh and update.moved and update.frames[-1].tossed == hand[4:]
