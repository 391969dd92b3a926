"""What the expert keeps on a person, what it does with it, and what it tells them."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from crib.api import reports
from crib.api.play import hint, open_home
from crib.core.cards import Card
from crib.core.facts import THEM, play_view
from crib.features import Query
from crib.features.review.finding import story
from crib.features.scouting import listener
from crib.features.scouting import stored as scouted
from crib.features.scouting.listener import Scout
from crib.storage.card_history import CardHistory, MemoryHistory, Record
from crib.storage.database import Database
from crib.storage.folder import CARD_HISTORY
from crib.storage.migrations import CARD_SCHEMA
from crib.storage.people import Person
from crib.table.prompts import Ask
from crib.table.settings import SCOUTING
from crib.text.report import Heading
from tests.matches.sittings import deals, seated, sit, told
from tests.scouting.sittings import play, sit_for
from tests.support import cards, run_crib
from tests.windows import step, until


def noted(home, player="Ann"):
    with closing(CardHistory(home)) as history, open_home(home) as opened:
        who = scouted.scouting_keys(opened.db, Person(player))
        return [each.deal for each in scouted.Scouted(history.db).deals(who)]


def report(crib, *options):
    return json.loads(crib("scout", "--json", *options).out)


def experts_reasons(home, player="Ann"):
    """Why it tossed as it did in the first deal of a new game."""
    with seated(home, player, seed=5) as session:
        window = play(sit(session, opponent="expert"), most=1)
        window.abandon()
        blocks = reports.report(session, "why", Query(game=window.number)).blocks
    toss, first_card, *_ = (at for at, block in enumerate(blocks) if isinstance(block, Heading))
    return blocks[toss + 1 : first_card]


@pytest.mark.parametrize("options", [{}, {"table": "short", "counting": "muggins"}])
def test_each_full_deal_is_kept_whole_under_its_player(home, options):
    shown = sit_for(home, 1, **options)
    kept = noted(home, "ANN")
    assert len(shown) > 2
    assert [replace(deal, rules=shown[0].rules) for deal in kept] == shown
    assert {deal.rules.target for deal in kept} == {shown[0].rules.target}
    assert noted(home, "Bob") == []


def test_a_deal_in_which_a_hint_was_given_is_not_noted(home):
    with seated(home, "Ann", seed=1) as ann:
        game = play(sit(ann, opponent="club"), most=1)
        until(game, Ask.TOSS)
        hint(game)
    with seated(home, "Ann") as ann:
        play(sit(ann, opponent="club"), most=3)
    assert [deal.number for deal in noted(home)] == [1, 3]


def test_a_deal_is_noted_only_once_it_is_shown_and_only_once(home):
    with seated(home, "Ann", seed=1) as ann:
        until(game := sit(ann, opponent="club"), Ask.GO_ON)
        assert noted(home) == []
        play(game, most=2)
    with seated(home, "Ann") as ann:
        sit(ann, opponent="club")
    assert [deal.number for deal in noted(home)] == [1, 2]


def test_other_tables_are_not_noted(home):
    sit_for(home, 1, table="five-card")
    assert noted(home) == []


def test_only_the_latest_deals_are_kept(home, monkeypatch):
    monkeypatch.setattr(scouted, "KEPT", 3)
    sit_for(home, 1, player="Bob")
    shown = sit_for(home, 1)
    assert [deal.dealt for deal in noted(home)] == [deal.dealt for deal in shown[-3:]]
    assert len(noted(home, "Bob")) == 3


def test_the_expert_plays_to_one_players_habits_and_no_one_elses(home, engine):
    stranger = experts_reasons(home, "Bob")
    deals = len(sit_for(home, 3))
    *figures, last = experts_reasons(home)
    assert last.text == f"It allowed for your habits, from {deals} deals that you had shown."
    assert tuple(figures) != tuple(stranger)
    assert experts_reasons(home, "Cy") == stranger


def test_turned_off_it_neither_notes_nor_uses_and_loses_nothing(home, crib, engine):
    stranger = experts_reasons(home, "Bob")
    deals = len(sit_for(home, 1))
    assert crib("scout", "--off").out.startswith("Scouting is off.")
    assert experts_reasons(home) == stranger
    assert "Scouting is off" in crib("scout").out
    crib("scout", "--on")
    assert f"from {deals} deals" in experts_reasons(home)[-1].text


def test_deals_played_while_it_was_off_or_since_forgotten_are_never_caught_up(home):
    with seated(home, "Ann", seed=1) as ann:
        game = play(sit(ann, opponent="club"), most=1)
        reports.press(ann, "scouting", "forget")
        ann.settings[SCOUTING] = "off"
        play(game, most=2)
        ann.settings[SCOUTING] = "on"
        play(sit(ann, opponent="club"), most=3)
    assert [deal.number for deal in noted(home)] == [3]


def test_each_reset_spares_the_other_learner_and_other_players(home, crib):
    sit_for(home, 1, player="Bob")
    deals = len(sit_for(home, 1, opponent="classic"))
    learned = MemoryHistory.load(home).records()
    assert f"forgotten {deals} deals of Ann's" in crib("scout", "--reset", "--yes").out
    assert noted(home) == []
    assert MemoryHistory.load(home).records() == learned != {}
    bobs = noted(home, "Bob")
    crib("train", "--reset", "--yes")
    assert noted(home, "Bob") == bobs != []


@pytest.mark.parametrize(("answer", "left"), [("no\n", True), ("", True), (" Yes\r\n", False)])
def test_a_reset_asks_first(home, answer, left):
    sit_for(home, 1)
    run_crib("scout", "--reset", input=answer)
    assert bool(noted(home)) is left


def test_the_picture_follows_other_windows_and_is_the_same_at_the_next_sitting(home, engine):
    facts = {"hand": cards("AC 4D 9H KS"), "discards": cards("2C QD"), "starter": Card("JS")}
    view = play_view(dealer=True, scores=(0, 0), plays=((THEM, Card("7H")),), **facts)
    with seated(home, "Ann") as ann, closing(CardHistory(home)) as history:
        scout = Scout(ann.home)

        def picture(scout):
            _, reasons = scout.expert(history, ann.person).explain(view)
            return reasons.get("scouted", 0), reasons["options"]

        stranger = picture(scout)
        for seed in (1, 2):
            sit_for(home, 1, seed=seed)
            assert picture(scout) == picture(Scout(ann.home))
        assert picture(scout)[1] != stranger[1]
        reports.press(ann, "scouting", "forget")
        deals = len(sit_for(home, 1))
        assert picture(scout) == picture(Scout(ann.home))
        assert picture(scout)[0] == deals


@pytest.mark.exhaustive
def test_the_coach_grades_alike_whatever_the_expert_knows(home, crib, engine):
    sit_for(home, 1)
    before = crib("review", 1, "--json").out
    sit_for(home, 2, opponent="expert", seed=2)
    with seated(home, "Ann") as ann:
        play(sit(ann, opponent="club"), most=1)
        assert json.loads(json.dumps(story(ann, 1).as_json())) == json.loads(before)


def test_the_report_and_the_career_have_one_list_of_habits(home, crib, engine):
    shown = sit_for(home, 2)
    crib("review", "--all")
    found, career = report(crib), json.loads(crib("stats", "--json").out)["errors"]
    assert (found["player"], found["deals"], found["games"]) == ("Ann", len(shown), 2)
    listed = [(habit["name"], habit["times"]) for habit in found["habits"]]
    assert listed == [(habit["habit"], habit["decisions"]) for habit in career["habits"]] != []
    title = found["habits"][0]["lines"][0]
    assert all(title in " ".join(crib(command).out.split()) for command in ("scout", "stats"))


def test_looking_makes_no_file_and_needs_no_engine(home, tmp_path):
    done = run_crib("scout")
    assert (done.returncode, home.exists()) == (0, False)
    assert "It has no deals to go by." in done.stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--on --off", "only one of"),
        ("--reset --json", "only one of"),
        ("--yes", "--yes goes with --reset"),
        ("--off --player Zed", "no player called Zed"),
        ("--player Zed", "no player called Zed"),
    ],
)
def test_bad_options_are_refused(home, crib, options, cause):
    sit_for(home, 1)
    status, out, err = crib("scout", *options.split())
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize(
    "damage",
    [
        "''",
        "substr(deal, 1, 30)",
        "deal || 'KS'",
        "replace(deal, 'D', 'X')",
        "replace(deal, 'D', 'H')",
        "replace(deal, '121 1 ', '121 1 7')",
    ],
)
def test_a_damaged_deal_is_named_and_play_goes_on(home, crib, engine, damage):
    sit_for(home, 1)
    with closing(sqlite3.connect(home / CARD_HISTORY)) as db, db:
        db.execute(f"UPDATE scouted SET deal = {damage} WHERE id = 1")
    assert "crib scout --reset" in crib("scout").err
    with seated(home, "Ann") as ann:
        window, notices = sit(ann, opponent="expert"), []
        while not deals(window):
            notices += step(window).notices
        (notice,) = notices
        assert "is damaged" in told(ann, "scouting")
        assert reports.report(ann, "scouting").buttons[-1].name == "forget"
    assert "is damaged" in notice
    crib("scout", "--reset", "--yes")
    assert report(crib)["deals"] == 0


def test_a_damaged_deal_does_not_stop_the_noting_or_the_switch(home, engine):
    sit_for(home, 1)
    with closing(sqlite3.connect(home / CARD_HISTORY)) as db, db:
        db.execute("UPDATE scouted SET deal = '' WHERE id = 1")
    with seated(home, "Ann", seed=2) as ann:
        game = play(sit(ann, opponent="expert"), most=1)
        reports.press(ann, "scouting", "forget")
        play(game, most=2)
        sit(ann, opponent="club")
    assert [deal.number for deal in noted(home)] == [2]


def test_a_wait_for_a_long_history_is_explained_once(home, engine, monkeypatch):
    monkeypatch.setattr(listener, "MANY_DEALS", 3)
    sit_for(home, 1)
    with seated(home, "Ann", seed=2) as ann:
        waits = []
        ann.home.on_wait = waits.append
        play(sit(ann, opponent="expert"), most=2)
    assert waits == ["The expert is going over the deals that Ann has played."]


def test_a_card_history_of_version_1_opens_whole(home):
    first = replace(CARD_SCHEMA, migrations=CARD_SCHEMA.migrations[:1])
    with closing(Database(home / CARD_HISTORY, first)) as db, db.transaction():
        db.query("INSERT INTO situations VALUES (7, 1, 2, 3)")
    deals = len(sit_for(home, 1))
    assert MemoryHistory.load(home).records() == {7: Record(1, 2, 3)}
    assert len(noted(home)) == deals
    assert (home / "cardhistory.v1.db").exists()
