"""Seeded random games at every table, counted in every way, held to the same checks."""

import random
from contextlib import suppress
from dataclasses import fields, is_dataclass

import pytest

from crib.api.play import open_home
from crib.core.actions import Call, Claim, Cut, Deal, Play, Show
from crib.core.cards import Card
from crib.core.errors import InvalidRulesError
from crib.core.events import CountEnded, DealEnded, LaidDown, Pegged, Played, Showed, Won, seen_by
from crib.core.game import Game
from crib.core.rules import TABLES, Counting, rules_for
from crib.features.records.exporting import export_game
from crib.features.records.format.reader import read_records
from crib.features.records.format.record import ABANDONED, FINISHED, Headers
from crib.features.records.format.writer import settled, write_record
from crib.features.records.importing import import_lines
from crib.features.records.replay import checked_moves
from crib.notation.actions import read_action, write_action
from crib.notation.files import Line
from crib.players.loop import moves
from crib.storage import games
from crib.storage.people import Person
from crib.table.prompts import Answer, Ask
from tests.support import AnyLegal
from tests.windows import sit, view_of

SEEDS = range(2)


def every_way():
    for table in TABLES:
        for counting in Counting:
            with suppress(InvalidRulesError):
                rules_for(table, counting)
                yield table, counting.value


class Careless(AnyLegal):
    def claim(self, view):
        return min(max(super().claim(view) + self.random.choice((0, 0, 0, 0, -2, -1, 1)), 0), 29)

    def call(self, view):
        return self.random.choice((super().call(view), super().call(view), 0, 1))


@pytest.fixture(scope="module", params=list(every_way()), ids="-".join)
def way(request):
    return request.param


@pytest.fixture(scope="module")
def played(way):
    """Games, each a list of (game before, action, game after, events)."""
    rules, found = rules_for(*way), []
    for seed in SEEDS:
        before, steps = Game.new(rules), []
        players = [Careless(10 * seed + seat) for seat in range(rules.seats)]
        for action, game, events in moves(players, before, seed):
            steps.append((before, action, game, events))
            before = game
        found.append(steps)
    return found


def cards_in(thing):
    if isinstance(thing, Card):
        return {thing}
    if is_dataclass(thing):
        thing = [getattr(thing, field.name) for field in fields(thing)]
    return set().union(*map(cards_in, thing)) if isinstance(thing, (tuple, list)) else set()


