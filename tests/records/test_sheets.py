"""Sheets of results, and the club card that they add up to."""

import json

import pytest

from crib.core.rules import TABLES
from crib.storage.stored_game import Seat
from tests.records.tables import computer, history, store

CARD = "Game,Opponent,Game points,Plus,Minus\n1,Bob,2,23,\n2,Ann,0,,8\n3,Cy,3,34,\n"
SCORES = [("Bob", 121, 98), ("Ann", 113, 121), ("Cy", 121, 87)]


@pytest.fixture
def listed(crib):
    def listed(*keys, home=()):
        games = json.loads(crib("games", "--json", *home).out)["games"]
        return [tuple(game[key] for key in keys) for game in games]

    return listed


@pytest.mark.parametrize(
    "sheet",
    [
        CARD,
        CARD.replace(",", ";"),
        CARD.replace(",", "\t"),
        f"Tuesday club,,,,\n,,,,\n{CARD}4,,,,\nTotal,,5,57,8\n5/2 +49\n",
        CARD.replace("Game,", "#,").replace("23", "+23.0").replace(",8", ",-8"),
        "Opponent,Spread,GP\nBob,+23,2\nAnn,−8,0\nCy,+34,3",
        "Against,W/L,Margin\nBob,W,23\nAnn,L,8\nCy,W,34",
        "Opponent,My score,Their score\nBob,121,98\nAnn,113,121\nCy,121,87",
        "Opponent,Result\nBob,W 121-98\nAnn,L 121-113\nCy,121-87",
        'Opponent,For,Against,Notes\nBob,121,98,"close,\nat first"\nAnn,113,121,\nCy,121,87,',
        f"Table 1\n{CARD}4,BYE,2,10,\n,,7,67,8",
        "Opponent,Spread\nBob,23\nAnn,-8\nCy,34\n,49",
        CARD.replace("Plus,Minus", "Spread points,\n,,,+,-"),
        "Date,Winner,Loser,Score\n46095,Ada,Bob,121-98\n,Ann,Ada,121-113\n,Ada,Cy,121-87",
        "Opponent,Score,Lost\nBob,121-98,\nAnn,121-113,x\nCy,121-87,",
        "14/3/2026 beat Bob 121-98\n14/3/2026, Ann won, 121-113\n14/3/2026, Cy, 121-87 (skunk)",
        "14 March 2026, Bob, 121-98\n2026-03-14 v Ann lost 113-121\n14/3/2026\tCy\t121\t87",
    ],
)
def test_a_night_in_any_layout(load, listed, stats, crib, sheet):
    assert load(sheet, "--player", "Ada").out.startswith("Imported 3 games")
    assert listed("opponent", "score", "their_score") == SCORES
    assert (stats()["game_points"], stats()["spread"]) == (5, 49)
    assert "5/2 +49" in crib("stats").out
    assert load(sheet).out.startswith("No new games.\n3 games were already here.")


@pytest.mark.parametrize(
    "heading", ["Date,Bob Score,Ada Score,First Deal", "Date,Bob,Ada,Dealer", "Date,Bob,Me,Dealer"]
)
def test_columns_named_for_the_players(load, listed, heading):
    load(f"{heading}\n2026-03-14,104,121,Ada\n2026-03-14,104,121,Bob", "--player", "Ada")
    assert listed("player", "opponent", "score", "their_score") == [("Ada", "Bob", 121, 104)] * 2


def test_a_sheet_that_grows_adds_only_its_new_rows(load):
    load(CARD)
    assert load(f"{CARD}4,Bob,2,23,").out.startswith("Imported 1 game, as game 4.\n3 games were")
    assert load(f"{CARD}4,Bob,2,23,").out.startswith("No new games.")
    another_night = CARD.replace("Ann", "Di")
    assert load(another_night, "--sheet", "new").out.startswith(
        "Imported 3 games, as games 5 to 7.\n"
    )


