"""The coach is whole in the short game and under muggins, and declines where it would be wrong."""

import json

import pytest

from crib.coach.coverage import NotCoveredError
from crib.coach.puzzles import Kind
from crib.core.actions import Call, Claim
from crib.core.errors import InvalidRulesError
from crib.core.facts import toss_view
from crib.core.game import Game
from crib.core.rules import TABLES, rules_for
from crib.live import review
from crib.live.analyser import Question
from crib.live.computer import NO_TUTOR_HERE, Computer, counter
from crib.live.game import Prompt
from crib.live.practice import Practice
from crib.live.session import Session
from crib.narration.practice import situation
from crib.narration.reasons import WIDTH, reason_lines
from crib.notation.position import position_id, view_from_id
from crib.players.allrounder import AllRounder
from crib.players.loop import moves
from crib.players.novice import Novice
from crib.storage import games
from tests.support import cards

OTHERS = ["three", "partners", "five-card", "lowball"]
SIX = "5H 5S JD QC 2C 9D"


def until(game, prompt):
    while game.prompt is not prompt:
        game.auto()
    return game


@pytest.mark.parametrize("table", OTHERS)
def test_hints_say_their_basis_and_the_rest_declines(table, home):
    with Session(home, player="Ada", opponent="expert", table=table, seed=3) as session:
        game = session.open_game()
        for prompt in (Prompt.TOSS, Prompt.PLAY):
            hint = until(game, prompt).hint()
            assert hint.cards == AllRounder().choose(game.view)
            assert "not the chance of winning" in hint.lines[1] and "%" not in hint.lines[1]
            assert game.objection(hint.cards) is None
            chosen, reasons = AllRounder().explain(game.view)
            lines = reason_lines(reasons, chosen)
            assert "average points" in lines[0] and max(map(len, lines)) <= WIDTH
        assert session.take_notices() == [NO_TUTOR_HERE]
        with pytest.raises(InvalidRulesError, match="standard and short games"):
            position_id(game.view)
        with pytest.raises(NotCoveredError, match="standard and short games"):
            Question(game, SIX)
        with pytest.raises(NotCoveredError, match="standard and short games"):
            session.review(str(game.number))


def test_a_novices_opponent_has_the_best_partner(home):
    with Session(home) as session:
        stored = games.add_game(
            session.db, player="Ada", opponent="novice", seed=1, table="partners"
        )
    view = toss_view(dealer=True, scores=(0, 0), hand=cards(SIX)[:5], rules=stored.rules)
    computer = Computer(home, print, lambda: True)
    reasons = [computer.choose(stored, view._replace(seat=seat))[1] for seat in (1, 2, 3)]
    computer.close()
    assert [each and each["by"] for each in reasons] == [None, "all-rounder", None]
    assert [type(counter(stored, seat)) for seat in (1, 2, 3)] == [Novice, AllRounder, Novice]


def test_a_short_muggins_game_is_reviewed_and_practised_to_61(home, engine):
    rules = rules_for("short", "muggins")
    made = list(moves([Novice(1), Novice(2)], Game.new(rules), 4))
    with Session(home, player="Ada") as session, session.db.transaction():
        db = session.db
        stored = games.add_game(
            db, player="Ada", opponent="novice", seed=4, table="short", counting="muggins"
        )
        for number, (action, _, _) in enumerate(made):
            games.add_move(db, stored, number, games.Move(action))
        story = review.review(db, games.end_game(db, stored, games.Status.FINISHED), lambda: engine)
        puzzle = next(Practice(db, "Ada", print).puzzles(Kind.TOSS))
    won = made[-1][1].winner == 0
    assert story.json["split"]["total"] == pytest.approx(0.5 if won else -0.5)
    assert len(story.steps) <= len([a for a, _, _ in made if not isinstance(a, (Claim, Call))])
    assert all(all(step.lines) for step in story.steps[1:])
    named = {view_from_id(step.position).rules for step in story.steps if step.position}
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
    with Session(home, player="Ada", table="short") as session:
        lines = Question(session.open_game(), f"{SIX} mine at 50-40").answer().lines
    assert "in a game to 61" in lines[0]
