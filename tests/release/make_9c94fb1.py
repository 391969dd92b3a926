"""How the folder `9c94fb1` was made. Only that release can make it: see README.md."""

import json
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from make_folders import DAY, LONG_AGO, analyse, answer
from outside import (
    STORED,
    TYPED,
    Command,
    Guest,
    environment,
    hosting,
    last_seen,
    play_by_link,
    runner,
    serving,
    simple_answer,
)

ADAS_SHEET = """\
Date,Opponent,My score,Their score
2026-03-07,Bob,121,98
2026-03-07,Dot,85,121
2026-03-07,Uncle Bob,121,60
2026-10-10,Dot,121,119
2026-10-10,Expert,110,121
"""
"""This Bob is a visitor, although a player has his name."""
BOBS_SHEET = """\
Date,Opponent,Game points,Plus,Minus
2026-03-07,Ada,0,,23
2026-03-07,Dot,3,34,
"""
"""Its first row is Ada's first, from the other side."""
SETTINGS = {
    "Bob": {"pace": "slow", "cuts": "automatic"},
    "Zoë": {"theme": "light", "scouting": "off"},
    "Ada": {"pace": "brisk", "tutor": "on"},
}


def is_over(view):
    return view["prompt"]["ask"] == "over"


def in_mid_deal(view):
    frame = view["frames"][-1]
    return view["prompt"]["ask"] == "play" and frame["deal"] > 1 and len(frame["plays"]) > 1


def play(api, until=is_over, **wish):
    view = api("table/sit", wish)
    while not until(view):
        assert not is_over(view)
        assert view["frames"][-1]["deal"] < 30
        # Every claim is of nothing, so under muggins only the calls score.
        call = {"points": 6} if view["prompt"]["ask"] == "call" else {}
        view = api("table/answer", simple_answer(view) | call)
    return view


def finished_games(crib, api):
    crib("train --games 10 --seed 30")
    crib.play("--player Ada --opponent classic --seed 1")
    play(api, name="Ada", opponent="expert", table="short")
    crib.play("--player Bob --opponent expert --table short --seed 3")
    crib.play("--player Zoë --opponent club --table short --seed 4")
    crib("games --delete 4 --yes")
    play(api, name="Ada", company=["Bob"])
    play(api, name="Bob", company=["Zoë"], counting="muggins")
    play(api, name="Ada", company=["", "Zoë"], table="partners", opponent="club")
    play(api, name="Zoë", company=["Bob", ""], table="three", opponent="club")
    crib.play("--player Cyril --opponent classic --table short --seed 9")
    crib("players --rename Cyril Cy")
    view = play(api, in_mid_deal, name="Ada", opponent="club", table="short")
    api("table/abandon", last_seen(view))


def games_from_real_tables(crib):
    crib("import - --player Ada", ADAS_SHEET)
    crib("import - --player Bob", BOBS_SHEET)
    crib("import -", TYPED)
    result = "Player: Zoë\nOpponent: Dot\nDate: 2026-04-01\nScore: 121-{}"
    (slip,) = crib.json("import -", result.format(89))["added"]
    crib(f"import - --replace {slip} --yes", result.format(98))


def things_left_unfinished(crib, api):
    play(api, name="Bob", opponent="club", table="short", counting="auto", match="best of 3")
    play(api, name="Ada", company=["Zoë"], table="short", match="best of 3")
    play(api, in_mid_deal, company=["Zoë"])
    view = play(api, in_mid_deal, name="Ada", opponent="classic", match="off")
    api("table/take-back", last_seen(view))
    play(api, in_mid_deal)
    crib.play("--player Ada --best-of 5", "quit\n")
    api("settings/player", {"name": "Cy"})
    api("next/duplicate", {"game": 9})
    api("settings/player", {"name": "Zoë"})
    api("next/challenge", {"code": crib.json("challenge 3")["full_code"]})
    # The highest number is deleted too, and must not be given to another game.
    (last,) = crib.json("import -", "Player: Cy\nOpponent: Eve\nScore: 121-1")["added"]
    crib(f"games --delete {last} --yes")


