"""A call of more than was missed earns the lesser, and earned nothing in release 0.1.0."""

import re
import shutil

import pytest

from crib.api.play import open_home
from crib.core.actions import Call
from crib.core.events import Checked
from crib.storage.moves import events_of
from crib.table.prompts import Answer, Ask
from tests.release.outside import FOLDERS
from tests.windows import sit, step

RELEASED = FOLDERS / "muggins"
TYPED = """Player: Ada
Opponent: Bob
Counting: muggins
Status: abandoned

Bob deals
Ada: toss 2 9
Starter: 3
Play: 4 7 J K for 2 claims 0 {call}
Score: Ada {score}, Bob 0
"""


def record(number):
    return (RELEASED / f"{number}.txt").read_text("utf-8")


def test_the_releases_games_replay_as_they_were_played(crib, home):
    shutil.copytree(RELEASED, home)
    assert "Novice 2 claims 0 muggins 20" in record(1)
    # A comment with each person's id is all that an export has gained.
    exports = [re.sub("# Seat .*\n", "", crib("export", number).out) for number in (1, 2)]
    assert exports == [record(1), record(2)]


def test_the_releases_record_imports_as_it_was_played(crib):
    assert crib("import", RELEASED / "1.txt").status == 0
    assert crib("export", 1).out.partition("\n\n")[2] == record(1).partition("\n\n")[2]


def test_an_unfinished_game_keeps_its_old_calls_and_plays_on_by_the_rule(crib, home, tmp_path):
    shutil.copytree(RELEASED, home)
    with open_home(home) as opened:
        window = sit(opened)
        table = window.table
        assert (table.number, table.game.opening_scores) == (2, (102, 82))
        old = [e for e in events_of(table.moves) if isinstance(e, Checked)]
        assert [e.caught for e in old if e.called and e.claimed < e.worth] == [0]
        while window.look().prompt.ask is not Ask.OVER:
            if window.prompt().ask is Ask.CALL:
                window.answer(Answer(points=20))
                last = [
                    m.action for m in table.moves if isinstance(m.action, Call) and m.action.points
                ]
                assert not last[-1].strict
            else:
                step(window)
    played = crib("export", 2).out
    assert record(2).partition("\n\n")[2] in played
    (file := tmp_path / "played.txt").write_text(played, "utf-8")
    crib("import", file, "--home", tmp_path / "other")
    assert crib("export", 1, "--home", tmp_path / "other").out == played


@pytest.mark.parametrize(
    ("call", "score"), [("muggins 4 gets 2", 2), ("muggins 4", 0), ("muggins 1", 1)]
)
def test_a_record_says_what_a_call_earned(crib, tmp_path, call, score):
    (file := tmp_path / "typed.txt").write_text(TYPED.format(call=call, score=score))
    assert crib("import", file).status == 0
    assert f"claims 0 {call}\n" in crib("export", 1).out


@pytest.mark.parametrize(
    ("call", "cause"), [("muggins 4 gets 3", "gets 2 here, not 3"), ("gets 2", "follows a call")]
)
def test_a_record_cannot_give_a_call_more_than_it_earned(crib, tmp_path, call, cause):
    (file := tmp_path / "typed.txt").write_text(TYPED.format(call=call, score=2))
    assert cause in crib("import", file).err
