"""Each table's own rules, and claims, on cards chosen to show them."""

import pytest

from crib.core.actions import Call, Claim, Cut, Deal, Play, Show, Toss
from crib.core.claims import Reckoning
from crib.core.errors import IllegalActionError, InvalidRulesError
from crib.core.events import Showed, Won
from crib.core.game import Game
from crib.core.rules import rules_for
from crib.core.scoring import Kind, points_of
from crib.core.view import Phase
from crib.features.remarks.occasions import occasions_of
from crib.features.rules.report import rules_text
from crib.storage.results import Result
from crib.table.claims import WrongPickError, on_the_table, pick
from crib.table.narrator import Narrator
from tests.support import cards

TWO = ("4C 5H 5S JD 2C 9D", "7H 8S 9S KC 2H QD")
THREE = ("KC QC 2C 3C 9C", "KD QD 2D 4D 9D", "KH QH 6H 7H 9H")
FOUR = ("7C KC QC JC 2C", "7D KD QD JD 2D", "8H KH QH JH 2H", "9S KS QS JS 2S")

NAMES = {2: ("Ada", "Club"), 3: ("Ada", "West", "East"), 4: ("Ada", "West", "Partner", "East")}


class Table:
    """A deal by the last seat, in which everyone tosses their last cards."""

    def __init__(self, table, hands, counting="auto", *, starter="3D", crib="", scores=None):
        rules = rules_for(table, counting)
        self.game = Game.new(rules, dealer=rules.seats - 1, scores=scores)
        self.narrator, self.events = Narrator(rules, 0, NAMES[rules.seats]), []
        self.do(Deal(tuple(map(cards, hands)), cards(crib)))
        for seat, hand in enumerate(hands):
            self.do(Toss(seat, cards(hand)[rules.kept :]))
        self.do(Cut(*cards(starter)))

    def do(self, *actions):
        lines = []
        for action in actions:
            self.game, events = self.game.apply(action)
            self.events += events
            lines += [line for event in events for line in self.narrator.tell(event)]
        return lines

    def count(self, claimed, called=0):
        lines = self.do(Claim(self.game.turn, claimed))
        if self.game.phase is Phase.CALL:
            lines += self.do(Call(self.game.turn, called))
        return lines

    def play(self, codes):
        for card in cards(codes):
            if self.game.reckoning:
                self.count(self.game.reckoning.worth)
            self.do(Play(self.game.turn, card))
        return self

    def lay_down(self):
        self.play("4C 7H JD KC 5H 8S 5S 9S").count(1)
        return self.do(Show(0))


@pytest.mark.parametrize(("loser", "skunk"), [(28, 1), (29, 0)])
def test_the_short_game_ends_at_61_and_skunks_on_30(loser, skunk):
    table = Table("short", TWO, scores=(60, loser - 1)).play("4C 7H JD KC 5H 8S 5S 9S")
    table.do(Show(0))
    assert table.events[-1] == Won(0, (61, loser + 2), skunk)


def test_three_handed_takes_a_crib_card_from_the_pack_and_leads_from_the_left():
    table = Table("three", THREE, crib="AS").play("KC KD KH")
    assert set(table.game.crib) == set(cards("AS 9C 9D 9H"))
    assert (table.game.scores, table.game.turn) == ((0, 2, 7), 0)
    assert table.narrator.score(table.game.scores) == "You 0, West 2, East 7"


def test_three_handed_has_no_skunks():
    table = Table("three", THREE, crib="AS", scores=(0, 119, 0)).play("KC KD")
    assert table.events[-1] == Won(1, (0, 121, 0), 0)
    assert table.narrator.tell(table.events[-1]) == ("West wins, 121 to 0 to 0.",)


def test_partners_peg_on_one_track():
    table = Table("partners", FOUR, scores=(0, 115)).play("7C 7D 8H")
    table.play("9S")
    assert table.narrator.tell(table.events[-1]) == (
        "West and East win, 121 to 0. That is a quadruple skunk!",
    )
    table = Table("partners", FOUR).play("KC KD KH")
    assert table.narrator.score(table.game.scores) == "You and Partner 7, West and East 2"


