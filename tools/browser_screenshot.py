"""Take the manual's pictures of the page, at the size of a phone, from a seeded career.

python -m tools.browser_screenshot [docs/images]
"""

import argparse
import os
import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps
from playwright.sync_api import Page, sync_playwright

from tests.serving import Server
from tools.example_career import Pictured, make_career

EDGE = "#b9b2a3"
"""A line round each picture, which would otherwise melt into a pale page."""


def save(page: Page, file: Path) -> None:
    """Save the screen in 256 colours, once it has settled."""
    page.wait_for_timeout(1000)
    screen = Image.open(BytesIO(page.screenshot())).convert("RGB")
    framed = ImageOps.expand(screen, 2, EDGE)
    framed.quantize(kmeans=3).save(file, optimize=True)


def take_all(page: Page, url: str, games: Pictured, folder: Path) -> None:
    # Each picture's name, its address, and some words that show that it has been drawn.
    screens = [
        ("play", "", "Your games"),
        ("together", "new/people", "Start the game"),
        ("learn", "learn", "Your costliest habit"),
        ("people", "people", "Hall of shame"),
        ("me", "me", "Recent form"),
        ("game", f"games/{games.won}", "costliest moment"),
        ("data", "data", "Back up everything"),
    ]
    for name, address, words in screens:
        page.goto(f"{url}/#/{address}")
        page.reload()  # Otherwise the heading would have a keyboard's focus.
        page.get_by_text(words).first.wait_for()
        save(page, folder / f"{name}.png")

    page.goto(f"{url}/#/game/{games.at_the_show}")
    page.get_by_role("button", name="Go on").wait_for()
    save(page, folder / "show.png")

    page.goto(f"{url}/#/game/{games.won}")
    page.get_by_role("button", name="See the result").tap()
    page.get_by_role("button", name="Play again").wait_for()
    save(page, folder / "result.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default="docs/images")
    folder = parser.parse_args().folder
    chromium = os.environ.get("CRIB_CHROMIUM") or shutil.which("chromium")
    with TemporaryDirectory() as home, sync_playwright() as playwright:
        games = make_career(Path(home))
        with Server(home, "--player", "Ann") as server:
            page = playwright.chromium.launch(executable_path=chromium).new_page(
                viewport={"width": 375, "height": 720},
                device_scale_factor=2,
                is_mobile=True,
                has_touch=True,
                reduced_motion="reduce",
            )
            take_all(page, server.url, games, folder)


if __name__ == "__main__":
    main()
