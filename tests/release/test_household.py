"""A family's folder, backup and records, as release 9c94fb1 stored them, open whole."""

import io
import shutil
import sqlite3
import zipfile
from contextlib import closing
from datetime import date

import pytest

from .outside import STORED, Command, position, serving, with_values_by_name

PLAYERS = ("Ada", "Bob", "Zoë", "Cy")
ASKED = [
    *("games", "players", "train --show", "remarks shame", "remarks frequency"),
    *(f"{line} --player {name}" for line in ("stats", "stats --nights") for name in PLAYERS),
    *(f"scout --player {name}" for name in PLAYERS),
    *(f"stats --player Ada --opponent {name}" for name in ("Dot", "expert")),
    *(f"stats --player Zoë --table {table}" for table in ("partners", "three")),
    *("stats --fairness --player Bob", "scorecard 20", "scorecard 21", "fingerprint 23"),
]
GAMES = 22
WERE_QUEUED = (25, 26, 27)
"""Ada's match, Zoë's challenge and Cy's duplicate, which are now unfinished games."""
TOLD_TWICE = {
    "games": [f".games[{at}].{name}" for at in (9, 14) for name in ("opponent", "seats[1].name")],
    "players": [".visitors[0].name", ".visitors[1].name"],
    "stats --player Ada": [".opponents.Bob."],
    "stats --player Bob": [".opponents.Ada."],
}
"""Ada and Bob each imported their one game, as 11 and 16. Taking those visitors for the players
would count it twice, so they stay apart, as "Ada (2)" and "Bob (2)"."""


@pytest.fixture(scope="module", params=["folder", "backup"])
def household(request, crib_process, tmp_path_factory):
    """For tests that only look: the folder itself, and a new one restored from its backup."""
    crib = Command(crib_process, tmp_path_factory.mktemp("household") / "data")
    if request.param == "folder":
        shutil.copytree(STORED / "household", crib.home)
    else:
        crib(f"restore '{STORED / 'backup.zip'}' --yes")
    return crib


@pytest.fixture
def crib(crib):
    shutil.copytree(STORED / "household", crib.home)
    return crib


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    home = shutil.copytree(STORED / "household", tmp_path_factory.mktemp("served") / "data")
    with serving(home) as server:
        yield server


def released_records():
    return (STORED / "records.txt").read_text("utf-8")


def assert_holds_the_released_records(records):
    """Every line, in order. A later release may add headers, and raise the format's version."""
    lines = iter(line.split() for line in records.splitlines())
    for line in released_records().splitlines():
        if line.strip() and not line.startswith(("#", "Crib record:")):
            assert line.split() in lines, line


@pytest.mark.parametrize("line", ASKED)
def test_careers_matches_scouting_and_learning(household, pins, line):
    found = household.json(line)
    if line == "games":
        found["games"] = [game for game in found["games"] if game["game"] not in WERE_QUEUED]
    if line == "players":
        for player in found["players"]:
            player["games"] -= player["name"] in ("Ada", "Zoë", "Cy")
    pins.same(line, found, but=TOLD_TWICE.get(line, ()))


@pytest.mark.parametrize(("player", "rival", "sign"), [("Ada", "Bob", 1), ("Bob", "Ada", -1)])
def test_a_game_that_was_told_twice_counts_once(household, player, rival, sign):
    records = household.json(f"stats --player {player}")["opponents"]
    found = [(records[name]["games"], records[name]["spread"]) for name in (rival, f"{rival} (2)")]
    assert found == [(1, sign), (1, 23 * sign)]


def test_every_game_has_its_record(household):
    records = household("export --all").replace(" (2)", "")
    # The lines of a record call a namesake by their seat.
    records = records.replace("Ada 121, Seat 2 98", "Ada 121, Bob 98")
    assert_holds_the_released_records(records.replace("Bob 98, Seat 2 121", "Bob 98, Ada 121"))


def test_changed_remarks(household, pins):
    remarks = {each["id"]: each for each in household.json("remarks list --removed")["remarks"]}
    changed = ("own-1", "own-2", "twenty-nine-1", "twenty-nine-2")
    pins.same("remarks", [remarks[name] for name in changed])


@pytest.mark.parametrize("kind", ["toss", "count"])
def test_the_puzzles_that_are_due(household, pins, kind):
    puzzles = household.json(f"practice --player Ada --kind {kind} --puzzles 3 --seed 1")["puzzles"]
    pins.same(f"practice: {kind}", [[each["id"], each["hand"]] for each in puzzles])


@pytest.mark.exhaustive
def test_a_new_engine_analyses_each_game_again(crib, pins):
    done = [crib.json(f"review --all --player {name}") for name in PLAYERS]
    pins.same("analysed", done, but=[f"[{at}].analysed" for at in range(3)])
    assert [each["analysed"] for each in done[:3]] == [5, 5, 4]


