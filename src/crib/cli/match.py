"""`crib match`: which of two programs is stronger, and how sure that is."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from crib.arena.batches import MatchError
from crib.arena.entrants import DEFAULT_TIMEOUT, NAMES, entrant
from crib.arena.match import new_match_seed, play_match
from crib.arena.report import as_json, as_lines
from crib.arena.tally import Tally
from crib.cli.main import INTERRUPTED
from crib.cli.options import Home, Json
from crib.core.rules import TABLES
from crib.storage.home import data_folder

LONGEST_TIMEOUT = 86_400
USUAL_GAMES = 1000

First = Annotated[str, typer.Argument(metavar="A", help=f"One of {', '.join(NAMES)}.")]
Second = Annotated[str, typer.Argument(metavar="B", help="Its opponent, from the same list.")]
Games = Annotated[
    int | None,
    typer.Option(
        "--games",
        metavar="N",
        help="An even number, or three-handed a multiple of 3; by default about 1000.",
    ),
]
Seed = Annotated[int | None, typer.Option("--seed", metavar="S", help="Fixes the cards.")]
Jobs = Annotated[int, typer.Option("--jobs", metavar="J", help="Processes on this machine.")]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
]
Timeout = Annotated[
    float, typer.Option("--timeout", metavar="SECONDS", help="An outside bot's time to answer.")
]
Table = Annotated[str, typer.Option("--table", metavar="NAME", help=f"One of {', '.join(TABLES)}.")]


def command(
    first: First,
    second: Second,
    games: Games = None,
    seed: Seed = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    table: Table = "standard",
    json_wanted: Json = False,
    home: Home = None,
) -> None:
    """Measure two computer players against each other."""
    if not 0 < timeout <= LONGEST_TIMEOUT:
        raise MatchError(
            f"the timeout must be over 0 and at most {LONGEST_TIMEOUT} seconds, not {timeout:g}"
        )
    if (rules := TABLES.get(table.strip().lower())) is None:
        raise MatchError(f"there is no table {table!r}; choose {', '.join(TABLES)}")
    if games is None:
        games = USUAL_GAMES + -USUAL_GAMES % rules.sides
    a, b = (
        entrant(name, folder=data_folder(home), rules=rules, timeout=timeout)
        for name in (first, second)
    )
    seed = new_match_seed() if seed is None else seed
    with _progress_bar(games, seed) as progress:
        result = play_match(
            a, b, games, seed=seed, rules=rules, jobs=jobs, scheduler=scheduler, progress=progress
        )
    print(json.dumps(as_json(result)) if json_wanted else "\n".join(as_lines(result)))
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)


@contextmanager
def _progress_bar(games: int, seed: int) -> Iterator[Callable[[Tally], None]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "{task.description}")
    with Progress(
        f"Seed {seed}", *columns, console=Console(stderr=True), transient=True, refresh_per_second=4
    ) as bar:
        task = bar.add_task("", total=games)
        yield lambda tally: bar.update(
            task, completed=tally.games, description=f"A wins {tally.wins.mean:.1%}"
        )
