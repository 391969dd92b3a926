"""Matches, from Python and from the command."""

import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import Future
from contextlib import closing
from functools import partial

import psutil
import pytest

from crib.arena.batches import share_out
from crib.arena.entrants import Entrant, entrant
from crib.arena.match import play_match
from crib.arena.report import as_json, as_lines
from crib.arena.tally import MatchTally, PairedMean
from crib.arena.venue import Fixture, Venue
from crib.core.rules import STANDARD, Rules
from crib.core.view import Phase
from crib.players.classic import Classic
from crib.players.loop import play_game
from crib.players.outside import BotError
from crib.players.roster import make_player
from crib.storage.card_history import CardHistory, MemoryHistory
from tests.support import CRIB, AnyLegal

RANDOM = Entrant("random", partial(make_player, "random"))

posix = pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")


def figures(crib, *arguments):
    status, out, err = crib("match", *arguments, "--json")
    assert (status, err) == (0, "")
    return json.loads(out) | {"seconds": None}


class Witness(AnyLegal):
    """Notes the hands that it is dealt."""

    def __init__(self, everyone, seed):
        super().__init__(seed)
        self.hands, self.closed = [], False
        everyone.append(self)

    def choose(self, view):
        if view.phase is Phase.TOSS:
            self.hands.append(view.dealt)
        return super().choose(view)

    def close(self):
        self.closed = True


def test_a_player_is_exactly_level_with_itself(crib, home):
    found = figures(crib, "classic", "Classic ", "--games", 12, "--seed", 1)
    assert (found["games"], found["wins"], found["win_rate"]) == (12, [6, 6], 0.5)
    assert (found["spread"], found["pegging"], found["points"]) == (0, 0, 0)
    assert found["seats"][0] == found["seats"][1]
    assert found["stronger"] is None
    assert not home.exists()


def test_the_parts_add_up_to_the_net_figures(crib):
    found = figures(crib, "random", "club", "--games", 20, "--seed", 1)

    def net(*parts):
        a, b = (
            sum(role[part] * role["deals"] for role in seats.values() for part in parts)
            for seats in found["seats"]
        )
        return (a - b) / sum(role["deals"] for role in found["seats"][0].values())

    assert found["pegging"] == pytest.approx(net("pegging"))
    assert found["points"] == pytest.approx(net("pegging", "hand", "crib", "heels"))
    assert found["seats"][0]["pone"]["crib"] == 0 < found["seats"][0]["dealer"]["crib"]
    assert found["skunks"][0] == 0 < found["skunks"][1] <= found["wins"][1]
    assert found["spread_interval"][0] < found["spread"] < found["spread_interval"][1] < 0


def test_the_verdict_is_in_words(crib):
    assert "club is stronger than random" in crib("match", "random", "club", "--games", 30).out
    assert "Too close to call" in crib("match", "random", "club", "--games", 2).out


def test_the_printed_seed_gives_the_same_result_with_more_jobs(crib):
    alone = figures(crib, "novice", "random", "--games", 40)
    again = figures(crib, "novice", "random", "--games", 40, "--seed", alone["seed"], "--jobs", 2)
    assert again == alone
    assert figures(crib, "novice", "random", "--games", 2)["seed"] != alone["seed"]


def test_a_learner_sits_for_the_whole_run_and_never_meets_a_deck_twice():
    everyone = []
    learner = Entrant("learner", partial(Witness, everyone), lasting=True)
    play_match(learner, learner, 10, seed=1)
    assert len(everyone) == 4
    for player in everyone:
        assert len(set(player.hands)) == len(player.hands) > 5 * 5
        assert player.closed
    assert everyone[0].hands[:5] == everyone[2].hands[:5]


def test_any_other_player_sits_for_one_game():
    everyone = []
    play_match(Entrant("fresh", partial(Witness, everyone)), RANDOM, 6, seed=1)
    assert [player.closed for player in everyone] == [True] * 6


@pytest.mark.parametrize(("seats", "sides"), [(3, 3), (4, 2)])
def test_other_tables_rotate_through_every_side(seats, sides):
    same = Entrant("same", lambda _: AnyLegal(1))
    rules = Rules(seats=seats, sides=sides, dealt=5, tossed=1)
    tally = play_match(same, same, 6, seed=1, rules=rules).tally
    assert (tally.wins.mean, tally.spread.mean, tally.net_points.mean) == (1 / sides, 0, 0)