def practise(crib):
    """Ada's. Her daily puzzles are one missed and then two solved."""
    for puzzle, answers in {
        "HAND-7C7D8HKS9S": ["1"],
        "HAND-5C5D5SJH5H": ["1", "29"],
        "CRIB-2C4D6H8STS": ["1", "0", "0", "0"],
    }.items():
        for turn, text in enumerate(answers):
            answer(crib, puzzle, text, day=10 * turn)
    (mistake,) = crib.json("practice --kind toss --puzzles 1")["puzzles"]
    answer(crib, mistake["id"], " ".join(mistake["answers"][0]), day=0)
    for day, right in enumerate([False, True, True], start=1):
        puzzle = daily_puzzle(crib, day)
        wrong = next(
            pair
            for pair in zip(puzzle["hand"], puzzle["hand"][1:], strict=False)
            if set(pair) not in map(set, puzzle["answers"])
        )
        answer(crib, puzzle["id"], " ".join(puzzle["answers"][0] if right else wrong), day)


def daily_puzzle(crib, day):
    clock = f"import runpy, time; time.time = lambda: {LONG_AGO + day * DAY}"
    program = f"{clock}; runpy.run_module('crib', run_name='__main__')"
    command = [sys.executable, "-c", program, "practice", "--daily", "--puzzles", "1", "--json"]
    return json.loads(subprocess.check_output(command, env=environment(crib.home)))["puzzles"][0]


def change_remarks(crib):
    crib("remarks add zero-hand 'Nineteen, as they say in Málaga.'")
    crib("remarks add twenty-nine 'Soon to be removed.'")
    crib("remarks edit twenty-nine-1 'Frame it.'")
    crib("remarks remove twenty-nine-2")
    crib("remarks remove own-2")
    crib("remarks frequency often")


def stop(server):
    """As Ctrl-C does, so that every file is closed."""
    server.process.send_signal(signal.SIGINT)
    server.process.wait()


def household(crib):
    with serving(crib.home, "--seed 50") as api:
        finished_games(crib, api)
        games_from_real_tables(crib)
        things_left_unfinished(crib, api)
        for player, chosen in SETTINGS.items():
            api("settings/player", {"name": player})
            for name, value in chosen.items():
                api("settings/choose", {"name": name, "value": value})
        stop(api)
    analyse(crib, "Ada", "Bob", "Zoë")
    practise(crib)
    change_remarks(crib)
    for later in sorted((crib.home / "backups").iterdir())[1:]:
        shutil.rmtree(later)
    crib(f"backup '{STORED / 'backup.zip'}'")
    (STORED / "records.txt").write_text(crib("export --all"), "utf-8")


def meet(first, second, second_name, **offer):
    invitation = first("tables", {"table": "short", **offer})
    second("tables/join", {"invite": invitation["invite"], "name": second_name})
    return invitation["game"]


def host(crib):
    with hosting(crib.home) as server:
        guests = {key: Guest(server) for key in ("ann", "bob", "other ann", "cy")}
        ann, bob, other_ann, cy = guests.values()
        play_by_link([ann, bob], meet(ann, bob, "Bob", name="Ann"))
        play_by_link([bob, other_ann], meet(bob, other_ann, "Ann"))
        play(ann, opponent="classic", table="short")
        play(bob, in_mid_deal, opponent="club", table="short")
        bob("import", BOBS_SHEET.replace("Ada", "Ann").encode())
        ann("settings/choose", {"name": "pace", "value": "brisk"})
        ann("remarks/add", {"occasion": "zero-hand", "text": "Not a sausage."})
        play_by_link([ann, other_ann], meet(ann, other_ann, "Ann", match="best of 3"), in_mid_deal)
        invitation = bob("tables", {"table": "short", "match": "off"})["invite"]
        link = other_ann("guest/link", {})["link"].rpartition("/")[2]
        leave_unfiled(ann, cy, meet(ann, cy, "Cy", match="off"))
        for guest in (ann, bob, other_ann):
            guest("tables")
        stop(server)
    cookies = {key: guest.cookie for key, guest in guests.items()}
    tokens = {"cookies": cookies, "other ann's link": link, "bob's invitation": invitation}
    (STORED / "tokens.json").write_text(json.dumps(tokens, indent=2) + "\n")


def leave_unfiled(staying, leaving, game):
    """A game is filed at a guest's next request, so `leaving` makes none once it is over."""

    def is_finished():
        return any(each["game"] == game for each in staying("games")["games"])

    for _ in range(500):
        for guest in (staying, leaving):
            view = guest(f"table?game={game}")
            if view["prompt"]["ask"] != "wait":
                guest("table/answer", simple_answer(view))
            if is_finished():
                return


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    shutil.rmtree(STORED, ignore_errors=True)
    STORED.mkdir()
    with tempfile.TemporaryDirectory() as spare, runner(Path(spare)) as process:
        household(Command(process, STORED / "household"))
        host(Command(process, STORED / "hosted"))
