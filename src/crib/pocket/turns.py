"""Requests and jobs take turns on the one thread: moves first, then slow requests, then jobs."""

import json
import time
import traceback
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

from crib.api.asking import FIRST_VISIT, NO_PERSON
from crib.api.play import open_home
from crib.api.queries import seed_in
from crib.core.errors import CribError
from crib.pocket.requests import Request, WorkerResponse, answer
from crib.table.home import Home
from crib.table.work import Job, Work, finish

_OF_ANY_START = (
    "/api/who",
    "/api/play",
    "/api/table",
    "/api/table/choices",
    "/api/tables",
)


class Pocket:
    """Crib in a browser's worker, which saves after each `step` and only then replies."""

    def __init__(self, folder: str, seed: str = "") -> None:
        """`seed` is from the page's address, and does what `--seed` does."""
        self._folder = Path(folder)
        self._seed = seed_in(seed)
        self._opened: Home | None = None
        self._quick: deque[tuple[int, Work[WorkerResponse]]] = deque()
        self._slow: deque[tuple[int, Work[WorkerResponse]]] = deque()
        self._jobs = _Jobs()

    def close(self) -> None:
        if self._opened:
            self._opened.close()

    def take(
        self,
        number: int,
        method: str,
        address: str,
        person: str | None,
        size: int,
        read: Callable[[], Any],
    ) -> None:
        """Queue a request. `read` gives its body, as JavaScript's buffer."""
        request = Request(method, address, person, size, lambda: read().to_bytes())
        queue = self._slow if request.route and request.route.slow else self._quick
        queue.append((number, answer(self._home, request)))

    def idle_for(self) -> float | None:
        """Return the seconds until there is a step to take, or None if nothing is left to do."""
        return 0 if self._quick or self._slow else self._jobs.due_in()

    def step(self) -> tuple[int, WorkerResponse] | None:
        """Take one step, and return the number and the response of any request that it ends."""
        if not (queue := self._quick or self._slow):
            self._jobs.step()
            return None
        number, work = queue.popleft()
        try:
            next(work)
        except StopIteration as end:
            return number, end.value
        queue.append((number, work))
        return None

    def glimpse(self, person: str = FIRST_VISIT, game: int | None = None) -> dict[str, str | bytes]:
        """Answer the page's first requests, which it draws while Python starts.

        Each is under who asks and then the address, so nobody is shown another person's table.
        """
        first = self._get("/api/who", FIRST_VISIT)
        if person == FIRST_VISIT:
            suggested = json.loads(first.content).get("person")
            person = suggested["id"] if suggested else NO_PERSON
        found = {address: self._get(address, person) for address in _OF_ANY_START}
        if usual := json.loads(found["/api/table"].content).get("game"):
            found[f"/api/table?game={usual}"] = found["/api/table"]
        if game and game != usual:
            found[f"/api/table?game={game}"] = self._get(f"/api/table?game={game}", person)
        replies = {f"{person} {address}": reply for address, reply in found.items()}
        replies[f"{FIRST_VISIT} /api/who"] = first
        return {asked: reply.content for asked, reply in replies.items() if reply.status == 200}

    def _get(self, address: str, person: str) -> WorkerResponse:
        return finish(answer(self._home, Request("GET", address, person)))

    def _home(self) -> Home:
        """Open the data folder when first asked, so that a fault in it is a request's answer."""
        self._opened = self._opened or open_home(self._folder, jobs=self._jobs, seed=self._seed)
        return self._opened


class _Jobs:
    def __init__(self) -> None:
        self._due: dict[Job, float] = {}

    def start(self, job: Job, *, after: float = 0) -> None:
        self._due[job] = time.monotonic() + after

    def close(self) -> None:
        self._due.clear()

    def due_in(self) -> float | None:
        return max(min(self._due.values()) - time.monotonic(), 0) if self._due else None

    def step(self) -> None:
        job = min(self._due, key=self._due.__getitem__)
        del self._due[job]
        try:
            next(job)
            self.start(job)
        except (CribError, StopIteration):
            pass  # Nobody asked for this work, so a fault is not news.
        except Exception:
            traceback.print_exc()
