"""Hands, plays and lists of them, as people write them."""

import json
import random
import string

import pytest

from crib.core.errors import CribError
from crib.features.advice.described import describe_play
from crib.features.advice.pegged import peg_cards
from crib.notation.cards import suppose_cards
from crib.notation.hands import HandList, starter_last


@pytest.fixture
def scored(crib, tmp_path):
    def scored(text, *options):
        (tmp_path / "list.csv").write_text(text, encoding="utf-8")
        status, out, err = crib("score", "--json", "--file", tmp_path / "list.csv", *options)
        assert (status, err) == (0, "")
        return [json.loads(line) for line in out.splitlines()]

    return scored


def pegs(crib, text):
    status, out, err = crib("score", "--play", "--json", text)
    assert (status, err) == (0, "")
    return [(play["count"], play["points"]) for play in json.loads(out)["plays"]]


@pytest.mark.parametrize(
    "mark",
    [
        *("(15-2)", "(2)", "for 2", "15-2", "[15-2]", "(15 for 2)", "(15)", "15", "(15, 2)"),
        *("fifteen two", "fifteen-two", "15/2", "15:2", "(fifteen for two)", "+2", "（15–2）"),
    ],
)
def test_a_mark_is_no_card(crib, mark):
    assert pegs(crib, f"7 8 {mark}") == [(7, 0), (15, 2)]
    played = describe_play("2 3 4", f"7 8 {mark}", dealer_seat=1).position.plays
    assert [card.rank for _, card in played] == [7, 8]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10, Q, K, go, 9", [(10, 0), (20, 0), (30, 1), (9, 0)]),
        ("10 Q K (30-1) 9", [(10, 0), (20, 0), (30, 1), (9, 0)]),
        ("10 Q 5 go 4 (go 1) 9", [(10, 0), (20, 0), (25, 0), (29, 1), (9, 0)]),
        ("10 Q K A (31-2) 9", [(10, 0), (20, 0), (30, 0), (31, 2), (9, 0)]),
        ("4 4 (pair 2) 5 6 (run of 3)", [(4, 0), (8, 2), (13, 0), (19, 3)]),
        ("7 (7) 9 (16)", [(7, 0), (16, 0)]),
        ("1. 4 2. 7 3. J", [(4, 0), (11, 0), (21, 0)]),
        ("4 23", [(4, 0), (6, 0), (9, 3)]),
    ],
)
def test_a_play_of_several_counts(crib, text, expected):
    assert pegs(crib, text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7 8 (15-3)", "8 pegs 2, not 3"),
        ("7 9 (15-2)", "9 makes the count 16, not 15"),
        ("7 8 (4)", "8 pegs 2, not 4"),
        ("7 8 15 2", "ambiguous"),
        ("(2) 7", "must follow a card"),
    ],
)
def test_a_wrong_mark_is_refused(crib, text, cause):
    assert cause in crib("score", "--play", text).err
    with pytest.raises(CribError, match=cause):
        describe_play("2 3 4", text, dealer_seat=1)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("4-4-4-3 cut 3", 12),
        ("4 4 4 3, cut a 3", 12),
        ("TJQQ with K cut", 10),
        ("TJQQ with a K cut", 10),
        ("5C 5D 5S JH starter: 5H", 29),
        ("cut 5H, 5C 5D 5S JH", 29),
        ("starter 5H hand 5C 5D 5S JH", 29),
        ("5H cut, 5C 5D 5S JH", 29),
        ("5H | 5C 5D 5S JH", 29),
        ("(5H) 5C 5D 5S JH", 29),
        ("5C 5D 5S JH + 5H", 29),
        ("crib 2H 4H 6H 8H cut QS", 0),
    ],
)
def test_the_starter_is_found_wherever_it_is_named(crib, text, total):
    assert json.loads(crib("score", "--json", text).out)["total"] == total


def test_x_is_a_ten_card_that_makes_nothing():
    cards, note = suppose_cards("2-3-5-x-x-K")
    assert [card.rank for card in cards] == [2, 3, 5, 10, 12, 13]
    assert note.startswith("For x, any ten-card, Crib supposed 10 Q.")


def test_a_star_marks_the_dealer(crib):
    def ranked(*options):
        return json.loads(crib("discard", "2-3-5-x-x-K", "--json", *options).out)

    assert ranked("--score", "83-64*") == ranked("--score", "83-64", "--pone")
    assert ranked("--score", "83*-64") == ranked("--score", "83-64", "--dealer")
    assert "the star says" in crib("discard", "235TQK", "--score", "83-64*", "--dealer").err


