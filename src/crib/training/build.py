"""From nothing to the shipped tables and book.

Rounds of self-play settle what sound players keep and how they peg. The play is then solved for
those keeps, and a last round with the book fills the tables of pegging and of win chance.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from crib.core.shuffle import derive_seed
from crib.engine import book
from crib.engine import habits as habit
from crib.engine import tables as shipped
from crib.engine.analysis import OUT_OF_REACH, Effort, Engine
from crib.engine.discards import SOUND, Discards
from crib.engine.fitting import Prior, fit
from crib.engine.hands import HANDS, KEEPS, RANKS, TOSSES
from crib.engine.kernels.play import value_keep
from crib.engine.tables import PEGS, TARGET, Array, Tables
from crib.training.board import dealer_wins
from crib.training.scoring import pile_tables, show_table
from crib.training.self_play import Experience, play_deal
from crib.training.solver.packing import pack, unpack
from crib.training.solver.solver import FULL_PACK, Solver

Track = Callable[[Sequence[int], str], Iterable[int]]
"""Goes through some numbers, perhaps showing progress under a title."""

BOOK_WEIGHT = 0.5
"""More is harder to exploit, and less does better against players who have not solved the game."""
CHECKPOINT_EVERY = 15


@dataclass(frozen=True, slots=True)
class Round:
    grain: float
    """How finely the play is searched."""
    deals: int


@dataclass(frozen=True, slots=True)
class Plan:
    before: tuple[Round, ...]
    pack: tuple[int, ...]
    iterations: int
    after: Round


FULL = Plan(
    (Round(2e-3, 2000), Round(2e-3, 3000), Round(1e-3, 5000)), FULL_PACK, 45, Round(2e-4, 20_000)
)
QUICK = Plan((Round(5e-2, 100),), (1,) * 9 + (0,) * 4, 5, Round(5e-2, 100))


def build(folder: Path, plan: Plan, track: Track) -> float:
    """Returns the book's exploitability. Run again, it goes on from its last checkpoint."""
    folder.mkdir(parents=True, exist_ok=True)
    name = derive_seed(0, repr(plan)) % 10**6
    first, solving = folder / f"first-{name}.npz", folder / f"solving-{name}.npz"
    if not first.exists():
        _before_the_book(plan.before, track).save(first)
    tables = Tables.load(first)

    solved, exploitability = _solve(Solver(Engine(tables), plan.pack), plan, solving, track)
    solved.save(folder / book.SHIPPED.name)

    tables.habits[habit.BOOK] = BOOK_WEIGHT
    pegging = _pegging(Engine(tables, lambda: solved), plan.after, track, "With the book")
    tables, experience = replace(tables, pegging=pegging), Experience()
    _play(Engine(tables, lambda: solved), plan.after, experience, track, "With the book")
    replace(tables, dealer_wins=dealer_wins(experience.deals)).save(folder / shipped.SHIPPED.name)
    first.unlink()
    solving.unlink()
    return exploitability


def _before_the_book(rounds: Sequence[Round], track: Track) -> Tables:
    # Take points, give few, and always peg out.
    guess = np.zeros(habit.HABITS)
    guess[[habit.POINTS, habit.RISK, habit.BLOCKS, habit.WINS]] = 2, -2, 2, 12
    blank = Tables(
        **pile_tables(),
        show=show_table(),
        habits=guess,
        liking=np.ones((2, len(HANDS))),
        tilt=np.ones((2, len(TOSSES), RANKS, len(TOSSES))),
        pegging=np.zeros((2, len(KEEPS), PEGS, PEGS)),
        dealer_wins=np.full((TARGET, TARGET), 0.5),
    )
    tables, experience = _with_sound_discards(blank), Experience()
    for number, step in enumerate(rounds, 1):
        title = f"Round {number}"
        pegging = _pegging(Engine(tables), step, track, title)
        tables = _with_sound_discards(replace(tables, pegging=pegging))
        _play(Engine(tables), step, experience, track, title)
        # All rounds' plays count, or each would only answer the last and they would go round.
        plays, prior = experience.choices, Prior(guess, 2 * np.eye(habit.HABITS))
        tables = replace(tables, habits=fit(plays, np.ones(len(plays)), prior, guess, steps=10))
    return tables


def _with_sound_discards(tables: Tables) -> Tables:
    """Each side's tosses change what the other's are worth, so this goes round twice."""
    for _ in range(2):
        discards = Discards(tables.show, tables.pegging, tables.liking)
        tables = replace(tables, liking=discards.liking(SOUND))
    return replace(tables, tilt=discards.tilt(SOUND))


def _pegging(engine: Engine, step: Round, track: Track, title: str) -> Array:
    pegging = np.zeros((2, len(KEEPS), PEGS, PEGS), np.float16)
    engine.open_book()
    desk = engine.desk(OUT_OF_REACH, OUT_OF_REACH, grain=step.grain)
    for keep in track(KEEPS, f"{title}: keeps"):
        unseen = 4 - np.bincount(HANDS[keep], minlength=RANKS)
        for role in (0, 1):
            desk["tally"] = 0
            value_keep(engine.facts, desk, role, keep, unseen, True)
            pegging[role, keep - KEEPS.start] = desk["tally"][0] / desk["tally"].sum()
    return pegging


def _play(engine: Engine, step: Round, experience: Experience, track: Track, title: str) -> None:
    engine = engine.but(Effort(grain=max(step.grain, 2e-3)))
    for deal in track(range(step.deals), f"{title}: deals"):
        play_deal(engine, derive_seed(deal, title), experience)


def _solve(solver: Solver, plan: Plan, checkpoint: Path, track: Track) -> tuple[book.Book, float]:
    if checkpoint.exists():
        solver.restore(checkpoint)
    for _ in track(range(solver.iterations, plan.iterations), "Solving the play"):
        solver.iterate()
        if solver.iterations % CHECKPOINT_EVERY == 0 or solver.iterations == plan.iterations:
            solver.save(checkpoint)
    solved = pack(solver)
    return solved, solver.exploitability(unpack(solver, solved))
