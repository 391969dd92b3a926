import io
import json
import re
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crib.arena.bot import answers
from crib.core.game import Game
from crib.players.loop import moves
from crib.players.outside import OutsideBot
from crib.players.protocol import MAX_LINE
from crib.players.roster import make_player
from tests.support import CRIB, AnyLegal, command_line, run_crib

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/bots.md").read_text(encoding="utf-8")
EXAMPLE = ROOT / "examples/bot.py"

TOSS = {
    "ask": "discard",
    "dealer": True,
    "scores": [0, 0],
    "hand": ["5C", "5D", "JH", "KS", "2C", "9D"],
}
PLAY = TOSS | {
    "ask": "play",
    "hand": ["5C", "5D", "JH", "KS"],
    "discards": ["2C", "9D"],
    "starter": "3H",
    "plays": [["them", "TC"]],
}
TOSSED = {"cards": ["2C", "9D"]}


def line(request):
    return json.dumps(request).encode() + b"\n"


def ask(data):
    club = partial(make_player, "club", None)
    return [json.loads(answer) for answer in answers(club, io.BytesIO(data))]


@pytest.mark.parametrize("name", ["club", "classic"])
def test_a_player_behind_the_protocol_plays_exactly_as_itself(name, home):
    def actions(player, seed):
        players = [player, AnyLegal(seed)][:: 1 if seed % 2 else -1]
        return [action for action, _, _ in moves(players, Game.new(), seed)]

    with closing(OutsideBot(command_line([*CRIB, "bot", name]), timeout=60)) as bot:
        for seed in range(8):
            assert actions(bot, seed) == actions(make_player(name), seed)
    assert not home.exists()


def test_the_manual_shows_the_example_bot():
    assert f"```python\n{EXAMPLE.read_text(encoding='utf-8')}```" in MANUAL


def test_the_example_bot_plays_a_match(crib):
    bot = f"exec:{command_line([sys.executable, str(EXAMPLE)])}"
    result = json.loads(crib("match", bot, "random", "--games", 40, "--seed", 1, "--json").out)
    assert result["games"] == 40
    assert result["win_rate"] > 0.5


def test_the_exchange_in_the_manual_is_what_club_says():
    requests, said = (re.findall(f"^{mark} (.*)", MANUAL, re.MULTILINE) for mark in "><")
    assert len(requests) == 4
    assert run_crib("bot", "club", input="\n".join(requests)).stdout.splitlines() == said


def test_a_seed_fixes_a_player_that_uses_chance(crib, monkeypatch):
    def tosses(seed):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(line(TOSS) * 10)))
        return crib("bot", "random", "--seed", seed).out

    assert tosses(1) == tosses(1) != tosses(2)


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + line(TOSS),
        b"\xef\xbb\xbf\r\n \t\r\n" + line(TOSS).replace(b"\n", b"\r\n") + b"\n\n",
        line(TOSS).strip(),
        line(TOSS | {"note": {"any": ["thing"]}, "scores": [0.0, 0.0]}),
        line(TOSS | {"hand": [code.lower() for code in TOSS["hand"]]}),
        b'{"note": "caf\xe9", ' + line(TOSS)[1:],
    ],
)
def test_a_request_may_be_untidy(data):
    assert ask(data) == [TOSSED]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"hello\n", "not JSON"),
        (b"\xff\xfe\x80\n", "not JSON"),
        (json.dumps(TOSS).encode("utf-16") + b"\n", "send UTF-8"),
        (b"[1]\n", "must be a JSON object, not [1]"),
        (b"[" * 200_000 + b"\n", "nests too deeply"),
        (b"9" * 5000 + b"\n", "too long a number"),
        (b"x" * MAX_LINE + b"\n", "longer than"),
        (b" " * 3 * MAX_LINE + b"x\n", "longer than"),
        (b"{}\n", '"ask" is missing'),
        (line(TOSS | {"ask": "resign"}), 'not "resign"'),
        (line(TOSS | {"dealer": "yes"}), '"dealer" must be true or false'),
        (line(TOSS | {"scores": [True, 0]}), '"scores" must be two whole numbers'),
        (line(TOSS | {"scores": [float("inf"), 0]}), '"scores" must be two whole numbers'),
        (line(TOSS | {"scores": [0, 121]}), "from 0 to 120"),
        (line(TOSS | {"hand": "5C"}), '"hand" must be a list'),
        (line(PLAY | {"starter": "1X"}), '"1X" in "starter" is not a card'),
        (line(PLAY | {"starter": "5C"}), "5C appears twice"),
        (line(PLAY | {"plays": [["you", "TC"]]}), 'not ["you", "TC"]'),
        (line(PLAY | {"dealer": False}), "out of turn"),
        (line(PLAY | {"ask": "observe"}), '"their_discards" is missing'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_an_error_and_the_bot_goes_on(data, cause):
    refusal, after = ask(data + line(TOSS))
    assert cause in refusal["error"]
    assert after == TOSSED


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["me", "5C", ""]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=6,
)


@pytest.mark.exhaustive
@given(ANY_JSON)
def test_any_value_in_any_field_gets_one_answer(value):
    said = ask(b"".join(line(PLAY | {field: value}) for field in PLAY))
    assert len(said) == len(PLAY)
    assert all(list(answer) in (["cards"], ["error"]) for answer in said)
