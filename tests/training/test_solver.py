"""The solver on a small pack, against brute force on the core's own pegging."""

import json
import random
from collections import Counter, defaultdict
from itertools import combinations
from math import comb, prod

import numpy as np
import pytest

from crib.core.cards import PACK, Card
from crib.core.events import Pegged, SaidGo
from crib.core.facts import play_view, toss_view
from crib.core.pegging import Pegging
from crib.core.rules import rules_for
from crib.engine import loading
from crib.engine.analysis import Engine
from crib.engine.hands import FIRST, number_of
from crib.engine.knowledge import SAMPLED_TABLES
from crib.engine.par import PAR
from crib.engine.sampler import Sampler
from crib.engine.tables import BOOK, SOLUTIONS, TABLES, Tables, read
from crib.training.draft import DraftTables
from crib.training.solver.packing import pack, unpack
from crib.training.solver.slots import ROOT
from crib.training.solver.solver import Solver
from tests.support import cards

pytestmark = pytest.mark.exhaustive

# High enough for gos and 31s, and low enough for fifteens, runs and a count of five cards.
SMALL_PACK = {2: 1, 5: 2, 6: 1, 7: 2, 10: 2, 13: 1}


def deals(liking):
    """Every pair of keeps from the small pack, pone's first, with its chance."""
    ranks = list(Counter(SMALL_PACK).elements())
    pairs = {
        (pone, dealer)
        for pone in combinations(ranks, 4)
        for dealer in combinations(sorted((Counter(ranks) - Counter(pone)).elements()), 4)
    }
    found = []
    for pone, dealer in sorted(pairs):
        ways = prod(
            comb(n, pone.count(r)) * comb(n - pone.count(r), dealer.count(r))
            for r, n in SMALL_PACK.items()
        )
        hands = tuple(
            tuple(Card.of(rank, suit) for rank, suit in zip(hand, "CDHS", strict=True))
            for hand in (pone, dealer)
        )
        found.append(
            (ways * liking[0, number_of(hands[0])] * liking[1, number_of(hands[1])], hands)
        )
    total = sum(weight for weight, _ in found)
    return [(weight / total, Pegging(hands, 0)) for weight, hands in found]


def chances(solver, strategy, pegging):
    """What the strategy plays from the hand in turn."""
    slot = ROOT
    for seat, card in pegging.plays:
        slot = solver.below[slot, seat] + card.rank - 1
    hand = pegging.hands[pegging.turn]
    start = solver.starts[slot, pegging.turn] + (number_of(hand) - FIRST[len(hand)]) * len(hand)
    firsts = {card.rank: card for card in reversed(pegging.playable())}.values()
    weights = {c: strategy[start + hand.index(c)] if len(hand) > 1 else 1 for c in firsts}
    return {card: weight / sum(weights.values()) for card, weight in weights.items()}


def best_reply(solver, strategy, seat, worlds):
    """The seat's net points over worlds that it cannot tell apart."""

    def after(moves):
        points, seen = 0, defaultdict(list)
        for weight, pegging, card in moves:
            pegging, events = pegging.play(card)
            pegged = [e for e in events if isinstance(e, Pegged)]
            points += weight * sum(e.points if e.seat == seat else -e.points for e in pegged)
            gos = tuple(e.seat for e in events if isinstance(e, SaidGo))
            seen[card.rank, gos, pegging.turn, pegging.total].append((weight, pegging))
        return points + sum(best_reply(solver, strategy, seat, group) for group in seen.values())

    pegging = worlds[0][1]
    if pegging.turn is None:
        return 0
    if pegging.turn == seat:
        return max(after([(*world, card) for world in worlds]) for card in pegging.playable())
    return after(
        (weight * chance, pegging, card)
        for weight, pegging in worlds
        for card, chance in chances(solver, strategy, pegging).items()
    )


@pytest.fixture(scope="module")
def new_solver(engine):
    return lambda: Solver(
        DraftTables.of(engine.tables), [SMALL_PACK.get(rank, 0) for rank in range(1, 14)]
    )


