"""At 80 by 24, with the longest names, words cover neither cards nor other words."""

import pytest
from textual.geometry import Size

from crib.api import play
from crib.core.match import Length
from crib.table.prompts import Ask
from crib.table.session import sign_in
from crib.tui.canvas import Canvas
from crib.tui.felt import paint_table
from crib.tui.scene import Draft, Scene
from tests.tui.seat import advance, run_async, sit
from tests.windows import step, way

NAMES = ("Bartholomew Featherstone", "Wilhelmina Montgomery-Ng", "Christabel Cholmondeley")


class Watched(Canvas):
    """Notes each piece of text that is written over another, or over a card."""

    def __init__(self, size):
        super().__init__(size)
        self.covering = set()

    def write(self, x, y, text, ink=""):
        under = self.rows[y][max(x, 0) : x + len(text)] if 0 <= y < self.height else []
        if not ink.startswith("card") and any(c != " " for c, _ in under):
            self.covering.add(text)
        super().write(x, y, text, ink)


@pytest.mark.parametrize(
    ("table", "people", "counting"),
    [("standard", 1, "muggins"), ("three", 2, "gentle"), ("partners", 3, "gentle")],
)
def test_the_felt(ann, table, people, counting):
    host = sign_in(ann.home, "Maximiliana Throckmorton")
    wish = way(company=NAMES[:people], table=table, counting=counting)
    window = play.sit_down(host, wish)
    update, size = window.look(), Size(50, 13 if table == "three" else 15)
    while True:
        last = update.frames[-1]
        draft = Draft(update.prompt, last.hand, last.held)
        if last.deal < 3 or last.result:
            for frame in update.frames:
                canvas = Watched(size)
                paint_table(canvas, Scene(update.narrator, frame, draft if frame is last else None))
                picture = "\n".join("".join(c for c, _ in row) for row in canvas.rows)
                assert not canvas.covering, picture
        if update.prompt.ask is Ask.OVER:
            break
        update = step(window)


@run_async
async def test_what_is_played_and_the_board_stay_in_sight_under_many_notices(ann):
    advance(ann, Ask.TOSS, match=Length(3, in_points=False))
    async with sit(ann) as seat:
        await seat.see("Match, game 1")
        top, felt = seat.rows[:7], [row[:50] for row in seat.rows]
        assert "Match, game 1" in top[-1]
        for number in range(4):
            seat.app.table.announce(f"{'A long notice. ' * 8}Number{number}")
        await seat.see("Number3")
        assert (seat.rows[:7], [row[:50] for row in seat.rows]) == (top, felt)