def test_one_plain_date_settles_the_order_of_the_rest(load, listed):
    sheet = "Date,Opponent,Score\n1/2/2026,Bob,121-98\n{}"
    assert 'line 2, "1/2/2026" could be either' in load(sheet.format("")).err
    load(sheet.format("14/2/2026,Bob,121-99\n,,121-100"))
    assert listed("opponent") == [("Bob",)] * 3
    assert [day[:10] for (day,) in listed("started")] == ["2026-02-01", *["2026-02-14"] * 2]


def test_our_own_sheet(load, crib, listed, home, tmp_path):
    with history(home) as ada:
        for seed, table in enumerate(("standard", "short", "three", "partners", "lowball")):
            seats = (Seat("Ada"), *[computer("club")] * (TABLES[table].seats - 1))
            store(ada, seed, table=table, seats=seats)
    load('Opponent: "=Zoë; -1"\nDate: 2026-03-14\nStatus: abandoned', "--player", "Ada")
    sheet, other = crib("games", "--csv").out, ("--home", tmp_path / "other")
    assert load(sheet).out.startswith("No new games.\n6 games were already here.\n")
    assert load(sheet, *other).out.startswith("Imported 6 games")
    assert crib("games", "--csv", *other).out == sheet
    assert load(crib("export", "--all", *other).out, *other).out.startswith("No new games.")


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("Cy,3", "Cy,2", "line 4: a win by 34 is 3 game points, not 2"),
        ("Ann,0", "Ann,2", "line 3: this is a win by its game points, but a loss by its spread"),
        ("23,", "23,4", "line 2: a game has a plus or a minus, not both"),
        (CARD, "Opponent,My score,Their score\nBob,98,", "line 2: give both scores, or the"),
        ("23", "2e", 'line 2: "2e" is not a whole number, under "Plus"'),
        ("34", "134", "line 4: a margin of 134"),
        ("Bob", "Bob, Jr,", "line 2: this row has 7 cells"),
        ("Ann", '"Ann', "line 3: a quotation mark"),
        ("Game,", "Club night 1/12/2026\nGame,", 'line 1, "1/12/2026" could be either'),
        (CARD, "14 March 2026, Bob, 121-9O\n15 March 2026, Bob, 121-90", "line 1: write each"),
        (CARD, "Opponent,Score\nBob,211-98", "line 2: nobody can score 211"),
        ("Minus", "Plus", '"Plus" and "Plus" seem to hold the same thing'),
    ],
)
def test_a_fault_is_named_with_its_line(load, listed, right, wrong, fault):
    assert fault in load(CARD.replace(right, wrong)).err
    assert listed() == []


def test_each_card_of_a_file_has_its_own_night_and_player(load, listed):
    first = "Player: Ada\nDate: 15 December 2026"
    load(f"{first}\n{CARD}\nClub night 22 December 2026\n{CARD}\nPlayer,Di\n{CARD}")
    nights = [(player, day[8:10]) for player, day in listed("player", "started")]
    assert nights == [("Ada", "15")] * 3 + [("Ada", "22")] * 3 + [("Di", "22")] * 3


def test_nights_and_seasons(load, stats, crib):
    for night in ("14 March 2026 11pm", "15 March 2026 1am", "2026-07-31", "2026-08-01"):
        load(f"Player,Ada\nDate,{night}\n{CARD}")
    card = {"games": 3, "game_points": 5, "wins": 2, "spread": 49}
    assert stats()["night"] == {"date": "2026-08-01", **card}
    assert stats()["season"] == {"name": "2026-27", **card}
    assert [night["games"] for night in stats("--nights")["nights"]] == [3, 3, 6]
    lines = [" ".join(line.split()) for line in crib("stats", "--season", "2025").out.splitlines()]
    assert {"2025-26 9 15/6 +147", "All time 12 20/8 +196", "Sat 14 Mar 2026 6 10/4 +98"} <= {
        *lines
    }


def test_a_long_heading_cannot_send_a_pattern_round_in_circles(load):
    assert load(("Date," + "-" * 9000 + "!\n") * 12).status == 2
