"""A host under load: the time from a move to the other player's event, memory, and a kill.

Every table has two guests, each with a stream open, and a move every two seconds. Like the page,
each fetches the table when told of the other's move, and presses on through the show.
Then, on a new host, moves and results are timed before and while heavy guests do their worst.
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
from collections.abc import Awaitable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import count
from multiprocessing import get_context
from pathlib import Path

import psutil

from benchmarks.heavy_guest import be_heavy
from crib.features.friends.share import MOST_ROWS
from crib.web.guard import LOOPBACK
from crib.web.server import allow_many_connections
from tests.serving import Server, host
from tests.web.playing import last_seen, next_answer

MOVES_A_DEAL = 10
"""Tables begin at every point of a deal, so that they do not all reach the show together."""
LIGHT_TABLES = 10
"""So many play beside the heavy guests."""
EXPERT_GAP = 0.3
"""Seconds between the moves of one more guest, who plays the expert."""
_guests = count(1)


class Guest:
    """It speaks HTTP by hand, since a client library would take more processor than the host."""

    def __init__(self, port: int) -> None:
        self.port, self.cookie, self.view = port, "", {}
        self.address = "10.0.{}.{}".format(*divmod(next(_guests), 256))
        self.heard: asyncio.Queue[tuple[int, int, float]] = asyncio.Queue()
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
                    event = json.loads(line[5:])
                    self.heard.put_nowait((event["game"], event["version"], time.perf_counter()))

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
        await self.begin_a_game()
        self._streams = [asyncio.create_task(guest.listen()) for guest in self.guests]
        await self.look()

    async def begin_a_game(self) -> None:
        first, second = self.guests
        made = await first.ask("tables", {"name": "Ann"})
        await second.ask("tables/join", {"invite": made["invite"], "name": "Bob"})
        self.game = made["game"]

    async def look(self) -> None:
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
        game, version, heard = await other.heard.get()
        while game != self.game or version <= max(body["version"], other.view["version"]):
            game, version, heard = await other.heard.get()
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

    async def keep_playing(self, moves: list[float], results: list[float], gap: float) -> None:
        """Play short games, and time the winner's result, for which the game must be filed."""
        loser, winner = self.guests
        while True:
            await self.play(moves, gap, random.randint(2, MOVES_A_DEAL))
            await loser.ask("tables/resign", {"game": self.game})
            began = time.perf_counter()
            await winner.ask(f"table/result?game={self.game}")
            results.append(time.perf_counter() - began)
            await self.begin_a_game()
            await self.look()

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
    cuts = statistics.quantiles(times, n=20, method="inclusive")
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


async def play_the_expert(guest: Guest, moves: list[float], gap: float) -> None:
    """Play a game, timing each move with the reply, which needs the engine that guests share."""
    view = await guest.ask("table/sit", {"name": "Cy", "opponent": "expert"})
    while view["prompt"]["ask"] != "over":
        await asyncio.sleep(gap)
        began = time.perf_counter()
        view = await guest.ask("table/answer", next_answer(view))
        moves.append(time.perf_counter() - began)


async def keep_playing_the_expert(guest: Guest, moves: list[float]) -> None:
    while True:
        await play_the_expert(guest, moves, EXPERT_GAP)


async def times_during(port: int, gap: float, wait: Awaitable) -> dict[str, list[float]]:
    """Return the times of some new tables' moves and results, until `wait` is over."""
    tables, moves, results, replies = [Table(port) for _ in range(LIGHT_TABLES)], [], [], []
    for table in tables:
        await table.set()
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(table.keep_playing(moves, results, gap)) for table in tables]
        playing.append(group.create_task(keep_playing_the_expert(Guest(port), replies)))
        await wait
        while min(len(results), len(replies)) < 2:
            await asyncio.sleep(gap)
        for task in playing:
            task.cancel()
    return {"A move": moves, "A result": results, "A move against the expert": replies}


async def measure_beside_heavy(server: Server, options: argparse.Namespace) -> None:
    process, memory = psutil.Process(server.process.pid), []

    async def heavy_guests() -> None:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            began = time.perf_counter()
            done = pool.submit(
                be_heavy, server.port, options.heavy, options.rows, options.opponents
            )
            while not done.done():
                memory.append(memory_of(process))
                await asyncio.sleep(0.05)
        answers = ", ".join(f"{what} ×{n}" for what, n in sorted(done.result().items()))
        print(f"In {time.perf_counter() - began:.0f} s the heavy guests got: {answers}")

    await play_the_expert(Guest(server.port), [], 0)  # This loads the engine.
    quiet = await times_during(server.port, options.gap, asyncio.sleep(options.seconds))
    busy = await times_during(server.port, options.gap, heavy_guests())
    print("| Of others | Timed | Median | 95th percentile | Longest |")
    for what, times in busy.items():
        cells = [
            f"{now:.1f} ms, {now / before:.1f}× its quiet {before:.1f}"
            for now, before in zip(percentiles(times), percentiles(quiet[what]), strict=True)
        ]
        print(f"| {what} | {len(times)} | {' | '.join(cells)} | {max(times) * 1e3:.0f} ms |")
    folders = Path(server.home, "host", "guests").iterdir()
    disk = max(sum(file.stat().st_size for file in each.rglob("*")) for each in folders)
    print(f"The host's memory reached {max(memory) / 1e6:.0f} MB.")
    print(f"The largest guest's folder has {disk / 1e6:.0f} MB.")


def memory_of(process: psutil.Process) -> int:
    """Return the bytes that a process and its children have in memory."""
    total = 0
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += each.memory_info().rss
    return total


@contextmanager
def new_host() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as home, host(home, "--proxy", LOOPBACK) as server:
        yield server


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="*", default=[300], help="rising, or none")
    parser.add_argument("--seconds", type=float, default=40, help="at each size")
    parser.add_argument("--gap", type=float, default=2, help="seconds between a table's moves")
    parser.add_argument("--lone-moves", type=int, default=60, help="at the one table timed first")
    parser.add_argument("--heavy", type=int, default=1, help="guests who do their worst at once")
    parser.add_argument("--rows", type=int, default=MOST_ROWS, help="in each of their sheets")
    parser.add_argument("--opponents", type=int, default=20_000, help="in their first sheet")
    options = parser.parse_args()
    allow_many_connections()
    gc.disable()  # Its pauses here would be timed as the host's.
    if options.tables:
        with new_host() as server:
            asyncio.run(
                measure(server, options.tables, options.seconds, options.gap, options.lone_moves)
            )
    if options.heavy:
        with new_host() as server:
            asyncio.run(measure_beside_heavy(server, options))


if __name__ == "__main__":
    main()
