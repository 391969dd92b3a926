"""Games between several people, as their careers and the other reports tell them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from crib.api import reports
from crib.core.match import Length
from crib.features.career.shame_report import hall_of_shame
from crib.features.play_on.start import FromMove, FromScore
from crib.storage.people import Person
from crib.storage.summaries import summarise_game
from crib.table.prompts import Answer, Ask
from crib.table.session import Session, sign_in
from tests.matches.sittings import deals, finish, seated, sit, told
from tests.records.tables import store
from tests.windows import step, view_of


@pytest.fixture
def ann(home):
    with seated(home, "Ann", seed=1) as session:
        yield session


def career(crib, *options):
    return json.loads(crib("stats", "--json", *options).out)


def test_a_game_counts_for_each_person_and_against_each_rival(ann, crib):
    finish(sit(ann, company=("Bob",), table="five-card"))
    finish(sit(ann, company=("Bob", "Cy and Di"), table="three"))
    finish(sit(ann, company=("Bob", ""), table="three"))
    played = {name: each["games"] for name, each in career(crib)["opponents"].items()}
    assert played == {"Bob": 3, "Cy and Di": 1}
    assert [career(crib, "--player", name)["games"] for name in ("Ann", "bob")] == [3, 3]
    against_bob = career(crib, "--opponent", "bob")
    assert (against_bob["opponent"], against_bob["games"]) == ("Bob", 3)
    assert against_bob["recent"] == career(crib)["opponents"]["Bob"]["recent"]
    assert career(crib, "--opponent", "bob", "--table", "three")["games"] == 2
    assert career(crib, "--opponent", "novice")["games"] == 0
    assert "Against Bob: 3 played" in told(ann, "career")
    cards = [career(crib, "--fairness", *options) for options in ((), ("--opponent", "bob"))]
    assert cards[0]["figures"] == cards[1]["figures"] != []


@pytest.mark.parametrize(
    ("company", "table", "skunks"),
    [
        (("Bob",), "standard", [("Bob", "Ann")]),
        (("Bob", "Cy", "Di"), "partners", [("Bob and Di", "Ann and Cy")]),
    ],
)
def test_a_skunk_between_people_is_in_the_hall_once(ann, company, table, skunks):
    window = sit(ann, company=company, table=table, counting="muggins")
    while (ask := window.look().prompt.ask) is not Ask.OVER:
        view = view_of(window)
        if ask in (Ask.CLAIM, Ask.CALL) and view.side:
            window.answer(Answer(points=0))
        else:
            step(window)
    hall = hall_of_shame(ann.db)
    assert sorted((each.loser, each.winner) for each in hall) == skunks
    assert not any(each.computer_lost for each in hall)


def test_reports_name_people_and_call_none_of_them_the_computer(ann):
    game = finish(sit(ann, company=("Youssef",), table="five-card", match=Length(3))).number
    assert "Other person:" in told(ann, "chance")
    assert "omputer" not in told(ann, "chance")
    for name in ("scorecard", "fair", "why", "compare"):
        text = told(ann, name, game=game)
        assert {"Ann", "Youssef"} <= set(text.replace(":", "").split())
        assert not {"You", "you"} & set(text.partition("touched.")[2].split())
    assert "Best of 3: Youssef against Ann" in told(
        Session(ann.home, Person("Youssef")), "scorecard"
    )
    titles = [report.title for report in reports.after_game(ann, game)]
    assert titles == [
        "Career for Ann against Youssef",
        "Career for Youssef against Ann",
        "Best of 3: Ann against Youssef",
        "Challenge",
    ]
    (facts,) = reports.after_game(ann, game, brief=True)[0].blocks
    assert [label for label, _ in facts.rows] == ["Games", "Streak", "Mean margin"]


def test_a_game_from_a_position_counts_for_nothing(ann):
    window = finish(sit(ann, start=FromScore("90-90", dealer=True)), most=1)
    assert reports.report(ann, "chance").data["deals"] == 0
    assert reports.after_game(ann, finish(window).number) == []
    assert reports.report(ann, "chance").data["deals"] == 0


def test_cards_that_were_set_out_have_no_sealed_deck(ann, crib):
    first = finish(sit(ann), most=1)
    again = finish(sit(ann, start=FromMove(first.number, len(first.table.moves) - 6)), most=1)
    assert len(deals(again)) == 1
    assert "has no sealed deck" in crib("fingerprint", again.number, "--deal", 1).out
    shown = json.loads(crib("fingerprint", again.number, "--json").out)["deals"]
    assert [deal["deal"] for deal in shown] == [2]


def test_scouting_and_remarks_are_chosen_by_each_player(ann, crib):
    def scouted():
        asked = (crib("scout", "--json", "--player", name).out for name in ("Ann", "Bob"))
        return [json.loads(out)["on"] for out in asked]

    sign_in(ann.home, "Bob")
    crib("scout", "--off", "--player", "ann")
    assert scouted() == [False, True]
    crib("scout", "--on")
    assert scouted() == [True, True]
    crib("remarks", "frequency", "rare")
    assert "rare" in crib("remarks", "frequency").out
    sign_in(ann.home, "Ann")
    assert "normal" in crib("remarks", "frequency").out


def test_deleting_and_merging_replay_no_game(ann, crib, monkeypatch):
    for seed, name in enumerate(("Ann", "Ann", "Cy")):
        store(sign_in(ann.home, name), seed, table="short")
    monkeypatch.setattr("crib.core.game.Game.apply", None)
    crib("players", "--merge", "Cy", "Ann", "--yes")
    for number, left in ((1, 2), (3, 1), (2, 0)):  # One of them held the best hand.
        crib("games", "--delete", number, "--yes")
        assert career(crib)["games"] == left
    assert career(crib)["best_hand"] is None


def test_a_game_summarised_again_counts_as_before(ann, crib):
    store(ann, 1, table="short")
    before = career(crib)
    summarise_game(ann.db, ann.game(1))
    assert career(crib) == before


def test_an_old_game_that_is_damaged_keeps_its_result(home, crib):
    shutil.copytree(Path(__file__).parents[1] / "release/9c94fb1/household", home)
    with closing(sqlite3.connect(home / "playhistory.db")) as old, old:
        old.execute("UPDATE moves SET action = 'rubbish' WHERE game = 9 AND number = 5")
    cys = career(crib, "--player", "Cy")
    assert (cys["games"], cys["best_hand"]) == (1, None)
