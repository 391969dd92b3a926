"""A guest who does the worst that a host's limits allow, for `benchmarks.hosting`.

They run in a process of their own, so that reading their large answers is not timed as the host's.
"""

import json
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection
from itertools import cycle, islice, product
from string import ascii_lowercase

from crib.web import limits
from crib.web.guard import LOOPBACK
from tests.web.playing import next_answer

LISTS_AT_ONCE = 20
"""So many a second are most of a guest's allowance of requests."""
PARTNERS_HAND = {
    "text": "5h 5d 6c 7s Kd",
    "table": "partners",
    "dealt_by": "me",
    "score": "100-100",
}
"""The engine takes longest over a table of four."""
HEADINGS = "Opponent,Score\n"
SCORES = ("121-90", "75-121", "121-60")


def sheet(names: list[str], rows: int) -> bytes:
    """Return so many results against those people, or as many as an import may hold."""
    lines = (f"{name},{score}\n" for name, score in zip(cycle(names), cycle(SCORES)))
    text = HEADINGS + "".join(islice(lines, rows))
    return text[: text.rindex("\n", 0, limits.LARGEST_IMPORT - 10) + 1].encode()


class HeavyGuest:
    def __init__(self, port: int, number: int) -> None:
        self.port = port
        self.headers = {"X-Forwarded-For": f"10.1.0.{number}"}
        self.answers: Counter[str] = Counter()
        """How many times each route gave each status."""

    def ask(self, path: str, body: bytes | dict | None = None) -> bytes:
        data = json.dumps(body) if isinstance(body, dict) else body
        with closing(HTTPConnection(LOOPBACK, self.port)) as line:
            line.request("GET" if data is None else "POST", f"/api/{path}", data, self.headers)
            answer = line.getresponse()
            content = answer.read()
        if cookie := answer.getheader("set-cookie"):
            self.headers["Cookie"] = cookie.partition(";")[0]
        self.answers[f"{path.partition('?')[0]} {answer.status}"] += 1
        if answer.status == HTTPStatus.TOO_MANY_REQUESTS:
            time.sleep(0.1)
        return content

    def at_once(self, *paths: str) -> list[bytes]:
        with ThreadPoolExecutor(len(paths)) as threads:
            return list(threads.map(self.ask, paths))

    @contextmanager
    def pestering(self, lists: int) -> Iterator[None]:
        """Within the block, ask for so many lists at once, each second."""
        stop = threading.Event()

        def pester() -> None:
            while not stop.wait(1):
                self.at_once(*["games"] * lists)

        with ThreadPoolExecutor(1) as thread:
            pestering = thread.submit(pester)
            try:
                yield
            finally:
                stop.set()
            pestering.result()

    def stall_an_upload(self) -> HTTPConnection:
        line = HTTPConnection(LOOPBACK, self.port)
        stated = {"Content-Length": str(limits.LARGEST_IMPORT)}
        line.request("POST", "/api/import", bytes(limits.LARGEST_IMPORT - 1), self.headers | stated)
        return line

    def play_and_review(self) -> None:
        view = json.loads(self.ask("table/sit", {"name": "Hog"}))
        view = json.loads(self.ask(f"table?game={view['game']}"))
        while view["prompt"]["ask"] != "over":
            view = json.loads(self.ask("table/answer", next_answer(view)))
        self.ask(f"table/result?game={view['game']}")
        self.ask(f"review?game={view['game']}")

    def analyse(self, hands: int) -> None:
        for _ in range(hands):
            self.ask("analyser", PARTNERS_HAND)

    def fill_the_share(self, rows: int) -> list[int]:
        """Import ever smaller sheets, and return the numbers of the changes that fitted."""
        sizes = {"Ed": rows, "Jo": rows // 2, "Vi": rows // 4, "Al": rows // 8}
        answers = [json.loads(self.ask("import", sheet([name], n))) for name, n in sizes.items()]
        return [done["change"] for done in answers if "error" not in done]

    def latest_game(self) -> int:
        return int(json.loads(self.ask("games"))["games"][0]["game"])

    def read_everything(self) -> bytes:
        """Ask for all the long answers, and return the backup."""
        self.at_once("players", "friends", "play", "scorekeeper", "games/form")
        self.at_once("me", "rivals", "report?name=scouting", "report?name=career")
        *_, backup = self.at_once("export", "games.csv", "backup")
        return backup

    def start_again_with(self, backup: bytes) -> None:
        """Become a new guest, and add a backup that nearly fills a share."""
        del self.headers["Cookie"]
        self.ask("settings/player", {"name": "Hog"})
        if len(backup) < limits.LARGEST_BACKUP:
            self.ask("import/add", b"[]\n" + backup)

    def do_the_worst(self, rows: int, opponents: int) -> None:
        names = ["".join(each) for each in islice(product(ascii_lowercase, repeat=4), opponents)]
        self.ask("settings/player", {"name": "Hog"})
        with self.pestering(min(LISTS_AT_ONCE, 1 + rows // 1000)), ExitStack() as stalled:
            for _ in range(limits.FILES_EACH - 1):
                stalled.enter_context(closing(self.stall_an_upload()))
            self.ask("import", sheet(names, opponents))
            self.ask("import", sheet(["Di"], 4 * rows))
            self.ask("import/preview", b"{}\n" + sheet(["Di"], rows))
            changes = self.fill_the_share(rows)
            self.play_and_review()
            self.analyse(1 + rows // 250)
            backup = self.read_everything()
            self.ask("games/delete", {"game": self.latest_game(), "agreed": True})
            for change in changes[:1]:
                self.ask("changes/undo", {"change": change})
                self.ask("changes/undo", {"change": change, "agreed": True})
        self.start_again_with(backup)


def be_heavy(port: int, guests: int, rows: int, opponents: int) -> Counter[str]:
    """Have some guests do their worst at once, and return what they were answered."""
    heavy = [HeavyGuest(port, number) for number in range(1, guests + 1)]
    with ThreadPoolExecutor(guests) as threads:
        list(threads.map(lambda guest: guest.do_the_worst(rows, opponents), heavy))
    return sum((guest.answers for guest in heavy), Counter())
