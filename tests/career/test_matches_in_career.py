"""The career's matches agree with their scorecards, and a head-to-head is between two."""

import io
import json

import pytest

from crib.api import reports
from crib.core.match import Length
from crib.features import Query
from crib.features.career.career import load_career
from crib.storage.people import Person
from crib.text.report import Chart
from tests.matches.sittings import finish, seated, sit, told
from tests.tui import seat as screen


@pytest.fixture
def ann(home):
    with seated(home, "Ann", seed=1) as session:
        yield session


def play_match(session, length, **wish):
    """Returns its scorecard."""
    window = sit(session, match=length, **wish)
    while True:
        card = reports.report(session, "scorecard", Query(str(finish(window).number))).data
        if card["status"] == "finished":
            return card
        window = sit(session, **wish)


def career(crib, *options):
    return json.loads(crib("stats", "--json", *options).out)


@pytest.mark.parametrize(
    ("table", "length"),
    [("short", Length(2)), ("short", Length(4, in_points=True)), ("lowball", Length(1))],
)
def test_a_match_is_listed_as_its_scorecard_has_it(ann, crib, table, length):
    card = play_match(ann, length, table=table)
    matches, won = career(crib)["matches"], card["winner"] == card["side"]
    assert (matches["won"], matches["lost"], matches["unfinished"]) == (won, not won, 0)
    (latest,) = matches["latest"]
    sides = card["standings"][:: -1 if card["side"] else 1]
    assert latest["score"] == [side["points" if length.in_points else "wins"] for side in sides]
    (link,) = reports.report(ann, "career").links
    assert link.words.startswith("Won" if won else "Lost")
    assert reports.report(ann, link.report, Query(link.choice)).data == card
    assert career(crib, "--table", "partners")["matches"]["latest"] == []


def test_only_the_latest_are_listed_and_one_given_up_is_neither_won_nor_lost(ann, monkeypatch):
    monkeypatch.setattr("crib.features.career.matches.LATEST_MATCHES", 1)
    play_match(ann, Length(1), table="short")
    finish(sit(ann, match=Length(3), table="short"))
    finish(sit(ann), most=1).abandon()
    monkeypatch.setattr("crib.core.game.Game.apply", None)  # Nothing is replayed.
    matches = load_career(ann.db, Person("Ann")).as_json()["matches"]
    assert (matches["won"] + matches["lost"], matches["unfinished"]) == (1, 1)
    assert [(each["game"], each["outcome"]) for each in matches["latest"]] == [(2, "unfinished")]


def test_at_three_seats_nobody_loses_to_somebody_who_lost_too(ann, crib):
    card = play_match(ann, Length(1), table="three", company=("Bob", "Cy"))
    names, (game,) = ann.game(1).players, card["games"]
    winner, first, second = (names[(card["winner"] + at) % 3] for at in range(3))
    ours, theirs = (
        career(crib, "--player", one, "--opponent", other)
        for one, other in ((first, second), (second, first))
    )
    for record in (ours, theirs):
        assert (record["games"], record["losses"], record["third_won"]) == (1, 0, 1)
        assert (record["streak"], record["recent"]) == (0, [])
        assert (record["matches"]["lost"], record["matches"]["third_won"]) == (0, 1)
    scores = dict(zip(names.values(), game["scores"], strict=True))
    assert ours["mean_margin"] == scores[first] - scores[second] == -theirs["mean_margin"]
    overall = career(crib, "--player", first)
    assert (overall["losses"], overall["opponents"][winner]["losses"]) == (1, 1)
    assert overall["opponents"][second]["losses"] == 0
    assert overall["matches"]["lost"] == career(crib, "--player", winner)["matches"]["won"] == 1


def test_the_heading_names_the_computer_in_the_third_seat(ann):
    finish(sit(ann, company=("Bob", ""), table="three"))
    assert told(ann, "career").startswith("Career for Ann against Bob and novice ")
    assert "Against Bob: 1 played" in told(ann, "career")


def test_a_loss_at_lowball_hangs_below_the_line(ann):
    while (found := reports.report(ann, "career")).data["losses"] == 0:
        finish(sit(ann, table="lowball"))
    (chart,) = [block for block in found.blocks if isinstance(block, Chart)]
    assert chart.bars[-1].words.startswith("Lost, 121 to")
    assert chart.bars[-1].value < 0


@screen.run_async
async def test_both_terminals_lead_from_the_career_to_a_scorecard(ann, crib, monkeypatch):
    play_match(ann, Length(1), table="short")
    sit(ann)
    async with screen.sit(ann, (80, 50)) as seat:
        await seat.press("c")
        await seat.see("Best of 1 against novice")
        await seat.press("1")
        await seat.see("won the match")
    monkeypatch.setattr("sys.stdin", io.StringIO("career\nscorecard 1\n"))
    out = crib("play").out
    assert "type it as listed: scorecard 1." in out
    assert "won the match" in out
