import json
from contextlib import closing
from dataclasses import replace
from statistics import fmean

import pytest
from hypothesis import assume, given, reject
from hypothesis import strategies as st

from benchmarks.learning import deals_to_peg, paired_nets
from crib.core.actions import Cut, Deal, Play, Toss
from crib.core.cards import PACK, Card, without
from crib.core.errors import IllegalActionError
from crib.core.events import FinishedDeal
from crib.core.game import Game
from crib.core.rules import STANDARD, Rules
from crib.core.view import Phase
from crib.players.classic import Classic
from crib.players.classic.situations import Situation
from crib.players.loop import moves, play_game
from crib.storage.card_history import CardHistory, MemoryHistory, Record
from tests.classic.positions import ME, THEM, at_play, finished_deals
from tests.support import AnyLegal, cards


def led_into_fives(picture):
    """As pone it led a picture card, with three nines in hand, to a dealer who held four fives."""
    plays = cards(f"{picture} 5C 9C 5D 9D 5H 9H 5S")
    return FinishedDeal(
        rules=STANDARD,
        number=1,
        dealer=THEM,
        scores=(0, 0),
        dealt=(cards(f"{picture} 9C 9D 9H 2C 7D"), cards("5C 5D 5H 5S 3C 8D")),
        tosses=(cards("2C 7D"), cards("3C 8D")),
        crib=cards("2C 7D 3C 8D"),
        starter=Card("AS"),
        plays=tuple(zip([ME, THEM] * 4, plays, strict=True)),
        complete=True,
    )


DEAL = led_into_fives("KC")
LEAD = at_play("KC 9C 9D 9H", "2C 7D", "AS", "")


def options(player, view):
    return {option["card"]: option for option in player.explain(view)[1]["cards"]}


def test_an_empty_history_adds_exactly_nothing():
    assert {o["history"] for o in options(Classic(MemoryHistory()), LEAD).values()} == {0}
    empty = Classic(MemoryHistory(), learns=False)
    assert play_game([empty, empty], seed=3) == play_game([Classic(), Classic()], seed=3)


def test_a_deal_teaches_about_the_card_played_and_the_one_not_played():
    history = MemoryHistory()
    Classic(history).observe(led_into_fives("QC"), ME)
    learned = options(Classic(history), at_play("QC 9C 9D 9H", "2C 7D", "AS", ""))
    queen, nine = learned["QC"], learned["9C"]
    # Q 5 9 5, 9 5 9 5 nets -4 and 9 5 Q 5, 9 5 9 5 nets -2, so the queen is one peg, or 20, under
    # the mean. The rules gave it -2 and the nine 0, so they saw 1 of that.
    assert [(e["seen"], e["missed"]) for e in queen["evidence"]] == [(1, -19)] * 3
    assert [(e["seen"], e["missed"]) for e in nine["evidence"]] == [(1, 19)] * 3
    assert queen["history"] == pytest.approx(-19 * (1 - (30 / 31) ** 3))
    assert history.records()[queen["evidence"][0]["situation"]] == Record(1, -1900, -100)


def test_it_stops_making_a_mistake():
    player = Classic(MemoryHistory())
    assert player.choose(LEAD) == cards("KC")
    player.observe(DEAL, ME)
    assert player.choose(LEAD) == cards("9C")


@pytest.mark.exhaustive
def test_training_wins_points_on_other_deals(trained):
    deals = deals_to_peg(3000, seed=7)
    assert fmean(paired_nets(deals, Classic(trained, learns=False))) > 0.1
    assert set(paired_nets(deals[:50], Classic())) == {0}


def test_nothing_is_learned_when_read_only_cut_short_or_at_another_table():
    history = MemoryHistory()
    Classic(history, learns=False).observe(DEAL, ME)
    Classic(history).observe(replace(DEAL, complete=False), ME)
    three_handed = Rules(seats=3, sides=3, dealt=5, tossed=1)
    assert play_game([Classic(history)] * 3, rules=three_handed, seed=1).winner is not None
    assert history.records() == {}


def test_the_file_and_memory_learn_and_play_alike(home):
    memory = MemoryHistory()
    with closing(CardHistory(home)) as file:
        for seed in range(2):
            one, other = (
                list(finished_deals([Classic(history), AnyLegal(seed)], seed))
                for history in (file, memory)
            )
            assert one == other
        assert file.records() == memory.records() != {}


def test_explaining_makes_the_same_choice_and_gives_json(trained):
    player = Classic(trained, learns=False)
    for _, game, _ in moves([player, AnyLegal(1)], Game.new(), seed=100):
        if game.phase in (Phase.TOSS, Phase.PLAY):
            view = game.view(game.turn)
            choice, reasons = player.explain(view)
            assert choice == player.choose(view)
            assert json.loads(json.dumps(reasons)) == reasons


def test_stored_situations_keep_their_numbers_and_read_back_as_words():
    class SeenEverything:
        def look_up(self, situations):
            return dict.fromkeys(situations, Record(1, 0, 0))

    view = at_play("2H JS 8H", "QD 5S", "2D", "-9H AD -3S")
    keys = [e["situation"] for e in options(Classic(SeenEverything()), view)["2H"]["evidence"]]
    assert keys == [84, 3307605, 9344022614]
    assert [Situation.from_key(key).words() for key in keys] == [
        "a card that pegs 5, one rank from the last card, the count at most 21",
        "the 2 that pegs 5, one rank from the last card, making 15, with a card to follow",
        "the 2 that pegs 5, on the 3, making 15, keeping 8 J",
    ]


@given(
    pack=st.permutations(PACK), dealer=st.integers(0, 1), turns=st.integers(0, 3), rng=st.randoms()
)
def test_unseen_cards_make_no_difference(trained, pack, dealer, turns, rng):
    player, opponent = Classic(trained, learns=False), AnyLegal(0)
    mine, theirs, starter = tuple(pack[:6]), tuple(pack[6:12]), pack[12]

    def dealt_with(theirs):
        return Game.new(dealer=dealer).apply(Deal((mine, theirs)))[0]

    def played_with(theirs, plays):
        game = dealt_with(theirs)
        tosses = [Toss(ME, player.choose(game.view(ME))), Toss(THEM, theirs[4:])]
        *_, (game, _) = game.replay([*tosses, Cut(starter), *plays])
        return game

    game, plays = played_with(theirs, []), []
    while game.turn != ME or sum(play.seat == ME for play in plays) < turns:
        plays.append(Play(game.turn, opponent.choose(game.view(game.turn))[0]))
        game, _ = game.apply(plays[-1])

    # A go shows that the cards held are high, so each gives way to one of no less value.
    shown = [play.card for play in plays if play.seat == THEM]
    unseen, others = list(without(PACK, (*mine, *shown, starter))), []
    for card in sorted(without(theirs[:4], shown), reverse=True):
        others.append(rng.choice([c for c in without(unseen, others) if c.value >= card.value]))
    changed = (*shown, *others, *rng.sample(without(unseen, others), 2))
    try:
        other_game = played_with(changed, plays)
    except IllegalActionError:
        reject()
    assume(other_game.turn == ME and other_game.pegging.pile == game.pegging.pile)

    for one, other in ((dealt_with(theirs), dealt_with(changed)), (game, other_game)):
        assert player.explain(one.view(ME)) == player.explain(other.view(ME))
        assert player.choose(one.view(ME)) == player.choose(other.view(ME))
