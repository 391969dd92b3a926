"""Learning an opponent from the cards alone."""

from functools import cache

import pytest

from crib.core.cards import Card
from crib.core.events import DealEnded
from crib.core.facts import ME, THEM, play_view, toss_view
from crib.core.game import Game
from crib.core.view import Phase
from crib.players.base import Player
from crib.players.club import Club
from crib.players.loop import moves
from tests.support import cards


class Extreme(Player):
    """Plays and tosses its highest cards, or its lowest."""

    def __init__(self, highest):
        self.highest = highest

    def choose(self, view):
        tossing = view.phase is Phase.TOSS
        in_order = sorted(view.hand if tossing else view.playable, reverse=self.highest)
        return tuple(in_order[: 2 if tossing else 1])


@cache
def deals(highest):
    played = (moves([Club(), Extreme(highest)], Game.new(), seed) for seed in range(15))
    events = [event for game in played for _, _, events in game for event in events]
    return [e.deal for e in events if isinstance(e, DealEnded) and e.deal.complete]


@pytest.fixture
def profile(engine):
    from crib.engine.profile import Profile

    return Profile(engine)


def shown(profile, some_deals):
    for deal in some_deals:
        profile.observe(deal, 1)
        profile.engine()
    return profile.engine()


def holds_nothing_above_a_led_seven(engine):
    facts = {"hand": cards("AC 4D 9H KS"), "discards": cards("2C QD"), "starter": Card("JS")}
    view = play_view(dealer=True, scores=(0, 0), plays=((THEM, Card("7H")),), **facts)
    assert view.turn == ME
    return sum(holding.chance for holding in engine.holdings(view) if max(holding.ranks) <= 7)


@pytest.mark.exhaustive
def test_it_starts_as_against_a_stranger_and_moves_with_the_evidence(profile, engine):
    sound = holds_nothing_above_a_led_seven(engine)
    stranger = holds_nothing_above_a_led_seven(engine.against_a_stranger())
    assert holds_nothing_above_a_led_seven(profile.engine()) == stranger < 0.4
    after_one = holds_nothing_above_a_led_seven(shown(profile, deals(True)[:1]))
    after_many = holds_nothing_above_a_led_seven(shown(profile, deals(True)[1:]))
    assert after_one < 0.7 < after_many
    assert holds_nothing_above_a_led_seven(engine) == sound


@pytest.mark.exhaustive
def test_it_learns_what_is_tossed(profile, engine):
    def crib_for_two_queens(engine):
        view = toss_view(dealer=True, scores=(0, 0), hand=cards("2C 3D 4H 8S QD QS"))
        return next(o.crib for o in engine.tosses(view) if o.toss == cards("QD QS"))

    assert crib_for_two_queens(shown(profile, deals(True))) > crib_for_two_queens(engine) + 0.5


@pytest.mark.exhaustive
def test_it_follows_a_player_who_changes(profile, engine):
    shown(profile, deals(True))
    changed = shown(profile, deals(False)[:12])
    assert holds_nothing_above_a_led_seven(changed) < holds_nothing_above_a_led_seven(engine)


def test_it_is_an_entrant(crib, engine):
    status, out, _ = crib("match", "expert:adapt", "club", "--games", 4, "--seed", 1)
    assert status == 0
    assert "expert:adapt against club: 4 games" in out
