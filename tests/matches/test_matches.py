import json

import pytest

from crib.api import play, reports
from crib.core import match
from crib.core.events import Won
from crib.core.match import Length
from crib.core.rules import STANDARD, TABLES
from crib.table.prompts import Ask
from crib.table.settings import MATCH, TABLE
from tests.matches.sittings import deals, finish, seated, sit
from tests.windows import until

WIN, NARROW_WIN, SKUNK = Won(0, (121, 100), 0), Won(0, (121, 120), 0), Won(0, (121, 50), 2)
LOSS = Won(1, (100, 121), 0)


@pytest.mark.parametrize(
    ("length", "results", "winner"),
    [
        (Length(4, in_points=True), [WIN, WIN], 0),
        (Length(4, in_points=True), [SKUNK, LOSS], None),
        (Length(3, in_points=True), [LOSS, SKUNK], 0),
        (Length(3), [LOSS, LOSS], 1),
        (Length(3), [SKUNK, LOSS], None),
        (Length(4), [WIN, WIN], None),
        (Length(2), [NARROW_WIN, LOSS], 1),
        (Length(2), [WIN, LOSS], None),
        (Length(2), [WIN, LOSS, NARROW_WIN], 0),
    ],
)
def test_when_a_match_is_over(length, results, winner):
    assert match.winner(length, match.standings(STANDARD, results)) == winner


def test_level_points_go_to_games_won_before_spread():
    table = match.standings(STANDARD, [SKUNK, SKUNK, LOSS, LOSS, LOSS])
    assert table == [(6, 2, 79), (6, 3, -79)]
    assert match.leader(Length(7, in_points=True), table) == 1


def test_spread_at_lowball_and_with_three_sides():
    assert match.standings(TABLES["lowball"], [Won(0, (100, 121), 0)])[0].spread == 21
    each = [Won(0, (121, 110, 90), 0), Won(1, (80, 121, 100), 0), Won(2, (90, 120, 121), 0)]
    table = match.standings(TABLES["three"], each)
    assert [side.spread for side in table] == [-61, 9, -51]
    assert match.winner(Length(3), table) == 1


@pytest.mark.parametrize("table", ["short", "partners", "lowball"])
def test_the_loser_deals_in_a_match_that_is_resumed_for_each_game(home, table):
    with seated(home, seed=3) as ada:
        first = finish(sit(ada, table=table, match=Length(3))).table.game
    with seated(home, seed=4) as ada:
        ada.settings[TABLE] = "five-card"
        window = sit(ada)
        until(window, Ask.TOSS)
        second, card = window.table.game, reports.report(ada, "scorecard").data
    assert (second.rules, second.deal_number) == (first.rules, 1)
    assert second.dealer % 2 != card["games"][0]["winner"]
    assert [game["status"] for game in card["games"]] == ["finished", "playing"]


def test_three_sides_cut_for_every_game(home):
    with seated(home, seed=3) as ada:
        finish(sit(ada, table="three", match=Length(3)))
        assert sit(ada).table.game.phase == "draw"


def test_a_whole_match_in_plain_text(typed, crib):
    out = typed("--table five-card --opponent novice --seed 2 --best-of 3", *["auto"] * 900)
    card = json.loads(crib("scorecard", "--json").out)
    assert (card["status"], card["standings"][card["winner"]]["wins"]) == ("finished", 2)
    assert "Best of 3, game 2." in out
    assert "Resuming" not in out
    assert out.count("Best of 3: Ada against novice") == len(card["games"])
    assert out.count("won the match") == out.count("Another game?") == 1
    assert " ".join(crib("scorecard", 1).out.split()) in out
    assert "Best of" not in typed("", "quit")


def test_abandoning_a_game_gives_up_the_match(typed, crib):
    lines = "auto", "auto", "match", "abandon", "yes", "yes", "quit"
    out = typed("--opponent novice --match-points 7 --seed 1", *lines)
    assert "Match to 7 points: Ada against novice You: 0 (game points)" in out
    assert "Game 1: in play." in out
    assert "Abandon this game, and the match?" in out
    assert "The match was abandoned." in out
    assert "game 2 is not part of a match" in crib("scorecard", 2).err


def test_a_match_starts_beside_the_unfinished_game(typed):
    out = typed("--opponent novice --seed 1", *["auto"] * 3, "match", "match soon", "quit")
    assert "To play a match, type" in out
    assert "Give the length of a match as" in out
    out = typed("--best-of 5", "MATCH Best-of 9", "games", "games 1", "new", "quit")
    assert "Game 2: Ada against Novice. Best of 5, game 1." in out
    assert "Game 3: Ada against Novice. Best of 9, game 1. On the table." in out
    assert "Resuming game 1" in out
    assert "Game 4: Ada against Novice." in out


def test_the_setting_starts_matches_and_a_duplicate_can_come_between_their_games(home):
    with seated(home, seed=1) as ada:
        ada.settings[MATCH] = "Best  of 3"
        first = finish(sit(ada, table="short"))
        assert deals(finish(sit(ada, duplicate="")))[0].starter == deals(first)[0].starter
        assert play.about(ada, sit(ada).number).occasion == ["Best of 3, game 2."]


def test_export_and_import_keep_a_match_together(crib, home, tmp_path):
    with seated(home, seed=1) as ada:
        finish(sit(ada, table="short", match=Length(4, in_points=True)))
        while play.between_games(ada):
            finish(sit(ada))
    text, file, there = crib("export", "--all").out, tmp_path / "games.txt", tmp_path / "there"
    for wrong, reason in [
        (text.replace("game 2,", "game 1,"), "already has a game 1"),
        (text.replace("4 points", "best of 3", 1), "another length"),
        (text.replace("game 1,", ""), "best of 3, game 2, easter"),
    ]:
        file.write_text(wrong)
        assert reason in crib("import", file, "--home", there).err
    file.write_text(text)
    assert crib("import", file, "--home", there).status == 0
    assert "won the match" in crib("scorecard").out
    assert crib("scorecard", "--json", "--home", there) == crib("scorecard", "--json")
    assert crib("export", "--all", "--home", there).out == text
