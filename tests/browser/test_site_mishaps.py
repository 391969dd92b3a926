"""The site when the connection, the browser's storage or a neighbour lets it down."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from crib.pocket.building.site import seal
from tests.browser.pages import ENGINE_MS
from tests.browser.playing import what_is_shown
from tests.browser.test_site import begin, new_tab, started
from tests.static_host import SITE, StaticHost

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


def reseal(site, name, start):
    (site / name).write_text(start + (site / name).read_text("utf-8"), "utf-8")
    seal(site)


def your_data(page):
    page.evaluate("location.hash = '#/settings'")
    page.get_by_role("heading", name="Settings").wait_for()
    page.evaluate("location.hash = '#/me'")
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
        expect(page.locator(".loading")).to_have_text("No connection", timeout=ENGINE_MS)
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
        page = started(new_tab(page, host.url))
        assert what_is_shown(page) == shown
        expect(page.locator(".banner")).to_have_count(0)

        # It does so again, when the host has moved on to another version.
        reseal(site, "css/pocket.css", "\n")
        host.start()
        page.evaluate(DELETE_CACHES)
        page.close()
        assert what_is_shown(new_tab(page, host.url)) == shown
    console_errors[:] = [said for said in console_errors if not re.search("net::|favicon", said)]
