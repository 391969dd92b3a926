"""Every command and flag, the JSON that each prints, and its exit status."""

import csv
import json
import os
import re
import shutil
import signal
import subprocess
import sys

import pytest

from .outside import AUTO, CRIB, FOLDERS, TYPED, Command, environment, last_seen, serving

FLAGS = {
    "": "--home --version",
    "play": "--opponent --table --count --best-of --match-points --duplicate --challenge --player"
    " --seed --plain --games --home",
    "serve": "--port --no-browser --network --address --new-key --opponent --player --seed --home",
    "score": "--crib --play --file --json",
    "discard": "--dealer --pone --score --table --json",
    "peg": "--played --dealer --pone --discards --starter --score --table --json",
    "stats": "--player --opponent --table --fairness --json --home",
    "review": "--moves --step --all --player --json --home",
    "scout": "--player --on --off --reset --yes -y --json --home",
    "scorecard": "--player --json --home",
    "compare": "--player --json --home",
    "challenge": "--player --json --home",
    "fingerprint": "--deal --player --json --home",
    "practice": "--kind --puzzles --answer --seed --player --plain --json --home",
    "games": "--player --csv --json --home",
    "export": "--all --player --home",
    "import": "--player --json --home",
    "remarks": "--home",
    "remarks list": "--removed --json --home",
    "remarks add": "--home",
    "remarks edit": "--occasion --home",
    "remarks remove": "--home",
    "remarks restore": "--all --home",
    "remarks frequency": "--json --home",
    "remarks occasions": "--json --home",
    "remarks shame": "--json --home",
    "match": "--games --seed --jobs --scheduler --timeout --table --json --home",
    "train": "--games --against --seed --show --reset --yes -y --json --home",
    "bot": "--seed --home",
    "tables": "--quick",
}
JSON_WITH_NO_DATA = [
    *("score 5C 5D 5S JH 5H", "score --crib 2C 4C 6C 8C KD", "score 4 5 6 J Q"),
    *("score --play 4C 6D 5H 5S", "discard 5H 5S JD QC 2C 9D --dealer", "discard P50M-WV1G"),
    "discard 4 5 6 6 9 K --pone --score 50-55 --table short",
    *("peg 4 5 6 J --pone", "peg PR0A-5T3W", "peg 5 5 9 K --played 10 --dealer"),
    "peg 5H 9C JD --played '4S 7D' --discards '2C KH' --starter 3S --score 52-55 --table short",
    *("stats", "stats --fairness", "games", "scout", "train --show", "remarks shame"),
    *("remarks frequency", "remarks frequency rare", "remarks list zero-hand"),
    *(f"practice --kind {kind} --puzzles 2 --seed 1" for kind in ("count", "toss", "play")),
    *("practice HAND-7C7D8HKS9S --answer 12", "practice P50M-WV1G --answer '5 5' --player Cy"),
    *("train --games 2 --seed 1", "train --games 2 --against club --seed 1"),
]
"""`test_folders.py` has the JSON of the commands that read a career."""
SAYS = [
    ("career", "score 5C 5D 5S JH 5H", "29"),
    ("career", "score --play 4C 6D 5H", "15"),
    ("career", "discard 5H 5S JD QC 2C 9D --dealer", "P50M-WV1G"),
    ("career", "peg 4 5 6 J", "PR0A-5T3W"),
    ("career", "stats --player zoë", "50%"),
    ("career", "stats --fairness", "Ada"),
    ("career", "games", "Uncle Bob"),
    ("career", "export --player Zoë", "expert"),
    ("career", "review 4", "6D"),
    ("career", "review 4 --moves", "6D"),
    ("career", "review 4 --step", "28"),
    ("career", "review --player Zoë", "59"),
    ("career", "review --all", "Analysed"),
    ("career", "scout", "Ada"),
    ("career", "compare 4", "28"),
    ("career", "challenge --player Zoë", "--challenge"),
    ("career", "fingerprint 3 --deal 2", "Deal 2"),
    ("career", "practice HAND-7C7D8HKS9S --plain", "9S"),
    ("career", "remarks", "often"),
    ("career", "remarks list", "Frame it."),
    ("career", "remarks list twenty-nine --removed", "Soon to be removed."),
    ("career", "remarks occasions", "zero-hand"),
    ("career", "remarks shame", "novice"),
    ("matches", "scorecard 3", "44"),
    ("matches", "match club random --games 2 --seed 987", "987"),
    ("unfinished", "train --show", "936"),
    ("unfinished", "--player Bob --plain", "game 2"),
    ("unfinished", "", "game 3"),
]
MISTAKES = [
    *("nonsense", "stats --nonsense", "score 5C 5C 5S JH 5H", "score 5C", "score --file missing"),
    *("score --crib --play 5C", "discard 5H 5S JD QC 2C 9D", "discard 5 5 J Q 2 9 --dealer --pone"),
    *("peg P50M-WV1G", "play --opponent nobody", "play --games 0"),
    *("play --table round", "play --count loudly", "play --table lowball --count muggins"),
    *("play --best-of 3 --match-points 5", "play --best-of 0", "play 3", "play --duplicate 10"),
    *("play --duplicate --seed 1", "play --challenge nonsense", "play --seed -1"),
    *("serve --port 65536", "serve --address nonsense", "stats --player Nobody"),
    *("stats --table round", "review 99", "review --all 1", "review --step --json"),
    *("scout --on --off", "scout --yes", "scout --reset", "scorecard 3", "compare 99"),
    *("challenge 14", "fingerprint 99", "fingerprint 3 --deal 99", "practice nonsense"),
    *("practice --answer 2", "practice --kind nonsense", "games --csv --json", "export 99"),
    *("export 1 --all", "import missing", "remarks add nonsense Hello", "remarks remove nonsense"),
    *("remarks restore", "remarks frequency always", "match club", "match club nobody"),
    *("match club club --games 3", "match club club --timeout 0", "train", "train --games 0"),
    *("train --reset", "train --show --seed 1", "bot nobody", "tables"),
]
NEED_A_GAME = ["review", "scorecard", "compare", "challenge", "fingerprint", "export"]


