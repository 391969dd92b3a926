"""The site when the connection, the browser's storage or a neighbour lets it down."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from crib.pocket.building.site import seal
from tests.browser.pages import ENGINE_MS, button, posted
from tests.browser.playing import what_is_shown
from tests.browser.test_site import begin, carry_on, new_tab, started
from tests.static_host import SITE, StaticHost
from tests.support import run_crib
from tests.web.history import add_games

pytestmark = pytest.mark.timeout(400)

WASM = "pyodide/pyodide.asm.wasm"
NEIGHBOUR = "crib /games/another/"
# It goes in front of store.js, and so reaches both the page and the worker.
OPEN_FAILS_ONCE = """indexedDB.open = () => {
  delete indexedDB.open;
  throw new DOMException("Connection to Indexed Database server lost.", "UnknownError");
};
"""
DELETE_CACHES = "async () => { for (const name of await caches.keys()) await caches.delete(name) }"
# Each share fails with the next of `faults`, until there are none.
SHARE_SHEET = """() => {
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => {
    if (faults.length) throw new DOMException("", faults.shift());
    window.shared = { name: file.name, bytes: [...new Uint8Array(await file.arrayBuffer())] };
  };
}"""


def reseal(site, name, start):
    (site / name).write_text(start + (site / name).read_text("utf-8"), "utf-8")
    seal(site)


def your_data(page):
    page.evaluate("location.hash = '#/settings'")
    page.get_by_role("heading", name="Settings").wait_for()
    page.evaluate("location.hash = '#/data'")
    return page.locator(".page")


def test_the_copy_and_the_game_outlast_a_run_of_mishaps(tmp_path, open_page, console_errors):
    site = shutil.copytree(SITE, tmp_path / "site")
    reseal(site, "js/pocket/store.js", OPEN_FAILS_ONCE)
    with StaticHost(site) as host:
        page = open_page(f"{host.url}icon.png", "phone")
        page.evaluate("name => caches.open(name).then((it) => it.add('icon.png'))", NEIGHBOUR)

        # The first download breaks off, and the host stays away for a while.
        host.cut[WASM] = 5_000_000
        host.before = lambda name: name == WASM and host.cut and host.stop()
        page.goto(host.url)
        expect(page.locator(".loading-words")).to_have_text("No connection", timeout=ENGINE_MS)
        host.start()
        shown = what_is_shown(begin(started(page)))
        assert sum(size for name, size in host.sent if name == WASM) < (
            (site / WASM).stat().st_size + 2_500_000
        )
        assert page.workers[-1].evaluate("navigator.maxTouchPoints") == 1  # For an iPad's sake.
        assert page.evaluate("name => caches.has(name)", NEIGHBOUR)

        # A neighbour deletes every cache, first with no network and then with one.
        expect(your_data(page)).to_contain_text("It works with no network")
        host.stop()
        page.evaluate(DELETE_CACHES)
        expect(your_data(page)).to_contain_text("needs the network", timeout=ENGINE_MS)
        host.start()
        expect(your_data(page)).to_contain_text("It works with no network", timeout=ENGINE_MS)
        host.stop()
        page.close()
        page = carry_on(started(new_tab(page, host.url)))
        assert what_is_shown(page) == shown
        expect(page.locator(".banner")).to_have_count(0)

        # It does so again, when the host has moved on to another version.
        reseal(site, "css/pocket.css", "\n")
        host.start()
        page.evaluate(DELETE_CACHES)
        page.close()
        assert what_is_shown(carry_on(new_tab(page, host.url))) == shown
    console_errors[:] = [said for said in console_errors if not re.search("net::|favicon", said)]


def test_games_at_risk_bring_an_offer_that_goes_to_the_share_sheet(
    open_page, home, tmp_path, sound
):
    add_games(home, *range(10))
    script = "async text => (await import('./js/api.js')).post('/api/import', new Blob([text]))"
    with StaticHost() as host:
        page = started(open_page(host.url, "phone"))
        expect(button(page, "Back up everything")).to_have_count(0)
        posted(page, "/api/settings/player", {"name": "Ann"})
        page.evaluate(script, run_crib("export", "--all").stdout)
        expect(your_data(page)).to_contain_text("not made a backup yet, and 10 games have")
        page.evaluate("location.hash = '#/'")
        page.evaluate(SHARE_SHEET)

        def tap(faults, words):
            page.evaluate("given => void (window.faults = given)", faults)
            button(page, "Back up everything").click()
            expect(page.locator(".page")).to_contain_text(words, timeout=ENGINE_MS)

        page.get_by_role("heading", name="Play", exact=True).wait_for()
        tap(["AbortError"], "not sent anywhere")
        expect(page.locator(".page")).to_contain_text("not made a backup yet")
        sound(page)
        tap(["NotAllowedError"], "Tap the button again")
        tap([], "has gone to the place")
        expect(page.locator(".page")).not_to_contain_text("not promised")
        expect(your_data(page)).to_contain_text(re.compile(r"last backup was on [\w ,]+\d\."))
        shared = page.evaluate("shared")
        with page.expect_download():
            tap(["DataError"], "among your downloads")
    assert shared["name"].endswith(".crib.txt")
    (sent := tmp_path / shared["name"]).write_bytes(bytes(shared["bytes"]))
    assert "Restored 10 games" in run_crib("restore", sent, "--yes").stdout
