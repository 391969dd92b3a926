"""The coach works at every table, by side, and its words are true there."""

import json
from statistics import fmean

import pytest

from crib.api import play
from crib.core.actions import Call, Claim, Cut
from crib.core.cards import PACK, without
from crib.core.game import Game
from crib.core.rules import TABLES, rules_for
from crib.core.view import Phase
from crib.engine import loading
from crib.features.advice.analyser import TypedHand
from crib.features.advice.appraisal import appraise
from crib.features.play_on.start import FromPosition
from crib.features.practice.practice import Practice
from crib.features.practice.puzzles import PuzzleKind
from crib.features.practice.words import question, situation
from crib.features.review.error_rates import load_errors
from crib.features.review.finding import games_waiting, story
from crib.features.review.luck import effect_on, starter_luck
from crib.notation.position import Position, position_id, view_from_id
from crib.players.loop import moves
from crib.players.novice import Novice
from crib.storage.scope import scope_of
from crib.table.prompts import Answer, Ask
from crib.table.session import sign_in
from crib.table.settings import TABLE, TUTOR
from tests.support import AnyLegal
from tests.windows import sit, store, until, view_of

OTHERS = ["three", "partners", "five-card", "lowball"]
SIX, FIVE = "5H 5S JD QC 2C 9D", "5H 5S JD QC 2C"


def careless(table, seed=4):
    rules = TABLES[table]
    return list(moves([AnyLegal(seed + at) for at in range(rules.seats)], Game.new(rules), seed))


@pytest.mark.parametrize("table", OTHERS)
def test_the_tutor_stops_the_worst_toss_and_names_the_hint(table, home):
    with play.open_home(home, seed=5) as here:
        sign_in(here, "Ada").settings[TUTOR] = "on"
        window = sit(here, opponent="novice", table=table)
        until(window, Ask.TOSS)
        best, *_, worst = appraise(view_of(window)).options
        assert play.hint(window).answer.cards == best.cards
        play.answer(window, Answer(worst.cards))
        assert window.look().prompt.objection.better == best.cards


@pytest.mark.parametrize("table", OTHERS)
def test_an_id_holds_all_that_its_seat_knows(table):
    for _, game, _ in careless(table)[:60]:
        if game.phase in (Phase.TOSS, Phase.PLAY):
            view = game.view(game.turn)
            assert Position.of(view_from_id(position_id(view))) == Position.of(view)


@pytest.mark.parametrize("table", OTHERS)
def test_a_game_is_played_on_from_an_id_at_its_table(table, home):
    games = [game for _, game, _ in careless(table) if game.phase is Phase.PLAY]
    game = max(games, key=lambda game: (len(game.pegging.gone), len(game.pegging.plays)))
    name = position_id(game.view(game.turn))
    with play.open_home(home, seed=3) as here:
        window = sit(here, opponent="novice", start=FromPosition(name))
        assert (window.table.stored.table, position_id(view_of(window))) == (table, name)


@pytest.mark.exhaustive
@pytest.mark.parametrize("table", OTHERS)
def test_a_review_adds_up_and_charges_only_the_players_own_errors(table, home):
    made, rules = careless(table), TABLES[table]
    with play.open_home(home) as here:
        stored = store(here.db, made, opponent="novice", seed=4, table=table)
        ada = sign_in(here, "Ada")
        assert [game.id for game in games_waiting(ada)] == [stored.id]
        told = story(ada, stored.id)
        career = load_errors(here.db, scope_of(here.db, ada.person)).overall
        puzzle = next(Practice(ada).puzzles(PuzzleKind.TOSS))
    split, won = told.as_json()["split"], made[-1][1].winner == 0
    assert split["total"] == pytest.approx(won - 1 / rules.sides)
    assert split["own_errors"] < 0 < split["their_errors"]
    assert (split["partners_errors"] < 0) == (table == "partners")
    assert career.toss.win == pytest.approx(told.as_json()["errors"]["player"]["toss"]["win"])
    assert {len(step.spread.holders) for step in told.steps[1:]} == {rules.seats}
    assert (puzzle.game, puzzle.view.rules, puzzle.view.seat) == (stored.id, rules, 0)


@pytest.mark.parametrize("table", OTHERS)
def test_the_starters_luck_averages_zero_and_is_what_the_others_lose(table):
    made, rules = careless(table), TABLES[table]
    at = max(at for at, (action, _, _) in enumerate(made) if isinstance(action, Cut))
    game, evaluator = made[at - 1][1], loading.evaluator(rules)
    starters = without(PACK, sum(game.dealt, game.crib))
    assert fmean(starter_luck(evaluator, game, each, 0) for each in starters) == pytest.approx(0)
    lucks = [starter_luck(evaluator, game, starters[0], side) for side in range(rules.sides)]
    assert sum(lucks) == pytest.approx(0, abs=1e-5)


def test_a_rivals_gain_is_shared_by_the_other_two_as_their_chances_stand():
    effects = [effect_on(side, 2, (0.6, 0.2, 0.2)) for side in range(3)]
    assert effects == pytest.approx([-0.75, -0.25, 1])


