"""People at one screen, taking back and playing on, as typed at the prompt."""

import json
import os
import re
import subprocess

import pytest

from crib.api.play import open_home
from crib.core.cards import without
from crib.table.prompts import Ask
from tests.support import CRIB, run_crib
from tests.windows import sit, step, until

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal and SIGKILL")

PAIR = ("--player", "Ann", "--with", "Bob", "--seed", 5)
SOLO = ("--player", "Ada", "--opponent", "classic", "--seed", 11)
WIPE = "<wiped>"
PRYING = ("log", "board", "why", "review", "fair", "fair 1", "chance", "compare 1", "challenge 1")
PRYING += ("hint", "undo", "games", "stats", "scorecard")


def named(text):
    return set(re.findall(r"\b(?:10|[2-9AJQK])[CDHS]\b", text))


def flat(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    "options",
    [(), ("--count", "muggins"), ("--with", "Cy"), ("--partner", "Cy", "--count", "gentle")],
)
def test_the_screen_holds_no_hand_but_that_of_whoever_is_asked(
    options, typed, home, capsys, monkeypatch
):
    monkeypatch.setattr("crib.plain.console.Console.wipe", lambda _: print(WIPE))
    checked = set()

    def script(opened):
        screen = ""
        while True:
            for word in (*PRYING, "auto"):
                screen = (screen + capsys.readouterr().out).rpartition(WIPE)[2]
                screen = re.sub(r"\w+ cuts \w+\.", "", screen)  # Those cards go back in the pack.
                table = opened.tables.get(1)
                table.refresh()
                game, question = table.game, screen.splitlines()[-1]
                if table.stage_for(tuple(table.people)).frames[-1].show:
                    yield "quit"
                for seat, name in enumerate(table.stage_for(tuple(table.people)).narrator.names):
                    hidden = without(game.dealt[seat], [card for _, card in game.view(0).plays])
                    holding = question.startswith(f"{name}:") and "see your" not in question
                    if hidden and not holding:
                        assert not named(screen) & set(map(str, hidden)), screen
                        checked.add(name)
                yield word

    typed("quit", options=(*PAIR, *options))
    with open_home(home) as opened:
        window = sit(opened, "Ann", resume=1)
        until(window, Ask.HAND_OVER)
        typed(script=script(opened), options=("--resume", 1))
    assert {"Ann", "Bob"} <= checked


def test_auto_plays_a_game_between_people_into_both_careers(typed, crib):
    out = typed(*["auto"] * 600, options=(*PAIR, "--table", "short", "--games", 1))
    assert "Pass to Bob, and look away." in out
    assert re.search(r"Played: \w+ \w+.*\nPass to", out)
    for name in ("Ann", "Bob"):
        assert json.loads(crib("stats", "--player", name, "--table", "short", "--json").out)[
            "games"
        ]
        assert f"Career for {name}" in out


def test_each_person_is_offered_the_review_and_can_play_on_from_it(typed, capsys):
    def script():
        while "Ann: Review this game?" not in capsys.readouterr().out:
            yield "auto"
        yield from ("no", "yes", "play", "1", "play", "quit")

    out = flat(typed(script=script(), options=(*PAIR, "--table", "short")))
    assert "Bob: Review this game?" in out
    assert "cannot go on from this step" in out
    assert "Game 2: Bob against" in out
    assert "Run crib play --player Bob --resume 2 to go on." in out


@pytest.mark.parametrize(("flag", "said"), [((), "Hints are off"), (("--hints",), "Hint: toss")])
def test_hints_between_people_are_by_choice(flag, said, typed):
    assert said in typed("", "", "", "hint", options=(*PAIR, *flag))


def test_the_analyser_neither_ranks_a_hand_on_screen_nor_gives_away_a_guess(typed, home):
    with open_home(home, seed=5) as opened:
        window = sit(opened, "Ann", company=("Bob",))
        hand = until(window, Ask.TOSS).frames[-1].hand
    guess = f"discard {' '.join(map(str, hand))}"
    passing, _, holding = typed(guess, "", guess, options=("--resume", 1)).partition("you hold")
    assert "Hints are off" not in passing
    assert "Hints are off" in holding


def test_a_partner_sits_opposite_in_the_next_game_too(typed):
    assert "Ann and Bob against" in typed(options=("--player", "Ann", "--partner", "Bob"))
    assert "Game 2: Ann and Bob against" in typed("abandon", "yes", "yes", options=("--resume", 1))