def test_five_card_has_a_head_start_one_count_and_a_flush_of_three():
    table = Table("five-card", ("KC 9C 7C 2H 4H", "QD 8S 6S 2S 4S"), starter="AH")
    assert table.game.scores == (3, 0)
    table.play("KC QD 9C")
    assert (table.game.phase, table.game.scores) == (Phase.SHOW, (4, 0))
    assert table.game.view(0).held == (1, 2)
    table.do(Show(0), Show(1), Show(1))
    flush = next(event for event in table.events if isinstance(event, Showed))
    assert [(item.kind, item.points) for item in flush.items] == [(Kind.FLUSH, 3)]
    scores = table.game.scores
    table.do(Deal((cards("KC 9C 7C 2H 4H"), cards("QD 8S 6S 2S 4S"))))
    assert table.game.scores == scores


def test_at_lowball_the_first_out_loses():
    table = Table("lowball", TWO, scores=(50, 119)).play("4C 7H JD KC")
    assert table.events[-1] == Won(0, (50, 121), 0)
    assert table.narrator.tell(table.events[-1]) == ("You win, 50 to 121.",)
    assert occasions_of(table.game.view(0), table.events[-4:], []) == ["win"]
    assert Result(True, 50, 121, 0).margin == 71
    assert "the first to 121 loses" in rules_text(table.game.rules)[0][1][0]


@pytest.mark.parametrize(
    ("table", "counting", "cause"),
    [
        ("lowball", "muggins", "pay to miss"),
        ("bridge", "auto", "five-card"),
        ("short", "x", "gentle"),
    ],
)
def test_an_impossible_table_is_refused_with_the_reason(table, counting, cause):
    with pytest.raises(InvalidRulesError, match=cause):
        rules_for(table, counting)


@pytest.mark.parametrize(
    ("counting", "claimed", "called", "gains"),
    [
        ("muggins", 14, 0, (14, 0)),
        ("muggins", 14, 2, (14, 0)),
        ("muggins", 12, 2, (12, 2)),
        ("muggins", 12, 1, (12, 1)),
        ("muggins", 12, 0, (12, 0)),
        ("muggins", 12, 4, (12, 2)),
        ("muggins", 17, 0, (14, 3)),
        ("gentle", 12, 0, (14, 0)),
        ("gentle", 17, 0, (14, 0)),
    ],
)
def test_what_a_claim_earns(counting, claimed, called, gains):
    table = Table("standard", TWO, counting, starter="5C")
    assert table.lay_down() == ["Your hand: 4C 5H 5S JD. Starter: 5C."]
    table.count(claimed, called)
    assert table.game.scores == (gains[0], 3 + gains[1])


def test_the_go_is_claimed_with_its_card():
    table = Table("three", THREE, "muggins", crib="AS").play("KC KD KH")
    words = on_the_table(table.narrator, table.game.view(0).reckoning)
    assert words == "Count 30 (KC KD KH). Nobody can play on."
    assert table.count(6, 1) == [
        "East claims 6.",
        "You call muggins for 1.",
        "East missed 1: the true count is 7.",
        "East pegs only 6. There was three alike for 6 and the go for 1.",
        "You peg muggins for 1.",
        "That ends the count.",
    ]


def test_heels_needs_no_claim():
    game = Table("standard", TWO, "muggins", starter="JH").game
    assert (game.phase, game.scores) == (Phase.PLAY, (0, 2))


@pytest.mark.parametrize(("claimed", "winner"), [(14, 0), (12, 1), (20, 0)])
def test_the_claimant_pegs_before_the_caller(claimed, winner):
    table = Table("standard", TWO, "muggins", starter="5C", scores=(107, 116))
    table.lay_down()
    table.count(claimed, 2)
    assert table.game.winner == winner


@pytest.mark.parametrize("action", [Claim(0, -1), Claim(0, 30), Claim(1, 0), Call(1, 0), Show(0)])
def test_only_a_possible_claim_by_its_owner_is_taken(action):
    with pytest.raises(IllegalActionError):
        Table("standard", TWO, "muggins").play("4C").do(action)


def test_picks_are_checked_one_by_one():
    hand, picked = Reckoning(0, cards("5H 5S 4C 6D"), *cards("5C")), ()
    for codes, worth in [("5H 5S 5C", 2), ("5H 5S 5C", 6), ("4C 5H 6D", 2), ("4C 5H 6D", 3)]:
        new = pick(hand, picked, cards(codes), None)
        assert points_of(new) == worth
        picked += new
    for codes, kind, cause in [
        ("5H 5S", None, "already"),
        ("4C 6D", None, "does not score"),
        ("4C 5S 6D", Kind.PAIR, "does not score"),
        ("", Kind.FIFTEEN, "pick the cards"),
    ]:
        with pytest.raises(WrongPickError, match=cause):
            pick(hand, picked, cards(codes), kind)
