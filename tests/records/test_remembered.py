"""Games at whatever detail is remembered."""

import json
import random
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import example, given, reject
from hypothesis import strategies as st

from crib.api.play import open_home
from crib.core.errors import CribError
from crib.features.records.format.reader import read_records
from crib.features.records.format.writer import write_record
from crib.features.records.records import Records
from crib.features.records.replay import checked_moves
from crib.features.records.sheets.sheet import sheet_or_lines
from crib.notation.files import lines_of
from crib.notation.text import clean_name
from crib.storage.settings import store_setting
from crib.table.work import finish
from tests.records.tables import ONE_DEAL, history, store

NO_PEGGING = """Player: Ada
Opponent: Bob
Status: abandoned
Bob deals
Ada: 4 5 5 J 2 9 toss 2 9
Starter: 3
Show: Ada 13, Bob 5, crib 4
Score: 14-12
"""
LATE = """Player: Ada
Opponent: Bob
Score: 88-95
Deal 7: Bob deals
me: 4 5 5 J 2 9 toss 2 9
Starter: 3
Play: 4 7 J K, 5 8 5 9
"""
RESULT = "Player: Ada\nOpponent: Bob\nDate: 22 December 2026\nScore: 121-98\n"
TOSSES = """Player: Ada
Opponent: Bob
They deal
me: A 4 5 8 9 10 toss 5 10
Deal
me: A 4 5 8 9 10 toss 5 10
Starter: 2
Score: 20-31
Deal
me: 2 3 4 7 K K toss K 7
Result: lost by 31
"""


def decisions(crib, *number):
    review = json.loads(crib("review", *number, "--json").out)
    return [d for deal in review["deals"] for d in deal["decisions"] if d["by"] == "player"]


@pytest.mark.parametrize("play", ["", "Play: 4 ?? J ?? 5 ?? 5 ??\n", "Play: 4 7 ??\n"])
def test_a_deal_without_its_pegging(load, stats, crib, play):
    assert load(NO_PEGGING.replace("Show", f"{play}Show")).status == 0
    # The score less the hand leaves one point, which can only have been pegged.
    assert stats()["pone"] == {"hand": 13, "crib": 4, "pegging": 1}
    assert [d["kind"] for d in decisions(crib)] == ["toss", "play"][: 1 + bool(play)]


@pytest.mark.parametrize(
    ("line", "means"),
    [
        ("Score: 14-12\n", {"hand": 13, "crib": 4, "pegging": None}),
        # Nobs may or may not be among the 14.
        ("Show: Ada 13, Bob 5, crib 4\n", {"hand": 12, "crib": None, "pegging": None}),
    ],
)
def test_what_is_not_known_is_in_no_mean(load, stats, line, means):
    load(NO_PEGGING.replace(line, ""))
    assert stats()["pone"] == means
    assert stats()["best_hand"] is None


@pytest.fixture
def strict(home):
    """The coach expects sound play of everyone, as `crib discard` does."""
    with open_home(home) as opened:
        store_setting(opened.db, None, "coach", "strict")


@pytest.mark.usefixtures("strict")
def test_one_late_deal_is_reviewed_at_its_score_and_is_no_game(load, stats, crib):
    assert load(LATE).status == 0
    assert [stats()[key] for key in ("games", "abandoned", "spread")] == [0, 0, 0]
    assert stats()["pone"] == {"hand": 12, "crib": None, "pegging": 0}
    assert "part of a game" in crib("games").out
    assert "Deal 7. Bob's crib. You 88, Bob 95." in crib("review", "--moves").out
    asked = crib("discard", "24559J", "--score", "88-95*", "--json").out
    assert decisions(crib)[0]["options"][0]["win"] == json.loads(asked)["options"][0]["win"]
    assert stats()["errors"]["games"] == 1


