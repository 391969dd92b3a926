"""What each part of the expert adds, against `club`."""

import argparse
from dataclasses import replace
from functools import partial
from typing import Any

from benchmarks.paired_deals import Maker, club, compare
from crib.engine import loading
from crib.engine.analysis import Engine
from crib.engine.question import Effort
from crib.engine.tables import BOOK, read
from crib.players.expert import Expert
from crib.training.draft import DraftTables


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    engine = loading.engine()
    tables = DraftTables.of(engine.tables)

    def expert(sound: Engine = engine, **effort: Any) -> Maker:
        return partial(Expert, engine=sound.against_a_stranger().but(Effort(**effort)), leeway=0)

    versions = {"expert, never mixing": expert()}
    alike = tables.pegging * 0 + tables.pegging.mean(axis=1, keepdims=True, dtype=float)
    blind = Engine(replace(tables, pegging=alike).packed(), partial(read, BOOK))
    versions["no board sense"] = partial(Expert, board=False, leeway=0)
    unmoved = replace(tables, shifts=0 * tables.shifts, favour=0 * tables.favour)
    versions["opponent blind to the score"] = expert(Engine(unmoved.packed(), partial(read, BOOK)))
    versions["no inference"] = expert(inference=False)
    versions["tosses blind to pegging"] = expert(blind, search_within=(0, 0))
    compare(versions, club, options.deals, options.seed)


if __name__ == "__main__":
    main()
