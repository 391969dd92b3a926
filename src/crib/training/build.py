"""From nothing to the shipped tables: each round plays against the last round's picture of play."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from crib.core.shuffle import derive_seed
from crib.engine.analysis import OUT_OF_REACH, Effort, Engine
from crib.engine.hands import HANDS, KEEPS, RANKS
from crib.engine.kernels.play import value_keep
from crib.engine.tables import PEGS, TARGET, Array, Tables
from crib.training.board import dealer_wins
from crib.training.discards import likings
from crib.training.habits import first_guess, fit_habits
from crib.training.scoring import pile_tables, show_table
from crib.training.self_play import Experience, play_deal

Track = Callable[[Sequence[int], str], Iterable[int]]
"""Goes through some numbers, perhaps showing progress under a title."""


@dataclass(frozen=True, slots=True)
class Round:
    grain: float
    """How finely the play is searched for each keep."""
    deals: int


FULL = (Round(1e-3, 2000), Round(1e-3, 3000), Round(1e-3, 5000), Round(5e-5, 20_000))
QUICK = (Round(5e-2, 200),)


def build(path: Path, rounds: Sequence[Round], track: Track) -> Tables:
    """Saves to `path` after each round, so that an interrupted build leaves tables that work."""
    show = show_table()
    tables = Tables(
        **pile_tables(),
        show=show,
        habits=first_guess(),
        liking=likings(show, np.zeros((2, len(KEEPS)))),
        pegging=np.zeros((2, len(KEEPS), PEGS, PEGS)),
        dealer_wins=np.full((TARGET, TARGET), 0.5),
    )
    experience = Experience()
    margins = np.subtract.outer(np.arange(PEGS), np.arange(PEGS))
    for number, step in enumerate(rounds, 1):
        title = f"Round {number} of {len(rounds)}"
        pegging = _pegging(Engine(tables), step.grain, track, f"{title}: keeps")
        means = (pegging * margins).sum(axis=(2, 3))
        tables = replace(tables, pegging=pegging, liking=likings(show, means))

        engine = Engine(tables, Effort(lead_grain=max(step.grain, 5e-4)))
        for deal in track(range(step.deals), f"{title}: deals"):
            play_deal(engine, derive_seed(deal, f"tables {number}"), experience)
        tables = replace(tables, dealer_wins=dealer_wins(experience.deals))
        if step is not rounds[-1]:
            # All rounds' plays count, or each would only answer the last and they would go round.
            tables = replace(tables, habits=fit_habits(experience.choices))
        tables.save(path)
    return tables


def _pegging(engine: Engine, grain: float, track: Track, title: str) -> Array:
    pegging = np.zeros((2, len(KEEPS), PEGS, PEGS), np.float16)
    desk = engine.desk(OUT_OF_REACH, OUT_OF_REACH, grain=grain)
    for keep in track(KEEPS, title):
        unseen = 4 - np.bincount(HANDS[keep], minlength=RANKS)
        for role in (0, 1):
            desk["tally"] = 0
            value_keep(engine.facts, desk, role, keep, unseen, True)
            pegging[role, keep - KEEPS.start] = desk["tally"][0] / desk["tally"].sum()
    return pegging