@posix_only
@pytest.mark.parametrize("terminal", ["xterm", "dumb"])
def test_the_hand_over_and_leaving_wipe_a_terminal(terminal):
    import pexpect

    arguments = [*CRIB[1:], "--plain", *map(str, PAIR)]
    env = {**os.environ, "TERM": terminal}
    child = pexpect.spawn(CRIB[0], arguments, env=env, encoding="ascii", timeout=60)
    wipe = "\x1b[2J\x1b[3J" if terminal == "xterm" else "\r\n" * 24
    while child.expect([r"you hold (\w+ \w+) .*crib: $", r"(middle\]|cards): $"]):
        child.sendline("auto")
    child.sendline(child.match[1])
    child.expect("see your cards: $")
    assert wipe in child.before
    assert not named(child.before.rpartition(wipe)[2])
    child.sendline("auto")
    child.expect("crib: $")
    child.sendintr()
    left = child.read()
    assert "crib play --resume 1" in left.partition(wipe)[2]
    assert child.wait() == 0


@posix_only
def test_a_killed_game_resumes_at_a_hand_over(typed):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*CRIB, *map(str, PAIR)], text=True, **pipes) as process:
        print("\n\n", file=process.stdin, flush=True)
        held = next(line for line in process.stdout if "you hold" in line)
        print(*held.split()[3:5], end="\n\n", file=process.stdin, flush=True)
        second = next(line for line in process.stdout if "you hold" in line)
        process.kill()
    before, _, after = typed("", options=("--with", "bob")).partition("see your cards")
    assert "Resuming game 1: Ann against Bob." in before
    assert not named(before)
    assert second in after


def test_a_hand_is_not_shown_to_the_wrong_person_after_a_move_elsewhere(typed, home):
    with open_home(home, seed=5) as opened:
        other = sit(opened, "Ann", company=("Bob",))
        until(other, Ask.HAND_OVER)

        def script():
            step(other)
            step(other)
            yield ""

        out = typed(script=script(), options=("--resume", 1))
    assert "moved on in another window" in out
    assert sorted(re.findall(r"Pass to (\w+)", out)) == ["Ann", "Bob"]
    assert not named(out)


def test_undo_asks_the_same_again_and_marks_the_game(typed, home):
    with open_home(home, seed=11) as opened:
        window = sit(opened, opponent="classic")
        hand = until(window, Ask.TOSS).frames[-1].hand
        out = typed(f"{hand[0]} {hand[1]}", "undo", "log")
        assert window.look().assisted
    before, _, after = out.partition("Taken back.")
    assert "You toss" in before
    assert "You toss" not in after
    assert re.search(r"You hold .*\nToss.*", before)[0] in after


def test_a_window_follows_a_take_back_in_another(typed, home):
    with open_home(home, seed=11) as opened:
        other = sit(opened, opponent="classic")
        card = until(other, Ask.PLAY).prompt.playable[0]

        def script():
            other.take_back()
            yield str(card)

        after = typed(script=script()).partition("moved on in another window")[2]
    assert "Toss 2" in after
    assert "You play" not in after


def test_a_game_from_scores_leaves_the_unfinished_one_waiting(typed, crib, capsys):
    typed("", options=SOLO)

    def script():
        yield "from 118-119 pone"
        while "Your unfinished game 1 is waiting" not in capsys.readouterr().out:
            yield "auto"
        yield from ["auto"] * 2

    assert "Resuming game 1" in typed(script=script())
    assert json.loads(crib("stats", "--json").out)["games"] == 0


def test_games_takes_up_another_and_quitting_says_how_to_return(typed):
    typed("", options=SOLO)
    out = typed("games", "games 1", "games 2", options=("--from", "P50M-WV1G"))
    assert re.findall(r"(?m)^(?:Resuming game|Game) (\d)", out) == ["2", "1", "2"]
    assert "Run crib play --resume 2 to go on." in out


def test_a_puzzle_can_be_played_on(typed, capsys):
    def script():
        yield "practice"
        while "type play" not in (out := capsys.readouterr().out):
            assert "Back to the game" not in out
            yield "auto"
        yield "play"

    out = typed(script=script(), options=SOLO)
    assert "Game 2: Ada against Classic.\nPlayed on from a position." in out


def test_the_review_command_plays_on(typed):
    typed(*["auto"] * 99, options=(*SOLO, "--score", "110-112", "--pone", "--games", 1))
    assert "Game 2: Ada against" in run_crib("review", 1, "--step", input="1\nplay\n").stdout


def test_the_practice_command_plays_on(tmp_path):
    puzzles = ("practice", "--kind", "toss", "--home", tmp_path / "new")
    assert "Game 1: Player against" in run_crib(*puzzles, input="skip\nplay\n\n").stdout
