"""The compiled search against the reference, from the opponent's possible hands on."""

import random
from itertools import combinations
from math import comb, prod

import numpy as np
import pytest

from crib.core.cards import PACK, Card, without
from crib.core.events import Pegged
from crib.core.facts import THEM, play_view
from crib.core.game import Game
from crib.core.pegging import Pegging
from crib.core.scoring import hand_total, points_of, rank_points, score_play
from crib.core.view import Phase
from crib.engine.hands import number_of
from crib.engine.interface import QuestionKind
from crib.engine.question import Effort, needs
from crib.players.loop import moves
from crib.training.draft import DraftTables
from tests.engine.reference import Reference, their_odds
from tests.support import AnyLegal, cards


@pytest.fixture
def engine(engine):
    return engine.but(Effort(grain=0, solved=False))


def small_positions(count, scores, they_hold=2):
    chance = random.Random(1)
    for seed in range(count):
        game = Game.new(dealer=0, scores=scores(chance))
        views = []
        for _, game, _ in moves([AnyLegal(seed), AnyLegal(-seed)], game, seed):  # noqa: B020
            if game.phase in (Phase.SHOW, Phase.OVER):
                break
            if game.phase is Phase.PLAY and game.view(game.turn).held[1 - game.turn] <= they_hold:
                views.append(game.view(game.turn))
        yield from views[:2]


def worlds_of(engine, view, needs):
    """Each hand that fits the plays so far, found by replaying the deal with it."""
    them = 1 - view.seat
    played = tuple(card for seat, card in view.plays if seat == them)
    unseen = without(PACK, (*view.dealt, view.starter, *played))
    worlds, tables = [], DraftTables.of(engine.tables)
    for rest in {number_of(c): c for c in combinations(unseen, view.held[them])}.values():
        ranks = [card.rank for card in rest]
        weight = prod(comb(sum(c.rank == r for c in unseen), ranks.count(r)) for r in set(ranks))
        role, keep = int(not view.owns_crib), number_of(played + rest)
        weight *= tables.liking[role, keep]
        hands = (view.kept, played + rest)[:: -1 if view.seat else 1]
        pegging, theirs, pegs = Pegging(hands, 1 - view.dealer), [], np.zeros(2, int)
        for seat, card in view.plays:
            if pegging.turn != seat or card not in pegging.playable():
                break
            if seat == them:
                theirs.append((pegging, card, pegs.copy()))
            pegging, events = pegging.play(card)
            for event in events:
                if isinstance(event, Pegged):
                    pegs[int(event.seat == them)] += event.points
        if (pegging.plays, pegging.turn, pegging.total) == (view.plays, view.seat, view.total):
            if needs:
                heels = 2 * (view.starter.rank == 11) * np.array([1 - role, role])
                at_the_toss = np.minimum(needs + pegs + heels, 121)[:: 1 if role else -1]
                weight *= 2 ** (tables.favour[tables.situation[tuple(at_the_toss)], role, keep] / 4)
            for before, card, then in theirs:
                need = needs and (needs + pegs - then).tolist()
                alike = sum(other.rank == card.rank for other in before.hands[them])
                weight *= their_odds(engine, before, view, need)[card.rank - 1] / alike
            worlds.append((weight, pegging, played + rest))
    total = sum(world[0] for world in worlds)
    return [(weight / total, *rest) for weight, *rest in worlds]


@pytest.mark.exhaustive
def test_net_points_equal_the_reference(engine):
    views = [*small_positions(12, lambda _: (0, 0)), next(small_positions(1, lambda _: (0, 0), 3))]
    for view in views:
        worlds = worlds_of(engine, view, None)
        reference = Reference(engine, view, (1000, 1000), lambda *_: 0)
        for option in engine.plays(view, board=False):
            _, points = reference.after([(*world, option.card) for world in worlds], (0, 0))
            assert option.points == pytest.approx(points, abs=1e-4)
            assert option.now == points_of(score_play(view.pile, option.card))


@pytest.mark.exhaustive
def test_win_chances_equal_the_reference_near_the_end(engine):
    def scores(chance):
        return chance.randrange(108, 120), chance.randrange(108, 120)

    checked = 0
    for view in small_positions(60, scores):
        played = [card for seat, card in view.plays if seat != view.seat]
        if len({card.suit for card in played}) == 1:
            continue  # The reference leaves a flush out.
        options = engine.plays(view)
        leaf = np.frombuffer(engine.about_the_play(QuestionKind.LEAF, view), "f4").reshape(
            32, 64, 4
        )[..., 0]
        nobs = next(c for c in PACK if (c.code[0], c.suit) == ("J", view.starter.suit))
        jacks = [c for c in without(PACK, (*view.dealt, view.starter, *played)) if c.rank == 11]

        def at_the_end(mine, theirs, keep, *, view=view, leaf=leaf, seen=(played, nobs, jacks)):
            played, nobs, jacks = seen
            if not view.owns_crib and mine + hand_total(view.kept, view.starter) >= needs(view)[0]:
                return 1
            count = theirs + rank_points(keep, view.starter) + (nobs in played)
            chance = sum(c.rank == 11 for c in keep[len(played) :]) * (nobs in jacks)
            chance /= max(len(jacks), 1)
            return np.dot(leaf[mine, count : count + 2], (1 - chance, chance))

        worlds = worlds_of(engine, view, needs(view))
        reference = Reference(engine, view, needs(view), at_the_end)
        for option in options:
            win, _ = reference.after([(*world, option.card) for world in worlds], (0, 0))
            assert option.win == pytest.approx(win, abs=1e-4)
            checked += 0.01 < win < 0.99
    assert checked > 20


def test_holdings_are_the_hands_that_fit_the_plays(engine):
    for view in small_positions(25, lambda luck: (luck.randrange(90, 118), 110)):
        expected = {
            tuple(sorted(card.rank for card in pegging.hands[1 - view.seat])): weight
            for weight, pegging, _ in worlds_of(engine, view, needs(view))
        }
        found = {holding.ranks: holding.chance for holding in engine.holdings(view)}
        assert found == pytest.approx(expected, abs=1e-6)


def test_what_a_lead_implies_is_what_dealing_every_hand_shows(engine):
    """The opponent keeps any four cards, and leads any of its ranks."""
    mine, starter, lead = cards("AC 4D 9H KS 2C QD"), Card("JS"), Card("KH")
    led, with_twin = 0, 0
    for keep in combinations([card.rank for card in without(PACK, (*mine, starter))], 4):
        chance = (lead.rank in keep) / len(set(keep))
        led += chance
        with_twin += chance * (keep.count(lead.rank) > 1)
    tables = engine.tables
    aimless = engine.but(habits=[0] * len(tables.habits), liking=[1] * len(tables.liking))
    facts = {"hand": mine[:4], "discards": mine[4:], "starter": starter}
    view = play_view(dealer=True, scores=(0, 0), plays=((THEM, lead),), **facts)
    believed = sum(h.chance for h in aimless.holdings(view) if lead.rank in h.ranks)
    assert believed == pytest.approx(with_twin / led)


def test_sampling_the_first_cards_stays_close_to_the_exact_search(engine):
    for view in small_positions(4, lambda _: (60, 60), they_hold=4):
        exact = {option.card: option.win for option in engine.plays(view)}
        sampled = {option.card: option.win for option in engine.but(Effort()).plays(view)}
        assert sampled == pytest.approx(exact, abs=0.01)
