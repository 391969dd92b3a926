"""What each part of the expert adds, and what more or less effort is worth, against `club`."""

import argparse
from dataclasses import replace

from benchmarks.paired_deals import compare
from crib.engine.analysis import Effort, Engine
from crib.engine.tables import Tables
from crib.players.club import Club
from crib.players.expert import Expert


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["parts", "effort"])
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    tables = Tables.load()
    versions = {"expert": Expert(Engine(tables))}
    if options.what == "parts":
        alike = tables.pegging * 0 + tables.pegging.mean(axis=1, keepdims=True, dtype=float)
        blind = Engine(replace(tables, pegging=alike), Effort(search_within=0))
        versions["no board sense"] = Expert(Engine(tables), board=False)
        versions["no inference"] = Expert(Engine(tables, Effort(inference=False)))
        versions["tosses blind to pegging"] = Expert(blind)
    else:
        for grain in (1e-2, 1e-3, 0):
            effort = Effort(lead_grain=grain)
            versions[f"lead grain {grain}"] = Expert(Engine(tables, effort))
        versions["no search at the toss"] = Expert(Engine(tables, Effort(search_within=0)))
    compare(versions, Club(), options.deals, options.seed)


if __name__ == "__main__":
    main()