@pytest.mark.parametrize(
    "text",
    [
        "Card #1 (starter),Card #2,Card #3,Card #4,Card #5\n5H,5C,5D,5S,JH\nQS,2H,4H,6H,8H",
        "Starter,Hand\n5H,5C 5D 5S JH\nQS,2H 4H 6H 8H",
        "Starter,Hand\n5H,5C,5D,5S,JH\nQS,2H,4H,6H,8H",
        "Starter Hand\n5H 5C 5D 5S JH\nQS 2H 4H 6H 8H",
        "hand,starter,total\n5C 5D 5S JH,5H,29\n2H 4H 6H 8H,QS,4",
        "#;Name;Cut;Hand\n1;Jack;5H;5C 5D 5S JH\n2;Ace;QS;2H 4H 6H 8H",
        "Hand,Card 1,Card 2,Card 3,Card 4,Starter\n1,5C,5D,5S,JH,5H\n2,2H,4H,6H,8H,QS",
        "#1 5C 5D 5S JH 5H\n#2 2H 4H 6H 8H QS\n#3 is still to come",
        "1. 5C 5D 5S JH 5H\n2) 2H 4H 6H 8H QS",
        "1,5C,5D,5S,JH,5H\n2,2H,4H,6H,8H,QS",
        "Hand 1: 5C 5D 5S JH 5H\nHand #2: 2H 4H 6H 8H QS",
        "My best hands of 2026\n\n5C 5D 5S JH 5H\n2H 4H 6H 8H QS",
        "Ada,5C,5D,5S,JH,5H\nJack,2H,4H,6H,8H,QS",
        "5C 5D 5S JH 5H  Zoë O'Neil\n2H 4H 6H 8H QS (Bob)",
        "2026-03-14\t5C 5D 5S JH 5H\n2H 4H 6H 8H QS, 14 March 2026",
        "3/14/2026,Ada,5C,5D,5S,JH,5H\n14-Mar-26 Bob: 2H 4H 6H 8H QS",
    ],
)
def test_a_list_scores_as_its_bare_cards_do(scored, text):
    assert [hand["total"] for hand in scored(text)] == [29, 4]


@pytest.mark.parametrize("number", ["1. ", "1) ", "#1 ", "1,", "1\t", "Ada: "])
def test_the_number_of_a_row_is_no_ace(scored, number):
    (row,) = scored(f"{number}4c 6d 5h (15-5)", "--play")
    assert [play["card"] for play in row["plays"]] == ["4C", "6D", "5H"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("5C 5D 5S JH 5Z", '"5Z" is not a card'),
        ("#1 5C 5D 5S JH", "not 4"),
        ("2 3 4 5 6 7", "not 6"),
    ],
)
def test_a_slip_is_taken_for_no_title_or_label(crib, tmp_path, row, cause):
    (tmp_path / "list").write_text(f"{row}\n2H 4H 6H 8H QS\n")
    status, out, err = crib("score", "--file", tmp_path / "list")
    assert (status, out) == (2, "")
    assert "line 1" in err and cause in err


@pytest.mark.parametrize("text", ["Crib: 2H 4H 6H 8H QS", "Crib,Cut\n2H 4H 6H 8H,QS"])
def test_a_row_that_is_called_a_crib_is_counted_as_one(scored, text):
    assert [hand["total"] for hand in scored(text)] == [0]


def test_a_heading_cannot_send_a_pattern_round_in_circles(scored):
    assert len(scored("card " * 30 + "x\n" + "card" * 30 + "x\n5C 5D 5S JH 5H")) == 1


WORDS = "5 10 J x A 5H TD ten of hearts cut starter with a go for 2 15 31 card hand pair run"
PIECES = [*WORDS.split(), *'()[]-,;#*?:|\t"♥.', *string.digits, *" " * 20]


def test_any_text_is_read_or_refused():
    luck, read = random.Random(14), 0
    for _ in range(1500):
        text = "".join(luck.choices(PIECES, k=luck.randint(1, 14)))
        hands = HandList(lambda row: suppose_cards(starter_last(row)), size=5)
        for reader in (peg_cards, hands.read, hands.read, HandList(peg_cards, size=None).read):
            try:
                read += bool(reader(text))
            except CribError as error:
                assert str(error)
    assert read > 100
