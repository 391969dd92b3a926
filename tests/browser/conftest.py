"""The system's Chromium on a real server. Run these tests with `make test-browser`."""

import os
import shutil
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from crib.api import play
from crib.storage.people import Person
from crib.table.session import sign_in
from crib.table.settings import CUTS, PACE
from tests import windows
from tests.browser.playing import CLOCK
from tests.serving import Server
from tests.web.history import add_games
from tests.windows import way

SIZES = {"phone": {"width": 360, "height": 640}, "desktop": {"width": 1280, "height": 800}}
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def chromium_path():
    path = os.environ.get("CRIB_CHROMIUM") or next(
        filter(None, map(shutil.which, CHROMIUM_NAMES)), None
    )
    if path is None:
        pytest.fail("Install Chromium, or set CRIB_CHROMIUM to its path.", pytrace=False)
    return path


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=QUIET_FLAGS)


@pytest.fixture
def serve(home):
    """Start `crib serve` on the test's data folder, with any options."""
    with ExitStack() as servers:
        yield lambda *options: servers.enter_context(Server(home, *options))


@pytest.fixture
def server(serve):
    return serve("--player", "Ann", "--opponent", "club", "--seed", 1)


@pytest.fixture
def console_errors():
    """Any left here fail the test. One that provokes an error checks it and clears the list."""
    errors = []
    yield errors
    assert not errors


@pytest.fixture
def open_page(browser, console_errors):
    """Open an address at a size in `SIZES`, with any options of Playwright's `new_context`."""

    def hear(message):
        if message.type == "error":
            console_errors.append(f"{message.text} ({message.location['url']})")

    def open_at(url, size="desktop", **options):
        options = {"viewport": SIZES[size], "has_touch": size == "phone", **options}
        context = contexts.enter_context(browser.new_context(**options))
        context.set_default_timeout(15_000)
        context.add_init_script(CLOCK)
        context.on("console", hear)
        context.on("weberror", lambda fault: console_errors.append(str(fault.error)))
        page = context.new_page()
        page.goto(url)
        return page

    with ExitStack() as contexts:
        yield open_at


@pytest.fixture
def terminal(home):
    """Another program that has the data folder open, where Ann plays with no pauses."""
    with play.open_home(home, seed=1) as opened:
        ann = sign_in(opened, "Ann")
        ann.settings[PACE] = "instant"
        yield ann


@pytest.fixture
def sit(terminal, serve, open_page):
    """Play a game in the terminal as far as `until`. Gives a page and a window on it."""

    def at(until=lambda update: True, size="phone", cuts="automatic", **wish):
        terminal.settings.remember({CUTS: cuts})
        window = play.sit_down(terminal, way(**{"opponent": "novice", **wish}))
        for name in filter(None, wish.get("company", ())):
            replace(terminal, person=Person(name)).settings.remember({CUTS: cuts})
        windows.until(window, until)
        server = serve("--player", "Ann")
        return open_page(f"{server.url}/#/game/{window.number}", size), window

    return at


@pytest.fixture(params=SIZES)
def size(request):
    return request.param


@pytest.fixture(scope="session")
def axe():
    """`axe(page)` fails on anything that axe-core finds serious or critical."""
    source = AXE.read_text(encoding="utf-8")

    def check(page):
        # A script tag would be refused by the content security policy.
        if not page.evaluate("'axe' in window"):
            page.evaluate(f"() => {{ {source} }}")
        faults = [
            f"{fault['id']} at {node['target']}: {node['failureSummary']}"
            for fault in page.evaluate("axe.run({preload: false})")["violations"]
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"]
        ]
        assert not faults, "\n".join(faults)

    return check


@pytest.fixture
def visit(home, serve, open_page, size):
    """Open a page of Ann's, who has played two games. Light on a desktop, and dark on a phone."""
    add_games(home, 1, 2)
    server = serve("--player", "Ann", "--seed", 1)
    scheme = "dark" if size == "phone" else "light"
    return lambda name: open_page(f"{server.url.rstrip('/')}/#/{name}", size, color_scheme=scheme)


@pytest.fixture
def sound(axe):
    """The page is accessible, fits its width and has taken no text for markup."""

    def check(page):
        axe(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        expect(page.locator(".page img, .page b")).to_have_count(0)

    return check
