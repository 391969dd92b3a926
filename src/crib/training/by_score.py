"""Play at real scores, until the picture of the opponent is that of the engine itself.

Each round answers the picture so far. The next picture is fitted to all the rounds, the later ones
counting for more, since one fitted to the last round alone would chase its own tail.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from crib.engine import habits as habit
from crib.engine.analysis import Engine
from crib.engine.fitting import Decision, Prior, Weights, fit
from crib.engine.machine import Machine
from crib.engine.tables import FAVOUR_STEPS, TARGET
from crib.training.board import OutcomeTable
from crib.training.draft import Array, DraftTables, rounded
from crib.training.favour import Keeps
from crib.training.self_play import DEALER, Tossing, TrainingDeal, play_deal
from crib.training.situations import situation_at, sort_scores, starts
from crib.training.workshop import Workshop

DAMPING = 0.5
"""The share of the old keeps that stays in the new."""
FEWEST_TOSSES = 20
REGIONS = (6, 13)
"""Situations learn together at first, by whether each side needs fewer holes than these."""

Rounds = Sequence[Sequence[TrainingDeal]]
Evidence = list[tuple[Decision, float]]


def settle(
    shop: Workshop,
    draft: DraftTables,
    book: bytes,
    for_points: Sequence[TrainingDeal],
    sizes: Sequence[int],
) -> DraftTables:
    """Play rounds at real scores, and return the tables fitted to them.

    The last round changes no picture. It brings the outcomes up to the one that is shipped.
    """
    board = OutcomeTable(for_points)
    habits = np.where(np.arange(habit.HABITS) == habit.SCORE, 1, draft.habits)
    situation = sort_scores(board.outcomes)
    draft = replace(draft, habits=habits, outcomes=board.outcomes, situation=situation)
    waiting, rounds = starts(situation, for_points), []
    for number, size in enumerate(sizes, 1):
        title, chosen = f"By the score, round {number}", list(islice(waiting, size))
        rounds.append(
            shop.once(f"round-{number}", partial(shop.each, play_deal, chosen, draft, book, title))
        )
        before = board.outcomes
        board.add([deal for played in rounds[len(rounds) // 3 :] for deal in played])
        draft = replace(draft, outcomes=np.round(board.outcomes * 2**16) / 2**16)
        if number < len(sizes):
            draft = shop.once(f"picture-{number}", partial(_with_new_picture, draft, rounds))
        moved = abs(board.outcomes - before)[..., 0].mean()
        shop.say(f"{title}: chances moved by {moved:.2%}.")
    return draft


def _role(seat: int) -> int:
    return 1 if seat == DEALER else 0


def _with_new_picture(draft: DraftTables, rounds: Rounds) -> DraftTables:
    return replace(draft, favour=_favour(draft, rounds), shifts=rounded(_shifts(draft, rounds), 6))


def _favour(draft: DraftTables, rounds: Rounds) -> Array:
    seen: dict[tuple[int, int], list[tuple[Tossing, float]]] = defaultdict(list)
    for number, played in enumerate(rounds, 1):
        for deal in played:
            assert deal.start.scores
            situation = situation_at(draft.situation, deal.start.scores)
            for seat, tossing in deal.tossings.items():
                if not tossing.flush:  # The picture knows only ranks.
                    seen[situation, _role(seat)].append((tossing, number / len(rounds)))
    ratios, keeps = 2 ** (draft.favour / FAVOUR_STEPS), [Keeps(draft, role) for role in (0, 1)]
    step = 1 - DAMPING if len(rounds) > 1 else 1
    for (situation, role), evidence in seen.items():
        if len(evidence) >= FEWEST_TOSSES:
            new = keeps[role].liking(*zip(*evidence, strict=True)) / draft.liking[role]
            ratios[situation, role] += step * (new - ratios[situation, role])
    favour: Array = np.round(np.log2(ratios) * FAVOUR_STEPS)
    return favour


def _shifts(draft: DraftTables, rounds: Rounds) -> Array:
    regions: dict[tuple[int, ...], dict[int, Evidence]] = defaultdict(lambda: defaultdict(list))
    needs = [
        np.argwhere(draft.situation == n).min(axis=0, initial=TARGET)
        for n in range(len(draft.shifts))
    ]
    region = np.digitize(needs, REGIONS).tolist()
    for number, played in enumerate(rounds, 1):
        for seat, scores, decision in (each for deal in played for each in deal.plays):
            situation = situation_at(draft.situation, scores)
            together = regions[_role(seat), *region[situation]]
            together[situation].append((decision, number / len(rounds)))
    machine, shifts = Engine(draft.packed()).machine, np.zeros(draft.shifts.shape)
    blind = np.where(np.arange(habit.HABITS) == habit.SCORE, 0, draft.habits).tolist()
    for (role, *_), together in regions.items():
        shared = _fit_habits(
            machine, [each for one in together.values() for each in one], blind, 1.5
        )
        for situation, evidence in together.items():
            shifts[situation, role] = np.subtract(
                _fit_habits(machine, evidence, shared, 0.5), blind
            )
    shifts[..., habit.SCORE] = 0
    return shifts


def _fit_habits(machine: Machine, evidence: Evidence, usual: Weights, spread: float) -> Weights:
    """Return the habits that best explain the evidence.

    The first habits weigh chances and points, and vary more than those for a rank or count.
    """
    spreads = [3 * spread] * habit.BOOK + [spread, 1e-4] + [spread] * (habit.HABITS - habit.COUNT)
    decisions, counts = zip(*evidence, strict=True)
    return fit(machine, decisions, counts, Prior.of(usual, spreads), usual, steps=6)
