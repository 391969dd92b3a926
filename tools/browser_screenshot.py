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

SHEET = """Date,Opponent,My score,Their score
14 March 2025,Bob,121,98
14 March 2025,Bob,113,121
21 March 2025,Margaret,121,87
28 March 2025,Harold,121,119
"""

MEMBERS = ("Ann", "Bob", "Margaret", "Harold", "Joan", "Walter")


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


def take_real_cards(page: Page, url: str, folder: Path) -> None:
    """Picture a rivalry, the scorekeeper and a sheet. It leaves a game on Play."""
    page.goto(f"{url}/#/people")
    page.get_by_role("link", name="Bob").tap()
    page.get_by_text("Side by side").wait_for()
    save(page, folder / "rivalry.png")

    page.get_by_role("link", name="Keep score").tap()
    page.get_by_role("radio", name="Ann").check()
    page.get_by_role("button", name="Start the game").tap()
    for _ in range(6):
        for name, points in (("Ann", 9), ("Bob", 7)):
            page.get_by_label(f"Peg {points} for {name}").tap()
    save(page, folder / "scorekeeper.png")

    page.goto(f"{url}/#/games")
    page.get_by_role("link", name="Import games").tap()
    page.get_by_label("Or paste the text").fill(SHEET)
    page.get_by_role("button", name="Show the games").tap()
    page.get_by_role("button", name="Save 4 games").wait_for()
    save(page, folder / "sheet.png")


def take_club_night(page: Page, url: str, folder: Path) -> None:
    """Picture a night's tables and one card. The seats are drawn afresh each time."""
    page.goto(f"{url}/#/clubs")
    page.get_by_label("The name of a new club").fill("The Peggers")
    page.get_by_role("button", name="Start the club").tap()
    page.get_by_label("New members").fill("\n".join(MEMBERS))
    page.get_by_role("button", name="Add them").tap()
    page.get_by_role("link", name="Tonight", exact=True).tap()
    for name in MEMBERS:
        page.get_by_role("button", name=name, exact=True).tap()
    page.get_by_role("button", name="Draw the seats").tap()
    page.get_by_text("Being played now").wait_for()
    page.reload()  # It clears the news of the draw.
    page.get_by_text("Being played now").wait_for()
    save(page, folder / "night.png")

    page.get_by_role("radio", name="Results").check()
    page.get_by_label("Game 1: game points").focus()
    page.keyboard.type("214\n335\n08\n")
    page.evaluate("scrollTo(0, 0)")
    save(page, folder / "card.png")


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
            take_real_cards(page, server.url, folder)
            take_club_night(page, server.url, folder)


if __name__ == "__main__":
    main()
