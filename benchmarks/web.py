"""The browser table: its first load, an action beside its bare parts, and play during a review."""

import argparse
import gzip
import json
import multiprocessing
import socket
import sqlite3
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from benchmarks.timing import seconds
from crib.web.app import LOOPBACK, STATIC
from crib.web.server import ANY_PORT, listen, run
from tests.serving import Server
from tests.web.playing import caught_up, next_move


class Page:
    """One kept-alive connection. It remembers the last answer's time and size on the wire."""

    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection(LOOPBACK, port)

    def ask(self, path: str, body: dict | None = None) -> bytes:
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        start = time.perf_counter()
        self._connection.request(method, path, data, {"Accept-Encoding": "gzip"})
        response = self._connection.getresponse()
        answer = response.read()
        self.seconds = time.perf_counter() - start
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
    """Play, and yield the time of each of the player's own actions."""
    for _ in range(games):
        table = json.loads(page.ask("/api/game/new", {}))
        while (prompt := table["turn"]["prompt"]) != "over":
            table = caught_up(table, json.loads(page.ask("/api/game/move", next_move(table))))
            if prompt != "wait":
                yield page.seconds


def first_load(page: Page) -> None:
    """An upper bound: every file of every screen, and the table of a whole game."""
    files = [path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*") if path.is_file()]
    plain = sent = 0
    for path in [*files, "api/game"]:
        plain += len(page.ask(f"/{path}"))
        sent += page.size
    print(f"first load: at most {sent / 1e3:.0f} kB ({plain / 1e3:.0f} kB uncompressed)")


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    games = parser.parse_args().games
    with (
        tempfile.TemporaryDirectory() as home,
        empty_server() as empty_port,
        Server(home, "--player", "Ann", "--opponent", "club", "--seed", 1) as server,
        closing(bare_database(Path(home) / "bare.db")) as db,
    ):
        page = Page(server.port)
        # One game and its review load the engine, and leave something to review.
        list(actions(page, 1))
        page.ask("/api/review")
        first_load(page)
        quiet = beside_bare_parts(page, Page(empty_port), db, games)
        during_reviews(page, Page(server.port), games, quiet)


if __name__ == "__main__":
    main()
