import json
from datetime import datetime, timedelta

import pytest

from crib.api import play
from crib.features.practice.practice import Practice, PuzzleError
from crib.table.session import sign_in


class Days:
    def __init__(self, opened):
        self.now, self._opened = datetime(2026, 3, 1, 12), opened

    def practice(self, name="Ada"):
        return Practice(sign_in(self._opened, name), lambda: self.now.timestamp())

    def attempt(self, *, right=True, name="Ada"):
        practice = self.practice(name)
        puzzle = practice.daily()
        good = [sorted(each) for each in practice.as_json(puzzle)["answers"]]
        options = (option.cards for option in self.engine.options(puzzle.view))
        answer = next(o for o in options if (sorted(card.code for card in o) in good) == right)
        return practice.answer(puzzle, answer)

    def streak(self, name="Ada"):
        return self.practice(name).progress().daily_streak


@pytest.fixture
def days(home, engine):
    with play.open_home(home) as opened:
        found = Days(opened)
        found.engine = engine
        yield found


def test_it_is_the_same_for_everyone_and_new_each_day(days):
    first = days.practice("Ada").daily()
    assert days.practice("Bob").daily() == days.practice().find("daily-2026-03-01") == first
    days.now += timedelta(days=1)
    assert days.practice().daily().view != first.view


def test_a_streak_grows_waits_a_day_and_ends(days):
    for day in (1, 2):
        assert f"streak is {day} day" in days.attempt().lines[-1]
        days.now += timedelta(days=1)
    assert (days.streak(), days.streak("Bob")) == (2, 0)
    days.now += timedelta(days=1)
    assert days.streak() == 0


def test_only_the_first_try_counts(days):
    days.attempt(right=False)
    assert days.attempt().right
    assert days.streak() == 0


def test_a_try_after_a_hint_does_not_count(days):
    days.practice("Bob").hint(days.practice().daily())
    days.attempt(name="Bob")
    assert days.streak("Bob") == 0


def test_asking_why_not_is_help_before_the_answer_but_not_after(days):
    puzzle = days.practice().daily()
    days.attempt()
    for name in ("Ada", "Bob"):
        assert days.practice(name).other_answers(puzzle)
    days.attempt(name="Bob")
    assert (days.streak(), days.streak("Bob")) == (1, 0)


def test_an_old_one_earns_no_streak(days):
    practice = days.practice()
    old = practice.find("DAILY-2026-02-28")
    assert practice.answer(old, days.engine.options(old.view)[0].cards).right
    assert days.streak() == 0


def test_an_id_must_name_a_day_that_has_come(days):
    practice = days.practice()
    for name, cause in (("DAILY-2026-03-02", "not out yet"), ("DAILY-soon", "is as DAILY-")):
        with pytest.raises(PuzzleError, match=cause):
            practice.find(name)


def test_the_command_gives_it_and_marks_it(crib):
    (puzzle,) = json.loads(crib("practice", "--daily", "--json").out)["puzzles"]
    answer = " ".join(puzzle["answers"][0])
    assert "streak is 1 day" in crib("practice", puzzle["id"], "--answer", answer).out
    assert crib("practice", "--daily", "--kind", "count").status == 2
