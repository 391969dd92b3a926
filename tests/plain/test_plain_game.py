import io
import json
import os
import re

import pytest

from crib.api.play import open_home
from crib.features import REPORTS
from crib.table.prompts import Ask
from tests.plain.conftest import assert_plain
from tests.support import CRIB, run_crib
from tests.windows import sit, until

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def game_at(home, ask):
    """Ada's hand when that is first asked of her."""
    with open_home(home, seed=11) as opened:
        return until(sit(opened, opponent="classic"), ask).frames[-1].hand


def moves_saved(home):
    with open_home(home) as opened:
        return opened.tables.get(1).stored.version


def test_auto_plays_whole_games_and_shows_the_career(typed, crib):
    out = typed(*["auto"] * 600, options=("--games", 2, "--opponent", "classic"))
    assert len(re.findall(r"wins?, 121 to \d+", out)) == 2
    assert len(re.findall(r"(You win|Classic wins).*[.!]\nYou \d+, Classic \d+\.", out)) == 2
    assert "Another game" not in out
    career = json.loads(crib("stats", "--json").out)
    assert (career["games"], career["assisted"]) == (2, 2)
    # The error rates come later, from an analysis in the background.
    assert "\n".join(crib("stats").out.splitlines()[:5]) in out


@pytest.mark.exhaustive
@posix_only
@pytest.mark.parametrize("terminal", ["vt100", "dumb"])
def test_a_whole_game_on_a_simple_terminal(terminal, crib):
    import pexpect

    arguments = [*CRIB[1:], "--opponent", "classic"]
    env = {**os.environ, "TERM": terminal}
    child = pexpect.spawn(CRIB[0], arguments, env=env, encoding="ascii", timeout=60)
    child.delaybeforesend = None
    child.logfile_read = screen = io.StringIO()
    prompts = [
        r"name\? .*: $",
        r"You hold (\w+ \w+) [^\n]*\nToss .*: $",
        r"Count (\d+)[^\n]* You hold (\w+)[^\n]*\nYour play.*: $",
        r"(Cut for|Press Enter|Review)[^\n]*: $",
        r"Another game.*: $",
    ]
    while (which := child.expect(prompts)) != 4:
        # The hand is sorted, so its first card is always one that fits.
        child.sendline(child.match.groups()[-1] if which in (1, 2) else ["Ada", "", "", ""][which])
    child.sendline("no")
    child.expect(pexpect.EOF)
    assert child.wait() == 0
    assert_plain(screen.getvalue().replace("\r", ""))
    career = json.loads(crib("stats", "--json", "--player", "Ada").out)
    assert (career["games"], career["assisted"]) == (1, 0)


@posix_only
@pytest.mark.parametrize(
    ("env", "full_screen"),
    [
        ({"TERM": "xterm-256color"}, True),
        ({"TERM": "vte-256color"}, True),
        ({"TERM": "vt220"}, False),
        ({"TERM": ""}, False),
        ({"TERM": "xterm", "PYTHONIOENCODING": "latin-1"}, False),
        ({"TERM": "xterm", "LC_ALL": "C"}, False),
    ],
)
def test_the_front_end_suits_the_terminal(env, full_screen):
    import pexpect

    env = {**os.environ, "LC_ALL": "C.UTF-8", **env}
    child = pexpect.spawn(CRIB[0], [*CRIB[1:], "--opponent", "classic"], env=env, timeout=60)
    assert child.expect([b"Type help", b"\x1b\\["]) == full_screen
    child.close(force=True)


@posix_only
def test_ctrl_c_leaves_quietly():
    import pexpect

    child = pexpect.spawn(CRIB[0], [*CRIB[1:], "--plain", "--opponent", "classic"], timeout=60)
    child.expect("name")
    child.sendintr()
    assert b"Everything is saved" in child.read()
    assert child.wait() == 0


def test_a_first_game_asks_which_opponent_and_remembers(typed):
    first = typed("Ada", "grandmaster", "Novice")
    assert all(f"  {name}: " in first for name in ("novice", "classic", "club", "expert"))
    assert "cannot be 'grandmaster'" in first
    assert "Ada against Novice" in first
    assert "Which opponent" not in typed()


