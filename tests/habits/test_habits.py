"""Habits in real positions and stored games, and their drills."""

import json
from itertools import islice
from random import Random

import pytest

from crib.api import reports
from crib.api.play import open_home
from crib.core.errors import CribError
from crib.core.facts import play_view
from crib.core.rules import STANDARD, TABLES
from crib.features import PRACTICE, Query
from crib.features.habits.catalogue import HABITS
from crib.features.habits.occasions import is_wrong, occasions_at
from crib.features.habits.report import players_habits
from crib.features.practice import choosing
from crib.features.practice.drill import new_position
from crib.features.practice.practice import Practice
from crib.features.practice.puzzles import PuzzleKind
from crib.features.review.finding import analyse, games_waiting
from crib.features.review.level import Level
from crib.table.session import sign_in
from crib.table.work import finish
from tests import windows
from tests.support import cards
from tests.tui.seat import run_async, sit
from tests.web.history import add_games


@pytest.fixture
def ann(home, engine):
    """She has played one careless game, which has been analysed."""
    add_games(home, 1)
    with open_home(home) as opened:
        session = sign_in(opened, "Ann")
        finish(analyse(session, games_waiting(session)))
        yield session


@pytest.mark.parametrize(("led", "lapsed"), [("5H", True), ("2S", False)])
def test_an_occasion_is_counted_whether_or_not_the_player_lapses(engine, led, lapsed):
    known = {"hand": cards("5H 2S 8D QC"), "discards": cards("KS 9S"), "starter": cards("7C")[0]}
    view = play_view(dealer=False, scores=(0, 0), plays=(), **known)
    found = {each.habit: each for each in occasions_at(7, view, engine.options(view), cards(led))}
    assert (found["lead_five"].lapsed, found["lead_five"].points > 0.3) == (lapsed, lapsed)


def test_a_habit_leads_to_its_drill_and_to_the_players_own_examples(ann):
    worst = reports.report(ann, "habits").links[0]
    drill, example, *_ = reports.report(ann, "habits", Query(worst.choice)).links
    assert (drill.report, drill.choice) == (PRACTICE, worst.choice)
    moment = reports.report(ann, "habits", Query(example.choice))
    assert moment.title.startswith("Game 1, deal ")
    assert moment.blocks[-1].text.startswith("It was better to ")
    with pytest.raises(CribError, match="not among your latest games"):
        reports.report(sign_in(ann.home, "Bob"), "habits", Query(example.choice))


@pytest.mark.parametrize("text", ["", "7", '[[1,"lead_five",true,"x"]]', '[[1,"gone"]]'])
def test_occasions_that_make_no_sense_are_passed_over(ann, text):
    with ann.db.transaction():
        ann.db.query("UPDATE occasions SET found = ?", text)
    assert players_habits(ann).habits == []


def test_habits_come_with_a_backup_that_is_added(ann, crib, tmp_path):
    def listed(*options):
        return json.loads(crib("scout", "--json", "--player", "Ann", *options).out)["habits"]

    before, backup, other = listed(), tmp_path / "backup.zip", tmp_path / "other"
    crib("backup", backup)
    crib("import", backup, "--yes", "--home", other)
    assert listed("--home", other) == before != []


def test_a_drill_mixes_in_positions_where_the_move_is_right_and_repeats_none(ann):
    habit = HABITS["pair_lead"]
    puzzles = list(islice(Practice(ann).drill(habit, seed=1), 8))
    assert {is_wrong(habit, p.view, p.appraisal().options) for p in puzzles} == {True, False}
    assert len({puzzle.hand for puzzle in puzzles}) == 8


def test_a_drill_shows_before_and_after_and_never_sets_an_answered_position(ann):
    practice, habit = Practice(ann), HABITS["weak_hand"]
    puzzle = next(practice.drill(habit, seed=1))
    before = practice.progress_line(puzzle)
    practice.answer(practice.find(puzzle.id), puzzle.appraisal().options[0].cards)
    assert practice.progress_line(puzzle) == f"{before} In practice you have got 1 of 1 right."
    assert next(practice.drill(habit, seed=1)).id != puzzle.id


@pytest.mark.parametrize(
    ("name", "table", "set_at"),
    [
        ("lead_five", "three", "three"),
        ("lowball_pegged", "lowball", "lowball"),
        ("pair_to_theirs", "partners", "standard"),
    ],
)
def test_a_drill_is_at_the_players_table_if_the_habit_can_arise_there(engine, name, table, set_at):
    view = new_position(HABITS[name], TABLES[table], 5, Random(1)).view
    assert (view.rules, HABITS[name].can_arise(view)) == (TABLES[set_at], True)


def test_a_stronger_player_is_set_closer_choices(engine):
    def mean_gap(level):
        puzzles = [new_position(HABITS["weak_hand"], STANDARD, level, Random(n)) for n in range(6)]
        return sum(one.win - two.win for one, two, *_ in (p.appraisal().options for p in puzzles))

    assert mean_gap(9) < mean_gap(1)


def test_a_strong_player_is_set_no_counts(ann, monkeypatch):
    monkeypatch.setattr(choosing, "current_level", lambda *_: Level(8, 7, 9, 20))
    assert set(choosing.NewPuzzles(ann, 1).mixture()) == {PuzzleKind.TOSS, PuzzleKind.PLAY}


def test_the_command_drills_a_habit(ann, crib):
    drilled = json.loads(crib("practice", "--habit", "Lead five", "--puzzles", 1, "--json").out)
    assert any(card.startswith("5") for card in drilled["puzzles"][0]["hand"])
    assert "choose from five_to_theirs" in crib("practice", "--habit", "nonsense").err


@run_async
async def test_the_full_screen_drills_a_habit_from_the_scouting_report(ann):
    windows.sit(ann.home, "Ann", opponent="novice")
    async with sit(ann) as seat:
        await seat.turn()
        await seat.press("y")
        await seat.see("It costs you")
        await seat.press("1")
        await seat.see("Practise this with new hands")
        await seat.press("1")
        await seat.see("The habit to cure")
        await seat.see("Before practising")
