"""What must hold in every legal game, at every table."""

from dataclasses import fields, is_dataclass
from itertools import groupby, pairwise

import pytest

from crib.core.actions import Play
from crib.core.cards import Card
from crib.core.events import (
    CountEnded,
    DealEnded,
    Drew,
    Pegged,
    Played,
    SaidGo,
    Showed,
    StarterCut,
    Won,
    seen_by,
)
from crib.core.game import Game
from crib.core.rules import Rules
from crib.core.scoring import Kind, points_of
from crib.core.view import Phase
from crib.notation.actions import read_action, write_action
from crib.players.loop import moves
from tests.support import AnyLegal

GAMES = 20
TABLES = {
    "standard": Rules(),
    "short": Rules(target=61, skunk_lines=(30,)),
    "three": Rules(seats=3, sides=3, dealt=5, tossed=1, skunk_lines=()),
    "partners": Rules(seats=4, dealt=5, tossed=1),
}


@pytest.fixture(scope="module", params=TABLES)
def rules(request):
    return TABLES[request.param]


@pytest.fixture(scope="module")
def games(rules):
    """Each game as a list of (action, game after it, events)."""
    players = [AnyLegal(seat) for seat in range(rules.seats)]
    return [list(moves(players, Game.new(rules), seed)) for seed in range(GAMES)]


@pytest.fixture(scope="module")
def steps(games):
    return [step for game in games for step in game]


def events_of(steps, kind=object):
    return [event for _, _, events in steps for event in events if isinstance(event, kind)]


def cards_in(thing):
    """Every card in a value, however deep, so that a field added later is checked too."""
    if isinstance(thing, Card):
        return {thing}
    if is_dataclass(thing):
        thing = [getattr(thing, field.name) for field in fields(thing)]
    if isinstance(thing, dict):
        thing = list(thing.items())
    if isinstance(thing, (tuple, list, set, frozenset)):
        return set().union(*map(cards_in, thing))
    return set()


def around(rules, seat):
    """Every seat, beginning on the left of this one."""
    return [(seat + step) % rules.seats for step in range(1, rules.seats + 1)]


def test_every_card_is_in_one_place(rules, steps):
    for _, game, _ in steps:
        if game.starter:
            played = [card for _, card in game.pegging.plays]
            table = [*sum(game.pegging.hands, game.crib), *played, game.starter]
            assert len(table) == len(set(table)) == rules.seats * 4 + 5


def test_the_count_is_the_sum_of_its_cards_and_never_passes_31(games):
    for game in games:
        count = 0
        for event in events_of(game, (Played, CountEnded)):
            count = count + event.card.value if isinstance(event, Played) else 0
            assert getattr(event, "count", 0) == count <= 31


def test_the_scores_are_the_sum_of_the_events(rules, games):
    for steps in games:
        scores, back_pegs = [0] * rules.sides, [0] * rules.sides
        for step in steps:
            for event in events_of([step], (Pegged, Showed)):
                assert max(scores) < rules.target
                assert event.points == points_of(event.items)
                if event.points:
                    side = event.seat % rules.sides
                    back_pegs[side] = scores[side]
                    scores[side] = min(scores[side] + event.points, rules.target)
            game = step[1]
            assert (game.scores, game.back_pegs) == (tuple(scores), tuple(back_pegs))
        assert events_of(steps, Won) == events_of(steps)[-1:]
        assert game.winner == scores.index(rules.target)


def test_the_turn_passes_to_the_first_on_the_left_who_can_play(rules, games):
    for steps in games:
        for (_, before, _), (action, game, _) in pairwise(steps):
            if not isinstance(action, Play):
                continue
            if not before.pegging.plays:
                assert action.seat == around(rules, game.dealer)[0]
            if game.phase is Phase.PLAY:
                hands, seats = game.pegging.hands, around(rules, action.seat)
                room = 31 - before.pegging.total - action.card.value
                able = [seat for seat in seats if any(card.value <= room for card in hands[seat])]
                assert game.turn == (able or [seat for seat in seats if hands[seat]])[0]
                assert bool(game.pegging.pile) == bool(able)


def test_each_count_ends_with_one_go_last_card_or_31(games):
    endings = {Kind.GO: 1, Kind.LAST_CARD: 1, Kind.THIRTY_ONE: 2}
    for steps in games:
        counts = groupby(events_of(steps), key=lambda event: isinstance(event, CountEnded))
        for count in [list(events) for ended, events in counts if not ended][:-1]:
            last = [event for event in count if isinstance(event, Played)][-1]
            pegs = [(e.seat, item) for e in count if isinstance(e, Pegged) for item in e.items]
            ((seat, item),) = [(seat, item) for seat, item in pegs if item.kind in endings]
            assert (seat, item.points) == (last.seat, 2 if last.count == 31 else 1)
            gos = [event.seat for event in count if isinstance(event, SaidGo)]
            assert len(gos) == len(set(gos))


def test_only_a_seat_with_cards_that_do_not_fit_says_go(steps):
    assert events_of(steps, SaidGo)
    for step in steps:
        for go in events_of([step], SaidGo):
            hand, count = step[1].pegging.hands[go.seat], step[2][0].count
            assert hand and all(count + card.value > 31 for card in hand)


def test_the_show_goes_left_from_the_dealer_and_so_does_the_deal(rules, games):
    for steps in games:
        shown, dealers = [], []
        for event in events_of(steps, (Showed, DealEnded)):
            if isinstance(event, Showed):
                shown.append((event.seat, event.cards, event.crib))
                continue
            deal = event.deal
            order = [(seat, deal.kept(seat), False) for seat in around(rules, deal.dealer)]
            order.append((deal.dealer, deal.crib, True))
            assert shown == order[: len(shown)]
            assert deal.complete == (shown == order)
            shown = []
            dealers.append(deal.dealer)
        assert dealers[1:] == [around(rules, dealer)[0] for dealer in dealers[:-1]]


def test_no_seat_is_shown_a_hidden_card(rules, games):
    for steps in games[:5]:
        for _, game, events in steps:
            face_up = {game.starter} | {card for _, card in game.pegging.plays}
            for seat in range(rules.seats):
                known = face_up | set(game.dealt[seat])
                assert cards_in(game.view(seat)) <= known
                for event in events:
                    # These turn cards face up for everyone.
                    if not isinstance(event, (Drew, StarterCut, Showed, DealEnded)):
                        assert cards_in(seen_by(event, seat)) <= known


def test_a_game_replays_from_its_written_actions(rules, games):
    for steps in games:
        actions = [read_action(write_action(action)) for action, _, _ in steps]
        assert list(Game.new(rules).replay(actions)) == [step[1:] for step in steps]
