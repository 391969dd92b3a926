"""What is asked and said about a sheet that is in some doubt."""

import pytest

from tests.records.sheets import sheet_read


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (
            "Date,Name,Game points,Plus,Minus\n17 Nov 2025,Harold,2,12,\n",
            ["Name=opponent", "Name=player", "Name=ignore"],
        ),
        ("Me,Him\n121,98\n90,121\n", ["Him=their-score", "Him=named-score"]),
        (
            "Opponent,Score,How\nBob,121-9,W\nBob,121-8,L\nBob,7-121,W\nBob,6-121,W\n",
            ["How=result", "How=ignore"],
        ),
    ],
)
def test_only_answers_that_could_be_right_are_offered(here, text, options):
    answers = sheet_read(here, text).sheet.questions[0].answers
    assert [answer.option.removeprefix("--column ") for answer in answers] == options
