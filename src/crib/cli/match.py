"""`crib match`: which of two programs is stronger, and how sure that is."""

import json
from dataclasses import replace
from typing import Annotated

import typer

from crib.arena.batches import MatchError
from crib.arena.entrants import DEFAULT_TIMEOUT, NAMES, entrant
from crib.arena.match import new_match_seed, play_match
from crib.arena.report import as_json, as_lines
from crib.arena.tally import MatchTally
from crib.cli.main import INTERRUPTED
from crib.cli.options import HomeOption, Json, StakesOption, stakes_named
from crib.cli.progress import progress_bar
from crib.core.rules import TABLES
from crib.storage.folder import data_folder

LONGEST_TIMEOUT = 86_400
USUAL_GAMES = 1000


def command(
    first: Annotated[str, typer.Argument(metavar="A", help=f"One of {', '.join(NAMES)}.")],
    second: Annotated[str, typer.Argument(metavar="B", help="Its opponent, from the same list.")],
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="An even number, or three-handed a multiple of 3; by default about 1000.",
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help="Fixes the cards.")] = None,
    jobs: Annotated[int, typer.Option(metavar="J", help="Processes on this machine.")] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="An outside bot's time to answer.")
    ] = DEFAULT_TIMEOUT,
    table: Annotated[
        str, typer.Option(metavar="NAME", help=f"One of {', '.join(TABLES)}.")
    ] = "standard",
    stakes: StakesOption = "win",
    json_wanted: Json = False,
    home: HomeOption = None,
) -> None:
    """Measure two computer players against each other."""
    if not 0 < timeout <= LONGEST_TIMEOUT:
        raise MatchError(
            f"the timeout must be over 0 and at most {LONGEST_TIMEOUT} seconds, not {timeout:g}"
        )
    if (rules := TABLES.get(table.strip().lower())) is None:
        raise MatchError(f"there is no table {table!r}; choose {', '.join(TABLES)}")
    rules = replace(rules, stakes=stakes_named(stakes))
    if games is None:
        games = USUAL_GAMES + -USUAL_GAMES % rules.sides
    a, b = (
        entrant(name, folder=data_folder(home), rules=rules, timeout=timeout)
        for name in (first, second)
    )
    seed = new_match_seed() if seed is None else seed
    with progress_bar(f"Seed {seed}", games) as show:

        def progress(tally: MatchTally) -> None:
            show(tally.games, f"A wins {tally.wins.mean:.1%}")

        result = play_match(
            a, b, games, seed=seed, rules=rules, jobs=jobs, scheduler=scheduler, progress=progress
        )
    print(json.dumps(as_json(result)) if json_wanted else "\n".join(as_lines(result)))
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)