def test_a_late_deal_can_win_or_have_a_later_result(load, stats, crib):
    load(LATE.replace("88-95", "110-95"))
    load(LATE.replace("Starter: 3", "Starter: 6") + "Result: 115-121\n")
    assert [game["score"] for game in stats()["recent"]] == [121, 115]
    assert "Bob wins, 121 to 115." in crib("review").out
    assert json.loads(crib("review", "--json").out)["split"]["total"] == pytest.approx(-0.5)


@pytest.mark.parametrize(
    "score",
    [
        "Score: 121-98",
        "Result: won by 23",
        "Final score: Bob 98, Ada 125",
        "Result: Bob lost 121-98",
    ],
)
def test_only_the_result(load, stats, crib, score):
    assert load(RESULT.replace("Score: 121-98", score)).status == 0
    career = stats()
    assert [career[key] for key in ("games", "wins", "game_points", "spread")] == [1, 1, 2, 23]
    assert {*career["pone"].values(), *career["dealer"].values()} == {None}
    assert "No game is waiting" in crib("review", "--all").out
    assert load(RESULT).out.startswith("No new games.\n1 game was already here.\n")


def test_a_toss_at_an_unknown_score_is_graded_on_points(load, stats, crib):
    assert load(TOSSES).status == 0
    first, second, third = decisions(crib)
    assert second["win_lost"] is None and second["points_lost"] > 0
    assert first["win_lost"] > 0 and third["win_lost"] is not None
    assert stats()["errors"]["toss"]["decisions"] == 2
    assert stats()["skunks_taken"]["single"] == 1
    assert "The score is not known" in crib("review", "--moves").out


@pytest.mark.parametrize("text", [NO_PEGGING, LATE, RESULT, TOSSES, f"{LATE}Result: 121-110"])
def test_each_makes_the_round_trip(load, stats, crib, text, tmp_path):
    load(text)
    exported, other = crib("export").out, ("--home", tmp_path / "other")
    assert load(exported).out.startswith("No new games.")
    assert load(exported, *other).status == 0
    assert crib("export", *other).out == exported
    assert stats(*other) == stats()
    assert crib("games", "--delete", 1, "--yes").status == 0
    assert stats()["opponents"] == {}


@pytest.mark.parametrize(
    ("text", "right", "wrong", "fault"),
    [
        (NO_PEGGING, "14-12", "12-12", "line 8: Ada has at least 13 by now, not 12"),
        (NO_PEGGING, "14-12", "84-12", "line 8: Ada cannot go from 0 to 84"),
        (NO_PEGGING, "Ada 13", "Ada 9", "line 7: Ada's hand counts 12, not 9"),
        (NO_PEGGING, "Bob 5", "Bob 19", "line 7: Bob's hand cannot count 19"),
        (NO_PEGGING, "Show", "Play: 4 ?? K ?? 5 ?? 5 ??\nShow", "line 7: K is played by Ada"),
        (LATE, "Bob deals", "", "line 4: say who dealt"),
        (LATE, "88-95", "88*-95", "line 4: the star"),
        (LATE, "5 9\n", "5 9\nResult: 121-90", "line 8: Bob cannot go back from"),
        (RESULT, "121-98", "121-121", "line 4: only one side can reach 121"),
        (RESULT, "121-98", "61-40", 'add "Table: short"'),
        (RESULT, "121-98", "won 121", "line 4: give the scores or the margin"),
        (RESULT, "121-98", "121-98\nScore: 98-121", "line 5: this game already has a result"),
        (TOSSES, "Result: lost by 31", "", "line 10: give the result"),
        (TOSSES, "Deal\nme: 2", "Deal 5\nme: 2", "line 9: deal 3 comes next"),
    ],
)
def test_a_fault_is_named_with_its_line(load, crib, text, right, wrong, fault):
    assert right in text
    assert fault in load(text.replace(right, wrong)).err
    assert crib("games").out == "No games yet.\n"


