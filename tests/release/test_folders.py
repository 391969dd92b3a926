"""The release's data folders open whole, and what was unfinished plays on as it did."""

import re

import pytest

from .outside import position, serving, with_values_by_name

PLAYERS = {"career": ("Ada", "Zoë"), "matches": ("Ada", "Bob", "Cy"), "unfinished": ("Ada", "Bob")}
REVIEWED_IN_FULL = {"career": (4, 5, 10, 14), "matches": (4,), "unfinished": (2,)}
ASKED = {
    "career": [
        *(f"stats --table {table}" for table in ("standard", "short", "three", "partners")),
        *(f"stats --table {table}" for table in ("five-card", "lowball")),
        *("stats --opponent 'Uncle Bob'", "stats --opponent expert", "games --player Zoë"),
        *("compare 4", "compare 11", "compare 12", "challenge 1", "challenge 3", "challenge 7"),
    ],
    "matches": [
        *("scorecard", "scorecard 1", "scorecard 4"),
        *("scorecard --player Ada", "scorecard --player Cy"),
    ],
    "unfinished": ["fingerprint", "fingerprint 2 --deal 1"],
}
every_folder = pytest.mark.parametrize("folder", PLAYERS)


@every_folder
def test_careers_scouting_and_learning(opened, pins, folder):
    crib = opened(folder)
    each = ("stats", "scout")
    lines = [f"{line} --player {player}" for player in PLAYERS[folder] for line in each]
    for line in ("games", "remarks shame", "train --show", *lines, *ASKED[folder]):
        pins.same(f"{folder}: {line}", crib.json(line))
    pins.same(f"{folder}: last player", crib.json("stats")["player"])


IN_MID_DEAL = {("career", "Ada"), ("matches", "Bob"), ("unfinished", "Ada"), ("unfinished", "Bob")}
"""Each has one deal that was abandoned or is in play. The release left it out of the count."""


@every_folder
def test_cards_against_chance(opened, pins, folder):
    crib = opened(folder)
    for player in PLAYERS[folder]:
        line = f"stats --fairness --player {player}"
        name, now = f"{folder}: {line}", crib.json(line)
        if (folder, player) in IN_MID_DEAL:
            pins.same(name, now, but=(".deals", ".figures["))
            assert now["deals"] == pins.pinned[name]["deals"] + 1
        else:
            pins.same(name, now)


@every_folder
def test_every_game_has_its_record_and_fingerprints(opened, pins, folder):
    crib = opened(folder)
    records = []
    for number in (game["game"] for game in crib.json("games")["games"]):
        record = re.sub("(?m)^#.*\n", "", crib(f"export {number}"))
        records += record.split()
        pins.same(f"{folder}: export {number}", record.splitlines())
        done = crib.run(f"fingerprint {number} --json")
        pins.same(f"{folder}: fingerprint {number}: status", done.status)
        if done.status == 0:
            pins.same(f"{folder}: fingerprint {number}", crib.json(f"fingerprint {number}"))
    # A comment says how many games there are, so that a file cut short is found out.
    assert sorted(re.sub("(?m)^#.*", "", crib("export --all")).split()) == sorted(records)


IN_BARE_RANKS = 14
"""The release graded its tosses on suits that it had made up."""


@pytest.mark.exhaustive
@every_folder
def test_reviews(opened, pins, folder):
    crib = opened(folder)
    for game in crib.json("games")["games"]:
        line = f"review {game['game']}"
        if game["table"] not in ("standard", "short"):
            continue  # The release had no review of these.
        if (folder, game["game"]) == ("matches", 5):
            assert crib.run(line).status == 2  # No deal is over.
            continue
        review = crib.json(line)
        if (folder, game["game"]) == ("career", IN_BARE_RANKS):
            assert review["deals"][0]["decisions"]
            continue
        if game["game"] not in REVIEWED_IN_FULL[folder]:
            review["deals"] = [deal["win_after"] for deal in review["deals"]]
        else:
            for each in (review, pins.pinned.get(f"{folder}: {line}", review)):
                sort_later_options(each)
        pins.same(f"{folder}: {line}", review)


def sort_later_options(review):
    """Two that win equally often, to seven places, may come in either order."""
    for decision in (decision for deal in review["deals"] for decision in deal["decisions"]):
        decision["options"][1:] = sorted(decision["options"][1:], key=lambda each: each["cards"])


@pytest.mark.exhaustive
def test_stored_analysis_is_made_again_once(opened, pins):
    crib = opened("career")
    pins.same("career: review --all", crib.json("review --all"))
    pins.same("career: stats, all analysed", crib.json("stats"))
    assert crib.json("review --all")["analysed"] == 0


def test_remarks(opened, pins):
    crib = opened("career")
    remarks = {each["id"]: each for each in crib.json("remarks list --removed")["remarks"]}
    pins.same("career: remarks", remarks)
    # A later release may add occasions, and remarks to any of them.
    occasions = {each["name"]: each for each in crib.json("remarks occasions")["occasions"]}
    for was in pins.pinned.get("career: remarks occasions", {}).get("occasions", ()):
        assert occasions[was["name"]]["remarks"] >= was["remarks"]
    assert crib.json("remarks frequency")["frequency"] == "often"
    crib("remarks add zero-hand Third.")
    assert crib.json("remarks list zero-hand")["remarks"][-1]["id"] == "own-3"


def test_practice_goes_on_from_where_it_was(opened, pins):
    crib = opened("career")
    pins.same("career: practice", crib.json("practice --puzzles 6 --seed 1"))
    assert "tomorrow" in crib("practice HAND-7C7D8HKS9S --answer 12")
    assert "4 days" in crib("practice HAND-5C5D5SJH5H --answer 29")
    assert "come back" not in crib("practice CRIB-2C4D6H8STS --answer 0")


@every_folder
def test_the_routes_give_the_same_data(opened, pins, folder):
    with serving(opened(folder).home) as api:
        pins.same(f"{folder}: /api/settings", with_values_by_name(api("settings")))
        if folder == "career":
            assert api("table")["welcome"] is True
            for route in ("games", "games?before=3", "review?game=10"):
                pins.same(f"{folder}: /api/{route}", api(route))
        else:
            pins.same(f"{folder}: the table", position(api("table")))


@pytest.mark.parametrize(
    ("folder", "player", "games"),
    [
        ("unfinished", "Ada", 1),
        ("unfinished", "Bob", 1),
        ("matches", "Ada", 1),
        ("matches", "Bob", 4),
    ],
)
def test_what_was_unfinished_plays_on_to_the_same_end(opened, pins, folder, player, games):
    crib, name = opened(folder), f"{folder}: {player} plays on"
    crib.play(f"--player {player} --seed 40", games=games)
    listed = crib.json(f"games --player {player}")["games"]
    assert {game["status"] for game in listed} == {"finished"}
    pins.same(name, [crib.moves(game["game"]) for game in listed])
    if folder == "matches":
        match = crib.json(f"scorecard {listed[0]['game']}")
        assert match["status"] == "finished"
        pins.same(f"{name}: scorecard", match)


def test_a_career_moves_to_another_folder_through_its_records(opened, tmp_path):
    crib = opened("career")
    other = f"--home '{tmp_path / 'other'}'"
    records = crib("export --all")
    assert len(crib.json(f"import - {other}", records)["added"]) == 14
    assert sorted(crib(f"export --all {other}").split()) == sorted(records.split())
    assert crib.json("import -", records)["known"] == 14
