"""The coach is whole in the short game and under muggins, and declines where it would be wrong."""

import json

import pytest

from crib.api import play
from crib.core.actions import Call, Claim
from crib.core.errors import InvalidRulesError
from crib.core.game import Game
from crib.core.rules import TABLES, rules_for
from crib.engine.options import NotCoveredError
from crib.features.advice.analyser import TypedHand
from crib.features.advice.tutor import NO_TUTOR_HERE
from crib.features.practice.practice import Practice
from crib.features.practice.words import situation
from crib.features.review.finding import story
from crib.features.why.reasons import reason_blocks
from crib.notation.position import position_id, view_from_id
from crib.players.allrounder import AllRounder
from crib.players.loop import moves
from crib.players.novice import Novice
from crib.table.prompts import Ask
from crib.table.session import sign_in
from crib.table.settings import TUTOR
from tests.windows import sit, store, until, view_of

OTHERS = ["three", "partners", "five-card", "lowball"]
SIX = "5H 5S JD QC 2C 9D"


@pytest.mark.parametrize("table", OTHERS)
def test_hints_say_their_basis_while_the_tutor_declines(table, home):
    with play.open_home(home, seed=3) as here:
        ada = sign_in(here, "Ada")
        ada.settings[TUTOR] = "on"
        window = sit(here, opponent="expert", table=table)
        notices = []
        for ask in (Ask.TOSS, Ask.PLAY):
            until(window, ask)
            hint, view = play.hint(window), view_of(window)
            chosen, reasons = AllRounder().explain(view)
            assert hint.answer.cards == chosen
            assert "not the chance of winning" in hint.reason and "%" not in hint.reason
            assert "average points" in reason_blocks(reasons, chosen)[0].text
            play.answer(window, hint.answer)
            notices += window.look().notices
        assert notices == [NO_TUTOR_HERE]


@pytest.mark.parametrize("table", OTHERS)
def test_what_needs_the_engine_declines(table, home):
    with play.open_home(home, seed=3) as here:
        ada = sign_in(here, "Ada")
        window = sit(here, opponent="expert", table=table)
        until(window, Ask.PLAY)
        with pytest.raises(InvalidRulesError, match="standard and short games"):
            position_id(view_of(window))
        assert "the standard game, to 121, not for" in TypedHand(window, SIX).answer().table
        with pytest.raises(NotCoveredError, match="standard and short games"):
            story(ada, window.number)


def test_a_short_muggins_game_is_reviewed_and_practised_to_61(home, engine):
    made = list(moves([Novice(1), Novice(2)], Game.new(rules_for("short", "muggins")), 4))
    with play.open_home(home) as here:
        stored = store(here.db, made, opponent="novice", seed=4, table="short", counting="muggins")
        told = story(ada := sign_in(here, "Ada"), stored.id)
        puzzle = next(each for each in Practice(ada).puzzles() if each.kind == "toss")
    won = made[-1][1].winner == 0
    assert told.json["split"]["total"] == pytest.approx(0.5 if won else -0.5)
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
        assert "standard and short games" in crib(*asked, "--table", "lowball").err
    with play.open_home(home) as here:
        window = sit(here, table="short")
        report = TypedHand(window, f"{SIX} mine at 50-40").answer().report
    assert "in a game to 61" in report.title
