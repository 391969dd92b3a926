import json
import re
from dataclasses import astuple, replace
from statistics import fmean

import pytest

from crib.api.play import open_home
from crib.cli.jobs import Threads
from crib.core.actions import Cut, Deal, Toss
from crib.core.cards import PACK, without
from crib.core.game import Game
from crib.core.view import Phase
from crib.engine.options import VERSION
from crib.features.career.career import load_career
from crib.features.review import analysis
from crib.features.review.analysis import Costs
from crib.features.review.listener import Analyst
from crib.features.review.luck import starter_luck
from crib.features.review.review import review_game
from crib.features.review.telling import tell_review
from crib.plain.review import report
from crib.players.expert import Expert
from crib.players.loop import moves
from crib.storage.moves import Move
from crib.storage.people import Person
from crib.table.work import finish
from tests.review.games import careless, store
from tests.support import AnyLegal, cards


@pytest.fixture
def db(home, engine):
    with open_home(home) as opened:
        yield opened.db


class AtOnce:
    def start(self, job, *, after=0):
        list(job)

    def close(self):
        pass


def as_moves(made):
    return [Move(*move) for move in made]


def until_play_of_deal(made, deal):
    stop = next(
        at for at, (_, g, _) in enumerate(made) if (g.deal_number, g.phase) == (deal, Phase.PLAY)
    )
    return made[: stop + 1]


def test_the_parts_add_up_to_the_result_from_either_seat(engine):
    made = careless(1)
    mine, theirs = (finish(review_game(engine, as_moves(made), seat)).split for seat in (0, 1))
    assert sum(astuple(mine)) == pytest.approx(0.5 if made[-1][1].winner == 0 else -0.5)
    assert (mine.luck, mine.remainder) == pytest.approx((-theirs.luck, -theirs.remainder), abs=1e-6)
    assert mine.own_errors == pytest.approx(-theirs.their_errors)
    assert mine.own_errors < 0


def test_the_expert_gives_up_nothing(engine):
    split = finish(
        review_game(engine, as_moves(moves([Expert(leeway=0), AnyLegal(1)], Game.new(), 4)), 0)
    ).split
    assert split.own_errors < 1e-3 < split.their_errors


def test_starter_luck_averages_zero_at_every_score(engine):
    for game in [game for _, game, _ in careless(2) if game.phase is Phase.CUT]:
        lucks = [
            starter_luck(engine, game, card, game.dealer)
            for card in without(PACK, sum(game.dealt, ()))
        ]
        assert fmean(lucks) == pytest.approx(0, abs=1e-12)


def test_the_starter_that_makes_29_is_the_luckiest(engine):
    hands = (cards("5H 5S 5D JC 2C 9D"), cards("AH 3S 7D KC QS 8H"))
    actions = [Deal(hands), Toss(0, hands[0][4:]), Toss(1, hands[1][4:])]
    *_, (game, _) = Game.new(dealer=0).replay(actions)
    starters = without(PACK, sum(hands, ()))
    assert (
        max(starters, key=lambda card: starter_luck(engine, game, card, game.dealer)).code == "5C"
    )


def test_a_deal_in_play_is_left_out(db, crib):
    store(db, until_play_of_deal(careless(1), 3))
    found = json.loads(crib("review", "--json").out)
    assert [deal["number"] for deal in found["deals"]] == [1, 2]
    assert "Deal 3" not in crib("review", "--moves").out
    assert load_career(db, Person("Ada")).errors.overall.games == 0


def test_stand_ins_are_neither_shown_nor_judged(db, engine):
    made = until_play_of_deal(careless(1), 2)
    at = next(at for at, (action, _, _) in enumerate(made) if isinstance(action, Deal))
    hidden = next(game for action, game, _ in made if isinstance(action, Cut)).tosses[1]
    made[at] = (replace(made[at][0], unseen=hidden), *made[at][1:])
    review = finish(review_game(engine, as_moves(made), 0))
    story = finish(tell_review(store(db, made), review))
    text = "\n".join(report(story, every_move=True)) + json.dumps(story.as_json())
    assert not [card for card in hidden if str(card) in text or card.code in text]
    assert "tossed ? ?" in text
    assert (len(list(review.decisions(0))), list(review.decisions(1))) == (5, [])
    assert review.split.starters == 0