def test_end_of_input_saves_and_the_next_start_resumes(typed):
    first = typed("Ada", *["auto"] * 5, options=("--seed", 3, "--opponent", "classic"))
    second = typed()
    assert "Resuming game 1: Ada against Classic." in second
    assert second.splitlines()[-4:] == first.splitlines()[-4:]


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("stats", "Ada"),
        ("HELP", "abandon"),
        ("rules", "his nobs"),
        ("board", "front peg (X) is on 0"),
        ("log", "Deal 1."),
        ("why", "once a deal is over"),
        ("hint", "Hint: toss"),
        ("set cuts automatic", "cuts: automatic"),
        ("remarks off", "Remarks: off"),
        ("undo", "nothing to take back"),
        ("games", "Game 1: Ada against Classic. On the table."),
        ("games 7", "no game 7"),
        ("from 95-102", "dealer"),
        ("from 95-130 pone", "over at 121"),
        ("rules lowball", "as little as you can"),
        ("discard 5H 5S JD QC 2C 9D", "2C 9D"),
        ("quit", "Everything is saved"),
        ("x" * 5000, "1000 characters"),
    ],
)
def test_a_word_at_a_card_prompt_is_never_cards(word, expected, typed, home):
    game_at(home, Ask.TOSS)
    moves = moves_saved(home)
    assert expected in typed(word).split("Toss 2", 1)[1]
    assert moves_saved(home) == moves


def test_a_toss_is_taken_whole_or_not_at_all(typed, home):
    hand = game_at(home, Ask.TOSS)
    held, moves = hand[0], moves_saved(home)
    absent = next(r for r in "KQJ98765" if r not in {card.code[0] for card in hand})
    out = typed(f"{held} {absent}", f"{held} {held}", str(held), "")
    assert f"{held} appears twice" in out
    assert (out.count("Toss 2"), out.count(f"One more to go with {held}")) == (3, 2)
    assert moves_saved(home) == moves
    assert f"You toss {held} {hand[1]}." in typed(str(hand[1]), str(hand[1]), str(held))


def test_the_player_cuts_where_they_like(typed, tmp_path):
    def cut(answer):
        options = ("--seed", 1, "--player", "Ada", "--opponent", "classic")
        return typed("53", "x", answer, options=(*options, "--home", tmp_path / answer))

    assert "from 1 to 52, not 53" in cut("1")
    assert len({re.search(r"You cut (\w+)", cut(place))[1] for place in ("2", "3", "52")}) == 3


def test_abandoning_asks_first(typed, crib, home):
    game_at(home, Ask.PLAY)
    assert "The game goes on." in typed("abandon", "auto")
    assert "Game abandoned." in typed("abandon", "yes", "no")
    assert json.loads(crib("stats", "--json").out)["abandoned"] == 1


def test_why_shows_the_rules_and_the_history(typed, home):
    game_at(home, Ask.GO_ON)
    answer = typed("", "", "why").split("type why:")[1].lower()
    assert "rule" in answer
    assert "history" in answer


def test_markup_in_a_name_is_text_and_controls_are_refused():
    typed = "\x1b[2JEve\n[bold]Zoë[/] {0} %s\n".encode() + b"\xff\nstats\n"
    done = run_crib("--opponent", "classic", input=typed)
    assert_plain(done.stdout.decode())
    assert b"control character U+001B" in done.stdout
    assert b"[bold]Zoe[/] {0} %s against" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--opponent", "nobody"), "no opponent 'nobody'"),
        (("--player", "a\x07"), "control character"),
        (("--games", "0"), "--games"),
        (("--seed", "-1"), "--seed"),
        (("dance",), "dance"),
        (("--score", "95-102"), "--dealer"),
        (("--score", "95-102", "--dealer", "--pone"), "one of"),
        (("--score", "95-121", "--pone"), "over at 121"),
        (("--pone",), "--score"),
        (("--from", "nonsense"), "ID"),
        (("--from", "P50M-WV1G", "--table", "short"), "leave out --table"),
        (("--from", "P50M-WV1G", "--best-of", "3"), "choose one"),
        (("--resume", "1"), "no game 1"),
        (("--resume", "1", "--with", "Bob"), "leave out --with"),
        (("--hints",), "--with"),
        (("--player", "Bob", "--with", "bob"), "two seats"),
        (("--with", ""), "name"),
        (("--with", "Bob", "--with", "Cy", "--table", "short"), "2 seats"),
        (("--partner", "Bob", "--table", "three"), "partners"),
    ],
)
def test_a_mistake_is_one_line(arguments, cause, crib, home):
    status, out, err = crib(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert not home.exists()


def test_every_report_is_a_word_in_the_help(typed, home):
    game_at(home, Ask.TOSS)
    listed = re.findall(r"(?m)^  (\w+)", typed("help"))
    assert set(REPORTS) <= set(listed)


def test_the_help_is_grouped_by_reader(crib):
    out = crib("--help").out
    assert_plain(out)
    places = ["For players", "  play ", "For programs", "  bot ", "For working on", "  tables "]
    assert sorted(places, key=out.index) == places
    assert "..." not in out.partition("For players")[2]


def test_a_report_is_wrapped_once(typed, crib, home):
    game_at(home, Ask.TOSS)
    assert crib("scout").out.split("\n\n")[0] in typed("scout")
