"""The computer at every table."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crib.core.actions import Cut, Deal, Play, Toss
from crib.core.cards import PACK, Card, without
from crib.core.errors import CribError
from crib.core.events import Checked
from crib.core.facts import play_view, toss_view
from crib.core.game import Game
from crib.core.rules import TABLES, rules_for
from crib.core.view import Phase
from crib.players.allrounder import AllRounder, weigh_plays
from crib.players.classic import Classic
from crib.players.greedy import Greedy
from crib.players.loop import moves, play_game
from crib.players.roster import OPPONENTS, check_opponent, make_player, miscounts, opponents_at
from crib.storage.card_history import MemoryHistory
from tests.support import AnyLegal, cards

OTHERS = ["three", "partners", "five-card", "lowball"]


def everyone(rules, seed):
    return [*(make_player(name, seed, rules) for name in opponents_at(rules)), Greedy(seed)]


def tossing(table, hand, dealer_seat):
    rules = TABLES[table]
    facts = {"dealer": rules.side(dealer_seat) == 0, "scores": [0] * rules.sides}
    return toss_view(**facts, hand=cards(hand), rules=rules, dealer_seat=dealer_seat)


def playing(table, hand, played, dealer_seat, scores=None):
    """In `played`, "3KS" is the king of spades from the third seat to my left."""
    rules = TABLES[table]
    return play_view(
        dealer=rules.side(dealer_seat) == 0,
        scores=scores or [0] * rules.sides,
        hand=cards(hand),
        discards=cards("QC QD")[: rules.tossed],
        starter=Card("QH"),
        plays=tuple((int(word[0]), Card(word[1:])) for word in played.split()),
        rules=rules,
        dealer_seat=dealer_seat,
    )


@pytest.mark.exhaustive
@pytest.mark.parametrize("table", ["short", *OTHERS])
@settings(max_examples=3)
@given(seed=st.integers(0, 2**32))
def test_every_player_makes_only_legal_moves(table, seed, engine):
    """The game refuses any other."""
    rules = TABLES[table]
    for player in everyone(rules, seed):
        game = play_game([player] * rules.seats, rules=rules, seed=seed)
        assert max(game.scores) == rules.target


@pytest.mark.parametrize("table", OTHERS)
@settings(max_examples=10)
@given(seed=st.integers(0, 2**32))
def test_unseen_cards_never_change_a_choice(table, seed):
    rules, random = TABLES[table], Random(seed)
    steps = moves([AnyLegal(seed)] * rules.seats, Game.new(rules), seed)
    choosing = [g for _, g, _ in steps if g.phase in (Phase.TOSS, Phase.PLAY)]
    game = random.choice([g for g in choosing if len(g.pegging.plays) < 4])
    played = [card for _, card in game.pegging.plays]
    hidden = without(PACK, (*game.dealt[game.turn], game.starter, *played))
    swap = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))

    def swapped(held):
        return tuple(swap.get(card, card) for card in held)

    actions = [Deal(tuple(map(swapped, game.dealt)), swapped(game.crib[: rules.crib_from_pack]))]
    actions += [Toss(seat, swapped(toss)) for seat, toss in enumerate(game.tosses) if toss]
    actions += [Cut(game.starter)] if game.starter else []
    actions += [Play(*play) for play in game.pegging.plays]
    *_, (other, _) = Game.new(rules, dealer=game.dealer).replay(actions)
    other = other._replace(scores=game.scores)
    assert other.dealt != game.dealt
    assert [p.choose(game.view(game.turn)) for p in everyone(rules, seed)] == [
        p.choose(other.view(game.turn)) for p in everyone(rules, seed)
    ]


def test_it_feeds_a_partners_crib_and_starves_an_opponents():
    hand = "5H 7C 8D 9S KC"
    tosses = [AllRounder().choose(tossing("partners", hand, seat)) for seat in range(4)]
    assert tosses == [cards("5H"), cards("KC")] * 2


def test_at_five_card_it_breaks_a_hand_for_its_own_crib():
    hand = "5H 5C 2D 3S 4C"
    assert AllRounder().choose(tossing("five-card", hand, 0)) == cards("5C 5H")
    assert 5 not in {card.rank for card in AllRounder().choose(tossing("five-card", hand, 1))}


def test_at_lowball_it_gives_its_fives_away_and_shuns_points():
    assert AllRounder().choose(tossing("lowball", "5H 5C KD 9S 2C 7D", 1)) == cards("5C 5H")
    for table, scores in (("standard", True), ("lowball", False)):
        view = playing(table, "5H 9C 2D 3S", "1KS", 0)
        for player in (AllRounder(), Greedy(1)):
            assert (player.choose(view) == cards("5H")) is scores


@pytest.mark.parametrize("table", ["three", "partners"])
def test_it_does_not_lead_a_five_to_the_next_player(table):
    view = playing(table, "5H 4C 9D KS", "", TABLES[table].seats - 1)
    assert weigh_plays(view)[-1].cards == cards("5H")


def test_a_partners_points_are_its_own():
    """A lead is safe from the left at 4, and whatever comes after is the partner's to gain."""
    partners = weigh_plays(playing("partners", "4H 4C 4D 4S", "", 3))[0]
    three_handed = weigh_plays(playing("three", "4H 4C 4D 4S", "", 2))[0]
    assert partners.worth > 0 > three_handed.worth


def test_it_takes_a_risky_pair_that_wins_and_at_lowball_avoids_a_go_that_loses():
    view = playing("three", "7H 2C 3D KS", "27S", 1, scores=(119, 120, 0))
    assert AllRounder().choose(view) == cards("7H")
    view = playing("lowball", "AH 8C 7D", "1KS 0JS 12D", 0, scores=(120, 0))
    assert AllRounder().choose(view) == cards("AH")


def test_a_name_means_what_its_line_says():
    for table in OTHERS:
        for name, line in opponents_at(TABLES[table]).items():
            stands_in = isinstance(make_player(name, 1, TABLES[table]), AllRounder)
            assert stands_in == ("all-rounder" in line) == (name == "classic")
    assert opponents_at(rules_for("short", "muggins")) == OPPONENTS
    with pytest.raises(CribError, match="club always plays to score"):
        check_opponent(" Club", TABLES["lowball"])


@pytest.mark.parametrize("table", ["short", *OTHERS])
def test_classic_learns_only_where_its_history_applies(table):
    rules, history = TABLES[table], MemoryHistory()
    added = []
    history.add = added.append
    play_game([Classic(history)] * rules.seats, rules=rules, seed=1)
    assert bool(added) == (table == "short")


def test_only_novice_miscounts_and_misses_calls():
    def checks(name, games):
        players, rules = [make_player(name, 1)] * 2, rules_for("standard", "muggins")
        steps = (step for seed in range(games) for step in moves(players, Game.new(rules), seed))
        return [e for _, _, events in steps for e in events if isinstance(e, Checked)]

    counted = checks("novice", 15)
    short = [check for check in counted if check.claimed < check.worth]
    assert 0.05 < len([c for c in short if c.show]) / len([c for c in counted if c.show]) < 0.3
    assert {check.claimed - check.worth for check in counted if check.claimed > check.worth} <= {
        1,
        2,
    }
    assert any(check.claimed > check.worth for check in counted)
    assert {bool(check.called) for check in short} == {True, False}
    assert all(check.claimed == check.worth for check in checks("club", 2))
    assert list(filter(miscounts, OPPONENTS)) == ["novice"]
