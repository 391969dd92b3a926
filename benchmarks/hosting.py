"""A host under load: the time from a move to the other player's event, memory, and a kill.

Every table has two guests, each with a stream open, and a move every two seconds. Like the page,
each fetches the table when told of the other's move, and presses on through the show.
"""

import argparse
import asyncio
import gc
import json
import random
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

import psutil

from crib.web.guard import LOOPBACK
from crib.web.server import allow_many_connections
from tests.serving import Server, host
from tests.web.playing import last_seen, next_answer

MOVES_A_DEAL = 10
"""Tables begin at every point of a deal, so that they do not all reach the show together."""
_guests = count(1)


class Guest:
    """It speaks HTTP by hand, since a client library would take more processor than the host."""

    def __init__(self, port: int) -> None:
        self.port, self.cookie, self.view = port, "", {}
        self.address = "10.0.{}.{}".format(*divmod(next(_guests), 256))
        self.heard: asyncio.Queue[tuple[int, float]] = asyncio.Queue()
        self._line: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    def _request(self, path: str, body: dict | None) -> bytes:
        data = "" if body is None else json.dumps(body)
        return (
            f"{'POST' if data else 'GET'} /api/{path} HTTP/1.1\r\nHost: {LOOPBACK}:{self.port}\r\n"
            f"Cookie: {self.cookie}\r\nX-Forwarded-For: {self.address}\r\n"
            f"Content-Length: {len(data)}\r\n\r\n{data}"
        ).encode()

    async def ask(self, path: str, body: dict | None = None, also: int = 200) -> dict:
        if not self._line or self._line[0].at_eof() or self._line[0].exception():
            self._line = await asyncio.open_connection(LOOPBACK, self.port)
        reader, writer = self._line
        writer.write(self._request(path, body))
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        self.cookie = headers.get("set-cookie", self.cookie).partition(";")[0]
        answer = json.loads(await reader.readexactly(int(headers["content-length"])))
        if int(status.split()[1]) not in (200, also):
            raise RuntimeError(f"{path}: {status} {answer}")
        return answer

    async def listen(self) -> None:
        reader, writer = await asyncio.open_connection(LOOPBACK, self.port)
        writer.write(self._request("events", None))
        with closing(writer), suppress(OSError):
            async for line in reader:
                if line.startswith(b"data:"):
                    self.heard.put_nowait((json.loads(line[5:])["version"], time.perf_counter()))

    async def catch_up(self) -> None:
        self.view = await self.ask("table?game={game}&version={version}".format(**self.view))
        await self.read_the_show()

    async def read_the_show(self) -> None:
        while self.view["prompt"]["ask"] == "go on":
            self.view = await self.ask("table/answer", last_seen(self.view))


class Table:
    def __init__(self, port: int) -> None:
        self.guests = Guest(port), Guest(port)
        self.answered: list[list[str]] = []
        self.unanswered: tuple[Guest, dict] | None = None

    async def set(self) -> None:
        first, second = self.guests
        made = await first.ask("tables", {"name": "Ann"})
        await second.ask("tables/join", {"invite": made["invite"], "name": "Bob"})
        self.game, self._streams = (
            made["game"],
            [asyncio.create_task(g.listen()) for g in self.guests],
        )
        for guest in self.guests:
            guest.view = await guest.ask(f"table?game={self.game}")

    async def move(self) -> float | None:
        """Seconds until the other guest's event, or None once the game is over."""
        asks = [guest.view["prompt"]["ask"] for guest in self.guests]
        if "over" in asks:
            return None
        mover, other = self.guests[:: -1 if asks[0] == "wait" else 1]
        body, began = next_answer(mover.view), time.perf_counter()
        self.unanswered = mover, body
        mover.view = await mover.ask("table/answer", body)
        self.answered.append(sorted(body["cards"]))
        self.unanswered = None
        version, heard = await other.heard.get()
        while version <= max(body["version"], other.view["version"]):
            version, heard = await other.heard.get()
        await other.catch_up()
        await mover.read_the_show()
        return heard - began

    async def play(self, times: list[float], gap: float, moves: int) -> None:
        due = time.perf_counter() + random.uniform(0, gap)
        with suppress(OSError, asyncio.IncompleteReadError):
            for number in range(moves):
                await asyncio.sleep(due + number * gap - time.perf_counter())
                if (taken := await self.move()) is None:
                    return
                times.append(taken)

    async def send_again(self) -> None:
        """As a player would, who had no answer. It is 409 if the move was made."""
        if self.unanswered:
            mover, body = self.unanswered
            await mover.ask("table/answer", body, also=409)
            self.answered.append(sorted(body["cards"]))

    def stored(self, db: sqlite3.Connection) -> list[list[str]]:
        rows = db.execute("SELECT action FROM moves WHERE game = ? ORDER BY number", (self.game,))
        chosen = [text.split()[2] for (text,) in rows if text.startswith(("toss", "play"))]
        return [sorted(cards[at : at + 2] for at in range(0, len(cards), 2)) for cards in chosen]