@pytest.mark.parametrize(
    "games",
    [
        "Opponent: Bob\nScore: 121-98\n\nOpponent: Ann\nScore: 87-121 (skunked)",
        "Opponent: Bob\nScore: 121-98\nOpponent: Ann\nResult: lost by 34",
    ],
)
def test_a_list_of_results_names_its_player_and_night_once(load, stats, games):
    load(f"Player: Ada\nDate: 22 Dec 2026\n\n{games}")
    night = {"date": "2026-12-22", "games": 2, "game_points": 2, "wins": 1, "spread": -11}
    assert stats("--player", "Ada")["night"] == night


def test_deals_may_be_left_out_between_those_remembered(load, crib):
    load(NO_PEGGING + "Deal 6: my crib\nme: 4-5-5-J (2-9)")
    assert [deal["number"] for deal in json.loads(crib("review", "--json").out)["deals"]] == [1, 6]


def test_games_with_no_cards_are_told_apart(load):
    game = "Opponent: {}\nDate: 2026-03-{}\nStatus: abandoned\n\n"
    games = game.format("Bob", 14) + game.format("Cy", 14) + game.format("Bob", 15)
    assert load(games).out == "Imported 3 games, as games 1 to 3.\n"
    assert "3 games were already here" in load(games).out


@pytest.mark.usefixtures("strict")
def test_bare_ranks_are_graded_as_the_analyser_grades_them(load, crib):
    deal = "Score: 60-60\nI deal\nme: A 4 5 8 9 10 toss {}\nStarter: 2"
    asked = json.loads(crib("discard", "A4589T", "--score", "60*-60", "--json").out)["options"]
    for number, toss in enumerate(("A 4", "5 10"), 1):
        load(deal.format(toss))
        (graded,) = decisions(crib, number)
        assert graded["cards"] == toss.replace("10", "T").split()
        assert [o["win"] for o in graded["options"]] == [o["win"] for o in asked]


def test_a_flush_that_was_counted_is_graded_as_held(load, crib):
    load("Status: partial\nThey deal\nme: 2 4 6 8 10 Q toss 10 Q\nStarter: K\nShow: me 4")
    assert decisions(crib)[0]["verdict"] == "best"


@pytest.mark.parametrize(("hand", "set_"), [("5 5 J Q 2 9", False), ("5H 5S JD QC 2C 9D", True)])
def test_no_puzzle_shows_a_suit_that_was_not_held(load, crib, hand, set_):
    load(f"Score: 60-60\nThey deal\nme: {hand} toss 5 5")
    assert decisions(crib)[0]["verdict"] == "blunder"
    assert ("GAME-1" in crib("practice", "--json").out) == set_


@pytest.mark.parametrize(
    "header",
    [
        *("Player - Ada", "Player,Ada", "Player name: Ada", "Player\tAda", "Player;Ada;;"),
        *('"Player","Ada"', "Player's name = Ada", "Player:- Ada", "**Player:** Ada"),
        *("Player – Ada", "Player-Ada", "- Player: Ada", "Player 1: Ada", "Player: Ada,"),
    ],
)
def test_punctuation_is_no_part_of_a_name(load, crib, header):
    assert load(ONE_DEAL.replace("Player: Ada", header)).status == 0
    assert json.loads(crib("games", "--json").out)["games"][0]["player"] == "Ada"


@pytest.mark.parametrize(
    "title",
    ["Tuesday at the club", "Crib night at Bob's", "Game 1: Ada v Bob", "Score sheet", "==="],
)
def test_titles_and_a_status_at_the_foot(load, title):
    game = ONE_DEAL.replace("Status: abandoned\n", "") + "Status: abandoned\n"
    second = game.replace("Starter: 3", "Starter: Q").replace("Show: Ada 13, Bob 5, crib 4", "")
    outcome = load(f"{title}\n{game}\nGame 2\n{second}")
    assert outcome.out.startswith("Imported 2 games")
    assert "Taken for a title, and left out: line 1, 11." in outcome.out


@pytest.mark.parametrize("line", ["Oponent: Bob", "Player full name: Ada"])
def test_a_mistyped_header_is_no_title(load, line):
    assert "line 1:" in load(f"{line}\nScore: 121-98").err


