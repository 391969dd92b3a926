"""The coach explains a play by a line of cards, and says nothing that the cards deny."""

import json
import shlex

import pytest

BOTH_PEG_4 = "peg 3 7 8 --played '9 6 8' --discards 'J J' --starter J --score 73-69 --why-not 8"
THREE = (
    "peg 5 7 J Q --table three --dealer --played 'K 4' --discards 9 --starter 3"
    " --score 95-78-93 --why-not Q"
)


@pytest.fixture
def reason(crib):
    return lambda line: json.loads(crib(*shlex.split(line), "--json").out)["reason"]["words"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        pytest.param(BOTH_PEG_4, "Both peg 4", id="level scores pass nothing up"),
        pytest.param(BOTH_PEG_4, "ends the count", id="thirty-one is the last card of its count"),
        pytest.param(
            "peg 2 5 Q K --played 9 --discards 'A 9' --starter 9 --score 35-24 --why-not 5",
            "if they play a ten-card on Q",
            id="the end of the count is told by its cards",
        ),
        pytest.param(
            "peg A 2 J --played 'K A 8' --discards '8 9' --starter 5 --score 37-37 --why-not A",
            "makes 29, and if they say go, your 2",
            id="my own card scores after a go",
        ),
        pytest.param(
            "peg 5 7 J --played 'A 8 4' --discards '2 2' --starter 9 --score 29-45 --why-not 7",
            "Save your five",
            id="the card that makes the gap is named",
        ),
        pytest.param(
            "peg 2 10 J --played '4 Q' --discards '8 J' --starter 5 --score 52-48 --why-not 10",
            "small things add up to fewer points for them.",
            id="the sum of a play says who gains and lists nothing",
        ),
        pytest.param(
            "peg 2 4 9 9 --table partners --played 4 --discards 3 --starter 2 --score 108-75"
            " --why-not 4",
            "three alike",
            id="a pair on a pair is three alike",
        ),
    ],
)
def test_a_play_is_explained_by_its_cards(reason, line, words):
    assert words in reason(line)


def test_a_card_that_nets_less_is_not_played_for_points(reason):
    assert "for points" not in reason(THREE)


def test_no_line_is_given_that_the_worse_card_has_too(reason):
    line = "peg 3 4 5 8 --played 9 --discards 'A A' --starter A --score 93-74 --why-not 5"
    assert "a 2 or 5 on 4" in reason(line)  # A 6 would make a run with either card.
