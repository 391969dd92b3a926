"""The worker's Python, run here beside the server. tests/browser runs it in a browser."""

import json
import shutil
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import pytest
from starlette.testclient import TestClient

from crib.api.play import open_home
from crib.api.routes import ROUTES
from crib.features import REPORTS
from crib.pocket.turns import Pocket
from crib.web.app import create_app
from tests.web.history import add_games
from tests.web.playing import next_answer

OF_A_CLUB = ("/api/club", "/api/night", "/api/standings")


class Worker:
    def __init__(self, folder, seed="7"):
        self.pocket, self.numbers = Pocket(str(folder), seed), count()
        self.close, self.person = self.pocket.close, None

    def send(self, address, body=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        buffer, method = SimpleNamespace(to_bytes=lambda: data), "GET" if body is None else "POST"
        number = next(self.numbers)
        self.pocket.take(number, method, address, self.person, len(data), lambda: buffer)
        return number

    def next_reply(self):
        while not (finished := self.pocket.step()):
            pass
        return finished

    def reply(self, address, body=None):
        self.send(address, body)
        return self.next_reply()[1]

    def ask(self, address, body=None):
        return json.loads(self.reply(address, body).content)


@pytest.fixture
def worker(home):
    with closing(Worker(home)) as made:
        yield made


def test_every_page_gets_what_a_server_would_give(home, worker, tmp_path):
    add_games(home, 1, 2)
    view = worker.ask("/api/table/sit", {"name": "Ann", "opponent": "expert"})
    while not view["frames"][-1]["deal_over"]:
        view = worker.ask("/api/table/answer", next_answer(view))
    addresses = [f"/api/report?name={name}&game=3" for name in REPORTS]
    addresses += [path for method, path in ROUTES if method == "GET" and path != "/api/backup"]
    addresses += ["/api/games?mine=true&before=2", "/api/table?game=x", "/api/review?game=1"]
    for needing in (
        "/api/games/page",
        "/api/report",
        "/api/table/code",
        "/api/table/result",
        "/api/tables/remarks",
    ):
        addresses[addresses.index(needing)] += "?name=rules&code=x&game=1"
    addresses[addresses.index("/api/review/why")] += "?game=1&move=3&cards=5"
    addresses = [f"{each}?club=x" if each.startswith(OF_A_CLUB) else each for each in addresses]
    with open_home(shutil.copytree(home, tmp_path / "copy"), seed=7) as opened:
        server = TestClient(create_app(opened), "http://127.0.0.1")
        for address in addresses:
            theirs, ours = server.get(address), worker.reply(address)
            read = json.loads if ours.media_type == "application/json" else str
            text = ours.content if isinstance(ours.content, str) else ours.content.decode()
            assert (ours.status, read(text)) == (theirs.status_code, read(theirs.text))


def test_a_review_gives_way_to_a_move(home, worker):
    add_games(home, 1)
    view = worker.ask("/api/table/sit", {"name": "Ann"})
    review = worker.send("/api/review?game=1")
    assert [worker.pocket.step() for _ in range(3)] == [None] * 3
    move = worker.send("/api/table/answer", next_answer(view))
    assert worker.pocket.step()[0] == move
    number, reply = worker.next_reply()
    assert (number, json.loads(reply.content)["game"]) == (review, 1)


def test_a_finished_game_is_analysed_when_nothing_else_is_asked(worker):
    view = worker.ask("/api/table/sit", {"name": "Ann", "table": "short"})
    while view["prompt"]["ask"] != "over":
        view = worker.ask("/api/table/answer", next_answer(view))
    assert worker.ask("/api/report?name=career")["buttons"][0]["label"] == "Analyse 1 game"
    while worker.pocket.idle_for() is not None:
        worker.pocket.step()
    assert worker.ask("/api/report?name=career")["buttons"] == []


def test_a_form_and_an_enum_are_read(worker):
    worker.ask("/api/settings/player", {"name": "Ann"})
    form = {"opponent": "Bob", "dealer": "me", "deals": [{"hand": "5 5 5 ZZ"}]}
    assert "0.hand" in worker.ask("/api/games/check", form)["faults"]
    assert worker.ask("/api/practice/next", {"kind": "count"})["kind"] == "count"


@pytest.mark.parametrize(
    ("address", "body", "status", "words"),
    [
        ("/api/nothing", None, 404, "nothing at that address"),
        ("/api/table/sit", b"{", 400, "not understood"),
        ("/api/table/sit", {"odd": 1}, 400, "odd"),
        ("/api/table/sit", {"name": 5}, 400, "name"),
        ("/api/table/sit", {"name": "\ud800"}, 400, "not understood"),
        ("/api/table/sit", {"name": "x" * 70_000}, 413, "64 kB"),
        ("/api/tables", {"name": "Ann"}, 400, "needs a host"),
    ],
)
def test_a_refusal_names_its_cause(worker, address, body, status, words):
    reply = worker.reply(address, body)
    assert reply.status == status
    assert words in json.loads(reply.content)["error"]


def test_a_fault_in_the_files_is_an_answer(home, worker):
    home.mkdir()
    (home / "playhistory.db").write_text("nonsense")
    assert "is damaged" in worker.ask("/api/table")["error"]


def test_the_glimpse_has_each_table_and_no_hand_of_a_shared_screen(worker):
    alone = worker.ask("/api/table/sit", {"name": "Ann"})
    view = worker.ask("/api/table/sit", {"company": ["Bob"]})
    while view["prompt"]["ask"] != "toss":
        view = worker.ask("/api/table/answer", next_answer(view))
    ann = alone["person"]
    glimpse = {path: json.loads(text) for path, text in worker.pocket.glimpse(ann, 2).items()}
    assert glimpse[f"{ann} /api/table"]["frames"] == alone["frames"]
    shared = glimpse[f"{ann} /api/table?game=2"]
    assert (shared["prompt"]["ask"], shared["frames"][-1]["hand"]) == ("hand over", [])


def test_the_glimpse_is_only_for_the_person_whose_it_is(worker):
    ann, bob = (worker.ask("/api/table/sit", {"name": name})["person"] for name in ("Ann", "Bob"))
    glimpse = worker.pocket.glimpse(ann, game=2)
    assert {asked.split()[0] for asked in glimpse if "/api/table" in asked} == {ann}
    assert f"{ann} /api/table?game=2" not in glimpse
    assert json.loads(glimpse["first-visit /api/who"])["person"]["id"] == bob


def test_a_request_is_answered_for_the_person_whom_it_names(worker):
    ann = worker.ask("/api/settings/player", {"name": "Ann"})["person"]
    worker.ask("/api/settings/player", {"name": "Bob"})
    worker.person = ann
    assert worker.ask("/api/settings")["player"] == "Ann"


def test_a_safety_copy_outlasts_any_number_of_deletions(home, worker):
    add_games(home, *range(1, 5))
    worker.ask("/api/restore", worker.reply("/api/backup").content)
    for game in range(1, 5):
        worker.ask("/api/games/delete", {"game": game, "agreed": True})
    (kept,) = worker.ask("/api/backups")["kept"]
    assert kept["before"] == "Before restoring a backup that had 4 games of Ann’s."
