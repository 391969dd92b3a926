"""What a review opens on, and asking "why not this?" of another move."""

import io
import json

import pytest

from crib.api.play import open_home
from crib.core.errors import CribError
from crib.core.game import Game
from crib.core.rules import TABLES
from crib.features.advice.grades import Verdict
from crib.features.review.finding import story, why_not
from crib.players.expert import Expert
from crib.players.loop import moves
from crib.table.session import sign_in
from tests.support import AnyLegal
from tests.windows import store


@pytest.fixture
def ada(home):
    with open_home(home) as opened:
        yield sign_in(opened, "Ada")


def into_the_third_deal(db, table="standard"):
    rules, made = TABLES[table], []
    for move in moves([AnyLegal(seat) for seat in range(rules.seats)], Game.new(rules), 1):
        made.append(move)
        if (move[1].deal_number, move[1].phase) == (3, "play"):
            break
    return store(db, made, opponent="novice", seed=1, table=table), len(made)


@pytest.mark.parametrize("table", TABLES)
def test_it_opens_on_the_players_costliest_errors(ada, table):
    into_the_third_deal(ada.db, table)
    told = story(ada)
    costs = [step.grade.cost for step in told.steps if step.mine and step.grade.is_error]
    shown = [told.steps[moment.step] for moment in told.moments.chosen]
    assert costs and all(step.mine for step in shown)
    assert [s.grade.cost for s in shown if s.grade.is_error] == sorted(costs, reverse=True)[:3]
    worst, step = told.moments.chosen[0], shown[0]
    assert worst.words.endswith(f"{' '.join(step.best)}.")
    assert worst.reason == why_not(ada, 1, step.number, " ".join(step.made), ada.person)


def test_a_faultless_game_opens_on_good_moves_and_a_kind_word(ada, engine):
    played = moves([Expert(engine=engine, leeway=0), AnyLegal(1)], Game.new(), 4)
    store(ada.db, played, opponent="expert", seed=4)
    told = story(ada)
    assert told.moments.remark == "Well played. You made no error worth the name."
    assert [moment.title for moment in told.moments.chosen] == ["A good move"] * 3
    assert {told.steps[each.step].grade.verdict for each in told.moments.chosen} == {Verdict.BEST}


def test_why_not_tells_nothing_of_the_deal_in_play(ada):
    _, count = into_the_third_deal(ada.db)
    for move in (count - 2, count - 3, count + 5, -2):
        with pytest.raises(CribError, match="in a finished deal"):
            why_not(ada, 1, move, "A 2", ada.person)


def test_the_command_leads_with_the_moments_and_answers_why_not(ada, crib, monkeypatch):
    into_the_third_deal(ada.db)
    told = story(ada)
    step = told.steps[told.moments.chosen[0].step]
    assert json.loads(crib("review", "--json").out)["moments"][0] == step.number
    out = crib("review").out
    assert out.index("moments that mattered") < out.index("Luck and skill") < out.index("Shares")
    other = " ".join(step.alternatives[1].cards)
    typed = f"why not 7\nmoment 1\nwhy not {other}?\nwhy not A 2 3\ndone\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    out = " ".join(crib("review", "--step").out.split())
    for words in ("no toss or play here", step.why_not(other), "not one of the choices here"):
        assert words in out