def test_the_summary_is_in_shares_that_add_up_as_printed(db, crib):
    store(db, careless(3))
    shares = crib("review").out.split("for you or against:\n")[1].split("Your mistakes")[0]
    assert sum(map(int, re.findall(r"(\d+)% ", shares))) == 100


def test_the_background_leaves_imported_games_until_asked(db, crib, home):
    game = store(db, careless(1))
    store(db, careless(2), imported=True)
    assert json.loads(crib("stats", "--json").out)["errors"]["games"] == 0
    with open_home(home, jobs=AtOnce()) as opened:
        Analyst(opened).ended(game)
    assert "in 1 of 2 games" in crib("stats").out
    assert crib("review", "--all").out == "Analysed 1 game.\n"
    assert "in 2 of 2 games" in crib("stats").out
    assert json.loads(crib("review", "--all", "--json").out) == {"analysed": 0, "damaged": []}


def test_closing_stops_the_background(db, home):
    with open_home(home, jobs=Threads()) as opened:
        Analyst(opened).opened(store(db, careless(1)))
    assert load_career(db, Person("Ada")).errors.overall.games == 0


def test_a_new_engine_replaces_old_analysis(db, crib):
    game = store(db, careless(1))
    stale = analysis.Error(game.id, 999, 0.5, 9.0, "blunder", "weak_hand")
    analysis.save_analysis(db, game, "0", Costs(1, 0.5, 9.0), Costs(), [stale])
    found = json.loads(crib("review", game.id, "--json").out)
    assert analysis.is_analysed(db, game, VERSION)
    assert [error.move for error in analysis.mistakes(db, Person("ada"))] == [
        decision["move"]
        for deal in found["deals"]
        for decision in deal["decisions"]
        if decision["by"] == "player" and decision["verdict"] in ("mistake", "blunder")
    ]
    career = json.loads(crib("stats", "--json").out)["errors"]
    assert career["games"] == 1
    assert career["toss"] == pytest.approx(found["errors"]["player"]["toss"])


def test_the_trend_runs_from_old_to_new(db):
    made = careless(1)
    for cost in range(11, 0, -1):
        game = store(db, made)
        errors = [
            analysis.Error(game.id, 5, 0.01, 1.0, "slip", "poor_lead"),
            analysis.Error(game.id, 6, 0.04, 1.0, "mistake", "took_bait"),
        ]
        analysis.save_analysis(db, game, VERSION, Costs(10, cost / 10, 0.0), Costs(), errors)
    found = load_career(db, Person("Ada")).errors
    assert (found.overall.toss.rate, found.trend[0].games) == (pytest.approx(0.06), 2)
    trend = [period.toss.rate for period in found.trend]
    assert trend == pytest.approx([0.095, 0.075, 0.055, 0.035, 0.015])
    assert found.habits.habits == []  # Errors under old names make no habit, and no fault.


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "until a deal is over"),
        (("1",), "no finished deal"),
        (("7",), "no game 7"),
        (("9" * 30,), "by its number"),
        (("1", "--all"), "--all takes no game"),
        (("--player", "Bob"), "no player called Bob"),
    ],
)
def test_refusals(db, crib, arguments, cause):
    store(db, until_play_of_deal(careless(1), 1))
    status, out, err = crib("review", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def hide_their_tosses(made, deals):
    tosses = [game.tosses[1] for action, game, _ in made if isinstance(action, Cut)]
    starts = [at for at, (action, _, _) in enumerate(made) if isinstance(action, Deal)]
    for at, hidden in list(zip(starts, tosses, strict=True))[:deals]:
        made[at] = (replace(made[at][0], unseen=hidden), *made[at][1:])
    return made


@pytest.mark.parametrize(
    ("deals", "ending"),
    [(3, "too few cards were seen to compare your choices."), (2, "1 deal graded for you both.")],
)
def test_skill_is_compared_only_where_both_sides_were_graded(db, engine, deals, ending):
    made = hide_their_tosses(until_play_of_deal(careless(1), 4), deals)
    summary = finish(
        tell_review(store(db, made), finish(review_game(engine, as_moves(made), 0)))
    ).summary
    parts = {part.label: part for part in summary.parts}
    assert parts["Your errors"].percent < 0
    assert summary.verdict.endswith(ending)
    assert (parts["Their errors"].note == "No decision could be graded") == (deals == 3)
    assert "play and the crib" in parts["How the cards met"].note
