"""Crib as a person or a script meets it: a command, and a server on loopback."""

import http.client
import json
import os
import re
import shlex
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
FOLDERS = HERE / "folders"
STORED = HERE / "9c94fb1"
CRIB = (sys.executable, "-m", "crib")
AUTO = "auto\n" * 2000
TYPED = """\
Player: Ada
Opponent: Uncle Bob
Date: 2026-03-14 19:30+00:00
Status: abandoned

them deals
Ada: toss 2 9
Starter: 3
Play: 4 7 J K, 5 8 5 9
Show: Ada 13, them 5, crib 4

Deal
Ada: A 6 7 8 toss K Q
Starter: J
Play: 10 6 10 A go, 5 8 5 7
Crib: K Q 2 3
Score: 33-28
"""


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


class Answer(NamedTuple):
    status: int
    body: object
    headers: http.client.HTTPMessage


def environment(home):
    fixed = {"TZ": "UTC", "PYTHONUTF8": "1", "COLUMNS": "100", "OPENBLAS_NUM_THREADS": "1"}
    return os.environ | fixed | {"CRIB_HOME": str(home)}


def start(command, home):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(command, env=environment(home), encoding="utf-8", **pipes)


@contextmanager
def running(command, home):
    with start(command, home) as process:
        try:
            yield process
        finally:
            process.kill()


def runner(home):
    return running([sys.executable, "-P", str(HERE / "runner.py")], home)


class Command:
    """`crib`, with one data folder."""

    def __init__(self, process, home):
        self.process, self.home = process, home

    def run(self, line, text="", dice=False):
        asked = {"arguments": shlex.split(line), "home": str(self.home), "text": text, "dice": dice}
        print(json.dumps(asked), file=self.process.stdin, flush=True)
        return Outcome(*json.loads(self.process.stdout.readline()))

    def __call__(self, line, text="", dice=False):
        done = self.run(line, text, dice)
        assert done.status == 0, f"crib {line}: {done.err}"
        return done.out

    def json(self, line, text=""):
        return json.loads(self(f"{line} --json", text))

    def play(self, options, text=AUTO, games=1):
        return self(f"play --plain --games {games} {options}", text, dice=True)

    def moves(self, game=""):
        """A game's record, less what differs from one playing to the next."""
        record = re.sub(r"(?m)^(Date:|Ended:|Id:|#).*\n", "", self(f"export {game}"))
        return re.sub(r"\b[0-9a-f]{16}\b", "ID", record).splitlines()


class Server:
    def __init__(self, process):
        link = re.search(r"http://127\.0\.0\.1:(\d+)/(\S*)", process.stdout.readline())
        self.process, self.port, self.query = process, int(link[1]), link[2]

    def ask(self, path, body=None, headers=None):
        """A GET, or with a body a POST."""
        sent = json.dumps(body).encode() if isinstance(body, dict) else body
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("GET" if body is None else "POST", path, sent, headers or {})
            response = connection.getresponse()
            data = response.read()
        if response.headers.get_content_type() == "application/json":
            data = json.loads(data)
        return Answer(response.status, data, response.headers)

    def __call__(self, path, body=None):
        answer = self.ask(f"/api/{path}", body)
        assert answer.status == 200, f"{path}: {answer.body}"
        return answer.body


class Guest(Server):
    """One browser at a host. It keeps the cookie that it is given."""

    def __init__(self, host, cookie=None):
        self.port, self.cookie = host.port, cookie

    def ask(self, path, body=None, headers=None):
        cookies = {"Cookie": self.cookie} if self.cookie else {}
        answer = super().ask(path, body, cookies | (headers or {}))
        if given := answer.headers["set-cookie"]:
            self.cookie = given.partition(";")[0]
        return answer


@contextmanager
def serving(home, options=""):
    with running(
        [*CRIB, "serve", "--port", "0", "--no-browser", *options.split()], home
    ) as process:
        yield Server(process)


@contextmanager
def hosting(home):
    with running([*CRIB, "host", "--port", "0"], home) as process:
        yield Server(process)


def last_seen(view):
    """What each request about a table must name."""
    return {name: view[name] for name in ("game", "version", "holder")}


def simple_answer(view):
    """The body for a legal answer to the prompt, with no thought in it."""
    prompt = view["prompt"]
    match prompt["ask"]:
        case "toss":
            move = {"cards": view["frames"][-1]["hand"][: view["rules"]["tossed"]], "insist": True}
        case "play":
            move = {"cards": prompt["playable"][:1], "insist": True}
        case "claim" | "call":
            move = {"points": 0}
        case _:
            move = {}
    return last_seen(view) | move


def play_by_link(guests, game, until=lambda view: False):
    """Each guest answers in turn, to the end of the game or `until` a view. Gives the last one."""
    playing = list(guests)
    while playing:
        for guest in list(playing):
            view = guest(f"table?game={game}")
            while view["prompt"]["ask"] not in ("wait", "over") and not until(view):
                view = guest("table/answer", simple_answer(view))
            if until(view):
                return view
            if view["prompt"]["ask"] == "over":
                playing.remove(guest)
    return view


def position(view):
    """Where a game stands, from a view of the whole of it."""
    frame = view["frames"][-1]
    log = [line for each in view["frames"] for line in each["log"]]
    return {
        **{name: view[name] for name in ("game", "version", "assisted", "seats")},
        **{name: frame[name] for name in ("deal", "scores", "starter", "plays")},
        "in_match": view["about"]["in_match"],
        "hand": sorted(frame["hand"]),
        "ask": view["prompt"]["ask"],
        "playable": sorted(view["prompt"]["playable"]),
        "remarks": [line["text"].split('"')[1] for line in log if line["kind"] == "remark"],
    }


def with_values_by_name(settings):
    """So that a later release may add a setting anywhere in the list."""
    return settings | {"settings": {each["name"]: each["value"] for each in settings["settings"]}}
