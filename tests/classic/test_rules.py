import pytest

from crib.players.classic import Classic
from tests.classic.positions import at_play
from tests.support import cards

# The hand, the toss, the starter, the plays, each playable card's rules, and the card played.
WORKED = [
    ("7D 5H TD QH", "6H KD", "AD", "-3C",
     {"7D": {6: -3}, "5H": {13: -5}, "TD": {}, "QH": {15: 1}}, "QH"),
    ("KH TC 7D 9S", "4D 9H", "5C", "-6D",
     {"KH": {16: 3}, "TC": {}, "7D": {18: -8}, "9S": {7: 15}}, "9S"),
    ("AS 2S AD TS", "2H 8D", "JS", "-TH",
     {"AS": {11: -3}, "2S": {12: -1}, "AD": {11: -3}, "TS": {3: 3.75}}, "TS"),
    ("2H JS 8H", "QD 5S", "2D", "-9H AD -3S",
     {"2H": {4: 9, 7: 15, 12: -1, 18: -8}, "JS": {14: -3}, "8H": {8: -8}}, "2H"),
    ("4D 9S", "3H 9D", "6S", "8H -KH AH -3S",
     {"4D": {17: -13, 18: -8}, "9S": {10: 20}}, "9S"),
    ("JD AD 2S", "TC TS", "7D", "JC -JS",
     {"JD": {2: 32.5, 9: 3, 14: -3}, "AD": {8: -8, 11: -3}, "2S": {12: -1}}, "JD"),
    ("8C 8D", "TH TC", "KD", "-4D QH -KC -5H JC -8H",
     {"8C": {3: 46}, "8D": {3: 46}}, "8C"),
    ("7D 5H", "6H KD", "AD", "-3C TD -AH QH -7H",
     {"7D": {}, "5H": {5: -5, 13: -5}}, "7D"),
    ("4H AH 3D", "4S QC", "9C", "-3S 3C -3H",
     {"4H": {18: -8}, "AH": {6: -3, 11: -3}, "3D": {1: 80}}, "3D"),
]  # fmt: skip


def rules_by_card(view):
    _, reasons = Classic().explain(view)
    return {
        option["card"]: {int(number): points for number, points in option["rules"].items()}
        for option in reasons["cards"]
    }


@pytest.mark.parametrize(("hand", "tossed", "starter", "plays", "rules", "card"), WORKED)
def test_worked_positions(hand, tossed, starter, plays, rules, card):
    view = at_play(hand, tossed, starter, plays)
    assert rules_by_card(view) == rules
    assert Classic().choose(view) == Classic().explain(view)[0] == cards(card)


@pytest.mark.parametrize(
    ("hand", "tossed", "starter", "plays", "rules"),
    [
        pytest.param("4H 9D 8D", "KC QC", "AS", "4C -4D", {2: 12.5}, id="bare three alike"),
        pytest.param("4H 4S 8D", "KC QC", "AS", "4C -4D", {2: 32.5}, id="holds the fourth"),
        pytest.param("4H 9D 8D", "KC QC", "4S", "4C -4D", {2: 32.5}, id="fourth is the starter"),
        pytest.param("4H 9D 8D", "4S QC", "AS", "4C -4D", {2: 12.5}, id="fourth was tossed"),
        pytest.param("4H 9D", "KC QC", "AS", "4S -6C 4C -4D", {2: 40}, id="fourth played"),
        pytest.param("9H 9D 8D", "KC QC", "9S", "AC -9C", {3: 25.75}, id="twin and starter"),
        pytest.param("4H 9D 8D", "KC QC", "AS", "-4C 6D -4D", {3: 16}, id="rank played before"),
        pytest.param("QH 9D 8D", "KC QC", "QS", "2C -QD", {3: 13.75, 15: 1}, id="bonus once"),
        pytest.param("KH 9D 8D", "KC QC", "AS", "AC -QD", {8: -8, 16: 3, 17: -13}, id="king end"),
        pytest.param("QH 9D 8D", "KC QC", "AS", "2C -JD", {15: 1}, id="no room for a run"),
        pytest.param("AH 9D 8D", "KC QC", "AS", "-KD 6C -QD", {11: -3}, id="ace after a queen"),
        pytest.param("4H 9D 8D", "KC QC", "AS", "-3D 6C -5D", {4: 12, 18: -8}, id="run of four"),
    ],
)
def test_the_finer_points(hand, tossed, starter, plays, rules):
    assert rules_by_card(at_play(hand, tossed, starter, plays))[hand[:2]] == rules


def test_a_tie_goes_to_the_higher_rank():
    assert Classic().choose(at_play("7C 9D 8H 6S", "KC QC", "AS", "")) == cards("9D")
