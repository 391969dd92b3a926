"""What each part of the expert adds, against `club`."""

import argparse
from dataclasses import replace
from functools import partial
from typing import Any

from benchmarks.paired_deals import Maker, club, compare
from crib.engine import loading
from crib.engine.analysis import Effort, Engine
from crib.engine.book import Book
from crib.engine.stranger import against_a_stranger
from crib.players.expert import Expert


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["parts", "extras"])
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    engine = loading.engine()
    tables = engine.tables

    def expert(sound: Engine = engine, **effort: Any) -> Maker:
        return partial(Expert, engine=against_a_stranger(sound).but(Effort(**effort)), leeway=0)

    versions = {"expert, never mixing": expert()}
    if options.what == "parts":
        alike = tables.pegging * 0 + tables.pegging.mean(axis=1, keepdims=True, dtype=float)
        blind = Engine(replace(tables, pegging=alike), Book.load)
        versions["no board sense"] = partial(Expert, board=False, leeway=0)
        versions["no inference"] = expert(inference=False)
        versions["tosses blind to pegging"] = expert(blind, search_within=0)
    else:
        versions["mixing"] = Expert
        versions["no allowance for plain play"] = partial(Expert, engine=engine, leeway=0)
        versions["no search at the toss"] = expert(search_within=0)
    compare(versions, club, options.deals, options.seed)


if __name__ == "__main__":
    main()