def test_an_export_that_was_cut_short_says_so(load, tmp_path):
    with history(tmp_path / "other") as ada:
        for seed in range(3):
            store(ada, seed)
        *games, _ = Records(ada).export_all()
    assert "line 2: games are missing: this line promises 3" in load("".join(games)).err


WORDS = "To Lam Deal Deals Toss Go Seat Crib For Muggins Won Lost Game Me Player Name Result Claims"
NAMES = st.lists(
    st.sampled_from([*WORDS.split(), *"-'.,:#\"*2 ", "ß", "ǅ", "ﬁ", "İ"]) | st.text(max_size=3),
    min_size=1,
    max_size=4,
).flatmap(lambda parts: st.sampled_from([" ".join(parts), "".join(parts)]))


@given(NAMES, NAMES)
@example("Ada", "To Lam")
def test_every_name_makes_the_round_trip(player, opponent):
    try:
        names = clean_name(player), clean_name(opponent)
    except CribError:
        reject()
    for text in (ONE_DEAL.replace("Bob deals", "Cut for deal: Bob 2C, Ada KC\nDeal"), TOSSES, LATE):
        (record,) = read_records(lines_of(text, "it"), "")
        moves, record.headers.status = checked_moves(record)
        record.headers.player, record.headers.opponent = names
        written = write_record(record.headers, moves)
        (again,) = read_records(finish(sheet_or_lines(lines_of(written, "it"), "", [])), "")
        assert (again.headers.player, again.headers.opponent) == names
        assert write_record(again.headers, checked_moves(again)[0]) == written


def test_any_damage_is_read_or_refused(here):
    sheet = "Game,Date,Opponent,Game points,Plus,Minus\n1,14/3/2026,Bob,2,23,\n2,,Ann,0,,8\n"
    texts, luck, read = (ONE_DEAL, NO_PEGGING, LATE, RESULT, TOSSES, sheet), random.Random(14), 0
    spare = re.findall(r"\w+|\W", "".join(texts) + "?? * 0 121 go for (2) three")
    spare += [f"Table: {table}\n" for table in ("three", "partners", "five-card", "lowball")]
    for _ in range(400):
        parts = re.findall(r"\w+|\W", luck.choice(texts))
        for _ in range(luck.randint(1, 3)):
            at = luck.randrange(len(parts))
            parts[at : at + luck.randint(0, 2)] = luck.choices(spare, k=luck.randint(0, 2))
        with suppress(CribError):
            Records(here).import_bytes("".join(parts).encode())
            read += 1
    assert 20 < read < 380
    records = Records(here, everyone=True)
    assert not records.import_bytes("".join(records.export_all()).encode()).added


def test_grades_that_the_release_made_on_supposed_suits_are_made_again(crib, stats, home):
    shutil.copytree(Path(__file__).parents[1] / "release/folders/career", home)
    with closing(sqlite3.connect(home / "playhistory.db")) as db, db:
        key = db.execute("SELECT player, opponent, table_name FROM games WHERE id = 14").fetchone()
        costs = 9, 5.0, 50.0, 0, 0, 0
        row = key[0], 1, 14, *key[1:], 0, "2", *costs
        db.execute(f"INSERT INTO analyses VALUES ({', '.join('?' * len(row))})", row)
        row = *key, 1, 0, *costs
        db.execute(f"INSERT INTO analysis_totals VALUES ({', '.join('?' * len(row))})", row)
        db.execute("INSERT INTO errors VALUES (14, 2, 0.5, 5, 'blunder', 'weak_hand')")
        db.execute("INSERT INTO practice VALUES (?, 'GAME-14-2', 0, 0)", key[:1])
    against = ("--player", "Ada", "--opponent", key[1])
    assert stats(*against)["errors"]["toss"]["decisions"] == 0
    assert "GAME-14" not in crib("practice", "--player", "Ada", "--puzzles", 30, "--json").out
    toss = stats(*against)["errors"]["toss"]
    assert toss["decisions"] > 0 and toss["win"] < 1
