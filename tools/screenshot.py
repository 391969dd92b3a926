"""Take the picture of the full screen from a real game, in the middle of counting a hand.

python -m tools.screenshot [docs/images/table.svg]
"""

import argparse
import asyncio
import os
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.cells import cell_len
from rich.color import Color
from rich.style import Style
from textual.app import App

from crib.api import play
from crib.features.new_game.choices import Choices
from crib.features.new_game.ways import Usual
from crib.players.classic import Classic
from crib.table.prompts import Answer, Ask
from crib.table.session import Session, sign_in
from crib.table.settings import PACE
from crib.tui.app import CribApp
from crib.tui.scene import Scene

SEED, DEAL = 7, 6
SIZE = (120, 40)
WIDTH, HEIGHT = 12, 24
"""Of one character, in pixels."""

# A browser leaves gaps between block characters, so these are drawn as the rectangles that a
# terminal makes of them: left, top, width and height, in halves of a character.
BLOCKS = {
    "▗": (1, 1, 1, 1),
    "▖": (0, 1, 1, 1),
    "▝": (1, 0, 1, 1),
    "▘": (0, 0, 1, 1),
    "▄": (0, 1, 2, 1),
    "▀": (0, 0, 2, 1),
    "▐": (1, 0, 1, 2),
    "▌": (0, 0, 1, 2),
    "█": (0, 0, 2, 2),
}


def picture(app: App) -> str:
    """The screen as an SVG that loads no font, with every character in its own cell."""
    width, height = app.size
    shapes, letters = [], []
    strips = app.screen._compositor.render_strips()
    for row, strip in enumerate(strips):
        column = 0
        for text, style, _ in strip:
            ink, ground = colours(style or Style())
            shapes.append(rectangle(2 * column, 2 * row, 2 * cell_len(text), 2, ground))
            face = ' font-weight="bold"' if style and style.bold else ""
            face += ' font-style="italic"' if style and style.italic else ""
            run = []
            for character in text:
                if character in BLOCKS:
                    x, y, *size = BLOCKS[character]
                    shapes.append(rectangle(2 * column + x, 2 * row + y, *size, ink))
                elif character != " ":
                    run.append(f'<tspan x="{column * WIDTH}">{escape(character)}</tspan>')
                column += cell_len(character)
            if run:
                y = row * HEIGHT + 19
                letters.append(f'<text y="{y}" fill="{ink}"{face}>{"".join(run)}</text>')
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width * WIDTH}'
            f' {height * HEIGHT}" font-size="20"'
            ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">',
            '<g shape-rendering="crispEdges">',
            *shapes,
            "</g>",
            *letters,
            "</svg>\n",
        ]
    )


def colours(style: Style) -> tuple[str, str]:
    def code(colour: Color | None, default: str) -> str:
        return default if colour is None or colour.is_default else colour.get_truecolor().hex

    ink, ground = code(style.color, "#dddddd"), code(style.bgcolor, "#000000")
    return (ground, ink) if style.reverse else (ink, ground)


def rectangle(x: int, y: int, width: int, height: int, fill: str) -> str:
    across, down = WIDTH // 2, HEIGHT // 2
    path = f"M{x * across} {y * down}h{width * across}v{height * down}h{-width * across}z"
    return f'<path d="{path}" fill="{fill}"/>'


def shown(scene: Scene) -> int:
    """How far the count has got."""
    return (scene.frame.show and scene.frame.show.points) or 0


async def take(session: Session) -> str:
    """Play up to a show without the screen, then let the screen count it."""
    session.settings[PACE] = "brisk"
    window = play.sit_down(session, Usual(Choices(opponent="classic")))
    while (update := window.look()).frames[-1].deal < DEAL or update.prompt.ask is not Ask.GO_ON:
        view = window.table.game.view(update.prompt.seat)
        choosing = update.prompt.ask in (Ask.TOSS, Ask.PLAY)
        window.answer(Answer(Classic().choose(view) if choosing else ()))
    app = CribApp(session.home, session.player, Usual(Choices()))
    async with app.run_test(size=SIZE) as pilot:
        while not (app.table.scene and app.table.scene.draft):
            await pilot.pause()
        await asyncio.sleep(1)  # A press any sooner would be taken for a slip.
        await pilot.press("enter")
        while not ((scene := app.table.scene).frame.cue == "beat" and shown(scene) >= 6):
            if scene.draft:
                raise SystemExit("That hand is too poor for the picture: change SEED or DEAL.")
            await asyncio.sleep(0.02)
        await asyncio.sleep(0.1)
        return picture(app)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path("docs/images/table.svg"))
    file = parser.parse_args().file
    os.environ.pop("NO_COLOR", None)
    with TemporaryDirectory() as folder, play.open_home(Path(folder), seed=SEED) as home:
        file.write_text(asyncio.run(take(sign_in(home, "Ann"))), encoding="utf-8")


if __name__ == "__main__":
    main()
