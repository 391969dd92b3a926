import json

import pytest

from crib.api import reports
from crib.api.play import open_home
from crib.core.errors import CribError
from crib.core.match import Length
from crib.core.rules import TABLES
from crib.storage.people import player_names
from crib.storage.settings import stored_settings
from crib.table.settings import COUNTING, OPPONENT
from tests.matches.sittings import finish, seated, sit, told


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
        ("--with You", "would muddle the table"),
        ("--with Classic", "choose it as the opponent"),
        ("--cancel", "no match is between two games"),
        ("4", "add --duplicate"),
    ],
)
def test_an_impossible_request_is_refused_and_nothing_is_stored(crib, home, options, reason):
    status, out, err = crib("play", "--player", "Ada", *options.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert reason in err
    with open_home(home) as opened:
        assert not player_names(opened.db)
        assert not stored_settings(opened.db)


def test_the_table_and_counting_are_remembered_and_stay_with_their_game(typed, home):
    typed("--opponent novice --table Five-Card --count gentle", "auto", "auto", "auto", "quit")
    out = typed("--table short --count auto", "set", "games 1", "quit")
    assert "table: short (standard," in out
    assert "Run crib play --resume 1 to go on." in out
    with seated(home) as ada:
        window = sit(ada)
        assert (window.number, window.table.game.rules) == (2, TABLES["short"])
        window = sit(ada, table="five-card")
        assert (window.number, window.table.game.rules.counting) == (1, "gentle")


def test_remembered_choices_give_way_at_a_table_that_cannot_have_them(home):
    with seated(home) as ada:
        ada.settings.remember({OPPONENT: "club", COUNTING: "muggins"})
        window = sit(ada, opponent=None, table="lowball")
        game = window.table.stored
        assert (game.opponent, game.rules.counting) == ("classic", "gentle")
        assert len(window.look().notices) == 2
        with pytest.raises(CribError, match="muggins cannot"):
            ada.settings[COUNTING] = "muggins"
        assert ada.settings[OPPONENT] == "club"
        with pytest.raises(CribError, match="cannot play lowball"):
            sit(ada, opponent="club")


def test_the_career_is_kept_by_table(crib, home):
    with seated(home, seed=1) as ada:
        for table in ("short", "five-card"):
            finish(sit(ada, table=table))
    played = {t: json.loads(crib("stats", "--table", t, "--json").out)["games"] for t in TABLES}
    assert played == dict.fromkeys(TABLES, 0) | {"short": 1, "five-card": 1}


def test_a_match_is_taken_up_or_left_in_plain_text(typed, crib, home):
    with seated(home, seed=1) as ada:
        finish(sit(ada, table="five-card", match=Length(3)))
    out = typed("--duplicate", "games", "games 1", "cancel", "quit")
    assert "After game 1: Best of 3, Ada against Novice, stands at" in out
    assert "Game 3: Ada against Novice. Best of 3, game 2." in out
    assert "No match is between two games" in out
    with seated(home) as ada:
        finish(sit(ada, match=Length(5)))
    assert "You have left the match" in crib("play", "--cancel").out
    assert "The match was left unfinished." in crib("scorecard", 4).out


def test_nobody_is_in_front_at_one_game_all(tmp_path):
    for match in range(30):
        with seated(tmp_path / str(match), seed=match) as ada:
            for seed in range(2):
                finish(sit(ada, table="five-card", opponent="random", match=Length(5)), seed)
            wins = [side["wins"] for side in reports.report(ada, "scorecard").data["standings"]]
            assert ("The match is level." in told(ada, "scorecard")) == (wins == [1, 1])
            if wins == [1, 1]:
                return
    pytest.fail("no match was ever level")


def test_asking_for_hints_or_a_partner_starts_a_game_beside_one_without(home):
    with seated(home, seed=1) as ada:
        finish(sit(ada, company=("Cy",)), most=1)
        window = sit(ada, company=("Cy",), hints=True)
        assert (window.number, window.table.stored.hints) == (2, True)
        assert sit(ada, company=("", "Cy", "")).number == 3


def test_the_option_new_starts_another_game(typed):
    typed("--opponent novice --seed 1", "auto", "auto", "auto", "quit")
    assert "Game 2: Ada against Novice." in typed("--new", "quit")
