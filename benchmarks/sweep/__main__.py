"""Time every command and route on careers of each size, and list the worst first."""

import argparse
import multiprocessing
import sys
import tempfile
import time
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from fnmatch import fnmatch
from pathlib import Path

from benchmarks.sweep.careers import Sizes, build_careers, copy_of, played_careers
from benchmarks.sweep.lock_outs import print_lock_outs
from benchmarks.sweep.ranking import print_ranking
from benchmarks.sweep.tours import NOT_TIMED, TOURS
from benchmarks.sweep.visits import Cost, Visit
from crib.api.routes import ROUTES
from crib.cli.main import COMMANDS

_PARTS = (*TOURS, "lock_outs", "site")
_OF_COMMANDS = ("commands",)
"""The tours that gain nothing from warming up."""


def take_tour(tour: str, career: Path, rounds: int) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as scratch:
        visit = Visit(copy_of(career, Path(scratch)), rounds)
        with visit.home:
            TOURS[tour](visit)
        return visit.costs


def take_tour_apart(tour: str, career: Path, rounds: int) -> dict[str, Cost]:
    """Take a tour in a copy of this process, so that its memory is not charged to the next."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
        return process.submit(take_tour, tour, career, rounds).result()


def require_all_timed(timed: Iterable[str]) -> None:
    """Print what is left out, with the reason, and fail if anything is left out without one."""
    offered = {" ".join(key) for key in ROUTES}
    offered |= {f"crib {name}" for commands in COMMANDS.values() for name in commands}
    left = sorted(offered - {" ".join(name.split()[:2]) for name in timed})
    for reason in dict.fromkeys(NOT_TIMED.values()):
        patterns = [pattern for pattern in NOT_TIMED if NOT_TIMED[pattern] == reason]
        excused = [name for name in left if any(fnmatch(name, each) for each in patterns)]
        print(f"\nNot timed, since {reason}: {', '.join(excused)}")
        left = [name for name in left if name not in excused]
    if left:
        sys.exit(f"Give these their arguments in benchmarks/sweep/tours.py: {', '.join(left)}")


def sweep(careers: dict[str, Path], tours: list[str], rounds: int) -> dict[str, dict[str, Cost]]:
    costs: dict[str, dict[str, Cost]] = {name: {} for name in careers}
    for tour in tours:
        began = time.perf_counter()
        if tour not in _OF_COMMANDS:  # Imports and the engine's start are no part of a request.
            take_tour(tour, next(iter(careers.values())), 1)
        for name, career in careers.items():
            costs[name] = take_tour_apart(tour, career, rounds) | costs[name]
        print(f"{tour}: {time.perf_counter() - began:.0f} s", file=sys.stderr, flush=True)
    return costs


def parse_options() -> argparse.Namespace:
    usual, parser = Sizes(), argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--careers", type=Path, help="a folder in which to keep them")
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--on", nargs="+", metavar="CAREER", help="such as 100-games; else all")
    parser.add_argument("--rounds", type=int, default=3, help="of each request that only reads")
    parser.add_argument("--games", type=int, nargs="+", default=usual.games)
    parser.add_argument("--site-games", type=int, default=2000)
    for size in Sizes._fields[1:]:
        parser.add_argument(f"--{size}", type=int, default=getattr(usual, size))
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    sizes = Sizes(*(getattr(options, size) for size in Sizes._fields))
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.careers or Path(scratch)
        tours = [tour for tour in TOURS if tour in options.only]
        careers = build_careers(folder, sizes)
        if unknown := set(options.on or ()) - careers.keys():
            sys.exit(f"There is no career {min(unknown)}. Choose from: {', '.join(careers)}")
        costs = sweep(
            {name: careers[name] for name in options.on or careers}, tours, options.rounds
        )
        print_ranking("Screens and changes", costs)
        print_ranking("Work that grows by nature", costs, proportional=True)
        if "lock_outs" in options.only:
            print_lock_outs([*played_careers(folder, sizes.games).values()][-1])
        if "site" in options.only:
            from benchmarks.sweep.site import time_screens  # Only this needs Playwright.

            careers = played_careers(folder, (sizes.games[0], options.site_games))
            on_site = {name: time_screens(path, options.rounds) for name, path in careers.items()}
            print_ranking("Screens on the site", on_site)
    if len(tours) == len(TOURS):
        require_all_timed(next(iter(costs.values())))


if __name__ == "__main__":
    main()
