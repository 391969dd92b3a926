"""The board and the cards."""

import pytest
from textual.geometry import Size

from crib.core.cards import PACK
from crib.core.rules import STANDARD, Rules
from crib.table.frames import Frame
from crib.table.narrator import Narrator
from crib.tui.board import Board
from crib.tui.canvas import Canvas
from crib.tui.cards import LARGE, MEDIUM, MINI, SMALL, CardArtist, Look
from crib.tui.scene import Scene

SIZES = [Size(80, 5), Size(80, 7), Size(106, 10), Size(200, 7)]


def rows_of(canvas):
    return ["".join(letter for letter, _ in row) for row in canvas.rows]


def board(size, scores, back_pegs, rules=STANDARD):
    drawing, canvas = Board(), Canvas(size)
    frame = Frame(0, scores, back_pegs, draws=(), backs=(), faces=())
    drawing.scene = Scene(Narrator(rules, 0, ("Ann", "Classic")), frame)
    drawing.paint(canvas)
    return rows_of(canvas)


def track(rows, lane, marks="·●○■□"):
    """One lane in the order of travel, read off the picture as a player would."""
    streets = [row for row in rows if "·" in row][lane::2]
    path = "".join(row[:: -1 if at % 2 else 1] for at, row in enumerate(streets))
    return "".join(letter for letter in path if letter in marks)


@pytest.mark.parametrize("size", SIZES)
def test_each_peg_is_in_the_hole_of_its_score(size):
    for score in range(2, 121):
        other = 122 - score
        rows = board(size, (score, other), (score // 2, other - 1))
        theirs, mine = track(rows, 0), track(rows, 1)
        assert len(mine) == len(theirs) == 120
        assert (mine.index("●") + 1, mine.index("○") + 1) == (score, score // 2)
        assert (theirs.index("■") + 1, theirs.index("□") + 1) == (other, other - 1)


@pytest.mark.parametrize("size", SIZES)
def test_the_skunk_line_follows_hole_90(size):
    rows = board(size, (121, 50), (110, 40))
    assert track(rows, 0, "·■□┃").index("┃") == 90


@pytest.mark.parametrize("size", SIZES)
def test_the_winner_pegs_into_the_game_hole(size):
    assert "(●)" in "".join(board(size, (121, 50), (110, 40)))


def test_holes_come_in_fives_and_follow_the_target():
    rows = board(Size(60, 5), (0, 0), (0, 0), Rules(target=61, skunk_lines=(30,)))
    assert track(rows, 1) == "○●" + "·" * 60
    assert {group.count("·") for row in rows for group in row.split()} == {0, 5}


@pytest.mark.parametrize("size", [MINI, SMALL, MEDIUM, LARGE])
def test_without_colour_every_card_and_every_look_differs(size):
    pictures = set()
    for card in PACK:
        for look in Look:
            canvas = Canvas(size)
            CardArtist(canvas, size, outline=True).face(0, 0, card, look)
            pictures.add(tuple(rows_of(canvas)))
    assert len(pictures) == len(PACK) * len(Look)
