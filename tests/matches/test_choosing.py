import json

import pytest

from crib.core.errors import CribError
from crib.core.rules import TABLES
from crib.live.session import Session
from crib.live.settings import COUNTING, OPPONENT, SETTINGS, TABLE
from tests.matches.sittings import finish, sit


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--table lowball --count muggins", "it would pay to miss points"),
        ("--table lowball --opponent club", "cannot play lowball"),
        ("--table snooker", "choose standard, short"),
        ("--count loudly", "choose auto, gentle, muggins"),
        ("--best-of 0", "from 1 to 99 games"),
        ("--match-points 100", "from 1 to 99 game points"),
        ("--best-of 3 --match-points 7", "choose one"),
        ("--duplicate --challenge ABC", "choose one"),
        ("--duplicate --table short", "leave out --table"),
        ("--challenge ABC --seed 0", "leave out --seed"),
        ("--challenge ABCDE-FGHJK", "a letter wrong or missing"),
        ("--duplicate", "has not yet finished a game"),
        ("--duplicate 4", "there is no game 4"),
        ("4", "add --duplicate"),
    ],
)
def test_an_impossible_request_is_refused_and_nothing_is_stored(crib, home, options, reason):
    status, out, err = crib("play", "--player", "Ada", *options.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert reason in err
    with Session(home) as session:
        assert not session.players()
        assert not any(setting in session.settings for setting in SETTINGS)


def test_the_table_and_counting_are_remembered_and_stay_with_their_game(typed, home):
    typed("--opponent novice --table Five-Card --count gentle", "quit")
    out = typed("--table short --count auto", "set", "quit")
    assert "Your unfinished game at the five-card table comes first; short is next." in out
    assert "Your unfinished game with gentle counting comes first; auto is next." in out
    assert "table: short (standard," in out
    with Session(home) as session:
        game = session.open_game()
        assert (game.view.rules.dealt, game.view.rules.counting) == (5, "gentle")
        game.abandon()
        assert session.open_game().view.rules == TABLES["short"]


def test_remembered_choices_give_way_at_a_table_that_cannot_have_them(home):
    sit(home, opponent="club", counting="muggins").close()
    with Session(home, table="lowball") as session:
        game = session.open_game()
        assert (game.opponent, game.view.rules.counting) == ("classic", "gentle")
        assert len(session.take_notices()) == 2
        with pytest.raises(CribError, match="muggins cannot"):
            session.settings[COUNTING] = "muggins"
        assert session.settings[OPPONENT] == "club"
    with pytest.raises(CribError, match="cannot play lowball"):
        Session(home, opponent="club")


def test_the_career_is_kept_by_table(crib, home):
    with sit(home, table="short", seed=1) as session:
        finish(session.open_game())
        session.settings[TABLE] = "five-card"
        finish(session.open_game())
    played = {t: json.loads(crib("stats", "--table", t, "--json").out)["games"] for t in TABLES}
    assert played == dict.fromkeys(TABLES, 0) | {"short": 1, "five-card": 1}
