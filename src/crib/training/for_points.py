"""The game with the score left aside: what sound players keep, how they peg, and the book."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from crib.core.cards import PACK
from crib.core.game import Game
from crib.core.shuffle import derive_seed
from crib.engine import habits as habit
from crib.engine.analysis import Engine
from crib.engine.fitting import Decision, Prior, fit
from crib.engine.hands import HANDS, KEEPS
from crib.engine.interface import QuestionKind
from crib.engine.question import question
from crib.engine.tables import PEGS
from crib.training.draft import Array, DraftTables, rounded
from crib.training.scoring import pile_table, show_table
from crib.training.self_play import Start, play_deal
from crib.training.sixes import RANK_COUNTS, WHOLE_PACK, ways_from
from crib.training.solver.packing import pack, unpack
from crib.training.solver.solver import Solver
from crib.training.tilt import tilt
from crib.training.workshop import Workshop

BOOK_WEIGHT = 0.5
"""More is harder to exploit, and less does better against players who have not solved the game."""
RARE_PEGS = 1e-4
"""Totals less likely than this are left out of the table of pegging."""


class TrainingRound(NamedTuple):
    grain: float
    """How finely the play is searched, for the table of pegging."""
    size: int
    """Deals of self-play, or iterations of the solver."""


def before_the_book(shop: Workshop, rounds: Sequence[TrainingRound]) -> DraftTables:
    # Take points, give few, and always peg out.
    guess = np.zeros(habit.HABITS)
    guess[[habit.POINTS, habit.RISK, habit.BLOCKS, habit.WINS]] = 2, -2, 2, 12
    blank, one = DraftTables.blank(pile_table()), np.ones(1)
    draft = replace(blank, habits=guess, liking=one, tilt=one, show=show_table())
    draft, prior = _with_sound_discards(draft), Prior.of(guess.tolist(), [2**-0.5] * habit.HABITS)
    plays: list[Decision] = []
    for number, step in enumerate(rounds, 1):
        title = f"For points, round {number}"
        draft = _answer_the_play(shop, draft, None, step.grain, title)
        starts = [Start(derive_seed(deal, title)) for deal in range(step.size)]
        # All rounds' plays count, or each would only answer the last and they would go round.
        for played in shop.each(play_deal, starts, draft, None, f"{title}: deals"):
            plays += [play.decision for play in played.plays]
        machine = Engine(draft.packed()).machine
        habits = fit(machine, plays, [1] * len(plays), prior, prior.mean, steps=10)
        draft = replace(draft, habits=np.array(habits))
    return draft


def with_the_book(
    shop: Workshop, draft: DraftTables, copies: Sequence[int], legs: Sequence[TrainingRound]
) -> tuple[DraftTables, bytes]:
    """Return the tables and the book that suit each other.

    The play is solved for the keeps, and the keeps are chosen for that play, by turns.
    """
    habits = np.where(np.arange(habit.HABITS) == habit.BOOK, BOOK_WEIGHT, draft.habits)
    draft = replace(draft, habits=habits)
    solver = Solver(draft, copies)
    saved = shop.folder / "solver.npz"
    if saved.exists():
        solver.restore(saved)

    def solve(
        title: str, before: DraftTables, leg: TrainingRound, until: int
    ) -> tuple[DraftTables, bytes]:
        solver.expect(before.liking)
        for _ in shop.track(range(solver.iterations, until), title):
            solver.iterate()
        solver.save(saved)
        book = pack(solver)
        after = _answer_the_play(shop, before, book, leg.grain, title)
        shop.say(f"{title}: {_share_changed(before.liking, after.liking):.1%} of keeps changed.")
        return after, book

    until = 0
    for number, leg in enumerate(legs, 1):
        title, until = f"Solving, leg {number}", until + leg.size
        draft, book = shop.once(f"leg-{number}", partial(solve, title, draft, leg, until))
    solver.expect(draft.liking)
    shop.say(f"A best reply to the book nets {solver.exploitability(unpack(solver, book)):.4f}.")
    return draft, book


def _answer_the_play(
    shop: Workshop, draft: DraftTables, book: bytes | None, grain: float, title: str
) -> DraftTables:
    """Work out how each keep pegs against the play as it stands, and so what is kept."""
    tasks = [(role, keep, grain) for role in (0, 1) for keep in KEEPS]
    tallies = shop.each(_tally, tasks, draft, book, f"{title}: keeps")
    pegging = np.reshape(tallies, (2, len(KEEPS), PEGS, PEGS))
    return _with_sound_discards(replace(draft, pegging=rounded(pegging * (pegging > RARE_PEGS), 6)))


def _tally(engine: Engine, task: tuple[int, int, float]) -> Array:
    role, keep, grain = task
    cards = tuple(PACK[4 * rank + suit] for suit, rank in enumerate(HANDS[keep]))
    view = Game.new(dealer=1).view(role)._replace(dealt=cards)
    asked = question(view, engine.picture, engine.effort, grain, board=False)
    tally = np.frombuffer(engine.machine.ask(QuestionKind.TALLY, asked, book=True), "<f4")
    shares: Array = tally / tally.sum()
    return shares


def _with_sound_discards(draft: DraftTables) -> DraftTables:
    """Return the tables with a sound player's keeps and tosses.

    Each side's tosses change what the other's are worth, so this goes round twice.
    """
    for _ in range(2):
        engine = Engine(draft.packed())
        liking = np.reshape(engine.liking_of(habit.SOUND_TOSSES), (2, -1))
        draft = replace(draft, liking=rounded(liking, 12))
    return replace(draft, tilt=rounded(tilt(engine, habit.SOUND_TOSSES), 6))


def _share_changed(before: Array, after: Array) -> float:
    ways = ways_from(WHOLE_PACK, RANK_COUNTS[KEEPS])
    return float((abs(after - before)[:, KEEPS] * ways).sum() / ways.sum() / 4)
