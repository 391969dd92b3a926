"""Whole games in plain text at every table, and counting at the keyboard."""

import io
import json
import re

import pytest

from crib.api.play import open_home
from crib.core.rules import TABLES
from crib.table.prompts import Ask
from tests.windows import sit, until, view_of

RECORD = """Player: Ada
Opponent: Bob
Counting: {}
Status: abandoned
Bob deals
Ada: toss 2 9
Starter: 3
Play: 4 7 J K for 2 claims 0 muggins 2, 5 8 5 9
Show: Ada 13 claims 11 muggins 2, Bob 5, crib 4 claims 5
Score: 14-12
"""


@pytest.fixture
def play(crib, monkeypatch):
    def run(answers, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{a}\n" for a in answers)))
        status, out, err = crib("play", "--plain", "--player", "Ada", "--games", 1, *options)
        assert (status, err) == (0, "")
        return out

    return run


@pytest.mark.exhaustive
@pytest.mark.parametrize("table", TABLES)
def test_a_whole_game(crib, play, table, monkeypatch):
    monkeypatch.setattr("crib.cli.jobs.Threads.start", lambda self, job, after=0: None)
    count = {"standard": "auto", "lowball": "gentle"}.get(table, "muggins")
    options = ("--opponent", "novice", "--table", table, "--count", count, "--seed", 3)
    out = play(["board", "rules", *["auto"] * 600], *options)
    assert re.search(r"wins?, \d+ to \d+", out)
    assert f"to {TABLES[table].target}" in out
    assert max(map(len, out.splitlines())) < 80
    career = json.loads(crib("stats", "--table", table, "--json").out)
    assert career["games"] == 1
    assert (career["mean_margin"] > 0) == bool(career["wins"])
    assert career["counting"]["rate"] == (None if count == "auto" else 1)


def reach_my_hand(home, counting):
    with open_home(home, seed=1) as here:
        window = sit(here, opponent="club", counting=counting)
        assert until(
            window, lambda u: u.prompt.countable or u.prompt.ask is Ask.CALL
        ).prompt.countable
        return view_of(window).reckoning.items


def test_muggins_takes_what_was_not_picked(home, play):
    first, *rest = reach_my_hand(home, "muggins")
    pick = f"{first.kind} {' '.join(map(str, first.cards))}".upper()
    out = play(["-1", "99", "flush", pick, pick, ""])
    before, _, after = out.partition(f"You claim {first.points}.")
    assert before.count("A count is from 0 to 29 points.") == 2
    assert "does not score" in before
    assert "You have counted that already." in before
    assert f"Club calls muggins for {sum(item.points for item in rest)}." in after
    assert "Not picked:" in after


def test_gentle_counting_says_what_was_missed_and_pegs_it(home, play):
    worth = sum(item.points for item in reach_my_hand(home, "gentle"))
    out = play(["One."])
    assert f"You missed {worth - 1}: the true count is {worth}." in out
    assert f"You peg {worth}." in out


def test_typed_claims_reach_the_career(crib, tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(RECORD.format("gentle"))
    assert 'line 8: muggins is called here, so add the header "Counting' in crib("import", path).err
    path.write_text(RECORD.format("muggins"))
    assert crib("import", path).err == ""
    counting = json.loads(crib("stats", "--json").out)["counting"]
    assert counting == {"claims": 1, "right": 0, "missed": 2, "excess": 0, "rate": 0}


@pytest.mark.parametrize(
    ("said", "points"),
    [
        ("15-2 15-4", 4),
        ("Fifteen two, fifteen four, fifteen six", 6),
        ("15-2 and a pair is 4", 4),
        ("fifteen two", 2),
        ("8 points", 8),
    ],
)
def test_a_claim_may_be_typed_as_it_is_said(home, play, said, points):
    reach_my_hand(home, "gentle")
    assert f"You claim {points}." in play([said])
