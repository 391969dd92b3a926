"""What the site of release 9c94fb1 kept in a browser opens on today's site.

The released layout is stated here, and not taken from the site's code, which is free to change.
"""

import base64
import json

import pytest
from playwright.sync_api import expect

from tests.browser.pages import ENGINE_MS, asked
from tests.browser.playing import prompt
from tests.release.outside import HERE, STORED, position
from tests.release.pins import differences
from tests.static_host import PATH, StaticHost

pytestmark = pytest.mark.timeout(400)

STORE_AS_RELEASED = """async ([name, files]) => {
  const BLOCK = 32768;
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("facts");
    opening.result.createObjectStore("blocks");
  };
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const whole = opening.result.transaction(["facts", "blocks"], "readwrite");
  const listing = { generation: "1-2-3-4", files: {} };
  for (const [path, encoded] of Object.entries(files)) {
    const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
    listing.files[path] = { size: bytes.length, time: Date.now() };
    for (let at = 0; at * BLOCK < bytes.length; at++)
      whole.objectStore("blocks").put(bytes.slice(at * BLOCK, (at + 1) * BLOCK), [path, at]);
  }
  whole.objectStore("facts").put(listing, "listing");
  whole.objectStore("facts").put({ build: "released", answers: {} }, "glimpse");
  await new Promise((resolve) => (whole.oncomplete = resolve));
  opening.result.close();
}"""


def store_as_released(page, folder):
    files = {
        f"/crib/{file.relative_to(folder).as_posix()}": base64.b64encode(file.read_bytes()).decode()
        for file in folder.rglob("*.db")
    }
    page.evaluate(STORE_AS_RELEASED, [f"crib {PATH}", files])


def test_the_career_and_the_unfinished_game_are_still_there(open_page):
    pinned = json.loads((HERE / "expected" / "household.json").read_text("utf-8"))
    career = pinned["stats --player Ada"]
    with StaticHost() as host:
        page = open_page("about:blank")
        # A page of the site's origin that runs nothing, and asks for no icon.
        blank = {"content_type": "text/html", "body": '<link rel="icon" href="data:,">'}
        page.route(f"{host.url}blank", lambda route: route.fulfill(**blank))
        page.goto(f"{host.url}blank")
        page.context.set_default_timeout(ENGINE_MS)
        store_as_released(page, STORED / "household")

        page.goto(host.url)
        page.locator("a[href='#/game/23']").click()
        assert prompt(page) == "play"
        assert not list(differences(pinned["game 23"], position(asked(page, "/api/table"))))
        page.goto(f"{host.url}#/report/career")
        expect(page.locator(".page")).to_contain_text("Career for Ada", timeout=ENGINE_MS)
        expect(page.locator(".page")).to_contain_text(f"{career['wins']} won")
