"""A match between two entrants, from the request to the result."""

import secrets
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from importlib.util import find_spec

from crib.arena.batches import MatchError
from crib.arena.entrants import Entrant
from crib.arena.local import in_processes, in_this_process
from crib.arena.tally import MatchTally
from crib.arena.venue import Fixture
from crib.core.rules import STANDARD, Rules
from crib.table.cores import MOST_PROCESSES

SEED_BITS = 53
"""The most that every JSON reader keeps exactly, and too many for a player to search."""


@dataclass(frozen=True)
class MatchResult:
    names: tuple[str, str]
    rules: Rules
    seed: int
    games_asked: int
    tally: MatchTally
    seconds: float

    @property
    def interrupted(self) -> bool:
        return self.tally.games < self.games_asked

    @property
    def par(self) -> float:
        """The first entrant's win rate against its equal."""
        return 1 / self.rules.sides


def new_match_seed() -> int:
    return secrets.randbits(SEED_BITS)


def play_match(
    first: Entrant,
    second: Entrant,
    games: int,
    *,
    seed: int | None = None,
    rules: Rules = STANDARD,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Callable[[MatchTally], None] = lambda _: None,
) -> MatchResult:
    """Play `games` games in duplicate pairs. Ctrl-C returns the pairs finished so far.

    Workers are spawned, so a script that asks for several jobs needs a `__main__` guard.
    """
    if games < 1 or games % rules.sides:
        kind = "an even number" if rules.sides == 2 else f"a multiple of {rules.sides}"
        raise MatchError(f"the games must be {kind}, {rules.sides} or more, not {games}")
    if not 1 <= jobs <= MOST_PROCESSES:
        raise MatchError(f"the jobs must be from 1 to {MOST_PROCESSES}, not {jobs}")
    fixture = Fixture((first, second), rules, new_match_seed() if seed is None else seed)
    tally, started = MatchTally(), time.perf_counter()
    with (
        suppress(KeyboardInterrupt),
        closing(_batches(fixture, games // rules.sides, jobs, scheduler)) as batches,
    ):
        for batch in batches:
            tally += batch
            progress(tally)
    seconds = time.perf_counter() - started
    return MatchResult((first.name, second.name), rules, fixture.seed, games, tally, seconds)


def _batches(
    fixture: Fixture, pairs: int, jobs: int, scheduler: str | None
) -> Generator[MatchTally, None, None]:
    if scheduler is None:
        return in_this_process(fixture, pairs) if jobs == 1 else in_processes(fixture, pairs, jobs)
    if not scheduler.strip():
        raise MatchError("give the scheduler's address, such as tcp://127.0.0.1:8786")
    if find_spec("distributed") is None:
        raise MatchError("a scheduler needs Dask: pip install 'crib-cribbage[dask]'")
    from crib.arena.cluster import on_cluster

    return on_cluster(fixture, pairs, scheduler.strip())
