"""From nothing to one table's knowledge: the play and the keeps by turns, and then the outcomes."""

from dataclasses import dataclass, replace
from functools import partial
from struct import pack

import numpy as np

from crib.core.rules import TABLES, Rules
from crib.core.shuffle import derive_seed
from crib.engine.interface import QuestionKind
from crib.engine.knowledge import FEATURES, LAYOUT, WIDTH, shape_of
from crib.engine.machine import Machine
from crib.engine.tables import Tables
from crib.training.draft import Array, DraftTables, rounded
from crib.training.sampled.draft import DraftKnowledge
from crib.training.sampled.keeps import SoundKeeps, smoothed
from crib.training.sampled.outcomes import outcome_table
from crib.training.workshop import Workshop

PLAIN_PLAYERS = 0.35
"""The share of them in self-play, so that the network learns to meet both kinds."""
FIRST_RATE, LAST_RATE = 2e-3, 4e-5
STEPS = 8
"""Of the falling rate of learning, in each round."""
DEALS_AT_ONCE = 20_000
"""`MOST_DEALS_SCORED`, in c/sampling.h."""


@dataclass(frozen=True, slots=True)
class Schooling:
    """How much self-play a table gets."""

    for_each_keep: tuple[int, ...]
    """Deals that each seat plays with each keep, after each round."""
    deals: int
    """In each round, for the network."""
    hands: int
    """Dealt, to see what is kept."""
    scored: int
    """Deals, for the outcomes."""


def learn_table(shop: Workshop, tables: Tables, table: str, schooling: Schooling) -> bytes:
    """Return a table's knowledge, packed."""
    rules, machine = TABLES[table], Machine(tables.packed, None)
    keeps = SoundKeeps(rules, DraftTables.of(tables).show, schooling.hands)
    rounds = len(schooling.for_each_keep)
    rates = np.geomspace(FIRST_RATE, LAST_RATE, rounds * STEPS).reshape(rounds, STEPS)

    def practise(draft: DraftKnowledge, kind: QuestionKind, *practice: float) -> bytes:
        asked = pack("<2I2f", derive_seed(0, repr(practice)) % 2**32, *practice[1:])
        return machine.ask(kind, asked, knowledge=draft.packed())

    def one_round(draft: DraftKnowledge, number: int) -> DraftKnowledge:
        for step, rate in enumerate(rates[number]):
            practice = step, schooling.deals // STEPS, PLAIN_PLAYERS, float(rate)
            network = practise(draft, QuestionKind.LEARN_TO_PEG, *practice)
            draft = replace(draft, network=_floats(network, "network"))
        deals = schooling.for_each_keep[number]
        found = practise(draft, QuestionKind.PEG_EVERY_KEEP, number, deals, PLAIN_PLAYERS, 0)
        return _with_keeps(draft, keeps, smoothed(_floats(found, "pegging"), rules, deals))

    draft = _with_keeps(_blank(rules), keeps, np.zeros(LAYOUT["pegging"][1]))
    for number in shop.track(range(rounds), f"Learning {table}"):
        draft = shop.once(f"{table}-{number}", partial(one_round, draft, number))
    scorings = b"".join(
        practise(draft, QuestionKind.SCORE_DEALS, done, min(schooling.scored, DEALS_AT_ONCE), 0, 0)
        for done in range(0, schooling.scored, DEALS_AT_ONCE)
    )
    place, outcomes = outcome_table(rules, np.frombuffer(scorings, np.uint8).reshape(-1, 32, 2))
    return replace(
        draft,
        shape=np.array([*shape_of(rules), len(outcomes)]),
        network=rounded(draft.network, 9),
        place=place,
        outcomes=np.round(outcomes * 2**13) / 2**13,
    ).packed()


def _blank(rules: Rules) -> DraftKnowledge:
    network = np.random.default_rng(0).normal(0, 0.05, (FEATURES + 1, WIDTH))
    network[-1] = np.resize((0.25, -0.25), WIDTH)
    return DraftKnowledge(
        shape=np.array([*shape_of(rules), 0]),
        flush=np.zeros(1),
        liking=np.ones(LAYOUT["liking"][1]),
        pegging=np.zeros(1),
        network=network,
        place=np.zeros(1),
        outcomes=np.zeros(0),
    )


def _with_keeps(draft: DraftKnowledge, keeps: SoundKeeps, pegging: Array) -> DraftKnowledge:
    """Return the draft with the keeps that suit that play.

    Each seat's tosses change what the others' are worth, so this goes round twice.
    """
    liking, _ = keeps.choose(pegging, draft.liking)
    liking, flush = keeps.choose(pegging, liking)
    return replace(draft, pegging=rounded(pegging, 9), liking=rounded(liking, 8), flush=flush)


def _floats(answer: bytes, part: str) -> Array:
    return np.frombuffer(answer, "<f4").reshape(LAYOUT[part][1])
