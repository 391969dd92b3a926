import io
import json

import pytest

from crib.api import play
from crib.core.facts import toss_view
from crib.core.match import Length
from crib.core.rules import Stakes, rules_for
from crib.players import protocol
from tests.support import cards
from tests.windows import sit, view_of

GAME_POINTS = rules_for("standard", stakes="game-points")


@pytest.fixture(scope="module")
def parting(engine):
    """A toss at which the stakes change what is best."""
    hands = ("5C 5D TH JS 7D 8C", "5C 6D 7H KS QD 2C", "4C 5D 6H 6S JD JC", "AC 5D 9H 9S KD KC")
    views = (
        toss_view(dealer=dealer, scores=(mine, theirs), hand=cards(hand))
        for hand in hands
        for dealer in (False, True)
        for mine in range(70, 88, 3)
        for theirs in range(92, 104, 3)
    )
    best = engine.tosses
    return next(v for v in views if best(v)[0].toss != best(v._replace(rules=GAME_POINTS))[0].toss)


def test_game_points_give_up_wins_only_for_skunks(engine, parting):
    to_win, for_points = (
        engine.tosses(v)[0] for v in (parting, parting._replace(rules=GAME_POINTS))
    )
    assert to_win.win > for_points.win

    def net(option):
        return 4 * option.win + option.skunk - option.skunked

    assert net(for_points) > net(to_win)


def test_the_command_line_takes_the_stakes(engine, parting, crib):
    view = parting._replace(rules=GAME_POINTS)
    best = [card.code for card in engine.tosses(view)[0].toss]
    seat, score = "--dealer" if view.owns_crib else "--pone", "{}-{}".format(*view.scores)
    line = "discard", *map(str, view.hand), seat, "--score", score, "--json"
    assert json.loads(crib(*line, "--stakes", "Game points").out)["options"][0]["toss"] == best
    assert json.loads(crib(*line).out)["options"][0]["toss"] != best


def test_a_bot_takes_the_stakes(parting, crib, monkeypatch):
    request = protocol.choice_request(parting._replace(rules=GAME_POINTS))
    assert request["stakes"] == "game-points"
    assert "stakes" not in protocol.choice_request(parting)
    assert protocol.read_request(request).rules == GAME_POINTS
    lines = "".join(
        json.dumps(request | {"stakes": each}) + "\n" for each in ("game-points", "money")
    )
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    answer, refusal = map(json.loads, crib("bot", "expert").out.splitlines())
    assert len(answer["cards"]) == 2
    assert '"stakes" must be' in refusal["error"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("discard 5 5 J Q 2 9 --pone --stakes game-points", "give --score too"),
        ("peg 4 5 6 J --stakes money", "win or game-points"),
        ("match club club --stakes money", "win or game-points"),
    ],
)
def test_stakes_that_cannot_be_played_for_are_refused(crib, line, cause):
    refused = crib(*line.split())
    assert refused.status == 2
    assert cause in refused.err


def test_a_match_reports_game_points(crib):
    line = "match club random --games 20 --seed 1 --stakes game-points --json"
    found = json.loads(crib(*line.split()).out)
    net = 2 * (found["wins"][0] - found["wins"][1]) + found["skunks"][0] - found["skunks"][1]
    assert found["game_points"] == pytest.approx(net / 20)


@pytest.mark.parametrize(("in_points", "stakes"), [(True, Stakes.GAME_POINTS), (False, Stakes.WIN)])
def test_a_match_to_points_is_played_for_them(home, in_points, stakes):
    with play.open_home(home, seed=1) as here:
        window = sit(here, opponent="expert", match=Length(7, in_points))
        assert view_of(window).rules.stakes is stakes


def test_chances_of_skunks_keep_to_the_lines(engine):
    hand = cards("2C 4D 5H 9S JD KC")
    for scores in ((91, 60), (60, 91), (95, 95), (10, 100)):
        for option in engine.tosses(toss_view(dealer=True, scores=scores, hand=hand)):
            assert (option.skunked > 0) == (scores[0] < 91)
            assert option.skunk == 0 or scores[1] < 91
            assert option.skunk <= option.win + 1e-3
            assert option.skunked <= 1 - option.win + 1e-3
