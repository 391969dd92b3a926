"""The bot protocol and the arena at every table."""

import io
import json
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from crib.arena.bot import answers
from crib.core.events import DealEnded
from crib.core.game import Game
from crib.core.rules import TABLES
from crib.core.view import Phase
from crib.players import protocol
from crib.players.loop import moves
from crib.players.outside import OutsideBot
from crib.players.roster import make_player
from tests.support import CRIB, AnyLegal, command_line

ROOT = Path(__file__).parents[2]
OTHERS = ["three", "partners", "five-card", "lowball"]
PLAY = {
    "ask": "play",
    "table": "partners",
    "dealer": True,
    "dealer_seat": 2,
    "scores": [0, 0],
    "hand": ["5C", "5D", "JH", "KS"],
    "discards": ["2C"],
    "starter": "3H",
    "plays": [["them", "TC"]],
    "played_by": [3],
}


def ask(request, name="classic"):
    data = io.BytesIO(json.dumps(request).encode())
    (answer,) = answers(partial(make_player, name, None), data)
    return json.loads(answer)


def sent(request):
    return protocol.read_request(protocol.decode(protocol.encode(request).encode()))


def turned(row, seat):
    return (*row[seat:], *row[:seat])


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("seed", range(3))
def test_a_request_carries_the_whole_position(table, seed):
    rules = TABLES[table]
    for _, game, events in moves([AnyLegal(seed)] * rules.seats, Game.new(rules), seed):
        if game.phase in (Phase.TOSS, Phase.PLAY):
            real, seat = game.view(game.turn), game.turn
            view = sent(protocol.choice_request(real))
            assert (view.rules, view.hand, view.pile) == (rules, real.hand, real.pile)
            assert view.scores == turned(real.scores, real.side)
            assert view.held == turned(real.held, seat)
            assert view.dealer == (real.dealer - seat) % rules.seats
            assert view.gone == tuple((other - seat) % rules.seats for other in real.gone)
        for real in [e.deal for e in events if isinstance(e, DealEnded) and e.deal.complete]:
            for seat in range(rules.seats):
                deal = sent(protocol.observe_request(real, seat))
                assert (deal.crib, deal.tosses) == (real.crib, turned(real.tosses, seat))
                assert list(map(set, deal.dealt)) == list(map(set, turned(real.dealt, seat)))


def test_a_standard_request_has_no_added_field():
    steps = moves([AnyLegal(1)] * 2, Game.new(), 1)
    view = next(game.view(game.turn) for _, game, _ in steps if game.phase is Phase.PLAY)
    assert (
        " ".join(protocol.choice_request(view)) == "ask dealer scores hand discards starter plays"
    )


def test_one_bot_plays_every_table_exactly_as_itself():
    def actions(player, rules):
        players = [player, *[AnyLegal(1)] * (rules.seats - 1)][::-1]
        return [action for action, _, _ in moves(players, Game.new(rules), 1)]

    with closing(OutsideBot(command_line([*CRIB, "bot", "classic"]), timeout=60)) as bot:
        for rules in TABLES.values():
            assert actions(bot, rules) == actions(make_player("classic", rules=rules), rules)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"table": "round"}, '"table" must be one of standard, short'),
        ({"table": ["three"]}, '"table" must be one of'),
        ({"table": "three"}, "3 whole numbers"),
        ({"dealer_seat": 4}, "not a seat from 0 to 3"),
        ({"dealer": False}, "seat 2 deals, so the crib is my side's"),
        ({"played_by": []}, "a seat for each"),
        ({"played_by": [0]}, "disagree about who played TC"),
        ({"played_by": [1]}, "out of turn"),
        ({"discards": ["2C", "2D"]}, "1 card, not 2"),
        (
            {
                "table": "five-card",
                "hand": ["5C", "5D"],
                "discards": ["2C", "2D"],
                "plays": [["them", "TC"], ["me", "KS"], ["them", "9C"]],
            },
            "the play is over",
        ),
    ],
)
def test_an_impossible_request_is_refused_with_the_cause(change, cause):
    assert cause in ask(PLAY | change)["error"]


def test_a_player_that_cannot_play_the_table_says_so():
    hand = ["5C", "5D", "JH", "KS", "2C", "9D"]
    request = PLAY | {"ask": "discard", "table": "lowball", "hand": hand}
    assert "cannot play lowball" in ask(request, "club")["error"]


def test_the_request_in_the_manual_is_answered_as_shown():
    manual = (ROOT / "docs/bots.md").read_text(encoding="utf-8")
    request, answer = manual.split("```json\n")[1].splitlines()[:2]
    assert protocol.choice_request(sent(json.loads(request))) == json.loads(request)
    assert ask(json.loads(request)) == json.loads(answer)


@pytest.mark.parametrize("table", OTHERS)
def test_the_example_bot_plays_a_match(table, crib):
    bot = f"exec:{command_line([sys.executable, str(ROOT / 'examples/bot.py')])}"
    result = json.loads(crib("match", bot, "greedy", "--table", table, "--games", 6, "--json").out)
    assert sum(result["wins"]) == 6


def test_three_handed_the_verdict_goes_by_a_par_of_a_third(crib):
    match = ("match", "greedy", "greedy", "--table", "three", "--games", 90, "--seed", 1)
    result = json.loads(crib(*match, "--json").out)
    assert result["interval"][0] < result["par"] == 1 / 3 < result["interval"][1] < 0.5
    assert result["stronger"] is None
    told = crib("match", "classic", "random", "--table", "three", "--games", 3).out
    assert "par is 33.3%" in told and "classic plays as the all-rounder" in told


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("club random --table lowball", "cannot play lowball"),
        ("classic:trained random --table three --games 3", "only the standard and short games"),
        ("club random --table three --games 4", "a multiple of 3"),
    ],
)
def test_an_impossible_match_is_refused(arguments, cause, crib):
    status, _, error = crib("match", *arguments.split())
    assert status == 2 and cause in error
