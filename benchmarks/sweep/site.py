"""The main screens of the site, in Chromium. Run `make site` first."""

import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.pocket import PLAYABLE, largest_tab, noted, send
from benchmarks.sweep.careers import PLAYER, RIVAL, copy_of
from benchmarks.sweep.visits import Cost, RefusedError
from benchmarks.timing import run_crib
from tests.browser.conftest import QUIET_FLAGS, chromium_path
from tests.browser.pages import posted
from tests.static_host import StaticHost

_SCREENS = (
    *("", "learn", "people", f"people/{RIVAL}", "me", "games", "games/1", "add", "score"),
    *("report/career", "report/nights", "report/chance", "report/habits", "players", "data"),
)
_OPEN = """(address) => new Promise((done) => {
  const [pages, start] = [document.getElementById("pages"), performance.now()];
  const old = pages.firstElementChild;
  new MutationObserver((_, watch) => {
    if (old.isConnected || !pages.querySelector("h1") || pages.querySelector(".spinner")) return;
    watch.disconnect();
    pages.getBoundingClientRect();
    done([performance.now() - start, pages.querySelector(".notice.bad")?.textContent]);
  }).observe(pages, {childList: true, subtree: true});
  location.hash = `#/${address}`;
})"""


def time_screens(career: Path, rounds: int) -> dict[str, Cost]:
    """Return the least time from asking for each screen, just after a change, to its layout."""
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        backup = Path(scratch, "all.crib")
        run_crib("backup", backup, "--home", copy_of(career, Path(scratch)))
        with (
            StaticHost() as host,
            playwright.chromium.launch_persistent_context(
                Path(scratch, "profile"), executable_path=chromium_path(), args=QUIET_FLAGS
            ) as context,
        ):
            context.set_default_timeout(600_000)
            page = context.new_page()
            page.goto(host.url)
            page.evaluate(PLAYABLE)
            send(page, "/api/restore", backup)
            noted(page, "sent")
            posted(page, "/api/settings/player", {"name": PLAYER})
            page.reload()  # So that the browser comes to know its player.
            page.evaluate(PLAYABLE)
            runs = [_open_each(page) for _ in range(rounds + 1)]
            return {name: min(run[name] for run in runs) for name in runs[0]}


def _open_each(page: Page) -> dict[str, Cost]:
    page.evaluate(_OPEN, "settings")
    costs = {}
    for at, address in enumerate(_SCREENS):
        posted(page, "/api/guide/switch", {"on": at % 2 == 0})
        milliseconds, refusal = page.evaluate(_OPEN, address)
        if refusal:
            raise RefusedError(f"#/{address}: {refusal}")
        costs[f"#/{address}"] = Cost(milliseconds / 1000, largest_tab().uss / 1e6)
    return costs