def test_the_best_reply_equals_brute_force(new_solver, engine):
    solver = new_solver()
    seed = random.Random(1).getrandbits(32)
    strategy = np.random.default_rng(seed).uniform(0.1, 1, len(solver.average)).astype("f4")
    for seat, found in enumerate(solver.best_replies(strategy)):
        by_hand = defaultdict(list)
        for weight, pegging in deals(DraftTables.of(engine.tables).liking):
            by_hand[pegging.hands[seat]].append((weight, pegging))
        expected = sum(best_reply(solver, strategy, seat, worlds) for worlds in by_hand.values())
        assert found == pytest.approx(expected, abs=1e-4)


def test_it_converges_resumes_and_survives_packing(new_solver, tmp_path):
    solver, resumed = new_solver(), new_solver()
    assert solver.exploitability(solver.average) > 0.3
    for _ in range(59):
        solver.iterate()
    solver.save(tmp_path / "checkpoint.npz")
    resumed.restore(tmp_path / "checkpoint.npz")
    for either in (solver, resumed):
        either.iterate()
    assert (resumed.average == solver.average).all()
    assert -1e-5 < solver.exploitability(solver.average) < 0.005
    assert solver.exploitability(unpack(solver, pack(solver))) < 0.03


def test_the_engine_reads_the_book_as_it_was_written(new_solver, engine):
    solver, luck, compared = new_solver(), random.Random(1), 0
    for _ in range(5):
        solver.iterate()
    book = pack(solver)
    reader, strategy = Engine(engine.tables, lambda: book), unpack(solver, book)
    seat = play_view(
        dealer=False, scores=(0, 0), plays=(), hand=PACK[:4], discards=PACK[4:6], starter=PACK[6]
    )
    for _, pegging in luck.sample(deals(DraftTables.of(engine.tables).liking), 100):
        kept = pegging.hands
        while (turn := pegging.turn) is not None and len(pegging.hands[turn]) > 1:
            view = seat._replace(
                seat=turn,
                turn=turn,
                dealt=kept[turn] + seat.tossed,
                plays=pegging.plays,
                total=pegging.total,
            )
            written = chances(solver, strategy, pegging)
            expected = {card.rank: chance for card, chance in written.items() if chance}
            assert reader.book_odds(view) == pytest.approx(expected)
            pegging, _ = pegging.play(luck.choices(list(written), list(written.values()))[0])
            compared += 1
    assert compared > 400


def test_the_tables_rebuild_from_nothing(crib, engine, tmp_path):
    assert crib("tables", tmp_path, "--quick").status == 0
    shipped = {PAR.name, *(path.name for path in TABLES.parent.glob("*.xz"))}
    assert {path.name for path in tmp_path.glob("*.*")} == shipped
    assert json.loads((tmp_path / PAR.name).read_text())[1] == pytest.approx(26, abs=2)
    rebuilt = Tables(read(tmp_path / TABLES.name))
    for exact in ("piles", "show"):
        assert rebuilt.part(exact) == engine.tables.part(exact)
    fresh = Engine(
        rebuilt, lambda: read(tmp_path / BOOK.name), lambda: read(tmp_path / SOLUTIONS.name)
    )
    view = toss_view(dealer=True, scores=(0, 0), hand=cards("5H 7H JD QD QS KD"))
    assert fresh.tosses(view)[0].toss == cards("5H 7H")
    assert fresh.tosses(view._replace(scores=(118, 118)))[0].win > 0
    assert sum(fresh.solved_odds(view._replace(scores=(118, 118))).values()) == pytest.approx(1)
    for table in SAMPLED_TABLES:
        rules, sampler = rules_for(table), Sampler(fresh.machine, read(tmp_path / f"{table}.xz"))
        level = (30,) * rules.sides
        known = loading.evaluator(rules).chances_before_deal(rules, level, 0)
        assert sampler.chances_before_deal(rules, level, 0) == pytest.approx(known, abs=0.04)
