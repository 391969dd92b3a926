"""One guest's work, or stalled upload, does not keep another waiting."""

import asyncio
import json
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from crib.features.friends import hall, upkeep
from crib.web import http, limits, turns
from crib.web.turns import Lane, Turns
from tests.web.playing import next_answer

SHEET = b"Opponent,Score\nDi,121-90\nEd,100-121\n"
PATIENCE = 30
"""Seconds after which a test that hangs fails."""


def test_slow_work_is_done_a_step_for_each_guest_in_turn(monkeypatch):
    monkeypatch.setattr(turns, "STEP_SECONDS", -1)
    monkeypatch.setattr(limits, "SLOW_AT_ONCE", 1)
    steps, taking = [], Turns()

    def work(who, count):
        for _ in range(count):
            steps.append(who)
            yield

    async def ask():
        asked = [("a", 3), ("a", 2), ("b", 2)]
        await asyncio.gather(*(taking.run(who, Lane.SLOW, work(who, n)) for who, n in asked))

    asyncio.run(ask())
    assert "".join(steps) == "ababaaa"


def test_a_guests_report_comes_during_their_import_but_another_change_waits(monkeypatch):
    monkeypatch.setattr(turns, "STEP_SECONDS", -1)
    steps, taking = [], Turns()

    def work(what, count):
        for _ in range(count):
            steps.append(what)
            yield

    async def ask():
        await asyncio.gather(
            taking.run("Ann", Lane.SLOW, work("import", 3), may_change=True, has_file=True),
            taking.run("Ann", Lane.SLOW, work("undo", 1), may_change=True),
            taking.run("Ann", Lane.SLOW, work("report", 1)),
        )

    asyncio.run(ask())
    assert steps == ["import", "report", "import", "import", "undo"]


@pytest.mark.parametrize("lane", Lane)
def test_a_guest_has_one_thread_however_much_they_ask(lane):
    taking, served, begun = Turns(), threading.Event(), []

    def hog():
        begun.append(served.is_set())
        assert served.wait(PATIENCE)
        yield

    def other():
        served.set()
        yield

    async def ask():
        many = [taking.run("hog", lane, hog()) for _ in range(limits.REQUESTS_EACH)]
        await asyncio.gather(*many, taking.run("other", lane, other()))

    asyncio.run(ask())
    assert begun.count(False) <= 1


def scope_of(guest, method, path):
    cookie = "; ".join(map("=".join, guest.cookies.items())).encode()
    return {
        "type": "http",
        "method": method,
        "path": path,
        "query_string": b"",
        "headers": [(b"host", b"127.0.0.1:8121"), (b"cookie", cookie)],
    }


@contextmanager
def stalled_uploads(host, guest, count):
    """Begin some uploads that send one line and no more."""
    scope = scope_of(guest, "POST", "/api/import")
    stalled, statuses = threading.Semaphore(0), []

    async def upload():
        lines = [{"type": "http.request", "body": SHEET, "more_body": True}]

        async def receive():
            if not lines:
                stalled.release()
                await asyncio.Event().wait()
            return lines.pop()

        async def send(message):
            statuses.append(message.get("status"))

        await host.client.app(dict(scope), receive, send)
        return statuses[0]

    uploads = [host.client.portal.start_task_soon(upload) for _ in range(count)]
    assert all(stalled.acquire(timeout=PATIENCE) for _ in uploads)
    try:
        yield uploads
    finally:
        for each in uploads:
            each.cancel()


def test_stalled_uploads_hold_no_place_in_the_queue(host, monkeypatch):
    monkeypatch.setattr(limits, "SLOW", limits.FILES_EACH)
    host.restart()
    ann, bob = host.table("Ann", "Bob")
    ann.post("tables/resign", game=ann.game)
    with stalled_uploads(host, ann, limits.FILES_EACH):
        assert bob.ask("POST", "/api/import", content=SHEET).status_code == 200
        assert (ann.wins(), bob.wins()) == (0, 2)
        assert "4 files on their way" in ann.ask("POST", "/api/import", content=SHEET).text


def test_a_guests_waiting_files_have_a_limit_on_their_size(host, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_IMPORT", len(SHEET))
    monkeypatch.setattr(limits, "FILE_BYTES_EACH", len(SHEET))
    ann, _ = host.table("Ann", "Bob")
    with stalled_uploads(host, ann, 1):
        assert "of files waiting" in ann.ask("POST", "/api/import", content=SHEET).text


def test_a_stalled_upload_times_out_and_stores_nothing(host, monkeypatch):
    monkeypatch.setattr(http, "STALLED_SECONDS", 0.01)
    ann, _ = host.table("Ann", "Bob")
    with stalled_uploads(host, ann, 1) as (upload,):
        assert upload.result(PATIENCE) == 408
    assert ann.get("games")["games"] == []


def test_an_answer_that_nobody_takes_gives_up_its_place(host, monkeypatch):
    monkeypatch.setattr(limits, "SLOW_EACH", 1)
    host.restart()
    ann, _ = host.table("Ann", "Bob")
    ann.post("tables/resign", game=ann.game)

    async def for_ever(message=None):
        await asyncio.Event().wait()

    with monkeypatch.context() as patch:
        patch.setattr(http, "STALLED_SECONDS", 0.01)
        export = scope_of(ann, "GET", "/api/export")
        lines = [{"type": "http.request"}]

        async def receive():
            return lines.pop() if lines else await for_ever()

        asking = host.client.portal.start_task_soon(host.client.app, export, receive, for_ever)
        asking.result(PATIENCE)
    assert "Bob" in ann.get("export")


def test_a_move_that_arrives_after_its_guest_has_left_makes_no_folder(host):
    ann, _ = host.table("Ann", "Bob")
    cy, _ = host.table("Cy", "Di")
    move, statuses = json.dumps(next_answer(cy.view())).encode(), []

    async def receive():
        upkeep.remove_guest(host.hall, 1)
        host.hall.tables.get(cy.game).refresh()
        return {"type": "http.request", "body": move}

    async def send(message):
        statuses.append(message.get("status"))

    host.client.portal.call(
        host.client.app, scope_of(ann, "POST", "/api/table/answer"), receive, send
    )
    assert (statuses[0], host.hall.folder_of(1).exists()) == (401, False)


def test_a_result_is_given_when_every_other_queue_is_full(host, monkeypatch):
    ann, bob = host.table("Ann", "Bob")
    ann.post("tables/resign", game=ann.game)
    monkeypatch.setattr(limits, "SLOW_EACH", 0)
    host.restart()
    bob.get("report", 429, name="career")
    assert bob.get("table/result", game=bob.game)


def test_a_folder_stays_open_while_long_work_uses_it(host, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(hall, "time", clock)
    host.visitor().post("settings/player", name="Ann")
    db = host.hall.home_of(1).db
    clock.monotonic = lambda: 2 * hall.IDLE_SECONDS
    db.query("SELECT 1")
    host.hall.close_idle_homes()
    assert host.hall.home_of(1).db is db