@pytest.mark.parametrize(
    ("table", "asked"),
    [("three", "Which card do you toss"), ("five-card", "Which two do you toss")],
)
def test_fresh_puzzles_are_at_the_usual_table(table, asked, home):
    with play.open_home(home) as here:
        (ada := sign_in(here, "Ada")).settings[TABLE] = table
        puzzle = next(Practice(ada).puzzles(PuzzleKind.TOSS, seed=1))
    assert puzzle.view.rules == TABLES[table] and question(puzzle).startswith(asked)


def test_a_five_card_toss_keeps_the_sure_win(crib):
    asked = "discard", "6D 10H 9C 5C 6S", "--table", "five-card", "--pone", "--score", "57-55"
    assert json.loads(crib(*asked, "--json").out)["options"][0]["keep"] == ["6D", "6S", "9C"]


def test_a_lowball_reason_counts_points_against_whoever_scores_them(crib):
    told = json.loads(crib("peg", "5 9 9 K", "--played", "10", "--table", "lowball", "--json").out)
    assert told["options"][-1]["card"][0] == "5" and told["options"][0]["now"] == 0
    told = json.loads(crib("discard", SIX, "--pone", "--table", "lowball", "--json").out)
    assert told["options"][0]["hand"] < told["options"][-1]["hand"]


@pytest.mark.parametrize(("score", "is_the_cause"), [("80-85", False), ("111-108", True)])
def test_going_out_by_the_hand_is_given_only_where_it_explains_the_gap(score, is_the_cause, crib):
    asked = "discard", FIVE, "--table", "partners", "--dealt-by", "right", "--score", score
    assert ("Your side needs" in json.loads(crib(*asked, "--json").out)["why"]) == is_the_cause


def test_three_scores_and_a_star_say_where_the_dealer_sits(crib):
    told = json.loads(
        crib("discard", FIVE, "--table", "three", "--score", "60-64*-58", "--json").out
    )
    assert (told["scores"], told["dealt_by"], told["dealer"]) == ([60, 64, 58], "left", False)
    assert json.loads(crib("discard", told["id"], "--json").out) == told


def test_who_played_what_is_worked_out_round_the_table(crib):
    told = json.loads(
        crib("peg", "4 5 6 J", "--table", "partners", "--played", "7 8", "--json").out
    )
    assert [who for who, _ in told["plays"]] == ["partner", "right"] and told["dealt_by"] == "left"


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ((SIX, "--table", "three", "--dealer"), "name the 5 cards dealt, not 6"),
        ((FIVE, "--table", "three"), "--dealt-by left or right"),
        ((FIVE, "--table", "three", "--dealer", "--score", "5-6"), "give three scores"),
        ((FIVE, "--table", "three", "--dealt-by", "partner"), "say me, left or right"),
        ((FIVE, "--table", "partners", "--score", "5*-6"), "which partner dealt"),
    ],
)
def test_a_hand_that_does_not_fit_its_table_is_refused(crib, asked, cause):
    assert cause in crib("discard", *asked).err


def test_the_analyser_takes_the_table_in_play_unless_another_is_named(home):
    with play.open_home(home, seed=3) as here:
        window = sit(here, opponent="novice", table="partners")
        title = TypedHand(window, f"{FIVE} partner's crib at 50-40").answer().report.title
        assert "your partner's crib, in the partners game" in title
        assert title.count("partners game") == 1
        assert "five-card game" in TypedHand(window, f"{FIVE} five-card").answer().table
        assert "standard game" in TypedHand(window, SIX).answer().table


def test_a_short_muggins_game_is_reviewed_and_practised_to_61(home, engine):
    made = list(moves([Novice(1), Novice(2)], Game.new(rules_for("short", "muggins")), 4))
    with play.open_home(home) as here:
        stored = store(here.db, made, opponent="novice", seed=4, table="short", counting="muggins")
        told = story(ada := sign_in(here, "Ada"), stored.id)
        puzzle = next(each for each in Practice(ada).puzzles() if each.kind == "toss")
    won = made[-1][1].winner == 0
    assert told.as_json()["split"]["total"] == pytest.approx(0.5 if won else -0.5)
    assert len(told.steps) <= len([a for a, _, _ in made if not isinstance(a, (Claim, Call))])
    assert all(all(step.lines) for step in told.steps[1:])
    named = {view_from_id(step.position).rules for step in told.steps if step.position}
    assert named == {TABLES["short"]}
    assert puzzle.game == stored.id and "playing to 61" in situation(puzzle)[0]


def test_analysis_at_61_goes_by_the_holes_left(crib, engine, home):
    def wins(*arguments):
        return [option["win"] for option in json.loads(crib(*arguments, "--json").out)["options"]]

    peg = ("peg", "5H 9C JD", "--played", "4S 7D", "--discards", "2C KH", "--starter", "3S")
    for asked in (("discard", SIX, "--pone"), peg):
        short = wins(*asked, "--table", "short", "--score", "50-40")
        assert short == pytest.approx(wins(*asked, "--score", "110-100"))
        assert short != pytest.approx(wins(*asked, "--score", "50-40"))
        assert "over at 61" in crib(*asked, "--table", "short", "--score", "61-0").err
    with play.open_home(home) as here:
        window = sit(here, table="short")
        report = TypedHand(window, f"{SIX} mine at 50-40").answer().report
    assert "in a game to 61" in report.title