def percentiles(times: list[float]) -> tuple[float, float]:
    cuts = statistics.quantiles(times, n=20)
    return cuts[9] * 1e3, cuts[18] * 1e3


async def measure(
    server: Server, sizes: list[int], seconds: float, gap: float, lone_moves: int
) -> None:
    process, tables, lone = psutil.Process(server.process.pid), [], []
    await (alone := Table(server.port)).set()
    await alone.play(lone, gap / 8, lone_moves)
    median, floor = percentiles(lone)
    print(
        "| Tables | Moves a second | Median | 95th percentile | Beside one table | Core | Memory |"
    )
    print(f"| 1 | | {median:.1f} ms | {floor:.1f} ms | | | |", flush=True)
    for size in sizes:
        while len(tables) < size:
            tables.append(Table(server.port))
            await tables[-1].set()
            await tables[-1].play([], 0, len(tables) % MOVES_A_DEAL)
        times, began, moves = [], time.perf_counter(), int(seconds / gap)
        process.cpu_percent()
        await asyncio.gather(*(table.play(times, gap, moves) for table in tables))
        median, slow = percentiles(times)
        print(
            f"| {size} | {len(times) / (time.perf_counter() - began):.0f} | {median:.1f} ms"
            f" | {slow:.1f} ms | {slow / floor:.1f}× | {process.cpu_percent():.0f}%"
            f" | {process.memory_info().rss / 1e6:.0f} MB |",
            flush=True,
        )
    await kill_under_load(server, tables, gap)


async def kill_under_load(server: Server, tables: list[Table], gap: float) -> None:
    playing = [asyncio.create_task(table.play([], gap, 100)) for table in tables]
    await asyncio.sleep(1.5 * gap)
    server.kill()
    _, waiting = await asyncio.wait(playing, timeout=1.5 * gap)
    for task in waiting:  # For an event that will never come.
        task.cancel()
    server.start()
    cut_off = sum(table.unanswered is not None for table in tables)
    for table in tables:
        await table.send_again()
    with closing(sqlite3.connect(Path(server.home, "host", "playhistory.db"))) as db:
        wrong = sum(table.stored(db) != table.answered for table in tables)
    moves = sum(len(table.answered) for table in tables)
    print(f"Killed: {cut_off} moves got no answer, then or later, and were sent again.")
    print(f"Of {len(tables)} tables and {moves:,} moves, {wrong} tables lost or repeated one.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[300], help="rising")
    parser.add_argument("--seconds", type=float, default=40, help="at each size")
    parser.add_argument("--gap", type=float, default=2, help="seconds between a table's moves")
    parser.add_argument("--lone-moves", type=int, default=60, help="at the one table timed first")
    options = parser.parse_args()
    allow_many_connections()
    gc.disable()  # Its pauses here would be timed as the host's.
    with tempfile.TemporaryDirectory() as home, host(home, "--proxy", LOOPBACK) as server:
        asyncio.run(
            measure(server, options.tables, options.seconds, options.gap, options.lone_moves)
        )


if __name__ == "__main__":
    main()
