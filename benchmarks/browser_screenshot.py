"""Take the picture of the browser table from a real game, in the middle of counting a crib.

python -m benchmarks.browser_screenshot [docs/images/browser.png]
"""

import argparse
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from crib.live.game import Prompt
from crib.live.session import Session
from crib.players.classic import Classic
from tests.serving import Server

SEED, DEAL = 7, 6


def play_to_the_crib(home: Path) -> None:
    with Session(home, player="Ann", opponent="club", seed=SEED) as session:
        game, player = session.open_game(), Classic()
        while game.view.deal_number < DEAL or game.prompt is not Prompt.GO_ON:
            if game.prompt in (Prompt.TOSS, Prompt.PLAY):
                game.choose(player.choose(game.view))
            else:
                game.auto()
        game.step()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", nargs="?", type=Path, default="docs/images/browser.png")
    picture = parser.parse_args().picture
    chromium = os.environ.get("CRIB_CHROMIUM") or shutil.which("chromium")
    with TemporaryDirectory() as home, sync_playwright() as playwright:
        play_to_the_crib(Path(home))
        with Server(home) as server:
            browser = playwright.chromium.launch(executable_path=chromium)
            page = browser.new_page(
                viewport={"width": 1280, "height": 800}, reduced_motion="reduce"
            )
            page.goto(server.url)
            page.get_by_role("button", name="Go on").click()
            page.wait_for_selector(".lit")
            page.screenshot(path=picture)


if __name__ == "__main__":
    main()