def test_practice_keeps_each_puzzles_streak(crib):
    assert "tomorrow" in crib("practice HAND-7C7D8HKS9S --answer 12")
    assert "4 days" in crib("practice HAND-5C5D5SJH5H --answer 29")
    assert "come back" not in crib("practice CRIB-2C4D6H8STS --answer 0")


def test_the_daily_streak_goes_on(crib, tmp_path):
    (puzzle,) = crib.json(f"practice --daily --puzzles 1 --home '{tmp_path / 'other'}'")["puzzles"]
    yesterday = date.fromisoformat(puzzle["id"].removeprefix("DAILY-")).toordinal() - 1
    with closing(sqlite3.connect(crib.home / "playhistory.db")) as db, db:
        (last,) = db.execute("SELECT max(day) FROM daily").fetchone()
        db.execute("UPDATE daily SET day = day + ?", (yesterday - last,))
    assert "3 days" in crib(f"practice {puzzle['id']} --answer '{' '.join(puzzle['answers'][0])}'")


@pytest.mark.parametrize("player", PLAYERS)
def test_each_player_has_their_own_settings(api, pins, player):
    settings = with_values_by_name(api("settings/player", {"name": player}))
    pins.same(f"{player}'s settings", settings)


@pytest.mark.parametrize("game", [22, 23], ids=["at a shared screen", "after a take-back"])
def test_an_unfinished_game_stands_where_it_did(api, pins, game):
    api("settings/player", {"name": "Ada"})
    pins.same(f"game {game}", position(api(f"table?game={game}")))


def test_a_queued_duplicate_is_dealt_as_soon_as_it_is_looked_at(api):
    api("settings/player", {"name": "Cy"})
    assert [row["occasion"] for row in api("play")["games"]] == ["Short game · Duplicate of game 9"]
    assert api("table?game=27")["prompt"]["ask"] == "toss"


def test_the_backup_from_before_a_deletion_is_still_offered(api):
    (kept,) = (STORED / "household" / "backups").iterdir()
    assert (
        "playhistory.db" in zipfile.ZipFile(io.BytesIO(api(f"backup?kept={kept.name}"))).namelist()
    )


@pytest.mark.parametrize(
    ("options", "game"),
    [("--player Ada", 23), ("--player Ada --with Zoë", 22)],
    ids=["against classic", "at a shared screen"],
)
def test_an_unfinished_game_plays_on_to_the_same_end(crib, pins, options, game):
    crib.play(options)
    pins.same(f"game {game} plays on", crib.moves(game))
    pins.same(f"the career after game {game}", totals(crib.json("stats --player Ada")))


def totals(career):
    """Those that do not depend on today's date."""
    names = ("games", "wins", "losses", "abandoned", "assisted", "game_points", "spread")
    return {name: career[name] for name in (*names, "dealer", "pone")}


@pytest.mark.parametrize(
    "player", ["Bob", "Cy", "Zoë"], ids=["a match's next game", "a duplicate", "a challenge"]
)
def test_what_was_waiting_comes_next_under_an_unused_number(crib, pins, player):
    crib.play(f"--player {player} --seed 60", "auto\n" * 4)
    game = crib.json(f"games --player {player}")["games"][-1]
    names = ("game", "opponent", "table", "status", "match", "replay")
    pins.same(f"{player}'s next game", {name: game[name] for name in names}, but=[".game"])
    assert game["game"] == {"Bob": 28, "Cy": 27, "Zoë": 26}[player]


def test_a_queued_match_follows_the_unfinished_game(crib):
    crib.play("--player Ada", "abandon\nyes\n")
    crib.play("--player Ada", "auto\n" * 4)
    assert crib.json("scorecard 25")["best_of"] == 5


def test_what_was_queued_becomes_the_same_games_in_two_copies(crib, tmp_path):
    other = shutil.copytree(STORED / "household", tmp_path / "other")
    found = []
    for home in (crib.home, other):
        crib(f"games --home '{home}'")
        with closing(sqlite3.connect(home / "playhistory.db")) as db:
            found.append(db.execute("SELECT * FROM games WHERE id > 24").fetchall())
    assert found[0] == found[1]
    assert len(found[0]) == len(WERE_QUEUED)


def test_the_records_import_into_a_new_folder(crib, pins, tmp_path):
    other = f"--home '{tmp_path / 'other'}'"
    imported = crib.json(f"import - {other}", released_records())
    pins.same("import", imported, but=[".added", ".known"])
    assert (len(imported["added"]), imported["known"]) == (19, 1)  # Games 11 and 16 are one.
    for name in PLAYERS:
        here, there = (crib.json(f"stats --player {name} {home}") for home in ("", other))
        assert totals(there) == totals(here)


def test_the_records_are_known_in_their_own_folder(crib):
    imported = crib.json("import -", released_records())
    assert (imported["added"], imported["known"] + imported["in_play"]) == ([], GAMES)
