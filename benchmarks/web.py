"""The browser table: its first load, an action beside its bare parts, a whole game's requests,
play during a review, and how soon a tap shows in Chromium.

An action includes the computer's reply. To time another version, give its interpreter as
`--python`.
"""

import argparse
import gzip
import json
import multiprocessing
import socket
import sqlite3
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from playwright.sync_api import sync_playwright
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from benchmarks.timing import seconds
from crib.web.guard import LOOPBACK
from crib.web.server import ANY_PORT, listen, run
from tests.browser.conftest import QUIET_FLAGS, chromium_path
from tests.browser.playing import PLAYABLE, prompt
from tests.serving import Server
from tests.web.playing import next_answer

SLOWED = 4
TAPS_A_GAME = 3
# A tap's listeners change the page. The time runs from the finger's lifting to the next paint.
FETCHED = """() => performance.getEntries()
  .reduce((bytes, each) => bytes + (each.encodedBodySize ?? 0), 0)"""
TIME_TAPS = """() => {
  window.taps = [];
  addEventListener("click", ({ timeStamp }) => {
    requestAnimationFrame(() => setTimeout(() => taps.push(performance.now() - timeStamp)));
  });
}"""


class Page:
    """One kept-alive connection. It remembers the last answer's time and size on the wire."""

    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection(LOOPBACK, port)
        self.requests, self.total = 0, 0.0

    def ask(self, path: str, body: dict | None = None) -> bytes:
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        start = time.perf_counter()
        self._connection.request(method, path, data, {"Accept-Encoding": "gzip"})
        response = self._connection.getresponse()
        answer = response.read()
        self.seconds = time.perf_counter() - start
        self.requests, self.total = self.requests + 1, self.total + self.seconds
        self.size = len(answer) + len(str(response.headers))
        if response.status != 200:
            raise RuntimeError(f"{path}: {response.status} {answer!r}")
        return gzip.decompress(answer) if response.headers["Content-Encoding"] else answer


def serve_nothing(listener: socket.socket) -> None:
    async def empty(_: object) -> Response:
        return Response()

    run(Starlette(routes=[Route("/", empty, methods=["POST"])]), listener)


@contextmanager
def empty_server() -> Iterator[int]:
    with listen(LOOPBACK, ANY_PORT) as listener:
        process = multiprocessing.Process(target=serve_nothing, args=(listener,))
        process.start()
        try:
            yield listener.getsockname()[1]
        finally:
            process.kill()


def bare_database(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None)
    db.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; CREATE TABLE t (x)")
    return db


def actions(page: Page, games: int) -> Iterator[float]:
    """Play, and yield the time of each of the player's actions."""
    for _ in range(games):
        view = json.loads(page.ask("/api/table/sit", {}))
        while view["prompt"]["ask"] != "over":
            view = json.loads(page.ask("/api/table/answer", next_answer(view)))
            yield page.seconds


def whole_games(page: Page, games: int) -> None:
    before, start = page.requests, page.total
    list(actions(page, games))
    requests, taken = (page.requests - before) / games, (page.total - start) / games
    print(f"whole game: {taken * 1e3:.0f} ms in {requests:.0f} requests")


def first_load(page: Page, url: str) -> None:
    """Print what a new browser fetches to show Play, and in all once it has opened a table."""
    game = json.loads(page.ask("/api/table/sit", {}))["game"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET_FLAGS)
        phone = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True)
        phone.goto(url)
        phone.wait_for_selector(".page-play .small-board")
        for_play = phone.evaluate(FETCHED)
        phone.goto(f"{url}/#/game/{game}")
        prompt(phone)
        in_all = phone.evaluate(FETCHED)
    print(f"first load: {for_play / 1e3:.0f} kB for Play; {in_all / 1e3:.0f} kB with a table")


def beside_bare_parts(page: Page, peer: Page, db: sqlite3.Connection, games: int) -> float:
    rows = []
    for action in actions(page, games):
        peer.ask("/", {})
        rows.append((action, peer.seconds, seconds(lambda: db.execute("INSERT INTO t VALUES (1)"))))
    action, route, commit = map(statistics.median, zip(*rows, strict=True))
    print(
        f"action: {action / (route + commit):.2f}x ({action * 1e3:.2f} ms over {len(rows)} actions,"
        f" against {route * 1e3:.2f} ms for an empty route and {commit * 1e3:.2f} ms for a commit)"
    )
    return action


def during_reviews(page: Page, reviewer: Page, games: int, quiet: float) -> None:
    done, reviews = threading.Event(), []

    def review() -> None:
        while not done.is_set():
            reviewer.ask("/api/review?game=1")
            reviews.append(reviewer.seconds)

    thread = threading.Thread(target=review)
    thread.start()
    try:
        times = list(actions(page, games))
    finally:
        done.set()
        thread.join()
    median = statistics.median(times)
    print(
        f"action during reviews: {median / quiet:.1f}x ({median * 1e3:.1f} ms, at worst"
        f" {max(times) * 1e3:.0f} ms; a review took {statistics.median(reviews) * 1e3:.0f} ms)"
    )


def taps(page: Page, url: str, many: int) -> None:
    """Print how soon taps show, on a phone at the usual pace, with the processor slowed."""
    game = json.loads(page.ask("/api/table/sit", {}))["game"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET_FLAGS)
        phone = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True)
        phone.goto(f"{url}/#/game/{game}")
        prompt(phone)
        phone.evaluate(TIME_TAPS)
        session = phone.context.new_cdp_session(phone)
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        made = 0
        while made < many and (asked := prompt(phone)) != "over":
            cards = {"toss": (0, -1), "play": (0,)}.get(asked, ())
            targets = [phone.locator(PLAYABLE).nth(at) for at in cards]
            for target in targets if asked == "play" else [*targets, phone.locator("#main")]:
                target.tap(position={"x": 12, "y": 20})
                made += 1
                phone.wait_for_function("made => taps.length === made", arg=made)
        times = phone.evaluate("taps")
    print(
        f"a tap shows in {statistics.median(times):.0f} ms, and at worst {max(times):.0f} ms"
        f" ({len(times)} taps, with the processor slowed {SLOWED} times)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--python", help="serve with this interpreter's Crib")
    games, python = vars(parser.parse_args()).values()
    options = "--player", "Ann", "--opponent", "club", "--seed", 1
    with (
        tempfile.TemporaryDirectory() as home,
        empty_server() as empty_port,
        Server(home, *options, python=python or sys.executable) as server,
        closing(bare_database(Path(home) / "bare.db")) as db,
    ):
        page = Page(server.port)
        # One game and its review load the engine, and leave something to review.
        list(actions(page, 1))
        page.ask("/api/review")
        if not python:
            first_load(page, server.url)
        quiet = beside_bare_parts(page, Page(empty_port), db, games)
        whole_games(page, games)
        during_reviews(page, Page(server.port), games, quiet)
        if not python:
            taps(Page(server.port), server.url, games * TAPS_A_GAME)


if __name__ == "__main__":
    main()