@pytest.mark.parametrize("command", FLAGS)
def test_help_lists_every_flag(crib, command):
    words = set(re.findall(r"[\w-]+", crib(f"{command} --help")))
    below = {name.split()[-1] for name in FLAGS if name and name.rpartition(" ")[0] == command}
    assert {*FLAGS[command].split(), *below, "-h", "--help"} <= words


@pytest.mark.parametrize("line", JSON_WITH_NO_DATA)
def test_json(crib, pins, line):
    found = crib.json(line)
    if line == "remarks list zero-hand":
        del found["remarks"][7:]  # A later release may add remarks after these.
    pins.same(line, found)


@pytest.fixture(scope="module")
def career(crib_process, tmp_path_factory):
    """One copy for the commands that only read it, so that it is migrated and analysed once."""
    home = shutil.copytree(FOLDERS / "career", tmp_path_factory.mktemp("career") / "data")
    return Command(crib_process, home)


@pytest.mark.parametrize(("folder", "line", "fact"), SAYS)
def test_the_text_for_people_holds_its_data(career, opened, folder, line, fact):
    crib = career if folder == "career" else opened(folder)
    assert fact.lower() in crib(line).lower()


def assert_refused(done, line):
    assert (line, done.status) == (line, 2)
    assert re.fullmatch(r"crib: .+\n", done.err), line


def test_a_mistake_is_one_line_and_status_2(opened):
    crib = opened("career")
    before = crib.json("games")
    for line in MISTAKES:
        assert_refused(crib.run(line), line)
    assert_refused(crib.run("import -", TYPED.replace("crib 4", "crib 5")), "a miscounted record")
    assert crib.json("games") == before


def test_looking_makes_no_files(crib):
    for line in NEED_A_GAME:
        assert_refused(crib.run(line), line)
    for line in ("stats", "games", "scout"):
        crib(line)
    assert not list(crib.home.glob("*"))


def test_a_damaged_history_is_refused_and_left_alone(opened):
    crib = opened("matches")
    (crib.home / "playhistory.db").write_bytes(b"rubbish" * 999)
    assert_refused(crib.run("stats"), "stats")
    assert (crib.home / "playhistory.db").read_bytes() == b"rubbish" * 999


@pytest.mark.parametrize(
    ("line", "status", "pattern"), [("--version", 0, r"crib \d+\.\d+\S*\n"), ("score 5C", 2, "")]
)
def test_a_process_of_its_own(tmp_path, line, status, pattern):
    command = [*CRIB, *line.split()]
    done = subprocess.run(command, env=environment(tmp_path), capture_output=True, text=True)
    assert done.returncode == status
    assert re.fullmatch(pattern, done.stdout)


def test_home_goes_before_or_after_the_command(crib, tmp_path):
    home = f"--home '{tmp_path / 'other'}'"
    crib(f"{home} remarks frequency rare")
    for line in (f"remarks {home} frequency", f"remarks frequency {home}"):
        assert crib.json(line)["frequency"] == "rare"
    assert crib.json("remarks frequency")["frequency"] == "normal"


def test_files_of_hands_and_of_games(crib, pins, tmp_path):
    hands = "hand,starter\n5C 5D 5S JH,5H\n# Nineteen\n2C 4C 6C 8D KD\n"
    (tmp_path / "hands").write_text(hands)
    (tmp_path / "game").write_text(TYPED.replace("Player: Ada\n", "").replace("Ada", "me"))
    for source in ("-", f"'{tmp_path / 'hands'}'"):
        lines = crib(f"score --file {source} --json", hands).splitlines()
        pins.same("score --file", [json.loads(line) for line in lines])
    pins.same("import", crib.json(f"import '{tmp_path / 'game'}' --player Cy"))
    pins.same("games --csv", list(csv.DictReader(crib("games --csv --player Cy").splitlines())))


