"""The solver of the last holes on a small pack, against brute force on the core's own pegging."""

from collections import defaultdict

import numpy as np
import pytest

from crib.core.events import Pegged, SaidGo
from crib.engine.hands import FIRST, HANDS, KEEPS, number_of
from crib.training.draft import DraftTables
from crib.training.sixes import RANK_COUNTS, WHOLE_PACK, ways_from
from crib.training.solver.race import RaceSolver, Strategy, shows_after
from crib.training.solver.slots import ROOT
from tests.training.test_solver import SMALL_PACK, deals

pytestmark = pytest.mark.exhaustive


def chances(solver, play, pegging):
    """What the strategy plays from the hand in turn: the lowest card, if it has nothing to say."""
    slot, hand = ROOT, pegging.hands[pegging.turn]
    for seat, card in pegging.plays if len(hand) > 1 else ():
        slot = solver.below[slot, seat] + card.rank - 1
    start = solver.starts[slot, pegging.turn] + (number_of(hand) - FIRST[len(hand)]) * len(hand)
    weights = play[start : start + len(hand)] if len(hand) > 1 else np.zeros(1)
    if not weights.any():
        return {hand[0]: 1}
    return {card: w / weights.sum() for card, w in zip(hand, weights, strict=True) if w}


def best_reply(solver, play, seat, needs, worlds):
    """The seat's wins over worlds that it cannot tell apart. Each has what its shows are worth."""

    def after(moves):
        seen, wins = defaultdict(list), 0
        for weight, pegging, shows, card in moves:
            pegging, events = pegging.play(card)
            pegs = tuple((e.seat, e.points) for e in events if isinstance(e, Pegged))
            gos = tuple(e.seat for e in events if isinstance(e, SaidGo))
            seen[pegs, card.rank, gos, pegging.turn].append((weight, pegging, shows))
        for (pegs, *_), group in seen.items():
            left = list(needs)
            for by, points in pegs:
                left[by] -= points
                if left[by] <= 0:
                    wins += (by == seat) * sum(world[0] for world in group)
                    break
            else:
                wins += best_reply(solver, play, seat, tuple(left), group)
        return wins

    pegging = worlds[0][1]
    if pegging.turn is None:
        return sum(w * (shows[needs] if seat else 1 - shows[needs]) for w, _, shows in worlds)
    if pegging.turn == seat:
        return max(after([(*world, card) for world in worlds]) for card in pegging.playable())
    return after(
        (weight * chance, pegging, shows, card)
        for weight, pegging, shows in worlds
        for card, chance in chances(solver, play, pegging).items()
    )


def test_the_best_reply_equals_brute_force(engine):
    draft, needs = DraftTables.of(engine.tables), (3, 4)
    solver = RaceSolver(draft, [SMALL_PACK.get(rank, 0) for rank in range(1, 14)])
    play = solver.solve(needs, np.zeros((2, len(KEEPS))), 3).play
    keeps = draft.liking[:, KEEPS] * ways_from(WHOLE_PACK, RANK_COUNTS[KEEPS])
    found = solver.best_replies(needs, np.zeros_like(keeps), Strategy(keeps, play))
    no_heels, shows = np.array([44 + hand.count(10) for hand in HANDS]) / 48, shows_after(draft)
    for seat in (0, 1):
        by_keep = defaultdict(list)
        for weight, pegging in deals(draft.liking * no_heels):
            pair = [number_of(hand) - KEEPS.start for hand in pegging.hands]
            by_keep[pair[seat]].append((weight, pegging, shows[0, pair[0]] * shows[1, pair[1]]))
        for keep, worlds in by_keep.items():
            wins = best_reply(solver, play, seat, needs, worlds) / sum(world[0] for world in worlds)
            assert found[seat, keep] == pytest.approx(wins * no_heels[KEEPS[keep]], abs=1e-4)