def lines_of(text):
    return [Line(n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip()]


def test_only_muggins_at_lowball_is_left_out():
    assert len(list(every_way())) == len(TABLES) * len(Counting) - 1


def test_no_card_is_used_twice(played):
    deals = [e.deal for steps in played for *_, es in steps for e in es if isinstance(e, DealEnded)]
    assert deals
    for deal in deals:
        rules = deal.rules
        kept = [card for seat in range(rules.seats) for card in deal.kept(seat)]
        assert len({*kept, *deal.crib, deal.starter}) == rules.seats * rules.kept + 5
        assert len(set(deal.plays)) == len(deal.plays)
        assert all(card in deal.kept(seat) for seat, card in deal.plays)
        if deal.complete and not rules.one_count:
            assert len(deal.plays) == len(kept)


def test_the_play_and_the_show_go_left_from_the_dealer(played):
    for steps in played:
        for before, action, game, events in steps:
            seats = game.rules.seats
            if isinstance(action, Cut):
                last, count, counts = game.dealer, 0, 0
                hands = [set(hand) for hand in game.pegging.hands]
                shows = [(game.dealer + n) % seats for n in range(1, seats + 1)] + [game.dealer]
            elif isinstance(action, (Play, Show)):
                around = [(last + n) % seats for n in range(1, seats + 1)]
                able = [s for s in around if any(count + card.value <= 31 for card in hands[s])]
                if isinstance(action, Show):
                    assert counts == 1 if game.rules.one_count else not any(hands)
                    assert action.seat == shows.pop(0)
                else:
                    assert action.seat == able[0]
                    assert not (game.rules.one_count and counts)
                    hands[action.seat].remove(action.card)
                    last, count = action.seat, count + action.card.value
                    assert events[0] == Played(last, action.card, count)
            elif isinstance(action, Claim):
                assert action.seat == before.reckoning.seat
            elif isinstance(action, Call):
                assert action.seat == (before.reckoning.seat + 1) % seats
            if CountEnded() in events:
                assert all(count + card.value > 31 for hand in hands for card in hand)
                count, counts = 0, counts + 1


def test_scores_equal_their_events(played):
    for steps in played:
        rules = steps[0][0].rules
        scores = [0] * rules.sides
        for *_, game, events in steps:
            for event in events:
                if isinstance(event, (Pegged, Showed)):
                    assert max(scores) < rules.target
                    assert event.points + event.missed == sum(item.points for item in event.items)
                    assert not event.missed or rules.counting is Counting.MUGGINS
                    scores[event.seat % rules.sides] += event.points
            assert game.scores == tuple(min(score, rules.target) for score in scores)
        best = min(scores) if rules.lowball else max(scores)
        assert events[-1] == Won(scores.index(best), game.scores, rules.skunk(min(scores)))
        assert game.winner == scores.index(best)


def test_no_hidden_card_is_in_a_view_or_an_event(played):
    face_up = set()
    for _, action, game, events in played[0]:
        if isinstance(action, Deal):
            face_up = set()
        elif isinstance(action, (Cut, Play)):
            face_up |= cards_in(action)
        elif isinstance(action, Show):
            assert isinstance(events[0], (Showed, LaidDown))
            face_up |= set(events[0].cards)
        for seat in range(game.rules.seats if game.deal_number else 0):
            seen = [seen_by(event, seat) for event in events if not isinstance(event, DealEnded)]
            assert cards_in([game.view(seat), seen]) <= face_up | set(game.dealt[seat])


def test_nothing_is_pegged_until_a_count_is_agreed(played):
    for steps in played:
        for before, _, game, events in steps:
            if game.reckoning:
                assert game.scores == before.scores
                assert not any(isinstance(event, (Pegged, Showed)) for event in events)


def test_stored_actions_resume_the_game_at_every_point(played):
    for steps in played:
        actions = [read_action(write_action(action)) for _, action, _, _ in steps]
        assert list(steps[0][0].replay(actions)) == [step[2:] for step in steps]


def test_a_record_from_any_point_reads_back_as_the_same_game(way, played):
    for seed, steps in zip(SEEDS, played, strict=True):
        story = [(action, (game, events)) for _, action, game, events in steps]
        dealt = next(at for at, (action, _) in enumerate(story) if isinstance(action, Deal))
        # Every point of one first deal, and the end of every game.
        points = [at for at in range(dealt + 1, len(story)) if story[at][1][0].deal_number == 1]
        for end in [*(points if seed == 0 else ()), len(story)]:
            status = FINISHED if end == len(story) else ABANDONED
            heading = Headers("Ada", table=way[0], counting=way[1], status=status, seed=seed)
            text = write_record(heading, story[:end])
            (record,) = read_records(lines_of(text), "Ada")
            again, _ = checked_moves(record)
            assert write_record(record.headers, again) == text
            assert [step[0].scores for _, step in again] == [
                step[0].scores for _, step in settled(story[:end])
            ]


def test_a_live_game_resumes_and_exports_wherever_it_is_left(way, home, tmp_path):
    table, counting = way
    chance, person = random.Random(1), Careless(1)
    with open_home(home, seed=5) as here:
        window = sit(here, opponent="novice", table=table, counting=counting)
        update = window.look()
        while update.frames[-1].deal < 2 or update.prompt.ask is not Ask.PLAY:
            view = view_of(window)
            match update.prompt.ask:
                case Ask.TOSS | Ask.PLAY:
                    window.answer(Answer(person.choose(view)))
                case Ask.CLAIM:
                    window.answer(Answer(points=person.claim(view)))
                case Ask.CALL:
                    window.answer(Answer(points=person.call(view)))
                case _:
                    window.answer(Answer())
            update = window.look()
            if chance.random() < 0.1:
                with open_home(home) as later:
                    resumed = sit(later)
                    assert (resumed.prompt(), resumed.table.moves) == (
                        update.prompt,
                        window.table.moves,
                    )
                frame = update.frames[-1]
                text = export_game(here.db, window.table.stored)
                assert text.count("Starter:") == max(frame.deal - (not frame.deal_over), 0)
        window.answer(Answer(update.prompt.playable[:1]))
        window.abandon()
        text = export_game(here.db, window.table.stored)
        assert import_lines(here.db, lines_of(text), "it", Person("Ada")).known == 1
    with open_home(tmp_path / "elsewhere") as other:
        (number,) = import_lines(other.db, lines_of(text), "it", Person("Ada")).added
        assert export_game(other.db, games.get_game(other.db, number)) == text