def test_the_trained_player_reads_the_card_history_and_leaves_it_alone(crib, home):
    match = ("classic:trained", "classic", "--games", 20, "--seed", 1)
    assert figures(crib, *match)["pegging"] == 0
    assert not home.exists()
    learned = MemoryHistory()
    for seed in range(10):
        play_game([Classic(learned), Classic()], seed=seed)
    with closing(CardHistory(home)) as stored:
        learned.save_to(stored)
    before = {path: path.read_bytes() for path in home.iterdir()}
    found = figures(crib, *match)
    assert found["seats"][0] != found["seats"][1]
    assert figures(crib, *match, "--jobs", 2) == found
    assert {path: path.read_bytes() for path in home.iterdir()} == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("club nobody", "no player 'nobody'"),
        ("club exec:", "needs a command"),
        ("club exec:no-such-bot --jobs 2", "no-such-bot"),
        ("club club --games 3", "even number"),
        ("club club --games 0", "not 0"),
        ("club club --jobs 0", "jobs must be"),
        ("club club --jobs 100000", "jobs must be"),
        ("club club --timeout nan", "timeout must be"),
        ("club club --table round", "no table 'round'"),
        ("club club --scheduler=", "scheduler's address"),
    ],
)
def test_a_mistake_gets_one_line(crib, arguments, cause):
    status, out, err = crib("match", *arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_every_batch_after_a_bots_fault_names_that_fault(home):
    bot = entrant(f'exec:"{sys.executable}" -c "exit(3)"', folder=home)
    with closing(Venue(Fixture((bot, RANDOM), STANDARD, 1))) as venue:
        for pair in (0, 1):
            with pytest.raises(BotError, match="exited with status 3"):
                venue.play(range(pair, pair + 1))


def test_a_scheduler_without_dask_says_what_to_install(crib, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = crib("match", "club", "club", "--scheduler", "tcp://127.0.0.1:1")
    assert status == 2
    assert "crib-cribbage[dask]" in err


def test_an_interruption_keeps_the_finished_pairs(home):
    def stop(tally):
        if tally.games == 6:
            raise KeyboardInterrupt

    players = (entrant("novice", folder=home), RANDOM)
    result = play_match(*players, 100, seed=1, progress=stop)
    assert result.tally == play_match(*players, 6, seed=1).tally
    assert as_json(result)["interrupted"]
    assert "stopped after 6 of 100 games" in as_lines(result)[0]


def test_only_a_few_batches_are_in_flight_and_every_pair_is_sent_once():
    sent = []

    def submit(pairs):
        sent.append(pairs)
        future = Future()
        future.set_result((MatchTally(wins=PairedMean(pairs=len(pairs))), len(pairs) / 100))
        return future

    for done, _ in enumerate(share_out(5000, submit, lambda: 2)):
        assert len(sent) - done <= 4
    assert [pair for batch in sent for pair in batch] == list(range(5000))


@pytest.mark.exhaustive
@posix
@pytest.mark.parametrize(
    ("jobs", "ending"), [(1, signal.SIGINT), (2, signal.SIGINT), (2, signal.SIGTERM)]
)
def test_ending_a_match_leaves_no_process_even_beside_a_hung_bot(tmp_path, jobs, ending):
    asked, bot = tmp_path / "asked", tmp_path / "bot.py"
    bot.write_text(f"import time\ninput()\nopen({str(asked)!r}, 'w')\ntime.sleep(100)\n")
    arguments = ["match", f"exec:'{sys.executable}' '{bot}'", "random", "--json", f"--jobs={jobs}"]
    with subprocess.Popen(
        [*CRIB, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell's background jobs inherit a deaf ear to Ctrl-C.
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    ) as match:
        while not asked.exists():
            assert match.poll() is None
            time.sleep(0.05)
        family = psutil.Process(match.pid).children(recursive=True)
        (os.killpg if ending == signal.SIGINT else os.kill)(match.pid, ending)
        out, err = match.communicate(timeout=30)
    if ending == signal.SIGINT:
        assert (match.returncode, err, json.loads(out)["games"]) == (130, "", 0)
    deadline = time.monotonic() + 30
    while any(map(running, family)):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
