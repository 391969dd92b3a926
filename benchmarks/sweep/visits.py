"""One visit to a copy of a career, which times each request and command. It needs Linux."""

import json
import re
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

from benchmarks.sweep.careers import PLAYER
from crib.api.play import open_home
from crib.pocket.requests import Request, answer
from crib.storage.people import person_called
from crib.table.work import finish

_STATUS = Path("/proc/self/status")
# The system's own figure for a child's peak memory would include its parent's.
_CRIB_THEN_STATUS = f"""import atexit, sys
from crib.cli.main import run
atexit.register(lambda: print(open("{_STATUS}").read(), file=sys.stderr))
run()"""


class Cost(NamedTuple):
    seconds: float
    """Of the processor, but on the site by the clock."""
    megabytes: float
    """The peak of the whole process."""
    proportional: bool = False
    """Whether the work is by nature as large as the career."""


class RefusedError(Exception):
    """Crib refused what was to be timed."""


class Visit:
    def __init__(self, folder: Path, rounds: int) -> None:
        self.folder = folder
        self.home = open_home(folder, seed=1)
        self.costs: dict[str, Cost] = {}
        """The least of each, by a name that begins with the route or the command."""
        self._last = Cost(0, 0)
        self._rounds = rounds
        self._person = self.id_of(PLAYER)

    def id_of(self, name: str) -> str:
        person = person_called(self.home.db, name)
        assert person is not None
        return person.uid

    def get(self, path: str, note: str = "", *, proportional: bool = False, **query: object) -> Any:
        """Time a request as the first after a change, when nothing is remembered."""
        for _ in range(1 if proportional else self._rounds):
            with self.home.db.transaction():
                self.home.db.query("UPDATE people SET name = name WHERE uid = ?", self._person)
            request = Request("GET", f"{path}?{urlencode(query)}", self._person)
            found = self._ask(f"GET {path} {note}", request, proportional)
        return found

    def post(
        self, path: str, file: bytes = b"", note: str = "", *, proportional: bool = False, **fields
    ) -> Any:
        body = file or json.dumps(fields).encode()
        request = Request("POST", path, self._person, len(body), lambda: body)
        return self._ask(f"POST {path} {note}", request, proportional)

    def run(self, name: str, *more: object, proportional: bool = False) -> None:
        """Time a command, whose name has its first words. It gets no input, so a game leaves."""
        words = [*name.split(), *map(str, more), "--home", str(self.folder)]
        before = _childrens_seconds()
        done = subprocess.run(
            [sys.executable, "-c", _CRIB_THEN_STATUS, *words],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        if done.returncode:
            raise RefusedError(f"crib {name}: {done.stderr.partition('Name:')[0]}")
        seconds = _childrens_seconds() - before
        self._note(f"crib {name}", Cost(seconds, _peak_in(done.stderr), proportional))

    def note_last_as(self, name: str) -> None:
        """Give the last request a row of its own too."""
        self._note(name, self._last)

    def _ask(self, name: str, request: Request, proportional: bool) -> Any:
        Path("/proc/self/clear_refs").write_text("5")  # The peak starts again from here.
        start = time.process_time()
        response = finish(answer(lambda: self.home, request))
        seconds = time.process_time() - start
        if response.status != 200:
            raise RefusedError(f"{name}: {response.content!r}")
        self._note(name.strip(), Cost(seconds, _peak_in(_STATUS.read_text()), proportional))
        return response.content if response.file_name else json.loads(response.content)

    def _note(self, name: str, cost: Cost) -> None:
        self._last = cost
        self.costs[name] = min(cost, self.costs.get(name, cost))


def _childrens_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _peak_in(status: str) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+) kB", status)[-1]) * 1024 / 1e6