@pytest.mark.parametrize(
    ("options", "field", "value"),
    [("--best-of 5", "best_of", 5), ("--match-points 7", "match_points", 7)],
)
def test_play_starts_a_match(crib, options, field, value):
    crib.play(f"--player Ada --opponent club {options}", "quit\n")
    assert crib.json("scorecard")[field] == value


@pytest.mark.parametrize("replay", ["--duplicate 1", "--challenge {code}"])
def test_play_replays_a_games_cards(opened, pins, replay):
    crib = opened("matches")
    crib.play("--player Cy " + replay.format(**crib.json("challenge 1")), AUTO)
    pins.same(f"play {replay}", crib.moves(6))


def test_remarks_are_changed_and_restored(crib, pins):
    for line in (
        "add twenty-nine Well well",
        "edit own-1 Hmm. --occasion zero-hand",
        "edit twenty-nine-1 Gosh.",
        "remove twenty-nine-2",
        "restore twenty-nine-1",
        "restore --all",
    ):
        crib(f"remarks {line}")
        remarks = {each["id"]: each for each in crib.json("remarks list --removed")["remarks"]}
        pins.same(line, [remarks[name] for name in ("own-1", "twenty-nine-1", "twenty-nine-2")])


@pytest.mark.parametrize(("flag", "typed"), [("--yes", ""), ("-y", ""), ("", "yes\n")])
def test_each_reset_spares_the_other_opponent(opened, flag, typed):
    crib = opened("unfinished")
    scouted = crib.json("scout --player Ada")["deals"]
    crib(f"scout --reset --player Bob {flag}", typed)
    assert crib.json("scout --player Bob")["deals"] == 0
    assert crib.json("train --show")["situations"] == 936
    crib(f"train --reset {flag}", typed)
    assert crib.json("train --show")["situations"] == 0
    assert crib.json("scout --player Ada")["deals"] == scouted > 0


def test_scouting_is_switched(crib, pins):
    for flag in ("--off", "--on"):
        crib(f"scout {flag}")
        pins.same(f"scout {flag}", crib.json("scout"))


def test_the_bot_protocol(crib, pins):
    deal = {"dealer": False, "scores": [14, 9]}
    play = {"ask": "play", "hand": ["7S", "8C", "7D"], "discards": ["QD", "KC"], "starter": "6H"}
    requests = [
        deal | {"ask": "discard", "hand": ["7S", "QD", "8C", "2H", "7D", "KC"]},
        deal | play | {"plays": [["me", "2H"], ["them", "6S"]]},
        {"ask": "nonsense"},
    ]
    for name in ("expert", "classic", "club", "novice", "random"):
        out = crib(f"bot {name} --seed 1", "".join(json.dumps(each) + "\n" for each in requests))
        *answers, refusal = map(json.loads, out.splitlines())
        pins.same(f"bot {name}", answers)
        assert isinstance(refusal["error"], str)


@pytest.mark.exhaustive
def test_a_match_is_the_same_with_an_outside_bot_or_more_jobs(crib, pins):
    rest = "club --games 4 --seed 3"
    here = crib.json(f"match classic {rest}")
    pins.alike("match", here)
    outside = f"\"exec:'{sys.executable}' -m crib bot classic\" {rest} --timeout 170"
    for line in (outside, f"classic {rest} --jobs 2"):
        there = crib.json(f"match {line}")
        assert [there[key] for key in ("wins", "spread")] == [here["wins"], here["spread"]]


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process")
def test_serve_with_a_key_and_a_seed_until_ctrl_c(crib):
    crib("remarks frequency off")
    (crib.home / "network.key").write_text("0" * 32 + "\n")
    # A shell's background job ignores Ctrl-C, and so would the server.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    options = "--address 127.0.0.1 --player Cy --opponent club --seed 5"
    with serving(crib.home, options) as api:
        assert api.query == "?key=" + "0" * 32
        assert api.ask("/api/table").status == 403
        cookie = api.ask(f"/{api.query}").headers["set-cookie"]
        assert "HttpOnly" in cookie
        assert api.ask("/api/table", headers={"Cookie": cookie.split(";")[0]}).status == 200
        view = api(f"table/sit{api.query}", {})
        assert [seat["name"] for seat in view["seats"]] == ["Cy", "Club"]
        cut = api(f"table/answer{api.query}", last_seen(view))
        assert cut["frames"][0]["draws"][0] == "9D"
        api.process.send_signal(signal.SIGINT)
        assert api.process.wait() == 0
    with serving(crib.home, "--address 127.0.0.1 --new-key") as renewed:
        assert renewed.ask(f"/api/table{api.query}").status == 403
        assert renewed(f"table{renewed.query}")["game"] == 1
