"""Take the picture of the browser table from a real game, in the middle of counting a crib.

python -m tools.browser_screenshot [docs/images/browser.png]
"""

import argparse
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from crib.api import play
from crib.players.classic import Classic
from crib.table.prompts import Answer, Ask
from tests.serving import Server
from tests.windows import sit, view_of

SEED, DEAL = 7, 6


def play_to_the_crib(folder: Path) -> None:
    with play.open_home(folder, seed=SEED) as home:
        window, player = sit(home, "Ann", opponent="club"), Classic()
        while (ask := window.prompt().ask) is not Ask.GO_ON or view_of(window).deal_number < DEAL:
            choosing = ask in (Ask.TOSS, Ask.PLAY)
            window.answer(Answer(player.choose(view_of(window)) if choosing else ()))
        window.answer(Answer())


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
            page.goto(f"{server.url}/#/game/1")
            page.get_by_role("button", name="Go on").click()
            page.wait_for_selector(".lit")
            page.screenshot(path=picture)


if __name__ == "__main__":
    main()
